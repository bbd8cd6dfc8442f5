"""Skipping an instruction, in programs so small that each outcome can be worked out."""

import pytest

from dilithium_lowmem import sim
from dilithium_lowmem.firmware.platforms import Region
from dilithium_lowmem.sim.image import Image
from tests.support.firmware import DISCOVERY, M3, build

CRASH, GOAL, EXIT, LIMIT, REJOINED = sim.Ending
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


def skipper(platform=M3, flash=None, program=PROGRAM):
    lines = "\n".join(line for line, _ in program)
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


def test_a_run_ends_once_it_has_rejoined_and_no_sooner():
    program = [
        (".fpu fpv4-sp-d16; ldr r5, =0x20001000", CRASH),
        ("movs r4, #7", GOAL),
        ("vmov s20, r4", GOAL),  # The FPU's registers are state too, and pass to the other board.
        ("str r4, [r5]", REJOINED),  # This is dead stack.
        ("movs r4, #0", EXIT),
        ("nop", REJOINED),
        ("meeting: vmov r0, s20", GOAL),
        ("cmp r0, #7", EXIT),  # The flags still say equal.
        ("bne goal", EXIT),
        ("bl hal_exit", GOAL),
    ]
    run, seen = skipper(program=program), []
    start = run.trace.index(run.image.address("main"))
    run.end_when_rejoined("meeting")
    assert [x for _, x in run.skip_each(range(start, len(run.trace)))] == [x for _, x in program]

    run.on_reaching("meeting", lambda: seen.append((run.register(4), run.read(0x20001000, 1))))
    assert [ending for _, ending in run.skip_each([start + 4])] == [EXIT]
    assert seen == [(7, b"\7")]


def test_instructions_are_distinct_by_their_chain_of_calls():
    lines = "movs r4, #3", "1: bl leaf", "subs r4, #1", "bne 1b", "bl leaf", "bl hal_exit"
    run = skipper(program=[(line, None) for line in (*lines, "function leaf", "bx lr")])
    start = run.trace.index(run.image.address("main"))

    def distinct(**options):
        found = run.distinct(start, len(run.trace), **options)
        return [(first - start, last - start) for first, last in found]

    assert distinct() == [(0, 0), (1, 9), (2, 10), (3, 11), (4, 12), (13, 13), (14, 14), (15, 15)]
    assert distinct(opaque=["leaf"]) == [(0, 0), (1, 9), (3, 11), (4, 12), (13, 13), (15, 15)]


def test_what_cannot_be_simulated_is_refused():
    with pytest.raises(sim.SimulationError, match="cannot skip on"):
        skipper(DISCOVERY)
    with pytest.raises(sim.SimulationError, match="not in flash"):
        skipper(flash={0x20000000: b"x"})
    with pytest.raises(sim.SimulationError, match="only the positions"):
        next(skipper().skip_each([10_000]))
