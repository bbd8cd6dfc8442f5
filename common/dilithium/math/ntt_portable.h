/* NTT and NTT^-1 (algorithms 41 and 42), built from single layers. The first two layers split a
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

#include "ntt_layer.h"

/* Two layers, on blocks of 4 * stride coefficients. */
INLINE_FOR_SPEED void two_layers(int32_t *x, const int32_t *end, unsigned stride,
                                 const int32_t *roots)
{
    ntt_layer(x, end, 2 * stride, roots);
    ntt_layer(x, end, stride, roots + 1);
}

/* Layers 1 and 2. */
NEVER_INLINE void portable_ntt_top(int32_t poly[N], const int32_t *roots)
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

/* The inverse transform times 2^32, which cancels the division by 2^32 in a pointwise product. */
NEVER_INLINE void portable_inverse_ntt(int32_t poly[N], const int32_t *roots_end)
{
    const int32_t *roots = roots_end;
    DO_NOT_UNROLL
    for (int32_t *x = poly; x != poly + N; x += QUARTER) {
        UNROLL_8_TIMES
        for (unsigned stride = 1, used = 48; stride < QUARTER;
             stride *= 4, roots -= used, used /= 4) {
            inverse_ntt_layer(x, x + QUARTER, stride, roots - 1);
            inverse_ntt_layer(x, x + QUARTER, 2 * stride, roots - 3);
        }
    }
    /* Algorithm 42 ends by multiplying everything by 1/256, which here is the scale 2^32 / 256. The
     * table begins with that scale, and with the last layer's root times the scale. So the products
     * of the last layer are scaled already, and only its sums remain to be. */
    inverse_ntt_layer(poly, poly + N, QUARTER, roots - 1);
    inverse_ntt_layer(poly, poly + N, N / 2, roots - 4);
    factor scale = factor_of(roots[-5]);
    DO_NOT_UNROLL
    for (int32_t *x = poly; x != poly + N / 2; x++) {
        x[0] = tighten(barrett_mul(x[0], scale));
        x[N / 2] = tighten(x[N / 2]);
    }
}

#endif
