"""Makes an ML-DSA private key, as RFC 9881's PEM with mode 0600."""

import argparse
import os
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from ..base import outputs, streams
from ..base.errors import HarnessError
from ..keys import keyfile
from . import key_options, running


def main(argv: Sequence[str] | None = None) -> int:
    parser = running.Parser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("algorithm", type=key_options.one_of(keyfile.SIGNERS), help=", ".join(keyfile.SIGNERS))
    private = "a new or empty file for the private key, or - for the standard output"
    add("-o", "--output", type=streams.path, required=True, metavar="FILE", help=private)
    add("--public", type=streams.path, metavar="FILE", help="also write the public key, as PEM")
    outputs.add_force(parser)
    return key_options.execute(parser, _generate, argv)


def _generate(args: argparse.Namespace) -> int:
    if args.public and _are_one_file(args.output, args.public):
        raise HarnessError("the public key would overwrite the private key")
    key = keyfile.SIGNERS[args.algorithm].generate()
    # Both names are checked before either file is written. The private key is written first,
    # because a public key without it would be a trap.
    with ExitStack() as outer:
        private = outputs.writing(args.output, lambda _: False, force=args.force, private=True)
        if args.public:
            public = outputs.writing(args.public, keyfile.is_public_pem, force=args.force)
            draft = outer.enter_context(public)
        with private as file:
            file.write(keyfile.as_pem(key))
        key_options.report(args.output, f"a private key for {args.algorithm}", args.public)
        if args.public:
            draft.write(keyfile.as_pem(key.public_key()))
    if args.public:
        key_options.report(args.public, "its public key", args.output)
    return 0


def _are_one_file(one: Path, other: Path) -> bool:
    """A stream can take both keys, one after the other."""
    if streams.is_stream(one) and streams.is_stream(other):
        return False
    first, second = (streams.status(each, streams.OUTPUT) for each in (one, other))
    if first and second:
        return os.path.samestat(first, second)
    return os.path.realpath(one) == os.path.realpath(other)
