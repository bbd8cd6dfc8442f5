/* The functions of FIPS 204 section 7.4, without a division or a branch on their input. */
#ifndef DILITHIUM_MATH_ROUNDING_H
#define DILITHIUM_MATH_ROUNDING_H

#include "../backend/little_endian.h"
#include "field.h"
#include "poly24.h"

/* Power2Round, algorithm 35. Returns t1 and sets *t0, such that t = t1 2^13 + t0 mod q and
 * -2^12 < t0 <= 2^12. Requires -q <= t < q. */
ALWAYS_INLINE int32_t power2round(int32_t *t0, int32_t t)
{
    t = lift(t);
    int32_t t1 = (t + (1 << (D - 1)) - 1) >> D;
    *t0 = t - (t1 << D);
    return t1;
}

/* Power2Round for one row of t, with |t[i]| < q. It replaces t by t0, and writes t1 as
 * SimpleBitPack (algorithm 16) does. t1_packed may be NULL; or, if t0 is not wanted, the address of
 * t.
 */
NEVER_INLINE void power2round_row(uint8_t *t1_packed, int32_t t[N])
{
    DO_NOT_UNROLL
    for (int32_t *four = t; four != t + N; four += 4) {
        uint32_t low = 0, t1 = 0;
        UNROLL_8_TIMES
        for (unsigned i = 0; i < 4; i++) {
            t1 = (uint32_t)power2round(&four[i], four[i]);
            low |= t1 << T1_BITS * i;
        }
        if (t1_packed != NULL) {
            store_le(t1_packed, low, 4);
            t1_packed[4] = (uint8_t)(t1 >> 2); /* Only two bits of the fourth fitted the word. */
            t1_packed += 5;
        }
    }
}

/* Decompose, algorithm 36. Returns w1 = HighBits(w) and sets *w0 = LowBits(w), such that
 * w = 2 gamma2 w1 + w0 mod q and |w0| <= gamma2. Requires |w| < q - gamma2.
 *
 * The standard has a special case, in its lines 3 to 5, for the top of the range. Here
 * u = w + gamma2 mod q wraps around at just that point, so no case is special: w1 is
 * ceil(u / (2 gamma2)) - 1, or 0 for u = 0. Multiplying u by a reciprocal that was rounded down
 * gives just that. The narrow multiplier has no room for the product, but 2 gamma2 is a multiple of
 * 2^9, so ceil(u / 2^9) serves in place of u, and the product stays below 44 * 2^26. A test
 * compares both forms with the standard on every input. */
#define RECIPROCAL(values)                                           \
    (BACKEND_NARROW_MULTIPLY ? (1 << 26) / ((Q - 1) / (values) >> 9) \
                             : (int32_t)((INT64_C(1) << 46) / ((Q - 1) / (values))))

ALWAYS_INLINE int32_t decompose(const parameters *p, int32_t *w0, int32_t w)
{
    ASSERT_BELOW(w, Q - gamma2(p));
    uint32_t reciprocal = p->w1_values == 44 ? RECIPROCAL(44) : RECIPROCAL(16);
    int32_t half = gamma2(p), whole = 2 * gamma2(p);
    HIDE_VALUE(half); /* As constants, these take two instructions for each use. */
    HIDE_VALUE(whole);
    int32_t u = lift(w + half);
    int32_t w1 = BACKEND_NARROW_MULTIPLY ? (int32_t)(((uint32_t)(u + 511) >> 9) * reciprocal >> 26)
                                         : (int32_t)(multiply_words((uint32_t)u, reciprocal) >> 46);
    *w0 = u - half - w1 * whole;
    return w1;
}

/* Once w1 has been hashed, signing needs only w0 and whether w1 is zero. It keeps the two in one
 * number, the flagged low bits 2 w0 + (w1 == 0). Adding 2 x to that number adds x to w0. */
ALWAYS_INLINE int32_t flag_low_bits(int32_t w0, int32_t w1)
{
    return 2 * w0 + (int32_t)((uint32_t)(w1 - 1) >> 31);
}

/* Returns a word whose top bit is set exactly when a flagged r0 has |r0| >= gamma2 - beta. */
ALWAYS_INLINE uint32_t r0_outside(const parameters *p, int32_t flagged)
{
    int32_t bound = gamma2(p) - beta(p), lowest = 2 - 2 * bound, highest = 2 * bound - 1;
    HIDE_VALUE(lowest); /* As a constant it would take two instructions to subtract. */
    return outside(flagged, lowest, highest);
}

