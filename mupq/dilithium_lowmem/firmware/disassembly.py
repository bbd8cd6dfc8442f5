"""The text of an image's instructions, and the lines of source that they come from."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from .toolchain import call, cross_tool

_SOURCE = re.compile(r"(?:.*/)?(\S+:\d+)(?: \(discriminator \d+\))?")
_INSTRUCTION = re.compile(r" *([0-9a-f]+):\t([^@;]*).*")


class Line(NamedTuple):
    text: str
    source: str  # such as "sign.h:120", for the innermost of the functions that were inlined


def around(elf: Path, addresses: Collection[int]) -> dict[int, Line]:
    """Every instruction from the first of these addresses to the last."""
    if not addresses:
        return {}
    span = f"--start-address={min(addresses)}", f"--stop-address={max(addresses) + 4}"
    listing = call([cross_tool("objdump"), "-d", "-l", "--no-show-raw-insn", *span, elf])
    lines, source = {}, ""
    for line in listing.splitlines():
        if instruction := _INSTRUCTION.fullmatch(line):
            text = re.sub(r" <.*", "", instruction[2])  # a branch's target, once more by name
            lines[int(instruction[1], 16)] = Line(" ".join(text.split()), source)
        elif place := _SOURCE.fullmatch(line):
            source = place[1]
    return lines
