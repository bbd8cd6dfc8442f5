/* QEMU's virt board for RISC-V: a 16550 UART, which needs no set-up there, and for a clock the
 * count of retired instructions. QEMU keeps that count only under -icount. */
#include "platform.h"
#include "qemu.h"

#define UART_THR (*(volatile uint8_t *)0x10000000u)
#define UART_LSR (*(volatile uint8_t *)0x10000005u)
#define UART_LSR_THRE (1u << 5)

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
    static uint64_t instructions;
    uint32_t low;

    /* This is csrr of minstret, spelt so that -march need not name Zicsr. */
    __asm__ volatile(".insn i SYSTEM, 2, %0, zero, 0xB02 - 0x1000" : "=r"(low));
    return extend_counter(&instructions, low);
}
