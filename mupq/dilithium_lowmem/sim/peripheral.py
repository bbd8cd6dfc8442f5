"""What the models of all peripherals share."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from .errors import Violation
from .flash import FlashCells


def bits(value: int, position: int, width: int = 1) -> int:
    return value >> position & ((1 << width) - 1)


class Register(NamedTuple):
    name: str
    reset: int = 0


class Peripheral:
    """Registers that hold what is written, unless a subclass says otherwise."""

    name: ClassVar[str]
    registers: ClassVar[dict[int, Register]]  # by address

    def __init__(self) -> None:
        self.values: dict[str, int] = dict(self.registers.values())

    def read(self, register: str) -> int:
        return self.values[register]

    def write(self, register: str, value: int) -> None:
        self.values[register] = value


@dataclass
class Serial:
    """The host's end of the UART. `receive` returns one byte, or none when the input has ended."""

    send: Callable[[bytes], None]
    receive: Callable[[], bytes]


@dataclass
class Chip:
    """What the core offers a board. Each reading of its cycles starts a section of the profile."""

    armv7m: list[Peripheral]  # the core's own peripherals, unless it is ARMv6-M
    read_cycles: Callable[[], int]
    now: Callable[[], int]  # the same count, for a peripheral: it starts no section
    flash: FlashCells
    entropy: random.Random | None  # for the RNG, in place of its fixed words
    button: Callable[[], bool]  # whether the user's is held down
    on_flash_settings: Callable[[int], None] = lambda _acr: None  # takes the F407's FLASH_ACR


def refuse_flash_write(address: int, _size: int, _value: int) -> None:
    raise Violation(f"write to flash at {address:#010x}")


class Bus:
    """Routes accesses to peripherals. A register that is not modelled is an error, never a zero."""

    PAGE = 0x400

    def __init__(
        self,
        peripherals: list[Peripheral],
        check_clock: Callable[[str], None],
        write_flash: Callable[[int, int, int], None] = refuse_flash_write,
    ) -> None:
        self.peripherals, self._check_clock = peripherals, check_clock
        self.write_flash = write_flash  # takes the address, size and value of a store
        self._registers = {
            address: (peripheral, register.name)
            for peripheral in peripherals
            for address, register in peripheral.registers.items()
        }
        self.pages = {address & -self.PAGE for address in self._registers}

    def _find(self, address: int, size: int) -> tuple[Peripheral, str]:
        if address not in self._registers:
            raise Violation(f"access to {address:#010x}, which is not a modelled register")
        peripheral, register = self._registers[address]
        if size != 4:
            raise Violation(f"{size}-byte access to {peripheral.name}_{register}; use a word")
        self._check_clock(peripheral.name)
        return peripheral, register

    def read(self, address: int, size: int) -> int:
        peripheral, register = self._find(address, size)
        return peripheral.read(register)

    def write(self, address: int, size: int, value: int) -> None:
        peripheral, register = self._find(address, size)
        peripheral.write(register, value)
