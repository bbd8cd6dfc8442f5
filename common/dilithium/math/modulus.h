/* The modulus q, and the reduction that needs no long multiply. */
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

#endif
