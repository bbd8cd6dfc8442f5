/* An early form of the test of r0 (algorithm 7, line 23), for a signer that has room for one row.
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

#include "../backend/little_endian.h"
#include "../math/field.h"

/* An extreme is recorded as |w0| << 9 | (w0 < 0) << 8 | position. That is below 2^28, and the
 * larger of two records is the one with the larger |w0|. */
enum { EXTREME_BYTES = 4, ROW_EXTREMES_BYTES = 2 * EXTREME_BYTES };
STATIC_ASSERT(extremes_fit_where_the_hints_go, (MAX_K * ROW_EXTREMES_BYTES) <= MAX_HINT_BYTES);

/* Leaves the larger of the two in *high, and the smaller in *low. */
ALWAYS_INLINE void order_pair(uint32_t *high, uint32_t *low)
{
    uint32_t gap = *high - *low;
    gap &= (uint32_t)negative_mask((int32_t)gap);
    *high -= gap;
    *low += gap;
}

/* Writes the two extremes of a row, which is given as its flagged low bits. */
NEVER_INLINE void record_extremes(uint8_t extremes[ROW_EXTREMES_BYTES], const int32_t flagged[N])
{
    uint32_t first = 0, second = 0;
    DO_NOT_UNROLL
    for (int32_t i = 0; i < N; i++) {
        int32_t w0 = flagged[i] >> 1, sign = negative_mask(w0);
        uint32_t record = (uint32_t)((w0 ^ sign) - sign) << 9 | (uint32_t)((sign & 0x100) | i);
        order_pair(&first, &record);
        order_pair(&second, &record);
    }
    store_le(extremes, first, EXTREME_BYTES);
    store_le(extremes + EXTREME_BYTES, second, EXTREME_BYTES);
}

/* Returns whether |w0 - c s2| >= bound at either of the two recorded positions. */
NEVER_INLINE bool extremes_exceed(const uint8_t extremes[ROW_EXTREMES_BYTES], const int32_t cs2[N],
                                  int32_t bound)
{
    uint32_t any = 0;
    DO_NOT_UNROLL
    for (unsigned at = 0; at < ROW_EXTREMES_BYTES; at += EXTREME_BYTES) {
        int32_t record = (int32_t)load_le(extremes + at, EXTREME_BYTES), product = 0;
        DO_NOT_UNROLL
        for (int32_t i = 0; i < N; i++) /* This reads cs2[position], without a secret address. */
            product += cs2[i] & negative_mask(((record & 0xFF) ^ i) - 1);
        int32_t sign = negative_mask(-(record & 0x100));
        any |= outside((((record >> 9) ^ sign) - sign) - product, 1 - bound, bound - 1);
    }
    return (bool)(any >> 31);
}

#endif
