/* Rows of NTT^-1(A o NTT(v)), which is algorithm 6 line 5, algorithm 7 line 12 and algorithm 8
 * line 9. All three operations are built on this.
 *
 * The standard's MatrixVectorNTT (algorithm 48) has all of A and of NTT(v) at hand. Here the outer
 * loop is over the columns: one polynomial of v is transformed in poly, and then multiplied by that
 * column's entry in each of the rows that are summed at once. */
#ifndef DILITHIUM_MLDSA_MATRIX_H
#define DILITHIUM_MLDSA_MATRIX_H

#include "expand_a.h"
#include "ntt_in_quarters.h"
#include "sampling.h"

ALWAYS_INLINE unsigned entries_tabled(const workspace *ws)
{
    return HAS_TABLE ? ws->tabled : 0u;
}

/* Says which A and which v key generation or verification multiplies. Signing has its own. */
ALWAYS_INLINE void set_matrix_and_vector(const parameters *p, workspace *ws, const uint8_t *key,
                                         const uint8_t *vector, encoding as)
{
    unsigned mode = key_mode(ws);
    ws->key = key;
    ws->vector = vector;
    ws->vector_encoding = (uint8_t)as;
    ws->candidates = mode == MODE_ONE_ROW ? ws_buffer(ws)
                                          : (uint8_t *)ws_row(ws, mode == MODE_ALL_ROWS ? p->k : 0);
}

/* Writes NTT(v[column]) to poly. A y that is not kept is first expanded into the end of poly. */
ALWAYS_INLINE void transform_column_into_poly(const parameters *p, workspace *ws, unsigned column)
{
    unsigned length = PACKED_BYTES(encoding_bits(p, (encoding)ws->vector_encoding));
    uint8_t *expanded = (uint8_t *)(ws_poly(ws) + N) - length;
    if (ws->vector == NULL)
        expand_mask(p, ws, expanded, ws->kappa + column);
    bit_unpack(p, (encoding)ws->vector_encoding, ws_poly(ws),
               ws->vector == NULL ? expanded : ws->vector + column * length, N);
    ntt(ws_poly(ws));
}

/* Writes one quarter of that transform to the start of poly. */
NEVER_INLINE void transform_quarter_into_poly(const parameters *p, workspace *ws, unsigned column,
                                              unsigned part)
{
    FIX_PARAMETERS(p);
    encoding as = (encoding)ws->vector_encoding;
    const uint8_t *packed = ws->vector + column * PACKED_BYTES(encoding_bits(p, as));
    ntt_quarter_into_poly(p, ws, as, packed, part);
}

/* Adds A[row][column] o NTT(v[column]) to sum. That transform is in poly already, unless the mode
 * is to compute it here in quarters. */
ALWAYS_INLINE void accumulate_entry(const parameters *p, workspace *ws, uint32_t *sum, unsigned row,
                                    unsigned column)
{
    unsigned index = row * p->l + column;
    unsigned count = coefficients_at_once(ws), tabled = entries_tabled(ws);
    const uint8_t *stored = NULL;
    uint8_t *candidates = ws->candidates;

    if (index < tabled) {
        stored = ws->table + index * ENTRY_BYTES;
    } else if (index - tabled < ws->cached) { /* Sampling the entry in the cache leaves it there. */
        candidates = ws->cache + (index - tabled) * ENTRY_BYTES;
        stored = ws->cache_filled ? candidates : NULL;
    }
    if (stored == NULL)
        open_entry_sampler(ws, row, column);
    DO_NOT_UNROLL
    for (unsigned at = 0; at < N; at += count, sum += count / 4 * 3) {
        if (works_in_quarters(ws))
            transform_quarter_into_poly(p, ws, column, at / QUARTER);
        if (stored == NULL)
            sample_and_accumulate(ws, sum, candidates);
        else if (multiply_accumulate(sum, stored + CANDIDATE_BYTES * at, ws_poly(ws), count) !=
                 count)
            ws->error = DILITHIUM_ERROR_TABLE; /* No true entry has a coefficient of q or more. */
    }
    if (stored == NULL)
        close_sampler(ws);
}

/* Adds rows of A o NTT(v) to their sums: as many as are summed at once, from first_row on. */
NEVER_INLINE void accumulate_rows(const parameters *p, workspace *ws, unsigned first_row)
{
    FIX_PARAMETERS(p);
    DO_NOT_UNROLL
    for (unsigned column = 0; column < p->l; column++) {
        if (!works_in_quarters(ws))
            transform_column_into_poly(p, ws, column);
        DO_NOT_UNROLL
        for (unsigned i = 0; i < rows_at_once(p, ws->mode); i++)
            accumulate_entry(p, ws, ws_sum(ws, ws->mode, i), first_row + i, column);
    }
}

/* Which of the sums belongs to a row. When this is 0, it is time to compute the next sums. */
ALWAYS_INLINE unsigned sum_index(unsigned mode, unsigned row)
{
    return mode == MODE_ALL_ROWS ? row : 0;
}

ALWAYS_INLINE void clear_sums(const parameters *p, workspace *ws, unsigned mode)
{
    clear_words(ws_sum(ws, mode, 0), rows_at_once(p, mode) * POLY24_BYTES);
}

/* Writes NTT^-1 of a row's sum to poly, with |poly[i]| < 0.66 q. */
ALWAYS_INLINE void finish_row_into_poly(workspace *ws, unsigned mode, unsigned row)
{
    poly24_load(ws_poly(ws), ws_sum(ws, mode, sum_index(mode, row)));
    inverse_ntt(ws_poly(ws));
}

/* Writes one row of A v to poly. The rows must be asked for in order, from 0. */
ALWAYS_INLINE void matrix_row_into_poly(const parameters *p, workspace *ws, unsigned mode,
                                        unsigned row)
{
    if (sum_index(mode, row) == 0) {
        clear_sums(p, ws, mode);
        accumulate_rows(p, ws, row);
    }
    finish_row_into_poly(ws, mode, row);
}

#endif
