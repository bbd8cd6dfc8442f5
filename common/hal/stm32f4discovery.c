/* The STM32F4 Discovery: an STM32F407 with an 8 MHz crystal, and USART2 on PA2 (TX), PA3 (RX). */
#include "stm32.h"
#include "stm32f407.h"

#define HSI_HZ 16000000u
#define LATENCY_BITS 3
#define CLOCK_ERROR "ERROR the 8 MHz crystal or the PLL did not start"

enum { APB_DIV1 = 0, APB_DIV2 = 4, APB_DIV4 = 5 };
enum { GPIO_AF_USART2 = 7 };

/* The core runs at n / p MHz and the RNG at n / q MHz, from the crystal divided down to 1 MHz. */
#define PLL(n, p, q)                                                                   \
    (RCC_PLLCFGR_PLLSRC | 8u << RCC_PLLCFGR_PLLM0_Pos | (n) << RCC_PLLCFGR_PLLN0_Pos | \
     ((p) / 2 - 1) << RCC_PLLCFGR_PLLP0_Pos | (q) << RCC_PLLCFGR_PLLQ0_Pos)
#define PLL_RESERVED 0xF0BC8000u /* these bits must keep their reset value */
#define BUSES(apb1, apb2) ((apb1) << RCC_CFGR_PPRE1_Pos | (apb2) << RCC_CFGR_PPRE2_Pos)

struct clock_plan {
    uint32_t pll, buses, wait_states, apb1_hz;
};

/* pqm4's two clocks. The regulator resets to scale 1, which 168 MHz needs. */
static const struct clock_plan plans[] = {
    [CLOCK_FAST] = {PLL(336u, 2u, 7u), BUSES(APB_DIV4, APB_DIV2), 5, 42000000},
    [CLOCK_BENCHMARK] = {PLL(192u, 8u, 4u), BUSES(APB_DIV2, APB_DIV1), 0, 12000000},
};

const uint32_t board_reset_hz = HSI_HZ;

/* Revision A does not support the prefetch, and gives the STM32F2's device id in place of 0x413.
 * Both are in ST's errata sheet, ES0182. */
static bool has_prefetch(void)
{
    return (DBG_DBGMCU_IDCODE >> DBG_DBGMCU_IDCODE_DEV_ID_Pos & 0xFFFu) != 0x411u;
}

/* Returns NULL, or an error line while still running from the 16 MHz internal oscillator. */
static const char *start_clocks(const struct clock_plan *plan)
{
    const uint32_t source = RCC_CFGR_SWS1 | RCC_CFGR_SWS0;
    const uint32_t acr = plan->wait_states << FLASH_ACR_LATENCY_Pos | FLASH_ACR_ICEN |
                         FLASH_ACR_DCEN | (has_prefetch() ? FLASH_ACR_PRFTEN : 0);

    /* The PLL may be changed only while it is off, and stopped only while it is unused. */
    RCC_CFGR &= ~RCC_CFGR_SW1;
    if (!becomes(&RCC_CFGR, source, 0))
        return CLOCK_ERROR;
    RCC_CFGR = 0;
    RCC_CR = (RCC_CR & ~RCC_CR_PLLON) | RCC_CR_HSEON;
    if (!becomes(&RCC_CR, RCC_CR_PLLRDY | RCC_CR_HSERDY, RCC_CR_HSERDY))
        return CLOCK_ERROR;

    RCC_PLLCFGR = (RCC_PLLCFGR & PLL_RESERVED) | plan->pll;
    RCC_CR |= RCC_CR_PLLON;
    if (!becomes(&RCC_CR, RCC_CR_PLLRDY, RCC_CR_PLLRDY))
        return CLOCK_ERROR;
    FLASH_ACR = acr;
    if (!wait_states_become(&FLASH_ACR, LATENCY_BITS, plan->wait_states))
        return WAIT_STATES_ERROR;

    RCC_CFGR = plan->buses;
    RCC_CFGR |= RCC_CFGR_SW1;
    if (becomes(&RCC_CFGR, source, RCC_CFGR_SWS1))
        return NULL;
    RCC_CFGR = 0;
    return CLOCK_ERROR;
}

static void start_uart(uint32_t apb1_hz)
{
    RCC_AHB1ENR |= RCC_AHB1ENR_GPIOAEN;
    RCC_APB1ENR |= RCC_APB1ENR_USART2EN;
    (void)RCC_APB1ENR; /* a clock takes two bus cycles to arrive */

    USART2_CR1 = 0;
    USART2_BRR = (apb1_hz + BAUD / 2) / BAUD;
    USART2_CR1 = USART2_CR1_UE | USART2_CR1_TE | USART2_CR1_RE;

    /* The pins come last, so that the line is idle from the moment it is driven. */
    set_field(&GPIOA_AFRL, GPIOA_AFRL_AFRL2_Pos, 4, GPIO_AF_USART2);
    set_field(&GPIOA_AFRL, GPIOA_AFRL_AFRL3_Pos, 4, GPIO_AF_USART2);
    set_field(&GPIOA_PUPDR, GPIOA_PUPDR_PUPDR3_Pos, 2, GPIO_PULL_UP);
    set_field(&GPIOA_MODER, GPIOA_MODER_MODER2_Pos, 2, GPIO_ALTERNATE);
    set_field(&GPIOA_MODER, GPIOA_MODER_MODER3_Pos, 2, GPIO_ALTERNATE);
}

const char *board_start(enum clock_mode clock)
{
    const char *error = start_clocks(&plans[clock]);

    start_uart(error ? HSI_HZ : plans[clock].apb1_hz);
    return error;
}

bool board_uart_started(void)
{
    return (RCC_APB1ENR & RCC_APB1ENR_USART2EN) != 0;
}

const struct uart board_uart = {
    .status = &USART2_SR,
    .transmit = &USART2_DR,
    .receive = &USART2_DR,
    .has_room = USART2_SR_TXE,
    .all_sent = USART2_SR_TC,
    .has_input = USART2_SR_RXNE,
    .overrun = USART2_SR_ORE,
};
