/* Packed coefficients of 8 to 23 bits, least significant first, in two's complement if signed.
 * The core's packing stops at 20 bits, and stores a bias minus the value.
 *
 * A group is eight coefficients, which fill `bits` bytes. Time depends only on the sizes. */
#ifndef DS2_ENCODING_H
#define DS2_ENCODING_H

#include "core.h"

enum { GROUP = 8, GROUPS = N / GROUP };

NEVER_INLINE void read_group(int32_t out[GROUP], const uint8_t *in, unsigned bits)
{
    uint32_t pending = 0;
    DO_NOT_UNROLL
    for (unsigned i = 0, have = 0; i < GROUP; i++, have -= bits, pending >>= bits) {
        for (; have < bits; have += 8) /* have <= 22, so the byte fits */
            pending |= (uint32_t)*in++ << have;
        out[i] = (int32_t)(pending & ((UINT32_C(1) << bits) - 1));
    }
}

/* Adds the signed values of so many groups to sum. */
NEVER_INLINE void add_signed(int32_t *sum, const uint8_t *in, unsigned groups, unsigned bits)
{
    int32_t sign = INT32_C(1) << (bits - 1), fields[GROUP];
    DO_NOT_UNROLL
    for (; groups > 0; groups--, in += bits) {
        read_group(fields, in, bits);
        DO_NOT_UNROLL
        for (unsigned i = 0; i < GROUP; i++)
            *sum++ += (fields[i] ^ sign) - sign;
    }
}

/* Writes the low bits of each coefficient. */
NEVER_INLINE void write_poly(uint8_t *out, const int32_t poly[N], unsigned bits)
{
    uint32_t pending = 0;
    DO_NOT_UNROLL
    for (unsigned i = 0, have = 0; i < N; i++) {
        pending |= ((uint32_t)poly[i] & ((UINT32_C(1) << bits) - 1)) << have;
        for (have += bits; have >= 8; have -= 8, pending >>= 8)
            *out++ = (uint8_t)pending;
    }
}

/* Whether write_poly() would lose nothing of these signed coefficients. For public ones only. */
NEVER_INLINE bool poly_fits(const int32_t poly[N], unsigned bits)
{
    int32_t half = INT32_C(1) << (bits - 1);
    DO_NOT_UNROLL
    for (unsigned i = 0; i < N; i++)
        if (poly[i] < -half || poly[i] >= half)
            return false;
    return true;
}

/* The squared norm. No polynomial measured has a coefficient beyond 2^21, whatever the input, and
 * no vector has more than 112 polynomials: so even a vector's total is below 2^57. */
NEVER_INLINE uint64_t poly_norm(const int32_t poly[N])
{
    int64_t sum = 0;
    UNROLL_TWICE
    for (unsigned i = 0; i < N; i++)
        sum += (int64_t)poly[i] * poly[i];
    return (uint64_t)sum;
}

#endif
