"""Adds an ML-DSA signature to an image that MCUboot's imgtool made. docs/mcuboot.md has the format.

| header | payload | protected TLVs | unprotected TLVs, ours last | padding and trailer, if any |
|<-------------- signed ----------->|
"""

import hashlib
import os
import struct
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import BinaryIO

from ..base import files
from ..base.errors import HarnessError

SIGNATURE_TLV = 0x4DA0  # MCUboot leaves xxA0 to xxFF to vendors.
CONTEXT = b"mcuboot"
# What imgtool leaves free for 128 sectors and writes of 8 bytes: swap status, flags and magic.
TRAILER_BYTES = 128 * 3 * 8 + 4 * 8 + 16

_MAGIC = 0x96F3B83D
_HEADER = struct.Struct("<I4xHHII12x")  # magic, own size, protected size, payload size, flags
_PAIR = struct.Struct("<HH")  # an area's magic and size, or a TLV's type and length
_UNPROTECTED, _PROTECTED = 0x6907, 0x6908
_MAX_AREA_BYTES = 0xFFFF
_TRANSFORMED = {"encrypted": 0x00C, "compressed": 0xE00}  # masks of the header's flags
_HASH_TLVS = {0x10: "sha256", 0x11: "sha384", 0x12: "sha512"}


@dataclass(frozen=True)
class Image:
    file: BinaryIO
    size: int  # of the file
    signed_bytes: int
    tlvs: list[tuple[int, bytes]]  # the unprotected ones

    @property
    def end(self) -> int:
        """Where the TLVs end."""
        return self.signed_bytes + len(_area(self.tlvs))

    @property
    def signatures(self) -> list[bytes]:
        return [value for kind, value in self.tlvs if kind == SIGNATURE_TLV]

    def signed_part(self) -> Iterator[bytes]:
        self.file.seek(0)
        return files.pieces(self.file, self.signed_bytes)


def parse(file: BinaryIO) -> Image:
    try:
        return _parse(file)
    except HarnessError as error:
        raise HarnessError(f"{file.name}: {error}") from None


def _parse(file: BinaryIO) -> Image:
    if not file.seekable():
        raise HarnessError("an image must be a file, not a pipe")
    header = file.read(_HEADER.size)
    if header.startswith(b":"):
        raise HarnessError("it is Intel HEX; have imgtool write a .bin")
    if header.startswith(_MAGIC.to_bytes(4, "big")):
        raise HarnessError("it is a big-endian image, and only little-endian ones are supported")
    if len(header) < _HEADER.size or not header.startswith(_MAGIC.to_bytes(4, "little")):
        raise HarnessError("it has no MCUboot header; run `imgtool sign` on it first")
    _, header_bytes, protected_bytes, payload_bytes, flags = _HEADER.unpack(header)
    for name, mask in _TRANSFORMED.items():
        if flags & mask:  # One signature could not suit both slots.
            raise HarnessError(f"it is {name}, so its bytes change as MCUboot installs it")
    if header_bytes < _HEADER.size or payload_bytes == 0:
        raise HarnessError("its header is too short, or its payload is empty")
    file.seek(header_bytes + payload_bytes)
    if protected_bytes:
        protected = _read_area(file, _PROTECTED)
        if len(_area(protected)) != protected_bytes:
            raise HarnessError("its header and its protected TLVs disagree about their size")
        if any(kind == SIGNATURE_TLV for kind, _ in protected):
            raise HarnessError(f"a protected TLV has the signature's type, {SIGNATURE_TLV:#x}")
    tlvs = _read_area(file, _UNPROTECTED)
    size = file.seek(0, os.SEEK_END)
    return Image(file, size, header_bytes + payload_bytes + protected_bytes, tlvs)


def _read_area(file: BinaryIO, magic: int) -> list[tuple[int, bytes]]:
    try:
        found, size = _PAIR.unpack(file.read(_PAIR.size))
        body = file.read(max(size - _PAIR.size, 0))
        tlvs, at = [], 0
        while at < len(body):
            kind, length = _PAIR.unpack_from(body, at)
            at += _PAIR.size + length
            tlvs.append((kind, body[at - length : at]))
        if found == magic and at == len(body) == size - _PAIR.size:
            return tlvs
    except struct.error:
        pass
    raise HarnessError("its TLVs are damaged or cut short")


def _area(tlvs: list[tuple[int, bytes]]) -> bytes:
    body = b"".join(_PAIR.pack(kind, len(value)) + value for kind, value in tlvs)
    if _PAIR.size + len(body) > _MAX_AREA_BYTES:
        raise HarnessError(f"the unprotected TLVs would take over {_MAX_AREA_BYTES} bytes")
    return _PAIR.pack(_UNPROTECTED, _PAIR.size + len(body)) + body


def add_signature(
    image: Image,
    output: BinaryIO,
    sign: Callable[[Iterator[bytes]], bytes],
    slot_bytes: int | None = None,
    trailer_bytes: int = TRAILER_BYTES,
) -> None:
    """Copies the image, with one more TLV. A padded image keeps its size and its trailer."""
    if image.signatures:
        raise HarnessError("the image has an ML-DSA signature already; sign what imgtool wrote")
    area = _area([*image.tlvs, (SIGNATURE_TLV, sign(_copied(image, output)))])
    end = image.signed_bytes + len(area)
    is_padded = image.size > image.end
    for slot in slot_bytes, image.size if is_padded else None:
        if slot is not None and end + trailer_bytes > slot:
            raise HarnessError(
                f"with the signature the image has {end} bytes, which leaves no {trailer_bytes}"
                f" for the trailer in a slot of {slot}"
            )
    output.write(area)
    if is_padded:
        image.file.seek(image.end)
        if set(image.file.read(end - image.end)) not in ({0x00}, {0xFF}):
            raise HarnessError("the signature would overwrite data that follows the image's TLVs")
        output.writelines(files.pieces(image.file))


def _copied(image: Image, output: BinaryIO) -> Iterator[bytes]:
    """The signed part. It is read once, so what is checked, signed and written is the same."""
    hashes = [(hashlib.new(_HASH_TLVS[kind]), x) for kind, x in image.tlvs if kind in _HASH_TLVS]
    for piece in image.signed_part():
        for state, _ in hashes:
            state.update(piece)
        output.write(piece)
        yield piece
    if any(state.digest() != expected for state, expected in hashes):
        raise HarnessError("the image is damaged: it does not have the hash that imgtool recorded")
