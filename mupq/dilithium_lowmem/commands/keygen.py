"""Makes an ML-DSA private key, as RFC 9881's PEM with mode 0600. It never replaces a file."""

import argparse
import os
from collections.abc import Sequence
from pathlib import Path

from ..base import files
from ..base.algorithms import ALGORITHMS, SEED_BYTES
from ..base.errors import HarnessError
from ..keys import host, pkix, secrecy
from . import key_options


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    names = [name for name, algorithm in ALGORITHMS.items() if algorithm.is_ml_dsa]
    add("algorithm", type=key_options.one_of(names), help=", ".join(names))
    add("-o", "--output", type=Path, required=True, metavar="FILE", help="for the private key")
    add("--public", type=Path, metavar="FILE", help="also write the public key, as PEM")
    return key_options.execute(parser, _generate, argv)


def _generate(args: argparse.Namespace) -> int:
    algorithm, seed = ALGORITHMS[args.algorithm], os.urandom(SEED_BYTES)
    is_file = args.output.is_file() and not files.is_stream(args.output)
    if is_file and args.output.stat().st_size:  # An empty one, as from mktemp, holds nothing.
        raise HarnessError(f"{args.output} exists; choose another name, or delete it yourself")
    if args.public:
        key_options.keep_apart(args.public, key=args.output)
        secrecy.protect(args.public)
        public, _ = host.expand_seed(algorithm, seed)
    # The private key comes first: a public key without it would be a trap.
    files.write(args.output, pkix.private_pem(algorithm, seed), private=True, replace=is_file)
    key_options.report(args.output, f"a private key for {algorithm.name}")
    if args.public:
        files.write(args.public, pkix.public_pem(algorithm, public))
        key_options.report(args.public, "its public key")
    return 0
