/* Comparisons that take the same time for any value, and the mark for a value that may be shown. */
#ifndef DILITHIUM_BASE_CONSTANT_TIME_H
#define DILITHIUM_BASE_CONSTANT_TIME_H

#include "assertions.h"

/* Marks bytes that were computed from a secret as public, so that a branch or an address may depend
 * on them. Every use gives its reason, and docs/security.md lists them. The tests of constant time
 * define this macro to inform their checker; in any other build it costs nothing. */
#ifndef DECLASSIFY
#define DECLASSIFY(bytes, length) ((void)0)
#endif

/* Returns all ones if x < 0, and otherwise 0. Clang turns this into a branch if it knows the range
 * of x, and turns its uses into branches if it knows that only two results occur. So it is told
 * neither. */
ALWAYS_INLINE int32_t negative_mask(int32_t x)
{
#if defined(__clang__)
    HIDE_VALUE(x);
#endif
    x = -(int32_t)((uint32_t)x >> 31);
#if defined(__clang__)
    HIDE_VALUE(x);
#endif
    return x;
}

/* Returns a word whose top bit is set exactly when x lies outside [low, high]. All three must be
 * below 2^30 in size. A loop can OR these words together, and test the top bit once at its end. */
ALWAYS_INLINE uint32_t outside(int32_t x, int32_t low, int32_t high)
{
    ASSERT_BELOW(x, INT32_C(1) << 30);
    return (uint32_t)(x - low) | (uint32_t)(high - x);
}

/* Returns whether two buffers differ, in a time that depends only on their length. */
NEVER_INLINE bool bytes_differ(const uint8_t *a, const uint8_t *b, size_t length)
{
    int32_t difference = 0;
    DO_NOT_UNROLL
    for (size_t i = 0; i < length; i++)
        difference |= a[i] ^ b[i];
    return (bool)(negative_mask(-difference) & 1);
}

#endif
