"""Expands a key's matrix A into a table for faster signing. The table holds nothing secret."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from ..base.errors import HarnessError
from ..keys import keyfile, table
from . import cli


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("key", type=Path, help="either key of the pair: PEM, DER, raw or hexadecimal")
    add("output", type=Path, help="C source if it ends in .c or .h, else raw bytes")
    add("--entries", type=cli.positive, metavar="N", help="only the first N, at 768 bytes each")
    add("--name", default="matrix_table", help="of the C array (default: %(default)s)")
    return cli.execute(parser, _table, argv)


def _table(args: argparse.Namespace) -> int:
    key = keyfile.load(args.key)
    if args.output.exists() and args.output.samefile(args.key):
        raise HarnessError("the output would overwrite the key")
    data = table.expand(key.data[:32], key.level, args.entries)
    keyfile.save(args.output, data, args.name, f"A table of A for one level {key.level} key.")
    print(f"{args.output}: a table of {len(data)} bytes for level {key.level}")
    return 0
