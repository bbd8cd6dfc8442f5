/* Output, input and exit by Arm's semihosting, which RISC-V shares. QEMU serves these requests, and
 * so does OpenOCD, which halts the core for each. Without either of them, a request is a fault. */
#ifndef SEMIHOSTING_H
#define SEMIHOSTING_H

#include "hal.h"

enum {
    SEMIHOST_OPEN = 0x01,
    SEMIHOST_WRITE = 0x05,
    SEMIHOST_READ = 0x06,
    SEMIHOST_EXIT_EXTENDED = 0x20
};
enum { SEMIHOST_FOR_READING = 0, SEMIHOST_FOR_WRITING = 4 };
#define SEMIHOST_APPLICATION_EXIT 0x20026u

/* Asks for one service, and returns its answer. */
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

/* Returns a handle of the host's standard input or output. It is never 0. */
static inline uint32_t semihost_open_console(uint32_t mode)
{
    const uint32_t request[3] = {(uint32_t) ":tt", mode, 3 /* the name's length */};

    return semihost(SEMIHOST_OPEN, request);
}

/* A request takes a debugger milliseconds, so the line feed travels with the text. */
static inline void semihost_send_line(const char *text)
{
    static uint32_t output;
    char piece[128];

    if (output == 0)
        output = semihost_open_console(SEMIHOST_FOR_WRITING);
    for (int has_ended = 0; !has_ended;) {
        size_t length = 0;
        while (length < sizeof piece && !has_ended) {
            has_ended = *text == '\0';
            piece[length++] = has_ended ? '\n' : *text++;
        }
        const uint32_t request[3] = {output, (uint32_t)piece, length};
        semihost(SEMIHOST_WRITE, request);
    }
}

static inline void semihost_receive(void *out, size_t length)
{
    static uint32_t input;

    if (input == 0)
        input = semihost_open_console(SEMIHOST_FOR_READING);
    for (size_t missing = length; missing > 0;) {
        const uint32_t request[3] = {input, (uint32_t)out + (length - missing), missing};
        size_t unread = semihost(SEMIHOST_READ, request);
        if (unread >= missing) {
            hal_send_str("ERROR the input has ended");
            hal_exit(1);
        }
        missing = unread;
    }
}

/* Makes status the exit status of QEMU or OpenOCD. */
static inline void semihost_exit(int status)
{
    const uint32_t request[2] = {SEMIHOST_APPLICATION_EXIT, (uint32_t)status};

    semihost(SEMIHOST_EXIT_EXTENDED, request);
}

#endif