/* Algorithm 7 line 21, and the second test of line 23, for one row. It replaces the flagged w0 by
 * the flagged r0 = w0 - c s2, and returns whether any |r0| >= gamma2 - beta.
 *
 * The standard takes r0 = LowBits(w - c s2). Since |c s2| <= beta, the two agree whenever either is
 * below that bound, and subtracting c s2 then leaves w1 as it was. Section 5.1 of the round 3.1
 * specification has the argument, and FIPS 204 section 6.2 allows it. */
NEVER_INLINE bool compute_r0_and_test(const parameters *p, poly24 *w0, const int32_t cs2[N])
{
    FIX_PARAMETERS(p);
    uint32_t *words = w0->words, any = 0;
    DO_NOT_UNROLL
    for (const int32_t *end = cs2 + N; cs2 != end; cs2 += 4, words += 3) {
        int32_t x[4];
        poly24_get4(x, words);
        UNROLL_8_TIMES
        for (unsigned i = 0; i < 4; i++) {
            x[i] -= 2 * cs2[i];
            any |= r0_outside(p, x[i]);
            DO_NOT_HOIST(any); /* Otherwise GCC interleaves the four, and spills. */
        }
        poly24_put4(words, x);
    }
    return (bool)(any >> 31);
}

/* MakeHint, algorithm 39, as line 26 of algorithm 7 calls it. The standard computes HighBits twice
 * and compares. This takes the flagged value of w0 - c s2 + c t0. The high bits change exactly when
 * that sum leaves (-gamma2, gamma2], except that -gamma2 itself still belongs to w1 = 0. */
ALWAYS_INLINE bool make_hint(const parameters *p, int32_t flagged)
{
    int32_t lowest = 1 - 2 * gamma2(p);
    HIDE_VALUE(lowest); /* As a constant it would take two instructions to subtract. */
    return (bool)(outside(flagged, lowest, 1 + 2 * gamma2(p)) >> 31);
}

/* UseHint, algorithm 40, for a hint of 1. It returns not the new high bits but a value that has
 * them, so that the row can then be decomposed as a whole. It branches, so w must be public. */
ALWAYS_INLINE int32_t use_hint(const parameters *p, int32_t w)
{
    int32_t w0, m = p->w1_values, w1 = decompose(p, &w0, w);
    w1 += w0 > 0 ? 1 : -1;
    return w1 == m ? 0 : w1 * 2 * gamma2(p); /* For w1 = -1, the high bits of this are m - 1. */
}

/* Decomposes one row of w, in the range of decompose, and writes its w1Encode (algorithm 28), and
 * its flagged low bits if they are wanted. One of the two may start where w does. */
INLINE_FOR_SPEED void decompose_row_into(const parameters *p, uint8_t *w1_encoded,
                                         uint32_t *low_bits, const int32_t w[N], bool has_low_bits)
{
    FIX_PARAMETERS(p);
    unsigned bits = w1_bits(p);
    DO_NOT_UNROLL
    for (const int32_t *end = w + N; w != end; w += 4, w1_encoded += bits / 2) {
        uint32_t four = 0;
        int32_t flagged[4];
        UNROLL_8_TIMES
        for (unsigned i = 0; i < 4; i++) {
            int32_t w0, w1 = decompose(p, &w0, w[i]);
            flagged[i] = flag_low_bits(w0, w1);
            four |= (uint32_t)w1 << i * bits;
            HIDE_VALUE(four);
            if (has_low_bits)
                DO_NOT_HOIST(flagged[i]); /* Otherwise GCC interleaves the four, and spills. */
        }
        store_le(w1_encoded, four, bits / 2);
        if (has_low_bits) {
            poly24_put4(low_bits, flagged);
            low_bits += 3;
        }
    }
}

NEVER_INLINE void decompose_row(const parameters *p, uint8_t *w1_encoded, poly24 *low_bits,
                                const int32_t w[N])
{
    decompose_row_into(p, w1_encoded, low_bits->words, w, true);
}

/* HighBits, algorithm 37, and w1Encode. */
NEVER_INLINE void encode_high_bits(const parameters *p, uint8_t *w1_encoded, const int32_t w[N])
{
    decompose_row_into(p, w1_encoded, NULL, w, false);
}

#endif
