/* ML-DSA.Sign_internal, algorithm 7. layout.h has the memory, which is a `signer` here called s.
 * An attempt is one turn of the loop in lines 10 to 32. The last function has that loop.
 *
 * Lines 1 to 5 are not run beforehand. `key` gives a polynomial of s1, s2 or t0 when it is asked:
 * s1 and s2 packed, where they lie, and t0 in op.poly. s->A samples an entry when it is used. The
 * caller has run line 6, into s->publics->mu. `out` takes the signature, and is a buffer or a sink.
 * After an error nothing more reaches it. */
#ifndef DILITHIUM_MLDSA_SIGN_H
#define DILITHIUM_MLDSA_SIGN_H

#include "checksum.h"
#include "early_rejection.h"
#include "hints.h"
#include "mask.h"
#include "products.h"
#include "secret_key.h"
#include "signature_output.h"

/* ---- Line 7: rho'' = H(K | rnd | mu, 64). ---- */

/* The operation's hash has absorbed K. DILITHIUM_DETERMINISTIC points at the standard's 32 zeros.
 * Dilithium round 3.1, the version before FIPS 204, absorbs nothing in their place. */
NEVER_INLINE void finish_rho_prime_prime(signer *s, uint8_t *out, const uint8_t *rnd)
{
    operation *op = &s->op;
    if (parameters_in(op)->fips || rnd != DILITHIUM_DETERMINISTIC)
        shake_absorb(shake_of(op), rnd, SEED_BYTES);
    shake_absorb(shake_of(op), s->publics->mu, MU_BYTES);
    finish_hash(&op->status, shake_of(op), out, RHO_PRIME_BYTES);
}

NEVER_INLINE void confirm_rho_prime_prime(signer *s, const uint8_t *rnd)
{
    uint8_t *again = (uint8_t *)s->op.poly;
    finish_rho_prime_prime(s, again, rnd);
    bool differs = bytes_differ(again, s->y.rho_prime_prime, RHO_PRIME_BYTES);
    DECLASSIFY(&differs, sizeof differs); /* Public: it is false unless there has been a fault. */
    s->y.confirmation = differs ? 0 : CONFIRMED;
}

/* All that comes before the loop.
 *
 * A y that others can compute gives away s1, and its signature verifies. So rho'' is derived twice,
 * and every use of y fails unless the second derivation has run and has agreed with the first.
 *
 * The check of the key is not in the standard. It computes row 0 of t, in op.poly and the first row
 * of s->w, and compares it with the key's t0. As in any product, NTT(s1) goes to s->w.transforms if
 * that is set, and the entries of A fill their places. A seed needs no check. */
ALWAYS_INLINE void begin_signing(signer *s, const signing_key *key, const uint8_t *rnd)
{
    start_hash_with_k(&s->op, key);
    finish_rho_prime_prime(s, s->y.rho_prime_prime, rnd);
    start_hash_with_k(&s->op, key);
    confirm_rho_prime_prime(s, rnd);
    check_secret_key(&s->op, &s->w, key);
}

/* ---- Lines 11 to 16: y, w = A y, w1 = HighBits(w), c~ and c. ---- */

/* If two attempts share each pass over A, an odd one finds its sums in s->w.next. Its one group,
 * of all k rows, is still that of the attempt before. */
ALWAYS_INLINE bool was_summed_ahead(const signer *s)
{
    return next_of(&s->w) != NULL && s->y.attempt % 2 == 1;
}

/* Line 11 for one column, and its NTT. That goes to op.poly, or to s->w.transforms if all are kept;
 * and that of the next attempt, whose kappa is l more, goes to s->w.next, if there is one. */
ALWAYS_INLINE void transform_column_of_y(signer *s, unsigned column)
{
    operation *op = &s->op;
    if (MAY_BE_TINY && s->column_in_poly == column + 1)
        return;
    s->column_in_poly = (uint8_t)(column + 1);
    expand_mask(op, place_of_column(op, &s->w, column), &s->y, column);
    ntt(place_of_column(op, &s->w, column));
    if (next_of(&s->w) != NULL) {
        expand_mask(op, s->w.next->y_hat, &s->y, parameters_in(op)->l + column);
        ntt(s->w.next->y_hat);
    }
}

