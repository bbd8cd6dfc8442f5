"""Has the user's own `imgtool sign` put an ML-DSA signature into an MCUboot image.

The signature lies inside what imgtool hashes and signs, so imgtool runs twice: with zeros in the
signature's place, to learn the bytes before it, and then with the signature.
"""

import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..base.errors import HarnessError
from . import mcuboot

ADVICE = (
    "give the firmware that imgtool would be given, and imgtool's options after --, as in\n"
    "  dilithium-lowmem sign key.pem app.bin -o app.img --mcuboot --"
    " -k ecdsa.pem -v 1.2.3 --header-size 0x200 --slot-size 0x60000"
)


@dataclass(frozen=True)
class Request:
    firmware: bytes  # binary or Intel HEX
    options: Sequence[str]  # of `imgtool sign`, without its two files
    key_hash: bytes

    def __post_init__(self) -> None:
        if mcuboot.has_header(self.firmware):
            raise HarnessError(f"imgtool has already signed this file; {ADVICE}")
        if not self.options:
            raise HarnessError(f"--mcuboot runs `imgtool sign` itself; {ADVICE}")
        if any("PRIVATE KEY" in word for word in self.options):  # imgtool's error would print it.
            raise HarnessError("one of imgtool's options is a private key; give the name of a file")


@dataclass(frozen=True)
class Draft:
    request: Request
    message: bytes  # what ML-DSA is to sign


def signs_outside(options: Sequence[str]) -> bool:
    """Whether the classical signature is made elsewhere, between two runs of the command."""
    return _has(options, "--vector-to-sign") or _has(options, "--fix-sig")


def draft(request: Request, signature_bytes: int, prehash: str | None) -> Draft:
    if prehash not in (None, *mcuboot.HASH_TLVS.values()):
        raise HarnessError("the hook pre-hashes with MCUboot's SHA: sha256, sha384 or sha512")
    # With --clear, the header and the padding are those of encryption, but the payload is plain.
    is_vector = _has(request.options, "--vector-to-sign")
    plain = ["--clear", "--vector-to-sign", "payload"] if is_vector else ["--clear"]
    file = _run(request, bytes(signature_bytes), "draft.bin", plain)
    image = mcuboot.parse(file, has_unprotected_tlvs=not is_vector)
    if prehash and image.hashes and prehash not in image.hashes:
        theirs = ", ".join(image.hashes)
        raise HarnessError(f"the hook pre-hashes with MCUboot's SHA, which here is {theirs}")
    try:
        return Draft(request, image.signed().message)
    except mcuboot.NotSigned as reason:
        raise HarnessError(f"imgtool has misplaced the signature: {reason}") from None


def finish(draft: Draft, signature: bytes, as_hex: bool) -> bytes:
    """The file that imgtool writes, once it is known to hold what was signed."""
    file = _run(draft.request, signature, "image.hex" if as_hex else "image.bin", [])
    if not _has(draft.request.options, "--vector-to-sign"):  # That output is no image.
        made, expected = mcuboot.parse(file), draft.message + signature
        if made.hashed != expected and not (made.has_encrypted_flag and made.has_hash_of(expected)):
            raise HarnessError("imgtool's second run has made another image than its first")
    return file


def _has(options: Sequence[str], name: str) -> bool:
    return any(word.partition("=")[0] == name for word in options)


def _run(request: Request, signature: bytes, output: str, more: Sequence[str]) -> bytes:
    program = shutil.which("imgtool") or shutil.which("imgtool.py")
    if program is None:
        raise HarnessError("imgtool is not on the PATH; `pip install imgtool` provides it")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        firmware = _copy_into(folder, request.firmware)
        tlvs = ["--custom-tlv", hex(mcuboot.KEY_HASH_TLV), f"0x{request.key_hash.hex()}"]
        # imgtool puts the TLVs from files last, but older versions do not know that option.
        if _has(request.options, "--custom-tlv-file"):
            (folder / "signature").write_bytes(signature)
            tlvs += "--custom-tlv-file", hex(mcuboot.SIGNATURE_TLV), str(folder / "signature")
        else:
            tlvs += "--custom-tlv", hex(mcuboot.SIGNATURE_TLV), f"0x{signature.hex()}"
        names = str(firmware), str(folder / output)
        command = program, "sign", *request.options, *tlvs, *more, *names
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if done.returncode != 0 or not (folder / output).exists():
            said = (done.stderr or done.stdout).strip()
            raise HarnessError(f"`imgtool sign` has made no image:\n{said}")
        return (folder / output).read_bytes()


def _copy_into(folder: Path, firmware: bytes) -> Path:
    """Both runs get the same bytes, even from a pipe. imgtool tells Intel HEX by the name."""
    is_hex = mcuboot.is_hex(firmware)
    copy = folder / ("firmware.hex" if is_hex else "firmware.bin")
    copy.write_bytes(mcuboot.hex_records(firmware).encode() if is_hex else firmware)
    return copy
