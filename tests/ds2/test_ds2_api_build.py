"""The C library's tables and assembly, and what it needs from a program."""

import struct
import subprocess
from random import Random

import ds2_model_ring as ring
import pytest
from arm_build import CORES, GCC
from ds2_builds import ArmBuild
from safety_support import COMMON, shared_directory

from dilithium_lowmem.sim import Machine
from ds2.tools import gauss_tables

STRICT = "-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    return ArmBuild("assembly").elf(shared_directory(tmp_path_factory, "arm"))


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


def test_it_needs_no_heap_no_floating_point_and_no_static_memory(tmp_path):
    """And it links beside the Dilithium library."""
    command = [GCC, "-mthumb", *CORES["m3"][1:], "-mcpu=cortex-m4", "-Os", *STRICT, "-r"]
    command += ["-nostdlib", "-DDILITHIUM_ASSEMBLY", f"-I{COMMON}/keccak"]
    ours, both = tmp_path / "ds2.o", tmp_path / "both.o"
    subprocess.run([*command, *(COMMON.parent / "ds2/src").glob("*.[cS]"), "-o", ours], check=True)

    listing = subprocess.check_output(["arm-none-eabi-nm", ours], text=True)
    symbols = [line.split()[-2:] for line in listing.splitlines()]
    assert {name for kind, name in symbols if kind == "U"} <= {"memcpy", "memset", "memcmp"}
    assert not [name for kind, name in symbols if kind in "bBdDC"]
    assert all(name.startswith("ds2_") for kind, name in symbols if kind in "TRW")

    theirs = (COMMON / "dilithium").glob("dilithium*.[cS]")
    subprocess.run([*command, "-w", ours, *theirs, "-o", both], check=True)