/* Lines 11 and 12, up to the inverse NTT, for as many rows from `first` up to `end` as fit s->w.
 * If op.poly still has the last column of NTT(y) from the group before, the columns are taken in
 * reverse, so that each group starts with the one that is at hand. */
NEVER_INLINE void sum_group_of_w(signer *s, unsigned first, unsigned end)
{
    operation *op = &s->op;
    const parameters *p = parameters_in(op);
    if (was_summed_ahead(s))
        return;
    begin_group(&s->w, first, end); /* It sets s->w.first and s->w.end, and clears the sums. */
    if (next_of(&s->w) != NULL)
        clear_words(s->w.next->rows, p->k * sizeof(poly24));

    bool in_reverse = MAY_BE_TINY && s->column_in_poly == p->l;
    for (unsigned step = 0; step < p->l && !must_stop(&op->status); step++) {
        unsigned column = in_reverse ? p->l - 1u - step : step;
        transform_column_of_y(s, column);
        add_column(op, &s->w, column); /* Line 12, for each sum of the group. */
    }
}

/* The rest of line 12, and line 13, for a row of the group at hand. It returns w1Encode(w1) in
 * op.poly, and leaves the flagged low bits w0 in that row's place. finish_sum is the inverse NTT of
 * a given sum, and finish_row that of a row of the group. */
NEVER_INLINE const uint8_t *decompose_row_of_w(signer *s, unsigned row)
{
    operation *op = &s->op;
    int32_t *w = op->poly;
    s->column_in_poly = 0;
    if (was_summed_ahead(s))
        finish_sum(w, &s->w.next->rows[row]);
    else
        finish_row(op, w, &s->w, row);
    decompose_row(parameters_in(op), (uint8_t *)w, place_of_row(&s->w, row), w);
    return (const uint8_t *)w;
}

/* The same for an early row. It writes w1Encode(w1) to `w1`, keeps only the extremes of w0, and
 * leaves op.poly alone. */
NEVER_INLINE void decompose_early_row(signer *s, uint8_t *w1, unsigned row)
{
    const parameters *p = parameters_in(&s->op);
    int32_t *w = poly_for_early_rows(s);
    poly24 *w0 = (poly24 *)(void *)w;
    finish_sum(w, place_of_row(&s->w, row));
    decompose_row(p, w1, w0, w);
    /* Public: a verifier recomputes w1, and a rejected attempt's is independent of s. */
    DECLASSIFY(w1, PACKED_BYTES(w1_bits(p)));
    record_extremes(&s->extremes[row], w0);
}

/* Line 13 for the last group, and lines 15 and 16. `hash` has absorbed mu and the w1 of the early
 * rows. It writes c~ = H(mu | w1Encode(w1)) to `ctilde`, and c to s->publics. */
NEVER_INLINE void finish_commitment(signer *s, uint8_t *ctilde, shake_state *hash)
{
    operation *op = &s->op;
    const parameters *p = parameters_in(op);
    for (unsigned row = early_rows(s); row < p->k && !must_stop(&op->status); row++) {
        const uint8_t *w1 = decompose_row_of_w(s, row);
        DECLASSIFY(w1, PACKED_BYTES(w1_bits(p))); /* Public: it is w1, as above. */
        absorb_long(&op->status, hash, w1, PACKED_BYTES(w1_bits(p)));
    }
    if (must_stop(&op->status)) {
        close_hash(&op->status, hash);
        return;
    }
    finish_hash(&op->status, hash, ctilde, ctilde_bytes(p));         /* Line 15. */
    sample_in_ball(op, &s->publics->c, ctilde, (uint8_t *)op->poly); /* Line 16. */
}

/* The commitment. Afterwards the rows of the last group hold their w0, and s->extremes has the two
 * largest w0 of each early row. After an error a row may be made of a few coefficients of y, so no
 * w1 is written or hashed then.
 *
 * The w1 of an early row waits in the signature buffer until the hash state is free; for a sink it
 * goes into a second hash, and both lie in the seed_key's scratch. Either way, end_early_w1 returns
 * a hash that has absorbed mu and it. */
