/* RejNTTPoly (algorithm 30), which gives one entry of A. A is public.
 *
 * Three sampled bytes are a candidate for a coefficient. An entry that is stored keeps the form of
 * its accepted candidates. The top bit of each is left as it was sampled, so a reader clears it. */
#ifndef DILITHIUM_MLDSA_EXPAND_A_H
#define DILITHIUM_MLDSA_EXPAND_A_H

#include "../math/multiply_accumulate.h"
#include "operation.h"

enum { ENTRY_BYTES = CANDIDATE_BYTES * N, BLOCK_CANDIDATES = SHAKE128 / CANDIDATE_BYTES };

/* ExpandA, algorithm 32 line 3: the entry's seed is rho | column | row. */
ALWAYS_INLINE void open_entry(operation *op, const uint8_t *rho, unsigned row, unsigned column)
{
    open_sampler(op, FROM_RHO, rho, row << 8 | column);
}

/* Whether CoeffFromThreeBytes (algorithm 14) rejects these bytes. q - 1 is 7FE000 in hexadecimal,
 * so the top byte alone clears most candidates. */
ALWAYS_INLINE bool is_rejected(const uint8_t candidate[CANDIDATE_BYTES])
{
    return (candidate[2] & 0x7F) == 0x7F && load_le(candidate, 2) > (Q - 1) % 0x10000;
}

/* Removes the first rejected candidate before `end`, by moving all that follow it down. The last
 * three bytes are then free. It does not call memmove, which a small C library does by bytes. */
NEVER_INLINE void drop_rejected(uint8_t *candidates, const uint8_t *end)
{
    end -= CANDIDATE_BYTES;
    while (candidates != end && !is_rejected(candidates))
        candidates += CANDIDATE_BYTES;
    for (; BUILT_FOR_SPEED && candidates <= end - 4; candidates += 4)
        store_le(candidates, load_le(candidates + CANDIDATE_BYTES, 4), 4);
    DO_NOT_UNROLL
    for (; candidates != end; candidates++) {
        HIDE_VALUE(candidates); /* Otherwise the compiler replaces this loop with memmove. */
        candidates[0] = candidates[CANDIDATE_BYTES];
    }
}

/* Returns the first group of four candidates before `end` that has a rejected one, or else `end`.
 * Adding 2^23 - q to a candidate carries into bit 23 exactly if it is q or more. */
NEVER_INLINE const uint8_t *find_rejected(const uint8_t *candidates, const uint8_t *end)
{
    DO_NOT_UNROLL
    for (; candidates != end; candidates += 4 * CANDIDATE_BYTES) {
        uint32_t carries = 0;
        UNROLL_8_TIMES
        for (unsigned i = 0; i < 4; i++)
            carries |= (uint32_t)candidate_in_group(candidates, i) + (CANDIDATE_MASK + 1 - Q);
        if (carries > CANDIDATE_MASK)
            break;
    }
    return candidates;
}

ALWAYS_INLINE void rej_ntt_poly(operation *op, uint8_t entry[ENTRY_BYTES], const uint8_t *rho,
                                unsigned row, unsigned column)
{
    uint8_t *end = entry + ENTRY_BYTES, *missing = entry;
    open_entry(op, rho, row, column);
    for (;; missing = end - CANDIDATE_BYTES) {
        read_sampler(op, FROM_RHO, missing, (unsigned)(end - missing));
        entry += find_rejected(entry, end) - entry;
        if (entry == end)
            break;
        drop_rejected(entry, end);
    }
    close_sampler(op);
}

#endif
