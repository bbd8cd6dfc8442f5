"""On QEMU's cores, two runs on unrelated secrets leave equal RAM and equal registers."""

import re
import struct
from dataclasses import replace
from random import Random

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from tests.support.arm import shapes
from tests.support.cores import M33, M55, PROGRAMS, QEMU_ONLY, RISCV, RV32, Firmware
from tests.support.faults import Fault
from tests.support.library import SELF_TESTS

PROGRAM = PROGRAMS / "residue.c"
HELIUM_WITHOUT_FPU = ("-mcpu=cortex-m55+nofp",)
RV32_WITH_FPU = ("-march=rv32imafc", "-mabi=ilp32f")

ARM_REGISTERS = dict(enumerate([*(f"r{n}" for n in range(13)), "lr", "apsr"]))
ARM_REGISTERS |= dict(enumerate([*(f"s{n}" for n in range(32)), "fpscr", "vpr"], 32))
RISCV_REGISTERS = dict(enumerate([*(f"{file}{n}" for file in "xf" for n in range(32)), "fcsr"]))


def what_is_left(firmware, elf, algorithm, secrets, sizes):
    """For each call, its name and a dictionary of what the program printed after it."""
    registers = RISCV_REGISTERS if firmware.platform in RISCV else ARM_REGISTERS
    calls = []
    given = struct.pack(f"<B64sB{len(sizes)}I", algorithm, secrets, len(sizes), *sizes)
    for line in firmware.lines(elf, given):
        place, is_value, value = line.partition("=")
        if not is_value:
            calls.append((line, {}))
        else:
            calls[-1][1][registers[int(place[1:])] if place[1:].isdigit() else place] = value
    return calls


# With that of k rows, these sizes give each call its three settings, and signing two attempts.
SAMPLE = ("keygen: rows 1", "sign: rows 1", "sign: *two attempts", "sign: *all kept, transformed")


def residue(firmware, *flags, algorithm=44, patterns=SAMPLE):
    """The pairs of a call and a place in which the two runs differ."""
    elf = firmware.elf(PROGRAM, *flags)
    k, _ = shapes.ROWS_AND_COLUMNS[algorithm]
    cases = shapes.cases(algorithm, patterns=(*patterns, f"sign: rows {k}"))
    sizes = sorted({case.extra for case in cases if case.entries == 0})
    secrets = (Random(n).randbytes(64) for n in (1, 2))
    runs = [what_is_left(firmware, elf, algorithm, each, sizes) for each in secrets]
    assert runs[0]
    found = set()
    for (call, first), (_, second) in zip(*runs, strict=True):
        assert first.pop("own") != second.pop("own"), "both runs had the same key"
        found |= {(call, place) for place, _ in first.items() ^ second.items()}
    return found


def builds():
    for platform in QEMU_ONLY:
        yield Firmware(platform)
        yield Firmware(platform, "-Os", assembly=False)
    yield Firmware(M33, compiler="clang")
    yield Firmware(M55, compiler="clang")
    yield Firmware(M55, "-O3", assembly=False)
    yield Firmware(M55, assembly=False, variant=HELIUM_WITHOUT_FPU)
    yield Firmware(RV32, assembly=False, variant=RV32_WITH_FPU)


@pytest.mark.long
@pytest.mark.parametrize("firmware", list(builds()), ids=str)
def test_nothing_is_left(firmware):
    assert residue(firmware) == set()


@pytest.mark.long
@pytest.mark.parametrize(("platform", "algorithm"), [(M55, 65), (RV32, 87)])
def test_nothing_is_left_at_the_higher_levels(platform, algorithm):
    assert residue(Firmware(platform), algorithm=algorithm) == set()


@pytest.mark.long
@pytest.mark.parametrize("platform", [M55, RV32])
def test_nothing_is_left_in_any_shape_of_plan(platform):
    assert residue(Firmware(platform), patterns=["*"]) == set()


def test_every_function_that_uses_a_secret_is_called():
    header = (SOURCE_ROOT / "common/dilithium/include/dilithium.h").read_text()
    functions = re.findall(r"DILITHIUM_API dilithium_status (\w+)", header)
    only_public_data = r"dilithium_(verify|mu_|table_|public_table_|key_hash)"
    with_secrets = [name for name in functions if not re.match(only_public_data, name)]
    # These only pass a key on to the others, and end with a verification, which wipes nothing.
    with_secrets = set(with_secrets) - set(SELF_TESTS)
    assert with_secrets
    assert [name for name in with_secrets if f"{name}(" not in PROGRAM.read_text()] == []


RV32_IN_C = Firmware(RV32, assembly=False)
PLANTED = {
    "r12": (Firmware(M33), "mov r12, %0"),
    "s31": (Firmware(M33), "vmov s31, %0"),
    "s9": (Firmware(M55), "vmov.32 q2[1], %0"),
    "vpr": (Firmware(M55), "vmsr p0, %0"),
    "x31": (RV32_IN_C, "mv t6, %0"),
    "f0": (replace(RV32_IN_C, variant=RV32_WITH_FPU), "fmv.w.x f0, %0"),
    "stack": (Firmware(M33), "str %0, [sp, #-200]"),
    "other RAM": (RV32_IN_C, "sw %0, output_of_a_failure, t0"),
}


@pytest.mark.parametrize("place", PLANTED)
@pytest.mark.sample("s9")
def test_a_planted_word_of_the_seed_is_found(place):
    firmware, instruction = PLANTED[place]
    assert ("planted", place) in residue(firmware, f'-DLEAVE_BEHIND="{instruction}"')


@pytest.mark.long
@pytest.mark.parametrize("platform", [M33, RV32])
def test_a_wipe_of_the_stack_that_is_too_shallow_is_found(platform):
    firmware = Firmware(platform, "-Os", False, variant=("-DDILITHIUM_STACK_WIPE_BYTES=32",))
    assert ("sign", "stack") in residue(firmware)


@pytest.mark.long
@pytest.mark.parametrize(("platform", "compiler"), [(M55, "clang"), (RV32, "gcc")])
def test_a_missing_wipe_of_the_registers_is_found(platform, compiler):
    """Clang computes on secrets in Helium's registers. GCC happens to leave none there."""
    fault = Fault("api/wipe_traces.h", "BACKEND_WIPE_REGISTERS();", "")
    firmware = Firmware(platform, assembly=False, compiler=compiler, fault=fault)
    places = {place for _, place in residue(firmware)}
    assert any(re.fullmatch(r"[sx]\d+", place) for place in places), places