ALWAYS_INLINE void commit(signer *s, const signature_output *out)
{
    const parameters *p = parameters_in(&s->op);
    begin_early_w1(s, out);
    for (unsigned row = 0; row < early_rows(s); row++) {
        if (needs_group(&s->w, row))
            sum_group_of_w(s, row, early_rows(s));
        if (must_stop(&s->op.status))
            break;
        decompose_early_row(s, place_of_early_w1(p, out, row), row);
        take_early_w1(s, out);
    }
    sum_group_of_w(s, early_rows(s), p->k);
    finish_commitment(s, place_of_ctilde(out), end_early_w1(s, out));
}

/* ---- Lines 17 to 30: z, r0, h and their tests. Each function returns whether the attempt may go
 * on, which it may not after an error. multiply_c_s needs no NTT(c), and returns op.poly. ---- */

/* Returns the verdict of a test in line 23 or 28, as a value on which the code may branch. */
ALWAYS_INLINE bool rejects(signer *s, bool verdict)
{
    /* Public: the timing shows which test failed, and in which row or column. The chance of each is
     * the same for every key, and that y is never used again. */
    DECLASSIFY(&verdict, sizeof verdict);
    return must_stop(&s->op.status) || verdict;
}

/* Tests a norm twice, so that no single fault can pass an attempt that fails it. */
NEVER_INLINE bool is_short(signer *s, const int32_t x[N], int32_t bound)
{
    if (rejects(s, poly_exceeds(x, bound)))
        return false;
    MEMORY_BARRIER(x);
    return !rejects(s, poly_exceeds(x, bound));
}

/* Lines 19, 21 and 23 for a row of the group at hand, whose place holds its w0. r0 replaces that.
 * It is computed as w0 - c s2, which equals LowBits(w - c s2) whenever either passes the test. */
NEVER_INLINE bool r0_is_short(signer *s, unsigned row, const uint8_t *s2)
{
    const int32_t *cs2 = multiply_c_s(&s->op, &s->publics->c, s2);
    poly24 *w0 = place_of_row(&s->w, row);
    return !rejects(s, compute_r0_and_test(parameters_in(&s->op), w0, cs2));
}

/* The same test for an early row, on its extremes alone. It finds nearly every attempt that fails
 * in this row, and the full test follows for those that pass. */
NEVER_INLINE bool extremes_of_r0_are_short(signer *s, unsigned row, const uint8_t *s2)
{
    const int32_t *cs2 = multiply_c_s(&s->op, &s->publics->c, s2);
    return !rejects(s, extremes_exceed(parameters_in(&s->op), &s->extremes[row], cs2));
}

/* Lines 18, 20 and 23 for one column. It leaves that column of z = y + c s1 in op.poly. */
NEVER_INLINE bool column_of_z_is_short(signer *s, unsigned column, const uint8_t *s1)
{
    const parameters *p = parameters_in(&s->op);
    int32_t *z = multiply_c_s(&s->op, &s->publics->c, s1); /* Line 18. */
    add_mask(&s->op, z, &s->y, column);                    /* Line 20. */
    return is_short(s, z, gamma1(p) - beta(p));            /* Line 23. */
}

/* The same for all of z. With `writes_z`, each column goes to `out` once it has passed. A buffer
 * loses the tails of A that lay there, which s->A.filled records. For a sink, it is packed in
 * op.poly. */
ALWAYS_INLINE bool z_is_short(signer *s, const signing_key *key, const signature_output *out,
                              bool writes_z)
{
    for (unsigned column = 0; column < parameters_in(&s->op)->l; column++) {
        if (!column_of_z_is_short(s, column, key_s1(&s->op, key, column)))
            return false;
        if (writes_z)
            output_z(s, out, s->op.poly, column);
    }
    return true;
}

/* Line 25, and the first test of line 28, for one row. It replaces t0 by c t0. NTT(c) lies in
 * s->w.transforms, or if that is NULL is computed as it is used. */
NEVER_INLINE bool c_t0_is_short(signer *s, int32_t t0[N])
{
    const parameters *p = parameters_in(&s->op);
    const int32_t *ct0 = multiply_c_t0(&s->op, t0, &s->publics->c, s->w.transforms);
    bool can_exceed = (p->tau << (D - 1)) >= gamma2(p); /* It can only at the lowest level. */
    return can_exceed ? is_short(s, ct0, gamma2(p)) : !must_stop(&s->op.status);
}

