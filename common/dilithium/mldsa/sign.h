/* ML-DSA.Sign_internal, algorithm 7, in the standard's order. An attempt is one turn of the loop in
 * lines 10 to 32. There is one such loop, and plan.h decides how much of its work is kept in RAM.
 *
 * The room after poly is laid out in one of two ways, of which the plan may leave parts out:
 *
 *   | fewer than k rows | extremes 88 |
 *   | k rows | poly and k rows for a second attempt | entries of A | y, packed | NTT(y) |
 *
 * signature_buffer.h draws what the signature buffer holds meanwhile. Each phase below draws what
 * it changes. */
#ifndef DILITHIUM_MLDSA_SIGN_H
#define DILITHIUM_MLDSA_SIGN_H

#include "sign_steps.h"

ALWAYS_INLINE uint8_t *challenge_of(const parameters *p, const workspace *ws)
{
    return ws->sig.made + c_offset_in_signature(p);
}

/* In place of line 1, which would decode the key: notes where the key and the signature are, and
 * shares out the signature buffer. The plan has been made. */
ALWAYS_INLINE void start_signing(const parameters *p, workspace *ws, uint8_t *sig, const uint8_t *sk)
{
    ws->key = sk;
    ws->sig.made = sig;
    unsigned w1_bytes = early_rows(p, ws) * PACKED_BYTES(w1_bits(p));
    unsigned left = c_offset_in_signature(p) - ALIGNMENT_BYTES - w1_bytes -
                    rows_borrowed(ws) * POLY24_BYTES;
    if (early_rows(p, ws) == p->k - 1u) {
        ws->cached = (uint8_t)how_many_fit(left, ENTRY_BYTES, MAX_K);
        set_growing_candidate_buffer(ws);
    } else if (MAY_BORROW_ROWS && left < GOOD_BUFFER_BYTES) {
        set_candidate_buffer(ws, ws_buffer(ws), XOF_BUFFER_BYTES);
    } else {
        ws->cached = (uint8_t)how_many_fit(left - GOOD_BUFFER_BYTES, ENTRY_BYTES, MAX_K);
        set_candidate_buffer(ws, sig + (0 - (uintptr_t)sig) % 4 + w1_bytes,
                             left - ALIGNMENT_BYTES - ws->cached * ENTRY_BYTES);
    }
}

/* Line 7: rho'' = H(K | rnd | mu, 64). For deterministic signing rnd is NULL, which stands for 32
 * zeros, or in round 3.1 for nothing. rnd may lie in the workspace, at or after poly. */
ALWAYS_INLINE void derive_rho_prime_prime(const parameters *p, workspace *ws, const uint8_t *rnd)
{
    shake_state *hash = ws_shake(ws);
    if (rnd == NULL && p->fips) {
        clear_words(ws_poly(ws), SEED_BYTES);
        rnd = (const uint8_t *)ws_poly(ws);
    }
    shake_init(hash, SHAKE256);
    shake_absorb(hash, ws->key + SK_K, SEED_BYTES);
    if (rnd != NULL)
        shake_absorb(hash, rnd, SEED_BYTES);
    shake_absorb(hash, ws_mu(ws), MU_BYTES);
    finish_hash(ws, hash, ws_rho_prime(ws), RHO_PRIME_BYTES);
}

/* Lines 11 to 16: y, w = A y, w1 = HighBits(w), c~ and c.
 *
 *   rows       | sums of a group |  ->  | flagged w0 of the last group |
 *   extremes   | the two largest w0 of each early row |
 *   signature  | w1 of the early rows |  ->  | c~ | ... | c |
 *
 * Sampling needs the workspace's SHAKE state, so the hash starts after the last group is summed.
 * After an error a row may be made of a few coefficients of y, so nothing more is written then. */
