"""The sets of assembly kernels, and a simulated board that calls them with every guard up."""

import struct
from dataclasses import dataclass

from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.sim import Machine
from tests.support import compiler
from tests.support.firmware import CALLEE_SAVED, CORES, DISCOVERY, link

PROGRAMS = SOURCE_ROOT / "tests/kernels"
STRICT = "-std=gnu99", "-Wall", "-Wextra", "-Werror", "-Icommon/keccak", "-Icommon"
GUARD = bytes(range(0xA0, 0xC0))


@dataclass(frozen=True)
class KernelSet:
    """The routines dilithium_<name>_*, and the flags under which backend/backend.h picks them."""

    name: str
    flags: tuple[str, ...]
    # The bounds of math/ntt_portable.h, in units of q.
    layer: float = 1.62
    into_quarter: float = 6.1
    transform: float = 15.9
    inverse: float = 0.51


# The simulated M4 also runs code for the smaller cores, so a set for one of those is a row here.
KERNEL_SETS = [
    KernelSet("armv7em", CORES["m4"], 0.51, 2.1, 5.2, 0.66),
    KernelSet("armv7m", CORES["m3"]),
    KernelSet("armv6m", CORES["m0"]),
]


def words(values):
    return struct.pack(f"<{len(values)}i", *values)


def values(data):
    return list(struct.unpack(f"<{len(data) // 4}i", data))


class Board:
    """Runs a C file of tests/kernels, linked with a set of kernels."""

    def __init__(self, kernels, source, *flags):
        gcc = compiler.ARM_GCC, *STRICT, *kernels.flags, *flags
        sources = PROGRAMS / source, "common/dilithium/backend/kernels.S"
        objects = compiler.objects(*gcc, "-DDILITHIUM_ASSEMBLY=", *sources)
        if source == "twins.c":  # the same again without the assembly: its symbols are the twins
            objects += compiler.objects(*gcc, "-DTWIN", PROGRAMS / source)
        # No floating-point value crosses a call, so the cores' conventions for them may differ.
        self.machine = Machine(link(DISCOVERY, "-Wl,--no-warn-mismatch", *objects))
        self.kernels = kernels
        self._buffers = [self.machine.allocate(4096) + len(GUARD) for _ in range(5)]
        self.first_buffer = self._buffers[0]

    def word(self, symbol):
        return int.from_bytes(self.machine.read(symbol, 4), "little")

    def call(self, symbol, *arguments, skews=None):
        """Return r0 and the first buffer. Bytes go by address, moved on by skews[their index].

        Only the first buffer may change, and neither its surroundings nor a callee-saved register.
        """
        machine, passed, placed = self.machine, list(arguments), []
        for index, data in enumerate(arguments):
            if isinstance(data, bytes):
                passed[index] = self._buffers[index] + (skews or {}).get(index, 0)
                machine.write(passed[index] - len(GUARD), GUARD + data + GUARD)
                placed.append((passed[index], data))
        sentinels = {name: 0xC0DE0000 + 0x101 * n for n, name in enumerate(CALLEE_SAVED)}
        for name, value in sentinels.items():
            machine.set_register(name, value)

        r0 = machine.call(symbol, *passed).r0

        assert {name: machine.register(name) for name in sentinels} == sentinels
        output = machine.read(placed[0][0], len(placed[0][1]))
        for address, data in (placed[0][0], output), *placed[1:]:
            found = machine.read(address - len(GUARD), len(data) + 2 * len(GUARD))
            assert found == GUARD + data + GUARD
        return r0, output
