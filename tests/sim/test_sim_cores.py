"""The Cortex-M3's and M0+'s rules, against counts worked out from docs/simulator.md."""

import pytest

from dilithium_lowmem import sim
from dilithium_lowmem.run import make_runner
from tests.support.firmware import M0PLUS, M3, build

RETURN = {M3: 3, M0PLUS: 2}

# On entry r0 points to aligned RAM whose every word holds r0; r1 is 0; r2 is r0 + 1; r3 is r0 + 2.
PRICES = {
    M3: {
        "mul r1, r2, r3": 1,
        "mla r1, r2, r3, r1": 2,
        "mls r1, r2, r3, r1": 2,
        "umull r1, r2, r3, r3": 5,
        "smull r1, r2, r3, r3": 5,
        "smull r2, r3, r1, r1": 5,  # whatever the operands
        "umlal r1, r2, r3, r3": 7,
        "smlal r1, r2, r3, r3": 7,
        "udiv r1, r2, r3": 12,
        "sdiv r1, r2, r3": 12,
        "cmp r1, #0; it ne; smlalne r1, r2, r3, r3": 1 + 0 + 1,
        "ldr r1, [r0]; ldr r2, [r0]; str r2, [r0]": 2 + 1 + 1,
        "adds r0, #4; ldr r1, [r0]": 1 + 3,
        "ldr r1, [r2]": 2 + 2,
        "ldrd r2, r3, [r0]": 3,
        "b 1f; nop; 1: nop.w": 3 + 1,
        "b 1f; 1: nop.w": 4 + 1,
        "ssat r1, #8, r2; usat r1, #8, r2; sxth r1, r2, ror #8; clz r1, r2; rbit r1, r2": 5,
    },
    M0PLUS: {
        "adds r1, #1; rors r1, r2; mov ip, r1; rev r1, r1; nop": 5,
        "muls r2, r3": 1,
        "ldr r1, [r0]; ldrb r2, [r0]; ldrh r3, [r0]": 6,
        "ldr r2, [r0]; str r2, [r0, r1]": 4,
        "str r0, [r0]; strh r0, [r0]; strb r0, [r2]": 6,
        "ldrh r1, [r3]": 2,
        "ldrsh r2, [r0, r1]; ldrsb r2, [r0, r1]": 4,
        "adds r0, #4; ldr r1, [r0]": 1 + 2,
        "ldm r0!, {r1-r3}; stm r0!, {r1, r2}": 4 + 3,
        "push {r4-r7}; ldr r1, [sp]; pop {r4-r7}": 5 + 2 + 5,
        "ldr r1, 1f; b 2f; .balign 4; 1: .word 0; 2:": 2 + 2,
        "cmp r1, #0; bne 1f; nop; 1:": 1 + 1 + 1,
        "cmp r1, #0; beq 1f; nop; 1:": 1 + 2,
        "b 1f; 1: dmb": 2 + 3,  # a 32-bit target at 2 mod 4
        "mov ip, lr; bl 1f; 1: mov lr, ip": 1 + 3 + 1,
        "mov ip, lr; adr r1, 1f; adds r1, #1; blx r1; 1: mov lr, ip": 3 + 2 + 1,
        "adr r1, 1f; mov pc, r1; 1:": 1 + 2,
        "adr r1, 1f; adds r1, #1; push {r0, r1}; pop {r0, pc}; 1:": 2 + 3 + 5,
        "dsb; isb; mrs r1, primask; msr primask, r1": 12,
        "movs r1, #9; 1: ldr r2, [r0]; subs r1, #1; bne 1b": 1 + 9 * 5 - 1,
    },
}

DSP_AND_FPU = [
    *(f"{name} r1, r2, r3" for name in ("sadd16", "uadd8", "usub8", "ssub16", "qadd", "qdsub")),
    *(f"{name} r1, r2, r3" for name in ("uqsub16", "shadd8", "uhsax", "qasx", "sel", "usad8")),
    *(f"{name} r1, r2, r3" for name in ("pkhbt", "uxtab", "sxtah", "uxtab16", "smulbt", "smulwb")),
    *(f"{name} r1, r2, r3" for name in ("smuad", "smusdx", "smmul", "smmulr")),
    *(f"{name} r1, r2, r3, r0" for name in ("smlabb", "smlawt", "smladx", "smlsd", "smlald")),
    *(f"{name} r1, r2, r3, r0" for name in ("smlaltb", "smlsld", "smmla", "smmlsr", "umaal")),
    *("usada8 r1, r2, r3, r0", "sxtb16 r1, r2", "ssat16 r1, #8, r2", "pkhtb r1, r2, r3, asr #16"),
    *("vmov s0, r1", "vldr s0, [r0]", "vpush {s16}"),
]
LACKING = {
    M3: DSP_AND_FPU,
    M0PLUS: [
        *("cbz r1, 1f; nop; 1:", "cbnz r1, 1f; nop; 1:", "it eq; moveq r1, r2", "b.w 1f; 1:"),
        *("ldr.w r1, [r0]", "ldrd r2, r3, [r0]", "movw r1, #1", "umull r1, r2, r3, r3"),
        *("udiv r1, r2, r3", "mla r1, r2, r3, r1", "eor r1, r1, r2, ror #3", "vmov s0, r1"),
    ],
}
UNALIGNED = ["ldr r1, [r2]", "ldr r1, [r3]", "ldrh r1, [r2]", "str r1, [r3]", "strh r1, [r2, r1]"]


