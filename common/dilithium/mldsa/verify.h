/* ML-DSA.Verify_internal, algorithm 8. It is start_verifying followed by verify_mu.
 *
 * The standard computes all of w1' and then hashes it. Here each row is hashed as soon as it is
 * known. The norm of z, which line 13 tests last, is tested first. Everything here is public.
 *
 * Line 9 subtracts c t1 2^13, in one of three ways. A public key's table has -NTT(t1 2^13) as one
 * more column of A, and NTT(c) then extends z. Without a table, the sums start from that product if
 * the back end's NTT is quick, and otherwise it is subtracted at the end by the schoolbook. */
#ifndef DILITHIUM_MLDSA_VERIFY_H
#define DILITHIUM_MLDSA_VERIFY_H

#include "products.h"
#include "stored.h"

/* The signature and the key lie in memory, or are read from storage as stored.h describes. */
typedef enum { IN_MEMORY, IN_STORAGE } verifier_form;

ALWAYS_INLINE bool verifies_by_table(const workspace *ws)
{
    return entries_tabled(ws) > 0;
}

ALWAYS_INLINE bool keeps_z_transformed(const workspace *ws)
{
    return HAS_TABLE && MAY_BE_ANY_SIZE && ws->plan.vector == ALL_OF_V_TRANSFORMED;
}

/* The transforms of z, and after them that of c. */
ALWAYS_INLINE int32_t *kept_transform(workspace *ws, unsigned column)
{
    return (int32_t *)ws_row(ws, 0) + column * N;
}

/* With a table nothing is sampled after c, which can therefore stay in the SHAKE state's place. */
ALWAYS_INLINE uint8_t *kept_challenge(workspace *ws)
{
    return (uint8_t *)ws_quarter(ws);
}

/* Lines 1 to 4, and the first test of line 13: all that needs no message. Returns whether the
 * signature passes. The caller has checked its length, and has made the plan. */
NEVER_INLINE bool start_verifying(const parameters *p, workspace *ws, const uint8_t *sig,
                                  const uint8_t *pk)
{
    FIX_PARAMETERS(p);
    ws->key = pk;
    ws->sig.given = sig;
    if (!hints_are_canonical(p, sig + sig_hints(p)))
        return false;
    DO_NOT_UNROLL
    for (unsigned column = 0; column < p->l; column++) {
        if (!may_continue(&ws->error))
            break;
        bit_unpack(p, ENCODING_Z, ws_poly(ws), sig + sig_z(p, column), N);
        if (poly_exceeds(ws_poly(ws), gamma1(p) - beta(p)))
            return false;
    }
    return true;
}

/* Line 8 for a verifier with a table, and if there is room, NTT(z) and NTT(c) of line 9. */
NEVER_INLINE void prepare_for_table(const parameters *p, workspace *ws)
{
    FIX_PARAMETERS(p);
    uint8_t *c = (uint8_t *)ws_poly(ws) + N;
    sample_in_ball(p, ws, c, ws->sig.given, (uint8_t *)ws_poly(ws));
    memcpy(kept_challenge(ws), c, CHALLENGE_BYTES);
    if (!keeps_z_transformed(ws))
        return;
    DO_NOT_UNROLL
    for (unsigned column = 0; column < p->l; column++) {
        if (!may_continue(&ws->error))
            break;
        bit_unpack(p, ENCODING_Z, kept_transform(ws, column), ws->sig.given + sig_z(p, column), N);
        ntt(kept_transform(ws, column));
    }
    DO_NOT_UNROLL
    for (unsigned part = 0; part < 4; part++)
        ntt_quarter_of_c(p, kept_transform(ws, p->l) + part * QUARTER, kept_challenge(ws), part);
}

/* Adds NTT(c) times the table's last column to the sums of the group that starts at `first`. */
NEVER_INLINE void accumulate_tabled_t1(const parameters *p, workspace *ws, unsigned first)
{
    FIX_PARAMETERS(p);
    DO_NOT_UNROLL
    for (unsigned part = 0; part < 4; part++) {
        (void)may_continue(&ws->error);
        ntt_quarter_of_c(p, ws_poly(ws), kept_challenge(ws), part);
        DO_NOT_UNROLL
        for (unsigned i = 0; i < rows_in_group(ws, first); i++)
            accumulate_stored(ws, sum_of_row(ws, i) + part * (POLY24_WORDS / 4),
                              tabled_entry(ws, first + i, p->l) + part * (ENTRY_BYTES / 4),
                              QUARTER);
    }
}

/* Sets sum to -NTT(c) o NTT(t1 2^13), for one packed row of t1, which may lie in the last bytes of
 * poly. c may lie in the last bytes of the sum, which are written only after its last use. */
