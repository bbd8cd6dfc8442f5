/* ExpandA and RejNTTPoly (algorithms 32 and 30), one entry of A at a time. A is public.
 *
 * The standard samples all of A before it is used. Here an entry is usually multiplied into a sum
 * while it is sampled, and is never stored. An entry that is stored keeps the form of its accepted
 * candidates: three bytes a coefficient. */
#ifndef DILITHIUM_MLDSA_EXPAND_A_H
#define DILITHIUM_MLDSA_EXPAND_A_H

#include "../math/multiply_accumulate.h"
#include "workspace.h"

enum { ENTRY_BYTES = CANDIDATE_BYTES * N };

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

/* RejNTTPoly of one entry, into 768 bytes. The top bit of each coefficient's third byte is left as
 * it was sampled, so a reader must clear it. */
NEVER_INLINE void rej_ntt_poly(workspace *ws, uint8_t entry[ENTRY_BYTES], unsigned row,
                               unsigned column)
{
    uint8_t *end = entry + ENTRY_BYTES;
    open_entry_sampler(ws, row, column);
    sampler_read(ws_sampler(ws), FROM_RHO, entry, ENTRY_BYTES);
    while (entry != end) {
        if (is_rejected(entry)) {
            drop_rejected(entry, end);
            sampler_read(ws_sampler(ws), FROM_RHO, end - CANDIDATE_BYTES, CANDIDATE_BYTES);
        } else {
            entry += CANDIDATE_BYTES;
        }
    }
    close_sampler(ws);
}

/* The first test lets a build without DILITHIUM_TINY drop the code for quarters. */
ALWAYS_INLINE bool works_in_quarters(const workspace *ws)
{
    return SMALLEST_SETTING == DILITHIUM_TINY && ws->mode == MODE_QUARTERS;
}

/* How many coefficients of the transform of v are in poly at once. */
ALWAYS_INLINE unsigned coefficients_at_once(const workspace *ws)
{
    return works_in_quarters(ws) ? QUARTER : N;
}

/* How many candidates fit at `candidates`, once `done` coefficients have been multiplied.
 *
 * The workspace's own buffer has room for only 16. But it lies just before poly, and is chosen only
 * when the coefficients in poly are needed once, so it may grow over those that are done. The count
 * stays a multiple of eight, which is whole lanes of Keccak. Any other place has room for all. */
ALWAYS_INLINE unsigned candidates_that_fit(workspace *ws, const uint8_t *candidates, unsigned done)
{
    unsigned left = coefficients_at_once(ws) - done;
    return candidates == ws_buffer(ws) ? smaller(XOF_BUFFER_BYTES / CANDIDATE_BYTES + done, left)
                                       : left;
}

/* RejNTTPoly and MultiplyNTT in one: multiplies the open sampler's next coefficients by those in
 * poly, and adds the products to sum. The sampled bytes pass through `candidates`. If that has room
 * for all of them, it is left holding the accepted ones, as rej_ntt_poly would.
 *
 * `room` is 0, or the number of candidates that fit a buffer of the caller's own, such as DS2's. */
ALWAYS_INLINE void sample_and_accumulate_within(workspace *ws, uint32_t *sum, uint8_t *candidates,
                                                unsigned room)
{
    unsigned done = 0, waiting = 0; /* The waiting candidates are the last ones before `end`. */
    uint8_t *end = candidates;
    do {
        uint8_t *missing = candidates;
        if (waiting == 0) {
            waiting = room ? smaller(room, N - done) : candidates_that_fit(ws, candidates, done);
            end = candidates + CANDIDATE_BYTES * waiting;
        } else { /* The kernel has stopped before a rejected candidate. */
            drop_rejected(end - CANDIDATE_BYTES * waiting, end);
            missing = end - CANDIDATE_BYTES;
        }
        /* Only the sampler's address is kept across the call, and ws is recovered from it. That
         * saves a register, and so a word of stack in the deepest chain of frames. */
        sampler *s = ws_sampler(ws);
        HIDE_VALUE(s);
        sampler_read_until(s, FROM_RHO, missing, end);
        ws = ws_of_sampler(s);
        DO_NOT_HOIST(waiting);
        unsigned did = multiply_accumulate(sum + done / 4 * 3, end - CANDIDATE_BYTES * waiting,
                                           ws_poly(ws) + done, waiting);
        done += did;
        waiting -= did;
    } while (done < (room ? (unsigned)N : coefficients_at_once(ws)));
}

NEVER_INLINE void sample_and_accumulate(workspace *ws, uint32_t *sum, uint8_t *candidates)
{
    sample_and_accumulate_within(ws, sum, candidates, 0);
}

#endif
