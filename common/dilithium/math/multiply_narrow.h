/* The narrow multiplier: products modulo q from 32x32->32 multiplies alone. field.h states the
 * contracts.
 *
 * The Cortex-M3's long multiplies end early on small operands, and on ARMv6-M the one in libgcc
 * branches, so no secret may reach either. The 32-bit multiply is assumed to take the same time for
 * any operands. A Cortex-M0 or M0+ has either a multiplier of one cycle or an iterative one of 32,
 * and Arm gives a fixed time for each. The second is as safe as the first, but much slower than our
 * figures, which assume the first. */
#ifndef DILITHIUM_MATH_MULTIPLY_NARROW_H
#define DILITHIUM_MATH_MULTIPLY_NARROW_H

#include "modulus.h"

/* Computes x z / q from limbs of 15 bits, leaving out the product of the two low limbs and rounding
 * down. The result falls short by between -1/2 and 3/2, give or take |x| / 2^30. The sum of the two
 * middle products is below 2^30 + 2^29. */
ALWAYS_INLINE int32_t estimate_quotient(int32_t x, int32_t ratio)
{
    int32_t z_low = (int32_t)((uint32_t)ratio << 15) >> 17, z_high = ((ratio >> 2) - z_low) >> 15;
    int32_t x_low = x & 0x7FFF, x_high = x >> 15;
    return x_high * z_high + ((x_high * z_low + x_low * z_high) >> 15);
}

ALWAYS_INLINE int32_t barrett_mul(int32_t a, factor z)
{
    return product_less_quotient(a, z, estimate_quotient(a, z.ratio));
}

typedef int32_t product_sum;

ALWAYS_INLINE product_sum sum_from(int32_t x)
{
    return x;
}

/* Adds the Montgomery product (a b - m q) / 2^32, which is at most 2^23 in size.
 *
 * That is a whole number, so the low bits of a b and m q need not be computed. Both are estimated
 * in units of 2^24. With limbs of 12 bits, that of a b falls short by less than 2. That of m q,
 * from q = 2^23 - (2^13 - 1), is off by less than 1. So their difference is a whole number that is
 * at least the true one, and exceeds it by far less than 256, which the last shift removes. */
ALWAYS_INLINE product_sum sum_add(product_sum sum, int32_t a, int32_t b)
{
    ASSERT_BELOW(a, INT32_C(1) << 27);
    ASSERT_BELOW(b, INT32_C(1) << 27);
    int32_t a_low = a & 0xFFF, a_high = a >> 12, b_low = b & 0xFFF, b_high = b >> 12;
    int32_t middle = (a_low * b_high + a_high * b_low) >> 12;
    uint32_t a_b = (uint32_t)a_high * (uint32_t)b_high + (uint32_t)middle;
    int32_t m = montgomery_multiple((uint32_t)a * (uint32_t)b);
    int32_t m_q = (m >> 1) - ((int32_t)((uint32_t)m - (uint32_t)(m >> 13)) >> 11);
    return sum - ((int32_t)((uint32_t)m_q - a_b) >> 8);
}

ALWAYS_INLINE product_sum sum_of(int32_t a, int32_t b)
{
    return sum_add(0, a, b);
}

/* Eight terms are below 8.1 q, which reduces to below 0.52 q. */
ALWAYS_INLINE int32_t sum_reduce(product_sum sum)
{
    return reduce(sum);
}

ALWAYS_INLINE uint64_t multiply_words(uint32_t a, uint32_t b)
{
    uint32_t a_low = a & 0xFFFF, a_high = a >> 16, b_low = b & 0xFFFF, b_high = b >> 16;
    uint32_t low = a_low * b_low, middle = a_low * b_high + (low >> 16);
    uint32_t other = a_high * b_low + (middle & 0xFFFF);
    uint32_t high = a_high * b_high + (middle >> 16) + (other >> 16);
    HIDE_VALUE(high); /* Otherwise a compiler may recognise the long multiply, and use it. */
    return (uint64_t)high << 32 | (other << 16 | (low & 0xFFFF));
}

#endif
