/* An early form of the test of r0 (algorithm 7, line 23), for a signer that has early rows.
 *
 * Such a signer no longer has w when c is known, and computing w again costs a whole pass over A.
 * But |c s2| <= beta, so an attempt can fail only through a coefficient of w0 that is within beta
 * of the bound, and few are that large. So the two largest |w0| of each row, its extremes, are
 * recorded while the row is at hand, and are tested first.
 *
 * A failure here is always a true one. The rare attempt that fails only through a third coefficient
 * is caught by the full test, in the second pass. The extremes and their positions are secret, so
 * both functions scan the whole row, and neither branches. */
#ifndef DILITHIUM_MLDSA_EARLY_REJECTION_H
#define DILITHIUM_MLDSA_EARLY_REJECTION_H

#include "../math/field.h"
#include "layout.h"

/* Leaves the larger of the two in *high, and the smaller in *low. */
ALWAYS_INLINE void order_pair(uint32_t *high, uint32_t *low)
{
    uint32_t gap = *high - *low;
    gap &= (uint32_t)negative_mask((int32_t)gap);
    *high -= gap;
    *low += gap;
}

/* Writes the two extremes of a row, which is given as its flagged low bits. A record is
 * |w0| << 9 | (w0 < 0) << 8 | position. That is below 2^28, and the larger of two records is the
 * one with the larger |w0|. */
NEVER_INLINE void record_extremes(row_extremes *extremes, const poly24 *low_bits)
{
    uint32_t first = 0, second = 0;
    DO_NOT_UNROLL
    for (int32_t at = 0; at < N; at += 4) {
        int32_t flagged[4];
        poly24_get4(flagged, low_bits->words + at / 4 * 3);
        UNROLL_8_TIMES
        for (int32_t i = 0; i < 4; i++) {
            int32_t w0 = flagged[i] >> 1, sign = negative_mask(w0);
            uint32_t record =
                (uint32_t)((w0 ^ sign) - sign) << 9 | (uint32_t)((sign & 0x100) | (at + i));
            order_pair(&first, &record);
            order_pair(&second, &record);
        }
    }
    extremes->records[0] = first;
    extremes->records[1] = second;
}

/* Returns x[position], and reads all of x. It picks the four that hold it, and then the one. */
NEVER_INLINE int32_t secret_lookup(const int32_t x[N], int32_t position)
{
    int32_t four[4] = {0, 0, 0, 0}, found = 0;
    UNROLL_TWICE
    for (int32_t at = 0; at < N; at += 4) {
        int32_t is_here = negative_mask(((position & ~3) ^ at) - 1);
        UNROLL_8_TIMES
        for (unsigned i = 0; i < 4; i++)
            four[i] += x[at + (int32_t)i] & is_here;
    }
    UNROLL_8_TIMES
    for (int32_t i = 0; i < 4; i++)
        found += four[i] & negative_mask(((position & 3) ^ i) - 1);
    return found;
}

/* Returns whether |w0 - c s2| >= gamma2 - beta at either of the two recorded positions. */
NEVER_INLINE bool extremes_exceed(const parameters *p, const row_extremes *extremes,
                                  const int32_t cs2[N])
{
    FIX_PARAMETERS(p);
    int32_t bound = gamma2(p) - beta(p);
    uint32_t any = 0;
    DO_NOT_UNROLL
    for (unsigned each = 0; each < 2; each++) {
        int32_t record = (int32_t)extremes->records[each], sign = negative_mask(-(record & 0x100));
        int32_t w0 = ((record >> 9) ^ sign) - sign;
        any |= outside(w0 - secret_lookup(cs2, record & 0xFF), 1 - bound, bound - 1);
    }
    return (bool)(any >> 31);
}

#endif
