/* Polynomials at 24 bits a coefficient, which take 768 bytes where 32 bits would take 1,024.
 *
 * Three words hold four signed values. The first three values fill the top 24 bits of a word each,
 * from where one shift fetches them. The fourth is spread over the low bytes of the three words. */
#ifndef DILITHIUM_MATH_POLY24_H
#define DILITHIUM_MATH_POLY24_H

#include "../base/parameters.h"

enum { POLY24_WORDS = N / 4 * 3, POLY24_BYTES = 4 * POLY24_WORDS };

typedef struct {
    uint32_t words[POLY24_WORDS];
} poly24;

INLINE_FOR_SPEED void poly24_get4(int32_t x[4], const uint32_t words[3])
{
    uint32_t w0 = words[0], w1 = words[1], w2 = words[2];
    x[0] = (int32_t)w0 >> 8;
    x[1] = (int32_t)w1 >> 8;
    x[2] = (int32_t)w2 >> 8;
    x[3] = (int32_t)((w0 & 0xFF) | (w1 & 0xFF) << 8) | (int32_t)(w2 << 24) >> 8;
}

/* Requires -2^23 <= x[i] < 2^23. */
INLINE_FOR_SPEED void poly24_put4(uint32_t words[3], const int32_t x[4])
{
    uint32_t x0 = (uint32_t)x[0], x1 = (uint32_t)x[1], x2 = (uint32_t)x[2], x3 = (uint32_t)x[3];
    ASSERT(((x0 + 0x800000) | (x1 + 0x800000) | (x2 + 0x800000) | (x3 + 0x800000)) >> 24 == 0);
    words[0] = x0 << 8 | (x3 & 0xFF);
    words[1] = x1 << 8 | (x3 >> 8 & 0xFF);
    words[2] = x2 << 8 | (x3 >> 16 & 0xFF);
}

/* The input may be the last 768 bytes of the output, since it is read ahead of the writing. */
NEVER_INLINE void poly24_load(int32_t out[N], const uint32_t *in)
{
    UNROLL_TWICE
    for (const int32_t *end = out + N; out != end; out += 4, in += 3)
        poly24_get4(out, in);
}

#endif
