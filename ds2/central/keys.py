"""Public keys, groups and signatures, and their files.

Each file is | 4 letters | version, 1 | set: 44, 65 or 87 | contents |:

  DS2P  a public key   pk, then the CRC-32 (zlib's, little-endian) of all before it
  DS2G  a group        pk, every party's t in order, then the CRC-32
  DS2Z  a signature    the signature

pk and the signature are the bytes that ds2.h takes. None of these files is secret, but signing
needs the group file, and the boards cannot give it again.
"""

import hashlib
import os
import zlib
from dataclasses import dataclass
from pathlib import Path

from dilithium_lowmem.base import files
from dilithium_lowmem.base.errors import HarnessError

from .errors import InvalidSignature

FORMAT_VERSION = 1
MIN_PARTIES, MAX_PARTIES = 2, 16
MAX_CONTEXT_BYTES = 255
PUBLIC_KEY_BYTES = {44: 1313, 65: 1953, 87: 2593}
KEY_PART_BYTES = {44: 2944, 65: 4416, 87: 5888}
SETS = tuple(PUBLIC_KEY_BYTES)

PUBLIC_KEY, GROUP, SIGNATURE = b"DS2P", b"DS2G", b"DS2Z"
_KINDS = {PUBLIC_KEY: "a public key", GROUP: "a group", SIGNATURE: "a signature"}
_HEADER_BYTES, _CRC_BYTES = 6, 4
_MAX_FILE_BYTES = 100_000  # above the largest group


@dataclass(frozen=True)
class PublicKey:
    set: int
    encoded: bytes

    @property
    def parties(self) -> int:
        return self.encoded[0]

    @property
    def tr(self) -> bytes:
        return hashlib.shake_256(bytes([4, self.set]) + self.encoded).digest(64)

    def __str__(self) -> str:
        return f"DS2-{self.set}, {self.parties} parties, fingerprint {fingerprint(self.tr)}"


@dataclass(frozen=True)
class Group:
    key: PublicKey
    key_parts: tuple[bytes, ...]


def fingerprint(tr: bytes) -> str:
    return tr[:32].hex()


def save_public_key(path: Path, key: PublicKey) -> None:
    _create(path, _checked(_header(PUBLIC_KEY, key.set) + key.encoded))


def save_group(path: Path, group: Group) -> None:
    contents = group.key.encoded + b"".join(group.key_parts)
    _create(path, _checked(_header(GROUP, group.key.set) + contents))


def save_signature(path: Path, key: PublicKey, signature: bytes, *, replace: bool) -> None:
    files.write(path, _header(SIGNATURE, key.set) + signature, replace=replace)


def is_signature(path: Path) -> bool:
    return files.read_start(path, len(SIGNATURE)) == SIGNATURE


def _create(path: Path, contents: bytes) -> None:
    """Writes a new file through to the disk, or leaves none."""
    files.write(path, contents, replace=False)
    directory = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(directory)
    finally:
        os.close(directory)


def load_public_key(path: Path) -> PublicKey:
    """From its own file or from the group's."""
    return _load_key(path, PUBLIC_KEY, GROUP).key


def load_group(path: Path) -> Group:
    return _load_key(path, GROUP)


def load_signature(path: Path, key: PublicKey) -> bytes:
    try:
        data = _read(path, SIGNATURE)
    except HarnessError as error:
        raise InvalidSignature(str(error)) from None
    if data[5] != key.set:
        raise InvalidSignature(f"{path} is for DS2-{data[5]}, and the key for DS2-{key.set}")
    return data[_HEADER_BYTES:]


def _header(kind: bytes, parameter_set: int) -> bytes:
    return kind + bytes([FORMAT_VERSION, parameter_set])


def _checked(data: bytes) -> bytes:
    return data + zlib.crc32(data).to_bytes(_CRC_BYTES, "little")


def _read(path: Path, *kinds: bytes) -> bytes:
    data = files.read_start(path, _MAX_FILE_BYTES)
    if data[:4] not in kinds:
        found = _KINDS.get(data[:4], "no DS2 file")
        raise HarnessError(f"{path} is {found}, where {_KINDS[kinds[0]]} is needed")
    if len(data) < _HEADER_BYTES:
        raise HarnessError(f"{path} is cut short")
    if data[4] != FORMAT_VERSION:
        raise HarnessError(f"{path} has format {data[4]}, and this program reads {FORMAT_VERSION}")
    return data


def _load_key(path: Path, *kinds: bytes) -> Group:
    data = _read(path, *kinds)
    parameter_set, contents = data[5], data[_HEADER_BYTES:-_CRC_BYTES]
    if _checked(data[:-_CRC_BYTES]) != data:
        raise HarnessError(f"{path} is damaged: its checksum is wrong")
    if parameter_set not in SETS or not contents or not MIN_PARTIES <= contents[0] <= MAX_PARTIES:
        raise HarnessError(f"{path} is damaged: its set or number of parties is out of range")
    start, size = PUBLIC_KEY_BYTES[parameter_set], KEY_PART_BYTES[parameter_set]
    if len(contents) != start + (contents[0] * size if data[:4] == GROUP else 0):
        raise HarnessError(f"{path} is damaged: its length is wrong")
    parts = tuple(contents[at : at + size] for at in range(start, len(contents), size))
    return Group(PublicKey(parameter_set, contents[:start]), parts)
