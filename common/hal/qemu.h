/* Between qemu.c, which is the HAL of every emulated board, and each board's UART and timer. */
#ifndef QEMU_H
#define QEMU_H

#include "hal.h"
#include "semihosting.h"

#define BAUD 38400u

/* Starts the UART and the timer. */
void board_start(void);

/* Returns once the UART has taken the byte. */
void board_send(uint8_t byte);

#endif
