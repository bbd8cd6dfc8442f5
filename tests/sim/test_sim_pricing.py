"""Each rule of the cycle model, against counts worked out from docs/simulator.md."""

import time
from functools import cache

import pytest

from dilithium_lowmem.sim import Machine
from tests.support.firmware import DISCOVERY, NUCLEO, WB55, build

RETURN = 3  # bx lr, to a 16-bit instruction

# On entry r0 points to aligned RAM whose every word holds r0; r1 is 0; r2 is r0 + 1; r3 is r0 + 2.
CASES = {
    "data processing": ("adds r1, #1; eor r1, r1, r2, ror #3; movw r1, #9; nop", 4),
    "multiplies": ("mul r1, r2, r3; umull r1, r2, r3, r3; smlal r1, r2, r3, r3", 3),
    "dsp": ("smlad r1, r2, r3, r1; uadd8 r1, r2, r3; umaal r1, r2, r3, r3", 3),
    "one-register vmov": ("vmov s0, r1; vmov r1, s0; vmov s1, s0", 3),
    "two-register vmov": ("vmov s0, s1, r1, r2; vmov r1, r2, d0", 4),
    "division": ("udiv r1, r2, r3; sdiv r1, r2, r3", 14),
    "load": ("ldr r1, [r0]", 2),
    "run of loads": ("ldr r1, [r0]; ldrb r2, [r0]; ldrsh r3, [r0, #2]", 2 + 1 + 1),
    "loads apart": ("ldr r1, [r0]; nop; ldr r2, [r0]", 2 + 1 + 2),
    "load through a loaded base": ("ldr r1, [r0]; ldr r2, [r1]", 2 + 2),
    "load through a loaded index": ("ldr r2, [r0]; ldr r2, [r1, r2]", 2 + 2),
    "load after ldrd": ("ldrd r2, r3, [r0]; ldr r1, [r0]", 3 + 2),
    "load after a store": ("str r0, [r0]; ldr r1, [r0]", 1 + 3),
    "ldrd after a store": ("strb r0, [r0]; ldrd r2, r3, [r0]", 1 + 4),
    "ldm after a store": ("str r0, [r0, #4]; ldm r0, {r2, r3}", 1 + 4),
    "pop after a store": ("push {r4}; str r0, [r0]; pop {r4}", 2 + 1 + 3),
    "load after an indexed store": ("str r0, [r0, r1]; ldr r1, [r0]", 2 + 2),
    "load after strd": ("strd r0, r0, [r0]; ldr r1, [r0]", 3 + 2),
    "stm after a store": ("str r0, [r0]; stm r0, {r1, r2}", 1 + 3),
    "split run after a load": ("ldr r1, [r0]; nop.w; nop.w; nop.w", 2 + 1 + 3),
    "split run after a jump": ("b 1f; 1: nop.w; nop.w; nop.w", 4 + 1 + 3),
    "split run after no jump": ("cbnz r1, 1f; nop.w; nop.w; nop.w; 1:", 1 + 1 + 3),
    "split run after one cycle": ("nop; nop.w; nop.w; nop.w", 1 + 3),
    "split pair after a load": ("ldr r1, [r0]; nop.w; nop.w; nop", 2 + 3),
    "aligned run after a load": ("ldr.w r1, [r0]; nop.w; nop.w; nop.w", 2 + 3),
    "store": ("str r0, [r0, #4]; strb r0, [r0]", 2),
    "indexed store": ("str r0, [r0, r1]", 2),
    "indexed store after a load": ("ldr r2, [r0]; str r2, [r0, r1]", 2 + 1),
    "indexed store through a loaded base": ("ldr r2, [r0]; str r0, [r2, r1]", 2 + 2),
    "store after a load": ("ldr r2, [r0]; str r2, [r0]", 2 + 0),
    "store through a loaded base": ("ldr r2, [r0]; str r0, [r2]", 2 + 1),
    "store between loads": ("ldr r2, [r0]; str r2, [r0]; ldr r1, [r0]", 2 + 0 + 3),
    "computed base": ("adds r0, #4; ldr r1, [r0]", 1 + 3),
    "computed index": ("movs r1, #4; str r0, [r0, r1]", 1 + 3),
    "computed data": ("mov r1, r0; str r1, [r0]", 1 + 1),
    "compared base": ("cmp r0, #4; ldr r1, [r0]", 1 + 2),
    "base from a high word": ("umull r2, r1, r1, r1; ldr r2, [r0, r1]", 1 + 3),
    "base from vmov": ("vmov s0, r0; vmov r2, s0; ldr r1, [r2]", 1 + 1 + 3),
    "vmov only reads": ("vmov s0, r0; ldr r1, [r0]", 1 + 2),
    "post-index": ("ldr r1, [r0], #4; ldr r2, [r0], #4", 2 + 2),
    "pre-index": ("str r2, [r0, #4]!; str r2, [r0]", 1 + 2),
    "ldm write-back": ("ldm r0!, {r1, r2}; ldr r1, [r0]", 3 + 3),
    "literal": ("ldr r1, 1f; b 2f; .balign 4; 1: .word 0; 2:", 3 + 3),
    "doublewords": ("ldrd r2, r3, [r0]; strd r2, r3, [r0, #8]", 6),
    "ldm and stm": ("ldm r0, {r1-r3}; stm r0, {r1, r2}", 4 + 3),
    "push and pop": ("push {r4-r11}; nop; pop {r4-r11}", 9 + 1 + 9),
    "pop straight after push": ("push {r4}; pop {r4}", 2 + 3),
    "vpush and vpop": ("vpush {s16-s18}; nop; vpop {s16-s18}", 4 + 1 + 4),
    "vldm and vstm": ("vldm r0, {d0-d1}; vstm r0, {s0-s2}", 5 + 4),
    "vldr and vstr": ("vldr s0, [r0]; vstr s0, [r0, #4]", 4),
    "tbb": ("tbb [pc, r1]; .byte 1, 0", 3 + 2),
    "tbh": ("tbh [pc, r1, lsl #1]; .short 1", 3 + 2),
    "it after 16 bits": ("cmp r1, #0; it eq; moveq r1, r2", 1 + 0 + 1),
    "it after 32 bits": ("cmp.w r1, #0; it eq; moveq r1, r2", 1 + 1 + 1),
    "conditional load": ("cmp r1, #0; it eq; ldreq r1, [r0]", 1 + 2),
    "skipped load": ("cmp r1, #0; it ne; ldrne r1, [r2]", 1 + 1),
    "skipped write": ("cmp r1, #0; ite ne; addne r0, #1; ldreq r1, [r0]", 1 + 1 + 2),
    "four skipped": ("cmp r1, #0; itttt ne; .rept 4; udivne r1, r2, r3; .endr", 1 + 4),
    "skipped return": ("cmp r1, #0; it ne; bxne lr", 1 + 1),
    "conditional jump": ("cmp r1, #0; it eq; beq.w 1f; nop; 1:", 1 + 3),
    "branch not taken": ("cmp r1, #0; bne 1f; cbnz r1, 1f; nop; 1:", 4),
    "branch taken": ("cbz r1, 1f; nop; 1:", 3),
    "branch to the next": ("b 1f; 1:", 3),
    "aligned wide target": ("b 1f; nop; 1: nop.w", 3 + 1),
    "straddling target": ("b 1f; nop; nop; 1: nop.w", 4 + 1),
    "call": ("push {lr}; bl 1f; pop {lr}; b 2f; 1: bx lr; 2:", 2 + 3 + 4 + 2 + 3),
    "return by pop": ("push {r4, lr}; nop; pop {r4, pc}", 3 + 1 + 5 - RETURN),
    "loop": ("movs r1, #10; 1: subs r1, #1; bne 1b", 1 + 10 * 2 + 9 * 2),
    "stall only when falling in": (
        "movs r1, #3; adds r0, #4; 1: ldr r2, [r0]; subs r1, #1; bne 1b",
        2 + 1 + 3 * 4 + 2 * 2,
    ),
    "word at 1": ("ldr r1, [r2]", 2 + 2),
    "word at 2": ("ldr r1, [r3]", 2 + 1),
    "word at 3": ("str r1, [r0, #3]", 1 + 2),
    "halfword at 1": ("ldrh r1, [r2]", 2 + 1),
    "halfword at 2": ("ldrh r1, [r3]", 2),
    "byte at 1": ("ldrb r1, [r2]", 2),
    "offset realigns": ("ldr r1, [r2, #-1]", 2),
    "index realigns": ("movs r1, #1; nop; ldr r1, [r3, r1, lsl #1]", 2 + 2),
    "index misaligns": ("movs r1, #1; nop; ldr r1, [r0, r1]", 2 + 4),
    "odd offset from sp": ("ldrh r1, [sp, #-3]", 2 + 1),
    "loaded odd pointer": ("str r2, [r0]; ldr r0, [r0]; ldr r0, [r0]", 1 + 3 + 4),
    "walk by three": (
        "movs r1, #8; nop; 1: ldr r2, [r0], #3; subs r1, #1; bne 1b",
        2 + 8 * 4 + 7 * 2 + 2 * (0 + 2 + 1 + 2),
    ),
}

