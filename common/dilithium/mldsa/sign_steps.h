/* The steps of algorithm 7, each for one row or one column, and where signing keeps what. sign.h
 * has the loop that calls them. */
#ifndef DILITHIUM_MLDSA_SIGN_STEPS_H
#define DILITHIUM_MLDSA_SIGN_STEPS_H

#include "early_rejection.h"
#include "hints.h"
#include "matrix.h"
#include "products.h"

/* ---- The plan, as far as this build leaves it to run time. ---- */

/* The rows of the last group are still at hand when c is known. Those before it are early rows. */
ALWAYS_INLINE unsigned early_rows(const parameters *p, const workspace *ws)
{
    return p->k - rows_of_signer(p, ws);
}

/* How many rows are in the group that starts at row `first`. */
ALWAYS_INLINE unsigned rows_signed_together(const parameters *p, const workspace *ws,
                                            unsigned first)
{
    if (first > 0 || (!ROWS_MAY_VARY && !MAY_BORROW_ROWS))
        return rows_of_signer(p, ws);
    return ROWS_MAY_VARY ? ws->plan.first_rows : rows_of_first_group(p, rows_of_signer(p, ws));
}

ALWAYS_INLINE bool keeps_y(const workspace *ws)
{
    return MAY_BE_FAST && (!MAY_BE_ANY_SIZE || ws->plan.vector >= ALL_OF_V_PACKED);
}

ALWAYS_INLINE bool keeps_y_transformed(const workspace *ws)
{
    return MAY_BE_FAST && (!MAY_BE_ANY_SIZE || ws->plan.vector == ALL_OF_V_TRANSFORMED);
}

/* ---- Places. ---- */

ALWAYS_INLINE uint8_t *kept_y(const parameters *p, workspace *ws, unsigned column)
{
    return kept_entry(p, ws, entries_kept(ws)) + column * PACKED_BYTES(p->z_bits);
}

ALWAYS_INLINE int32_t *kept_y_hat(const parameters *p, workspace *ws, unsigned column)
{
    return (int32_t *)(void *)kept_y(p, ws, p->l) + column * N;
}

ALWAYS_INLINE uint8_t *extremes_of_row(workspace *ws, unsigned row)
{
    return (uint8_t *)ws_row(ws, own_rows(ws)) + row * ROW_EXTREMES_BYTES;
}

/* Where h is collected until the attempt is accepted: over the extremes, which have been tested by
 * then, or if there are none over the first row, once its own hints are known. */
ALWAYS_INLINE uint8_t *collected_hints(const parameters *p, workspace *ws)
{
    return early_rows(p, ws) > 0 ? extremes_of_row(ws, 0) : (uint8_t *)ws_row(ws, 0);
}

/* ---- Steps. ---- */

/* Returns the verdict of a test in line 23 or 28, as a value on which the code may branch. */
ALWAYS_INLINE bool rejects(bool verdict)
{
    /* Public: the timing shows which test failed, and in which row or column. The chance of each is
     * the same for every key, and that y is never used again. */
    DECLASSIFY(&verdict, sizeof verdict);
    return verdict;
}

/* Line 5, for a plan that sums rows in registers and so needs A beforehand. Any other plan samples
 * an entry when it first needs it. That sum tests no coefficient, so a table's are tested here. */
ALWAYS_INLINE void expand_a_beforehand(const parameters *p, workspace *ws)
{
    uint8_t *next = kept_entry(p, ws, 0);
    DO_NOT_UNROLL
    for (unsigned row = 0; row < p->k; row++) {
        if (!may_continue(&ws->error))
            break;
        if (row * p->l < entries_tabled(ws)) {
            const uint8_t *end = tabled_entry(ws, row, p->l);
            if (find_rejected(tabled_entry(ws, row, 0), end) != end)
                ws->error = DILITHIUM_ERROR_TABLE;
            continue;
        }
        DO_NOT_UNROLL
        for (unsigned column = 0; column < p->l; column++, next += ENTRY_BYTES) {
            if (!may_continue(&ws->error))
                break;
            rej_ntt_poly(ws, next, row, column);
        }
    }
}

/* Line 11 for one polynomial, y[column] = ExpandMask(rho'', kappa)[column], and its NTT into y_hat.
 * With `later` set, it is that of the next attempt. A y that is not kept is expanded into the last
 * bytes of y_hat, and unpacked there. */
ALWAYS_INLINE void expand_and_transform_y(const parameters *p, workspace *ws, int32_t y_hat[N],
                                          unsigned column, bool later)
{
    uint8_t *packed =
        keeps_y(ws) ? kept_y(p, ws, column) : (uint8_t *)(y_hat + N) - PACKED_BYTES(p->z_bits);
    expand_mask(p, ws, packed, ws->kappa + (later ? p->l : 0u) + column);
    bit_unpack(p, ENCODING_Z, y_hat, packed, N);
    ntt(y_hat);
}

/* Lines 11 and 12, up to the inverse NTT, for the group of rows that starts at `first`. With two
 * attempts to a pass, it does so for this attempt and the next. */
