/* The wide multiplier: products modulo q for a core whose 32x32->64 multiply takes constant time,
 * as the Cortex-M4's does. field.h states the contracts. */
#ifndef DILITHIUM_MATH_MULTIPLY_WIDE_H
#define DILITHIUM_MATH_MULTIPLY_WIDE_H

#include "../backend/backend.h"
#include "modulus.h"

#define Q_NEG_INV UINT32_C(4236238847) /* -1/q mod 2^32 */
#define MONT_ONE INT32_C(-4186625)     /* 2^32 mod q */
STATIC_ASSERT(q_neg_inv_is_right, (uint32_t)((uint64_t)Q_NEG_INV *Q + 1) == 0);
STATIC_ASSERT(mont_one_is_right, ((INT64_C(1) << 32) - MONT_ONE) % Q == 0);

/* The quotient is a ratio / 2^32, rounded to the nearest.
 *
 * The second form gives the very same word by Montgomery's method: m is a ratio mod 2^32, which is
 * what that rounding leaves over, and the two products have equal low words. It needs no
 * instruction that rounds, and keeps a factor in one register where the first needs two. */
ALWAYS_INLINE int32_t barrett_mul(int32_t a, factor z)
{
#ifdef BACKEND_MULTIPLY_HIGH
    return product_less_quotient(a, z, BACKEND_MULTIPLY_HIGH(a, z.ratio));
#else
    int32_t excess = (int32_t)((uint32_t)z.ratio * (uint32_t)opaque_q()); /* ratio q - z 2^32 */
    int64_t product = (int64_t)a * excess;
    int32_t m = montgomery_multiple((uint32_t)product);
    return (int32_t)((int64_t)m * opaque_q() >> 32) - (int32_t)(product >> 32);
#endif
}

/* A sum is kept 2^32 times too large, and sum_reduce divides by that once. */
typedef int64_t product_sum;

ALWAYS_INLINE product_sum sum_from(int32_t x)
{
    return (int64_t)x * MONT_ONE;
}

ALWAYS_INLINE product_sum sum_of(int32_t a, int32_t b)
{
    HIDE_VALUE(a); /* See sum_add. */
    return (int64_t)a * b;
}

ALWAYS_INLINE product_sum sum_add(product_sum sum, int32_t a, int32_t b)
{
#ifdef BACKEND_MULTIPLY_ADD_SIGNED
    return BACKEND_MULTIPLY_ADD_SIGNED(sum, a, b);
#else
    HIDE_VALUE(a); /* If GCC knows that a is not negative, it uses three multiplies for this one. */
    return sum + (int64_t)a * b;
#endif
}

/* MontgomeryReduce, algorithm 49. The result is at most q/2 + |sum| / 2^32 in size. Transforms are
 * below 5.2 q, so the largest sum is eight products of q and 5.2 q, which gives less than 0.59 q.
 */
ALWAYS_INLINE int32_t sum_reduce(product_sum sum)
{
    ASSERT_BELOW(sum, (int64_t)PERCENT_OF_Q(9) << 32);
    uint32_t q_neg_inv = Q_NEG_INV;
    HIDE_VALUE(q_neg_inv);
    int32_t m = (int32_t)((uint32_t)sum * q_neg_inv);
    return (int32_t)(sum_add(sum, m, opaque_q()) >> 32); /* The low word is zero. */
}

ALWAYS_INLINE uint64_t multiply_words(uint32_t a, uint32_t b)
{
    return (uint64_t)a * b;
}

#endif
