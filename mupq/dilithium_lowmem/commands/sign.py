"""Signs a file of any size with ML-DSA, or adds a signature to an MCUboot image."""

import argparse
import io
from collections.abc import Iterator, Sequence

from ..base import files, outputs, streams
from ..base.errors import HarnessError
from ..keys import keyfile, mcuboot, signing
from . import key_options, running


def main(argv: Sequence[str] | None = None) -> int:
    parser = running.Parser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    key_options.add_key(parser, "a private key")
    add("file", type=streams.path, help="what to sign")
    add("-o", "--output", type=streams.path, required=True, metavar="FILE", help="the signature")
    outputs.add_force(parser)
    key_options.add_mode(parser)
    add("--deterministic", action="store_true", help="the same signature every time")
    add = parser.add_argument_group("with --mcuboot, whose output is the signed image").add_argument
    add("--slot-size", type=_size, metavar="BYTES", help="refuse an image that does not fit")
    trailer = f"to keep free at the end of the slot (default: {mcuboot.TRAILER_BYTES})"
    add("--trailer-size", type=_size, metavar="BYTES", help=trailer)
    return key_options.execute(parser, _sign, argv)


def _size(text: str) -> int:
    try:
        if 0 <= int(text, 0) < 2**32:
            return int(text, 0)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a size such as 0x60000 or 393216")


def _is_signed_image(data: bytes) -> bool:
    file = io.BytesIO(data)
    file.name = "the earlier output"
    try:
        return bool(mcuboot.parse(file).signatures)
    except HarnessError:
        return False


def _sign(args: argparse.Namespace) -> int:
    if not args.mcuboot and (args.slot_size, args.trailer_size) != (None, None):
        raise HarnessError("--slot-size and --trailer-size need --mcuboot")
    key = key_options.load_key(args, args.file)
    name, mode = keyfile.algorithm_of(key).name, key_options.mode(args, key)
    needed = signing.FULL_STRENGTH_DIGEST_BYTES[key.level]
    if mode.prehash and signing.HASHES[mode.prehash].digest_bytes < needed:
        key_options.note(f"{mode.prehash} is weaker than {name}, which needs {8 * needed} bits")

    def sign(message: Iterator[bytes]) -> bytes:
        return signing.sign(key, message, mode, deterministic=args.deterministic)

    is_earlier = _is_signed_image if args.mcuboot else signing.is_signature
    with (
        streams.opened(args.file) as file,
        key_options.writing(args, is_earlier, args.file) as output,
    ):
        if args.mcuboot:
            trailer = mcuboot.TRAILER_BYTES if args.trailer_size is None else args.trailer_size
            mcuboot.add_signature(mcuboot.parse(file), output, sign, args.slot_size, trailer)
        else:
            output.write(sign(files.pieces(file)))
    what = f"a signature by {'Hash' if mode.prehash else ''}{name}"
    if args.mcuboot:
        what = f"the image, with {what} in the unprotected TLV {mcuboot.SIGNATURE_TLV:#x}"
        key_options.note("MCUboot refuses this image if it is built with its allow list of TLVs")
    key_options.report(args.output, what)
    return 0