NEVER_INLINE void start_sum_from_t1(const parameters *p, workspace *ws, uint32_t *sum,
                                    const uint8_t *c, const uint8_t *t1)
{
    FIX_PARAMETERS(p);
    if (!may_continue(&ws->error))
        return;
    bit_unpack(p, ENCODING_MINUS_T1, ws_poly(ws), t1, N);
    ntt(ws_poly(ws));
    DO_NOT_UNROLL
    for (unsigned part = 0; part < 4; part++) {
        multiply_quarter_by_c(p, ws, ws_poly(ws) + part * QUARTER, c, part);
        poly24_store(sum + part * (POLY24_WORDS / 4), ws_poly(ws) + part * QUARTER, QUARTER);
    }
}

/* The same in quarters, for the sum that lies in poly. */
NEVER_INLINE void start_sum_in_poly_from_t1(const parameters *p, workspace *ws, const uint8_t *c,
                                            const uint8_t *t1)
{
    FIX_PARAMETERS(p);
    DO_NOT_UNROLL
    for (unsigned part = 0; part < 4; part++) {
        (void)may_continue(&ws->error);
        ntt_quarter_into_poly(p, ws, ENCODING_MINUS_T1, t1, part);
        multiply_quarter_by_c(p, ws, ws_poly(ws), c, part);
        poly24_store(sum_in_poly(ws) + part * (POLY24_WORDS / 4), ws_poly(ws), QUARTER);
    }
}

/* Subtracts c t1 2^13, which is below 2^29 in size, from the finished row of A z in poly, and
 * reduces the result. */
ALWAYS_INLINE void subtract_c_t1_from_poly(const parameters *p, workspace *ws, const uint8_t *c,
                                           const uint8_t *t1)
{
    int32_t *poly = ws_poly(ws);
    add_c_t_to_poly(p, ws, c, ENCODING_MINUS_T1, t1);
    UNROLL_TWICE
    for (unsigned i = 0; i < N; i++)
        poly[i] = reduce(poly[i]);
}

/* Without a table there is no room in which to keep c. So the two functions below run line 8 again,
 * at the cost of one permutation, and put c where a sum is not yet or no longer needed. */

ALWAYS_INLINE void start_sums_from_key(const parameters *p, workspace *ws, unsigned first)
{
    unsigned rows = rows_in_group(ws, first);
    uint8_t *c = (uint8_t *)sum_of_row(ws, rows - 1) + POLY24_BYTES - CHALLENGE_BYTES;
    sample_in_ball(p, ws, c, ws->sig.given, (uint8_t *)ws_row(ws, 0));
    if (works_in_quarters(ws)) {
        start_sum_in_poly_from_t1(p, ws, c, ws->key + pk_t1(first));
        return;
    }
    DO_NOT_UNROLL
    for (unsigned i = 0; i < rows; i++)
        start_sum_from_t1(p, ws, ws_row(ws, i), c, ws->key + pk_t1(first + i));
}

NEVER_INLINE void subtract_key_from_poly(const parameters *p, workspace *ws, unsigned row)
{
    FIX_PARAMETERS(p);
    uint8_t *unused = (uint8_t *)ws_row(ws, 0), on_stack[CHALLENGE_BYTES];
    uint8_t *c = works_in_quarters(ws) ? on_stack : unused + N; /* Then only N bytes are free. */
    sample_in_ball(p, ws, c, ws->sig.given, unused);
    subtract_c_t1_from_poly(p, ws, c, ws->key + pk_t1(row));
}

/* Lines 5, 8 and 9, up to the inverse NTT, for the group of rows that starts at `first`. */
ALWAYS_INLINE void sum_group_of_w_approx(const parameters *p, workspace *ws, unsigned first)
{
    if (BACKEND_PREFERS_NTT_FOR_C_T && !verifies_by_table(ws))
        start_sums_from_key(p, ws, first);
    else
        clear_words(sum_of_row(ws, 0), rows_in_group(ws, first) * POLY24_BYTES);
    if (verifies_by_table(ws))
        accumulate_tabled_t1(p, ws, first);
    DO_NOT_UNROLL
    for (unsigned column = 0; column < p->l; column++)
        accumulate_packed_column(p, ws, ws->sig.given + sig_z(p, column), ENCODING_Z, first,
                                 column);
}

/* The rest of line 9: writes a row of w'_Approx = A z - c t1 2^13, the index-th of its group, to
 * poly. It is below q - gamma2 in size. */
ALWAYS_INLINE void w_approx_row_into_poly(const parameters *p, workspace *ws, unsigned row,
                                          unsigned index)
{
    if (keeps_z_transformed(ws)) {
        (void)may_continue(&ws->error);
        multiply_row(ws_poly(ws), tabled_entry(ws, row, 0), kept_transform(ws, 0), p->l + 1u);
        inverse_ntt(ws_poly(ws));
        return;
    }
    finish_row_into_poly(ws, sum_of_row(ws, index));
    if (!BACKEND_PREFERS_NTT_FOR_C_T && !verifies_by_table(ws))
        subtract_key_from_poly(p, ws, row);
}

