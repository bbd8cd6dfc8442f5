"""The numbers and frames of ds2/firmware/protocol.h, which describes them."""

import re
import struct
import zlib
from enum import IntEnum
from typing import NamedTuple

VERSION = 1
BAUD = 38400
MAX_PIECE_BYTES, MAX_READ_BYTES = 512, 1024
REPLY_FLAG = 0x80
END, ESCAPE = b"\xc0", b"\xdb"

HEADER = struct.Struct("<BBBI")  # version, command or status, copy, sequence


class Command(IntEnum):
    HELLO = 0
    READ = 1
    KEYGEN_BEGIN = 2
    KEYGEN_RECEIVE = 3
    KEYGEN_NEXT = 4
    KEYGEN_FINISH = 5
    STORE = 6
    CONFIRM = 7
    DISCARD = 8
    SIGN_BEGIN = 9
    SIGN_MESSAGE = 10
    COMMIT = 11
    CHALLENGE = 12
    VERIFY_BEGIN = 13
    VERIFY_KEY = 14
    VERIFY_CONTEXT = 15
    VERIFY_MESSAGE = 16
    VERIFY_SIGNATURE = 17
    VERIFY_FINISH = 18


class Status(IntEnum):
    OK = 0
    RESTART = 1
    BAD_FRAME = 2
    BAD_VERSION = 3
    WAS_RESET = 4
    OUT_OF_SEQUENCE = 5
    BAD_REQUEST = 6
    GENERATOR_FAILED = 7
    STORAGE_FAILED = 8
    HAS_SHARE = 9
    NO_SHARE = 10
    NEEDS_BUTTON = 11
    STALE_CHALLENGE = 12
    SECOND_CHALLENGE = 13
    LIBRARY = 32  # minus an error of ds2.h:
    ERROR_ARGUMENT = 33
    ERROR_WORKSPACE = 34
    ERROR_ORDER = 35
    ERROR_NO_SESSION = 36
    ERROR_SHARE = 37
    ERROR_VERSION = 38
    ERROR_UNCONFIRMED = 39
    ERROR_WRONG_KEY = 40
    ERROR_SIGNATURE = 41
    ERROR_OPENING = 42
    ERROR_ENCODING = 43
    ERROR_NORM = 44
    ERROR_EQUAL_SEEDS = 45


class ShareState(IntEnum):
    NONE = 0
    UNSAVED = 1
    UNCONFIRMED = 2
    CONFIRMED = 3
    DAMAGED = 4
    NEWER = 5
    FOREIGN = 6


class Reply(NamedTuple):
    version: int
    status: int
    copy: int
    sequence: int
    cycles: int
    results: bytes


def frame(contents: bytes) -> bytes:
    checked = contents + zlib.crc32(contents).to_bytes(4, "little")
    return END + checked.replace(ESCAPE, b"\xdb\xdd").replace(END, b"\xdb\xdc") + END


def unframe(escaped: bytes) -> bytes | None:
    """The contents of what came between two ENDs, or None if it is damaged."""
    if re.search(b"\xdb(?![\xdc\xdd])", escaped):
        return None
    checked = escaped.replace(b"\xdb\xdc", END).replace(b"\xdb\xdd", ESCAPE)
    contents, crc = checked[:-4], checked[-4:]
    intact = len(contents) >= HEADER.size and zlib.crc32(contents).to_bytes(4, "little") == crc
    return contents if intact else None


def request(command: int, copy: int, sequence: int, arguments: bytes = b"") -> bytes:
    return frame(HEADER.pack(VERSION, command, copy, sequence) + arguments)


def reply(contents: bytes) -> Reply | None:
    """None for a request, which a line that echoes brings back."""
    version, kind, copy, sequence = HEADER.unpack_from(contents)
    if not kind & REPLY_FLAG:
        return None
    rest = contents[HEADER.size :]
    cycles = int.from_bytes(rest[:4], "little")
    return Reply(version, kind ^ REPLY_FLAG, copy, sequence, cycles, rest[4:])


def parties_in(mask: int) -> list[int]:
    return [bit + 1 for bit in range(mask.bit_length()) if mask >> bit & 1]
