"""The bytes that go into a board's flash, and the build id that they will print."""

import re
import secrets
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ..base.errors import BuildError
from ..firmware.toolchain import call, cross_tool

IMAGE_NAME = "image.bin"  # given without its directory, which OpenOCD would read as Tcl
SPARE_VECTOR = slice(0x20, 0x24)  # reserved in ARMv7-M: the core never reads it


@contextmanager
def staged(elf: Path, flash_address: int) -> Iterator[tuple[Path, str]]:
    """A directory that holds the image as IMAGE_NAME, and the image's id."""
    with TemporaryDirectory(prefix=f"{elf.name}.", dir=elf.parent) as directory:
        yield Path(directory), write_binary(elf, Path(directory, IMAGE_NAME), flash_address)


def write_binary(elf: Path, binary: Path, flash_address: int) -> str:
    """Writes the image and returns its id.

    A random word makes each id new, so that an earlier run of the same program is told apart too.
    """
    symbols = call([cross_tool("nm"), "--portability", elf])
    end = re.search(r"^__data_load \w (\w+)", symbols, re.MULTILINE)
    if not end:
        raise BuildError(f"{elf} lacks __data_load; link it with ldscripts/sections.ld")
    covered = int(end[1], 16) - flash_address
    call([cross_tool("objcopy"), "-O", "binary", elf, binary])
    image = bytearray(binary.read_bytes().ljust(covered, b"\0"))
    image[SPARE_VECTOR] = secrets.token_bytes(4)
    binary.write_bytes(image)
    return build_id(bytes(image[:covered]))


def build_id(code: bytes) -> str:
    """As wire_build_id in mupq/firmware/wire.h."""
    value = 2166136261
    for word in struct.unpack_from(f"<{len(code) // 4}I", code):
        value = (value ^ word) * 16777619 % 2**32
    return f"{value:08x}"
