"""Skips one instruction of a run, as a glitch can, and says how the run then ends.

Two boards share the work. One steps through the run without a fault. At each instruction to be
skipped, the other takes a snapshot of it, and runs on from there with no hook on its instructions.
"""

import ctypes
import struct
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from ctypes import c_int64, c_uint32, c_void_p
from dataclasses import replace
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from unicorn import arm_const as arm
from unicorn import unicorn_const as uc
from unicorn.unicorn_py3.unicorn import UcError, uclib

from ..firmware.platforms import Region
from .boards import BOARDS, Board
from .chains import Executions, executions
from .engine import Engine
from .errors import SimulationError, Violation
from .image import Image
from .meter import REGISTER_IDS, State, add_hook
from .peripheral import Serial
from .stm32 import Faults

_NOPS = {2: b"\x00\xbf", 4: b"\xaf\xf3\x00\x80"}
_FPU_REGISTERS = range(arm.UC_ARM_REG_D0, arm.UC_ARM_REG_D0 + 16)
_REGISTERS = (*REGISTER_IDS, arm.UC_ARM_REG_APSR, *_FPU_REGISTERS)
_LONGEST_IT_BLOCK = 4
_COST_OF_POLLING = 5000  # Peripherals are in Python, so an endless wait would take minutes.
_TRANSLATED_CODE_BYTES = 32 << 20  # Each skip adds some, and Unicorn would keep a gigabyte.


class Ending(Enum):
    """The values are those of the states in watch.c."""

    CRASH = 0
    GOAL = 1
    EXIT = 2
    LIMIT = 3
    REJOINED = 4


class _Watch(ctypes.Structure):
    """watch.c's struct watch."""

    _fields_ = (
        ("stop_engine", c_void_p),
        ("trace", c_void_p),
        ("budget", c_int64),
        ("goal_start", c_uint32),
        ("goal_size", c_uint32),
        ("exit", c_uint32),
        ("state", c_uint32),
    )


class _Snapshot(NamedTuple):
    registers: list[tuple[int, int]]  # Unicorn's own contexts cannot pass from board to board.
    ram: bytes
    peripherals: list[dict[str, int]]


