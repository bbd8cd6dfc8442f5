"""The portable C gives the same bytes on a big-endian core, which Unicorn emulates."""

import pytest
import unicorn
from elftools.elf.elffile import ELFFile
from unicorn import arm_const as arm

from dilithium_lowmem.base.algorithms import named
from dilithium_lowmem.keys import table
from dilithium_lowmem.vectors import library, reference
from tests.support import compiler
from tests.support.library import (
    COMMON,
    LIBRARY,
    PROGRAMS,
)

MEMORY_BYTES, IO, RETURN = 0x100000, 0x80000, 0x100
SEED = bytes(range(32))


@pytest.mark.parametrize(
    "options",
    [("-Os",), pytest.param(("-O2", "-DDILITHIUM_NARROW_MULTIPLY"), marks=pytest.mark.long)],
    ids=" ".join,
)
@pytest.mark.parametrize(
    "name", ["ML-DSA-44", "ML-DSA-65", pytest.param("Dilithium5", marks=pytest.mark.long)]
)
@pytest.mark.sample("ML-DSA-44-*")
def test_same_keys_and_signatures(name, options):
    core = "-mcpu=arm926ej-s", "-marm", "-mfloat-abi=soft", "-mbig-endian", "-mbe32"
    link = "-mno-unaligned-access", "-nostdlib", "-Wl,--gc-sections,-e,exercise"
    sources = PROGRAMS / "big_endian.c", LIBRARY / "dilithium.c"
    path = compiler.program(compiler.ARM_GCC, *core, *options, *COMMON, *link, *sources)

    cpu = unicorn.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_ARM | unicorn.UC_MODE_BIG_ENDIAN)
    cpu.mem_map(0, MEMORY_BYTES)
    with path.open("rb") as file:
        elf = ELFFile(file)
        assert not elf.little_endian
        for segment in elf.iter_segments("PT_LOAD"):
            cpu.mem_write(segment["p_vaddr"], segment.data())

    algorithm = named(name)
    pk, sk = reference.keypair(algorithm, SEED)
    rnd = bytes(algorithm.signing_random_bytes)
    expected = SEED + pk + sk + reference.signature(algorithm, sk, SEED, rnd)
    expected += table.expand_public(pk) if algorithm.is_ml_dsa else b""
    for setting in library.SETTINGS:
        cpu.mem_write(IO, SEED.ljust(len(expected), b"\0"))
        cpu.reg_write(arm.UC_ARM_REG_R0, library.identifier(algorithm))
        cpu.reg_write(arm.UC_ARM_REG_R1, setting)
        cpu.reg_write(arm.UC_ARM_REG_R2, IO)
        cpu.reg_write(arm.UC_ARM_REG_SP, MEMORY_BYTES)
        cpu.reg_write(arm.UC_ARM_REG_LR, RETURN)
        cpu.emu_start(elf["e_entry"], RETURN, timeout=120 * unicorn.UC_SECOND_SCALE)
        assert cpu.reg_read(arm.UC_ARM_REG_R0) == 0
        assert cpu.mem_read(IO, len(expected)) == expected
