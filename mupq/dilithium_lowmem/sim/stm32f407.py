"""The STM32F407's peripherals as wired on the Discovery, after RM0090 and the data sheet.

Nothing here is derived from the HAL's header, so that a slip in one shows against the other.
"""

from collections.abc import Callable
from typing import ClassVar

from . import stm32
from .errors import Violation
from .flash import FlashCells
from .peripheral import Bus, Chip, Peripheral, Register, Serial, bits
from .stm32 import MHZ, Faults, require_range

HSI_HZ, HSE_HZ = 16 * MHZ, 8 * MHZ


class Clocks(stm32.ClockTree):
    registers: ClassVar = {
        0x40023800: Register("CR", 0x00000083),
        0x40023804: Register("PLLCFGR", 0x24003010),
        0x40023808: Register("CFGR"),
        0x40023830: Register("AHB1ENR", 0x00100000),
        0x40023834: Register("AHB2ENR"),
        0x40023840: Register("APB1ENR"),
    }
    gates: ClassVar = {"GPIOA": ("AHB1ENR", 0), "RNG": ("AHB2ENR", 6), "USART2": ("APB1ENR", 17)}
    hz_per_wait_state = 30 * MHZ
    apb_positions = (10, 13)

    def _vco_hz(self) -> float:
        config = self.values["PLLCFGR"]
        source = HSE_HZ if bits(config, 22) else HSI_HZ
        return source / bits(config, 0, 6) * bits(config, 6, 9)

    @property
    def system_hz(self) -> float:
        source = bits(self.values["CFGR"], 0, 2)
        if source == 2:
            return self._vco_hz() / (2 * bits(self.values["PLLCFGR"], 16, 2) + 2)
        return HSE_HZ if source == 1 else HSI_HZ

    @property
    def uart_hz(self) -> float:
        return self.apb_hz(1)

    @property
    def rng_hz(self) -> float:
        if not bits(self.values["CR"], 25):
            return 0
        return self._vco_hz() / bits(self.values["PLLCFGR"], 24, 4)

    def _check_limits(self) -> None:
        name, ready_bit = (("HSI", 1), ("HSE", 17), ("PLL", 25), ("reserved source", 32))[
            bits(self.values["CFGR"], 0, 2)
        ]
        if not bits(self.values["CR"], ready_bit):
            raise Violation(f"the system clock is the {name}, which is not running")
        require_range("the core clock", self.core_hz, 0, 168)
        require_range("the APB1 clock", self.apb_hz(1), 0, 42)
        require_range("the APB2 clock", self.apb_hz(2), 0, 84)

    def _check_pll(self, hse_ready: int) -> None:
        config = self.values["PLLCFGR"]
        from_hse = bits(config, 22)
        if from_hse and not hse_ready:
            raise Violation("the PLL is on while its source, the HSE, is not ready")
        if bits(config, 0, 6) < 2 or bits(config, 24, 4) < 2:
            raise Violation("the PLL's dividers M and Q must be at least 2")
        require_range("the PLL input", (HSE_HZ if from_hse else HSI_HZ) / bits(config, 0, 6), 1, 2)
        require_range("the PLL's VCO", self._vco_hz(), 100, 432)
        require_range("the PLL's Q output", self._vco_hz() / bits(config, 24, 4), 0, 48)

    def _accept(self, register: str, value: int) -> int:
        if register != "CR":
            return value
        hse_ready = bits(value, 16) and not self._faults.dead_crystal
        if bits(value, 24):
            self._check_pll(hse_ready)
        pll_ready = bits(value, 24) and not self._faults.dead_pll
        return value & ~0x02020002 | bits(value, 0) << 1 | hse_ready << 17 | pll_ready << 25


