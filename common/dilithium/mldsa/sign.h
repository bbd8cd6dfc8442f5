/* ML-DSA.Sign_internal, algorithm 7, in the standard's order. An attempt is one turn of the loop in
 * lines 10 to 32. There is one such loop, and plan.h decides how much of its work is kept in RAM.
 *
 * The room after poly is laid out in one of two ways, of which the plan may leave parts out:
 *
 *   | fewer than k rows | extremes 88 |
 *   | k rows | poly and k rows for a second attempt | entries of A | y, packed | NTT(y) |
 *
 * signature_buffer.h draws what the signature buffer holds meanwhile. Each phase below draws what
 * it changes. `form` is a constant that says where the key comes from and the signature goes. */
#ifndef DILITHIUM_MLDSA_SIGN_H
#define DILITHIUM_MLDSA_SIGN_H

#include "sign_forms.h"

/* Line 7: rho'' = H(K | rnd | mu, 64). For deterministic signing rnd is NULL, which stands for 32
 * zeros, or in round 3.1 for nothing. rnd may lie in the workspace, at or after poly. */
ALWAYS_INLINE void derive_rho_prime_prime(const parameters *p, workspace *ws, signer_form form,
                                          const uint8_t *rnd)
{
    shake_state *hash = ws_shake(ws);
    if (rnd == NULL && p->fips) {
        clear_words(ws_poly(ws), SEED_BYTES);
        rnd = (const uint8_t *)ws_poly(ws);
    }
    shake_init(hash, SHAKE256);
    shake_absorb(hash, key_k(ws, form), SEED_BYTES);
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
 * After an error a row may be made of a few coefficients of y, so nothing more is written then. */
ALWAYS_INLINE void commit(const parameters *p, workspace *ws, signer_form form)
{
    unsigned w1_bytes = PACKED_BYTES(w1_bits(p));
    before_early_rows(ws, form);

    DO_NOT_UNROLL
    for (unsigned row = 0; row < early_rows(p, ws);) {
        if (ws->error != DILITHIUM_OK)
            break;
        unsigned rows = rows_signed_together(p, ws, row);
        sum_group_of_w(p, ws, row); /* Lines 11 and 12. */
        DO_NOT_UNROLL
        for (unsigned i = 0; i < rows; i++, row++) {
            if (ws->error != DILITHIUM_OK)
                break;
            uint8_t *w1 = place_of_early_w1(p, ws, form, row);
            finish_and_decompose_row(p, ws, w1, i); /* Line 13. */
            /* Public: a verifier recomputes w1, and a rejected attempt's is independent of s. */
            DECLASSIFY(w1, w1_bytes);
            after_early_row(p, ws, form, w1);
            poly24_load(ws_poly(ws), row_in_group(p, ws, USES_A_AGAIN, i));
            record_extremes(extremes_of_row(ws, row), ws_poly(ws));
        }
    }
    if (ws->error == DILITHIUM_OK && (attempts_per_pass(ws) == 1 || !ws->second_is_waiting)) {
        sum_group_of_w(p, ws, early_rows(p, ws));
        ws->filled = (uint8_t)(entries_kept(ws) + entries_cached(ws));
    }

    /* Line 15: c~ = H(mu | w1Encode(w1)). */
    before_last_group(p, ws, form);
    DO_NOT_UNROLL
    for (unsigned i = 0; i < p->k - early_rows(p, ws); i++) {
        if (ws->error != DILITHIUM_OK)
            break;
        finish_and_decompose_row(p, ws, (uint8_t *)ws_poly(ws), i);
        DECLASSIFY(ws_poly(ws), w1_bytes); /* Public: it is w1, as above. */
        absorb_long(&ws->error, hash_of_w1(ws, form), (uint8_t *)ws_poly(ws), w1_bytes);
    }
    if (ws->error != DILITHIUM_OK) {
        close_shake(ws, hash_of_w1(ws, form));
        return;
    }
    finish_hash(ws, hash_of_w1(ws, form), ctilde_of(ws, form), ctilde_bytes(p));
    /* Line 16: c = SampleInBall(c~). */
    sample_in_ball(p, ws, challenge_of(p, ws, form), ctilde_of(ws, form), (uint8_t *)ws_poly(ws));
}

/* Lines 19, 21 and 23 for a row that is the index-th of its group: r0 = LowBits(w - c s2) replaces
 * its w0. Returns whether r0 is short. */
ALWAYS_INLINE bool compute_short_r0(const parameters *p, workspace *ws, signer_form form,
                                    unsigned row, unsigned index)
{
    multiply_c_s_into_poly(p, ws, challenge_of(p, ws, form), packed_s(p, ws, form, p->l + row));
    return ws->error == DILITHIUM_OK &&
           !rejects(update_r0_and_test(p, row_in_group(p, ws, USES_A_AGAIN, index), ws_poly(ws)));
}

/* The same test for an early row, on its extremes alone. */
ALWAYS_INLINE bool extremes_of_r0_are_short(const parameters *p, workspace *ws, signer_form form,
                                            unsigned row)
{
    multiply_c_s_into_poly(p, ws, challenge_of(p, ws, form), packed_s(p, ws, form, p->l + row));
    return ws->error == DILITHIUM_OK &&
           !rejects(extremes_exceed(extremes_of_row(ws, row), ws_poly(ws), gamma2(p) - beta(p)));
}

/* Lines 18, 20 and 23: z = y + c s1. Returns whether z is short. If `writes_z` is set, each of its
 * polynomials goes to the signature, but only after its own test, and never after an error: z might
 * then be c s1 itself, or the answer to a wrong challenge. */
ALWAYS_INLINE bool compute_short_z(const parameters *p, workspace *ws, signer_form form,
                                   bool writes_z)
{
    DO_NOT_UNROLL
    for (unsigned column = 0; column < p->l; column++) {
        multiply_c_s_into_poly(p, ws, challenge_of(p, ws, form), packed_s(p, ws, form, column));
        add_y_to_poly(p, ws, column);
        if (ws->error != DILITHIUM_OK || rejects(poly_exceeds(ws_poly(ws), gamma1(p) - beta(p))))
            return false;
        if (writes_z)
            write_z_from_poly(p, ws, form, column);
    }
    return true;
}

/* Lines 25 to 28 for a row that is the index-th of its group. Returns whether it passes. */
ALWAYS_INLINE bool compute_hints(const parameters *p, workspace *ws, signer_form form, unsigned row,
                                 unsigned index)
{
    multiply_c_t0_into_poly(BACKEND_PREFERS_NTT_FOR_C_T, p, ws, challenge_of(p, ws, form),
                            packed_t0(p, ws, form, row));
    return ws->error == DILITHIUM_OK &&
           collect_hints(p, ws, row_in_group(p, ws, USES_A_AGAIN, index), row);
}

/* Lines 18 to 30: z, r0, h and their tests. Returns whether the attempt is accepted, and has then
 * written z. The tests run from the cheapest and likeliest to fail, so r0 comes before z.
 *
 *   rows       | flagged w0 |  ->  | flagged r0 |     and then each early group in the same way
 *   extremes   | of the early rows |  ->  | h |       without early rows, h lies over row 0
 *   signature  | c~ | ... | c |  ->  | c~ | z | ... | c |
 *
 * No part of z enters the signature buffer before every row has passed the test of r0. An attempt
 * that is rejected later has shown polynomials of z that are distributed as in a signature. */
ALWAYS_INLINE bool respond(const parameters *p, workspace *ws, signer_form form)
{
    DO_NOT_UNROLL
    for (unsigned row = early_rows(p, ws); row < p->k; row++)
        if (!compute_short_r0(p, ws, form, row, row - early_rows(p, ws)))
            return false;
    DO_NOT_UNROLL
    for (unsigned row = 0; row < early_rows(p, ws); row++)
        if (!extremes_of_r0_are_short(p, ws, form, row))
            return false;

    /* z can be written at once if all of r0 is known, and no row lies in its way. What a sink
     * has received cannot be taken back, so it gets nothing before the attempt is accepted. */
    bool writes_z_now = form == INTO_BUFFER && early_rows(p, ws) == 0 && rows_borrowed(p, ws) == 0;
    if (!compute_short_z(p, ws, form, writes_z_now))
        return false;
    DO_NOT_UNROLL
    for (unsigned row = early_rows(p, ws); row < p->k; row++)
        if (!compute_hints(p, ws, form, row, row - early_rows(p, ws)))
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
            if (!compute_short_r0(p, ws, form, row, i) || !compute_hints(p, ws, form, row, i))
                return false;
        }
    }
    return writes_z_now || compute_short_z(p, ws, form, true);
}

