/* The functions of FIPS 204 section 7.4, without a division or a branch on their input. */
#ifndef DILITHIUM_MATH_ROUNDING_H
#define DILITHIUM_MATH_ROUNDING_H

#include "../backend/little_endian.h"
#include "field.h"

/* Power2Round, algorithm 35. Returns t1 and sets *t0, such that t = t1 2^13 + t0 mod q and
 * -2^12 < t0 <= 2^12. Requires -q <= t < q. */
ALWAYS_INLINE int32_t power2round(int32_t *t0, int32_t t)
{
    t = lift(t);
    int32_t t1 = (t + (1 << (D - 1)) - 1) >> D;
    *t0 = t - (t1 << D);
    return t1;
}

/* Decompose, algorithm 36. Returns w1 = HighBits(w) and sets *w0 = LowBits(w), such that
 * w = 2 gamma2 w1 + w0 mod q and |w0| <= gamma2. Requires |w| < q - gamma2.
 *
 * The standard has a special case, in its lines 3 to 5, for the top of the range. Here
 * u = w + gamma2 mod q wraps around at just that point, so no case is special: w1 is
 * ceil(u / (2 gamma2)) - 1, or 0 for u = 0. Since 2 gamma2 is a multiple of 2^9, w1 depends only on
 * ceil(u / 2^9), and multiplying that by a reciprocal that was rounded down gives w1 exactly. The
 * product stays below 44 * 2^26. A test compares this with the standard on every input. */
ALWAYS_INLINE int32_t decompose(const parameters *p, int32_t *w0, int32_t w)
{
    ASSERT_BELOW(w, Q - gamma2(p));
    uint32_t reciprocal =
        p->w1_values == 44 ? (1u << 26) / ((Q - 1) / 44 >> 9) : (1u << 26) / ((Q - 1) / 16 >> 9);
    int32_t u = lift(w + gamma2(p));
    int32_t w1 = (int32_t)(((uint32_t)(u + 511) >> 9) * reciprocal >> 26);
    *w0 = u - gamma2(p) - w1 * 2 * gamma2(p);
    return w1;
}

/* Once w1 has been hashed, signing needs only w0 and whether w1 is zero. It keeps the two in one
 * number, the flagged low bits 2 w0 + (w1 == 0). Adding 2 x to that number adds x to w0. */
ALWAYS_INLINE int32_t flag_low_bits(int32_t w0, int32_t w1)
{
    return 2 * w0 + (int32_t)((uint32_t)(w1 - 1) >> 31);
}

/* MakeHint, algorithm 39, as line 26 of algorithm 7 calls it. The standard computes HighBits twice
 * and compares. This takes the flagged value of w0 - c s2 + c t0. The high bits change exactly when
 * that sum leaves (-gamma2, gamma2], except that -gamma2 itself still belongs to w1 = 0. */
ALWAYS_INLINE bool make_hint(const parameters *p, int32_t flagged)
{
    return (bool)(outside(flagged, 1 - 2 * gamma2(p), 1 + 2 * gamma2(p)) >> 31);
}

/* UseHint, algorithm 40, for a hint of 1. It returns not the new high bits but a value that has
 * them, so that the row can then be decomposed as a whole. It branches, so w must be public. */
ALWAYS_INLINE int32_t use_hint(const parameters *p, int32_t w)
{
    int32_t w0, m = p->w1_values, w1 = decompose(p, &w0, w);
    w1 += w0 > 0 ? 1 : -1;
    return w1 == m ? 0 : w1 * 2 * gamma2(p); /* For w1 = -1, the high bits of this are m - 1. */
}

/* Decomposes one row of w. Its w1Encode (algorithm 28) goes to w1_encoded, and its flagged low bits
 * replace it. The ranges are those of decompose. */
NEVER_INLINE void decompose_and_encode_w1(const parameters *p, uint8_t *w1_encoded, int32_t poly[N])
{
    FIX_PARAMETERS(p);
    unsigned bits = w1_bits(p);
    DO_NOT_UNROLL
    for (const int32_t *end = poly + N; poly != end; poly += 4, w1_encoded += bits / 2) {
        uint32_t four = 0;
        UNROLL_8_TIMES
        for (unsigned i = 0; i < 4; i++) {
            int32_t w0, w1 = decompose(p, &w0, poly[i]);
            poly[i] = flag_low_bits(w0, w1);
            four |= (uint32_t)w1 << i * bits;
        }
        store_le(w1_encoded, four, bits / 2);
    }
}

#endif