class FlashInterface(stm32.FlashInterface):
    """Sector erase and programming by words (RM0090, section 3.6).

    An operation is done at once, but the firmware must still see BSY clear before the next.
    """

    registers: ClassVar = {
        0x40023C00: Register("ACR"),
        0x40023C04: Register("KEYR"),
        0x40023C0C: Register("SR"),
        0x40023C10: Register("CR", 0x80000000),
    }
    latency_bits = 3
    _KEYS = (0x45670123, 0xCDEF89AB)
    _SECTOR_BYTES = (16 << 10,) * 4 + (64 << 10,) + (128 << 10,) * 7
    _PG, _SER, _STRT, _LOCK = 1 << 0, 1 << 1, 1 << 16, 1 << 31
    _MODELLED = _PG | _SER | _STRT | _LOCK | 0x378  # with SNB and PSIZE
    _WRPERR, _BSY = 1 << 4, 1 << 16

    def __init__(
        self, clocks: stm32.ClockTree, cells: FlashCells, on_settings: Callable[[int], None]
    ) -> None:
        super().__init__(clocks)
        self._on_settings = on_settings
        self._cells, self._keys_seen = cells, 0
        self._polls_left = 0  # of SR: the first shows BSY, the second does not

    def read(self, register: str) -> int:
        if register == "SR" and self._polls_left:
            self._polls_left -= 1
            return self.values["SR"] | (self._BSY if self._polls_left else 0)
        return super().read(register)

    def write(self, register: str, value: int) -> None:
        if register == "KEYR":
            self._take_key(value)
        elif register == "SR":
            self.values["SR"] &= ~value
        elif register == "CR":
            self._control(value)
        elif bits(value, 11, 2) & bits(value | self.values["ACR"], 9, 2):
            raise Violation("FLASH_ACR resets a cache that is enabled")
        else:
            super().write(register, value)
            self._on_settings(value)

    def store(self, address: int, size: int, value: int) -> None:
        if self.values["CR"] & (self._PG | self._SER | self._LOCK) != self._PG:
            raise Violation(f"write to flash at {address:#010x}")
        if size != 4 or address % 4:
            raise Violation(f"flash at {address:#010x} is programmed with other than a whole word")
        if self._begin():
            self._cells.program(address, value.to_bytes(4, "little"))

    def _take_key(self, key: int) -> None:
        if not self.values["CR"] & self._LOCK or key != self._KEYS[self._keys_seen]:
            raise Violation("FLASH_KEYR gets a wrong key sequence, which is a bus error")
        self._keys_seen ^= 1
        if not self._keys_seen:
            self.values["CR"] &= ~self._LOCK

    def _control(self, value: int) -> None:
        if self.values["CR"] & self._LOCK:
            raise Violation("FLASH_CR is written while it is locked")
        if value & ~self._MODELLED:
            raise Violation("FLASH_CR asks for a mass erase or an interrupt, which is not modelled")
        self._require_idle()
        self.values["CR"] = value & ~self._STRT
        if value & self._STRT:
            sector = bits(value, 3, 4)
            if value & (self._PG | self._SER) != self._SER or sector >= len(self._SECTOR_BYTES):
                raise Violation("FLASH_CR sets STRT without SER alone and a sector from 0 to 11")
            if self._begin():
                start = self._cells.start + sum(self._SECTOR_BYTES[:sector])
                self._cells.erase(start, self._SECTOR_BYTES[sector])

    def _require_idle(self) -> None:
        if self._polls_left:
            raise Violation("the flash is used again before FLASH_SR has shown BSY clear")

    def _begin(self) -> bool:
        """Whether the operation reaches the cells."""
        self._require_idle()
        if bits(self.values["CR"], 8, 2) != 2:
            raise Violation("FLASH_CR's PSIZE is not x32, the only one that is modelled")
        if self._cells.fault == "protected":
            self.values["SR"] |= self._WRPERR
            return False
        self._polls_left = 2
        return True


class PortA(stm32.Port):
    name = "GPIOA"
    registers: ClassVar = {
        0x40020000: Register("MODER", 0xA8000000),
        0x40020004: Register("OTYPER"),
        0x40020008: Register("OSPEEDR", 0x0C000000),
        0x4002000C: Register("PUPDR", 0x64000000),
        0x40020010: Register("IDR"),
        0x40020020: Register("AFRL"),
        0x40020024: Register("AFRH"),
    }

    def __init__(self, button: Callable[[], bool]) -> None:
        super().__init__()
        self._button = button

    def read(self, register: str) -> int:
        """Of the inputs there is only PA0, which the blue button pulls high."""
        if register == "IDR":
            return int(bits(self.values["MODER"], 0, 2) == 0 and self._button())
        return super().read(register)

    def write(self, register: str, value: int) -> None:
        if register == "MODER" and bits(value, 26, 4) != 0b1010:
            raise Violation("GPIOA_MODER takes PA13 or PA14 from the debugger, which flashes")
        super().write(register, value)


class Usart(stm32.Uart):
    name = "USART2"
    registers: ClassVar = {
        0x40004400: Register("SR", 0xC0),
        0x40004404: Register("DR"),
        0x40004408: Register("BRR"),
        0x4000440C: Register("CR1"),
        0x40004410: Register("CR2"),
        0x40004414: Register("CR3"),
    }
    status, transmit, receive = "SR", "DR", "DR"
    enable_bit, frame_bits = 13, 1 << 12 | 1 << 10
    tx_pin, rx_pin, alternate_function = 2, 3, 7

    def _divider(self) -> float:
        divider = self.values["BRR"]
        oversampling_by_8 = bits(self.values["CR1"], 15)
        return divider >> 4 << 3 | divider & 7 if oversampling_by_8 else divider


class DebugSupport(Peripheral):
    """The chip is of revision Z, the first whose prefetch works."""

    name = "DBG"
    registers: ClassVar = {0xE0042000: Register("DBGMCU_IDCODE", 0x10016413)}


def connect(chip: Chip, serial: Serial, faults: Faults) -> Bus:
    clocks, port = Clocks(faults), PortA(chip.button)
    flash = FlashInterface(clocks, chip.flash, chip.on_flash_settings)
    parts = [flash, Usart(clocks, port, serial), stm32.Rng(clocks, faults, chip.entropy)]
    parts.append(DebugSupport())
    return Bus([*chip.armv7m, clocks, port, *parts], clocks.check_gate, flash.store)
