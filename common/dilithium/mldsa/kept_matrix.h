/* Algorithm 7, lines 5 and 12, for a signer that keeps all of A (MODE_KEPT_MATRIX). It keeps all of
 * NTT(y) as well, so a coefficient of w is one sum in registers and one reduction. That costs less
 * than half as much as summing in a 24-bit row. */
#ifndef DILITHIUM_MLDSA_KEPT_MATRIX_H
#define DILITHIUM_MLDSA_KEPT_MATRIX_H

#include "matrix.h"

/* Line 5: writes all of A to the cache. Entries that the table has are copied, and checked. */
ALWAYS_INLINE void expand_a_into_cache(const parameters *p, workspace *ws)
{
    uint8_t *entry = ws->cache;
    size_t tabled_bytes = entries_tabled(ws) * (size_t)ENTRY_BYTES;
    if (tabled_bytes > 0)
        memcpy(entry, ws->table, tabled_bytes);
    DO_NOT_UNROLL
    for (size_t at = 0; at < tabled_bytes; at += CANDIDATE_BYTES)
        if (is_rejected(entry + at))
            ws->error = DILITHIUM_ERROR_TABLE;
    DO_NOT_UNROLL
    for (unsigned row = 0; row < p->k; row++) {
        DO_NOT_UNROLL
        for (unsigned column = 0; column < p->l; column++, entry += ENTRY_BYTES)
            if (entry >= ws->cache + tabled_bytes)
                rej_ntt_poly(ws, entry, row, column);
    }
}

/* Line 12: writes one row of A y to poly. The rows must be asked for in order, from 0, since y is
 * transformed together with the first. */
NEVER_INLINE void kept_matrix_row_into_poly(const parameters *p, workspace *ws, unsigned row)
{
    FIX_PARAMETERS(p);
    int32_t *y_hat = (int32_t *)(void *)(ws->cache + p->k * p->l * ENTRY_BYTES);
    if (row == 0) {
        DO_NOT_UNROLL
        for (unsigned column = 0; column < p->l; column++) {
            bit_unpack(p, ENCODING_Z, y_hat + column * N,
                       ws->vector + column * PACKED_BYTES(p->z_bits), N);
            ntt(y_hat + column * N);
        }
    }
    const uint8_t *a = ws->cache + row * p->l * ENTRY_BYTES;
    int32_t *poly = ws_poly(ws);
    DO_NOT_UNROLL
    for (const int32_t *end = poly + N; poly != end; poly++, a += CANDIDATE_BYTES, y_hat++) {
        product_sum sum = 0;
        UNROLL_8_TIMES
        for (unsigned column = 0; column < p->l; column++) {
            /* A fourth byte is read and dropped. After the last entry it is the first of y_hat. */
            int32_t entry = (int32_t)(load_le(a + column * ENTRY_BYTES, 4) & CANDIDATE_MASK);
            sum = sum_add(sum, entry, y_hat[column * N]);
        }
        *poly = sum_reduce(sum);
    }
    inverse_ntt(ws_poly(ws));
}

#endif
