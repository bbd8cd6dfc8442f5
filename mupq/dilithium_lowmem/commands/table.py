"""Expands a key into a table for faster signing or verification. It holds nothing secret."""

import argparse
from collections.abc import Sequence

from ..base.errors import HarnessError
from ..keys import keyfile, table
from . import key_options, running


def main(argv: Sequence[str] | None = None) -> int:
    parser = running.Parser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    key_options.add_key(parser, "either key of the pair")
    key_options.add_array(parser, "matrix_table or public_table")
    add("--entries", type=running.positive, metavar="N", help="the first N only, 768 bytes each")
    add("--public", action="store_true", help="an ML-DSA public key's table, which verifies too")
    return key_options.execute(parser, _table, argv, failure=1)


def _table(args: argparse.Namespace) -> int:
    key = key_options.load_key(args)
    if keyfile.algorithm_of(key).is_aes:
        raise HarnessError(
            "the AES variant has another A; crypto_sign_expand_table makes its table"
        )
    if args.public:
        data, name = _public_table(key, args.entries), "public_table"
        comment = f"The table of one level {key.level} public key."
    else:
        data, name = table.expand(key.public[:32], key.level, args.entries), "matrix_table"
        comment = f"A table of A for one level {key.level} key."
    key_options.save(args, data, name, comment, lambda _, old: table.is_table(old))
    key_options.report(args.output, f"a table of {len(data)} bytes for level {key.level}")
    return 0


def _public_table(key: keyfile.Key, entries: int | None) -> bytes:
    if entries is not None:
        raise HarnessError("a public key's table is always whole; leave out --entries")
    if key.algorithm is not None and not key.algorithm.is_ml_dsa:
        raise HarnessError(f"only ML-DSA has a public key's table, not {key.algorithm.name}")
    return table.expand_public(key.public)