class _WatchedEngine(Engine):
    """A board at reset, with a hook of watch.c in place of the cycle meter."""

    def __init__(
        self, image: Image, board: Board, flash: Mapping[int, bytes], goal: Region, exact: bool
    ) -> None:
        self._exact = exact
        stop = ctypes.cast(uclib.uc_emu_stop, c_void_p)
        self.watch = _Watch(stop, None, 0, *goal, image.address("hal_exit"))
        silence = Serial(lambda _byte: None, lambda: b"")
        super().__init__(image, board, silence, Faults(), lambda: None, None, None, lambda: False)
        for address, data in flash.items():
            if not board.flash.holds(address, len(data)):
                raise SimulationError(f"{len(data)} bytes at {address:#010x} are not in flash")
            self.cpu.mem_write(address, data)
        stack, reset = struct.unpack("<II", self.cpu.mem_read(board.flash.start, 8))
        self.cpu.reg_write(arm.UC_ARM_REG_SP, stack)
        self.cpu.reg_write(arm.UC_ARM_REG_PC, reset)
        self._core_at_reset = self.cpu.context_save()

    def _configure(self) -> None:
        super()._configure()
        self.cpu.ctl_set_tcg_buffer_size(_TRANSLATED_CODE_BYTES)

    def _add_hook(self, _with_waits: bool) -> None:
        if self._exact:
            add_hook(self.cpu, uc.UC_HOOK_CODE, "watch_instruction", self.watch)
        else:
            add_hook(self.cpu, uc.UC_HOOK_BLOCK, "watch_block", self.watch)

    def _exception(self, *_: object) -> None:
        raise Violation("the core faults or halts")

    def _read_peripheral(self, address: int, size: int) -> int:
        if not self._exact:
            self.watch.budget -= _COST_OF_POLLING
        return super()._read_peripheral(address, size)

    @property
    def pc(self) -> int:
        return int(self.cpu.reg_read(arm.UC_ARM_REG_PC))

    def snapshot(self) -> _Snapshot:
        registers = list(zip(_REGISTERS, self.cpu.reg_read_batch(_REGISTERS), strict=True))
        ram = bytes(self.cpu.mem_read(*self.board.ram[0]))
        return _Snapshot(registers, ram, [dict(each.values) for each in self._bus.peripherals])

    def restore(self, snapshot: _Snapshot) -> None:
        self.cpu.context_restore(self._core_at_reset)  # A crash can leave it in any state.
        self.cpu.reg_write_batch(snapshot.registers)
        self.cpu.mem_write(self.board.ram[0].start, snapshot.ram)
        for peripheral, values in zip(self._bus.peripherals, snapshot.peripherals, strict=True):
            peripheral.values = dict(values)

    def live_state(self) -> tuple[object, ...]:
        """All that decides how a sound program goes on. That leaves out the stack below sp."""
        registers, ram, peripherals = self.snapshot()
        start, sp = self.board.ram[0].start, self.cpu.reg_read(arm.UC_ARM_REG_SP)
        static, stack = ram[: self.meter.stack_limit - start], ram[sp - start :]
        return *registers, static, stack, *(tuple(each.items()) for each in peripherals)

    def on_reaching(self, address: int, callback: Callable[[], None]) -> None:
        hook = self._guarded(lambda *_: callback())
        self.cpu.hook_add(uc.UC_HOOK_CODE, hook, begin=address, end=address)
        self.cpu.ctl_flush_tb()

    def patch(self, address: int, code: bytes) -> None:
        self.cpu.mem_write(address, code)
        self.cpu.ctl_remove_cache(address, address + len(code))

    def run(self, budget: int, start: int | None = None) -> Ending:
        self.watch.budget, self.watch.state = budget, 0
        self.meter.state, self._error = State.RUNNING, None
        with suppress(UcError):  # Unless the watch has seen another ending, this is a crash.
            self.cpu.emu_start((self.pc if start is None else start) | 1, self._never_reached)
        if self._error is not None and not isinstance(self._error, Violation):
            raise self._error
        # After a jump to an even address the hook is called, but the core faults at once.
        is_thumb = self.cpu.reg_read(arm.UC_ARM_REG_XPSR) >> 24 & 1
        return Ending(self.watch.state) if is_thumb else Ending.CRASH


