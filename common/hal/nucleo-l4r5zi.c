/* The Nucleo-L4R5ZI: an STM32L4R5 on its internal oscillators, with LPUART1 on PG7 (TX) and
 * PG8 (RX), which the board wires to its ST-LINK.
 *
 * The selectors' values, the wait states and the half-speed step around 80 MHz were compared with
 * ST's stm32l4xx_hal_driver (commit a9f8b8a). */
#include "stm32.h"
#include "stm32l4r5.h"

#define MSI_HZ 4000000u
#define HSI_HZ 16000000u
#define SETTLING_READS 80u /* of a cycle or more each: over 1 us at 60 MHz */
#define LATENCY_BITS 4
#define CLOCK_ERROR "ERROR an internal oscillator or the PLL did not start"

enum { SOURCE_HSI = 1, SOURCE_PLL = 3, SOURCE_MASK = 3 };
enum { AHB_DIV1 = 0, AHB_DIV2 = 8 };
enum { PLL_FROM_HSI = 2, UART_FROM_APB1 = 0, UART_FROM_HSI = 2, GPIO_AF_LPUART1 = 8 };

/* The core runs at 16 n / r MHz. M's field stays 0, which divides by 1. */
#define PLL(n, r)                                                                                \
    (PLL_FROM_HSI << RCC_PLLCFGR_PLLSRC_Pos | (n) << RCC_PLLCFGR_PLLN_Pos | RCC_PLLCFGR_PLLREN | \
     ((r) / 2 - 1) << RCC_PLLCFGR_PLLR_Pos)

struct clock_plan {
    uint32_t pll, wait_states, regulator;
};

/* pqm4's two clocks. The regulator resets to range 1; clearing R1MODE boosts it for 120 MHz. */
static const struct clock_plan plans[] = {
    [CLOCK_FAST] = {PLL(15u, 2u), 5, 0},
    [CLOCK_BENCHMARK] = {PLL(10u, 8u), 0, PWR_CR5_R1MODE},
};

const uint32_t board_reset_hz = MSI_HZ;

static void settle(void)
{
    for (uint32_t i = 0; i < SETTLING_READS; i++)
        (void)RCC_CFGR;
}

/* The regulator cannot follow a jump across 80 MHz, so every switch is made at half speed. */
static bool switch_to(uint32_t source)
{
    set_field(&RCC_CFGR, RCC_CFGR_HPRE_Pos, 4, AHB_DIV2);
    settle();
    set_field(&RCC_CFGR, RCC_CFGR_SW_Pos, 2, source);
    bool switched = becomes(&RCC_CFGR, SOURCE_MASK << RCC_CFGR_SWS_Pos, source << RCC_CFGR_SWS_Pos);
    settle();
    set_field(&RCC_CFGR, RCC_CFGR_HPRE_Pos, 4, AHB_DIV1);
    return switched;
}

/* Returns NULL, or an error line. */
static const char *start_clocks(const struct clock_plan *plan)
{
    const uint32_t acr = plan->wait_states << FLASH_ACR_LATENCY_Pos | FLASH_ACR_PRFTEN |
                         FLASH_ACR_ICEN | FLASH_ACR_DCEN;

    /* The PLL may be changed only while it is off, and stopped only while it is unused. */
    RCC_CR |= RCC_CR_HSION;
    if (!becomes(&RCC_CR, RCC_CR_HSIRDY, RCC_CR_HSIRDY) || !switch_to(SOURCE_HSI))
        return CLOCK_ERROR;
    RCC_CR &= ~RCC_CR_PLLON;
    if (!becomes(&RCC_CR, RCC_CR_PLLRDY, 0))
        return CLOCK_ERROR;

    PWR_CR5 = plan->regulator;
    RCC_PLLCFGR = plan->pll;
    RCC_CR |= RCC_CR_PLLON;
    RCC_CRRCR |= RCC_CRRCR_HSI48ON; /* the RNG's clock, as selected at reset */
    if (!becomes(&RCC_CR, RCC_CR_PLLRDY, RCC_CR_PLLRDY) ||
        !becomes(&RCC_CRRCR, RCC_CRRCR_HSI48RDY, RCC_CRRCR_HSI48RDY))
        return CLOCK_ERROR;
    FLASH_ACR = acr;
    if (!wait_states_become(&FLASH_ACR, LATENCY_BITS, plan->wait_states))
        return WAIT_STATES_ERROR;
    return switch_to(SOURCE_PLL) ? NULL : CLOCK_ERROR;
}

/* The UART runs from the HSI whatever the core does. Without it, the core is still on the MSI. */
static void start_uart(void)
{
    const bool has_hsi = (RCC_CR & RCC_CR_HSIRDY) != 0;

    PWR_CR2 |= PWR_CR2_IOSV; /* PG2 to PG15 have a supply of their own, isolated at reset */
    RCC_AHB2ENR |= RCC_AHB2ENR_GPIOGEN;
    RCC_APB1ENR2 |= RCC_APB1ENR2_LPUART1EN;
    (void)RCC_APB1ENR2; /* a clock takes two bus cycles to arrive */

    LPUART1_CR1 = 0;
    set_field(&RCC_CCIPR, RCC_CCIPR_LPUART1SEL_Pos, 2, has_hsi ? UART_FROM_HSI : UART_FROM_APB1);
    LPUART1_BRR = (256u * (has_hsi ? HSI_HZ : MSI_HZ) + BAUD / 2) / BAUD; /* under 2^32 */
    LPUART1_CR1 = LPUART1_CR1_UE | LPUART1_CR1_TE | LPUART1_CR1_RE;

    /* The pins come last, so that the line is idle from the moment it is driven. */
    set_field(&GPIOG_AFRL, GPIOG_AFRL_AFSEL7_Pos, 4, GPIO_AF_LPUART1);
    set_field(&GPIOG_AFRH, GPIOG_AFRH_AFSEL8_Pos, 4, GPIO_AF_LPUART1);
    set_field(&GPIOG_PUPDR, GPIOG_PUPDR_PUPD8_Pos, 2, GPIO_PULL_UP);
    set_field(&GPIOG_MODER, GPIOG_MODER_MODE7_Pos, 2, GPIO_ALTERNATE);
    set_field(&GPIOG_MODER, GPIOG_MODER_MODE8_Pos, 2, GPIO_ALTERNATE);
}

const char *board_start(enum clock_mode clock)
{
    RCC_APB1ENR1 |= RCC_APB1ENR1_PWREN;
    (void)RCC_APB1ENR1;

    const char *error = start_clocks(&plans[clock]);
    start_uart();
    return error;
}

bool board_uart_started(void)
{
    return (RCC_APB1ENR2 & RCC_APB1ENR2_LPUART1EN) != 0;
}

const struct uart board_uart = {
    .status = &LPUART1_ISR,
    .transmit = &LPUART1_TDR,
    .receive = &LPUART1_RDR,
    .has_room = LPUART1_ISR_TXE_TXFNF,
    .all_sent = LPUART1_ISR_TC,
    .has_input = LPUART1_ISR_RXNE_RXFNE,
    .overrun = LPUART1_ISR_ORE,
};
