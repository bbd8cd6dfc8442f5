/* Arithmetic modulo q. A value is signed and only partly reduced, so each function states the range
 * that it takes and gives. */
#ifndef DILITHIUM_MATH_FIELD_H
#define DILITHIUM_MATH_FIELD_H

#include "../backend/backend.h"
#include "../base/constant_time.h"
#include "../base/parameters.h"
#include "modulus.h"

/* C leaves these two to the compiler, and the whole library relies on them. */
STATIC_ASSERT(right_shifts_keep_the_sign, (INT32_MIN >> 31) == -1 && (INT64_MIN >> 63) == -1);
STATIC_ASSERT(conversions_to_signed_wrap, (int32_t)UINT32_MAX == -1 && (int16_t)UINT16_MAX == -1);

/* These depend on the multiplier, and each of the two files below defines them all:
 *
 *   barrett_mul(a, z)            Returns a z mod q, for a factor z. In size it is at most
 *                                (1/2 + |a| / 2^33) q with the wide multiplier, and
 *                                (3/2 + |a| / 2^30) q with the narrow one.
 *   sum_from(x)                  Starts a sum at x, with |x| <= 2^23.
 *   sum_of(a, b)                 Starts a sum with one product, as if added to a plain 0.
 *   sum_add(sum, a, b)           Adds a b / 2^32 mod q. A sum has room for one product of two
 *                                transforms, or for eight of an entry of A and a transform.
 *   sum_reduce(sum)              Returns the sum mod q, below 0.6 q in size.
 *   multiply_words(a, b)         Returns the whole 64-bit product. */
#if BACKEND_NARROW_MULTIPLY
#include "multiply_narrow.h"
#else
#include "multiply_wide.h"
#endif

/* Brings a result of barrett_mul below 3q/4 in size, whichever the multiplier. */
ALWAYS_INLINE int32_t tighten(int32_t product)
{
    return BACKEND_NARROW_MULTIPLY ? reduce(product) : product;
}

/* Returns a mod q, in [0, q). Requires -q <= a < q. */
ALWAYS_INLINE int32_t lift(int32_t a)
{
    ASSERT(a >= -Q && a < Q);
    return a + (Q & negative_mask(a));
}

/* Returns whether the infinity norm of poly is at least `bound`, in constant time. The coefficients
 * are taken as the integers that they are, and must be below 2^30 in size. */
NEVER_INLINE bool poly_exceeds(const int32_t poly[N], int32_t bound)
{
    uint32_t any = 0;
    DO_NOT_UNROLL
    for (const int32_t *end = poly + N; poly != end; poly += 8) {
        UNROLL_8_TIMES
        for (unsigned i = 0; i < 8; i++)
            any |= outside(poly[i], 1 - bound, bound - 1);
    }
    return (bool)(any >> 31);
}

#endif