/* The same two steps for a signature and a key in storage, with c at hand. */

ALWAYS_INLINE void sum_group_from_storage(const parameters *p, workspace *ws, unsigned first)
{
    uint8_t *t1 = (uint8_t *)(ws_poly(ws) + N) - PACKED_BYTES(T1_BITS);
    DO_NOT_UNROLL
    for (unsigned i = 0; i < rows_in_group(ws, first); i++) {
        if (BACKEND_PREFERS_NTT_FOR_C_T && read_stored_t1(ws, t1, first + i))
            start_sum_from_t1(p, ws, ws_row(ws, i), ws_stored_area(ws)->c, t1);
        else
            clear_words(ws_row(ws, i), POLY24_BYTES);
    }
    for (unsigned column = 0; column < p->l && read_stored_z_into_poly(p, ws, first, column);
         column++)
        transform_and_accumulate_column(p, ws, first, column);
}

ALWAYS_INLINE void row_from_storage_into_poly(const parameters *p, workspace *ws, unsigned row,
                                              unsigned index)
{
    finish_row_into_poly(ws, ws_row(ws, index));
    uint8_t *t1 = (uint8_t *)ws_row(ws, index);
    if (!BACKEND_PREFERS_NTT_FOR_C_T && read_stored_t1(ws, t1, row))
        subtract_c_t1_from_poly(p, ws, ws_stored_area(ws)->c, t1);
}

/* Line 10 for the row in poly, w1' = UseHint(h, w'_Approx), and that row's part of line 12. */
NEVER_INLINE void use_hints_and_absorb_w1(const parameters *p, workspace *ws, const uint8_t *hints,
                                          unsigned row)
{
    FIX_PARAMETERS(p);
    uint8_t *w1 = (uint8_t *)ws_poly(ws);
    use_hints_of_row(p, ws_poly(ws), hints, row);
    encode_high_bits(p, w1, ws_poly(ws));
    absorb_long(&ws->error, ws_w1_shake(ws), w1, PACKED_BYTES(w1_bits(p)));
}

/* Algorithm 8 from line 8 on. Returns whether c~ = c~', and nothing has failed. mu may point into
 * the workspace's polynomial, which is overwritten only after mu has been absorbed. */
ALWAYS_INLINE bool challenge_matches(const parameters *p, workspace *ws, verifier_form form,
                                     const uint8_t *mu)
{
    /* Line 12: c~' = H(mu | w1Encode(w1')), where lines 8 to 10 give w1' a row at a time. */
    shake_init(ws_w1_shake(ws), SHAKE256);
    shake_absorb(ws_w1_shake(ws), mu, MU_BYTES);
    if (form == IN_MEMORY && verifies_by_table(ws))
        prepare_for_table(p, ws);
    DO_NOT_UNROLL
    for (unsigned row = 0; row < p->k;) {
        if (ws->error != DILITHIUM_OK)
            break;
        unsigned rows = rows_in_group(ws, row);
        if (form == IN_STORAGE)
            sum_group_from_storage(p, ws, row);
        else if (!keeps_z_transformed(ws))
            sum_group_of_w_approx(p, ws, row);
        DO_NOT_UNROLL
        for (unsigned i = 0; i < rows; i++, row++) {
            if (ws->error != DILITHIUM_OK)
                break;
            if (form == IN_STORAGE)
                row_from_storage_into_poly(p, ws, row, i);
            else
                w_approx_row_into_poly(p, ws, row, i);
            const uint8_t *hints =
                form == IN_STORAGE ? ws_stored_area(ws)->hints : ws->sig.given + sig_hints(p);
            use_hints_and_absorb_w1(p, ws, hints, row);
        }
    }
    uint8_t *ctilde_prime = (uint8_t *)ws_poly(ws);
    finish_hash(ws, ws_w1_shake(ws), ctilde_prime, ctilde_bytes(p));
    /* The second test of line 13. */
    return ws->error == DILITHIUM_OK && !bytes_differ(ctilde_prime, ws->sig.given, ctilde_bytes(p));
}

/* The loop is compiled once for each form, so that a program links only the one that it calls. */

NEVER_INLINE dilithium_status verify_mu(const parameters *p, workspace *ws, const uint8_t *mu)
{
    FIX_PARAMETERS(p);
    bool valid = challenge_matches(p, ws, IN_MEMORY, mu);
    return status_of_verdict(ws, valid, DILITHIUM_ERROR_SIGNATURE);
}

NEVER_INLINE dilithium_status verify_stored_mu(const parameters *p, workspace *ws,
                                               const uint8_t *trusted_tr, const uint8_t *mu)
{
    FIX_PARAMETERS(p);
    open_stored(p, ws);
    bool valid = challenge_matches(p, ws, IN_STORAGE, mu);
    close_stored_key(ws, trusted_tr);
    return status_of_verdict(ws, valid, DILITHIUM_ERROR_SIGNATURE);
}

#endif
