/* A secret key that is only its seed xi. Algorithm 6 is run again for whichever polynomial of s1,
 * s2 or t0 is needed, and the public key or the signature goes to a sink as it is made.
 *
 * Such an operation has more of its own below the workspace's struct:
 *
 *   | sink | s, packed 128 | t0, packed 416 | c 64 | c~ 64 | rho 32 | rho' 64 | mu 64 | rho'' 64 |
 *          | sampled bytes 336 | SHAKE 208  |
 *
 * The lower line holds while w is computed and hashed, or while the public key is. */
#ifndef DILITHIUM_MLDSA_SEED_H
#define DILITHIUM_MLDSA_SEED_H

#include "keygen.h"

typedef struct {
    dilithium_sink sink;
    union {
        struct {
            uint8_t s[PACKED_BYTES(4)];
            uint8_t t0[PACKED_BYTES(D)];
        } parts;
        struct {
            uint8_t candidates[PACKED_BYTES(4 + D) - sizeof(shake_state)];
            shake_state state;
        } hashing;
    } key;
    uint8_t c[(CHALLENGE_BYTES + 7) / 8 * 8];
    uint8_t ctilde[MAX_CTILDE_BYTES];
    uint8_t rho[SEED_BYTES];
    uint8_t rho_prime[RHO_PRIME_BYTES];
} seed_area;

enum { SEED_OWN_BYTES = sizeof(seed_area) + SIGN_SEEDS_BYTES };
STATIC_ASSERT(seed_area_is_as_published, sizeof(seed_area) == DILITHIUM_SEED_AREA_);
STATIC_ASSERT(expand_s_can_work_in_the_place_of_t0, EXPAND_S_SCRATCH_BYTES <= PACKED_BYTES(D));

ALWAYS_INLINE seed_area *ws_seed_area(workspace *ws)
{
    return (seed_area *)(void *)((uint8_t *)recomputed(ws) - SEED_OWN_BYTES);
}

/* Everything that reaches the sink is public. Nothing does after an error. */
NEVER_INLINE void write_to_sink(workspace *ws, const uint8_t *bytes, size_t length)
{
    const dilithium_sink *sink = &ws_seed_area(ws)->sink;
    if (ws->error == DILITHIUM_OK && sink->write != NULL &&
        sink->write(sink->user, bytes, length) != 0)
        ws->error = DILITHIUM_ERROR_IO;
}

/* Algorithm 6 line 1. K is left in the place of s, for a signer to hash at once. */
ALWAYS_INLINE void open_seed(const parameters *p, workspace *ws, const uint8_t xi[SEED_BYTES])
{
    seed_area *area = ws_seed_area(ws);
    hash_seed(p, ws, area->rho, area->rho_prime, area->key.parts.s, xi);
    ws->key = area->rho;
}

/* Algorithm 6 line 4 for the index-th polynomial of s1 and s2 together. Returns it, packed. It
 * leaves poly alone, and overwrites t0. */
NEVER_INLINE const uint8_t *s_from_seed(const parameters *p, workspace *ws, unsigned index)
{
    FIX_PARAMETERS(p);
    seed_area *area = ws_seed_area(ws);
    rej_bounded_poly_from(p, ws, area->key.parts.s, area->rho_prime, index, area->key.parts.t0);
    return area->key.parts.s;
}

/* Says where a signer's sampled bytes go, if its plan has this many rows. */
ALWAYS_INLINE void place_seed_signers_buffer(workspace *ws)
{
    seed_area *area = ws_seed_area(ws);
    if (ws->plan.rows == 1)
        set_growing_candidate_buffer(ws);
    else
        set_candidate_buffer(ws, area->key.hashing.candidates, sizeof area->key.hashing.candidates);
}

/* Adds A[row][column] o NTT(s1[column]) to a sum in poly, a quarter at a time, since the rows of
 * the workspace are all taken by w. A plan with two attempts would multiply each entry twice, so it
 * is told meanwhile that there is one. */
