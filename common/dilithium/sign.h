/* ML-DSA.Sign_internal (FIPS 204 algorithm 7).
 *
 * The signature buffer may be visible to others, though nobody else may write to it. Until a round
 * has passed the low-bits check it holds only public values:
 *
 *   | w1, or a run of A; then c~ | 2 to 4 entries of A, cached | c, compressed |   at first
 *   | c~ | z                                                   | hints         |   in the end
 *
 * z enters only after every row has passed that check, and each part of z only after its own norm
 * check; y and w0 never enter. HOLD_QUARTER gives this up: y waits in z's place.
 *
 * What the timing shows of a rejected round is the check that failed, and in which row or column.
 * The chance of each is the same for every key, and that y is never used again. */
#ifndef DILITHIUM_SIGN_H
#define DILITHIUM_SIGN_H

#include "filter.h"
#include "kept_matrix.h"
#include "product.h"
#include "rounding.h"

/* 1 + tau <= omega + k at every level. */
STEP uint8_t *parked_challenge(const parameters *p, const workspace *ws)
{
    return ws->job.sig + sig_hints(p);
}

STEP uint8_t *parked_w1(const parameters *p, const workspace *ws, unsigned row)
{
    return ws->job.sig + row * PACKED_BYTES(w1_bits(p));
}

STEP bool keeps_mask(const workspace *ws)
{
    return sign_hold(ws) == HOLD_QUARTER || sign_hold(ws) == HOLD_MATRIX;
}

STEP uint8_t *kept_mask(const parameters *p, workspace *ws, unsigned column)
{
    uint8_t *y =
        sign_hold(ws) == HOLD_QUARTER ? ws->job.sig + sig_z(p, 0) : (uint8_t *)ws_slot(ws, p->k);
    return y + column * PACKED_BYTES(p->z_bits);
}

/* Public: see the head of this file. */
STEP bool rejects(bool verdict)
{
    DECLASSIFY(&verdict, sizeof verdict);
    return verdict;
}

/* Computes w = A y and the challenge. What stays of w is tagged w0 in the slots if all rows are
 * held, and otherwise the notes of filter.h. */
STEP void commit(const parameters *p, workspace *ws)
{
    unsigned hold = sign_hold(ws), row_bytes = PACKED_BYTES(w1_bits(p));
    /* With y in the signature buffer w1 cannot be parked, and is hashed by a second sponge. */
    bool parked = sign_hold(ws) != HOLD_QUARTER;
    stream *hash = parked ? ws_xof(ws) : (stream *)(void *)(ws_slot(ws, 0) + QUARTER);

    if (keeps_mask(ws)) {
        ROLLED
        for (unsigned column = 0; column < p->l; column++)
            sample_mask(p, ws, kept_mask(p, ws, column), ws->job.nonce + column);
    }
    if (!parked) {
        stream_start(hash, SHAKE256);
        stream_absorb(hash, ws_mu(ws), WIDE_SEED_BYTES);
    }
    ROLLED
    for (unsigned row = 0; row < p->k; row++) {
        uint8_t *w1 = parked ? parked_w1(p, ws, row) : (uint8_t *)ws_spare(ws);
        if (hold == HOLD_MATRIX)
            kept_matrix_row(p, ws, row);
        else
            matrix_row(p, ws, hold, row);
        poly_decompose(p, w1, ws_poly(ws));
        /* Public: a verifier recomputes w1, and that of a rejected round is independent of s. */
        DECLASSIFY(w1, row_bytes);
        if (!parked)
            stream_absorb(hash, w1, row_bytes);
        if (hold >= HOLD_ALL)
            slot_store(ws_slot(ws, row), ws_poly(ws), N);
        else
            note_extremes(ws_notes(ws) + row * ROW_NOTE_BYTES, ws_poly(ws));
    }
    if (parked) {
        stream_start(hash, SHAKE256);
        stream_absorb(hash, ws_mu(ws), WIDE_SEED_BYTES);
        stream_absorb(hash, parked_w1(p, ws, 0), p->k * row_bytes);
    }
    ws_digest(ws, hash, ws->job.sig, ctilde_bytes(p));
    sample_challenge(p, ws, parked_challenge(p, ws), ws->job.sig, (uint8_t *)ws_poly(ws));
}

STEP void multiply_s2(const parameters *p, workspace *ws, unsigned row)
{
    small_product(p, ws, parked_challenge(p, ws), ws->job.key + sk_s2(p, row));
}

/* Turns the slot's tagged w0 into tagged r0 = w0 - c s2, given c s2, and returns whether
 * |r0| >= gamma2 - beta anywhere. Below that bound, subtracting c s2 leaves w1 as it was. */
