/* The modulus q, and what both multipliers share. */
#ifndef DILITHIUM_MATH_MODULUS_H
#define DILITHIUM_MATH_MODULUS_H

#include "../base/parameters.h"

/* So many hundredths of q, for the bounds in assertions. */
#define PERCENT_OF_Q(percent) ((int32_t)((int64_t)Q * (percent) / 100))

/* Returns q, in a way that the compiler cannot see through. It would multiply by a known q with
 * several shifts and additions, and one multiplication is quicker. */
ALWAYS_INLINE int32_t opaque_q(void)
{
    int32_t q = Q;
    HIDE_VALUE(q);
    return q;
}

/* Returns a mod q, at most 2^22 + |a| / 1024 + 2^12 in size. Requires |a| <= 2^31 - 2^22, and less
 * than that for a positive a. */
ALWAYS_INLINE int32_t reduce(int32_t a)
{
    ASSERT(a >= INT32_MIN + (1 << 22) && a <= INT32_MAX - (1 << 22));
    return a - ((a + (INT32_C(1) << 22)) >> 23) * opaque_q();
}

/* A public constant z, with |z| < q/2, prepared for Barrett multiplication. */
typedef struct {
    int32_t value;
    int32_t ratio; /* round(z * 2^32 / q) */
} factor;

/* To save flash, tables hold only the ratio. Multiplying it by q / 2^32, which is
 * (1 - 2^-10 + 2^-23) / 512, comes within 1/100 of z, and so rounds to z. */
ALWAYS_INLINE factor factor_of(int32_t ratio)
{
    factor z = {(ratio - (ratio >> 10) + (ratio >> 23) + 256) >> 9, ratio};
    return z;
}

/* Returns a z - quotient q. That is small if the quotient is near a z / q, so 32 bits suffice. */
ALWAYS_INLINE int32_t product_less_quotient(int32_t a, factor z, int32_t quotient)
{
    return (int32_t)((uint32_t)a * (uint32_t)z.value - (uint32_t)quotient * (uint32_t)opaque_q());
}

#define Q_INV UINT32_C(58728449) /* 1/q mod 2^32 */
STATIC_ASSERT(q_inv_is_right, (uint32_t)((uint64_t)Q_INV *Q) == 1);

/* Returns Montgomery's m: the number for which m q has the same low word as x. */
ALWAYS_INLINE int32_t montgomery_multiple(uint32_t x)
{
    uint32_t q_inv = Q_INV;
    HIDE_VALUE(q_inv); /* See opaque_q. */
    return (int32_t)(x * q_inv);
}

#endif
