"""Skipping an instruction, in programs so small that each outcome can be worked out."""

import pytest

from dilithium_lowmem import sim
from dilithium_lowmem.firmware.platforms import Region
from dilithium_lowmem.sim.image import Image
from tests.support.firmware import DISCOVERY, M3, build

GOAL, EXIT, CRASH, LIMIT = (sim.Ending[name] for name in ("GOAL", "EXIT", "CRASH", "LIMIT"))
# Each line, and how the run ends without it. Most skips change the sum in r4, which must be 15.
PROGRAM = [
    ("movs r4, #1", GOAL),
    ("ldr r5, =0x20001000", CRASH),  # The store goes to flash.
    ("add.w r4, r4, #2", GOAL),
    ("cmp r4, #0", EXIT),
    ("cmp r4, r4", GOAL),
    ("ittet eq", GOAL),  # All four then run.
    ("addeq r4, #4", GOAL),
    ("addeq.w r6, r6, #1", EXIT),
    ("addne r4, #16", None),  # It does not run.
    ("addeq.w r4, r4, #8", GOAL),
    ("str r4, [r5]", GOAL),  # No earlier run's store may show.
    ("ldr r6, [r5]", GOAL),
    ("cmp r6, #15", EXIT),  # The flags still say equal.
    ("bne goal", EXIT),
    ("ldr r0, =goal", EXIT),
    ("bic r0, #1", EXIT),
    ("ldr r0, =2f + 1", CRASH),  # An even address, even in the goal, leaves Thumb state.
    ("bx r0", GOAL),
    ("b goal", None),
    ("2: b 1f", LIMIT),
    ("b .", None),
    ("1: bl hal_exit", GOAL),
]


def skipper(platform=M3, flash=None):
    lines = "\n".join(line for line, _ in PROGRAM)
    elf = build(f"function main\n{lines}\nfunction goal\nb .", suffix=".S", platform=M3)
    goal = Region(Image(elf).address("goal"), 2)
    return sim.Skipper(elf, platform, flash=flash or {}, goal=goal, limit=10_000)


def test_each_skip_ends_as_worked_out():
    run = skipper()
    expected = [ending for _, ending in PROGRAM if ending]
    start = run.trace.index(run.image.address("main"))
    assert run.ending == EXIT and len(run.trace) == start + len(expected)
    for _ in range(2):  # The first round leaves nothing behind.
        assert [ending for _, ending in run.skip_each(range(start, len(run.trace)))] == expected


def test_what_cannot_be_simulated_is_refused():
    with pytest.raises(sim.SimulationError, match="cannot skip on"):
        skipper(DISCOVERY)
    with pytest.raises(sim.SimulationError, match="not in flash"):
        skipper(flash={0x20000000: b"x"})
    with pytest.raises(sim.SimulationError, match="only the positions"):
        next(skipper().skip_each([10_000]))
