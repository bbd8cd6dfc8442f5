/* Claims that the compiler checks, and claims that a debug build checks as it runs. */
#ifndef DILITHIUM_BASE_ASSERTIONS_H
#define DILITHIUM_BASE_ASSERTIONS_H

#include "compiler.h"

/* C99 has no static_assert. A false claim makes an array of negative size, under the claim's name.
 */
#define STATIC_ASSERT(claim, condition) typedef char claim[(condition) ? 1 : -1]

/* With DILITHIUM_DEBUG, the ranges that the comments state are asserted. The assertions branch on
 * secrets, so such a build is for testing and must never sign with a real key. */
#ifdef DILITHIUM_DEBUG
static inline bool all_below(const int32_t *values, unsigned count, int32_t bound)
{
    bool below = true;
    for (unsigned i = 0; i < count; i++)
        below &= values[i] > -bound && values[i] < bound;
    return below;
}

#define ASSERT(condition) assert(condition)
#else
#define ASSERT(condition) ((void)0)
#endif

/* Asserts that |x| < bound, for one value or for each of an array. */
#define ASSERT_BELOW(x, bound) ASSERT((x) > -(bound) && (x) < (bound))
#define ASSERT_ALL_BELOW(values, count, bound) ASSERT(all_below(values, count, bound))

#endif
