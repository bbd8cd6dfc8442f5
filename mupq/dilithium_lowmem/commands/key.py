"""Converts a key: to the encoding that dilithium.h takes, a public PEM, its seed or its hash."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from ..base import files
from ..base.errors import HarnessError
from ..keys import keyfile, pkix, secrecy
from . import cli, key_options


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    key_options.add_key(parser, "a key or a certificate")
    add("output", type=Path, help="C source if it ends in .c or .h, else raw bytes")
    add("--public", action="store_true", help="write the public key of a private key")
    add("--name", help="of the C array (default: public_key, secret_key, seed or key_hash)")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--pem", action="store_true", help="write the public key as RFC 9881's PEM")
    add("--seed", action="store_true", help="write the 32 bytes from which the keys follow")
    add("--hash", action="store_true", help="write tr, the hash of the public key")
    return cli.execute(parser, _convert, argv)


def _convert(args: argparse.Namespace) -> int:
    key = source = key_options.load_key(args)
    key_options.keep_apart(args.output, key=args.key)
    if args.public or args.pem or args.hash:
        key = keyfile.public_key(key)
    algorithm = key.algorithm.name if key.algorithm else f"level {key.level}"
    if args.pem:
        secrecy.protect(args.output)
        files.write(args.output, pkix.public_pem(keyfile.algorithm_of(key), key.data))
        key_options.report(
            args.output, f"a public key for {keyfile.algorithm_of(key).name}, as PEM"
        )
        return 0
    name, data = _part(key, args)
    what = f"{name.replace('_', ' ')} for {algorithm}"
    name = name if args.name is None else args.name
    keyfile.save(args.output, data, name, f"A {what}.", secret=key.secret, source=source.data)
    key_options.report(args.output, f"a {what}, of {len(data)} bytes")
    if args.output.suffix.lower() == ".pem":
        key_options.note("these are raw bytes; --pem writes the public key as PEM")
    return 0


def _part(key: keyfile.Key, args: argparse.Namespace) -> tuple[str, bytes]:
    """What to write, and the name of its C array."""
    if args.hash:
        return "key_hash", keyfile.key_hash(key)
    if not args.seed:
        return "secret_key" if key.secret else "public_key", key.data
    if key.seed is None:
        kind = "an expanded" if key.secret else "a public"
        raise HarnessError(f"the seed cannot be computed from {kind} key")
    return "seed", key.seed
