"""A powered board: Unicorn with the flashed image, the peripherals and the cycle meter."""

import ctypes
import random
import threading
from collections.abc import Callable
from typing import Any, BinaryIO

from unicorn import arm_const as arm
from unicorn import unicorn_const as uc
from unicorn.unicorn_py3.unicorn import Uc, UcError

from . import cortex_m, semihosting
from .boards import Board
from .decode import Flag, Instruction, Tally, disassemble, encoded_size, starts_split_run
from .errors import SimulationError, Violation
from .flash import FlashCells
from .image import Image
from .meter import REGISTER_IDS, DecodeCallback, Meter, State
from .peripheral import Bus, Chip, Serial
from .profile import Cost, Line, Listing, Section, merge
from .stm32 import Faults

_POWER_ON_RAM = b"\xa5"  # not zero, so that a missing initialisation shows
_IT_STATE = 0x0600FC00
_PAGE = 1024  # Unicorn's
_DATA = uc.UC_PROT_READ | uc.UC_PROT_WRITE
_BAD_ACCESSES = {
    uc.UC_MEM_READ_UNMAPPED: "read of unmapped address",
    uc.UC_MEM_WRITE_UNMAPPED: "write to unmapped address",
}


def _stray_jump(address: int) -> Violation:
    return Violation(f"jump to {address:#010x}, outside flash and the image's code in SRAM")


