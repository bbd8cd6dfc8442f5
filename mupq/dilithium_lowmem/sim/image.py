"""A firmware image: the bytes that a flasher would write, and the names of its addresses."""

import difflib
from bisect import bisect_right
from pathlib import Path
from typing import NamedTuple

from elftools.common.exceptions import ELFError
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from ..firmware.platforms import NOWHERE, Region
from .errors import SimulationError

UNKNOWN_FUNCTION = "(no function)"


class Function(NamedTuple):
    start: int
    size: int
    name: str


class Image:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.segments: list[tuple[int, bytes]] = []
        self._code: list[Region] = []  # where it runs, which need not be where it is flashed
        self.symbols: dict[str, int] = {}
        self.functions = [Function(0, 0, UNKNOWN_FUNCTION)]
        try:
            with path.open("rb") as file:
                self._read(ELFFile(file))
        except (OSError, ELFError) as error:
            raise SimulationError(f"cannot read {path} as an ELF file: {error}") from None
        self.functions.sort()
        self._starts = [function.start for function in self.functions]

    def _read(self, elf: ELFFile) -> None:
        table = elf.get_section_by_name(".symtab")
        if elf["e_machine"] != "EM_ARM" or elf["e_type"] != "ET_EXEC":
            raise SimulationError(f"{self.path} is not a linked ARM program")
        if not isinstance(table, SymbolTableSection):
            raise SimulationError(f"{self.path} is stripped; the simulator needs its symbols")
        for segment in elf.iter_segments("PT_LOAD"):
            if segment["p_filesz"]:
                self.segments.append((segment["p_paddr"], segment.data()))
        for section in elf.iter_sections():
            if section["sh_flags"] & SH_FLAGS.SHF_EXECINSTR and section["sh_size"]:
                self._code.append(Region(section["sh_addr"], section["sh_size"]))
        # Globals come last in the table, so they win over locals of the same name.
        for symbol in table.iter_symbols():
            address = symbol["st_value"]
            if symbol["st_info"]["type"] == "STT_FUNC":
                address &= ~1
                self.functions.append(Function(address, symbol["st_size"], symbol.name))
            self.symbols[symbol.name] = address

    def address(self, symbol: str) -> int:
        if symbol not in self.symbols:
            raise SimulationError(f"{self.path} has no symbol {symbol}; did the linker discard it?")
        return self.symbols[symbol]

    def require_function(self, name: str) -> None:
        names = [function.name for function in self.functions]
        if name not in names:
            clones = [each for each in names if each.startswith(f"{name}.")]
            nearest = clones or difflib.get_close_matches(name, names, n=1)
            hint = f"did you mean '{nearest[0]}'?" if nearest else "the profile names them all"
            raise SimulationError(f"there is no function {name!r}, or it was inlined; {hint}")

    def code_in(self, memory: Region) -> Region:
        """The part of that memory from its first section of code to the end of its last."""
        inside = [section for section in self._code if memory.holds(*section)]
        if not inside:
            return NOWHERE
        start = min(inside).start
        return Region(start, max(inside).end - start)

    def function_index(self, address: int) -> int:
        """Indexes `functions`. One that states no size runs on to the next."""
        index = bisect_right(self._starts, address) - 1
        start, size, _ = self.functions[index]
        return index if size == 0 or address < start + size else 0

    def describe(self, address: int) -> str:
        return f"{self.functions[self.function_index(address)].name} (pc {address:#010x})"
