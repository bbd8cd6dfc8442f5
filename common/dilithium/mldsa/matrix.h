/* The steps of NTT^-1(A o NTT(v)), which is algorithm 6 line 5, algorithm 7 line 12 and algorithm 8
 * line 9. All three operations are built from these.
 *
 * The standard's MatrixVectorNTT (algorithm 48) has all of A and of NTT(v) at hand. Here the rows
 * are summed a group at a time, and within a group the outer loop is over the columns: one
 * polynomial of v is transformed in poly, and multiplied by that column's entry in each row.
 *
 * The entries of A are numbered row by row, and come from four places in this order: a table, the
 * workspace, the signature buffer, and for all the rest the sampler. */
#ifndef DILITHIUM_MLDSA_MATRIX_H
#define DILITHIUM_MLDSA_MATRIX_H

#include "../math/multiply_row.h"
#include "expand_a.h"
#include "ntt_in_quarters.h"
#include "sampling.h"
#include "signature_buffer.h"

/* Only signing uses A more than once, and so has places in which to keep entries. */
typedef enum { USES_A_ONCE, USES_A_AGAIN } matrix_use;

ALWAYS_INLINE const uint8_t *tabled_entry(const workspace *ws, unsigned row, unsigned column)
{
    return ws->table + (row * ws->table_columns + column) * ENTRY_BYTES;
}

/* The kept entries follow the rows of every attempt. */
ALWAYS_INLINE uint8_t *kept_entry(const parameters *p, workspace *ws, unsigned index)
{
    unsigned second = attempts_per_pass(ws) == 2 ? second_attempt_bytes(p) : 0;
    return (uint8_t *)ws_row(ws, p->k + index) + second;
}

/* Where the index-th entry after the tabled ones is kept or cached, or NULL if it is neither. */
ALWAYS_INLINE uint8_t *place_of_entry(const parameters *p, workspace *ws, unsigned index)
{
    if (index < entries_kept(ws))
        return kept_entry(p, ws, index);
    index -= entries_kept(ws);
    return index < entries_cached(ws)
               ? (uint8_t *)signature_slot(p, ws, rows_borrowed(p, ws) + index)
               : NULL;
}

/* Where the index-th row of a group is summed. */
ALWAYS_INLINE uint32_t *row_in_group(const parameters *p, workspace *ws, matrix_use use,
                                     unsigned index)
{
    if (MAY_BORROW_ROWS && use == USES_A_AGAIN && index >= own_rows(ws))
        return signature_slot(p, ws, index - own_rows(ws));
    return ws_row(ws, index);
}

/* Adds the product of `count` stored coefficients of A with those in poly to sum. No true entry has
 * a coefficient of q or more. */
ALWAYS_INLINE void accumulate_stored(workspace *ws, uint32_t *sum, const uint8_t *stored,
                                     unsigned count)
{
    if (accumulate_candidates(ws, sum, stored, 0, count) != count)
        ws->error = DILITHIUM_ERROR_TABLE;
}

/* Adds A[row][column] o poly to sum. Sampling an entry that has a place leaves it there. */
INLINE_FOR_SPEED void accumulate_entry(const parameters *p, workspace *ws, matrix_use use,
                                       uint32_t *sum, unsigned row, unsigned column)
{
    FIX_PARAMETERS(p);
    unsigned index = row * p->l + column;
    const uint8_t *stored = NULL;
    uint8_t *place = NULL;
    if (index < entries_tabled(ws)) {
        stored = tabled_entry(ws, row, column);
    } else if (use == USES_A_AGAIN) {
        place = place_of_entry(p, ws, index - entries_tabled(ws));
        if (index - entries_tabled(ws) < ws->filled)
            stored = place;
    }
    if (stored != NULL) {
        accumulate_stored(ws, sum, stored, N);
    } else {
        open_entry_sampler(ws, row, column);
        sample_and_accumulate(ws, sum, place, N);
        close_sampler(ws);
    }
}

