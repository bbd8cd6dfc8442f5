"""Verifies an ML-DSA signature. Exits with 0 if it is valid, 1 if it is not, 2 for bad input."""

import argparse
import sys
from collections.abc import Sequence

from ..base import files, streams
from ..base.errors import HarnessError
from ..keys import keyfile, mcuboot, signing
from . import key_options, running


def main(argv: Sequence[str] | None = None) -> int:
    parser = running.Parser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    key_options.add_key(parser, "a public key or a certificate")
    add("file", type=streams.path, help="what was signed")
    add("signature", type=streams.path, nargs="?", help="raw or as text; none with --mcuboot")
    key_options.add_mode(parser)
    return key_options.execute(parser, _verify, argv)


def _verify(args: argparse.Namespace) -> int:
    if args.mcuboot == (args.signature is not None):
        raise HarnessError("give either a signature's file or --mcuboot")
    key = key_options.load_key(args, args.file, args.signature)
    algorithm, mode = keyfile.algorithm_of(key), key_options.mode(args, key)
    with streams.opened(args.file) as file:
        if args.mcuboot:
            image = mcuboot.parse(file)
            if len(image.signatures) != 1:
                return _not_valid(args, f"it has {len(image.signatures)} ML-DSA signatures, not 1")
            message, signature = image.signed_part(), image.signatures[0]
        else:
            message, signature = files.pieces(file), signing.load_signature(args.signature)
        if signing.verify(key, message, signature, mode):
            streams.say(f"{args.file}: the signature is valid", sys.stdout)
            return 0
    if len(signature) != algorithm.signature_bytes:
        expected = f"one by {algorithm.name} has {algorithm.signature_bytes}"
        return _not_valid(args, f"it has {len(signature)} bytes, and {expected}")
    return _not_valid(args, "it, the file, the key, --context or --prehash is not the signer's")


def _not_valid(args: argparse.Namespace, why: str) -> int:
    streams.say(f"{args.file}: the signature is not valid: {why}", sys.stderr)
    return 1
