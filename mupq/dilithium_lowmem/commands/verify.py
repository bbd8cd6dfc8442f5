"""Verifies an ML-DSA signature. Exits with 0 if it is valid, 1 if it is not, 2 for bad input."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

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
    key_options.add_mode(parser, "the file is an MCUboot image, and holds the signature")
    return key_options.execute(parser, _verify, argv)


def _verify(args: argparse.Namespace) -> int:
    if args.mcuboot == (args.signature is not None):
        raise HarnessError("give either a signature's file or --mcuboot")
    key = key_options.load_key(args, args.file, args.signature)
    algorithm, mode = keyfile.algorithm_of(key), key_options.mode(args, key)
    if args.mcuboot:
        try:
            message, signature, key_hash = _read_image(args.file).signed()
        except mcuboot.NotSigned as reason:
            return _not_valid(args, str(reason))
        if key_hash not in (None, keyfile.key_hash(key)):
            return _not_valid(args, "the image names another key")
        mu = signing.mu_of(key, [message], mode)
    else:
        signature = signing.load_signature(args.signature)
        with streams.opened(args.file) as file:
            mu = signing.mu_of(key, files.pieces(file), mode)
    if signing.verify_mu(key, mu, signature):
        streams.say(f"{args.file}: the signature is valid", sys.stdout)
        return 0
    if len(signature) != algorithm.signature_bytes:
        expected = f"one by {algorithm.name} has {algorithm.signature_bytes}"
        return _not_valid(args, f"it has {len(signature)} bytes, and {expected}")
    return _not_valid(args, "it, the file, the key, --context or --prehash is not the signer's")


def _read_image(path: Path) -> mcuboot.Image:
    file = files.read_bounded(path, mcuboot.MAX_FILE_BYTES, "an image")
    try:
        image = mcuboot.parse(file)
    except HarnessError as error:
        raise HarnessError(f"{path}: {error}") from None
    if image.has_encrypted_flag and not image.has_hash_of(image.hashed):
        raise HarnessError(
            f"{path}: the image is encrypted, and only its plain text can be verified;"
            " imgtool's --clear writes that"
        )
    return image


def _not_valid(args: argparse.Namespace, why: str) -> int:
    streams.say(f"{args.file}: the signature is not valid: {why}", sys.stderr)
    return 1
