/* Commit(w, r) = K NTT(r) + (0, NTT(w)), a column at a time: neither K nor r is ever held.
 *
 *          k   k   12k
 *   K = [  I   *    *  ]  k      * is uniform, from kappa
 *       [  0   I    *  ]  k */
#ifndef DS2_COMMIT_H
#define DS2_COMMIT_H

#include "gauss.h"
#include "rows.h"

/* Takes w in the bottom rows, as a sum of products, and mu. r is the sum of the expansions of up
 * to 16 seeds, and so below q / 6. Leaves the packed commitment in the rows, and returns |r|^2. */
NEVER_INLINE uint64_t commit_to_rows(ds2_workspace *ws, const uint8_t *seeds, unsigned seed_count)
{
    unsigned k = ws->op.p->k;
    uint64_t norm = 0;
    clear_rows(ws, 0, k);
    hash_of(ws, ws->matrix_seed, DS2_SEED_BYTES, TAG_KAPPA, ws->mu, DS2_HASH_BYTES);
    DO_NOT_UNROLL
    for (unsigned column = 0; column < R_COLUMNS_PER_K * k; column++) {
        clear_poly(ws);
        DO_NOT_UNROLL
        for (unsigned i = 0; i < seed_count; i++)
            add_gaussian(ws, ws->op.poly, R_WIDTH_BITS, seeds + i * DS2_SEED_BYTES, DS2_SEED_BYTES,
                         column);
        norm += poly_norm(ws->op.poly);
        ntt(ws->op.poly);
        if (column < 2 * k)
            add_identity_product(&ws->rows[column], ws->op.poly);
        unsigned uniform_rows = column < k ? 0 : column < 2 * k ? k : 2 * k;
        DO_NOT_UNROLL
        for (unsigned row = 0; row < uniform_rows; row++)
            add_uniform_product(ws, &ws->rows[row], row, column);
    }
    pack_rows(ws, SUM_OF_PRODUCTS);
    return norm;
}

/* h, of the packed commitment in the rows. */
ALWAYS_INLINE void hash_commitment(ds2_workspace *ws, uint8_t h[DS2_HASH_BYTES])
{
    hash_of(ws, h, DS2_HASH_BYTES, TAG_COMMITMENT, row_bytes(ws), DS2_COMMITMENT_BYTES(ws->set));
}

#endif
