/* A party's s and t, and the public key. */
#ifndef DS2_KEY_H
#define DS2_KEY_H

#include "rows.h"

STATIC_ASSERT(a_secret_fits_the_buffer, PACKED_BYTES(4) <= BUFFER_BYTES);

/* s depends on rho: otherwise one response under another rho would give it away. */
NEVER_INLINE void derive_secret_seed(ds2_workspace *ws, const uint8_t *rho, const uint8_t *xi)
{
    hash_begin(ws, TAG_SECRET);
    hash_byte(ws, ws->set);
    hash_byte(ws, ws->parties);
    hash_byte(ws, ws->party);
    hash_bytes(ws, rho, DS2_SEED_BYTES);
    hash_bytes(ws, xi, DS2_SEED_BYTES);
    hash_end(ws, ws->last.s_seed, sizeof ws->last.s_seed);
}

/* Packs that polynomial of s into the buffer. Overwrites op.poly. */
ALWAYS_INLINE void expand_secret(ds2_workspace *ws, unsigned column)
{
    rej_bounded_poly(&ws->op, ws->buffer, ws->last.s_seed, column, (uint8_t *)ws->op.poly);
}

/* t = [A | I] s, from rho as the matrix_seed: packed in the top rows, and plain in the bottom. */
NEVER_INLINE void compute_key_part(ds2_workspace *ws, const uint8_t *xi)
{
    const parameters *p = ws->op.p;
    int32_t *poly = ws->op.poly;
    derive_secret_seed(ws, ws->matrix_seed, xi);
    clear_rows(ws, p->k, p->k);
    DO_NOT_UNROLL
    for (unsigned column = 0; column < columns(p); column++) {
        expand_secret(ws, column);
        bit_unpack_any(p, ENCODING_S, poly, ws->buffer, N, false);
        add_key_column(ws, column);
    }
    DO_NOT_UNROLL
    for (unsigned row = 0; row < p->k; row++) {
        poly24_load(poly, ws->rows[p->k + row].words);
        inverse_ntt(poly);
        DO_NOT_UNROLL
        for (unsigned i = 0; i < N; i++)
            poly[i] = lift(poly[i]);
        write_poly(row_bytes(ws) + row * ROW_BYTES, poly, Q_BITS);
        store_row(&ws->rows[p->k + row], poly);
    }
}

/* Writes the public key in the top rows, from rho as the matrix_seed and the sum of all t in the
 * bottom rows, which stays. */
NEVER_INLINE void encode_public_key(ds2_workspace *ws)
{
    uint8_t *key = row_bytes(ws);
    int32_t t0, *poly = ws->op.poly;
    key[0] = ws->parties;
    memcpy(key + PK_RHO, ws->matrix_seed, DS2_SEED_BYTES);
    DO_NOT_UNROLL
    for (unsigned row = 0; row < ws->op.p->k; row++) {
        poly24_load(poly, ws->rows[ws->op.p->k + row].words);
        DO_NOT_UNROLL
        for (unsigned i = 0; i < N; i++)
            poly[i] = power2round(&t0, poly[i]);
        write_poly(key + PK_T1 + row * PACKED_BYTES(T1_BITS), poly, T1_BITS);
    }
}

#endif
