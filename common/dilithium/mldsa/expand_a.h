/* ExpandA and RejNTTPoly (algorithms 32 and 30), one entry of A at a time. A is public.
 *
 * The standard samples all of A before it is used. Here an entry is usually multiplied into a sum
 * while it is sampled, and is never stored. An entry that is stored keeps the form of its accepted
 * candidates: three bytes a coefficient. */
#ifndef DILITHIUM_MLDSA_EXPAND_A_H
#define DILITHIUM_MLDSA_EXPAND_A_H

#include "../math/multiply_accumulate.h"
#include "workspace.h"

STATIC_ASSERT(an_entry_is_its_candidates, ENTRY_BYTES == CANDIDATE_BYTES * N);

/* Algorithm 32, line 3: the entry's seed is rho | column | row. */
ALWAYS_INLINE void open_entry_sampler(workspace *ws, unsigned row, unsigned column)
{
    sampler_open(ws_sampler(ws), FROM_RHO, ws->key, row << 8 | column);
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
    for (; BUILT_FOR_SPEED && candidates + 4 <= end; candidates += 4)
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

/* RejNTTPoly of one entry, into 768 bytes. The top bit of each coefficient's third byte is left as
 * it was sampled, so a reader must clear it. */
NEVER_INLINE void rej_ntt_poly(workspace *ws, uint8_t entry[ENTRY_BYTES], unsigned row,
                               unsigned column)
{
    uint8_t *end = entry + ENTRY_BYTES;
    open_entry_sampler(ws, row, column);
    read_sampler(ws, FROM_RHO, entry, ENTRY_BYTES);
    while ((entry += find_rejected(entry, end) - entry) != end) {
        drop_rejected(entry, end);
        read_sampler(ws, FROM_RHO, end - CANDIDATE_BYTES, CANDIDATE_BYTES);
    }
    close_sampler(ws);
}

/* Eight candidates are three whole lanes of Keccak, which are the quickest to squeeze. */
enum { EIGHT_CANDIDATES_BYTES = 8 * CANDIDATE_BYTES };

/* Says through which buffer the sampled bytes of A will pass. */
ALWAYS_INLINE void set_candidate_buffer(workspace *ws, uint8_t *buffer, size_t bytes)
{
    ws->candidates = buffer;
    ws->candidate_eights = (uint8_t)how_many_fit(bytes, EIGHT_CANDIDATES_BYTES, N / 8);
}

/* The workspace's own buffer has room for only 16 candidates. But it lies just before poly, so if
 * the coefficients there are needed only once, it can grow over those that have been used. A size
 * of zero stands for that. */
ALWAYS_INLINE void set_growing_candidate_buffer(workspace *ws)
{
    ws->candidates = ws_buffer(ws);
    ws->candidate_eights = 0;
}

ALWAYS_INLINE unsigned candidates_that_fit(const workspace *ws, unsigned used)
{
    return ws->candidate_eights ? 8u * ws->candidate_eights
                                : XOF_BUFFER_BYTES / CANDIDATE_BYTES + used;
}

/* Adds the products of `count` accepted candidates with the coefficients of poly from `at` on to
 * sum, and the same for the second attempt if there is one. Like the kernel, it stops before a
 * rejected candidate and returns how many it did. */
ALWAYS_INLINE unsigned accumulate_candidates(workspace *ws, uint32_t *sum,
                                             const uint8_t *candidates, unsigned at, unsigned count)
{
    sum += at / 4 * 3;
    unsigned did = multiply_accumulate(sum, candidates, ws_poly(ws) + at, count);
    if (attempts_per_pass(ws) == 2 && did > 0)
        multiply_accumulate(sum + second_attempt_offset(ws), candidates,
                            ws_poly(ws) + at + second_attempt_offset(ws), did);
    return did;
}

/* RejNTTPoly and MultiplyNTT in one: multiplies the open sampler's next `count` coefficients by
 * those in poly, and adds the products to sum. If the entry has a `place` of 768 bytes, it is left
 * there as rej_ntt_poly would leave it. Otherwise it passes through the buffer for candidates. */
NEVER_INLINE void sample_and_accumulate(workspace *ws, uint32_t *sum, uint8_t *place,
                                        unsigned count)
{
    unsigned done = 0, waiting = 0; /* The waiting candidates are the last ones before `end`. */
    uint8_t *end = place;
    do {
        uint8_t *missing;
        if (waiting > 0) { /* The kernel has stopped before a rejected candidate. */
            drop_rejected(end - CANDIDATE_BYTES * waiting, end);
            missing = end - CANDIDATE_BYTES;
        } else if (done == 0 && end != NULL) {
            missing = end;
            waiting = N;
            end += ENTRY_BYTES;
        } else {
            missing = ws->candidates;
            waiting = smaller(candidates_that_fit(ws, done), count - done);
            end = missing + CANDIDATE_BYTES * waiting;
        }
        if (YIELDS)
            missing =
                sample_all_but_the_last_block(&ws->error, ws_sampler(ws), FROM_RHO, missing, end);
        /* Only the sampler's address is kept across the call, and ws is recovered from it. That
         * saves a register, and so a word of stack in the deepest chain of frames. */
        sampler *s = ws_sampler(ws);
        HIDE_VALUE(s);
        sampler_read_until(s, FROM_RHO, missing, end);
        ws = ws_of_sampler(s);
        DO_NOT_HOIST(waiting);
        unsigned did =
            accumulate_candidates(ws, sum, end - CANDIDATE_BYTES * waiting, done, waiting);
        done += did;
        waiting -= did;
    } while (done < count);
}

#endif
