"""Programming the Discovery's flash, keeping it over a restart, and what a live board needs."""

import random

import pytest

from dilithium_lowmem import sim
from tests.support.firmware import build

SECTOR_1, SECTOR_10, SECTOR_11 = 0x08004000, 0x080C0000, 0x080E0000
ACR, KEYR, SR, CR = 0x40023C00, 0x40023C04, 0x40023C0C, 0x40023C10
PG, SER, X32, STRT, LOCK, BSY, WRPERR = 1, 2, 2 << 8, 1 << 16, 1 << 31, 1 << 16, 1 << 4
UNLOCK = [(KEYR, 0x45670123), (KEYR, 0xCDEF89AB)]
PROGRAM = """
void poke(uint32_t address, uint32_t value) { REGISTER(address) = value; }
void poke_byte(volatile uint8_t *address) { *address = 0; }
uint32_t peek(uint32_t address) { return REGISTER(address); }
int main(void)
{
    char text[2] = "";
    hal_setup(CLOCK_FAST);
    hal_receive(text, 1);
    hal_send_str(text);
    return 0;
}
"""


@pytest.fixture(scope="module")
def elf():
    return build(PROGRAM)


def poke(machine, *writes):
    for address, value in writes:
        machine.call("poke", address, value)


def peek(machine, address):
    return machine.call("peek", address).r0


def operate(machine, *writes):
    poke(machine, *UNLOCK, *writes)
    while (status := peek(machine, SR)) & BSY:
        pass
    poke(machine, (SR, status), (CR, LOCK))
    return status


def program(machine, address, value):
    return operate(machine, (CR, X32 | PG), (address, value))


def erase(machine, sector):
    return operate(machine, (CR, X32 | SER | sector << 3), (CR, X32 | SER | sector << 3 | STRT))


def test_programming_only_clears_bits_and_erasing_sets_one_sector(elf):
    machine = sim.Machine(elf)
    edges = (SECTOR_10 - 4, SECTOR_10, SECTOR_11 - 4, SECTOR_11, SECTOR_1)
    for address in edges:
        assert program(machine, address, 0xF0F0FFFF) == program(machine, address, 0xFF00FF0F) == 0
        assert peek(machine, address) == 0xF000FF0F
    erase(machine, 10)
    erase(machine, 1)
    erased = [peek(machine, address) == 0xFFFFFFFF for address in edges]
    assert erased == [False, True, True, False, True]


def test_the_file_keeps_flash_but_not_ram(elf, tmp_path):
    with sim.open_flash_file(tmp_path / "flash") as file:
        machine = sim.Machine(elf, flash_file=file)
        program(machine, SECTOR_11, 0x12345678)
        poke(machine, (0x20001000, 1))
        with pytest.raises(sim.SimulationError, match="in use by another"):
            sim.open_flash_file(tmp_path / "flash")
    assert (tmp_path / "flash").read_bytes()[0xE0000:0xE0005] == b"\x78\x56\x34\x12\xff"
    assert (tmp_path / "flash").stat().st_mode & 0o077 == 0
    with sim.open_flash_file(tmp_path / "flash") as file:
        machine = sim.Machine(elf, flash_file=file)
    assert (peek(machine, SECTOR_11), peek(machine, 0x20001000)) == (0x12345678, 0xA5A5A5A5)


def test_a_file_of_another_size_is_refused_and_kept(elf, tmp_path):
    (tmp_path / "flash").write_bytes(b"notes")
    refused = pytest.raises(sim.SimulationError, match="not 1,048,576 bytes")
    with sim.open_flash_file(tmp_path / "flash") as file, refused:
        sim.Machine(elf, flash_file=file)
    assert (tmp_path / "flash").read_bytes() == b"notes"


@pytest.mark.parametrize(
    ("writes", "message"),
    [
        ([(CR, PG)], "while it is locked"),
        ([UNLOCK[1]], "wrong key sequence"),
        ([*UNLOCK, UNLOCK[0]], "wrong key sequence"),
        ([*UNLOCK, (SECTOR_11, 0)], "write to flash at 0x080e0000"),
        ([*UNLOCK, (CR, PG), (SECTOR_11, 0)], "PSIZE"),
        ([*UNLOCK, (CR, X32 | PG), (SECTOR_11 + 2, 0)], "whole word"),
        ([*UNLOCK, (CR, X32 | PG), (SECTOR_11, 0), (CR, LOCK)], "BSY"),
        ([*UNLOCK, (CR, X32 | PG), (SECTOR_11, 0), (SECTOR_11 + 4, 0)], "BSY"),
        ([*UNLOCK, (CR, X32 | STRT)], "STRT without SER"),
        ([*UNLOCK, (CR, X32 | SER | 12 << 3 | STRT)], "from 0 to 11"),
        ([*UNLOCK, (CR, X32 | 4)], "mass erase"),
        ([(ACR, 1 << 10), (ACR, 1 << 12)], "resets a cache that is enabled"),
    ],
)
def test_misuse_of_the_controller_is_an_error(elf, writes, message):
    machine = sim.Machine(elf)
    poke(machine, *writes[:-1])
    with pytest.raises(sim.SimulationError, match=message):
        poke(machine, writes[-1])


def test_a_byte_is_not_programmed(elf):
    machine = sim.Machine(elf)
    poke(machine, *UNLOCK, (CR, X32 | PG))
    with pytest.raises(sim.SimulationError, match="whole word"):
        machine.call("poke_byte", SECTOR_11)


@pytest.mark.parametrize("last", [lambda m: program(m, SECTOR_11, 0), lambda m: erase(m, 10)])
def test_a_power_failure_leaves_an_operation_half_done(elf, tmp_path, last):
    with sim.open_flash_file(tmp_path / "flash") as file:
        machine = sim.Machine(elf, flash_file=file, faults=sim.Faults(flash="power", flash_after=1))
        program(machine, SECTOR_10, 0)
        with pytest.raises(sim.PowerLoss):
            last(machine)
        machine = sim.Machine(elf, flash_file=file)
    assert len({peek(machine, SECTOR_10), peek(machine, SECTOR_11)} - {0, 0xFFFFFFFF}) == 1


def test_worn_cells_fail_silently_and_protected_ones_with_a_flag(elf):
    worn = sim.Machine(elf, faults=sim.Faults(flash="worn"))
    assert program(worn, SECTOR_11, 0) == 0 and peek(worn, SECTOR_11) != 0
    protected = sim.Machine(elf, faults=sim.Faults(flash="protected"))
    assert program(protected, SECTOR_11, 0) == erase(protected, 11) == WRPERR
    assert (peek(protected, SECTOR_11), peek(protected, SR)) == (0xFFFFFFFF, 0)


def test_a_line_takes_the_place_of_input_and_output(elf):
    sent = []
    run = sim.Machine(elf, line=sim.Serial(sent.append, lambda: b"x")).run_main()
    assert (sent, run.output) == ([b"x", b"\n"], b"")


def test_entropy_and_the_button_reach_the_firmware(elf):
    def observe(**surroundings):
        machine = sim.Machine(elf, **surroundings)
        machine.call("hal_setup", 0)
        out = machine.allocate(8)
        assert machine.call("PQCLEAN_randombytes", out, 8).r0 == 0
        return machine.read(out, 8), peek(machine, 0x40020010)

    usual, other = observe(), observe(entropy=random.Random(1), button=lambda: True)
    assert usual[0] != other[0] and (usual[1], other[1]) == (0, 1)
