/* The checksum by which dilithium_sign_checked compares the signer's low bits with the verifier's.
 *
 * Verification confirms only the high bits w1 of w. After a small error in w, c s2 or c t0, a
 * signature may verify although its attempt should have been rejected, or has the wrong c for its
 * y. But without an error,
 *
 *   r0 + c t0  =  w'_Approx - 2 gamma2 w1  mod q,
 *
 * of which the signer has the left side and the verifier the right. Each sums its side up, a row at
 * a time and in any order of rows. The checksum finds accidents, and is no cryptographic hash. */
#ifndef DILITHIUM_MLDSA_CHECKSUM_H
#define DILITHIUM_MLDSA_CHECKSUM_H

#include "../math/rounding.h"

/* The factor is odd, so an error in one word always shows. */
ALWAYS_INLINE uint32_t add_to_checksum(uint32_t checksum, uint32_t word)
{
    return checksum * UINT32_C(0x9E3779B1) + word;
}

/* It takes the flagged r0. */
NEVER_INLINE uint32_t checksum_of_signer(const poly24 *r0, const int32_t ct0[N])
{
    uint32_t checksum = 0;
    DO_NOT_UNROLL
    for (unsigned at = 0; at < N; at += 4) {
        int32_t flagged[4];
        poly24_get4(flagged, r0->words + at / 4 * 3);
        UNROLL_8_TIMES
        for (unsigned i = 0; i < 4; i++)
            checksum = add_to_checksum(checksum, (uint32_t)lift((flagged[i] >> 1) + ct0[at + i]));
    }
    return checksum;
}

/* The hints have been found canonical. Their count is bounded again, as in use_hints_of_row. */
NEVER_INLINE uint32_t checksum_of_verifier(const parameters *p, const int32_t w_approx[N],
                                           const uint8_t *hints, unsigned row)
{
    FIX_PARAMETERS(p);
    const uint8_t *counts = hints + p->omega;
    unsigned next = row == 0 ? 0 : counts[row - 1], end = smaller(counts[row], p->omega);
    uint32_t checksum = 0;
    DO_NOT_UNROLL
    for (unsigned i = 0; i < N; i++) {
        int32_t w0, w = w_approx[i], hinted = w;
        if (next < end && hints[next] == i) {
            hinted = use_hint(p, w);
            next++;
        }
        int32_t w1 = decompose(p, &w0, hinted);
        checksum = add_to_checksum(checksum, (uint32_t)lift(lift(w) - 2 * gamma2(p) * w1));
    }
    return checksum;
}

#endif
