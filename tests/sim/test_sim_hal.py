"""The HAL, on the simulated Discovery and on QEMU."""

import pytest

from dilithium_lowmem.sim import Faults, Machine, SimulationError, run
from tests.support.commands import attempt
from tests.support.firmware import DISCOVERY, build

SOURCE = """
__attribute__((naked)) void touch_100(void)
{
    __asm__("sub sp, #100; str r0, [sp]; add sp, #100; bx lr");
}

size_t painted_depth(void)
{
    hal_spraystack();
    touch_100();
    volatile size_t depth = hal_checkstack();
    return depth;
}

__attribute__((naked)) void ruin_stack(void) { __asm__("mov r0, #0x70000000; mov sp, r0; udf"); }

int main(void)
{
    char line[4] = {0};
    hal_setup(CLOCK_FAST);
    hal_send_str("fast");
    hal_setup(CLOCK_BENCHMARK);
    hal_receive(line, 3);
    hal_send_str(line);
    if (line[0] == 'u')
        __builtin_trap();
    if (line[0] == 'b')
        (void)REGISTER(0x70000000);
    if (line[0] == 's')
        ruin_stack();
    return painted_depth() != 100;
}
"""
GUARD = b"\x55" * 4


@pytest.fixture(scope="module")
def elf():
    return build(SOURCE)


@pytest.fixture(scope="module")
def qemu():
    image = build(SOURCE, platform="mps2-an386")
    flags = "-M mps2-an386 -display none -monitor none -serial file:/dev/stdout -semihosting"
    command = ["qemu-system-arm", *flags.split(), "-kernel", image]
    return lambda data: attempt(*command, stdin=data, text=False, timeout=60)


def draw(elf, length, faults, clock=1):
    machine = Machine(elf, faults=faults, cycle_limit=1_000_000)
    machine.call("hal_setup", clock)
    out = machine.allocate(b"\x55" * (length + 1) + GUARD) + 1
    status = machine.call("PQCLEAN_randombytes", out, length).r0
    assert machine.read(out + length, 4) == GUARD
    return status, machine.read(out, length)


@pytest.mark.parametrize("flags", ["-O0", "-Os", "-O3 -flto"])
def test_clocks_uart_and_painting(flags):
    image = build(SOURCE, flags=flags.split())
    assert run(image, DISCOVERY, uart_input=b"\x01\r\xff").output == b"fast\n\x01\r\xff\n"


@pytest.mark.parametrize(
    ("clock", "pll", "acr", "brr"), [(0, 0x07405408, 0x705, 1094), (1, 0x04433008, 0x700, 313)]
)
def test_clocks_are_pqm4s(elf, clock, pll, acr, brr):
    machine = Machine(elf)
    machine.call("hal_setup", clock)
    words = [
        int.from_bytes(machine.read(address, 4), "little")
        for address in (0x40023804, 0x40023C00, 0x40004408)
    ]
    assert words == [pll | 0x20000000, acr, brr]  # a reserved bit is set at reset


@pytest.mark.long
def test_dead_crystal_is_reported(elf):
    with pytest.raises(SimulationError, match="status 1") as caught:
        run(elf, DISCOVERY, faults=Faults(dead_crystal=True))
    assert caught.value.output == b"ERROR the 8 MHz crystal or the PLL did not start\n"


def test_time_carries_past_32_bits(elf):
    machine = Machine(elf)
    machine.call("hal_setup", 1)
    machine.write(0xE0001004, (2**32 - 1000).to_bytes(4, "little"))
    before = machine.call("hal_get_time").r0
    assert machine.register("r1") == 0
    machine.call("hal_spraystack")
    assert machine.call("hal_get_time").r0 < before
    assert machine.register("r1") == 1


@pytest.mark.parametrize("clock", [0, 1])
def test_random_bytes_of_any_length(elf, clock):
    _, longest = draw(elf, 33, Faults(), clock)
    assert len(set(longest)) > 24
    for length in (0, 1, 7, 32):
        assert draw(elf, length, Faults(), clock) == (0, longest[:length])


@pytest.mark.parametrize("after", [0, 5])
@pytest.mark.parametrize("fault", ["seed", "clock", "stuck", "silent"])
def test_broken_rng_fails_soon_and_leaves_nothing(elf, fault, after):
    assert draw(elf, 32, Faults(rng=fault, rng_after=after)) == (0xFFFFFFFF, bytes(32))


def test_seed_error_restarts_and_drops_earlier_words(elf):
    _, healthy = draw(elf, 64, Faults())
    # Five words go before the error and one after the restart; `healthy` lacks only the first.
    assert draw(elf, 32, Faults(rng="seed", rng_after=5, rng_restarts=1)) == (0, healthy[20:52])


def test_program_may_define_randombytes():
    source = """
    int randombytes(uint8_t *out, size_t length) { return 0; }
    int main(void) { uint8_t byte; hal_setup(CLOCK_FAST); return randombytes(&byte, 1); }
    """
    image = build(source, flags=["-O0"])
    assert run(image, DISCOVERY, faults=Faults(rng="silent")).output == b""


def test_discovery_prints_a_fault(elf):
    machine = Machine(elf)
    machine.call("hal_setup", 0)
    machine.write(0xE000ED28, (0x8200).to_bytes(4, "little"))
    with pytest.raises(SimulationError, match="status 1") as caught:
        machine.call("hal_report_fault", 3, 0x08001234)
    assert caught.value.output.startswith(b"ERROR fault: BusFault pc 0x08001234 ipsr 0x00000003")


def test_qemu_echoes_and_exits(qemu):
    result = qemu(b"\x01\r\xff")
    assert (result.returncode, result.stdout) == (0, b"fast\n\x01\r\xff\n")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"udf", b"ERROR fault: UsageFault pc 0x00000"),
        (b"bus", b"cfsr 0x00008200 hfsr 0x40000000 bfar 0x70000000"),
        (b"sp!", b"ERROR fault: BusFault pc 0x00000000"),
        (b"a", b"ERROR the input has ended"),
    ],
)
def test_qemu_prints_failures(qemu, data, message):
    result = qemu(data)
    assert result.returncode == 1
    assert message in result.stdout