ALWAYS_INLINE void commit(const parameters *p, workspace *ws)
{
    unsigned w1_bytes = PACKED_BYTES(w1_bits(p));

    DO_NOT_UNROLL
    for (unsigned row = 0; row < early_rows(p, ws);) {
        unsigned rows = rows_signed_together(p, ws, row);
        sum_group_of_w(p, ws, row);
        if (ws->error != DILITHIUM_OK)
            return;
        DO_NOT_UNROLL
        for (unsigned i = 0; i < rows; i++, row++) {
            finish_and_decompose_row(p, ws, ws->sig.made + row * w1_bytes, i);
            /* Public: a verifier recomputes w1, and a rejected attempt's is independent of s. */
            DECLASSIFY(ws->sig.made + row * w1_bytes, w1_bytes);
            poly24_load(ws_poly(ws), row_in_group(p, ws, USES_A_AGAIN, i));
            record_extremes(extremes_of_row(ws, row), ws_poly(ws));
        }
    }
    if (attempts_per_pass(ws) == 1 || !ws->second_is_waiting) {
        sum_group_of_w(p, ws, early_rows(p, ws));
        ws->filled = (uint8_t)(entries_kept(ws) + ws->cached);
    }
    if (ws->error != DILITHIUM_OK)
        return;

    /* Line 15: c~ = H(mu | w1Encode(w1)). */
    shake_init(ws_shake(ws), SHAKE256);
    shake_absorb(ws_shake(ws), ws_mu(ws), MU_BYTES);
    if (early_rows(p, ws) > 0)
        shake_absorb(ws_shake(ws), ws->sig.made, early_rows(p, ws) * w1_bytes);
    DO_NOT_UNROLL
    for (unsigned i = 0; i < p->k - early_rows(p, ws); i++) {
        finish_and_decompose_row(p, ws, (uint8_t *)ws_poly(ws), i);
        DECLASSIFY(ws_poly(ws), w1_bytes); /* Public: it is w1, as above. */
        shake_absorb(ws_shake(ws), (uint8_t *)ws_poly(ws), w1_bytes);
    }
    finish_hash(ws, ws_shake(ws), ws->sig.made, ctilde_bytes(p));
    /* Line 16: c = SampleInBall(c~). */
    sample_in_ball(p, ws, challenge_of(p, ws), ws->sig.made, (uint8_t *)ws_poly(ws));
}

/* Lines 19, 21 and 23 for a row that is the index-th of its group: r0 = LowBits(w - c s2) replaces
 * its w0. Returns whether r0 is short. */
ALWAYS_INLINE bool compute_short_r0(const parameters *p, workspace *ws, unsigned row, unsigned index)
{
    multiply_c_s_into_poly(p, ws, challenge_of(p, ws), ws->key + sk_s2(p, row));
    return !rejects(update_r0_and_test(p, row_in_group(p, ws, USES_A_AGAIN, index), ws_poly(ws)));
}

/* The same test for an early row, on its extremes alone. */
ALWAYS_INLINE bool extremes_of_r0_are_short(const parameters *p, workspace *ws, unsigned row)
{
    multiply_c_s_into_poly(p, ws, challenge_of(p, ws), ws->key + sk_s2(p, row));
    return !rejects(extremes_exceed(extremes_of_row(ws, row), ws_poly(ws), gamma2(p) - beta(p)));
}

/* Lines 18, 20 and 23: z = y + c s1. Returns whether z is short. If `writes_z` is set, each of its
 * polynomials goes to the signature, but only after its own test, and never after an error: z might
 * then be c s1 itself, or the answer to a wrong challenge. */
ALWAYS_INLINE bool compute_short_z(const parameters *p, workspace *ws, bool writes_z)
{
    DO_NOT_UNROLL
    for (unsigned column = 0; column < p->l; column++) {
        multiply_c_s_into_poly(p, ws, challenge_of(p, ws), ws->key + sk_s1(p, column));
        add_y_to_poly(p, ws, column);
        if (ws->error != DILITHIUM_OK || rejects(poly_exceeds(ws_poly(ws), gamma1(p) - beta(p))))
            return false;
        if (writes_z) {
            ws->filled = (uint8_t)entries_kept(ws); /* z is written over the cached entries. */
            bit_pack_z(p, ws->sig.made + sig_z(p, column), ws_poly(ws));
        }
    }
    return true;
}

