"""The wipe leaves nothing in any register that a function need not preserve."""

import pytest
import unicorn
from elftools.elf.elffile import ELFFile
from unicorn import arm_const, riscv_const

from tests.support import cache, compiler
from tests.support.builds import LIBRARY, arm_compiler, status_on_qemu
from tests.support.commands import run

SOURCE = (
    f'#include "{LIBRARY}/backend/backend.h"\nvoid wipe(void) {{ BACKEND_WIPE_REGISTERS(); }}\n'
)
CODE, RETURN = 0x1000, 0x1800
CORE = ["R0", "R1", "R2", "R3", "R12"]
D0_TO_D7, D16_TO_D31 = ([f"D{n}" for n in span] for span in (range(8), range(16, 32)))
INTEGER = [*(f"A{n}" for n in range(8)), *(f"T{n}" for n in range(7))]
FLOAT = [*(f"FA{n}" for n in range(8)), *(f"FT{n}" for n in range(12))]
SAVED_FLOAT = [f"FS{n}" for n in range(12)]


def code_of(*command):
    [path] = compiler.objects(*command, "-O2", "-Werror", cache.text_file("wipe.c", SOURCE))
    with ELFFile.load_from_path(path) as elf:
        return elf.get_section_by_name(".text").data()


def riscv_code(flags):
    headers = compiler.arm_clang()[-1]
    return code_of("clang", "--target=riscv32", headers, *flags.split())


def zeroed_by(core, start, code, registers):
    """Fills the registers, runs the code, and returns the names of those that it zeroed."""
    core.mem_map(CODE, 0x1000)
    core.mem_write(CODE, code)
    for register in registers.values():
        core.reg_write(register, 0xA5A5A5A5)
    core.emu_start(start, RETURN)
    return {name for name, register in registers.items() if core.reg_read(register) == 0}


@pytest.mark.parametrize("name", ["gcc", "clang"])
@pytest.mark.parametrize(
    ("flags", "expected", "status_bits"),
    [
        ("-mcpu=cortex-m0plus", CORE, 0xB0000000),
        ("-mcpu=cortex-m3", CORE, 0xF8000000),
        ("-mcpu=cortex-m4 -mfloat-abi=softfp", CORE + D0_TO_D7, 0xF80F0000),
        ("-mcpu=cortex-a9 -mfpu=neon -mfloat-abi=hard", CORE + D0_TO_D7 + D16_TO_D31, 0xF80F0000),
    ],
)
def test_arm(name, flags, expected, status_bits):
    core = unicorn.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB)
    core.reg_write(arm_const.UC_ARM_REG_FPEXC, 1 << 30)
    core.reg_write(arm_const.UC_ARM_REG_FPSCR, 0xF8C00000)
    core.reg_write(arm_const.UC_ARM_REG_CPSR, core.reg_read(arm_const.UC_ARM_REG_CPSR) | 0xF80F0000)
    core.reg_write(arm_const.UC_ARM_REG_LR, RETURN | 1)
    names = [*(f"R{n}" for n in range(13)), *(f"D{n}" for n in range(32))]
    registers = {each: getattr(arm_const, f"UC_ARM_REG_{each}") for each in names}
    code = code_of(*arm_compiler(name), *flags.split())
    assert zeroed_by(core, CODE | 1, code, registers) == set(expected)
    assert core.reg_read(arm_const.UC_ARM_REG_CPSR) & status_bits == 0
    if "neon" in flags:  # the caller's rounding mode stays
        assert core.reg_read(arm_const.UC_ARM_REG_FPSCR) == 0x00C00000


@pytest.mark.sample("gcc-m55+nofp")
@pytest.mark.parametrize("core", ["m55+nofp", "m55"])
@pytest.mark.parametrize("name", ["gcc", "clang"])
def test_helium_after_key_generation(name, core):
    flags = "-mfloat-abi=hard", "-O2", "-DDILITHIUM_ONLY_SETTING=DILITHIUM_LOWMEM"
    assert status_on_qemu(name, core, flags, program="helium.c") == 0


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("-march=rv32imac -mabi=ilp32", INTEGER),
        ("-march=rv32imafdc -mabi=ilp32d", INTEGER + FLOAT),
        ("-march=rv32imafdc -mabi=ilp32", INTEGER + FLOAT + SAVED_FLOAT),
    ],
)
def test_riscv(flags, expected):
    core = unicorn.Uc(unicorn.UC_ARCH_RISCV, unicorn.UC_MODE_RISCV32)
    core.reg_write(riscv_const.UC_RISCV_REG_MSTATUS, 0x6000)  # turns the FPU on
    core.reg_write(riscv_const.UC_RISCV_REG_RA, RETURN)
    names = [*INTEGER, *(f"S{n}" for n in range(12)), *FLOAT, *SAVED_FLOAT]
    registers = {each: getattr(riscv_const, f"UC_RISCV_REG_{each}") for each in names}
    assert zeroed_by(core, CODE, riscv_code(flags), registers) == set(expected)


def test_riscv_vectors():
    """The emulator has no vector unit, so this reads the instructions."""
    all_elements_in_groups_of_8 = 0x0C3072D7
    moves = [0x5E003057 | first << 7 for first in (0, 8, 16, 24)]
    words = b"".join(x.to_bytes(4, "little") for x in (all_elements_in_groups_of_8, *moves))
    assert words in riscv_code("-march=rv32gcv -mabi=ilp32d")


def test_the_host():
    source = cache.text_file("wipe.c", SOURCE)
    assembly = run("gcc", "-O2", "-S", "-o", "-", source)
    x86, aarch64 = ("%xmm15, %xmm15", "%r11d, %r11d"), ("v31.2d, #0", "x15, 0")
    assert any(all(each in assembly for each in zeroing) for zeroing in (x86, aarch64))
