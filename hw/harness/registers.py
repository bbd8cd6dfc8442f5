"""The register map, as hw/README.md gives it."""

from enum import IntEnum, IntFlag
from typing import NamedTuple

ADDRESS_SPACE = 1 << 16
CORE_ID = 0x4D4C3837
MAX_ROUNDS = 1000


class Register(IntEnum):
    ID = 0x00
    VERSION = 0x04
    COMMAND = 0x08
    STATUS = 0x0C
    ERROR = 0x10
    IRQ_ENABLE = 0x14
    ROUNDS = 0x18
    CYCLES = 0x1C
    MSG_WORD = 0x20
    MSG_BYTE = 0x24
    MSG_END = 0x28


class Buffer(NamedTuple):
    offset: int
    size: int

    @property
    def words(self) -> range:
        return range(self.offset, self.offset + self.size, 4)


PK = Buffer(0x4000, 2592)
MU = Buffer(0x4B00, 64)
CTILDE = Buffer(0x4B40, 64)
SIG = Buffer(0x4C00, 4627)
SK = Buffer(0x6000, 4896)
SEED = Buffer(0x7400, 32)
RND = Buffer(0x7420, 32)


class Command(IntEnum):
    """An operation, or a field to OR into it."""

    KEYGEN = 1
    SIGN = 2
    SIGN_SEED = 3
    VERIFY = 4
    ZEROISE = 5
    RAW = 1 << 4
    EXTERNAL_MU = 2 << 4
    EXPORT_SK = 1 << 8
    HEDGED = 1 << 9


def context_length(length: int) -> int:
    return length << 16


class Status(IntFlag):
    BUSY = 1
    DONE = 2
    MSG_READY = 4
    VALID = 8
    MALFORMED = 16
    SK_READABLE = 32
    ERROR = 64


class Error(IntFlag):
    ACCESS = 1
    BUSY = 2
    COMMAND = 4
    NO_INPUT = 8
    MESSAGE = 16
    ROUND_LIMIT = 32
    KEY = 64