/* Line 26, and the second test of line 28, for a row of the group at hand, whose place holds its
 * r0. A hint follows from r0 + c t0 and the flag. The positions of the hints are written over the
 * part of c t0 that has been read, and are then added to h. */
NEVER_INLINE bool hints_are_few(signer *s, unsigned row, int32_t ct0[N], uint8_t *h)
{
    const parameters *p = parameters_in(&s->op);
    uint8_t *positions = (uint8_t *)ct0;
    unsigned count = make_hints_of_row(p, positions, place_of_row(&s->w, row), ct0);
    return insert_hints_of_row(p, h, row, positions, count);
}

/* Returns whether the attempt is accepted, and has then given z and h to `out`. The tests run from
 * the cheapest and likeliest to fail, so r0 comes before z. It writes the `checksum` of
 * checksum.h, unless that is NULL.
 *
 * No part of z leaves the workspace before every row has passed the full test of r0. So `out` takes
 * z at once only if it is a buffer and the room has all k rows. If that attempt is rejected later,
 * a reader of the buffer has seen columns of z that are distributed as in a signature, and hints
 * that follow from those. */
ALWAYS_INLINE bool respond(signer *s, const signing_key *key, const signature_output *out,
                           uint32_t *checksum)
{
    operation *op = &s->op;
    const parameters *p = parameters_in(op);

    for (unsigned row = early_rows(s); row < p->k; row++)
        if (!r0_is_short(s, row, key_s2(op, key, row)))
            return false;
    for (unsigned row = 0; row < early_rows(s); row++)
        if (!extremes_of_r0_are_short(s, row, key_s2(op, key, row)))
            return false;
    if (!z_is_short(s, key, out, takes_z_at_once(s, out)))
        return false;

    uint8_t *h = (uint8_t *)memset(place_of_hints(p, out), 0, hint_bytes(p));
    /* Line 17, if NTT(y) was kept, whose place NTT(c) now takes. Otherwise this does nothing. */
    transform_challenge(s->w.transforms, &s->publics->c);
    if (checksum != NULL)
        *checksum = 0;
    /* The turns take the rows of the last group first, whose r0 is at hand. Then they take the
     * early rows from row 0 on, whose w0 and r0 are computed again in the place of that group. */
    for (unsigned turn = early_rows(s); turn < early_rows(s) + p->k; turn++) {
        bool is_early = MAY_BE_TINY && turn >= p->k;
        unsigned row = is_early ? turn - p->k : turn;
        if (is_early && needs_group(&s->w, row))
            sum_group_of_w(s, row, early_rows(s));
        if (is_early)
            decompose_row_of_w(s, row);
        if (is_early && !r0_is_short(s, row, key_s2(op, key, row)))
            return false;
        if (!c_t0_is_short(s, key_t0(op, key, row)))
            return false;
        if (checksum != NULL)
            *checksum += checksum_of_signer(place_of_row(&s->w, row), op->poly);
        if (!hints_are_few(s, row, op->poly, h))
            return false;
    }

    /* Line 33. If z was only tested above, it is computed again, and must pass again. */
    if (!takes_z_at_once(s, out) && !z_is_short(s, key, out, true))
        fail(&op->status, DILITHIUM_ERROR_FAULT);
    output_hints(s, out);
    return true; /* The loop ends, and the status says whether there has been an error. */
}

/* Lines 8 to 34, with the bound on the loop that appendix C allows. kappa starts at 0, as all of s
 * does. An earlier error takes precedence over that of the bound. This is compiled once for each
 * kind of signer that a program calls. The caller wipes the workspace, and after an error the
 * signature too. */
ALWAYS_INLINE void run_attempts(signer *s, const signing_key *key, const signature_output *out,
                                uint32_t *checksum)
{
    dilithium_status *status = &s->op.status;
    for (; s->y.attempt < MAX_ATTEMPTS && !must_stop(status); advance_mask(&s->y)) { /* Line 31. */
        commit(s, out);
        if (!must_stop(status) && respond(s, key, out, checksum))
            return;
    }
    fail(status, DILITHIUM_ERROR_ROUNDS);
}

#endif