NEVER_INLINE void accumulate_s1_in_poly(const parameters *p, workspace *ws, unsigned row,
                                        unsigned column)
{
    FIX_PARAMETERS(p);
    seed_area *area = ws_seed_area(ws);
    unsigned index = row * p->l + column;
    const uint8_t *stored = index < entries_kept(ws) ? kept_entry(p, ws, index) : NULL;
    uint8_t attempts = ws->plan.attempts;
    ws->plan.attempts = 1;
    set_candidate_buffer(ws, area->key.parts.t0, PACKED_BYTES(D));
    accumulate_in_quarters(p, ws, ENCODING_S, area->key.parts.s, stored, row, column);
    ws->plan.attempts = attempts;
    place_seed_signers_buffer(ws);
}

/* Algorithm 6 lines 5 and 6 for one row, in the middle of signing. Returns its t0, packed. It is
 * part of its caller, because one more frame would deepen the stack that every call must wipe. */
ALWAYS_INLINE const uint8_t *t0_from_seed(const parameters *p, workspace *ws, unsigned row)
{
    uint8_t *t0 = ws_seed_area(ws)->key.parts.t0;
    clear_words(sum_in_poly(ws), POLY24_BYTES);
    DO_NOT_UNROLL
    for (unsigned column = 0; column < p->l; column++) {
        if (!may_continue(&ws->error))
            break;
        s_from_seed(p, ws, column);
        accumulate_s1_in_poly(p, ws, row, column);
    }
    /* t1 is not needed, and t0 is written over it. */
    write_row_of_t(p, ws, t0, t0, sum_in_poly(ws), s_from_seed(p, ws, p->l + row));
    return t0;
}

/* Algorithm 6 for the public key alone, which goes to the sink a row at a time, and its hash tr.
 * The SHAKE state lies over t0, so s is sampled with poly as scratch, as in keygen.h. */
NEVER_INLINE dilithium_status public_key_from_seed(const parameters *p, workspace *ws, uint8_t *tr,
                                                   const uint8_t xi[SEED_BYTES])
{
    FIX_PARAMETERS(p);
    seed_area *area = ws_seed_area(ws);
    uint8_t *s = area->key.parts.s;
    open_seed(p, ws, xi);
    memcpy(ws_rho_prime(ws), area->rho_prime, RHO_PRIME_BYTES);
    shake_init(&area->key.hashing.state, SHAKE256);
    shake_absorb(&area->key.hashing.state, area->rho, SEED_BYTES);
    write_to_sink(ws, area->rho, SEED_BYTES);

    for (unsigned row = 0; row < p->k && ws->error == DILITHIUM_OK;) {
        unsigned rows = rows_in_group(ws, row);
        clear_words(ws_row(ws, 0), rows * POLY24_BYTES);
        for (unsigned column = 0; column < p->l && may_continue(&ws->error); column++) {
            rej_bounded_poly(p, ws, s, column);
            bit_unpack(p, ENCODING_S, ws_poly(ws), s, N);
            transform_and_accumulate_column(p, ws, row, column);
        }
        for (unsigned i = 0; i < rows && may_continue(&ws->error); i++, row++) {
            uint8_t *t1 = (uint8_t *)ws_row(ws, i); /* The sum is read before t1 is written. */
            rej_bounded_poly(p, ws, s, p->l + row);
            write_row_of_t(p, ws, t1, (uint8_t *)ws_poly(ws), ws_row(ws, i), s);
            if (ws->error != DILITHIUM_OK) /* Then t1 may show part of s1. */
                break;
            DECLASSIFY(t1, PACKED_BYTES(T1_BITS)); /* Public: it is part of the public key. */
            absorb_long(&ws->error, &area->key.hashing.state, t1, PACKED_BYTES(T1_BITS));
            write_to_sink(ws, t1, PACKED_BYTES(T1_BITS));
        }
    }
    finish_hash(ws, &area->key.hashing.state, tr, MAX_TR_BYTES);
    return ws->error;
}

#endif
