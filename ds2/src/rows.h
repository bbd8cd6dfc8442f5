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

/* Adds op.poly, a transform, times RejNTTPoly(matrix_seed | column | row) to sum. No part of the
 * entry is kept: its candidates pass through the buffer, a block at a time. */
NEVER_INLINE void add_uniform_product(ds2_workspace *ws, poly24 *sum, unsigned row, unsigned column)
{
    matrix A = {.in_verification = false}; /* The polynomial may be secret. */
    const matrix_product product = {.A = &A};
    entry_product entry = {.sum = sum};
    open_entry(&ws->op, ws->matrix_seed, row, column);
    while (entry.at < N) {
        unsigned count = smaller(BLOCK_CANDIDATES, N - entry.at);
        entry.at = (uint16_t)(entry.at + count);
        sample_and_accumulate(&ws->op, &product, &entry, ws->buffer, count);
    }
    close_sampler(&ws->op);
}

/* Adds the transform v, times one, to a row. */
NEVER_INLINE void add_identity_product(poly24 *row, const int32_t v[N])
{
    uint32_t *sum = row->words;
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

/* Adds op.poly times that column of [A | I] to the bottom k rows, and leaves it transformed.
 * Requires |op.poly[i]| <= q, and rho as the matrix_seed. */
NEVER_INLINE void add_key_column(ds2_workspace *ws, unsigned column)
{
    unsigned k = ws->op.p->k, l = ws->op.p->l;
    ntt(ws->op.poly);
    if (column >= l) {
        add_identity_product(&ws->rows[k + column - l], ws->op.poly);
        return;
    }
    DO_NOT_UNROLL
    for (unsigned row = 0; row < k; row++)
        add_uniform_product(ws, &ws->rows[k + row], row, column);
}

/* Makes a polynomial with coefficients in [0, q) a plain sum. */
NEVER_INLINE void store_row(poly24 *row, const int32_t poly[N])
{
    DO_NOT_UNROLL
    for (unsigned at = 0; at < N; at += 4)
        poly24_put4(row->words + at / 4 * 3, poly + at);
}

/* Adds public, packed groups to plain sums. The groups are numbered through the rows, and are those
 * from `group` up to `end`. Returns false, part way, at a coefficient of q or more. */
NEVER_INLINE MUST_CHECK bool add_packed(poly24 *rows, const uint8_t *in, unsigned group,
                                        unsigned end)
{
    DO_NOT_UNROLL
    for (; group < end; group++, in += Q_BITS) {
        uint32_t *sum = rows[group / GROUPS].words + group % GROUPS * (POLY24_WORDS / GROUPS);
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
    unsigned rows = 2u * ws->op.p->k;
    int32_t *poly = ws->op.poly;
    DO_NOT_UNROLL
    for (unsigned row = 0; row < rows; row++) {
        poly24_load(poly, ws->rows[row].words);
        DO_NOT_UNROLL
        for (unsigned i = 0; i < N; i++)
            poly[i] = lift(sum_reduce(sum_of((int32_t)form, poly[i])));
        write_poly(row_bytes(ws) + row * ROW_BYTES, poly, Q_BITS);
    }
    clear_words(row_bytes(ws) + rows * ROW_BYTES, rows * (POLY24_BYTES - ROW_BYTES));
}

#endif
