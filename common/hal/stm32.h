/* Between stm32.c, which is the HAL of every STM32 board, and each board's clocks and pins. */
#ifndef STM32_H
#define STM32_H

#include <stdbool.h>

#include "hal.h"

#define BAUD 38400u
#define CLOCK_POLLS 1000000u /* over 0.25 s at 16 MHz; a crystal needs about 2 ms */

#define WAIT_STATES_ERROR "ERROR the flash did not accept its wait states"

enum { GPIO_ALTERNATE = 2, GPIO_PULL_UP = 1 };

struct uart {
    volatile uint32_t *status, *transmit, *receive;
    uint32_t has_room, all_sent, has_input, overrun; /* flags in status */
};

extern const struct uart board_uart;
extern const uint32_t board_reset_hz;

/* Starts the clocks and the UART. Returns NULL, or an error line that the UART can still send. */
const char *board_start(enum clock_mode clock);

bool board_uart_started(void);

static inline bool becomes(const volatile uint32_t *reg, uint32_t mask, uint32_t value)
{
    for (uint32_t i = 0; i < CLOCK_POLLS; i++)
        if ((*reg & mask) == value)
            return true;
    return false;
}

static inline void set_field(volatile uint32_t *reg, unsigned position, unsigned width,
                             uint32_t value)
{
    *reg = (*reg & ~(((1u << width) - 1) << position)) | value << position;
}

/* The clock may change only once the wait states, in the lowest `width` bits of FLASH_ACR, read
 * back as `count`. As in ST's drivers, nothing waits for the prefetch or cache bits beside them:
 * those affect only the speed. */
static inline bool wait_states_become(const volatile uint32_t *acr, unsigned width, uint32_t count)
{
    return becomes(acr, (1u << width) - 1, count);
}

#endif
