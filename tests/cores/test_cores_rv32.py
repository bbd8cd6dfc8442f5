"""RV32's assembly: its twins, its instruction counts, and the registers that it leaves alone."""

import re

import pytest

from dilithium_lowmem.commands import bench
from dilithium_lowmem.firmware.toolchain import cross_tool
from tests.support import compiler
from tests.support.builds import ASSEMBLY_FILE
from tests.support.commands import CommandError, run
from tests.support.cores import PROGRAMS, RISCV, RV32, RV32_ZBB, Firmware, need_tools_of
from tests.support.faults import Fault

# The figures of docs/cores.md, each with its call.
INSTRUCTIONS = {
    RV32: {"permute": 11650, "extract": 907, "ntt": 8670, "inverse_ntt": 9062, "mac": 5968},
    RV32_ZBB: {"permute": 8770, "extract": 393, "ntt": 8670, "inverse_ntt": 9062, "mac": 5968},
}


def compared_with_twins(platform, fault=None):
    firmware = Firmware(platform, fault=fault)
    elf = firmware.elf(PROGRAMS / "twins.c", PROGRAMS / "narrow_twin.c")
    pairs = (line.split("=") for line in firmware.lines(elf, b""))
    return {name: int(count, 16) for name, count in pairs}


@pytest.mark.parametrize("platform", RISCV)
def test_the_assembly_equals_its_twins_in_the_documented_instructions(platform):
    assert compared_with_twins(platform) == INSTRUCTIONS[platform]


@pytest.mark.long
@pytest.mark.parametrize(
    ("routine", "fault"),
    [
        ("mac", Fault("backend/riscv/mac.inc", "bgeu \\candidate, t2", "bgtu \\candidate, t2")),
        ("inverse_ntt", Fault("backend/riscv/ntt.inc", "-13, -14", "-14, -13")),
        ("keccak", Fault("keccakf1600_bytes_rv32.S", "t0, a2, 4", "t0, a2, 2", "common/keccak")),
    ],
    ids=["mac", "inverse", "keccak"],
)
def test_a_planted_difference_is_found(routine, fault):
    with pytest.raises(CommandError, match=f"{routine}=0"):
        compared_with_twins(RV32, fault)


def listing(name, *flags):
    need_tools_of(RV32)
    command = ("clang", "--target=riscv32") if name == "clang" else (cross_tool("gcc", RV32),)
    [code] = compiler.objects(*command, "-mabi=ilp32", "-Werror", *flags, ASSEMBLY_FILE)
    return run(cross_tool("objdump", RV32), "-d", code)


def functions(text):
    return set(re.findall(r"<dilithium_(\w+)>:", text))


KECCAK = {"keccak_permute", "keccak_xor_bytes", "keccak_extract_bytes"}
ARITHMETIC = {"rv32_mac", "rv32_ntt_top", "rv32_ntt_quarter", "rv32_inverse_ntt"}


@pytest.mark.parametrize("name", ["gcc", "clang"])
@pytest.mark.parametrize("extensions", ["mac", "mac_zbb", "mac_zbb_zbkb"])
def test_both_compilers_assemble_it_without_gp_or_tp(name, extensions):
    text = listing(name, f"-march=rv32i{extensions}")
    assert functions(text) == KECCAK | ARITHMETIC
    assert not re.search(r"\b[gt]p\b", text)


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("-march=rv32imac -DDILITHIUM_NARROW_MULTIPLY", KECCAK),
        ("-march=rv32ic", KECCAK),
        ("-march=rv32imac -DDILITHIUM_SMALL_CODE", set()),
        ("-march=rv32emc -mabi=ilp32e", set()),
        ("-march=rv64imac -mabi=lp64", set()),
    ],
)
def test_a_build_gets_only_the_assembly_that_suits_it(flags, expected):
    assert functions(listing("gcc", *flags.split())) == expected


@pytest.mark.long
@pytest.mark.parametrize(
    ("platform", "limits"), [(RV32, (1900, 4900, 1930)), (RV32_ZBB, (1660, 4400, 1700))]
)
def test_benchmarks_count_instructions_within_their_limits(tmp_path, capsys, platform, limits):
    need_tools_of(platform)
    arguments = ["-p", platform, "-j1", "--nostack", "--nosize", "--results-dir", str(tmp_path)]
    assert bench.main([*arguments, "--cflags=-O2", "m4-asm-ntt/ml-dsa-44"]) == 0
    table = capsys.readouterr().out.partition("Instructions, counted by QEMU")[2]
    means = re.findall(r"(?:keygen|sign|verify) +([\d,]+)", table)
    print(means)
    for mean, limit in zip(means, limits, strict=True):
        assert 1000 * limit / 2 < int(mean.replace(",", "")) <= 1000 * limit
    assert "cycle" not in table.lower()
    assert not (tmp_path / "speed").exists()
