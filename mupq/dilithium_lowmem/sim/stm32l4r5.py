"""The STM32L4R5's peripherals as wired on the Nucleo-L4R5ZI.

Addresses and bits follow stm32l4r5xx.h in ST's cmsis_device_l4 v1.7.4; wait states, selectors and
the step around 80 MHz follow ST's stm32l4xx_hal_driver (commit a9f8b8a). Nothing here is derived
from the HAL's header, so that a slip in one shows against the other.
"""

from abc import abstractmethod
from typing import ClassVar

from . import stm32
from .errors import Violation
from .peripheral import Bus, Chip, Peripheral, Register, Serial, bits
from .stm32 import MHZ, Faults, require_range

RCC, FLASH, PWR, GPIOG, LPUART1 = 0x40021000, 0x40022000, 0x40007000, 0x48001800, 0x40008000
MSI_HZ, HSI_HZ = 4 * MHZ, 16 * MHZ
UNBOOSTED_HZ = 80 * MHZ


class InternalClocks(stm32.ClockTree):
    """What the STM32WB55 has too. The MSI stays at its reset speed, and no crystal is modelled."""

    apb_positions = (8, 11)
    top_mhz: ClassVar[int]
    vco_mhz: ClassVar[tuple[int, int]]
    uart_selector: ClassVar[int]  # its position in CCIPR
    uart_bus: ClassVar[int]

    @property
    @abstractmethod
    def _pll_divider(self) -> int:
        """From the VCO to the system clock, or 0 if that output is off."""

    @staticmethod
    def _oscillators(control: int) -> tuple[int, int]:
        """The speeds of the MSI and the HSI, or 0 for one that is off."""
        return MSI_HZ * bits(control, 0), HSI_HZ * bits(control, 8)

    def _pll_input_hz(self, control: int) -> float:
        config = self.values["PLLCFGR"]
        return (0, *self._oscillators(control), 0)[bits(config, 0, 2)] / (bits(config, 4, 4) + 1)

    def _vco_hz(self, control: int) -> float:
        return self._pll_input_hz(control) * bits(self.values["PLLCFGR"], 8, 7)

    @property
    def system_hz(self) -> float:
        control, divider = self.values["CR"], self._pll_divider
        pll_hz = self._vco_hz(control) / divider if bits(control, 25) and divider else 0
        return (*self._oscillators(control), 0, pll_hz)[bits(self.values["CFGR"], 0, 2)]

    @property
    def uart_hz(self) -> float:
        _, hsi_hz = self._oscillators(self.values["CR"])
        sources = (self.apb_hz(self.uart_bus), self.system_hz, hsi_hz, 0)
        return sources[bits(self.values["CCIPR"], self.uart_selector, 2)]

    @property
    def rng_hz(self) -> float:
        if bits(self.values["CCIPR"], 26, 2):
            raise Violation("the RNG's clock is not the HSI48, and no other is modelled")
        return 48 * MHZ * bits(self.values["CRRCR"], 1)

    def _check_limits(self) -> None:
        if not self.system_hz:
            source = ("MSI", "HSI", "HSE", "PLL")[bits(self.values["CFGR"], 0, 2)]
            raise Violation(f"the system clock is the {source}, which is not running")
        require_range("the system clock", self.system_hz, 0, self.top_mhz)

    def _accept(self, register: str, value: int) -> int:
        if register == "CRRCR":
            return value & ~0b10 | bits(value, 0) << 1
        if register != "CR":
            return value
        if bits(value, 3, 5) != bits(self.values["CR"], 3, 5):
            raise Violation("RCC_CR sets the MSI's range, but only its reset speed is modelled")
        if bits(value, 24):
            require_range("the PLL input", self._pll_input_hz(value), 4, 16)
            require_range("the PLL's VCO", self._vco_hz(value), *self.vco_mhz)
        pll_ready = bits(value, 24) and not self._faults.dead_pll
        return value & ~0x02020402 | bits(value, 0) << 1 | bits(value, 8) << 10 | pll_ready << 25


