/* Two layers of NTT and of NTT^-1, on the coefficients from x up to end, in blocks of 4 * stride.
 * A block has three roots: its own, and then those of its two halves in the next layer.
 *
 * Four coefficients that lie a stride apart meet only each other in these two layers. So they can
 * be loaded once, go through four butterflies and be stored once, which halves the accesses. The
 * results are the very words that two single layers give. */
#ifndef DILITHIUM_MATH_NTT_TWO_LAYERS_H
#define DILITHIUM_MATH_NTT_TWO_LAYERS_H

#include "ntt_layer.h"

/* Algorithm 42 ends by multiplying everything by 1/256, which here is the scale 2^32 / 256. The
 * table begins with that scale, and with the last layer's root times the scale. The last layer
 * takes that in the place of its own root, so that only its sums remain to be scaled. */
ALWAYS_INLINE const int32_t *inverse_root_of_block(const int32_t *roots_end, unsigned stride)
{
    return roots_end - (stride == QUARTER ? 4 : 3);
}

/* Single layers are less code. They also suit the narrow multiplier, which needs more registers for
 * three roots than its cores have. */
#if defined(DILITHIUM_SMALL_CODE) || BACKEND_NARROW_MULTIPLY

ALWAYS_INLINE void two_layers(int32_t *x, const int32_t *end, unsigned stride, const int32_t *roots)
{
    ntt_layer(x, end, 2 * stride, roots);
    ntt_layer(x, end, stride, roots + 1);
}

/* The roots are read backwards, from just before roots_end. */
ALWAYS_INLINE void inverse_two_layers(int32_t *x, const int32_t *end, unsigned stride,
                                      const int32_t *roots_end)
{
    inverse_ntt_layer(x, end, stride, roots_end - 1);
    inverse_ntt_layer(x, end, 2 * stride, inverse_root_of_block(roots_end, stride));
}

#else

INLINE_FOR_SPEED void two_layers(int32_t *x, const int32_t *end, unsigned stride,
                                 const int32_t *roots)
{
    DO_NOT_UNROLL
    for (; x != end; x += 3 * stride, roots += 3) {
        factor block = factor_of(roots[0]), low = factor_of(roots[1]), high = factor_of(roots[2]);
        UNROLL_TWICE
        for (const int32_t *stop = x + stride; x != stop; x++) {
            int32_t a = x[0], b = x[stride], c = x[2 * stride], d = x[3 * stride];
            butterfly(&a, &c, block);
            butterfly(&b, &d, block);
            butterfly(&a, &b, low);
            butterfly(&c, &d, high);
            x[0] = a, x[stride] = b, x[2 * stride] = c, x[3 * stride] = d;
        }
    }
}

INLINE_FOR_SPEED void inverse_two_layers(int32_t *x, const int32_t *end, unsigned stride,
                                         const int32_t *roots_end)
{
    DO_NOT_UNROLL
    for (; x != end; x += 3 * stride, roots_end -= 3) {
        factor low = factor_of(roots_end[-1]), high = factor_of(roots_end[-2]);
        factor block = factor_of(*inverse_root_of_block(roots_end, stride));
        UNROLL_TWICE
        for (const int32_t *stop = x + stride; x != stop; x++) {
            if (!BUILT_FOR_SPEED)
                HIDE_VALUE(x); /* Otherwise GCC keeps four pointers, and spills them. */
            int32_t a = x[0], b = x[stride], c = x[2 * stride], d = x[3 * stride];
            inverse_butterfly(&a, &b, low);
            inverse_butterfly(&c, &d, high);
            inverse_butterfly(&a, &c, block);
            inverse_butterfly(&b, &d, block);
            x[0] = a, x[stride] = b, x[2 * stride] = c, x[3 * stride] = d;
        }
    }
}

#endif

#endif
