/* One layer of NTT and of NTT^-1: the loop over `start` in algorithms 41 and 42. A layer works on
 * the coefficients from x up to end, in blocks of twice `half`, which is the standard's `len`. */
#ifndef DILITHIUM_MATH_NTT_LAYER_H
#define DILITHIUM_MATH_NTT_LAYER_H

#include "field.h"

/* The table of roots is ordered for kernels that do two layers at once. It has them in threes: the
 * root of a block, and then those of its two halves in the next layer. So a layer with half = 2, 8,
 * 32 or 128 takes every third root, and any other steps by 1 and by 2 in turn. This takes the last
 * step, or 0 at the start, and returns the next. */
ALWAYS_INLINE unsigned root_step(unsigned half, unsigned last)
{
    return half & 0xAA ? 3 : last == 1 ? 2 : 1;
}

/* Algorithm 41, lines 12 to 14. The bound on |x| grows by the size of one product. */
ALWAYS_INLINE void butterfly(int32_t *x, int32_t *y, factor z)
{
    int32_t a = *x, product = barrett_mul(*y, z);
    *x = a + product;
    *y = a - product;
}

/* Algorithm 42, lines 12 to 15, which undo that but for a factor of 2. The bound on |x| doubles, or
 * becomes that of a product if this is larger. */
ALWAYS_INLINE void inverse_butterfly(int32_t *x, int32_t *y, factor z)
{
    int32_t a = *x, b = *y;
    *x = a + b;
    *y = barrett_mul(b - a, z);
}

NEVER_INLINE void portable_ntt_layer(int32_t *x, const int32_t *end, unsigned half,
                                     const int32_t *root)
{
    for (unsigned step = 0;; root += step = root_step(half, step)) {
        factor z = factor_of(*root);
        int32_t *y = x + half;
        DO_NOT_UNROLL
        for (const int32_t *middle = y; x != middle; x++, y++)
            butterfly(x, y, z);
        if ((x = y) == end)
            return;
    }
}

/* It reads the roots backwards. */
NEVER_INLINE void portable_inverse_ntt_layer(int32_t *x, const int32_t *end, unsigned half,
                                             const int32_t *root)
{
    for (unsigned step = 0;; root -= step = root_step(half, step)) {
        factor z = factor_of(*root);
        int32_t *y = x + half;
        DO_NOT_UNROLL
        for (const int32_t *middle = y; x != middle; x++, y++)
            inverse_butterfly(x, y, z);
        if ((x = y) == end)
            return;
    }
}

#ifdef BACKEND_NTT_LAYER
void BACKEND_NTT_LAYER(int32_t *x, const int32_t *end, unsigned half, const int32_t *root);
void BACKEND_INVERSE_NTT_LAYER(int32_t *x, const int32_t *end, unsigned half, const int32_t *root);
#define ntt_layer BACKEND_NTT_LAYER
#define inverse_ntt_layer BACKEND_INVERSE_NTT_LAYER
#else
#define ntt_layer portable_ntt_layer
#define inverse_ntt_layer portable_inverse_ntt_layer
#endif

#endif
