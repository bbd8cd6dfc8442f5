"""What the STM32 chips' peripherals share. Each chip's module gives its addresses and limits."""

import random
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Literal

from ..firmware.platforms import BAUD
from .errors import Violation
from .peripheral import Peripheral, Register, Serial, bits

MHZ = 1_000_000
HOST_BAUD, BAUD_TOLERANCE = BAUD, 0.02


@dataclass(frozen=True)
class Faults:
    """Hardware failures to inject.

    The RNG fails once it has delivered `rng_after` words: with a `seed` or `clock` error, `stuck`
    on one value, `silent`, or giving `zero` with no flag. It recovers on being restarted
    `rng_restarts` times, or never.

    The AES engine fails once it has encrypted `aes_after` blocks: it stays `silent`, or raises its
    `read` or `write` error flag.

    The Discovery's flash fails once `flash_after` words have been programmed or sectors erased.
    With `worn`, about half of the bits that should change do not, and no flag says so. With
    `power` the same happens once, and the run ends in PowerLoss. `protected` raises WRPERR.
    """

    rng: Literal["seed", "clock", "stuck", "silent", "zero"] | None = None
    rng_after: int = 0
    rng_restarts: int | None = None
    dead_crystal: bool = False  # only the Discovery uses one
    dead_pll: bool = False
    aes: Literal["silent", "read", "write"] | None = None  # only the WB55 has one
    aes_after: int = 0
    flash: Literal["power", "worn", "protected"] | None = None
    flash_after: int = 0


def require_range(what: str, hertz: float, low: int, high: int) -> None:
    if not low * MHZ <= hertz <= high * MHZ:
        raise Violation(f"{what} is {hertz / MHZ:g} MHz, outside {low} to {high} MHz")


