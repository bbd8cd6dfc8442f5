"""Reads the images of MCUboot's imgtool. docs/mcuboot.md has the format.

| header | payload | protected TLVs: ... key's hash, signature | unprotected TLVs | padding
|<-------------------- signed --------------------->|

An image of format 1 names no key, and has its signature among the unprotected TLVs. All that
precedes those is signed.
"""

import hashlib
import io
import re
import struct
from dataclasses import dataclass
from typing import NamedTuple

from ..base import files
from ..base.errors import HarnessError

# MCUboot leaves the types xxA0 to xxFF to vendors.
FORMAT_1_SIGNATURE_TLV, KEY_HASH_TLV, SIGNATURE_TLV = 0x4DA0, 0x4DA1, 0x4DA2
CONTEXT = b"mcuboot"
HASH_TLVS = {0x10: "sha256", 0x11: "sha384", 0x12: "sha512"}
MAX_FILE_BYTES = 256 << 20  # An image is held in memory, as imgtool holds it.

_MAGIC = 0x96F3B83D
_HEADER = struct.Struct("<I4xHHII12x")  # magic, own size, protected size, payload size, flags
_PAIR = struct.Struct("<HH")  # an area's magic and size, or a TLV's type and length
_UNPROTECTED, _PROTECTED = 0x6907, 0x6908
_ENCRYPTED, _COMPRESSED = 0x00C, 0xE00  # masks of the header's flags


class Tlv(NamedTuple):
    kind: int
    value: bytes


class NotSigned(Exception):
    """An image is whole, but has no signature that the hook would try. The text says why."""


class Signed(NamedTuple):
    message: bytes
    signature: bytes
    key_hash: bytes | None  # Format 1 has none.


@dataclass(frozen=True)
class Image:
    hashed: bytes  # what MCUboot hashes: all that precedes the unprotected TLVs
    protected: list[Tlv]
    unprotected: list[Tlv]
    has_encrypted_flag: bool

    @property
    def hashes(self) -> dict[str, bytes]:
        """What imgtool recorded of the plain text, by the function's name in hashlib."""
        return {HASH_TLVS[kind]: value for kind, value in self.unprotected if kind in HASH_TLVS}

    def has_hash_of(self, plain_text: bytes) -> bool:
        digests = {name: hashlib.new(name, plain_text).digest() for name in self.hashes}
        return bool(digests) and digests == self.hashes

    def signed(self) -> Signed:
        signatures = _values(self.protected, SIGNATURE_TLV)
        is_format_1 = not signatures
        if is_format_1:
            signatures = _values(self.unprotected, FORMAT_1_SIGNATURE_TLV)
        if len(signatures) != 1:
            raise NotSigned(f"it has {len(signatures)} ML-DSA signatures, not 1")
        if is_format_1:
            return Signed(self.hashed, signatures[0], None)
        if self.protected[-1].kind != SIGNATURE_TLV:
            raise NotSigned("it is not the last protected TLV")
        key_hashes = _values(self.protected, KEY_HASH_TLV)
        if len(key_hashes) != 1:
            raise NotSigned(f"it names {len(key_hashes)} keys, not 1")
        return Signed(self.hashed.removesuffix(signatures[0]), signatures[0], key_hashes[0])


def is_hex(file: bytes) -> bool:
    """Whether a file starts with a record of Intel HEX."""
    return re.match(r"\s*:[0-9A-Fa-f]{10}", files.as_text(file[:256])) is not None


def hex_records(file: bytes) -> str:
    """One to a line, however an editor has saved them."""
    return "\n".join(files.as_text(file).split())


def has_header(file: bytes) -> bool:
    return _binary(file)[:4] in (_MAGIC.to_bytes(4, "little"), _MAGIC.to_bytes(4, "big"))


def is_signed_image(file: bytes) -> bool:
    try:
        parse(file).signed()
    except (HarnessError, NotSigned):
        return False
    return True


def parse(file: bytes, *, has_unprotected_tlvs: bool = True) -> Image:
    """Takes a binary file or Intel HEX."""
    data = _binary(file)
    if data.startswith(_MAGIC.to_bytes(4, "big")):
        raise HarnessError("the image is big-endian, and only little-endian ones are supported")
    if len(data) < _HEADER.size or not data.startswith(_MAGIC.to_bytes(4, "little")):
        raise HarnessError("the image has no MCUboot header")
    _, header_bytes, protected_bytes, payload_bytes, flags = _HEADER.unpack_from(data)
    if flags & _COMPRESSED:
        raise HarnessError("the image is compressed, and the hook cannot check such a one")
    if header_bytes < _HEADER.size or payload_bytes == 0:
        raise HarnessError("the image's header is too short, or its payload is empty")
    start = header_bytes + payload_bytes
    end = start + protected_bytes
    protected, protected_end = _area(data, start, _PROTECTED) if protected_bytes else ([], end)
    if protected_end != end:
        raise HarnessError("the image's header and its protected TLVs disagree about their size")
    unprotected = _area(data, end, _UNPROTECTED)[0] if has_unprotected_tlvs else []
    return Image(data[:end], protected, unprotected, bool(flags & _ENCRYPTED))


def _binary(file: bytes) -> bytes:
    """Of Intel HEX, this is the first run of bytes. A trailer lies apart from the image."""
    if not is_hex(file):
        return file
    import intelhex  # Only here, so that plain files are signed with cryptography alone.

    try:
        records = intelhex.IntelHex(io.StringIO(hex_records(file)))
    except (intelhex.IntelHexError, ValueError) as error:
        raise HarnessError(f"the Intel HEX is damaged: {error}") from None
    return b"".join(records.gets(start, end - start) for start, end in records.segments()[:1])


def _area(data: bytes, start: int, magic: int) -> tuple[list[Tlv], int]:
    """The TLVs, and where they end."""
    try:
        found, size = _PAIR.unpack_from(data, start)
        tlvs, at = [], start + _PAIR.size
        while at < start + size:
            kind, length = _PAIR.unpack_from(data, at)
            at += _PAIR.size + length
            tlvs.append(Tlv(kind, data[at - length : at]))
        if found == magic and at == start + size <= len(data):
            return tlvs, at
    except struct.error:
        pass
    raise HarnessError("the image's TLVs are damaged or cut short")


def _values(tlvs: list[Tlv], wanted: int) -> list[bytes]:
    return [value for kind, value in tlvs if kind == wanted]
