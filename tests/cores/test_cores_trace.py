"""On RV32, assembly included: the same branches and addresses for any secrets, and no division."""

import re

import pytest

from dilithium_lowmem.firmware.toolchain import cross_tool
from dilithium_lowmem.vectors.library import FAST, LOWMEM, TINY
from tests.support import compiler
from tests.support.commands import run
from tests.support.cores import PROGRAMS, RV32, RV32_ZBB, Firmware
from tests.support.faults import Fault

MARKERS = f"-include{PROGRAMS / 'trace_markers.h'}"
CALLS = "keygen", "derive", "sign", "sign_checked", "seed_public_key", "seed_sign"


def image(platform, level="-O2", *flags, assembly=True, fault=None):
    firmware = Firmware(platform, level, assembly, variant=(MARKERS, *flags), fault=fault)
    return firmware, firmware.elf(PROGRAMS / "trace.c")


def verdicts(firmware, elf, algorithm=44, setting=LOWMEM):
    """For each call, "same" or the function in which its two runs first differ."""
    plugin = compiler.program("cc", "-O2", "-shared", "-fPIC", PROGRAMS / "trace_plugin.c")
    said = "\n".join(firmware.lines(elf, bytes([algorithm, setting]), "-plugin", str(plugin)))
    found = re.findall(r"trace=(\w+) (\S+)\n(\w+)=(\w+)", said)
    assert [call for _, _, call, _ in found] == list(CALLS)
    assert "keys differ=00000001" in said
    for length, _, _, declassified in found:
        assert int(length, 16) > 1_000_000 and int(declassified, 16) > 0
    return {call: verdict for _, verdict, call, _ in found}


BUILDS = {
    "asm": (RV32, "-O2"),
    "asm Zbb": (RV32_ZBB, "-O2"),
    "asm -Os": (RV32, "-Os"),
    "asm Zbb -O3": (RV32_ZBB, "-O3"),
    "C": (RV32, "-O2"),
    "C Zbb -Os": (RV32_ZBB, "-Os"),
    "C small": (RV32, "-Os", "-DDILITHIUM_SMALL_CODE"),
    "C narrow": (RV32, "-O2", "-DDILITHIUM_NARROW_MULTIPLY"),
}


@pytest.mark.parametrize(
    ("build", "algorithm", "setting"),
    [
        *((build, 44, LOWMEM) for build in BUILDS),
        ("asm", 44, TINY),
        ("asm", 65, FAST),
        ("asm Zbb", 44, FAST),
        ("asm Zbb", 87, FAST),
    ],
)
@pytest.mark.sample("asm Zbb-44-3")
def test_traces_do_not_depend_on_secrets(build, algorithm, setting):
    firmware, elf = image(*BUILDS[build], assembly=build.startswith("asm"))
    assert verdicts(firmware, elf, algorithm, setting) == dict.fromkeys(CALLS, "same")

    # The trace shows no operands, so an instruction whose time may depend on them must be absent.
    forbidden = r"divu?|remu?" + r"|mulh\w*" * ("narrow" in build)
    code = run(cross_tool("objdump", firmware.platform), "-d", elf).split("\n\n")
    users = [
        re.search(r"<(.+)>:", each)[1] for each in code if re.search(rf"\t({forbidden})\t", each)
    ]
    assert users == []


PLANTED = {
    "a branch": (
        "rv32_ntt_top",
        Fault(
            "backend/riscv/ntt.inc",
            "sub \\b, \\a, TEMP",
            "bgez TEMP, 9f\n nop\n9: sub \\b, \\a, TEMP",
        ),
    ),
    "an address": (
        "rv32_mac",
        Fault(
            "backend/riscv/mac.inc",
            "mul t1, \\a, t0",
            "andi t1, t0, 4\n add t1, t1, sp\n lw t1, 0(t1)\n mul t1, \\a, t0",
        ),
    ),
}


@pytest.mark.long
@pytest.mark.parametrize(("culprit", "fault"), PLANTED.values(), ids=PLANTED)
def test_a_planted_leak_is_found(culprit, fault):
    assert verdicts(*image(RV32, "-Os", fault=fault))["sign"] == f"dilithium_{culprit}"
