"""Records a run's trace, and replays its declassified values into a run on other secrets.

Once both runs agree on everything declassified, any difference between their traces is a leak.
"""

import ctypes
import mmap
import re
from ctypes import POINTER, c_int, c_uint32, c_uint64, c_void_p
from functools import cache

from unicorn import UC_HOOK_CODE
from unicorn.unicorn_py3.unicorn import uclib

from dilithium_lowmem.sim.meter import REGISTER_IDS
from tests.support import compiler
from tests.support.arm.build import HERE, REGISTERS, SHOW_IT_BLOCKS, disassemble, symbols

FLASH, CAPACITY = 0x08000000, 100_000_000
WATCHED, DECLASSIFIES = 1 << 16, 1 << 17
Callback = ctypes.CFUNCTYPE(None, c_uint32)
PERMUTATION = ("KeccakF1600_StatePermute", "dilithium_keccak_permute", "ds2_keccak_permute")
IT, JUMPS_OR_STACKS, COMPARES = r"it[te]*", r"b(?!f[ic]|ic)|pop|push", r"cmp|cmn|tst|teq"
SETS_FLAGS = rf"{COMPARES}|(ad[dc]|sub|sbc|rsb|neg|mul|and|or[rn]|eor|bic|ls[lr]|asr|ror|mov|mvn)s"


class State(ctypes.Structure):
    _fields_ = (
        ("exposes", POINTER(c_uint32)),
        ("trace", POINTER(c_uint64)),
        ("read_register", c_void_p),
        ("declassify", Callback),
        ("meter_hook", c_void_p),
        ("meter", c_void_p),
        ("register_ids", c_int * 16),
        ("code_start", c_uint32),
        ("capacity", c_uint32),
        ("length", c_uint32),
        ("is_replay", c_uint32),
        ("agreed", c_uint32),
    )


@cache
def trace_buffer():
    """One for all tracers, which their hooks keep alive. Only the part in use takes memory."""
    return (c_uint64 * CAPACITY).from_buffer(mmap.mmap(-1, 8 * CAPACITY, mmap.MAP_PRIVATE))


@cache
def hook_library():
    return compiler.shared_library(HERE / "tracer.c", "-O2")


def exposure(instruction, core, is_conditional):
    """What an instruction shows. In an IT block, arithmetic takes its cycle whether or not it
    executes, except on the Cortex-M33 and M7; a conditional access or branch always shows."""
    name, operands = instruction.name, instruction.operands
    variable = r"[su]div|[su]mull|[su]mlal" if core == "m3" else r"[su]div"
    if re.match(variable, name):
        shown = operands if "mlal" in name else operands.split(", ", 1 + ("mul" in name))[-1]
    elif address := re.search(r"\[[^]]*", operands):
        shown = address[0]
    elif re.match(r"v?(ldm|stm)", name):
        shown = operands.partition("{")[0]
    elif is_conditional and core not in SHOW_IT_BLOCKS and not re.match(JUMPS_OR_STACKS, name):
        return 0
    else:
        shown = ""
    return WATCHED | _register_bits(shown)


def compared_for_it_blocks(code):
    """The instruction that sets the flags for each IT block, and the registers that it reads.

    A rare condition, such as equality with one value, may be false throughout both runs. Its
    operands still differ if they are secret.
    """
    setter = None
    for each in code:
        if re.match(SETS_FLAGS, each.name):
            setter = each
        elif re.fullmatch(IT, each.name) and setter:
            operands = setter.operands.split(", ")
            only_writes_first = re.match(r"mov|mvn|neg", setter.name) or (
                len(operands) > 2 and not re.match(COMPARES, setter.name)
            )
            yield setter.address, _register_bits(" ".join(operands[bool(only_writes_first) :]))


def _register_bits(text):
    return sum({1 << REGISTERS[x] for x in re.findall(r"\w+", text) if x in REGISTERS})


class Tracer:
    def __init__(self, subject, elf, core):
        self.subject, self.names = subject, [s for s in symbols(elf) if s[2]]
        code, engine = disassemble(elf), subject.machine._engine
        self._exposes = (c_uint32 * (engine.board.flash.size // 2))()
        conditional = 0
        for each in code:
            self._exposes[(each.address - FLASH) // 2] = exposure(each, core, conditional > 0)
            is_it = re.fullmatch(IT, each.name)
            conditional = len(each.name) - 1 if is_it else conditional - 1
        if core in SHOW_IT_BLOCKS:
            for address, registers in compared_for_it_blocks(code):
                self._exposes[(address - FLASH) // 2] |= registers
        self._markers = {
            address: name.split(".")[2:]
            for name, address, _ in symbols(elf)
            if name.startswith("declassify.")
        }
        for address in self._markers:
            self._exposes[(address - FLASH) // 2] |= DECLASSIFIES
        self._state = State(
            exposes=self._exposes,
            trace=trace_buffer(),
            read_register=ctypes.cast(uclib.uc_reg_read, c_void_p),
            declassify=Callback(engine._guarded(self._declassify)),
            meter_hook=engine.meter.detach(subject.cpu),
            meter=ctypes.addressof(engine.meter),
            register_ids=(c_int * 16)(*REGISTER_IDS),
            code_start=FLASH,
            capacity=CAPACITY,
        )
        arguments = hook_library().tracer_hook, ctypes.byref(self._state)
        span = c_uint64(FLASH), c_uint64(engine.board.flash.end - 1)
        handle = ctypes.byref(ctypes.c_size_t())
        assert uclib.uc_hook_add(subject.cpu._uch, handle, UC_HOOK_CODE, *arguments, *span) == 0
        subject.cpu.ctl_flush_tb()
        self.recorded, self._replayed = [], None

    def permutation(self):
        return next(each for each in self.names if each[0] in PERMUTATION)

    def leave_out_the_permutation(self):
        """It is most of every trace, and is compared on its own."""
        _, start, size = self.permutation()
        for address in range(start, start + size, 2):
            self._exposes[(address - FLASH) // 2] = 0

    def _declassify(self, address):
        machine = self.subject.machine
        where, length = map(machine.register, self._markers[address])
        if self._replayed is None:
            self.recorded.append(machine.read(where, length))
        else:
            machine.write(where, next(self._replayed, b"")[:length])

    def _trace(self, operation, replayed=None):
        """Returns the number of steps."""
        state, self._replayed = self._state, replayed
        state.is_replay, state.length, state.agreed = replayed is not None, 0, 0
        operation()
        assert 0 < state.length < CAPACITY
        return state.length

    def first_difference(self, operation, *on_other_secrets):
        """Names the function in which a trace first parts from that of `operation`, if any does."""
        self.recorded = []
        expected = self._trace(operation)
        for other in on_other_secrets:
            if not self._trace(other, iter(self.recorded)) == self._state.agreed == expected:
                pc = self._state.trace[min(self._state.agreed, expected - 1)] & 0xFFFFFFFF
                name = max((start, name) for name, start, _ in self.names if start <= pc)[1]
                return f"{name}, at {pc:#x}"
        return None
