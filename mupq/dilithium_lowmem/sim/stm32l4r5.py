"""The STM32L4R5's peripherals as wired on the Nucleo-L4R5ZI.

Addresses and bits follow stm32l4r5xx.h in ST's cmsis_device_l4 v1.7.4; wait states, selectors and
the step around 80 MHz follow ST's stm32l4xx_hal_driver (commit a9f8b8a). Nothing here is derived
from the HAL's header, so that a slip in one shows against the other.
"""

from typing import ClassVar

from . import stm32, stm32_low_power
from .errors import Violation
from .peripheral import Bus, Chip, Peripheral, Register, Serial, bits
from .stm32 import MHZ, Faults
from .stm32_low_power import InternalClocks

RCC, FLASH, PWR, GPIOG, LPUART1 = 0x40021000, 0x40022000, 0x40007000, 0x48001800, 0x40008000
MSI_HZ, HSI_HZ = stm32_low_power.MSI_HZ, stm32_low_power.HSI_HZ
UNBOOSTED_HZ = 80 * MHZ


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


class Lpuart(stm32_low_power.Uart):
    name = "LPUART1"
    registers: ClassVar = stm32_low_power.uart_registers(LPUART1)
    tx_pin, rx_pin, alternate_function = 7, 8, 8

    def _divider(self) -> float:
        return bits(self.values["BRR"], 0, 20) / 256


class DebugSupport(Peripheral):
    name = "DBG"
    registers: ClassVar = {0xE0042000: Register("DBGMCU_IDCODE", 0x10036470)}


def connect(chip: Chip, serial: Serial, faults: Faults) -> Bus:
    clocks = Clocks(faults)
    power = Power(clocks)
    port = PortG(power)
    rng = stm32.Rng(clocks, faults, chip.entropy)
    parts = [FlashInterface(clocks), Lpuart(clocks, port, serial), rng]
    return Bus([*chip.armv7m, clocks, power, port, *parts, DebugSupport()], clocks.check_gate)
