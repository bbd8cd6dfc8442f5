"""Flash wait states, the prefetch, the caches and code in SRAM, against docs/simulator.md."""

import pytest

from dilithium_lowmem.sim import Machine, SimulationError
from tests.support.firmware import NUCLEO, build

PREFETCH, CODE_CACHE, DATA_CACHE = 1 << 8, 1 << 9, 1 << 10
ALL = PREFETCH | CODE_CACHE | DATA_CACHE
WAITS, LINE_CYCLES = 5, 6
ACR = 0x40023C00

# Each way to read the word at r0, which is the first of a line. r1 is 0 and r2 is r0 + 16.
READS = {
    "offset": ("ldr r3, [r2, #-16]", 1),
    "index": ("ldrb r3, [r1, r0]", 1),
    "scaled index": ("lsrs r0, #2; ldr r3, [r1, r0, lsl #2]", 1),
    "post-index": ("ldr r3, [r0], #32", 1),
    "after the stack": ("mov r3, sp; ldr r1, [r3, #-4]; mov r3, r0; ldr r1, [r3]", 1),
    "unaligned": ("ldr r3, [r0, #14]", 2),
    "ldrd": ("ldrd r1, r3, [r0, #12]", 2),
    "ldm": ("adds r0, #8; ldm r0, {r1-r3}", 2),
    "ldmdb": ("ldmdb r2, {r0, r1, r3}", 1),
    "vldm": ("vldm r0, {s0-s8}", 3),
    "literal": ("ldr r3, 1f; b 2f; .balign 4; 1: .word 0; 2:", 1),
    "tbb": ("tbb [pc, r1]; .byte 1, 0", 1),
    "skipped": ("cmp r1, #0; it ne; ldrne r3, [r0]", 0),
}
READERS = "\n".join(
    f"function read{n}; {code}; bx lr" for n, (code, _) in enumerate(READS.values())
)
SOURCE = f"""
function main; bx lr
function store; str r1, [r0]; bx lr
function jump; bx r0
.macro loop name, lines, body
.balign 16
function \\name
1:  .rept 4 * \\lines - 2; \\body; .endr
    subs.w r1, #1; bne.w 1b; bx lr
.endm
loop fits, 62, "nop.w"
loop too_long, 66, "nop.w"
loop slow, 66, "udiv r2, r1, r1"
function walk
1:  mov r3, r0; mov ip, r2
2:  ldr r4, [r3], #16; subs ip, #1; bne 2b
    subs r1, #1; bne 1b; bx lr
{READERS}
.balign 16
.global constants
constants: .space 256
"""
IN_RAM = """
.section .data.code, "awx"
loop from_ram, 10, "nop.w"
loop stores_from_ram, 10, "str.w r1, [r0]"
"""


@pytest.fixture(scope="module")
def machine():
    return Machine(build(SOURCE, suffix=".S"), wait_states=True)


def one_pass(machine, acr, function, r0=0, r2=0):
    """The cycles of a pass through a loop, once the caches have settled."""
    machine.call("store", ACR, acr)
    few, few, many = (machine.call(function, r0, passes, r2).cycles for passes in (2, 2, 12))
    return (many - few) / 10


def test_a_loop_that_fits_the_cache_never_waits(machine):
    assert one_pass(machine, WAITS | ALL, "fits") == one_pass(machine, 0, "fits") == 4 * 62 + 2


@pytest.mark.parametrize(
    ("acr", "function", "lines"), [(WAITS | ALL, "too_long", 66), (WAITS | PREFETCH, "fits", 62)]
)
def test_any_other_runs_at_the_speed_of_its_lines(machine, acr, function, lines):
    wasted = one_pass(machine, acr, function) / LINE_CYCLES - lines
    assert 1 <= wasted <= 2  # the lines that are read ahead, beyond the branch


def test_without_the_prefetch_each_line_waits_in_full(machine):
    assert one_pass(machine, WAITS, "too_long") / 66 == pytest.approx(4 + WAITS, abs=0.2)


def test_the_prefetch_hides_behind_slow_instructions(machine):
    assert 0 < one_pass(machine, WAITS | ALL, "slow") - one_pass(machine, 0, "slow") < 20


@pytest.mark.parametrize(
    ("acr", "lines", "misses"), [(ALL, 8, 0), (ALL, 9, 9), (ALL & ~DATA_CACHE, 8, 8)]
)
def test_the_data_cache_holds_eight_lines(machine, acr, lines, misses):
    slow, quick = (one_pass(machine, each, "walk", "constants", lines) for each in (WAITS | acr, 0))
    assert slow - quick == WAITS * misses


def test_data_in_ram_never_waits(machine):
    ram = machine.allocate(256)
    slow, quick = (one_pass(machine, each, "walk", ram, 9) for each in (WAITS | ALL, 0))
    assert slow == quick


@pytest.mark.parametrize("name", READS)
def test_every_kind_of_load_waits_for_each_line(machine, name):
    def cycles(acr):
        machine.call("store", ACR, acr)
        start, function = machine.address("constants"), f"read{list(READS).index(name)}"
        return [machine.call(function, start, 0, start + 16).cycles for _ in range(3)][-1]

    assert cycles(WAITS | CODE_CACHE) - cycles(WAITS | CODE_CACHE | DATA_CACHE) == (
        WAITS * READS[name][1]
    )


def test_a_reset_empties_the_cache(machine):
    warm = one_pass(machine, WAITS | ALL, "fits")
    for acr in (WAITS, WAITS | 1 << 11, WAITS | ALL):
        machine.call("store", ACR, acr)
    assert machine.call("fits", 0, 1).cycles > 62 * LINE_CYCLES > warm


def test_wait_states_are_priced_only_on_request():
    plain = Machine(build(SOURCE, suffix=".S"))
    assert one_pass(plain, WAITS | ALL, "too_long") == 4 * 66 + 2
    with pytest.raises(SimulationError, match="wait states of nucleo-l4r5zi are not modelled"):
        Machine(build(SOURCE, suffix=".S", platform=NUCLEO), NUCLEO, wait_states=True)


def test_code_in_sram_shares_a_bus_with_its_data():
    machine = Machine(build(SOURCE + IN_RAM, suffix=".S"))
    ram, words = machine.allocate(4), 40
    assert one_pass(machine, 0, "from_ram") == pytest.approx(2 * words, abs=4)
    assert one_pass(machine, 0, "stores_from_ram", ram) == pytest.approx(3 * words, abs=4)
    assert one_pass(machine, 0, "fits") == 4 * 62 + 2
    for data in (machine.address("__bss_end") + 8, machine.register("sp") - 64):
        with pytest.raises(SimulationError, match="outside flash and the image's code in SRAM"):
            machine.call("jump", data | 1)