ROUTINE bool low_bits_exceed(const parameters *p, uint32_t *slot, const int32_t cs2[N])
{
    BIND(p);
    int32_t bound = gamma2(p) - beta(p);
    uint32_t any = 0;
    ROLLED
    for (const int32_t *end = cs2 + N; cs2 != end; cs2 += 4, slot += 3) {
        int32_t x[4];
        slot_get4(x, slot);
        UNROLLED
        for (unsigned i = 0; i < 4; i++) {
            x[i] -= 2 * cs2[i];
            any |= outside(x[i], 2 - 2 * bound, 2 * bound - 1);
        }
        slot_put4(slot, x);
    }
    return (bool)(any >> 31);
}

STEP bool low_bits_pass(const parameters *p, workspace *ws, uint32_t *slot, unsigned row)
{
    multiply_s2(p, ws, row);
    return !rejects(low_bits_exceed(p, slot, ws_poly(ws)));
}

/* poly += y_column, without room for y: it comes from its store or through the run. */
STEP void add_mask_column(const parameters *p, workspace *ws, unsigned column)
{
    enum { AT_ONCE = 16 }; /* 36 or 40 bytes */
    if (keeps_mask(ws)) {
        add_mask(p, ws_poly(ws), kept_mask(p, ws, column), N);
        return;
    }
    sampler_open(ws_sampler(ws), FROM_SECRET, ws_seed(ws), ws->job.nonce + column);
    ROLLED
    for (unsigned at = 0; at < N; at += AT_ONCE) {
        sampler_read(ws_sampler(ws), FROM_SECRET, ws_run(ws), AT_ONCE / 8u * p->z_bits);
        add_mask(p, ws_poly(ws) + at, ws_run(ws), AT_ONCE);
    }
    ws_close_sampler(ws);
}

/* Whether z = y + c s1 is short. With `release`, each part that passes goes into the signature,
 * unless a stream has failed: z would then be c s1 itself, or answer the wrong challenge. */
ROUTINE bool response_passes(const parameters *p, workspace *ws, bool release)
{
    BIND(p);
    ROLLED
    for (unsigned column = 0; column < p->l; column++) {
        small_product(p, ws, parked_challenge(p, ws), ws->job.key + sk_s1(p, column));
        add_mask_column(p, ws, column);
        if (ws->job.error != DILITHIUM_OK ||
            rejects(poly_exceeds(ws_poly(ws), gamma1(p) - beta(p))))
            return false;
        if (release)
            pack_mask(p, ws->job.sig + sig_z(p, column), ws_poly(ws));
    }
    return true;
}

/* Where the hints wait until the round is accepted. With all rows held that is slot 0, which is
 * read three times as fast as they are written over it. */
STEP uint8_t *waiting_hints(workspace *ws)
{
    return sign_hold(ws) >= HOLD_ALL ? (uint8_t *)ws_slot(ws, 0) : ws_notes(ws);
}

/* Adds a row's hints to those waiting, from tagged r0 in its slot, unless c t0 or their number is
 * too large. Rows come in order, from 0, and only once z and this row's r0 have passed. */
ROUTINE bool hints_pass(const parameters *p, workspace *ws, const uint32_t *slot, unsigned row)
{
    BIND(p);
    uint8_t *hints = waiting_hints(ws), *counts = hints + p->omega;
    const int32_t *ct0 = ws_poly(ws);

    t0_product_by(WIDE_PRODUCT_BY_NTT, p, ws, parked_challenge(p, ws), ws->job.key + sk_t0(p, row));
    bool can_exceed = p->tau << (D - 1) >= gamma2(p);
    if (can_exceed && rejects(poly_exceeds(ct0, gamma2(p))))
        return false;
    unsigned count = row == 0 ? 0 : counts[row - 1];
    ROLLED
    for (unsigned at = 0; at < N; at += 4, slot += 3) {
        int32_t r0[4];
        slot_get4(r0, slot);
        UNROLLED
        for (unsigned i = 0; i < 4; i++) {
            bool hint = makes_hint(p, r0[i] + 2 * ct0[at + i]);
            /* Public: after those two checks a hint follows from z, c and t alone, just as in an
             * accepted round; and the security proof takes all of t as known. */
            DECLASSIFY(&hint, sizeof hint);
            if (hint) {
                if (count == p->omega)
                    return false;
                hints[count++] = (uint8_t)(at + i);
            }
        }
    }
    if (row == 0)
        memset(hints + count, 0, p->omega - count);
    counts[row] = (uint8_t)count;
    return true;
}

