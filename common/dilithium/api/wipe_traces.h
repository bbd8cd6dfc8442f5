/* Wiping the secrets that C leaves outside any buffer: in dead stack frames and in registers.
 * FIPS 204 section 3.6.3 asks that intermediate values be destroyed. */
#ifndef DILITHIUM_API_WIPE_TRACES_H
#define DILITHIUM_API_WIPE_TRACES_H

#include "../backend/stack_depth.h"

/* This function's frame takes the place of the frames of whatever its caller has called before.
 * Zeroing its own array therefore zeroes what those spilled. It then zeroes the registers that no
 * function restores. */
NEVER_INLINE void wipe_traces(void)
{
    uint32_t dead[STACK_WIPE_BYTES / 4];
    volatile uint32_t *word = dead;
    HIDE_VALUE(word); /* This keeps the loop short, and the frame nothing but the array. */
    DO_NOT_UNROLL
    for (unsigned left = sizeof dead / sizeof dead[0]; left > 0; left--)
        *word++ = 0;
    BACKEND_WIPE_REGISTERS();
}

#endif
