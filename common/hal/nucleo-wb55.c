/* The P-NUCLEO-WB55: an STM32WB55's Cortex-M4 on its internal oscillators, with USART1 on PB6 (TX)
 * and PB7 (RX), which the board wires to its ST-LINK. The radio's core stays off.
 *
 * The selectors' values, the PLL's ranges and the wait states were compared with ST's
 * stm32wbxx_hal_driver (commit 5d26b37). */
#include "stm32.h"
#include "stm32wb55.h"

#define MSI_HZ 4000000u
#define HSI_HZ 16000000u
#define LATENCY_BITS 3
#define CLOCK_ERROR "ERROR an internal oscillator or the PLL did not start"

enum { SOURCE_HSI = 1, SOURCE_PLL = 3, SOURCE_MASK = 3, AHB_DIV2 = 8 };
enum { PLL_FROM_HSI = 2, UART_FROM_APB2 = 0, UART_FROM_HSI = 2, GPIO_AF_USART1 = 7 };

const uint32_t board_reset_hz = MSI_HZ;

static bool switch_to(uint32_t source)
{
    set_field(&RCC_CFGR, RCC_CFGR_SW_Pos, 2, source);
    return becomes(&RCC_CFGR, SOURCE_MASK << RCC_CFGR_SWS_Pos, source << RCC_CFGR_SWS_Pos);
}

static bool set_wait_states(uint32_t count)
{
    FLASH_ACR |= FLASH_ACR_PRFTEN; /* the caches are on from reset */
    set_field(&FLASH_ACR, FLASH_ACR_LATENCY_Pos, LATENCY_BITS, count);
    return wait_states_become(&FLASH_ACR, LATENCY_BITS, count);
}

/* 16 MHz * 8 / 2. The other core's bus may have half of that at most, even while it is off. */
static bool switch_to_64_mhz(void)
{
    RCC_PLLCFGR = PLL_FROM_HSI << RCC_PLLCFGR_PLLSRC_Pos | 8u << RCC_PLLCFGR_PLLN_Pos |
                  (2u - 1) << RCC_PLLCFGR_PLLR_Pos | RCC_PLLCFGR_PLLREN;
    RCC_CR |= RCC_CR_PLLON;
    set_field(&RCC_EXTCFGR, RCC_EXTCFGR_C2HPRE_Pos, 4, AHB_DIV2);
    return becomes(&RCC_CR, RCC_CR_PLLRDY, RCC_CR_PLLRDY) &&
           becomes(&RCC_EXTCFGR, RCC_EXTCFGR_C2HPREF, RCC_EXTCFGR_C2HPREF) && switch_to(SOURCE_PLL);
}

/* Returns NULL, or an error line. Benchmarks run straight from the HSI: flash needs no wait states
 * up to 18 MHz. */
static const char *start_clocks(enum clock_mode clock)
{
    RCC_CR |= RCC_CR_HSION;
    RCC_CRRCR |= RCC_CRRCR_HSI48ON; /* the RNG's clock, as selected at reset */
    if (!becomes(&RCC_CR, RCC_CR_HSIRDY, RCC_CR_HSIRDY) || !switch_to(SOURCE_HSI))
        return CLOCK_ERROR;
    RCC_CR &= ~RCC_CR_PLLON; /* it may be changed only while it is off */
    if (!becomes(&RCC_CR, RCC_CR_PLLRDY, 0) ||
        !becomes(&RCC_CRRCR, RCC_CRRCR_HSI48RDY, RCC_CRRCR_HSI48RDY))
        return CLOCK_ERROR;
    if (!set_wait_states(clock == CLOCK_FAST ? 3 : 0))
        return WAIT_STATES_ERROR;
    if (clock == CLOCK_FAST && !switch_to_64_mhz())
        return CLOCK_ERROR;
    return NULL;
}

/* The UART runs from the HSI whatever the core does. Without it, the core is still on the MSI. */
static void start_uart(void)
{
    const bool has_hsi = (RCC_CR & RCC_CR_HSIRDY) != 0;

    RCC_AHB2ENR |= RCC_AHB2ENR_GPIOBEN;
    RCC_APB2ENR |= RCC_APB2ENR_USART1EN;
    (void)RCC_APB2ENR; /* a clock takes two bus cycles to arrive */

    USART1_CR1 = 0;
    set_field(&RCC_CCIPR, RCC_CCIPR_USART1SEL_Pos, 2, has_hsi ? UART_FROM_HSI : UART_FROM_APB2);
    USART1_BRR = ((has_hsi ? HSI_HZ : MSI_HZ) + BAUD / 2) / BAUD;
    USART1_CR1 = USART1_CR1_UE | USART1_CR1_TE | USART1_CR1_RE;

    /* The pins come last, so that the line is idle from the moment it is driven. */
    set_field(&GPIOB_AFRL, GPIOB_AFRL_AFSEL6_Pos, 4, GPIO_AF_USART1);
    set_field(&GPIOB_AFRL, GPIOB_AFRL_AFSEL7_Pos, 4, GPIO_AF_USART1);
    set_field(&GPIOB_PUPDR, GPIOB_PUPDR_PUPD7_Pos, 2, GPIO_PULL_UP);
    set_field(&GPIOB_MODER, GPIOB_MODER_MODE6_Pos, 2, GPIO_ALTERNATE);
    set_field(&GPIOB_MODER, GPIOB_MODER_MODE7_Pos, 2, GPIO_ALTERNATE);
}

const char *board_start(enum clock_mode clock)
{
    const char *error = start_clocks(clock);
    start_uart();
    return error;
}

bool board_uart_started(void)
{
    return (RCC_APB2ENR & RCC_APB2ENR_USART1EN) != 0;
}

const struct uart board_uart = {
    .status = &USART1_ISR,
    .transmit = &USART1_TDR,
    .receive = &USART1_RDR,
    .has_room = USART1_ISR_TXE,
    .all_sent = USART1_ISR_TC,
    .has_input = USART1_ISR_RXNE,
    .overrun = USART1_ISR_ORE,
};