class ClockTree(Peripheral, ABC):
    """Oscillators and the PLL are ready at once."""

    name = "RCC"
    gates: ClassVar[dict[str, tuple[str, int]]]  # peripheral -> register and bit
    hz_per_wait_state: ClassVar[int]
    apb_positions: ClassVar[tuple[int, int]]  # of PPRE1 and PPRE2 in CFGR

    def __init__(self, faults: Faults) -> None:
        super().__init__()
        self._faults = faults
        self.wait_states = 0
        self.sending: str | None = None  # the UART, while a byte is on its way

    @property
    @abstractmethod
    def system_hz(self) -> float: ...

    @property
    @abstractmethod
    def uart_hz(self) -> float: ...

    @property
    @abstractmethod
    def rng_hz(self) -> float: ...

    @abstractmethod
    def _check_limits(self) -> None:
        """Checks the system clock's source, and the speeds of the core and the buses."""

    @abstractmethod
    def _accept(self, register: str, value: int) -> int:
        """Checks a write and returns what the register then holds."""

    @property
    def core_hz(self) -> float:
        prescaler = max(0, bits(self.values["CFGR"], 4, 4) - 7)
        return self.system_hz / (1, 2, 4, 8, 16, 64, 128, 256, 512)[prescaler]

    def apb_hz(self, bus: int) -> float:
        prescaler = bits(self.values["CFGR"], self.apb_positions[bus - 1], 3)
        return self.core_hz / (1 << max(0, prescaler - 3))

    def check_gate(self, peripheral: str) -> None:
        if peripheral in self.gates:
            register, bit = self.gates[peripheral]
            if not bits(self.values[register], bit):
                raise Violation(f"{peripheral} is unclocked: RCC_{register} bit {bit} is clear")

    def check_speeds(self) -> None:
        self._check_limits()
        needed = int((self.core_hz - 1) // self.hz_per_wait_state)
        if self.wait_states < needed:
            raise Violation(
                f"too few flash wait states: {self.core_hz / MHZ:g} MHz needs {needed}, "
                f"FLASH_ACR has {self.wait_states}"
            )

    def write(self, register: str, value: int) -> None:
        uart_hz = self.uart_hz
        if register == "PLLCFGR" and bits(self.values["CR"], 24):
            raise Violation("RCC_PLLCFGR is written while the PLL is on")
        if register == "CFGR":
            value = value & ~0b1100 | bits(value, 0, 2) << 2
        super().write(register, self._accept(register, value))
        self.check_speeds()
        if self.sending and self.uart_hz != uart_hz:
            raise Violation(f"the clock changes while {self.sending} is sending: wait for TC first")


class FlashInterface(Peripheral):
    name = "FLASH"
    latency_bits: ClassVar[int]

    def __init__(self, clocks: ClockTree) -> None:
        super().__init__()
        self._clocks = clocks

    def write(self, register: str, value: int) -> None:
        super().write(register, value)
        self._clocks.wait_states = bits(value, 0, self.latency_bits)
        self._clocks.check_speeds()


class Port(Peripheral):
    def check_pin(self, pin: int, function: int, peripheral: str) -> None:
        selected = bits(self.values["AFRH"] << 32 | self.values["AFRL"], 4 * pin, 4)
        if bits(self.values["MODER"], 2 * pin, 2) != 2 or selected != function:
            raise Violation(
                f"P{self.name[-1]}{pin} is not connected to {peripheral}: "
                f"it needs alternate function {function}"
            )


class Uart(Peripheral, ABC):
    """Never makes the firmware wait.

    A byte counts as still being sent until the status is next read. Input is always on offer, and
    only reading the data takes it, so a transmitter's polling never blocks on the host.
    """

    status: ClassVar[str]
    transmit: ClassVar[str]
    receive: ClassVar[str]
    enable_bit: ClassVar[int]  # UE in CR1
    frame_bits: ClassVar[int]  # word length and parity in CR1
    tx_pin: ClassVar[int]
    rx_pin: ClassVar[int]
    alternate_function: ClassVar[int]

    def __init__(self, clocks: ClockTree, port: Port, serial: Serial) -> None:
        super().__init__()
        self._clocks, self._port, self._serial = clocks, port, serial

    @abstractmethod
    def _divider(self) -> float:
        """The periods of the UART's clock in a bit."""

    def _check_line(self, direction: str, direction_bit: int, pin: int) -> None:
        name, control = self.name, self.values["CR1"]
        if not (bits(control, self.enable_bit) and bits(control, direction_bit)):
            raise Violation(f"{name} is disabled: CR1 needs UE and {direction}")
        self._port.check_pin(pin, self.alternate_function, name)
        if control & self.frame_bits or bits(self.values["CR2"], 12, 2):
            raise Violation(f"{name}'s frame is not 8N1")
        if bits(self.values["CR3"], 8, 2):
            raise Violation(f"{name} uses flow control, which is not wired")
        divider = self._divider()
        baud = self._clocks.uart_hz / divider if divider else 0
        if abs(baud / HOST_BAUD - 1) > BAUD_TOLERANCE:
            raise Violation(f"wrong baud rate: {name} runs at {baud:.0f}, the host at {HOST_BAUD}")

    def read(self, register: str) -> int:
        if register == self.status:
            self._clocks.sending = None
            return 0xC0 | bits(self.values["CR1"], 2) << 5
        if register == self.receive:
            self._check_line("RE", 2, self.rx_pin)
            if not (byte := self._serial.receive()):
                raise Violation("the firmware waits for UART input, but the input has ended")
            return byte[0]
        return super().read(register)

    def write(self, register: str, value: int) -> None:
        if register == self.transmit:
            self._check_line("TE", 3, self.tx_pin)
            if self._clocks.sending:
                raise Violation(f"{self.name}_{register} is written again without a check of TXE")
            self._clocks.sending = self.name
            self._serial.send(bytes([value & 0xFF]))
        else:
            super().write(register, value)


class Rng(Peripheral):
    """Yields the same words in every run, unless it is given a source."""

    name = "RNG"
    registers: ClassVar = {
        0x50060800: Register("CR"),
        0x50060804: Register("SR"),
        0x50060808: Register("DR"),
    }
    _READY, _CLOCK_ERROR, _SEED_ERROR, _LATCHED = 0x01, 0x22, 0x44, 0x60

    def __init__(
        self, clocks: ClockTree, faults: Faults, source: random.Random | None = None
    ) -> None:
        super().__init__()
        self._clocks, self._faults = clocks, faults
        self._source = source or random.Random(0)
        self._words = self._restarts = 0
        self._announced = False

    def _fault(self) -> str | None:
        faults = self._faults
        healed = faults.rng_restarts is not None and self._restarts >= faults.rng_restarts
        return None if healed or self._words < faults.rng_after else faults.rng

    def _status(self) -> int:
        if not bits(self.values["CR"], 2):
            return 0
        if self._fault() == "clock" or self._clocks.rng_hz < self._clocks.core_hz / 16:
            return self._CLOCK_ERROR
        if self._fault() == "seed":
            return self._SEED_ERROR | self._READY  # a word may be left, which must not be used
        return 0 if self._fault() == "silent" else self._READY

    def read(self, register: str) -> int:
        if register == "SR":
            status = self._status() | self.values["SR"]
            self.values["SR"] = status & self._LATCHED
            self._announced = status & (self._READY | self._SEED_ERROR) == self._READY
            return status
        if register == "DR":
            if not self._announced:
                raise Violation("RNG_DR is read before RNG_SR has shown DRDY and no seed error")
            self._announced = False
            if self._fault() != "stuck":
                self.values["DR"] = self._source.getrandbits(32)
            if self._fault() == "zero":
                self.values["DR"] = 0
            self._words += 1
        return super().read(register)

    def write(self, register: str, value: int) -> None:
        if register == "SR":
            value &= self.values["SR"]
        elif register == "CR" and bits(self.values["CR"], 2) and not bits(value, 2):
            self._restarts += self._fault() is not None
            self._announced = False
        super().write(register, value)
