"""Expands a key into a table for faster signing or verification. It holds nothing secret."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from ..base.errors import HarnessError
from ..keys import keyfile, table
from . import cli, key_options


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    key_options.add_key(parser, "either key of the pair")
    add("output", type=Path, help="C source if it ends in .c or .h, else raw bytes")
    add("--entries", type=cli.positive, metavar="N", help="only the first N, at 768 bytes each")
    add("--public", action="store_true", help="an ML-DSA public key's table, which verifies too")
    add("--name", help="of the C array (default: matrix_table or public_table)")
    return cli.execute(parser, _table, argv)


def _table(args: argparse.Namespace) -> int:
    key = key_options.load_key(args)
    key_options.keep_apart(args.output, key=args.key)
    if keyfile.algorithm_of(key).is_aes:
        raise HarnessError(
            "the AES variant has another A; crypto_sign_expand_table makes its table"
        )
    if args.public:
        data, name = _public_table(key, args.entries), "public_table"
        comment = f"The table of one level {key.level} public key."
    else:
        data, name = table.expand(key.data[:32], key.level, args.entries), "matrix_table"
        comment = f"A table of A for one level {key.level} key."
    keyfile.save(args.output, data, name if args.name is None else args.name, comment)
    key_options.report(args.output, f"a table of {len(data)} bytes for level {key.level}")
    return 0


def _public_table(key: keyfile.Key, entries: int | None) -> bytes:
    if entries is not None:
        raise HarnessError("a public key's table is always whole; leave out --entries")
    if key.algorithm is not None and not key.algorithm.is_ml_dsa:
        raise HarnessError(f"only ML-DSA has a public key's table, not {key.algorithm.name}")
    return table.expand_public(keyfile.public_key(key).data)
