"""Firmware that would fail on the chip fails here, with the cause and the function named."""

import pytest

from dilithium_lowmem.sim import Machine, SimulationError
from tests.support.firmware import build

SEND = "USART2_DR = 'x';"
PLL_OFF = "RCC_CFGR = 0; RCC_CR &= ~RCC_CR_PLLON;"
PLL_ON = "RCC_CR |= RCC_CR_PLLON;"

# Each runs after hal_setup(CLOCK_FAST).
CASES = {
    "uart_unclocked": ("RCC_APB1ENR = 0;" + SEND, "USART2 is unclocked"),
    "gpio_unclocked": ("RCC_AHB1ENR = 0; GPIOA_AFRL = 0;", "GPIOA is unclocked"),
    "rng_unclocked": ("RNG_CR = 4;", "RNG is unclocked"),
    "baud": ("USART2_BRR = 313;" + SEND, "wrong baud rate: USART2 runs at 134185"),
    "baud_after_clock_change": ("RCC_CFGR = 0;" + SEND, "wrong baud rate"),
    "uart_off": ("USART2_CR1 = USART2_CR1_UE;" + SEND, "needs UE and TE"),
    "parity": ("USART2_CR1 |= 1 << 10;" + SEND, "not 8N1"),
    "tx_pin": ("GPIOA_AFRL = 0;" + SEND, "PA2 is not connected"),
    "rx_pin": ("GPIOA_MODER &= ~0xC0; (void)USART2_DR;", "PA3 is not connected"),
    "debug_pins": ("GPIOA_MODER = 0xA0;", "from the debugger"),
    "tx_overrun": (SEND + SEND, "without a check of TXE"),
    "clock_change_while_sending": (SEND + "RCC_CFGR = 0;", "wait for TC"),
    "no_input": ("(void)USART2_DR;", "the input has ended"),
    "wait_states": ("FLASH_ACR = 4;", "168 MHz needs 5, FLASH_ACR has 4"),
    "wait_states_too_late": (
        "uint32_t fast = RCC_CFGR; RCC_CFGR = 0; FLASH_ACR = 0; RCC_CFGR = fast;",
        "too few flash wait states",
    ),
    "apb1_too_fast": ("RCC_CFGR = RCC_CFGR_SW1;", "APB1 clock is 168 MHz"),
    "pll_changed_while_on": ("RCC_PLLCFGR = 0;", "while the PLL is on"),
    "pll_stopped_in_use": ("RCC_CR &= ~RCC_CR_PLLON;", "PLL, which is not running"),
    "pll_input": (PLL_OFF + "RCC_PLLCFGR = 0x07405402;" + PLL_ON, "PLL input is 4 MHz"),
    "pll_q": (PLL_OFF + "RCC_PLLCFGR = 0x04405408;" + PLL_ON, "Q output is 84 MHz"),
    "pll_without_crystal": (PLL_OFF + "RCC_CR = 1;" + PLL_ON, "HSE, is not ready"),
    "rng_not_ready": ("RCC_AHB2ENR = 64; RNG_CR = 4; (void)RNG_DR;", "before RNG_SR"),
    "trace_off": ("DEMCR = 0; (void)DWT_CYCCNT;", "TRCENA is clear"),
    "counter_off": ("DWT_CTRL = 0; (void)DWT_CYCCNT;", "CYCCNTENA is clear"),
    "interrupt": ("SYST_CSR = 3;", "interrupts are not modelled"),
    "fpu": ('REGISTER(0xE000ED88) = 0; __asm__("vmov s0, r0");', "FPU, which is disabled"),
    "unknown_register": ("REGISTER(0x40023880) = 0;", "0x40023880, which is not a modelled"),
    "unmapped_read": ("(void)REGISTER(0x30000004);", "read of unmapped address 0x30000004"),
    "past_ram": ("REGISTER(0x20020000) = 0;", "write to unmapped address 0x20020000"),
    "null": ("(void)REGISTER(zero);", "read of unmapped address 0x00000000"),
    "flash_write": ("REGISTER(0x08000100) = 0;", "write to flash at 0x08000100"),
    "wild_jump": ("((void (*)(void))0x30000001)();", "jump to 0x30000000"),
    "jump_to_ram": ("((void (*)(void))0x20000001)();", "jump to 0x20000000"),
    "even_jump": ("((void (*)(void))(0x08000100 + zero))();", "leaves Thumb state"),
    "undefined": ('__asm__("udf #7");', "`udf #7` faults"),
    "breakpoint": ('__asm__("bkpt #1");', "`bkpt #1` faults"),
    "sleep": ('__asm__("wfi");', "`wfi` faults or halts"),
    "unaligned_ldrd": (
        '__asm__("ldrd r0, r1, [%0]" : : "r"(0x20000002) : "r0", "r1");',
        "faults on an unaligned address",
    ),
    "unaligned_stm": ('__asm__("stm %0, {r4, r5}" : : "r"(0x20000001));', "unaligned address"),
    "big_frame": ("volatile char big[120000]; big[119999] = 1;", "stack overflow"),
    "recursion": ("if (!zero) recursion(); zero = 0;", "stack overflow"),
    "endless": ("for (;;) {}", "limit of 1,000,000 cycles"),
    "error_in_it_block": (
        '__asm__("cmp r0, r0; itt eq; streq r0, [%0]; bxeq lr" : : "r"(0x50060800));',
        "RNG is unclocked",
    ),
}


@pytest.fixture(scope="module")
def elf():
    functions = "\n".join(f"void {name}(void) {{ {code} }}" for name, (code, _) in CASES.items())
    source = f"volatile uint32_t zero;\nint main(void) {{ return 0; }}\n{functions}"
    return build(source, flags=("-O1",))


@pytest.mark.parametrize("name", CASES)
def test_violation(elf, name):
    machine = Machine(elf, cycle_limit=1_000_000)
    machine.call("hal_setup", 0)
    with pytest.raises(SimulationError) as caught:
        machine.call(name)
    assert CASES[name][1] in str(caught.value)
    assert f", in {name} (pc 0x080" in str(caught.value)
