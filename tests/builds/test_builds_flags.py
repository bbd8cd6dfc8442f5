"""Under any flag the library gives the right bytes, or its build says what is wrong."""

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.firmware.toolchain import cross_tool
from tests.support import compiler
from tests.support.builds import (
    ASSEMBLY_FILE,
    C_FILE,
    INCLUDES,
    ONE_ALGORITHM,
    arm_compiler,
    status_on_qemu,
)
from tests.support.commands import CommandError, attempt, run

ASSEMBLY = "-DDILITHIUM_ASSEMBLY"
STRICT = f"{ASSEMBLY} -mno-unaligned-access -DTRAP_UNALIGNED -DOFFSETS=4"
FPU_OFF = "-mfloat-abi=hard -mgeneral-regs-only -DDILITHIUM_GENERAL_REGS_ONLY -DFPU_STAYS_OFF"
BUILDS = {
    "strict M4": ("gcc", "m4", STRICT),
    "strict M3": ("gcc", "m3", STRICT),
    "strict M4 by Clang": ("clang", "m4", STRICT),
    "every file of an IDE": ("gcc", "m4", ""),
    "every file of an IDE on the M0+": ("clang", "m0plus", ""),
    "pure code on the M0+": ("gcc", "m0plus", f"{ASSEMBLY} -mpure-code"),
    "pure code on the M23": ("clang", "m23", f"{ASSEMBLY} -mpure-code"),
    "position-independent": ("gcc", "m4", f"{ASSEMBLY} -fPIC"),
    "int-sized enums and signed char": ("gcc", "m4", f"{ASSEMBLY} -fno-short-enums -fsigned-char"),
    "link-time optimisation": ("gcc", "m4", f"{ASSEMBLY} -flto -O2"),
    "link-time optimisation in an IDE": ("gcc", "m4", "-flto"),
    "secure state": ("gcc", "m33", f"{ASSEMBLY} -mcmse"),
    "Helium by Clang": ("clang", "m55", f"{ASSEMBLY} -mfloat-abi=hard -O2"),
    "hard float with the FPU off": ("gcc", "m4", f"{ASSEMBLY} {FPU_OFF} -O2"),
    "soft float with the FPU off": ("clang", "m4", f"{ASSEMBLY} -mfloat-abi=soft -DFPU_STAYS_OFF"),
}


def diagnose(name, *flags):
    return attempt(*arm_compiler(name), *flags, *INCLUDES, "-fsyntax-only", "-Werror", C_FILE)


@pytest.mark.sample("strict M4")  # the sample of Helium builds every file as an IDE does
@pytest.mark.parametrize("build", BUILDS)
def test_keys_and_signatures_are_right(build):
    name, core, flags = BUILDS[build]
    assert status_on_qemu(name, core, flags.split()) == 0


def test_packed_structs_are_refused_by_name():
    with pytest.raises(CommandError, match="leave_out_fpack_struct"):
        status_on_qemu("gcc", "m4", ["-fpack-struct", "-w", "-Wfatal-errors"])


@pytest.mark.long
def test_the_trap_catches_assembly_that_was_not_given_the_flag():
    assert status_on_qemu("gcc", "m4", STRICT.split(), assembly=["-mcpu=cortex-m4"]) == 99


@pytest.mark.long
@pytest.mark.parametrize("flags", [["-mcpu=cortex-m3"], ["-marm"]])
def test_assembly_for_another_core_does_not_link(flags):
    with pytest.raises(Exception, match="undefined reference to `dilithium_armv7em_"):
        status_on_qemu("gcc", "m4", [ASSEMBLY], assembly=flags)


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "flags"), [("clang", f"{ASSEMBLY} -frwpi"), ("gcc", "-ffixed-r9")]
)
def test_a_platform_keeps_its_r9(name, flags):
    assert status_on_qemu(name, "m4", [], library=flags.split()) == 0
    command = *arm_compiler(name), "-mcpu=cortex-m4", "-Os", *INCLUDES, *flags.split()
    sources = [C_FILE, ASSEMBLY_FILE] if ASSEMBLY in flags else [C_FILE]
    code = run(cross_tool("objdump"), "-d", *compiler.objects(*command, ONE_ALGORITHM, *sources))
    assert "r8" in code and "r9" not in code


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("gcc", "-mcpu=cortex-m4 -mbig-endian"),
        ("gcc", "-mcpu=cortex-a9 -marm"),
        ("gcc", "-mcpu=arm7tdmi"),
        ("clang", "-mcpu=cortex-m4 -frwpi"),
    ],
)
def test_assembly_that_cannot_be_used_is_announced_and_is_no_error(name, flags):
    done = diagnose(name, ASSEMBLY, *flags.split())
    assert done.returncode == 0 and "DILITHIUM_ASSEMBLY has no effect" in done.stderr


@pytest.mark.parametrize(
    "flags", [ASSEMBLY, "-mbig-endian", "-mfloat-abi=hard -mgeneral-regs-only"]
)
def test_a_build_that_gets_what_it_asks_for_is_silent(flags):
    done = diagnose("gcc", "-mcpu=cortex-m4", *flags.split())
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("target", ["avr", "msp430"])
def test_an_int_of_16_bits_stops_the_build(target):
    done = attempt("clang", f"--target={target}", "-ffreestanding", "-E", *INCLUDES, C_FILE)
    assert done.returncode != 0 and "needs an int of at least 32 bits" in done.stderr


@pytest.mark.parametrize(("name", "core"), [("clang", "m4"), ("gcc", "m55")])
def test_a_wipe_that_would_miss_registers_in_use_stops_the_build(name, core):
    flags = f"-mcpu=cortex-{core}", "-mfloat-abi=hard", "-DDILITHIUM_GENERAL_REGS_ONLY"
    done = diagnose(name, *flags)
    assert done.returncode != 0 and "needs GCC's -mgeneral-regs-only" in done.stderr


def test_scripts_run_in_a_clone_made_with_autocrlf(tmp_path):
    origin, clone = tmp_path / "origin", tmp_path / "clone"
    origin.mkdir()
    (origin / ".gitattributes").write_bytes((SOURCE_ROOT / ".gitattributes").read_bytes())
    names = "benchmarks.py", "Makefile", "mupq/setup.sh", "mupq/mk/config.mk"
    for name in names:
        (origin / name).parent.mkdir(parents=True, exist_ok=True)
        (origin / name).write_bytes((SOURCE_ROOT / name).read_bytes())
    git = "git", "-C", origin, "-c", "user.name=test", "-c", "user.email="
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
        run(*git, *step)
    run("git", "-c", "core.autocrlf=true", "clone", origin, clone)
    assert [name for name in names if b"\r" in (clone / name).read_bytes()] == []
    run("sh", "-n", clone / "mupq/setup.sh")
