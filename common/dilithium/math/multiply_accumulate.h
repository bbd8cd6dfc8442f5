/* The pointwise product of an entry of A with a transform, added to a 24-bit sum. The entry is
 * taken straight from the bytes of its sampler, so this is also the test of RejNTTPoly. */
#ifndef DILITHIUM_MATH_MULTIPLY_ACCUMULATE_H
#define DILITHIUM_MATH_MULTIPLY_ACCUMULATE_H

#include "../backend/little_endian.h"
#include "field.h"
#include "poly24.h"

/* A candidate is three sampled bytes. CoeffFromThreeBytes (algorithm 14) clears their top bit, and
 * rejects the value if it is q or more. */
enum { CANDIDATE_BYTES = 3 };
#define CANDIDATE_MASK UINT32_C(0x7FFFFF)

/* Returns the i-th of an even number of candidates. Each is read as a word from an even offset,
 * which is quicker than an odd one and stays inside the pair of candidates that it belongs to. */
ALWAYS_INLINE int32_t candidate_in_group(const uint8_t *bytes, unsigned i)
{
    return (int32_t)(load_le(bytes + 3 * i - i % 2, 4) >> 8 * (i % 2) & CANDIDATE_MASK);
}

/* Sets sum[i] += a[i] v[i] / 2^32 mod q, where a[i] is the i-th candidate. It works on four
 * coefficients at a time, and stops before the first four that have a rejected candidate among
 * them. It returns how many coefficients it did. `count` is a positive multiple of 4.
 *
 * It takes any 24-bit sum and a transform v, and gives |sum[i]| < 0.52 q. Its branches depend on A
 * alone, which is public. */
NEVER_INLINE unsigned portable_multiply_accumulate(uint32_t *sum, const uint8_t *a,
                                                   const int32_t *v, unsigned count)
{
    unsigned done = 0;
    DO_NOT_UNROLL
    for (; done < count; done += 4, sum += 3, a += 12, v += 4) {
        int32_t x[4];
        poly24_get4(x, sum);
        UNROLL_8_TIMES
        for (unsigned i = 0; i < 4; i++) {
            int32_t candidate = candidate_in_group(a, i);
            if (candidate >= Q)
                return done;
            x[i] = sum_reduce(sum_add(sum_from(x[i]), candidate, v[i]));
            ASSERT_BELOW(x[i], PERCENT_OF_Q(52));
        }
        poly24_put4(sum, x);
    }
    return done;
}

#ifdef BACKEND_MULTIPLY_ACCUMULATE
unsigned BACKEND_MULTIPLY_ACCUMULATE(uint32_t *sum, const uint8_t *a, const int32_t *v,
                                     unsigned count);
#define multiply_accumulate BACKEND_MULTIPLY_ACCUMULATE
#else
#define multiply_accumulate portable_multiply_accumulate
#endif

/* The same for a public v and a public sum alone. Its time may depend on them, and its results are
 * congruent and within the same bound, but need not be the same words. */
#if BACKEND_HAS_PUBLIC_KERNELS
unsigned BACKEND_PUBLIC_MULTIPLY_ACCUMULATE(uint32_t *sum, const uint8_t *a, const int32_t *v,
                                            unsigned count);
#define multiply_accumulate_public BACKEND_PUBLIC_MULTIPLY_ACCUMULATE
#else
#define multiply_accumulate_public multiply_accumulate
#endif

#endif
