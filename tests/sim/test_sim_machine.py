"""Running, calling and profiling."""

import signal
import sys

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.sim import Machine, SimulationError, run
from tests.support import commands
from tests.support.firmware import DISCOVERY, build

SOURCE = """
#define KEPT __attribute__((noipa))
char greeting[] = "hello";
uint32_t zeroed, elapsed;

KEPT void leaf(void) { __asm__("nop"); }
KEPT void timed(void) { for (int i = 0; i < 7; i++) leaf(); }
KEPT int sum(int a, int b, int c, int d, int e, int f) { return a + b + c + d + e - f; }
__attribute__((naked)) void frame(void) { __asm__("sub sp, #200; add sp, #200; bx lr"); }
__attribute__((naked)) void leak(void) { __asm__("sub sp, #8; bx lr"); }
__attribute__((naked)) void copy_to_s16(void) { __asm__("vmov s16, r4; bx lr"); }
__attribute__((naked)) void load_in_it_block(void)
{
    __asm__("cmp r0, r0; ite eq; ldreq r0, [r0]; movne r0, #0; adds r0, #1; adds r0, #1; bx lr");
}

int main(void)
{
    char command;
    hal_setup(CLOCK_BENCHMARK);
    hal_send_str(greeting);
    hal_receive(&command, 1);
    while (command == 'w') {}
    uint64_t start = hal_get_time();
    timed();
    elapsed = hal_get_time() - start;
    hal_send_str("#");
    return command - '0' + zeroed;
}
"""


@pytest.fixture(scope="module")
def elf():
    return build(SOURCE)


def test_boots_from_flash_and_repeats_exactly(elf):
    lines = []
    first = run(elf, DISCOVERY, uart_input=b"0", on_output=lines.append)
    assert first.output == b"hello\n#\n"
    assert lines == [b"hello\n", b"#\n"]
    assert first.cycles < 2000  # the start delay is free
    assert run(elf, DISCOVERY, uart_input=b"0") == first


def test_failure_keeps_the_output(elf):
    with pytest.raises(SimulationError, match="exited with status -1") as caught:
        run(elf, DISCOVERY, uart_input=b"/")
    assert caught.value.output == b"hello\n#\n"


def test_profile_is_cut_at_each_reading_of_the_time(elf):
    machine = Machine(elf, uart_input=b"0")
    result = machine.run_main(profile=True)
    _, timed, _ = result.profile.sections
    elapsed = int.from_bytes(machine.read("elapsed", 4), "little")
    assert sum(cost.cycles for cost in timed.values()) == elapsed
    assert (timed["timed"].calls, timed["leaf"].calls) == (1, 7)
    assert timed["leaf"].cycles in (7 * 4, 7 * 5)  # by the alignment of the return address
    assert "hal_send_str" not in timed
    assert sum(cost.cycles for cost in result.profile.total.values()) == result.cycles
    assert result.profile.total["main"].calls == 1


def test_calls(elf):
    machine = Machine(elf)
    assert machine.call("sum", 1, 2, 3, 4, 5, -6).r0 == 21
    assert machine.call("frame")[1:] == (5, 200, {"frame": (5, 1)})
    machine.set_register("r4", 0xC0FFEE)
    machine.call("copy_to_s16")
    assert machine.register("s16") == 0xC0FFEE


@pytest.mark.parametrize("address", [0x40023804, 0x20008000, 0x200083FE, 0x10000000, 0x08080000])
def test_first_access_to_a_page_inside_an_it_block(elf, address):
    machine = Machine(elf)
    expected = int.from_bytes(machine.read(address, 4), "little") + 2 & 0xFFFFFFFF
    for _ in range(2):
        call = machine.call("load_in_it_block", address)
        assert (call.r0, list(call.profile)) == (expected, ["load_in_it_block"])


