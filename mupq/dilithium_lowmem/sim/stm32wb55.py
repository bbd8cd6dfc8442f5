"""The STM32WB55's peripherals as wired on the P-NUCLEO-WB55. The radio's core is not modelled.

Addresses and bits follow stm32wb55xx.h in ST's cmsis_device_wb v1.12.2; selectors, ranges and wait
states follow ST's stm32wbxx_hal_driver (commit 5d26b37). Nothing here is derived from the HAL's
header, so that a slip in one shows against the other.
"""

from typing import ClassVar

from . import stm32, stm32_low_power
from .errors import Violation
from .peripheral import Bus, Chip, Peripheral, Register, Serial, bits
from .stm32 import MHZ, Faults, require_range
from .stm32_aes import Aes

RCC, RNG, FLASH, GPIOB, USART1 = 0x58000000, 0x58001000, 0x58004000, 0x48000400, 0x40013800


class Clocks(stm32_low_power.InternalClocks):
    registers: ClassVar = {
        RCC + 0x00: Register("CR", 0x00000063),
        RCC + 0x08: Register("CFGR", 0x00070000),
        RCC + 0x0C: Register("PLLCFGR", 0x22041000),
        RCC + 0x2C: Register("AHB2RSTR"),
        RCC + 0x4C: Register("AHB2ENR"),
        RCC + 0x50: Register("AHB3ENR", 0x02080000),
        RCC + 0x60: Register("APB2ENR"),
        RCC + 0x88: Register("CCIPR"),
        RCC + 0x98: Register("CRRCR"),
        RCC + 0x108: Register("EXTCFGR", 0x00030000),
    }
    gates: ClassVar = {
        "GPIOB": ("AHB2ENR", 1),
        "AES1": ("AHB2ENR", 16),
        "RNG": ("AHB3ENR", 18),
        "USART1": ("APB2ENR", 14),
    }
    hz_per_wait_state = 18 * MHZ
    top_mhz, vco_mhz, uart_selector, uart_bus = 64, (96, 344), 0, 2

    def __init__(self, faults: Faults, aes: Aes) -> None:
        super().__init__(faults)
        self._aes = aes

    @property
    def _pll_divider(self) -> int:
        config = self.values["PLLCFGR"]
        return bits(config, 28) * (bits(config, 29, 3) + 1)

    @property
    def rng_hz(self) -> float:
        if bits(self.values["CCIPR"], 30, 2):
            raise Violation("the RNG's clock is not the HSI48, and no other is modelled")
        return super().rng_hz / 3

    def _check_limits(self) -> None:
        super()._check_limits()
        other_core = bits(self.values["EXTCFGR"], 4, 4)
        if 0 < bits(self.values["CFGR"], 4, 4) < 8 or other_core not in (0, 8):
            raise Violation("that AHB prescaler is not modelled")
        require_range("the other core's bus", self.system_hz / (2 if other_core else 1), 0, 32)

    def _accept(self, register: str, value: int) -> int:
        if register == "AHB2RSTR":
            if value & ~(1 << 16):
                raise Violation("RCC_AHB2RSTR resets more than AES1, which is not modelled")
            self._aes.hold_in_reset(value != 0)
        return value | 0x00030000 if register == "EXTCFGR" else super()._accept(register, value)


class FlashInterface(stm32.FlashInterface):
    registers: ClassVar = {FLASH: Register("ACR", 0x600)}
    latency_bits = 3


class PortB(stm32.Port):
    name = "GPIOB"
    registers: ClassVar = {
        GPIOB + 0x00: Register("MODER", 0xFFFFFEBF),
        GPIOB + 0x0C: Register("PUPDR", 0x00000100),
        GPIOB + 0x20: Register("AFRL"),
        GPIOB + 0x24: Register("AFRH"),
    }


class Usart(stm32_low_power.Uart):
    name = "USART1"
    registers: ClassVar = stm32_low_power.uart_registers(USART1)
    tx_pin, rx_pin, alternate_function = 6, 7, 7

    def _divider(self) -> float:
        if bits(self.values["CR1"], 15):
            raise Violation("USART1_CR1.OVER8 is set, which is not modelled")
        return bits(self.values["BRR"], 0, 16)


class Rng(stm32.Rng):
    registers: ClassVar = {
        RNG + 0x00: Register("CR"),
        RNG + 0x04: Register("SR"),
        RNG + 0x08: Register("DR"),
    }


class DebugSupport(Peripheral):
    name = "DBG"
    registers: ClassVar = {0xE0042000: Register("DBGMCU_IDCODE", 0x20016495)}


def connect(chip: Chip, serial: Serial, faults: Faults) -> Bus:
    aes = Aes(chip.now, faults)
    clocks, port = Clocks(faults, aes), PortB()
    rng = Rng(clocks, faults, chip.entropy)
    parts = [FlashInterface(clocks), Usart(clocks, port, serial), rng, aes]
    return Bus([*chip.armv7m, clocks, port, *parts, DebugSupport()], clocks.check_gate)
