"""The functions of a linked image: their instructions, and the frames that it describes."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from elftools.common.exceptions import ELFError
from elftools.dwarf.callframe import FDE
from elftools.elf.elffile import ELFFile

from ..base.errors import HarnessError
from ..firmware.toolchain import call, cross_tool

ARM, RISCV = "EM_ARM", "EM_RISCV"
_DWARF_STACK_POINTER = {ARM: 13, RISCV: 2}
# Arm's objdump starts a remark with @ or ;, and RISC-V's with a # between spaces.
_LINE = re.compile(r"^ *([0-9a-f]+):\t(\.?\w+)\S*(?:\t(.*?))?(?:\s+(?:[@;]|# )(.*))?$", re.M)


class UnboundedError(HarnessError):
    """The image does not show how deep the stack can get."""


class Instruction(NamedTuple):
    address: int
    name: str  # with its condition, and without .w or .n
    operands: str
    remark: str  # where objdump gives an address that it has worked out


@dataclass(eq=False)
class Function:
    name: str
    start: int
    end: int
    is_global: bool
    code: list[Instruction] = field(default_factory=list, repr=False)
    described_frame: int = 0  # 0 where the unwinding tables do not tell


@dataclass(frozen=True)
class Image:
    machine: str  # ARM or RISCV
    functions: list[Function]  # by address


def gnu_tool(machine: str, name: str) -> str:
    return cross_tool(name) if machine == ARM else f"riscv64-unknown-elf-{name}"


def load(path: Path, objdump: str | None = None) -> Image:
    with path.open("rb") as file:
        try:
            elf = ELFFile(file)
            machine = elf["e_machine"]
            if machine not in _DWARF_STACK_POINTER:
                raise HarnessError(f"{path} is for {machine}; only Arm and RISC-V are understood")
            if elf["e_type"] == "ET_REL":
                raise HarnessError(f"{path} is an object file; name the linked program")
            functions, frames = _functions(elf), _described_frames(elf)
        except ELFError as error:
            raise HarnessError(f"{path} is not a whole ELF file: {error}") from None
    if not functions:
        raise HarnessError(f"{path} has no symbols; name the program as it is before stripping")

    listing = call([objdump or gnu_tool(machine, "objdump"), "-d", "--no-show-raw-insn", path])
    code = sorted(Instruction(int(at, 16), *rest) for at, *rest in _LINE.findall(listing))
    addresses = [each.address for each in code]
    for function, following in zip(functions, [*functions[1:], None], strict=True):
        if function.end == function.start:  # assembly that gives no size
            function.end = following.start if following else addresses[-1] + 1
        first, last = (bisect_left(addresses, at) for at in (function.start, function.end))
        function.code = code[first:last]
        function.described_frame = frames.get(function.start, 0)
    return Image(machine, functions)


def _functions(elf: Any) -> list[Function]:
    found = []
    for table in elf.iter_sections("SHT_SYMTAB"):
        for symbol in table.iter_symbols():
            if symbol["st_info"]["type"] == "STT_FUNC" and symbol["st_shndx"] != "SHN_UNDEF":
                start = symbol["st_value"] & ~1
                is_global = symbol["st_info"]["bind"] != "STB_LOCAL"
                found.append(Function(symbol.name, start, start + symbol["st_size"], is_global))
    return sorted(found, key=lambda function: (function.start, function.end))


def _described_frames(elf: Any) -> dict[int, int]:
    """By address, each frame at its largest. A function with a frame pointer is left out, since
    what it takes after setting that is not described. So is address 0, where the linker leaves the
    descriptions of the functions that it has dropped."""
    if not elf.has_section(".debug_frame"):
        return {}
    frames, stack_pointer = {}, _DWARF_STACK_POINTER[elf["e_machine"]]
    for entry in elf.get_dwarf_info().CFI_entries():
        if isinstance(entry, FDE) and (start := entry["initial_location"] & ~1):
            rules = [row["cfa"] for row in entry.get_decoded().table]
            if all(rule.reg == stack_pointer for rule in rules):
                frames[start] = max((rule.offset for rule in rules), default=0)
    return frames