@pytest.fixture(scope="module")
def execute():
    machines = {}
    for platform in (M3, M0PLUS):
        cases = [*PRICES[platform], *LACKING[platform], *UNALIGNED]
        source = ".cpu cortex-m4\n.fpu fpv4-sp-d16\nfunction main\nbx lr\n"
        source += "".join(f"function case{n}\n{code}\nbx lr\n" for n, code in enumerate(cases))
        source += f".cpu {'cortex-m3' if platform == M3 else 'cortex-m0plus'}\n.fpu softvfp\n"
        elf = build(source, suffix=".S", platform=platform)
        machine = sim.Machine(elf, platform)
        machines[platform] = machine, cases, machine.allocate(64)

    def call(platform, code):
        machine, cases, ram = machines[platform]
        machine.write(ram, ram.to_bytes(4, "little") * 16)
        return machine.call(f"case{cases.index(code)}", ram, 0, ram + 1, ram + 2)

    return call


def each(table):
    return pytest.mark.parametrize(("platform", "code"), [(p, c) for p in table for c in table[p]])


@each(PRICES)
def test_price(execute, platform, code):
    twice = [execute(platform, code).cycles for _ in range(2)]  # the meter remembers prices
    assert twice == [PRICES[platform][code] + RETURN[platform]] * 2


@each(LACKING)
def test_what_the_core_lacks_is_refused(execute, platform, code):
    name = code.split()[0].removesuffix(".w")
    with pytest.raises(sim.SimulationError, match=rf"`{name}\b.* of the Cortex-M[03].*, in case"):
        execute(platform, code)


@pytest.mark.parametrize("code", UNALIGNED)
def test_only_the_m0plus_refuses_unaligned_accesses(execute, code):
    execute(M3, code)
    with pytest.raises(sim.SimulationError, match="faults on an unaligned address"):
        execute(M0PLUS, code)


ECHO = """
int main(void)
{
    char text[6] = {0};
    hal_setup(CLOCK_BENCHMARK);
    hal_receive(text, 2);
    hal_receive(text + 2, 3);
    hal_send_str(text);
    return text[0] == '!' ? 7 : 0;
}
"""


@pytest.mark.parametrize("platform", [M3, M0PLUS])
def test_one_image_runs_here_and_on_qemu(platform):
    elf = build(ECHO, platform=platform)
    for runner in ("sim", "qemu"):
        assert make_runner(platform, runner).run(elf, uart_input=b"hello").output == b"hello\n"
    with pytest.raises(sim.SimulationError, match="status 7"):
        sim.run(elf, platform, uart_input=b"!1234")
    with pytest.raises(sim.SimulationError, match="status 1") as failure:
        sim.run(elf, platform, uart_input=b"hel")
    assert failure.value.output == b"ERROR the input has ended\n"


TIMED = """
uint32_t elapsed;

int main(void)
{
    hal_setup(CLOCK_BENCHMARK);
    uint64_t start = hal_get_time();
    for (volatile int i = 0; i < 1000; i++) {
    }
    elapsed = hal_get_time() - start;
    return 0;
}
"""


@pytest.mark.parametrize("platform", [M3, M0PLUS])
def test_the_boards_timer_counts_the_modelled_cycles(platform):
    machine = sim.Machine(build(TIMED, platform=platform), platform)
    _, timed, _ = machine.run_main(profile=True).profile.sections
    elapsed = int.from_bytes(machine.read("elapsed", 4), "little")
    assert elapsed == sum(cost.cycles for cost in timed.values()) > 5000


def test_the_m0plus_has_no_cycle_counter():
    elf = build("int main(void) { return DWT_CYCCNT; }", platform=M0PLUS)
    with pytest.raises(sim.SimulationError, match="unmapped address 0xe0001004"):
        sim.run(elf, M0PLUS)


@pytest.mark.parametrize(
    ("code", "message"),
    [("movs r0, #5; bkpt 0xab", "operation 0x5 is not modelled"), ("bkpt 1", "halts the core")],
)
def test_other_breakpoints_are_refused(code, message):
    elf = build(f"function main\n{code}\nbx lr", suffix=".S", platform=M3)
    with pytest.raises(sim.SimulationError, match=message):
        sim.run(elf, M3)