/* Algorithm 7 from line 7 on, for the mu in the workspace. After an error the caller wipes the
 * signature, and it wipes the workspace in any case, with any second attempt that was not used. */
ALWAYS_INLINE dilithium_status sign_in_form(const parameters *p, workspace *ws, signer_form form,
                                            const uint8_t *rnd)
{
    derive_rho_prime_prime(p, ws, form, rnd);
    if (keeps_y_transformed(ws))
        expand_a_beforehand(p, ws);
    /* Lines 8 to 10. kappa starts at 0, and the loop has the bound that appendix C allows. */
    while (ws->kappa < MAX_ATTEMPTS * p->l && ws->error == DILITHIUM_OK) {
        commit(p, ws, form);
        if (ws->error == DILITHIUM_OK && respond(p, ws, form)) {
            /* Line 33: c~ and z have been written, and h ends sigEncode. */
            if (may_continue(&ws->error))
                write_hints(p, ws, form);
            return ws->error;
        }
        ws->kappa = (uint16_t)(ws->kappa + p->l); /* Line 31. */
        if (attempts_per_pass(ws) == 2)
            ws->second_is_waiting = !ws->second_is_waiting;
    }
    return status_of_verdict(ws, false, DILITHIUM_ERROR_ROUNDS);
}

/* The loop is compiled once for each form, so that a program links only the one that it calls. */

NEVER_INLINE dilithium_status sign_mu(const parameters *p, workspace *ws, const uint8_t *rnd)
{
    FIX_PARAMETERS(p);
    return sign_in_form(p, ws, INTO_BUFFER, rnd);
}

NEVER_INLINE dilithium_status sign_mu_from_seed(const parameters *p, workspace *ws,
                                                const uint8_t *rnd)
{
    FIX_PARAMETERS(p);
    return sign_in_form(p, ws, FROM_SEED, rnd);
}

#endif
