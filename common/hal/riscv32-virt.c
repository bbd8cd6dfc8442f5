/* QEMU's virt board for RISC-V: a 16550 UART, which needs no set-up there, and the machine timer.
 */
#include "platform.h"
#include "qemu.h"

#define UART_THR (*(volatile uint8_t *)0x10000000u)
#define UART_LSR (*(volatile uint8_t *)0x10000005u)
#define UART_LSR_THRE (1u << 5)

#define MTIME_LOW (*(volatile uint32_t *)0x0200BFF8u)

void board_start(void)
{
}

void board_send(uint8_t byte)
{
    UART_THR = byte;
    while (!(UART_LSR & UART_LSR_THRE)) {
    }
}

uint64_t hal_get_time(void)
{
    static uint64_t ticks;

    return extend_counter(&ticks, MTIME_LOW);
}
