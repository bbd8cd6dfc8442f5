"""The C library's tables and assembly, and what it needs from a program."""

import struct
from random import Random

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.firmware.toolchain import cross_tool
from dilithium_lowmem.sim import Machine
from ds2.tools import gauss_tables
from tests.support import compiler
from tests.support.commands import run
from tests.support.ds2 import ring
from tests.support.ds2.builds import ArmBuild
from tests.support.firmware import without_fpu
from tests.support.library import LIBRARY

STRICT = "-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"


@pytest.fixture(scope="module")
def image():
    return ArmBuild("assembly").elf()


def test_the_committed_tables_are_current():
    assert gauss_tables.OUTPUT.read_text() == gauss_tables.generate()


def edge_trials(e):
    """Each limb of each threshold from both sides, and each coin on both sides of its verdict."""
    random, half = Random(e), 2 ** (e - 1)
    steps = [0, *(sign * 2**bit for bit in (0, 8, 40) for sign in (1, -1))]
    picks = [0, 2**72 - 1, *((c + step) % 2**72 for c in ring.CUMULATIVE for step in steps)]
    for pick in picks:
        x = sum(c <= pick for c in ring.CUMULATIVE)
        for pair in 0, 0x8000, 0xFFFF, random.getrandbits(16):
            u = pair % half
            p = int(ring.exp(u * (u + x * 2**e), e))
            for coin in 2 * p - 1, min(2 * p, 2**64 - 1):
                passes = coin // 2 < p and (x, u, pair >> 15) != (0, 0, 1)
                value = (x * half + u) * (-1 if pair >> 15 else 1)
                yield pick.to_bytes(9, "little") + struct.pack("<HQ", pair, coin), passes, value


@pytest.mark.parametrize("e", [13, 15, 16])
def test_the_samplers_assembly_at_every_threshold(e, image):
    cases = list(edge_trials(e))
    trials = b"".join(trial for trial, _, _ in cases)
    values = [value for _, passes, value in cases if passes]
    expected = struct.pack(f"<{len(values)}i", *values).ljust(4 * len(cases), b"\0")
    assert max(values) > 9.5 * 2**e and min(values) == 1 - 10 * 2**e

    machine = Machine(image)
    at = machine.allocate(len(expected))
    end = machine.call("add_trials", at, machine.allocate(trials), len(cases), e).r0
    assert end == at + 4 * len(values) and machine.read(at, len(expected)) == expected


@pytest.mark.long
def test_it_needs_no_heap_no_floating_point_and_no_static_memory():
    """And it links beside the Dilithium library."""
    command = [compiler.ARM_GCC, *without_fpu("m4"), "-Os", *STRICT, "-r", "-nostdlib"]
    command += ["-DDILITHIUM_ASSEMBLY", "-Icommon/keccak"]
    ours = compiler.program(*command, *(SOURCE_ROOT / "ds2/src").glob("*.[cS]"))
    listing = run(cross_tool("nm"), ours)
    symbols = [line.split()[-2:] for line in listing.splitlines()]
    assert {name for kind, name in symbols if kind == "U"} <= {"memcpy", "memset", "memcmp"}
    assert not [name for kind, name in symbols if kind in "bBdDC"]
    assert all(name.startswith("ds2_") for kind, name in symbols if kind in "TRW")

    compiler.program(*command, "-w", ours, *LIBRARY.glob("dilithium*.[cS]"))