def test_bad_calls(elf):
    machine = Machine(elf)
    with pytest.raises(SimulationError, match="no symbol absent"):
        machine.call("absent")
    with pytest.raises(SimulationError, match="did not restore sp"):
        machine.call("leak")
    with pytest.raises(SimulationError, match="exited with status 3"):
        machine.call("hal_exit", 3)
    with pytest.raises(SimulationError, match="no room"):
        machine.allocate(120_000)
    with pytest.raises(SimulationError, match="0x30000000"):
        machine.read(0x30000000, 4)
    machine.allocate(machine.call("hal_get_stack_size").r0 - 192)
    with pytest.raises(SimulationError, match="stack overflow: sp is 8 bytes below"):
        machine.call("frame")
    assert machine.call("sum", 1, 1, 1, 1, 1, 1).r0 == 4


def test_bad_images(elf, tmp_path):
    other = build("int main(void) { return 0; }", platform="mps2-an386")
    for path, platform, cause in [
        (other, DISCOVERY, "another platform"),
        (elf, "mps2-an386", "cannot simulate"),
        (tmp_path / "program.c", DISCOVERY, "as an ELF file"),
        (tmp_path / "absent.elf", DISCOVERY, "No such file"),
    ]:
        with pytest.raises(SimulationError, match=cause):
            run(path, platform)


def test_error_in_on_output_reaches_the_caller(elf):
    with pytest.raises(ZeroDivisionError):
        run(elf, DISCOVERY, uart_input=b"w", on_output=lambda _: 1 / 0)


def test_ctrl_c_stops_a_run(elf):
    script = (
        "import os, signal, sys; from dilithium_lowmem.sim import run;"
        "signal.signal(signal.SIGINT, signal.default_int_handler);"
        "run(sys.argv[1], sys.argv[2], uart_input=b'w', on_output=lambda b: os.write(1, b))"
    )
    command = [sys.executable, "-c", script, elf, DISCOVERY]
    with commands.start(*command, cwd=SOURCE_ROOT / "mupq", stdout=commands.PIPE) as child:
        try:
            assert child.stdout.readline() == b"hello\n"
            child.send_signal(signal.SIGINT)
            assert child.wait(10) == -signal.SIGINT
        finally:
            child.kill()


def test_new_page_inside_an_it_block_that_has_run_before(elf):
    machine = Machine(elf)
    for address in [0x20008000] * 3 + [0x20009000, 0x10001000, 0x2000A002]:
        call = machine.call("load_in_it_block", address)
        assert (call.r0, list(call.profile)) == (0xA5A5A5A7, ["load_in_it_block"])


LISTED = """
__attribute__((naked, aligned(4))) void listed(void)
{
    __asm__("movs r1, #3; 1: mov r2, sp; ldr r3, [r2]; ldr r0, [sp]; cmp r1, #1;"
            "it eq; moveq r3, r0; subs r1, #1; bne 1b; bx lr");
}

int main(void)
{
    hal_setup(CLOCK_FAST);
    hal_get_time();
    listed();
    listed();
    hal_get_time();
    return 0;
}
"""


def test_a_listing_gives_each_instructions_runs_cycles_and_stalls():
    _, listing, _ = run(build(LISTED), DISCOVERY, profile=True, listed="listed").profile.listings
    assert [line for _, line in sorted(listing.items())][:-1] == [
        (2, 2, 0),
        (6, 6, 0),
        (6, 18, 6),  # waits for its address
        (6, 6, -6),  # overlaps that load
        (6, 6, 0),
        (6, 0, -6),  # folds
        (6, 6, 0),  # also when it is skipped
        (6, 6, 0),
        (6, 14, 8),  # taken twice in each call
    ]


@pytest.mark.parametrize("wait_states", [False, True])
def test_a_listing_adds_up_to_the_profile_and_changes_no_count(wait_states):
    options = {"profile": True, "wait_states": wait_states}
    plain = run(build(LISTED), DISCOVERY, **options).profile
    listed = run(build(LISTED), DISCOVERY, listed="listed", **options).profile
    assert listed.sections == plain.sections
    assert sum(line.cycles for line in listed.listings[1].values()) == plain.total["listed"].cycles


def test_an_unknown_function_cannot_be_listed(elf):
    with pytest.raises(SimulationError, match="did you mean 'timed'"):
        run(elf, DISCOVERY, profile=True, listed="timer")
