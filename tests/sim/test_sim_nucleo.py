"""The Nucleo-L4R5ZI's HAL, and the strictness of the chip's model."""

import pytest

from dilithium_lowmem.sim import Faults, Machine, SimulationError, run
from tests.support.firmware import NUCLEO, build, clock_program

MAIN = clock_program(stack_kib=639)
SEND = "LPUART1_TDR = 'x';"
TO_HSI = "RCC_CFGR = 0x83; RCC_CFGR = 0x81; RCC_CFGR = 1;"
TO_PLL = "RCC_CFGR = 0x81; RCC_CFGR = 0x83; RCC_CFGR = 3;"
PLL_OFF = TO_HSI + "RCC_CR &= ~RCC_CR_PLLON;"
PLL_ON = "RCC_CR |= RCC_CR_PLLON;"

# Each runs after hal_setup(CLOCK_FAST).
CASES = {
    "uart_unclocked": ("RCC_APB1ENR2 = 0;" + SEND, "LPUART1 is unclocked"),
    "gpio_unclocked": ("RCC_AHB2ENR = 0; GPIOG_AFRL = 0;", "GPIOG is unclocked"),
    "power_unclocked": ("RCC_APB1ENR1 = 0; PWR_CR2 = 0;", "PWR is unclocked"),
    "rng_unclocked": ("RNG_CR = 4;", "RNG is unclocked"),
    "rng_not_ready": ("RCC_AHB2ENR = 1 << 18; RNG_CR = 4; (void)RNG_DR;", "before RNG_SR"),
    "no_supply": ("PWR_CR2 = 0;" + SEND, "PG7 has no supply"),
    "tx_pin": ("GPIOG_AFRL = 7 << 28;" + SEND, "PG7 is not connected"),
    "rx_pin": ("GPIOG_AFRH = 0; (void)LPUART1_RDR;", "PG8 is not connected"),
    "uart_source": ("RCC_CCIPR = 0;" + SEND, "LPUART1 runs at 287999"),
    "baud_while_on": ("LPUART1_BRR = 1000;", "written while UE is set"),
    "uart_off": ("LPUART1_CR1 = LPUART1_CR1_TE;" + SEND, "needs UE and TE"),
    "seven_bits": ("LPUART1_CR1 |= 1 << 28;" + SEND, "not 8N1"),
    "tx_overrun": (SEND + SEND, "without a check of TXE"),
    "off_while_sending": (SEND + "LPUART1_CR1 = 0;", "wait for TC"),
    "clock_change_while_sending": (SEND + "RCC_CCIPR = 0;", "wait for TC"),
    "wait_states": ("FLASH_ACR = 4;", "120 MHz needs 5, FLASH_ACR has 4"),
    "wait_states_too_late": (TO_HSI + "FLASH_ACR = 0;" + TO_PLL, "too few flash wait states"),
    "no_boost": ("PWR_CR5 = PWR_CR5_R1MODE;", "needs its boost"),
    "jump_up": (TO_HSI + "RCC_CFGR = 3;", "jumps across 80 MHz"),
    "jump_down": ("RCC_CFGR = 1;", "jumps across 80 MHz"),
    "no_crystal": (TO_HSI + "RCC_CR |= 1 << 16; RCC_CFGR = 2;", "HSE, which is not running"),
    "pll_changed_while_on": ("RCC_PLLCFGR = 0;", "while the PLL is on"),
    "pll_stopped_in_use": ("RCC_CR &= ~RCC_CR_PLLON;", "PLL, which is not running"),
    "pll_output_off": (PLL_OFF + "RCC_PLLCFGR = 0x0F02;" + PLL_ON + TO_PLL, "PLL, which is not"),
    "pll_input": (PLL_OFF + "RCC_PLLCFGR = 0x0F72;" + PLL_ON, "PLL input is 2 MHz"),
    "pll_vco": (PLL_OFF + "RCC_PLLCFGR = 0x1E02;" + PLL_ON, "VCO is 480 MHz"),
    "too_fast": (PLL_OFF + "RCC_PLLCFGR = 0x01001002;" + PLL_ON + TO_PLL, "clock is 128 MHz"),
    "discovery_register": ("REGISTER(0x40023800) = 0;", "unmapped address 0x40023800"),
    "past_ram": ("REGISTER(0x200A0000) = 0;", "write to unmapped address 0x200a0000"),
}


@pytest.fixture(scope="module")
def elf():
    functions = "\n".join(f"void {name}(void) {{ {code} }}" for name, (code, _) in CASES.items())
    return build(MAIN + functions, platform=NUCLEO)


def started(elf, clock=1, **faults):
    machine = Machine(elf, NUCLEO, faults=Faults(**faults), cycle_limit=1_000_000)
    machine.call("hal_setup", clock)
    return machine


def draw(machine):
    out = machine.allocate(b"\x55" * 32)
    return machine.call("PQCLEAN_randombytes", out, 32).r0, machine.read(out, 32)


@pytest.mark.parametrize("flags", ["-O0", "-O3 -flto"])
def test_clocks_uart_and_memory(flags):
    image = build(MAIN, platform=NUCLEO, flags=flags.split())
    assert run(image, NUCLEO, uart_input=b"\x01\r\xff").output == b"fast\n\x01\r\xff\n"


@pytest.mark.parametrize(("clock", "pll", "acr"), [(0, 0x01000F02, 0x705), (1, 0x07000A02, 0x700)])
def test_clocks_are_pqm4s(elf, clock, pll, acr):
    machine = started(elf, clock)
    words = [
        int.from_bytes(machine.read(address, 4), "little")
        for address in (0x4002100C, 0x40022000, 0x40021008)
    ]
    assert words == [pll, acr, 0xF]  # from the PLL, with no bus divided


@pytest.mark.long
def test_dead_pll_is_reported(elf):
    with pytest.raises(SimulationError, match="status 1") as caught:
        run(elf, NUCLEO, faults=Faults(dead_pll=True))
    assert caught.value.output == b"ERROR an internal oscillator or the PLL did not start\n"


@pytest.mark.parametrize("clock", [0, 1])
def test_random_bytes_need_the_hsi48(elf, clock):
    machine = started(elf, clock)
    status, data = draw(machine)
    assert status == 0 and len(set(data)) > 24
    machine.write(0x40021098, bytes(4))
    assert draw(machine) == (0xFFFFFFFF, bytes(32))


@pytest.mark.parametrize("fault", ["seed", "clock", "stuck", "silent", "zero"])
def test_rng_that_breaks_at_the_last_word_fails_and_leaves_nothing(elf, fault):
    assert draw(started(elf, rng=fault, rng_after=8)) == (0xFFFFFFFF, bytes(32))


@pytest.mark.parametrize("name", CASES)
def test_violation(elf, name):
    with pytest.raises(SimulationError) as caught:
        started(elf, 0).call(name)
    assert CASES[name][1] in str(caught.value)
    assert f", in {name} (pc 0x080" in str(caught.value)
