"""The start-up code waits for the flash's wait states, as ST's does, and for no other setting."""

import pytest

from dilithium_lowmem.sim import Machine, SimulationError, run, stm32, stm32f407
from dilithium_lowmem.sim.peripheral import Register
from tests.support.firmware import DISCOVERY, NUCLEO, WB55, build

SOURCE = """
int main(void)
{
    hal_setup(CLOCK_FAST);
    hal_send_str("fast");
    hal_setup(CLOCK_BENCHMARK);
    hal_send_str("slow");
    return 0;
}
"""
FAST, BENCHMARK = 0, 1
LATENCY, PREFETCH, CACHES = 0x00F, 0x100, 0x600  # in FLASH_ACR

on_every_board = pytest.mark.parametrize("platform", [DISCOVERY, NUCLEO, WB55])


@pytest.fixture
def elf(platform):
    return build(SOURCE, platform=platform)


@pytest.fixture
def acr_reads(monkeypatch):
    """acr_reads(change) makes every chip's FLASH_ACR read as change(what it holds)."""
    read = stm32.FlashInterface.read

    def install(change):
        def changed(self, register):
            value = read(self, register)
            return change(value) if register == "ACR" else value

        monkeypatch.setattr(stm32.FlashInterface, "read", changed)

    return install


@on_every_board
@pytest.mark.parametrize("absent", [PREFETCH, PREFETCH | CACHES], ids=["prefetch", "caches too"])
def test_a_part_whose_speed_settings_never_read_back_starts(elf, platform, acr_reads, absent):
    acr_reads(lambda value: value & ~absent)
    assert run(elf, platform).output == b"fast\nslow\n"


@on_every_board
@pytest.mark.parametrize(("first", "second"), [(FAST, BENCHMARK), (BENCHMARK, FAST)])
def test_late_wait_states_are_awaited_when_0_too(elf, platform, acr_reads, first, second):
    machine, held, stale = Machine(elf, platform), [], []
    acr_reads(lambda value: stale.pop() if stale else held.append(value) or value)
    machine.call("hal_setup", first)
    stale += [held[-1]] * 20
    machine.call("hal_setup", second)
    assert not stale
    assert (held[-1] & LATENCY == 0) == (second == BENCHMARK)


@pytest.mark.parametrize(
    ("idcode", "acr"), [(0x20006411, 0x605), (0x10076413, 0x705)], ids=["A", "2"]
)
def test_only_revision_a_of_the_f407_runs_without_prefetch(monkeypatch, idcode, acr):
    registers = {0xE0042000: Register("DBGMCU_IDCODE", idcode)}
    monkeypatch.setattr(stm32f407.DebugSupport, "registers", registers)
    machine = Machine(build(SOURCE))
    machine.call("hal_setup", FAST)
    assert int.from_bytes(machine.read(0x40023C00, 4), "little") == acr


@on_every_board
@pytest.mark.long
def test_refused_wait_states_are_named_and_no_clock_is_blamed(elf, platform, acr_reads):
    acr_reads(lambda value: value | 7)  # every bit that is wanted, and more
    with pytest.raises(SimulationError, match="status 1") as caught:
        run(elf, platform)
    assert caught.value.output == b"ERROR the flash did not accept its wait states\n"