class Engine:
    def __init__(
        self,
        image: Image,
        board: Board,
        serial: Serial,
        faults: Faults,
        on_counter_read: Callable[[], None],
        flash_file: BinaryIO | None,
        entropy: random.Random | None,
        button: Callable[[], bool],
        wait_states: bool = False,
    ) -> None:
        self.image, self.board, self._serial = image, board, serial
        self.cpu = Uc(uc.UC_ARCH_ARM, uc.UC_MODE_THUMB | uc.UC_MODE_MCLASS)
        self._configure()
        # Unicorn wants an end address in flash; one in the vector table is never reached.
        self._never_reached = board.flash.start + 4
        self._error: BaseException | None = None
        self.listed: str | None = None  # a function; it must be named before it first runs
        self._tallies: dict[int, tuple[Tally, int]] = {}  # by address, with the price alone
        self._ram_code = image.code_in(board.executable_ram)
        self._map_memory()
        cells = FlashCells(self.cpu, *board.flash, flash_file, faults.flash, faults.flash_after)
        self._flash(cells)

        self.meter = Meter(stack_limit=image.address("__stack_limit"))
        self.meter.refill, self.meter.split_fetch = board.core.refill, board.core.split_fetch
        self._add_hook(wait_states or self._ram_code.size > 0)
        self.meter.decode = DecodeCallback(self._guarded(self._decode))
        self.meter.self_cycles = (ctypes.c_uint64 * len(image.functions))()
        self.meter.calls = (ctypes.c_uint64 * len(image.functions))()

        def read_cycles() -> int:
            on_counter_read()
            return int(self.meter.cycles)

        control = cortex_m.SystemControl(self.meter)
        counter = cortex_m.CycleCounter(self.meter, control, on_counter_read)
        armv7m = [control, counter, cortex_m.SysTick()]
        chip = Chip(armv7m, read_cycles, lambda: self.meter.cycles, cells, entropy, button)
        if wait_states:
            chip.on_flash_settings = self.meter.waits.follow
        self._bus = board.connect(chip, serial, faults)
        self._map_peripherals(self._bus)

    def _configure(self) -> None:
        # The smaller cores run subsets of its instructions, and their decoders refuse the rest.
        self.cpu.ctl_set_cpu_model(arm.UC_CPU_ARM_CORTEX_M4)

    def _add_hook(self, with_waits: bool) -> None:
        self.meter.attach(self.cpu, self.board.flash, self._ram_code, with_waits)

    def _guarded(self, callback: Callable[..., Any]) -> Callable[..., Any]:
        """Keeps the first exception for execute(), since none can pass through Unicorn."""

        def call(*arguments: Any) -> Any:
            if self.meter.state == State.RUNNING:
                try:
                    return callback(*arguments)
                except BaseException as error:
                    self._error = error
                    self.meter.state, self.meter.expected_pc = State.ABORTED, 0
                    self.cpu.emu_stop()
            return 0

        return call

    def _map_memory(self) -> None:
        self.cpu.mem_map(*self.board.flash, uc.UC_PROT_READ | uc.UC_PROT_EXEC)
        # Unicorn stores twenty times faster to a page that is not executable in its TLB and that
        # no memory hook covers. So fill the TLB here, and hook only the gaps between the RAMs.
        self.cpu.ctl_set_tlb_mode(uc.UC_TLB_VIRTUAL)
        self.cpu.hook_add(uc.UC_HOOK_TLB_FILL, self._guarded(self._translate))
        bad_access = self._guarded(self._bad_access)
        gap = 0
        for ram in self.board.ram:
            self.cpu.mem_map(*ram, uc.UC_PROT_ALL if self._ram_code.size else _DATA)
            self.cpu.mem_write(ram.start, _POWER_ON_RAM * ram.size)
            self.cpu.hook_add(uc.UC_HOOK_MEM_INVALID, bad_access, begin=gap, end=ram.start - 1)
            gap = ram.end
        self.cpu.hook_add(uc.UC_HOOK_MEM_INVALID, bad_access, begin=gap, end=0xFFFFFFFF)
        self.cpu.hook_add(uc.UC_HOOK_INTR, self._guarded(self._exception))

    def _flash(self, cells: FlashCells) -> None:
        flash = self.board.flash
        for address, data in self.image.segments:
            if not flash.holds(address, len(data)):
                raise SimulationError(
                    f"{self.image.path} has contents at {address:#010x}, outside this board's "
                    "flash; was it built for another platform?"
                )
            cells.load(address, data)

    def _map_peripherals(self, bus: Bus) -> None:
        def read(_cpu: Uc, offset: int, size: int, page: int) -> int:
            self._clear_it_state()
            return self._read_peripheral(page + offset, size)

        def write(_cpu: Uc, offset: int, size: int, value: int, page: int) -> None:
            self._clear_it_state()
            bus.write(page + offset, size, value)

        for page in bus.pages:
            self.cpu.mmio_map(page, bus.PAGE, self._guarded(read), page, self._guarded(write), page)

    def _read_peripheral(self, address: int, size: int) -> int:
        return self._bus.read(address, size)

    def _clear_it_state(self) -> None:
        """Undoes a fault of Unicorn 2.1.4, and must be called from every data-access callback.

        Translated code has its IT conditions built in and expects the CPU's IT state to be zero.
        Unicorn fills it in before such a callback and leaves it, so that it would apply again to
        whatever follows the next branch.
        """
        status = self.cpu.reg_read(arm.UC_ARM_REG_CPSR)
        if status & _IT_STATE:
            self.cpu.reg_write(arm.UC_ARM_REG_CPSR, status & ~_IT_STATE)

    def _translate(self, _cpu: Uc, page: int, access: int, entry: Any, _data: None) -> bool:
        has_ram_code = self._ram_code.start - _PAGE < page < self._ram_code.end
        has_code = has_ram_code or self.board.flash.holds(page)
        if access != uc.UC_MEM_FETCH:
            self._clear_it_state()
        elif not has_code:
            raise _stray_jump(self.cpu.reg_read(arm.UC_ARM_REG_PC))
        entry.paddr = page
        entry.perms = uc.UC_PROT_ALL if has_code else _DATA
        return True

    def _bad_access(
        self, _cpu: Uc, access: int, address: int, size: int, value: int, _data: None
    ) -> bool:
        if access != uc.UC_MEM_WRITE_PROT:
            raise Violation(f"{_BAD_ACCESSES.get(access, 'invalid access to')} {address:#010x}")
        self._clear_it_state()
        self._bus.write_flash(address, size, value & ((1 << 8 * size) - 1))
        return True  # Unicorn goes on, and drops the store itself

    def _exception(self, *_: object) -> None:
        if not (self.board.semihosting and self.encoding(self.meter.pc) == semihosting.REQUEST):
            raise Violation(self._unexpected_stop())
        semihosting.serve(self.cpu, self._serial)

    def encoding(self, address: int) -> bytes:
        size = encoded_size(int.from_bytes(self.cpu.mem_read(address, 2), "little"))
        return bytes(self.cpu.mem_read(address, size))

    def _decode(self, address: int) -> None:
        if self.board.flash.holds(address):
            memory, slots = self.board.flash, self.meter.code
        elif self._ram_code.holds(address):
            memory, slots = self._ram_code, self.meter.ram_code
        else:
            raise _stray_jump(address)
        slot = (address - memory.start) // 2
        try:
            slots[slot] = self.board.core.decode(self.encoding(address))
        except Violation:
            self.meter.pc = address
            raise
        instruction = slots[slot]
        instruction.function = self.image.function_index(address)
        instruction.is_entry = self.image.functions[instruction.function].start == address
        if self.image.functions[instruction.function].name == self.listed:
            self._tallies[address] = (tally := Tally()), instruction.cycles
            instruction.tally = ctypes.addressof(tally)
        ahead = self.cpu.mem_read(address, min(12, memory.end - address))
        if self.board.core.stalls_on_split_runs and starts_split_run(address, bytes(ahead)):
            instruction.flags |= Flag.SPLIT_RUN

    def _current_instruction(self) -> str:
        return " ".join(disassemble(self.encoding(self.meter.pc))).strip()

    def _unexpected_stop(self) -> str:
        if not self.cpu.reg_read(arm.UC_ARM_REG_XPSR) >> 24 & 1:
            return "jump to an even address, which leaves Thumb state"
        return f"`{self._current_instruction()}` faults or halts the core"

    def _emulate(self, start: int, finished: threading.Event) -> None:
        try:
            self.cpu.emu_start(start | 1, self._never_reached)
        except UcError:
            pass  # the meter is still running, from which execute() finds the cause
        finally:
            finished.set()

    def execute(self, start: int, destination: int, cycle_limit: int) -> None:
        """Runs until a branch reaches destination, or raises Violation."""
        meter = self.meter
        meter.previous = ctypes.pointer(Instruction())
        meter.calls[self.image.function_index(start)] += 1
        meter.pc, meter.destination = start, destination
        meter.cycle_limit = meter.cycles + cycle_limit
        meter.lowest_sp = self.cpu.reg_read(REGISTER_IDS[13])
        meter.expected_pc = meter.facts = meter.not_to_flash = 0
        self._error = None
        self._clear_it_state()  # a failed call may have ended inside one

        # Python handles Ctrl-C only in its main thread and outside C calls, so that thread waits.
        finished = threading.Event()
        threading.Thread(target=self._emulate, args=(start, finished), daemon=True).start()
        try:
            finished.wait()
        finally:
            meter.cycle_limit = 0
            finished.wait()
            meter.book()
            state, meter.state = State(meter.state), State.RUNNING

        if self._error is not None:
            raise self._error
        if state != State.ARRIVED:
            raise Violation(self._explain(state, cycle_limit))

    def _explain(self, state: State, cycle_limit: int) -> str:
        if state == State.CYCLE_LIMIT:
            return f"the limit of {cycle_limit:,} cycles is reached"
        if state == State.STACK_OVERFLOW:
            excess = self.meter.stack_limit - self.meter.lowest_sp
            return f"stack overflow: sp is {excess} bytes below the end of the static data"
        if state == State.FPU_DISABLED:
            return f"`{self._current_instruction()}` needs the FPU, which is disabled in CPACR"
        if state == State.UNALIGNED:
            return f"`{self._current_instruction()}` faults on an unaligned address"
        return self._unexpected_stop()

    def take_section(self) -> Section:
        """Returns what each function has cost since this was last called."""
        self.meter.book()
        count = len(self.image.functions)
        costs = zip(self.meter.self_cycles[:count], self.meter.calls[:count], strict=True)
        section = merge(
            {function.name: Cost(*cost)}
            for function, cost in zip(self.image.functions, costs, strict=True)
            if any(cost)
        )
        for counters in (self.meter.self_cycles, self.meter.calls):
            ctypes.memset(counters, 0, count * ctypes.sizeof(ctypes.c_uint64))
        return section

    def take_listing(self) -> Listing:
        """The same for each instruction of the listed function."""
        self.meter.book()
        listing = {}
        for address, (tally, price) in self._tallies.items():
            if runs := tally.runs + tally.skips:
                stalls = tally.cycles - tally.runs * price
                listing[address] = Line(runs, tally.cycles + tally.skips, stalls)
            tally.runs = tally.skips = tally.cycles = 0
        return listing