class Skipper:
    """A program's run from reset, in which any one instruction can be skipped.

    `flash` is written over the image, by address. A run ends on reaching code in `goal`, at
    hal_exit, in a crash, or at `limit`. That counts instructions for the run without a fault, and
    halfwords of code after a skip, with 5,000 for each read of a peripheral.

    `trace` has the address of each instruction of the run without a fault, and `ending` its end.
    """

    def __init__(
        self, elf: Path, platform: str, *, flash: Mapping[int, bytes], goal: Region, limit: int
    ) -> None:
        # These have no state beyond their RAM and registers, so a snapshot holds all of it.
        known = [name for name, board in BOARDS.items() if board.semihosting]
        if platform not in known:
            raise SimulationError(f"cannot skip on {platform}, only on {', '.join(known)}")
        self.image, self._limit = Image(Path(elf)), limit
        start = BOARDS[platform].ram[0].start
        ram = Region(start, self.image.address("__stack_top") - start + 1023 & -1024)
        board = replace(BOARDS[platform], ram=(ram,))
        self._stepper = _WatchedEngine(self.image, board, flash, goal, exact=True)
        self._runner = _WatchedEngine(self.image, board, flash, goal, exact=False)
        self._at_reset = self._stepper.snapshot()

        self.trace = array("I", [0]) * limit
        self._stepper.watch.trace = self.trace.buffer_info()[0]
        try:
            self.ending = self._stepper.run(limit)
        finally:
            self._stepper.watch.trace = None
        del self.trace[limit - self._stepper.watch.budget :]

    def on_reaching(self, function: str, callback: Callable[[], None]) -> None:
        """From now on, calls back whenever a run enters this function."""
        self._runner.on_reaching(self.image.address(function), callback)

    def read(self, where: str | int, size: int) -> bytes:
        """Reads the memory of the latest run, in a callback or after its end."""
        address = self.image.address(where) if isinstance(where, str) else where
        try:
            return bytes(self._runner.cpu.mem_read(address, size))
        except UcError:
            raise SimulationError(f"cannot read {size} bytes at {address:#010x}") from None

    def register(self, number: int) -> int:
        """The same for r0 to r15."""
        return int(self._runner.cpu.reg_read(REGISTER_IDS[number]))

    def run_without_fault(self) -> Ending:
        """Repeats the run of `trace`, for the callbacks and for read()."""
        self._runner.restore(self._at_reset)
        return self._runner.run(2 * self._limit)  # An instruction has at most two halfwords.

    def end_when_rejoined(self, *functions: str) -> None:
        """From now on, a run ends as REJOINED if it enters one of these functions in a state in
        which the run without a fault did. It would go on just as that one."""
        known: set[tuple[object, ...]] = set()
        is_learning = True

        def compare() -> None:
            state = self._runner.live_state()
            if is_learning:
                known.add(state)
            elif state in known:
                self._runner.watch.state = Ending.REJOINED.value  # The watch then stops it.

        for function in functions:
            self.on_reaching(function, compare)
        self.run_without_fault()
        is_learning = False

    def distinct(self, start: int, end: int, *, opaque: Iterable[str] = ()) -> list[Executions]:
        """Each instruction between two positions, once for each chain of calls that leads to it.
        What runs in a call of an `opaque` function is left out."""
        entries = {self.image.address(name) for name in opaque}
        return executions(self.trace, range(start, end), self._stepper.encoding, entries)

    def skip_each(self, positions: Iterable[int]) -> Iterator[tuple[int, Ending]]:
        """Makes one run for each of these positions in `trace`, in rising order."""
        wanted = sorted(set(positions))
        if wanted and not 0 <= wanted[0] <= wanted[-1] < len(self.trace):
            raise SimulationError(f"the run has only the positions 0 to {len(self.trace) - 1}")
        reached, snapshot = 0, self._at_reset
        for position in wanted:
            stop = self._start_of_it_block(position)
            if stop > reached:
                self._stepper.restore(snapshot)
                self._stepper.run(stop - reached)
                reached, snapshot = stop, self._stepper.snapshot()
                if self._stepper.pc != self.trace[stop]:
                    raise SimulationError(f"the run does not repeat itself at position {stop}")
            yield position, self._run_without(self.trace[position], snapshot, position - stop)

    def _start_of_it_block(self, position: int) -> int:
        """The position of the `it` that governs this instruction, or else its own."""
        for earlier in reversed(range(max(position - _LONGEST_IT_BLOCK, 0), position)):
            address = self.trace[earlier]
            condition_and_mask, opcode = self._stepper.encoding(address)[:2]
            if opcode == 0xBF and (mask := condition_and_mask & 15):
                for _ in f"{mask:04b}".rstrip("0"):  # one digit for each instruction
                    address += len(self._stepper.encoding(address))
                    if address == self.trace[position]:
                        return earlier
                break
        return position

    def _run_without(self, address: int, snapshot: _Snapshot, distance: int) -> Ending:
        """Goes on from a snapshot that is `distance` instructions before the one to skip."""
        encoding = self._stepper.encoding(address)
        if distance == 0:
            self._runner.restore(snapshot)
            return self._runner.run(self._limit, address + len(encoding))

        # Unicorn cannot stop inside an IT block, so the block runs once with a nop in it.
        self._stepper.restore(snapshot)
        self._stepper.patch(address, _NOPS[len(encoding)])
        try:
            ending = self._stepper.run(distance + 1)
        finally:
            self._stepper.patch(address, encoding)
        if ending != Ending.LIMIT:
            return ending
        self._runner.restore(self._stepper.snapshot())
        return self._runner.run(self._limit)
