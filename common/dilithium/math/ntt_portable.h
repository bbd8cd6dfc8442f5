/* NTT and NTT^-1 (algorithms 41 and 42), built from pairs of layers. The first two layers split a
 * polynomial into four quarters, which the other six transform independently of each other.
 * roots.h lists the roots in the order of their use, and the inverse reads that list backwards.
 *
 * Bounds on |x|, in units of q, for either multiplier:
 *
 *                                            wide    narrow
 *   what a forward layer adds                0.51    1.62
 *   into ntt_top                             1       1
 *   into ntt_quarter                         2.1     6.1
 *   out of it                                5.2     15.9     below 2^27, as sum_add needs
 *   into the inverse                         0.6     0.6
 *   after its layer n, divided by 2^n        0.6     0.76     195 after the last, below 2^31
 *   out of it                                0.66    0.51
 */
#ifndef DILITHIUM_MATH_NTT_PORTABLE_H
#define DILITHIUM_MATH_NTT_PORTABLE_H

#include "ntt_two_layers.h"

/* A part that has one caller. Unrolled code spills less in a function of its own, and a loop takes
 * less flash without one. */
#if BUILT_FOR_SPEED
#define APART_FOR_SPEED NEVER_INLINE
#else
#define APART_FOR_SPEED ALWAYS_INLINE
#endif

/* Layers 1 and 2. */
APART_FOR_SPEED void portable_ntt_top(int32_t poly[N], const int32_t *roots)
{
    two_layers(poly, poly + N, QUARTER, roots);
}

/* Layers 3 to 8 of one quarter. Its three pairs of layers use 3, 12 and 48 roots. */
NEVER_INLINE void portable_ntt_quarter(int32_t quarter[QUARTER], const int32_t *roots)
{
    UNROLL_8_TIMES
    for (unsigned stride = 16, used = 3; stride > 0; stride /= 4, roots += used, used *= 4)
        two_layers(quarter, quarter + QUARTER, stride, roots);
}

/* Undoes those six layers, but for a factor of 64. */
APART_FOR_SPEED void portable_inverse_ntt_quarter(int32_t quarter[QUARTER],
                                                  const int32_t *roots_end)
{
    UNROLL_8_TIMES
    for (unsigned stride = 1, used = 48; stride < QUARTER;
         stride *= 4, roots_end -= used, used /= 4)
        inverse_two_layers(quarter, quarter + QUARTER, stride, roots_end);
}

/* Undoes layers 2 and 1, and scales: see inverse_root_of_block. */
APART_FOR_SPEED void portable_inverse_ntt_top(int32_t poly[N], const int32_t *roots_end)
{
    inverse_two_layers(poly, poly + N, QUARTER, roots_end);
    factor scale = factor_of(roots_end[-5]);
    DO_NOT_UNROLL
    for (int32_t *x = poly; x != poly + N / 2; x++) {
        x[0] = tighten(barrett_mul(x[0], scale));
        x[N / 2] = tighten(x[N / 2]);
    }
}

/* The inverse transform times 2^32, which cancels the division by 2^32 in a pointwise product. */
NEVER_INLINE void portable_inverse_ntt(int32_t poly[N], const int32_t *roots_end)
{
    DO_NOT_UNROLL
    for (int32_t *x = poly; x != poly + N; x += QUARTER, roots_end -= QUARTER - 1)
        portable_inverse_ntt_quarter(x, roots_end);
    portable_inverse_ntt_top(poly, roots_end);
}

#endif