/* Lines 25 to 28 for a row that is the index-th of its group. Returns whether it passes. */
ALWAYS_INLINE bool compute_hints(const parameters *p, workspace *ws, unsigned row, unsigned index)
{
    multiply_c_t0_into_poly(BACKEND_PREFERS_NTT_FOR_C_T, p, ws, challenge_of(p, ws),
                            ws->key + sk_t0(p, row));
    return collect_hints(p, ws, row_in_group(p, ws, USES_A_AGAIN, index), row);
}

/* Lines 18 to 30: z, r0, h and their tests. Returns whether the attempt is accepted, and has then
 * written z. The tests run from the cheapest and likeliest to fail, so r0 comes before z.
 *
 *   rows       | flagged w0 |  ->  | flagged r0 |;  then the early groups once more, in the same way
 *   extremes   | of the early rows |  ->  | h |;   without early rows, h goes over the first row
 *   signature  | c~ | ... | c |  ->  | c~ | z | ... | c |
 *
 * No part of z enters the signature buffer before every row has passed the test of r0. An attempt
 * that is rejected later has shown polynomials of z that are distributed as in a signature. */
ALWAYS_INLINE bool respond(const parameters *p, workspace *ws)
{
    DO_NOT_UNROLL
    for (unsigned row = early_rows(p, ws); row < p->k; row++)
        if (!compute_short_r0(p, ws, row, row - early_rows(p, ws)))
            return false;
    DO_NOT_UNROLL
    for (unsigned row = 0; row < early_rows(p, ws); row++)
        if (!extremes_of_r0_are_short(p, ws, row))
            return false;

    /* z can be written at once if all of r0 is known, and no row lies in its way. */
    bool writes_z_now = early_rows(p, ws) == 0 && rows_borrowed(ws) == 0;
    if (!compute_short_z(p, ws, writes_z_now))
        return false;
    DO_NOT_UNROLL
    for (unsigned row = early_rows(p, ws); row < p->k; row++)
        if (!compute_hints(p, ws, row, row - early_rows(p, ws)))
            return false;

    /* The early rows are gone, and are computed a second time. */
    DO_NOT_UNROLL
    for (unsigned row = 0; row < early_rows(p, ws);) {
        unsigned rows = rows_signed_together(p, ws, row);
        sum_group_of_w(p, ws, row);
        if (ws->error != DILITHIUM_OK)
            return false;
        DO_NOT_UNROLL
        for (unsigned i = 0; i < rows; i++, row++) {
            finish_and_decompose_row(p, ws, (uint8_t *)ws_poly(ws), i); /* w1 is not needed. */
            if (!compute_short_r0(p, ws, row, i) || !compute_hints(p, ws, row, i))
                return false;
        }
    }
    return writes_z_now || compute_short_z(p, ws, true);
}

/* Algorithm 7 from line 7 on, for the mu in the workspace. After an error the caller wipes the
 * signature, and it wipes the workspace in any case, with any second attempt that was not used. */
NEVER_INLINE dilithium_status sign_mu(const parameters *p, workspace *ws, const uint8_t *rnd)
{
    FIX_PARAMETERS(p);
    derive_rho_prime_prime(p, ws, rnd);
    if (keeps_y_transformed(ws))
        expand_a_beforehand(p, ws);
    /* Lines 8 to 10. kappa starts at 0, and the loop has the bound that appendix C allows. */
    while (ws->kappa < MAX_ATTEMPTS * p->l && ws->error == DILITHIUM_OK) {
        commit(p, ws);
        if (ws->error == DILITHIUM_OK && respond(p, ws)) {
            /* Line 33: c~ and z are in their places, and h completes sigEncode. */
            memcpy(ws->sig.made + sig_hints(p), collected_hints(p, ws), hint_bytes(p));
            DECLASSIFY(ws->sig.made, sig_bytes(p)); /* Public: it is the signature. */
            return ws->error;
        }
        ws->kappa = (uint16_t)(ws->kappa + p->l); /* Line 31. */
        if (attempts_per_pass(ws) == 2)
            ws->second_is_waiting = !ws->second_is_waiting;
    }
    return status_of_verdict(ws, false, DILITHIUM_ERROR_ROUNDS);
}

#endif
