"""The clock tree and the UART that ST's low-power chips, the STM32L4R5 and the STM32WB55, share."""

from abc import abstractmethod
from typing import ClassVar

from . import stm32
from .errors import Violation
from .peripheral import Register, bits
from .stm32 import MHZ, require_range

MSI_HZ, HSI_HZ = 4 * MHZ, 16 * MHZ


class InternalClocks(stm32.ClockTree):
    """The MSI stays at its reset speed, and no crystal is modelled."""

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


def uart_registers(base: int) -> dict[int, Register]:
    return {
        base + 0x00: Register("CR1"),
        base + 0x04: Register("CR2"),
        base + 0x08: Register("CR3"),
        base + 0x0C: Register("BRR"),
        base + 0x1C: Register("ISR", 0xC0),
        base + 0x24: Register("RDR"),
        base + 0x28: Register("TDR"),
    }


class Uart(stm32.Uart):
    """The USART and the LPUART differ only in their dividers."""

    status, transmit, receive = "ISR", "TDR", "RDR"
    enable_bit, frame_bits = 0, 1 << 28 | 1 << 12 | 1 << 10

    def write(self, register: str, value: int) -> None:
        if register in ("BRR", "CR2") and bits(self.values["CR1"], 0):
            raise Violation(f"{self.name}_{register} is written while UE is set")
        if register == "CR1" and not bits(value, 0) and self._clocks.sending:
            raise Violation(f"{self.name} is disabled while it is sending: wait for TC first")
        super().write(register, value)
