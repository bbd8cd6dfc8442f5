"""Writes the 64 bytes of mu for an HSM or a KMS to sign. `sign --signature` takes the result."""

import argparse
from collections.abc import Sequence

from ..keys import keyfile
from . import key_options, running, signed_file


def main(argv: Sequence[str] | None = None) -> int:
    parser = running.Parser(description=__doc__, allow_abbrev=False)
    key_options.add_key(parser, "the signer's public key or certificate")
    signed_file.add_arguments(parser, "mu, as raw bytes")
    return signed_file.execute(parser, _mu, argv)


def _mu(args: argparse.Namespace) -> int:
    key = key_options.load_key(args, args.file)
    mu = signed_file.read(args, key).mu
    # Nothing tells an earlier mu from 64 bytes of a key, so only the same one is replaced.
    with key_options.writing(args, lambda old: old == mu, *signed_file.inputs(args)) as output:
        output.write(mu)
    key_options.report(args.output, f"mu, to be signed with {keyfile.algorithm_of(key).name}")
    return 0
