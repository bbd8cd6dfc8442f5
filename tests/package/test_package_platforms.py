"""make and Python read the same facts from a board's file, and a new board is new files only."""

import os
import re
import shutil
import sys

import pytest

from dilithium_lowmem.base.errors import HarnessError
from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.firmware.platforms import DEFAULT_PLATFORM, PLATFORMS, read_platforms
from tests.support import commands

NEW_BOARD = """# A board with other tools.
CORE := RV32IMC
ARCH_FLAGS := -march=rv32imc -mabi=ilp32
LDSCRIPT := ldscripts/new.ld
TOOLCHAIN := riscv64-unknown-elf
QEMU_FLAGS := -M virt -bios none
QEMU_SYSTEM := qemu-system-riscv32
"""
NEW_SCRIPT = """MEMORY
{
    FLASH (rx) : ORIGIN = 0x80000000, LENGTH = 1M
    RAM (rw) : ORIGIN = 0x80100000, LENGTH = 0x4000 /* a comment */
}
"""


@pytest.fixture(autouse=True)
def without_the_callers_settings(monkeypatch):
    for name in ("CROSS_PREFIX", "PLATFORM"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def tree(tmp_path):
    """What describes the boards, with one more."""
    for name in ("mupq/mk", "mupq/dilithium_lowmem", "ldscripts"):
        shutil.copytree(SOURCE_ROOT / name, tmp_path / name)
    (tmp_path / "mupq/mk/platforms/new.mk").write_text(NEW_BOARD)
    (tmp_path / "ldscripts/new.ld").write_text(NEW_SCRIPT)
    return tmp_path


def make_says(root, variables, *arguments):
    rules = "include mupq/mk/config.mk\n" + "".join(f"$(info $({name}))\n" for name in variables)
    command = ["make", "-s", "-f", "-", *arguments, "nothing"]
    return commands.run(*command, cwd=root, stdin=f"{rules}nothing: ;").splitlines()


@pytest.mark.parametrize("name", PLATFORMS)
def test_make_and_python_agree(name):
    def paths(*files):
        return " ".join(str(file.relative_to(SOURCE_ROOT)) for file in files if file)

    platform = PLATFORMS[name]
    expected = {
        "CC": f"{platform.toolchain}-gcc",
        "ARCH_FLAGS": " ".join(platform.arch_flags),
        "LIBC_FLAGS": " ".join(platform.libc_flags),
        "HAL_SOURCES": paths(*platform.hal_sources),
        "AES_DRIVER": paths(platform.aes_driver),
        "LDSCRIPT": paths(platform.linker_script),
        "QEMU_FLAGS": " ".join(platform.qemu_flags),
        "QEMU_SYSTEM": platform.qemu_system,
    }
    assert make_says(SOURCE_ROOT, expected, f"PLATFORM={name}") == list(expected.values())
    assert all(source.is_file() for source in platform.hal_sources)
    assert not platform.hardware or platform.hardware.openocd_config.is_file()


def test_the_scripts_offer_every_board_with_the_default_of_make():
    default, names = make_says(SOURCE_ROOT, ["PLATFORM", "PLATFORMS"])
    assert default == DEFAULT_PLATFORM == next(iter(PLATFORMS))
    assert set(names.split()) == set(PLATFORMS)


def test_two_new_files_describe_a_board_with_other_tools(tree):
    board = read_platforms(tree)["new"]
    assert (board.core, board.runners, board.hardware) == ("RV32IMC", ("qemu",), None)
    assert (board.flash, board.ram) == ((0x80000000, 1 << 20), (0x80100000, 0x4000))
    assert make_says(tree, ["CC"], "PLATFORM=new") == ["riscv64-unknown-elf-gcc"]
    assert make_says(tree, ["CC"], "PLATFORM=new", "CROSS_PREFIX=mine") == ["mine-gcc"]


def test_the_scripts_call_a_new_boards_own_tools(tree):
    for tool in tree / "qemu-system-riscv32", tree / "riscv64-unknown-elf-gcc":
        tool.write_text('#!/bin/sh\necho "$@"\n')
        tool.chmod(0o755)
    program = (
        "from dilithium_lowmem.firmware.toolchain import cross_tool\n"
        "from dilithium_lowmem.run import make_runner\n"
        "print(cross_tool('nm', 'new'), make_runner('new').run('image').text)"
    )
    said = commands.run(
        sys.executable,
        "-c",
        program,
        cwd=tree / "mupq",
        env=os.environ | {"PATH": str(tree)},
    )
    assert re.match(r"riscv64-unknown-elf-nm -M virt -bios none .* -kernel image$", said.strip())


def test_a_board_without_a_core_is_left_to_make(tree):
    (tree / "mupq/mk/platforms/new.mk").write_text("ARCH_FLAGS += $(addprefix -m,thumb)\n")
    assert "new" not in read_platforms(tree)
    assert make_says(tree, ["ARCH_FLAGS"], "PLATFORM=new")[0].strip() == "-mthumb"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("ARCH_FLAGS += -g", "new.mk:8: expected `NAME := plain text`"),
        ("ARCH_FLAGS := $(OTHER)", "new.mk:8: expected"),
        ("ARCH_FLAGS := -g \\", "new.mk:8: expected"),
        ("ARCH_FLAG := -g", "sets ARCH_FLAG, which board-defaults.mk lacks"),
        ("QEMU_FLAGS := -bios none", "must start with `-M MACHINE`"),
        ("QEMU_FLAGS :=", "nothing can run it"),
        ("BENCHMARK_CLOCK_HZ := 24 MHz", "must be digits alone"),
        ("LDSCRIPT := ldscripts/absent.ld", "which is no file"),
        ("LDSCRIPT := ldscripts/sections.ld", "needs a line like `FLASH :"),
    ],
)
def test_a_mistake_in_a_boards_file_is_named(tree, line, message):
    (tree / "mupq/mk/platforms/new.mk").write_text(f"{NEW_BOARD}{line}\n")
    with pytest.raises(HarnessError, match=re.escape(message)):
        read_platforms(tree)


def test_a_size_that_the_linker_would_compute_is_refused(tree):
    (tree / "ldscripts/new.ld").write_text(NEW_SCRIPT.replace("1M", "1M - 4K"))
    with pytest.raises(HarnessError, match="needs a line like `FLASH :"):
        read_platforms(tree)
