/* The inner loop of the sparse product: adds up to four runs of words to a run of sums. */
#ifndef DILITHIUM_MATH_ADD_WINDOWS_H
#define DILITHIUM_MATH_ADD_WINDOWS_H

#include "../backend/backend.h"
#include "../base/parameters.h"

enum { WINDOW_WORDS = N / 4, MAX_WINDOWS = 4 };

/* Adds windows[j][i] to sums[i] modulo 2^32, for every j below `count`, which is from 1 to 4. */
NEVER_INLINE void portable_add_windows(uint32_t sums[WINDOW_WORDS],
                                       const uint32_t *const windows[MAX_WINDOWS], unsigned count)
{
    if (BUILT_FOR_SPEED && count == 4) {
        const uint32_t *a = windows[0], *b = windows[1], *c = windows[2], *d = windows[3];
        UNROLL_8_TIMES
        for (unsigned i = 0; i < WINDOW_WORDS; i++)
            sums[i] += a[i] + b[i] + c[i] + d[i];
        return;
    }
    DO_NOT_UNROLL
    for (unsigned j = 0; j < count; j++) {
        const uint32_t *window = windows[j];
        UNROLL_8_TIMES
        for (unsigned i = 0; i < WINDOW_WORDS; i++)
            sums[i] += window[i];
    }
}

#ifdef BACKEND_ADD_WINDOWS
void BACKEND_ADD_WINDOWS(uint32_t *sums, const uint32_t *const *windows, unsigned count);
#define add_windows BACKEND_ADD_WINDOWS
#else
#define add_windows portable_add_windows
#endif

#endif