/* Adds one column's part to each of `rows` rows, from row `first` on. poly has NTT(v[column]). */
ALWAYS_INLINE void accumulate_column(const parameters *p, workspace *ws, matrix_use use,
                                     unsigned first, unsigned rows, unsigned column)
{
    DO_NOT_UNROLL
    for (unsigned i = 0; i < rows; i++) {
        if (!may_continue(&ws->error))
            break;
        accumulate_entry(p, ws, use, row_in_group(p, ws, use, i), first + i, column);
    }
}

/* Working in quarters, the one row is summed in the part of poly that v leaves free. */
ALWAYS_INLINE uint32_t *sum_in_poly(workspace *ws)
{
    return (uint32_t *)ws_poly(ws) + QUARTER;
}

/* Adds A[row][column] o NTT(v[column]) to that sum, transforming the packed polynomial of v a
 * quarter at a time. The entry is sampled if `stored` is NULL. */
ALWAYS_INLINE void accumulate_in_quarters(const parameters *p, workspace *ws, encoding as,
                                          const uint8_t *packed, const uint8_t *stored,
                                          unsigned row, unsigned column)
{
    if (stored == NULL)
        open_entry_sampler(ws, row, column);
    DO_NOT_UNROLL
    for (unsigned part = 0; part < 4; part++) {
        if (!may_continue(&ws->error))
            break;
        ntt_quarter_into_poly(p, ws, as, packed, part);
        uint32_t *sum = sum_in_poly(ws) + part * (POLY24_WORDS / 4);
        if (stored != NULL)
            accumulate_stored(ws, sum, stored + part * (ENTRY_BYTES / 4), QUARTER);
        else
            sample_and_accumulate(ws, sum, NULL, QUARTER);
    }
    if (stored == NULL)
        close_sampler(ws);
}

/* ---- For key generation and verification, which have v at hand in packed form. ---- */

/* Points the workspace at its buffer for candidates, by a plan that uses so much room. */
ALWAYS_INLINE void place_candidate_buffer(workspace *ws, bool in_quarters, size_t used)
{
    unsigned rows = in_quarters ? 0 : rows_in_group(ws, 1);
    if (rows == 1)
        set_growing_candidate_buffer(ws);
    else
        set_candidate_buffer(ws, (uint8_t *)ws_row(ws, rows), used - rows * POLY24_BYTES);
}

ALWAYS_INLINE uint32_t *sum_of_row(workspace *ws, unsigned index)
{
    return works_in_quarters(ws) ? sum_in_poly(ws) : ws_row(ws, index);
}

/* Transforms v[column] in poly, and adds its part to each sum of the group that starts at `first`.
 */
ALWAYS_INLINE void transform_and_accumulate_column(const parameters *p, workspace *ws,
                                                   unsigned first, unsigned column)
{
    ntt(ws_poly(ws));
    accumulate_column(p, ws, USES_A_ONCE, first, rows_in_group(ws, first), column);
}

/* The same for a packed polynomial, whole or in quarters. A table here has all of A. */
NEVER_INLINE void accumulate_packed_column(const parameters *p, workspace *ws,
                                           const uint8_t *packed, encoding as, unsigned first,
                                           unsigned column)
{
    FIX_PARAMETERS(p);
    if (!may_continue(&ws->error))
        return;
    if (works_in_quarters(ws)) {
        const uint8_t *stored = entries_tabled(ws) > 0 ? tabled_entry(ws, first, column) : NULL;
        accumulate_in_quarters(p, ws, as, packed, stored, first, column);
    } else {
        bit_unpack(p, as, ws_poly(ws), packed, N);
        transform_and_accumulate_column(p, ws, first, column);
    }
}

/* Writes NTT^-1 of a finished sum to poly, with |poly[i]| < 0.66 q. */
ALWAYS_INLINE void finish_row_into_poly(workspace *ws, const uint32_t *sum)
{
    (void)may_continue(&ws->error);
    poly24_load(ws_poly(ws), sum);
    inverse_ntt(ws_poly(ws));
}

#endif