NEVER_INLINE void sum_group_of_w(const parameters *p, workspace *ws, unsigned first)
{
    FIX_PARAMETERS(p);
    if (keeps_y_transformed(ws)) { /* The products are left to w_row_into_poly. */
        DO_NOT_UNROLL
        for (unsigned column = 0; column < p->l; column++) {
            if (!may_continue(&ws->error))
                break;
            expand_and_transform_y(p, ws, kept_y_hat(p, ws, column), column, false);
        }
        return;
    }
    DO_NOT_UNROLL
    for (unsigned i = 0; i < rows_signed_together(p, ws, first); i++)
        clear_words(row_in_group(p, ws, USES_A_AGAIN, i), POLY24_BYTES);
    if (attempts_per_pass(ws) == 2)
        clear_words(ws_row(ws, 0) + second_attempt_offset(ws), p->k * POLY24_BYTES);

    DO_NOT_UNROLL
    for (unsigned column = 0; column < p->l; column++) {
        if (!may_continue(&ws->error))
            break;
        DO_NOT_UNROLL
        for (unsigned attempt = 0; attempt < attempts_per_pass(ws); attempt++)
            expand_and_transform_y(p, ws, ws_poly(ws) + attempt * second_attempt_offset(ws), column,
                                   attempt > 0);
        accumulate_column(p, ws, USES_A_AGAIN, first, rows_signed_together(p, ws, first), column);
    }
}

/* The rest of line 12: writes the index-th row of the group to poly. */
ALWAYS_INLINE void w_row_into_poly(const parameters *p, workspace *ws, unsigned index)
{
    if (keeps_y_transformed(ws)) { /* There is only one group. */
        unsigned entry = index * p->l, tabled = entries_tabled(ws);
        const uint8_t *row =
            entry < tabled ? tabled_entry(ws, index, 0) : kept_entry(p, ws, entry - tabled);
        (void)may_continue(&ws->error);
        multiply_row(ws_poly(ws), row, kept_y_hat(p, ws, 0), p->l);
        inverse_ntt(ws_poly(ws));
    } else if (attempts_per_pass(ws) == 2 && ws->second_is_waiting) {
        finish_row_into_poly(ws, ws_row(ws, index) + second_attempt_offset(ws));
    } else {
        finish_row_into_poly(ws, row_in_group(p, ws, USES_A_AGAIN, index));
    }
}

/* Lines 12 and 13 for the index-th row of the group. It writes w1Encode(HighBits(w)) to w1, which
 * may be the address of poly, and the flagged low bits to the row. */
NEVER_INLINE void finish_and_decompose_row(const parameters *p, workspace *ws, uint8_t *w1,
                                           unsigned index)
{
    FIX_PARAMETERS(p);
    w_row_into_poly(p, ws, index);
    decompose_row(p, w1, row_in_group(p, ws, USES_A_AGAIN, index), ws_poly(ws));
}

/* Line 21, and the second test of line 23, for one row. It turns the flagged w0 in low_bits into
 * the flagged r0 = w0 - c s2, and returns whether any |r0| >= gamma2 - beta.
 *
 * The standard takes r0 = LowBits(w - c s2). Since |c s2| <= beta, the two agree whenever either is
 * below that bound, and subtracting c s2 then leaves w1 as it was. Section 5.1 of the round 3.1
 * specification has the argument, and FIPS 204 section 6.2 allows it. */
NEVER_INLINE bool update_r0_and_test(const parameters *p, uint32_t *low_bits, const int32_t cs2[N])
{
    FIX_PARAMETERS(p);
    int32_t bound = gamma2(p) - beta(p), lowest = 2 - 2 * bound, highest = 2 * bound - 1;
    uint32_t any = 0;
    HIDE_VALUE(lowest); /* As a constant it would take two instructions to subtract. */
    DO_NOT_UNROLL
    for (const int32_t *end = cs2 + N; cs2 != end; cs2 += 4, low_bits += 3) {
        int32_t x[4];
        poly24_get4(x, low_bits);
        UNROLL_8_TIMES
        for (unsigned i = 0; i < 4; i++) {
            x[i] -= 2 * cs2[i];
            any |= outside(x[i], lowest, highest);
        }
        poly24_put4(low_bits, x);
    }
    return (bool)(any >> 31);
}

/* The rest of line 20: adds y[column] to poly. If y is not kept, ExpandMask runs again, a few bytes
 * at a time. */
NEVER_INLINE void add_y_to_poly(const parameters *p, workspace *ws, unsigned column)
{
    FIX_PARAMETERS(p);
    enum { AT_ONCE = 16 }; /* So many coefficients take 36 or 40 bytes, and fit the buffer. */
    if (keeps_y(ws)) {
        unpack_and_add_z(p, ws_poly(ws), kept_y(p, ws, column), N);
        return;
    }
    sampler_open(ws_sampler(ws), FROM_SECRET, ws_rho_prime(ws), ws->kappa + column);
    DO_NOT_UNROLL
    for (unsigned at = 0; at < N; at += AT_ONCE) {
        read_sampler(ws, FROM_SECRET, ws_buffer(ws), AT_ONCE / 8u * p->z_bits);
        unpack_and_add_z(p, ws_poly(ws) + at, ws_buffer(ws), AT_ONCE);
    }
    close_sampler(ws);
}

/* Lines 26 and 28 for one row, given its flagged r0 and, in poly, c t0. It adds the row's hints to
 * those collected, and returns false if c t0 is too large or the hints are too many. The first row
 * to come must be the first of the last group. */
NEVER_INLINE bool collect_hints(const parameters *p, workspace *ws, const uint32_t *low_bits,
                                unsigned row)
{
    FIX_PARAMETERS(p);
    bool can_exceed = p->tau << (D - 1) >= gamma2(p); /* It can only at level 2. */
    if (can_exceed && rejects(poly_exceeds(ws_poly(ws), gamma2(p))))
        return false;
    unsigned count = make_hints_of_row(p, (uint8_t *)ws_poly(ws), low_bits, ws_poly(ws));
    if (row == early_rows(p, ws))
        clear_words(collected_hints(p, ws), EXTREMES_BYTES);
    return insert_hints_of_row(p, collected_hints(p, ws), row, (uint8_t *)ws_poly(ws), count);
}

#endif
