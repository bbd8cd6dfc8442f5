/* The hints h in the form that the signature has: HintBitPack and HintBitUnpack, algorithms 20 and
 * 21. They are never unpacked, and are public. */
#ifndef DILITHIUM_MLDSA_HINTS_H
#define DILITHIUM_MLDSA_HINTS_H

#include "../math/rounding.h"
#include "encodings.h"

/* Algorithm 7 line 26 for one row. It takes the flagged r0 and c t0, writes the positions of the
 * row's hints, and returns their number. The positions may start where c t0 does.
 *
 * It also repeats the test of r0 in line 23, so that no single fault can pass an attempt which
 * fails that. Such a row gets more hints than any signature may have. */
NEVER_INLINE unsigned make_hints_of_row(const parameters *p, uint8_t *positions, const poly24 *r0,
                                        const int32_t ct0[N])
{
    FIX_PARAMETERS(p);
    unsigned count = 0;
    uint32_t any = 0;
    const uint32_t *words = r0->words;
    DO_NOT_UNROLL
    for (unsigned at = 0; at < N; at += 4, words += 3) {
        int32_t flagged[4];
        uint32_t four = 0;
        poly24_get4(flagged, words);
        UNROLL_8_TIMES
        for (unsigned i = 0; i < 4; i++) {
            any |= r0_outside(p, flagged[i]);
            four |= (uint32_t)make_hint(p, flagged[i] + 2 * ct0[at + i]) << i;
            DO_NOT_HOIST(any); /* Otherwise GCC interleaves the four, and spills. */
        }
        /* Public: after the tests of line 23 a hint follows from z, c and t alone, just as in an
         * accepted attempt; and the security proof takes all of t as known. */
        DECLASSIFY(&four, sizeof four);
        for (unsigned position = at; four != 0; four >>= 1, position++)
            if (four & 1)
                positions[count++] = (uint8_t)position;
    }
    any >>= 31;
    DECLASSIFY(&any, sizeof any); /* Public: it is 0 unless there has been a fault. */
    return any ? (unsigned)N : count;
}

/* HintBitPack, a row at a time and in any order of rows, into hints that began as all zeros.
 * Returns false if that would make more than omega. */
ALWAYS_INLINE bool insert_hints_of_row(const parameters *p, uint8_t *hints, unsigned row,
                                       const uint8_t *positions, unsigned count)
{
    uint8_t *counts = hints + p->omega;
    unsigned start = counts[row], total = counts[p->k - 1];
    if (total + count > p->omega)
        return false;
    DO_NOT_UNROLL
    for (unsigned at = total + count; at-- > start;) /* Those of later rows move up. */
        hints[at] = at >= start + count ? hints[at - count] : positions[at - start];
    DO_NOT_UNROLL
    for (; row < p->k; row++)
        counts[row] = (uint8_t)(counts[row] + count);
    return true;
}

/* The three tests of HintBitUnpack, which leave each h exactly one encoding. */
NEVER_INLINE bool hints_are_canonical(const parameters *p, const uint8_t *hints)
{
    FIX_PARAMETERS(p);
    unsigned at = 0;
    DO_NOT_UNROLL
    for (unsigned row = 0; row < p->k; row++) {
        unsigned end = read_once(hints + p->omega + row);
        if (end < at || end > p->omega) /* Line 4: the counts rise, and stay within omega. */
            return false;
        for (unsigned first = at; at < end; at++)
            if (at > first && hints[at] <= hints[at - 1]) /* Line 9: a row's positions rise. */
                return false;
    }
    DO_NOT_UNROLL
    for (; at < p->omega; at++)
        if (hints[at] != 0) /* Line 17: the unused positions are zero. */
            return false;
    return true;
}

/* Algorithm 8 line 10 for one row: changes w so that its high bits are UseHint(h, w). */
ALWAYS_INLINE void use_hints_of_row(const parameters *p, int32_t w[N], const uint8_t *hints,
                                    unsigned row)
{
    const uint8_t *counts = hints + p->omega;
    /* The count has been checked, but is bounded again in case the signature has changed since. */
    unsigned end = smaller(read_once(counts + row), p->omega);
    for (unsigned at = row == 0 ? 0 : counts[row - 1]; at < end; at++) {
        int32_t *hinted = w + hints[at];
        *hinted = use_hint(p, *hinted);
    }
}

#endif
