"""Two tasks sign while a timer switches between them, in the stack that the manual gives."""

import re
from functools import reduce

import pytest

from dilithium_lowmem.base.algorithms import named
from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.vectors import library, reference
from tests.support.cores import M33, PROGRAMS, QEMU_ONLY, RISCV, RV32, Firmware

# With this, an instruction takes 64 ns of QEMU's time, and every run is the same.
COUNT_INSTRUCTIONS = ("-icount", "shift=6")
# In ticks of each timer, at 10 to 32 MHz. A task runs for about 100 to 200 instructions at a time,
# fewer than the wipe of the stack takes, so a switch always strikes in the deepest frame.
ARM_PERIOD, RISCV_PERIOD = 293, 131


def digest(data):
    """As in calls.h."""
    return reduce(lambda value, byte: (value ^ byte) * 16777619 % 2**32, data, 2166136261)


def expected_signature(algorithm, task):
    seed = bytes([task]) * 32
    return digest(
        reference.signature(algorithm, reference.keypair(algorithm, seed)[1], seed, bytes(32))
    )


def run(firmware, algorithm, setting, preempt):
    period = RISCV_PERIOD if firmware.platform in RISCV else ARM_PERIOD
    elf = firmware.elf(PROGRAMS / "tasks.c", firmware.source("tasks"), f"-DTIMER_PERIOD={period}")
    given = bytes([library.identifier(algorithm), setting, preempt])
    said = {}
    for line in firmware.lines(elf, given, *COUNT_INSTRUCTIONS):
        name, value = line.split("=")
        said.setdefault(name, []).append(int(value, 16))
    return said


def in_the_manual(platform):
    """The bytes that a switch adds, and those that a task needs."""
    manual = (SOURCE_ROOT / "docs/cores.md").read_text().partition("## Under an RTOS")[2]
    row = re.search(rf"^\|.*`{platform}`.*\| ([\d,]+) \| ([\d,]+) \|$", manual, re.MULTILINE)
    return [int(cell.replace(",", "")) for cell in row.groups()]


def cases():
    for platform in (*QEMU_ONLY, "mps2-an385", "mps2-an386"):
        yield Firmware(platform), "ML-DSA-44", library.FAST
    for platform in M33, RV32:
        yield Firmware(platform, "-Os", assembly=False), "ML-DSA-44", library.FAST
    yield Firmware(M33), "ML-DSA-44", library.TINY
    yield Firmware(M33), "ML-DSA-65", library.LOWMEM


@pytest.mark.parametrize(("firmware", "name", "setting"), list(cases()), ids=str)
@pytest.mark.sample("mps3-an547 gcc -O2 asm-ML-DSA-44-3")
def test_two_tasks_sign_at_once(firmware, name, setting):
    algorithm = named(name)
    alone, together = (run(firmware, algorithm, setting, preempt) for preempt in (False, True))
    print(firmware, name, setting, alone["stack"][0], together["stack"], together["switches"])
    assert together["status"] == [0, 0]
    assert together["signature"] == [expected_signature(algorithm, task) for task in (0, 1)]
    assert alone["switches"] == [0] and together["switches"][0] > 10_000

    context, enough = in_the_manual(firmware.platform)
    assert context - 8 <= together["stack"][0] - alone["stack"][0] <= context
    assert max(together["stack"]) <= enough
