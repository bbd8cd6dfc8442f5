/* A y for a signer that keeps A (HOLD_MATRIX). With all of y transformed as well, a coefficient of
 * w is one sum in registers and one reduction: under half the cost of summing in a slot. */
#ifndef DILITHIUM_KEPT_MATRIX_H
#define DILITHIUM_KEPT_MATRIX_H

#include "matrix.h"

/* RejNTTPoly into 768 bytes, whose top bits are left as the stream gave them. */
ROUTINE void expand_entry(workspace *ws, uint8_t entry[ENTRY_BYTES], unsigned row, unsigned column)
{
    uint8_t *end = entry + ENTRY_BYTES;
    sampler_open(ws_sampler(ws), FROM_RHO, ws->job.key, row << 8 | column);
    sampler_read(ws_sampler(ws), FROM_RHO, entry, ENTRY_BYTES);
    while (entry != end) {
        if (is_rejected(entry)) {
            drop_rejected(entry, end);
            sampler_read(ws_sampler(ws), FROM_RHO, end - CANDIDATE_BYTES, CANDIDATE_BYTES);
        } else {
            entry += CANDIDATE_BYTES;
        }
    }
    ws_close_sampler(ws);
}

/* Fills the job's cache with all of A. */
STEP void keep_matrix(const parameters *p, workspace *ws)
{
    uint8_t *entry = ws->job.cache;
    size_t tabled_bytes = entries_tabled(ws) * (size_t)ENTRY_BYTES;
    if (tabled_bytes > 0)
        memcpy(entry, ws->job.table, tabled_bytes);
    ROLLED
    for (size_t at = 0; at < tabled_bytes; at += CANDIDATE_BYTES)
        if (is_rejected(entry + at))
            ws->job.error = DILITHIUM_ERROR_TABLE;
    ROLLED
    for (unsigned row = 0; row < p->k; row++) {
        ROLLED
        for (unsigned column = 0; column < p->l; column++, entry += ENTRY_BYTES)
            if (entry >= ws->job.cache + tabled_bytes)
                expand_entry(ws, entry, row, column);
    }
}

/* Puts one row of A y in poly, as matrix_row() does. Rows are asked for in order, from 0. */
ROUTINE void kept_matrix_row(const parameters *p, workspace *ws, unsigned row)
{
    BIND(p);
    int32_t *y_hat = (int32_t *)(void *)(ws->job.cache + p->k * p->l * ENTRY_BYTES);
    if (row == 0) {
        ROLLED
        for (unsigned column = 0; column < p->l; column++) {
            unpack(p, AS_MASK, y_hat + column * N,
                   ws->job.vector + column * PACKED_BYTES(p->z_bits), N);
            ntt(y_hat + column * N);
        }
    }
    const uint8_t *a = ws->job.cache + row * p->l * ENTRY_BYTES;
    int32_t *poly = ws_poly(ws);
    ROLLED
    for (const int32_t *end = poly + N; poly != end; poly++, a += CANDIDATE_BYTES, y_hat++) {
        product_sum sum = 0;
        UNROLLED
        for (unsigned column = 0; column < p->l; column++) {
            /* The fourth byte, which is dropped, is still inside the workspace. */
            int32_t entry = (int32_t)(load_le(a + column * ENTRY_BYTES, 4) & CANDIDATE_MASK);
            sum = sum_add(sum, entry, y_hat[column * N]);
        }
        *poly = sum_reduce(sum);
    }
    inverse_ntt(ws_poly(ws));
}

#endif
