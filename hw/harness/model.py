"""The Verilated core, seen from its bus. model.cpp is the other end."""

import ctypes
import fcntl
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from itertools import count
from pathlib import Path

from dilithium_lowmem.base.errors import RunError
from dilithium_lowmem.firmware.toolchain import call

from .registers import Buffer, Register, Status

HW = Path(__file__).resolve().parents[1]
RTL = HW / "rtl"
BUILD = HW.parent / "obj" / "hw"
TOP = "mldsa87_axi"

OKAY, SLVERR = 0, 2

_ReadHook = ctypes.CFUNCTYPE(ctypes.c_uint32, ctypes.c_uint32)
_WriteHook = ctypes.CFUNCTYPE(None, ctypes.c_uint32, ctypes.c_uint32)


class Fill(IntEnum):
    """What registers and RAMs hold at power-on."""

    ZEROS = 0
    ONES = 1
    RANDOM = 2


class Counters(ctypes.Structure):
    _fields_ = tuple(
        (name, ctypes.c_uint64)
        for name in ("cycles", "transfer_cycles", "command_cycles", "refusals")
    )


def build(rtl: Path = RTL, directory: Path = BUILD) -> Path:
    """Builds libmodel.so and vectorserver if they are out of date, and returns their directory."""
    directory.mkdir(parents=True, exist_ok=True)
    # make cannot take a space in a path, and the checkout's own path may have one.
    variables = [] if (rtl, directory) == (RTL, BUILD) else [f"RTL={rtl}", f"BUILD={directory}"]
    with (directory / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        call(["make", "model", *variables], cwd=HW)
    return directory


class Model:
    """A build holds one core: a second Model of the same directory is the same core."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self.library = ctypes.CDLL(str(directory / "libmodel.so"))
        self.library.model_counters.restype = ctypes.POINTER(Counters)
        self.library.model_variable.restype = ctypes.c_char_p
        self.library.model_rdata_seen.restype = ctypes.c_uint32
        self.power_on()
        self.wait()

    def power_on(self, fill: Fill = Fill.RANDOM, seed: int = 1, longest_pause: int = 0) -> None:
        """Gives a new core one cycle of reset. Up to `longest_pause` cycles precede each access."""
        self.library.model_power_on(fill, seed, longest_pause)

    def reset(self) -> None:
        self.library.model_reset()

    def idle(self, cycles: int) -> None:
        self.library.model_idle(ctypes.c_uint64(cycles))

    @property
    def counters(self) -> Counters:
        return Counters.from_buffer_copy(self.library.model_counters().contents)

    @property
    def irq(self) -> bool:
        return bool(self.library.model_irq())

    def rdata_seen(self) -> int:
        """The OR of RDATA in every cycle since the last call, whether or not RVALID was high."""
        return int(self.library.model_rdata_seen())

    def try_read(self, address: int) -> tuple[int, int]:
        """Returns RRESP and RDATA."""
        value = ctypes.c_uint32()
        response = self.library.model_read(address, ctypes.byref(value))
        return _answered(response, address), value.value

    def try_write(self, address: int, value: int, strobes: int = 15) -> int:
        """Returns BRESP."""
        return _answered(self.library.model_write(address, value, strobes), address)

    def read(self, address: int) -> int:
        response, value = self.try_read(address)
        if response != OKAY:
            raise RunError(f"the core refused a read of {address:#06x}")
        return value

    def write(self, address: int, value: int, strobes: int = 15) -> None:
        if self.try_write(address, value, strobes) != OKAY:
            raise RunError(f"the core refused a write of {value:#x} to {address:#06x}")

    def load(self, buffer: Buffer, data: bytes) -> None:
        for at in range(0, len(data), 4):
            self.write(buffer.offset + at, int.from_bytes(data[at : at + 4], "little"))

    def fetch(self, buffer: Buffer) -> bytes:
        return b"".join(self.read(at).to_bytes(4, "little") for at in buffer.words)[: buffer.size]

    @property
    def status(self) -> Status:
        return Status(self.read(Register.STATUS))

    def wait(self, limit: int = 4_000_000) -> Status:
        """Runs until the core is idle or wants the message."""
        for _ in range(0, limit, 64):
            status = self.status
            if status & (Status.BUSY | Status.MSG_READY) != Status.BUSY:
                return status
            self.idle(64)
        raise RunError(f"the core is still busy after {limit:,} cycles")

    def variables(self) -> dict[str, "ctypes.Array[ctypes.c_char]"]:
        """Every register and RAM inside, and the nets that Verilator stores, by name. These are
        the model's own memory, until the next power_on."""
        address, size, variables = ctypes.c_size_t(), ctypes.c_size_t(), {}
        for index in map(ctypes.c_size_t, count()):
            name = self.library.model_variable(index, ctypes.byref(address), ctypes.byref(size))
            if name is None:
                break
            path = name.decode().replace("__DOT__", ".").removeprefix(f"{TOP}.")
            path = path.replace("__BRA__", "[").replace("__KET__", "]")
            variables[path] = (ctypes.c_char * size.value).from_address(address.value)
        return variables

    def state(self) -> dict[str, bytes]:
        return {name: variable.raw for name, variable in self.variables().items()}

    @contextmanager
    def bus_replaced(
        self, read: Callable[[int], int], write: Callable[[int, int], object]
    ) -> Iterator[None]:
        """Meanwhile, the driver's accesses go to these two functions."""
        hooks = _ReadHook(read), _WriteHook(write)
        self.library.model_hook(*hooks)
        try:
            yield
        finally:
            self.library.model_hook(None, None)


def _answered(response: int, address: int) -> int:
    if response < 0:
        raise RunError(f"the bus hangs at {address:#06x}")
    return response
