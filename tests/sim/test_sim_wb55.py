"""The Nucleo-WB55's HAL, and the strictness of the chip's model, its AES engine included."""

import pytest

from dilithium_lowmem.sim import Faults, Machine, SimulationError, run
from tests.support.firmware import WB55, build, clock_program

MAIN = clock_program(stack_kib=191)
SEND = "USART1_TDR = 'x';"
PLL_OFF = "RCC_CFGR = 1; RCC_CR &= ~RCC_CR_PLLON;"
PLL_ON = "RCC_CR |= RCC_CR_PLLON;"
AES_CLOCK = "RCC_AHB2ENR |= 1 << 16;"
AES_ON = AES_CLOCK + "AES1_CR = 0x40041;"
BLOCK = "AES1_DINR = 0;" * 4

# Each runs after hal_setup(CLOCK_FAST).
CASES = {
    "uart_unclocked": ("RCC_APB2ENR = 0;" + SEND, "USART1 is unclocked"),
    "rng_unclocked": ("RNG_CR = 4;", "RNG is unclocked"),
    "tx_pin": ("GPIOB_AFRL = 8 << 24;" + SEND, "PB6 is not connected"),
    "uart_source": ("RCC_CCIPR = 0;" + SEND, "USART1 runs at 153477"),
    "wait_states": ("FLASH_ACR = 2;", "64 MHz needs 3, FLASH_ACR has 2"),
    "other_core": ("RCC_EXTCFGR = 0;", "other core's bus is 64 MHz"),
    "pll_vco": (PLL_OFF + "RCC_PLLCFGR = 0x0502;" + PLL_ON, "VCO is 80 MHz"),
    "too_fast": (PLL_OFF + "RCC_PLLCFGR = 0x30000902;" + PLL_ON + "RCC_CFGR = 3;", "is 72 MHz"),
    "past_ram": ("REGISTER(0x20030000) = 0;", "write to unmapped address 0x20030000"),
    "aes_unclocked": ("AES1_CR = 0;", "AES1 is unclocked"),
    "aes_in_reset": (AES_CLOCK + "RCC_AHB2RSTR = 1 << 16; AES1_CR = 0;", "holds it in reset"),
    "aes_off": (AES_CLOCK + "AES1_DINR = 0;", "while EN is clear"),
    "aes_other_mode": (AES_CLOCK + "AES1_CR = 1;", "only polled counter mode"),
    "aes_key_while_on": (AES_ON + "AES1_KEYR4 = 0;", "KEYR4 is written while EN is set"),
    "aes_size_while_on": (AES_ON + "AES1_CR = 0x41;", "changed while EN is set"),
    "aes_early_read": (AES_ON + BLOCK + "(void)AES1_DOUTR;", "before a block is complete"),
    "aes_early_write": (AES_ON + BLOCK + BLOCK, "before the last block has been read"),
}

# The first block of NIST SP 800-38A, F.5.5, in words with no swap.
COUNTER_MODE = """
uint32_t output[4];
uint32_t encrypt(void)
{
    static const uint32_t key[] = {0x603deb10, 0x15ca71be, 0x2b73aef0, 0x857d7781,
                                   0x1f352c07, 0x3b6108d7, 0x2d9810a3, 0x0914dff4};
    static const uint32_t text[] = {0x6bc1bee2, 0x2e409f96, 0xe93d7e11, 0x7393172a};
    RCC_AHB2ENR |= RCC_AHB2ENR_AES1EN;
    for (unsigned i = 0; i < 4; i++) {
        (&AES1_KEYR4)[3 - i] = key[i];
        (&AES1_KEYR0)[3 - i] = key[4 + i];
        (&AES1_IVR0)[3 - i] = 0xf0f1f2f3 + i * 0x04040404;
    }
    AES1_CR = 0x40041;
    for (unsigned i = 0; i < 3; i++)
        AES1_DINR = text[i];
    uint32_t start = DWT_CYCCNT;
    AES1_DINR = text[3];
    while (!(AES1_SR & AES1_SR_CCF)) {
    }
    uint32_t cycles = DWT_CYCCNT - start;
    for (unsigned i = 0; i < 4; i++)
        output[i] = __builtin_bswap32(AES1_DOUTR);
    return cycles;
}
"""


@pytest.fixture(scope="module")
def elf():
    functions = "\n".join(f"void {name}(void) {{ {code} }}" for name, (code, _) in CASES.items())
    return build(MAIN + functions + COUNTER_MODE, platform=WB55)


def started(elf, clock=1, **faults):
    machine = Machine(elf, WB55, faults=Faults(**faults), cycle_limit=1_000_000)
    machine.call("hal_setup", clock)
    return machine


@pytest.mark.parametrize("flags", ["-O0", "-O3 -flto"])
def test_clocks_uart_and_memory(flags):
    image = build(MAIN, platform=WB55, flags=flags.split())
    assert run(image, WB55, uart_input=b"\x01\r\xff").output == b"fast\n\x01\r\xff\n"


@pytest.mark.parametrize(("clock", "source", "wait_states"), [(0, 3, 3), (1, 1, 0)])
def test_benchmarks_run_from_the_hsi_without_wait_states(elf, clock, source, wait_states):
    machine = started(elf, 0)
    machine.call("hal_setup", clock)
    assert machine.read(0x58000008, 4)[0] & 3 == source
    assert machine.read(0x58004000, 4)[0] == wait_states


@pytest.mark.long
def test_dead_pll_is_reported(elf):
    with pytest.raises(SimulationError, match="status 1") as caught:
        run(elf, WB55, faults=Faults(dead_pll=True))
    assert caught.value.output == b"ERROR an internal oscillator or the PLL did not start\n"


@pytest.mark.parametrize("clock", [0, 1])
@pytest.mark.parametrize("fault", [None, "seed", "zero"])
def test_random_bytes(elf, clock, fault):
    machine = started(elf, clock, rng=fault, rng_after=8)
    out = machine.allocate(b"\x55" * 32)
    status, data = machine.call("PQCLEAN_randombytes", out, 32).r0, machine.read(out, 32)
    assert (status, data) == (0xFFFFFFFF, bytes(32)) if fault else len(set(data)) > 24


def test_the_engine_gives_nists_block_after_sts_latency(elf):
    machine = started(elf)
    assert 75 + 9 <= machine.call("encrypt").r0 <= 75 + 9 + 16  # a poll and the readings
    assert machine.read("output", 16).hex() == "601ec313775789a5b7a7f504bbf3d228"
    assert machine.read(0x50060020, 4) == (0xFCFDFF00).to_bytes(4, "little")


@pytest.mark.parametrize("name", CASES)
def test_violation(elf, name):
    with pytest.raises(SimulationError) as caught:
        started(elf, 0).call(name)
    assert CASES[name][1] in str(caught.value)
