"""Converts a key: to the encoding that dilithium.h takes, a public PEM, its seed or its hash."""

import argparse
from collections.abc import Sequence

from ..base.errors import HarnessError
from ..keys import keyfile, pkix
from . import key_options, running


def main(argv: Sequence[str] | None = None) -> int:
    parser = running.Parser(description=__doc__, allow_abbrev=False)
    key_options.add_key(parser, "a key or a certificate")
    key_options.add_array(parser, "public_key, secret_key, seed or key_hash")
    parser.add_argument("--public", action="store_true", help="write a private key's public key")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--pem", action="store_true", help="write the public key as RFC 9881's PEM")
    add("--seed", action="store_true", help="write the 32 bytes from which the keys follow")
    add("--hash", action="store_true", help="write tr, the hash of the public key")
    return key_options.execute(parser, _convert, argv, failure=1)


def _convert(args: argparse.Namespace) -> int:
    key = key_options.load_key(args)
    if args.pem:
        algorithm = keyfile.algorithm_of(key)
        with key_options.writing(args, keyfile.is_public_pem) as file:
            file.write(pkix.public_pem(algorithm, key.public))
        key_options.report(args.output, f"a public key for {algorithm.name}, as PEM")
        return 0
    name, data = _part(key, args)
    kind, is_secret = name.replace("_", " "), name in ("secret_key", "seed")
    what = f"{kind} for {key.algorithm.name if key.algorithm else f'level {key.level}'}"

    def is_same_kind(comment: str, _: bytes) -> bool:
        """Raw bytes have no comment to say what they are. Another secret may have no other copy."""
        return comment.startswith(f"A {kind} for ") and not is_secret

    key_options.save(args, data, name, f"A {what}.", is_same_kind, private=is_secret)
    key_options.report(args.output, f"a {what}, of {len(data)} bytes")
    if args.output.suffix.lower() == ".pem":
        key_options.note("these are raw bytes; --pem writes the public key as PEM")
    return 0


def _part(key: keyfile.Key, args: argparse.Namespace) -> tuple[str, bytes]:
    """What to write, and the name of its C array."""
    is_public = args.public or not key.secret
    if args.hash:
        return "key_hash", keyfile.key_hash(key)
    if not args.seed:
        return ("public_key", key.public) if is_public else ("secret_key", keyfile.secret_key(key))
    if is_public or key.seed is None:
        kind = "a public" if is_public else "an expanded"
        raise HarnessError(f"the seed cannot be computed from {kind} key")
    return "seed", key.seed
