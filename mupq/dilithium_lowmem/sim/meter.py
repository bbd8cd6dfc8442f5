"""Compiles meter.c and watch.c into the user's cache, and binds their hooks to a Unicorn engine."""

import ctypes
from ctypes import POINTER, c_int, c_uint32, c_uint64, c_void_p
from enum import IntEnum
from functools import cache
from pathlib import Path

from unicorn import arm_const, unicorn_const
from unicorn.unicorn_py3.unicorn import Uc, uclib

from ..base import native
from ..base.errors import HarnessError
from ..firmware.platforms import Region
from .decode import Instruction
from .errors import SimulationError
from .waits import Waits

REGISTER_IDS: list[int] = [getattr(arm_const, f"UC_ARM_REG_R{n}") for n in range(16)]
DecodeCallback = ctypes.CFUNCTYPE(None, c_uint32)

_SOURCES = [Path(__file__).with_name(name) for name in ("meter.c", "watch.c")]
_HEADER = Path(__file__).with_name("waits.h")
_ANYWHERE = Region(0, 1 << 32)
_FLAGS = ("-O3", "-fno-semantic-interposition")


class State(IntEnum):
    """Why the hook stopped the engine."""

    RUNNING = 0
    ARRIVED = 1
    CYCLE_LIMIT = 2
    STACK_OVERFLOW = 3
    FPU_DISABLED = 4
    UNALIGNED = 5
    ABORTED = 6


class Meter(ctypes.Structure):
    """meter.c's struct meter."""

    _fields_ = (
        ("cycles", c_uint64),
        ("booked", c_uint64),
        ("cycle_limit", c_uint64),
        ("code", POINTER(Instruction)),
        ("ram_code", POINTER(Instruction)),
        ("self_cycles", POINTER(c_uint64)),
        ("calls", POINTER(c_uint64)),
        ("previous", POINTER(Instruction)),
        ("decode", DecodeCallback),
        ("read_register", c_void_p),
        ("stop_engine", c_void_p),
        ("register_ids", c_int * 16),
        ("ram_code_start", c_uint32),
        ("ram_code_size", c_uint32),
        ("pc", c_uint32),
        ("expected_pc", c_uint32),
        ("facts", c_uint32),
        ("destination", c_uint32),
        ("stack_limit", c_uint32),
        ("lowest_sp", c_uint32),
        ("fpu_enabled", c_uint32),
        ("state", c_uint32),
        ("refill", c_uint32),
        ("split_fetch", c_uint32),
        ("started", c_uint64),
        ("has_branched", c_uint32),
        ("not_to_flash", c_uint32),
        ("waits", Waits),
    )

    def attach(self, engine: Uc, flash: Region, ram_code: Region, with_waits: bool) -> None:
        """Meters the code in flash and, only `with_waits`, that in RAM."""
        self.code = (Instruction * (flash.size // 2))()
        self.waits.flash_start, self.waits.flash_size = flash
        self.ram_code = (Instruction * (ram_code.size // 2 + 1))()
        self.ram_code_start, self.ram_code_size = ram_code
        self.register_ids[:] = REGISTER_IDS
        self.read_register = ctypes.cast(uclib.uc_reg_read, c_void_p)
        self.stop_engine = ctypes.cast(uclib.uc_emu_stop, c_void_p)
        self._hook = "meter_hook_with_waits" if with_waits else "meter_hook"
        code = _ANYWHERE if with_waits else flash
        self._handle = add_hook(engine, unicorn_const.UC_HOOK_CODE, self._hook, self, code)

    def detach(self, engine: Uc) -> c_void_p:
        """Returns the hook, which another must call from now on. Unicorn is fastest with one."""
        uclib.uc_hook_del(engine._uch, self._handle)
        return ctypes.cast(getattr(_library(), self._hook), c_void_p)

    def book(self) -> None:
        """Brings self_cycles up to date."""
        _library().meter_book(ctypes.byref(self))


def add_hook(
    engine: Uc, kind: int, function: str, data: ctypes.Structure, code: Region = _ANYWHERE
) -> ctypes.c_size_t:
    """Adds one of the C hooks, since Uc.hook_add() takes only Python functions."""
    handle = ctypes.c_size_t()
    status = uclib.uc_hook_add(
        engine._uch,
        ctypes.byref(handle),
        kind,
        getattr(_library(), function),
        ctypes.byref(data),
        c_uint64(code.start),
        c_uint64(code.end - 1),
    )
    if status != unicorn_const.UC_ERR_OK:
        raise SimulationError(f"Unicorn refused the hook {function} (error {status})")
    return handle


@cache
def _library() -> ctypes.CDLL:
    arguments = [*_FLAGS, *map(str, _SOURCES)]
    try:
        return native.load("meter", arguments, [*_SOURCES, _HEADER], "the simulator")
    except HarnessError as error:
        raise SimulationError(str(error)) from None
