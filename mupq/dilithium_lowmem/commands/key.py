"""Turns a key into a C array, in the encoding that dilithium.h takes."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from ..base.errors import HarnessError
from ..keys import keyfile
from . import cli


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("key", type=Path, help="a key or a certificate: PEM, DER, raw or hexadecimal")
    add("output", type=Path, help="C source if it ends in .c or .h, else raw bytes")
    add("--public", action="store_true", help="write the public key of a private key")
    add("--name", help="of the C array (default: public_key or secret_key)")
    return cli.execute(parser, _convert, argv)


def _convert(args: argparse.Namespace) -> int:
    key = keyfile.load(args.key)
    if args.output.exists() and args.output.samefile(args.key):
        raise HarnessError("the output would overwrite the key")
    if args.public:
        key = keyfile.public_key(key)
    kind = "secret" if key.secret else "public"
    what = f"{kind} key for {key.algorithm.name if key.algorithm else f'level {key.level}'}"
    name = f"{kind}_key" if args.name is None else args.name
    keyfile.save(args.output, key.data, name, f"A {what}.", secret=key.secret)
    print(f"{args.output}: a {what}, of {len(key.data)} bytes")
    return 0