/* The low bits go first: they reject more often than z, and need no y. */
STEP bool answer_from_slots(const parameters *p, workspace *ws)
{
    ROLLED
    for (unsigned row = 0; row < p->k; row++)
        if (!low_bits_pass(p, ws, ws_slot(ws, row), row))
            return false;
    ws->job.cache_filled = false; /* z is about to overwrite it */
    if (!response_passes(p, ws, true))
        return false;
    ROLLED
    for (unsigned row = 0; row < p->k; row++)
        if (!hints_pass(p, ws, ws_slot(ws, row), row))
            return false;
    return true;
}

/* With one row held, w has to be computed again, so that waits until the cheap checks pass. */
STEP bool answer_by_second_pass(const parameters *p, workspace *ws)
{
    ROLLED
    for (unsigned row = 0; row < p->k; row++) {
        multiply_s2(p, ws, row);
        if (rejects(extremes_exceed(ws_notes(ws) + row * ROW_NOTE_BYTES, ws_poly(ws),
                                    gamma2(p) - beta(p))))
            return false;
    }
    if (!response_passes(p, ws, false))
        return false;
    ROLLED
    for (unsigned row = 0; row < p->k; row++) {
        uint32_t *slot = ws_slot(ws, 0);
        matrix_row(p, ws, sign_hold(ws), row);
        poly_decompose(p, (uint8_t *)ws_spare(ws), ws_poly(ws));
        slot_store(slot, ws_poly(ws), N);
        if (!low_bits_pass(p, ws, slot, row) || !hints_pass(p, ws, slot, row))
            return false;
    }
    return response_passes(p, ws, true);
}

/* Opens a signature: decides where y and the bytes of A go. */
ROUTINE void sign_begin(const parameters *p, workspace *ws, uint8_t *sig, const uint8_t *sk)
{
    BIND(p);
    uint8_t *aligned = sig + (0 - (uintptr_t)sig) % 4;
    unsigned w1_bytes = p->k * PACKED_BYTES(w1_bits(p));
    matrix_job *job = &ws->job;

    job->key = sk;
    job->sig = sig;
    job->as = AS_MASK;
    if (keeps_mask(ws))
        job->vector = kept_mask(p, ws, 0);
    /* With all rows held, the product is complete before the first w1 is parked over its run. */
    job->run = sign_hold(ws) == HOLD_ALL   ? aligned
               : sign_hold(ws) == HOLD_ROW ? ws_run(ws)
                                           : (uint8_t *)ws_slot(ws, 0);
    if (sign_hold(ws) == HOLD_MATRIX) {
        job->cache = kept_mask(p, ws, p->l);
    } else if (sign_hold(ws) != HOLD_QUARTER) {
        job->cache = aligned + w1_bytes;
        job->cached = p->k / 2; /* what fits below c, with at least 29 bytes to spare */
    }
}

/* rho' = H(K | rnd | mu). Deterministic signing has zeros for rnd, or in round 3.1 nothing.
 * rnd may lie in poly. */
STEP void derive_mask_seed(const parameters *p, workspace *ws, const uint8_t *rnd)
{
    stream *hash = ws_xof(ws);
    if (rnd == NULL && p->fips) {
        clear_words(ws_poly(ws), SEED_BYTES);
        rnd = (const uint8_t *)ws_poly(ws);
    }
    stream_start(hash, SHAKE256);
    stream_absorb(hash, ws->job.key + SK_KEY, SEED_BYTES);
    if (rnd != NULL)
        stream_absorb(hash, rnd, SEED_BYTES);
    stream_absorb(hash, ws_mu(ws), WIDE_SEED_BYTES);
    ws_digest(ws, hash, ws_seed(ws), WIDE_SEED_BYTES);
}

/* Signs the mu in the workspace, with the job's table if it has one. On an error the caller wipes
 * the signature; it wipes the workspace either way. */
ROUTINE dilithium_status sign_mu(const parameters *p, workspace *ws, const uint8_t *rnd)
{
    BIND(p);
    derive_mask_seed(p, ws, rnd);
    if (sign_hold(ws) == HOLD_MATRIX)
        keep_matrix(p, ws);
    while (ws->job.nonce < MAX_ROUNDS * p->l && ws->job.error == DILITHIUM_OK) {
        commit(p, ws);
        ws->job.cache_filled = true;
        if (sign_hold(ws) >= HOLD_ALL ? answer_from_slots(p, ws) : answer_by_second_pass(p, ws)) {
            memcpy(ws->job.sig + sig_hints(p), waiting_hints(ws), hint_bytes(p));
            DECLASSIFY(ws->job.sig, sig_bytes(p)); /* Public: it is the signature. */
            return DILITHIUM_OK;
        }
        ws->job.nonce = (uint16_t)(ws->job.nonce + p->l);
    }
    return first_error(ws, false, DILITHIUM_ERROR_ROUNDS);
}

#endif