class Clocks(InternalClocks):
    registers: ClassVar = {
        RCC + 0x00: Register("CR", 0x00000063),
        RCC + 0x08: Register("CFGR"),
        RCC + 0x0C: Register("PLLCFGR", 0x00001000),
        RCC + 0x4C: Register("AHB2ENR"),
        RCC + 0x58: Register("APB1ENR1"),
        RCC + 0x5C: Register("APB1ENR2"),
        RCC + 0x88: Register("CCIPR"),
        RCC + 0x98: Register("CRRCR"),
    }
    gates: ClassVar = {
        "GPIOG": ("AHB2ENR", 6),
        "RNG": ("AHB2ENR", 18),
        "PWR": ("APB1ENR1", 28),
        "LPUART1": ("APB1ENR2", 0),
    }
    hz_per_wait_state = 20 * MHZ
    top_mhz, vco_mhz, uart_selector, uart_bus = 120, (64, 344), 10, 1
    boosted = False

    @property
    def _pll_divider(self) -> int:
        config = self.values["PLLCFGR"]
        return bits(config, 24) * (2 * bits(config, 25, 2) + 2)

    def _check_limits(self) -> None:
        super()._check_limits()
        if self.system_hz > UNBOOSTED_HZ and not self.boosted:
            raise Violation("over 80 MHz the regulator needs its boost: clear PWR_CR5.R1MODE")

    def write(self, register: str, value: int) -> None:
        system_hz, core_hz = self.system_hz, self.core_hz
        super().write(register, value)
        if self.system_hz != system_hz and max(core_hz, self.core_hz) > UNBOOSTED_HZ:
            raise Violation("the clock jumps across 80 MHz: switch with the AHB prescaler at 2")


class Power(Peripheral):
    """The regulator stays in range 1, as at reset."""

    name = "PWR"
    registers: ClassVar = {PWR + 0x04: Register("CR2"), PWR + 0x80: Register("CR5", 0x100)}

    def __init__(self, clocks: Clocks) -> None:
        super().__init__()
        self._clocks = clocks

    def write(self, register: str, value: int) -> None:
        super().write(register, value)
        self._clocks.boosted = not bits(self.values["CR5"], 8)
        self._clocks.check_speeds()


class FlashInterface(stm32.FlashInterface):
    registers: ClassVar = {FLASH: Register("ACR", 0x600)}
    latency_bits = 4


class PortG(stm32.Port):
    name = "GPIOG"
    registers: ClassVar = {
        GPIOG + 0x00: Register("MODER", 0xFFFFFFFF),
        GPIOG + 0x04: Register("OTYPER"),
        GPIOG + 0x08: Register("OSPEEDR"),
        GPIOG + 0x0C: Register("PUPDR"),
        GPIOG + 0x20: Register("AFRL"),
        GPIOG + 0x24: Register("AFRH"),
    }

    def __init__(self, power: Power) -> None:
        super().__init__()
        self._power = power

    def check_pin(self, pin: int, function: int, peripheral: str) -> None:
        if not bits(self._power.values["CR2"], 9):
            raise Violation(f"PG{pin} has no supply: PWR_CR2.IOSV is clear")
        super().check_pin(pin, function, peripheral)


class Lpuart(stm32.Uart):
    name = "LPUART1"
    registers: ClassVar = {
        LPUART1 + 0x00: Register("CR1"),
        LPUART1 + 0x04: Register("CR2"),
        LPUART1 + 0x08: Register("CR3"),
        LPUART1 + 0x0C: Register("BRR"),
        LPUART1 + 0x1C: Register("ISR", 0xC0),
        LPUART1 + 0x24: Register("RDR"),
        LPUART1 + 0x28: Register("TDR"),
    }
    status, transmit, receive = "ISR", "TDR", "RDR"
    enable_bit, frame_bits = 0, 1 << 28 | 1 << 12 | 1 << 10
    tx_pin, rx_pin, alternate_function = 7, 8, 8

    def _divider(self) -> float:
        return bits(self.values["BRR"], 0, 20) / 256

    def write(self, register: str, value: int) -> None:
        if register in ("BRR", "CR2") and bits(self.values["CR1"], 0):
            raise Violation(f"{self.name}_{register} is written while UE is set")
        if register == "CR1" and not bits(value, 0) and self._clocks.sending:
            raise Violation(f"{self.name} is disabled while it is sending: wait for TC first")
        super().write(register, value)


def connect(chip: Chip, serial: Serial, faults: Faults) -> Bus:
    clocks = Clocks(faults)
    power = Power(clocks)
    port = PortG(power)
    rng = stm32.Rng(clocks, faults, chip.entropy)
    parts = [FlashInterface(clocks), Lpuart(clocks, port, serial), rng]
    return Bus([*chip.armv7m, clocks, power, port, *parts], clocks.check_gate)
