/* What the test programs of this folder share: a call on a stack of its own, and their output. */
#ifndef CALLS_H
#define CALLS_H

#include <stddef.h>
#include <stdint.h>

#include "dilithium.h"
#include "hal.h"

/* The integer registers and flags, 32 words of the FPU or of Helium, and two status words. */
#define RECORD_WORDS (32 + 32 + 2)

/* What the last call_and_record() found. The files calls_*.S give the order. */
extern uint32_t recorded_registers[RECORD_WORDS];

/* Calls the function on the given stack, with every register that is free to choose set to zero.
 * Records all registers as the function left them, and returns its result. */
dilithium_status call_and_record(dilithium_status (*function)(void), void *stack_top);

static inline void send_word(const char *label, uint32_t value)
{
    char line[64], *out = line;

    while (*label != '\0')
        *out++ = *label++;
    *out++ = '=';
    for (int shift = 28; shift >= 0; shift -= 4)
        *out++ = "0123456789abcdef"[(value >> shift) & 15];
    *out = '\0';
    hal_send_str(line);
}

/* This is FNV-1a, which any change of a single byte changes. */
static inline uint32_t digest(const void *start, size_t length)
{
    uint32_t hash = 2166136261u;

    for (const uint8_t *byte = start; length > 0; length--)
        hash = (hash ^ *byte++) * 16777619u;
    return hash;
}

#endif
