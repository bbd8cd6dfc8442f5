"""The two ways to use a simulated board: run a whole program, or call into one."""

import io
import random
import struct
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO, NamedTuple

from unicorn import arm_const
from unicorn.unicorn_py3.unicorn import UcError

from ..firmware.platforms import DEFAULT_PLATFORM
from .boards import BOARDS
from .engine import Engine
from .errors import SimulationError, Violation
from .image import Image
from .peripheral import Serial
from .profile import Profile, Section
from .stm32 import Faults

DEFAULT_CYCLE_LIMIT = 20_000_000_000
_NO_FAULTS = Faults()


@dataclass(frozen=True)
class Run:
    output: bytes
    cycles: int  # modelled, from reset
    profile: Profile | None


class Call(NamedTuple):
    r0: int  # unsigned
    cycles: int  # modelled, from the first instruction to the end of the return
    stack: int  # bytes by which sp fell, whether or not they were written
    profile: Section


class Machine:
    """A board that has booted from its vector table and is stopped at the start of main().

    A board that is to serve a host takes a `line` in place of `uart_input` and `output`, a
    `flash_file` from open_flash_file(), and `entropy`. The image is written over the file's flash.

    Flash is priced as if it had no wait states, unless `wait_states` asks for those that the
    firmware sets, with the prefetch and the caches. That about halves the simulator's speed.

    With a `debugger`, an STM32's semihosting requests are served, in place of being faults.
    """

    def __init__(
        self,
        elf: Path,
        platform: str = DEFAULT_PLATFORM,
        *,
        uart_input: bytes = b"",
        cycle_limit: int = DEFAULT_CYCLE_LIMIT,
        on_output: Callable[[bytes], None] | None = None,
        faults: Faults = _NO_FAULTS,
        line: Serial | None = None,
        flash_file: BinaryIO | None = None,
        entropy: random.Random | None = None,
        button: Callable[[], bool] = lambda: False,
        wait_states: bool = False,
        debugger: bool = False,
    ) -> None:
        if platform not in BOARDS:
            raise SimulationError(f"cannot simulate {platform}, only {', '.join(BOARDS)}")
        self._image = Image(Path(elf))
        self._cycle_limit, self._on_output = cycle_limit, on_output
        self._output, self._reported = bytearray(), 0
        self._profile: Profile | None = None
        source = io.BytesIO(uart_input)
        serial = line or Serial(self._send, lambda: source.read(1))
        board = replace(BOARDS[platform], semihosting=True) if debugger else BOARDS[platform]
        if wait_states and not board.prices_wait_states:
            raise SimulationError(f"the flash wait states of {platform} are not modelled")
        self._engine = Engine(
            self._image,
            board,
            serial,
            faults,
            self._end_section,
            flash_file,
            entropy,
            button,
            wait_states,
        )

        stack, reset = struct.unpack("<II", self.read(board.flash.start, 8))
        has_stack = any(ram.holds(stack - 4, 4) for ram in board.ram)
        if not (has_stack and board.flash.holds(reset) and reset & 1):
            raise SimulationError(f"{elf} has no valid vector table at the start of flash")
        self.set_register("sp", stack)
        self._execute(reset & ~1, self.address("main"))

    @property
    def output(self) -> bytes:
        return bytes(self._output)

    @property
    def cycles(self) -> int:
        return int(self._engine.meter.cycles)

    @property
    def lowest_sp(self) -> int:
        """How far the stack pointer has fallen in the latest call, or since main() began."""
        return int(self._engine.meter.lowest_sp)

    def address(self, where: str | int) -> int:
        """Resolves a symbol; a function's address comes without the Thumb bit."""
        return self._image.address(where) if isinstance(where, str) else where

    def read(self, where: str | int, size: int) -> bytes:
        address = self.address(where)
        try:
            return bytes(self._engine.cpu.mem_read(address, size))
        except UcError:
            raise SimulationError(f"cannot read {size} bytes at {address:#010x}") from None

    def write(self, where: str | int, data: bytes) -> None:
        address = self.address(where)
        try:
            self._engine.cpu.mem_write(address, bytes(data))
        except UcError:
            raise SimulationError(f"cannot write {len(data)} bytes at {address:#010x}") from None

    def allocate(self, data: bytes | int) -> int:
        """Takes 8-aligned RAM from the far end of the stack, for data or for that many zeros."""
        contents, meter = bytes(data), self._engine.meter
        address: int = meter.stack_limit
        end = address + (len(contents) + 7 & -8)
        if end > self.register("sp"):
            raise SimulationError(f"there is no room for {len(contents)} more bytes of RAM")
        meter.stack_limit = end
        self.write(address, contents)
        return address

    def register(self, name: str) -> int:
        """Reads r0 to r12, sp, lr, s0 to s31 and so on."""
        return int(self._engine.cpu.reg_read(_register_id(name)))

    def set_register(self, name: str, value: int) -> None:
        self._engine.cpu.reg_write(_register_id(name), value & 0xFFFFFFFF)

    def call(self, symbol: str, *arguments: int | str) -> Call:
        """Calls a function with word arguments, or symbols for their addresses."""
        words = [self.address(argument) & 0xFFFFFFFF for argument in arguments]
        caller_sp = self.register("sp")
        sp = caller_sp - 4 * len(words[4:]) & -8
        for number, word in enumerate(words[:4]):
            self.set_register(f"r{number}", word)
        self.write(sp, struct.pack(f"<{len(words[4:])}I", *words[4:]))
        # Returning to hal_halt also catches a function that exits instead.
        halt = self.address("hal_halt")
        self.set_register("sp", sp)
        self.set_register("lr", halt | 1)

        before = self.cycles
        self._engine.take_section()
        try:
            self._execute(self.address(symbol), halt)
            profile = self._engine.take_section()
            if "hal_exit" in profile:
                raise self._failure(f"{symbol} exited with status {self._exit_status()}")
            if self.register("sp") != sp:
                raise self._failure(f"{symbol} did not restore sp")
        finally:
            self.set_register("sp", caller_sp)
        depth = sp - self._engine.meter.lowest_sp
        return Call(self.register("r0"), self.cycles - before, depth, profile)

    def run_main(self, *, profile: bool = False, listed: str | None = None) -> Run:
        """Lets a freshly booted program run to its end. A profile may list one function."""
        if listed is not None:
            self._image.require_function(listed)
        self._engine.listed = listed
        self._profile = Profile([], []) if profile else None
        self._execute(self.address("main"), self.address("hal_halt"))
        if status := self._exit_status():
            raise self._failure(f"the firmware exited with status {status}")
        self._end_section()
        finished, self._profile = self._profile, None
        return Run(self.output, self.cycles, finished)

    def _exit_status(self) -> int:
        return (self.register("r0") ^ 0x80000000) - 0x80000000

    def _failure(self, message: str) -> SimulationError:
        return SimulationError(message, self.output)

    def _execute(self, start: int, destination: int) -> None:
        try:
            self._engine.execute(start, destination, self._cycle_limit)
        except Violation as violation:
            where = self._image.describe(self._engine.meter.pc)
            raise self._failure(f"{violation}, in {where}") from None
        finally:
            self._report()

    def _end_section(self) -> None:
        if self._profile is not None:
            self._profile.sections.append(self._engine.take_section())
            self._profile.listings.append(self._engine.take_listing())

    def _send(self, byte: bytes) -> None:
        self._output += byte
        if byte == b"\n":
            self._report()

    def _report(self) -> None:
        fresh, self._reported = bytes(self._output[self._reported :]), len(self._output)
        if fresh and self._on_output is not None:
            self._on_output(fresh)


def _register_id(name: str) -> int:
    identifier: int | None = getattr(arm_const, f"UC_ARM_REG_{name.upper()}", None)
    if identifier is None:
        raise SimulationError(f"there is no register {name}")
    return identifier


def run(
    elf: Path,
    platform: str,
    *,
    uart_input: bytes = b"",
    cycle_limit: int = DEFAULT_CYCLE_LIMIT,
    profile: bool = False,
    listed: str | None = None,
    on_output: Callable[[bytes], None] | None = None,
    faults: Faults = _NO_FAULTS,
    wait_states: bool = False,
    debugger: bool = False,
) -> Run:
    """Runs an image from reset to its exit. on_output gets each line, from another thread.

    Raises SimulationError on a fault, at the cycle limit, or if the exit status is not 0.
    """
    machine = Machine(
        elf,
        platform,
        uart_input=uart_input,
        cycle_limit=cycle_limit,
        on_output=on_output,
        faults=faults,
        wait_states=wait_states,
        debugger=debugger,
    )
    return machine.run_main(profile=profile, listed=listed)
