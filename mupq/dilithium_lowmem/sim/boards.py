"""The boards that can be simulated: a memory map, a core and peripherals each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from . import qemu_boards, stm32f407, stm32l4r5, stm32wb55
from .cores import CORTEX_M0PLUS, CORTEX_M3, CORTEX_M4, Core
from .peripheral import Bus, Chip, Serial
from .stm32 import Faults


class Region(NamedTuple):
    start: int
    size: int

    @property
    def end(self) -> int:
        return self.start + self.size

    def holds(self, address: int, size: int = 1) -> bool:
        return self.start <= address <= self.end - size


@dataclass(frozen=True)
class Board:
    flash: Region
    ram: tuple[Region, ...]  # in rising order
    core: Core
    connect: Callable[[Chip, Serial, Faults], Bus]
    semihosting: bool = False


BOARDS = {
    "stm32f4discovery": Board(
        flash=Region(0x08000000, 1024 * 1024),
        ram=(Region(0x10000000, 64 * 1024), Region(0x20000000, 128 * 1024)),
        core=CORTEX_M4,
        connect=stm32f407.connect,
    ),
    "nucleo-l4r5zi": Board(
        flash=Region(0x08000000, 2048 * 1024),
        ram=(Region(0x20000000, 640 * 1024),),  # without SRAM2's second address, 0x10000000
        core=CORTEX_M4,
        connect=stm32l4r5.connect,
    ),
    "nucleo-wb55": Board(
        flash=Region(0x08000000, 512 * 1024),  # what ST's radio firmware always leaves free
        ram=(Region(0x20000000, 192 * 1024),),
        core=CORTEX_M4,
        connect=stm32wb55.connect,
    ),
    "mps2-an385": Board(
        flash=Region(0, 1024 * 1024),
        ram=(Region(0x20000000, 256 * 1024),),
        core=CORTEX_M3,
        connect=qemu_boards.connect_mps2,
        semihosting=True,
    ),
    "microbit": Board(
        flash=Region(0, 256 * 1024),
        ram=(Region(0x20000000, 64 * 1024),),
        core=CORTEX_M0PLUS,
        connect=qemu_boards.connect_microbit,
        semihosting=True,
    ),
}
