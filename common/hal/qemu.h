/* Between qemu.c, which is the HAL of every emulated board, and each board's UART and timer. */
#ifndef QEMU_H
#define QEMU_H

#include "hal.h"

#define BAUD 38400u

/* Starts the UART and the timer. */
void board_start(void);

/* Returns once the UART has taken the byte. */
void board_send(uint8_t byte);

/* Asks the emulator for a service of Arm's semihosting specification, which RISC-V shares. */
#if defined(__riscv)
static inline uint32_t semihost(uint32_t operation, const uint32_t *arguments)
{
    register uint32_t a0 __asm__("a0") = operation;
    register const uint32_t *a1 __asm__("a1") = arguments;

    /* The two shifts mark the breakpoint as a request. All three must be uncompressed, and lie in
     * one page. */
    __asm__ volatile(".balign 16\n .option push\n .option norvc\n"
                     "slli zero, zero, 31\n ebreak\n srai zero, zero, 7\n .option pop"
                     : "+r"(a0)
                     : "r"(a1)
                     : "memory");
    return a0;
}
#else
static inline uint32_t semihost(uint32_t operation, const uint32_t *arguments)
{
    register uint32_t r0 __asm__("r0") = operation;
    register const uint32_t *r1 __asm__("r1") = arguments;

    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
    return r0;
}
#endif

#endif
