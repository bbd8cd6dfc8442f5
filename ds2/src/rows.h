/* The rows: sums modulo q, at 24 bits a coefficient.
 *
 * A sum of products is in the NTT domain and divided by 2^32, as the core's kernel leaves it.
 * A sum of what the parties sent is plain, in [0, q). */
#ifndef DS2_ROWS_H
#define DS2_ROWS_H

#include "encoding.h"
#include "hash.h"

/* What a row is multiplied by, in a product that divides by 2^32, to give its value. */
typedef enum {
    PLAIN_SUM = 4193792,      /* 2^32 mod q */
    SUM_OF_PRODUCTS = 2365951 /* 2^64 mod q */
} row_form;

/* Adds poly, a transform, times RejNTTPoly(matrix_seed | column | row) to sum. poly must survive,
 * so the candidates pass through DS2's own buffer, a block at a time. */
NEVER_INLINE void add_uniform_product(ds2_workspace *ws, uint32_t *sum, unsigned row,
                                      unsigned column)
{
    sponge_open_sampler(xof_of(ws), SHAKE128, ws->matrix_seed, row << 8 | column);
    set_candidate_buffer(core_of(ws), ws->buffer, BUFFER_BYTES);
    sample_and_accumulate(core_of(ws), sum, NULL, N);
}

/* Adds poly, a transform, times one to sum. */
NEVER_INLINE void add_identity_product(ds2_workspace *ws, uint32_t *sum)
{
    const int32_t *v = poly_of(ws);
    DO_NOT_UNROLL
    for (unsigned at = 0; at < N; at += 4, sum += 3) {
        int32_t x[4];
        poly24_get4(x, sum);
        UNROLL_8_TIMES
        for (unsigned i = 0; i < 4; i++)
            x[i] = sum_reduce(sum_add(sum_from(x[i]), 1, v[at + i]));
        poly24_put4(sum, x);
    }
}

/* Adds poly times that column of [A | I] to the bottom k rows, and leaves poly transformed.
 * Requires |poly[i]| <= q, and rho as the matrix_seed. */
NEVER_INLINE void add_key_column(ds2_workspace *ws, unsigned column)
{
    unsigned k = ws->p->k, l = ws->p->l;
    ntt(poly_of(ws));
    if (column >= l) {
        add_identity_product(ws, row_of(ws, k + column - l));
        return;
    }
    DO_NOT_UNROLL
    for (unsigned row = 0; row < k; row++)
        add_uniform_product(ws, row_of(ws, k + row), row, column);
}

/* Adds public, packed groups to plain sums, which may span rows. Returns false, part way, at a
 * coefficient of q or more. */
NEVER_INLINE MUST_CHECK bool add_packed(uint32_t *sum, const uint8_t *in, unsigned groups)
{
    DO_NOT_UNROLL
    for (; groups > 0; groups--, in += Q_BITS) {
        int32_t fields[GROUP], x[4];
        read_group(fields, in, Q_BITS);
        DO_NOT_UNROLL
        for (unsigned at = 0; at < GROUP; at += 4, sum += 3) {
            poly24_get4(x, sum);
            UNROLL_8_TIMES
            for (unsigned i = 0; i < 4; i++) {
                if (fields[at + i] >= Q)
                    return false;
                x[i] = lift(x[i] + fields[at + i] - Q);
            }
            poly24_put4(sum, x);
        }
    }
    return true;
}

/* Packs all 2k rows where they lie, each once it has been read, and clears what is left over. */
NEVER_INLINE void pack_rows(ds2_workspace *ws, row_form form)
{
    unsigned rows = 2u * ws->p->k;
    int32_t *poly = poly_of(ws);
    DO_NOT_UNROLL
    for (unsigned row = 0; row < rows; row++) {
        poly24_load(poly, row_of(ws, row));
        DO_NOT_UNROLL
        for (unsigned i = 0; i < N; i++)
            poly[i] = lift(sum_reduce(sum_of((int32_t)form, poly[i])));
        write_poly(row_bytes(ws) + row * ROW_BYTES, poly, Q_BITS);
    }
    clear_words(row_bytes(ws) + rows * ROW_BYTES, rows * (POLY24_BYTES - ROW_BYTES));
}

#endif
