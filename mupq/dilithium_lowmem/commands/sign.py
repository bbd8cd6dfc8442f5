"""Signs a file of any size with ML-DSA, or has imgtool make an MCUboot image that is signed so."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from ..base import streams
from ..base.errors import HarnessError
from ..keys import imgtool, keyfile, mcuboot, signing
from . import key_options, running, signed_file


def main(argv: Sequence[str] | None = None) -> int:
    parser = running.Parser(description=__doc__, allow_abbrev=False)
    key_options.add_key(parser, "a private key or, with --signature, the public one")
    signed_file.add_arguments(parser, "the signature or, with --mcuboot, the image")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--deterministic", action="store_true", help="the same signature every time")
    outside = "verify and use this signature, which was made elsewhere from the output of `mu`"
    add("--signature", type=streams.path, metavar="FILE", help=outside)
    return signed_file.execute(parser, _sign, argv)


def _sign(args: argparse.Namespace) -> int:
    key = key_options.load_key(args, args.file, args.signature)
    if args.signature is None and not key.secret:
        raise HarnessError("signing needs a private key or --signature, and this key is public")
    if imgtool.signs_outside(args.imgtool) and not (args.deterministic or args.signature):
        raise HarnessError(
            "the classical signature covers ML-DSA's, which must then be the same in every run:"
            " with --vector-to-sign or --fix-sig, give --deterministic or --signature"
        )
    is_earlier = mcuboot.is_signed_image if args.mcuboot else signing.is_signature
    with key_options.writing(args, is_earlier, args.signature, *signed_file.inputs(args)) as output:
        mu, draft = signed_file.read(args, key)
        if args.signature is None:
            signature = signing.sign_mu(key, mu, deterministic=args.deterministic)
        else:
            signature = _from_outside(args.signature, key, mu)
        as_hex = args.output.suffix.lower() == ".hex"
        output.write(signature if draft is None else imgtool.finish(draft, signature, as_hex))
    what = f"a signature by {'Hash' if args.prehash else ''}{keyfile.algorithm_of(key).name}"
    key_options.report(args.output, f"imgtool's output, with {what}" if args.mcuboot else what)
    return 0


def _from_outside(path: Path, key: keyfile.Key, mu: bytes) -> bytes:
    signature, algorithm = signing.load_signature(path), keyfile.algorithm_of(key)
    if len(signature) != algorithm.signature_bytes:
        expected = f"a signature by {algorithm.name} has {algorithm.signature_bytes}"
        raise HarnessError(f"{path}: it has {len(signature)} bytes, and {expected}")
    if signing.verify_mu(key, mu, signature):
        return signature
    if signing.verify_mu(key, signing.mu_of(key, [mu], signing.Mode()), signature):
        raise HarnessError(f"{path}: mu was signed as a message; tell the signer that it is mu")
    raise HarnessError(
        f"{path}: the signature is not valid; `mu` needs the same key, file and options as this"
    )