# The other Cortex-M4 chips differ from the Discovery's in these cases alone, by one cycle each.
DEARER_ELSEWHERE = {"store after a load", "store between loads"}

# Mixed like Keccak: a third of the instructions reach memory.
WORKLOAD = """
function workload
1:  .rept 16
    ldr r2, [r0, #4]; eor r3, r3, r2, ror #7; bic r2, r3, r2; eor r2, r2, r3; eor r3, r3, r2
    str r2, [r0, #8]
    .endr
    subs r1, #1; bne 1b; bx lr
"""


@cache
def booted(platform):
    cases = [f"function case{n}; {code}; bx lr" for n, (code, _) in enumerate(CASES.values())]
    source = "\n".join(["function main; bx lr", WORKLOAD, *cases])
    return Machine(build(source, suffix=".S", platform=platform), platform)


@pytest.fixture
def machine():
    return booted(DISCOVERY)


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("platform", [DISCOVERY, NUCLEO, WB55])
def test_rule(platform, name):
    machine = booted(platform)
    dearer = platform != DISCOVERY and name in DEARER_ELSEWHERE
    ram = machine.allocate(64)
    # Later passes take the meter's remembered prices.
    for _ in range(3):
        machine.write(ram, ram.to_bytes(4, "little") * 16)
        call = machine.call(f"case{list(CASES).index(name)}", ram, 0, ram + 1, ram + 2)
        assert call.cycles == CASES[name][1] + dearer + RETURN


def test_remembered_price_does_not_hide_misalignment(machine):
    ram = machine.allocate(64)
    aligned = machine.call("workload", ram, 5).cycles
    assert machine.call("workload", ram + 1, 5).cycles == aligned + 5 * 32 * 2
    assert machine.call("workload", ram, 5).cycles == aligned


def test_fifty_million_cycles_a_second(machine):
    """The best of several tries in CPU time, since other tests share the machine."""
    ram = machine.allocate(64)

    def speed():
        start = time.process_time()
        return machine.call("workload", ram, 50_000).cycles / (time.process_time() - start)

    assert any(speed() >= 50e6 for _ in range(20))
