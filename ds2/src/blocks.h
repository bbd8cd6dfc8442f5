/* The building blocks, on their own. What they are given is not wiped. */
#ifndef DS2_BUILDING_BLOCKS_H
#define DS2_BUILDING_BLOCKS_H

#include "../include/ds2_blocks.h"
#include "commit.h"

ALWAYS_INLINE bool is_width(unsigned e)
{
    return e >= R_WIDTH_BITS && e <= 16;
}

NEVER_INLINE ds2_status block_gauss(ds2_workspace *ws, int32_t poly[N], unsigned e,
                                    const uint8_t *seed, size_t seed_length, unsigned index)
{
    if (poly == NULL || !is_width(e) || is_absent(seed, seed_length) || index > UINT8_MAX)
        return DS2_ERROR_ARGUMENT;
    end_operation(ws);
    clear_words(poly, N * sizeof *poly);
    add_gaussian(ws, poly, e, seed, seed_length, index);
    return DS2_OK;
}

NEVER_INLINE ds2_status block_uniform(ds2_workspace *ws, int32_t *poly, const uint8_t *seed,
                                      unsigned row, unsigned column)
{
    if (poly == NULL || seed == NULL || row > UINT8_MAX || column > UINT8_MAX)
        return DS2_ERROR_ARGUMENT;
    end_operation(ws);
    memcpy(ws->matrix_seed, seed, DS2_SEED_BYTES);
    int32_t *factors = ws->op.poly;
    for (unsigned i = 0; i < N; i++)
        factors[i] = PLAIN_SUM; /* the product with this is the entry itself */
    add_uniform_product(ws, &ws->rows[0], row, column);
    poly24_load(poly, ws->rows[0].words);
    for (unsigned i = 0; i < N; i++)
        poly[i] = lift(poly[i]);
    return DS2_OK;
}

NEVER_INLINE ds2_status block_commit(ds2_workspace *ws, unsigned set, const uint8_t *mu,
                                     const int32_t *w, const uint8_t *seeds, unsigned seed_count)
{
    if (mu == NULL || seeds == NULL || !is_member(seed_count, DS2_MAX_PARTIES))
        return DS2_ERROR_ARGUMENT;
    ds2_status status = begin_operation(ws, set);
    if (status != DS2_OK)
        return status;
    memcpy(ws->mu, mu, DS2_HASH_BYTES);
    for (unsigned row = 0; w != NULL && row < ws->op.p->k; row++) {
        for (unsigned i = 0; i < N; i++, w++) {
            if (*w < -Q || *w > Q)
                return DS2_ERROR_ARGUMENT;
            ws->op.poly[i] = *w;
        }
        add_key_column(ws, ws->op.p->l + row);
    }
    commit_to_rows(ws, seeds, seed_count);
    publish(ws, row_bytes(ws), DS2_COMMITMENT_BYTES(set));
    return DS2_OK;
}

uint64_t ds2_block_exp(uint64_t m, unsigned e)
{
    return is_width(e) && m <= UINT64_C(10) << 2 * e ? exp_scaled(m, e) : 0;
}

ds2_status ds2_block_gauss(ds2_workspace *ws, int32_t poly[256], unsigned e, const uint8_t *seed,
                           size_t seed_length, unsigned index)
{
    return PUBLIC_STEP(ws, block_gauss(ws, poly, e, seed, seed_length, index));
}

ds2_status ds2_block_uniform(ds2_workspace *ws, int32_t poly[256],
                             const uint8_t seed[DS2_SEED_BYTES], unsigned row, unsigned column)
{
    return PUBLIC_STEP(ws, block_uniform(ws, poly, seed, row, column));
}

ds2_status ds2_block_commit(ds2_workspace *ws, unsigned set, const uint8_t mu[DS2_HASH_BYTES],
                            const int32_t *w, const uint8_t *seeds, unsigned seed_count)
{
    return PUBLIC_STEP(ws, block_commit(ws, set, mu, w, seeds, seed_count));
}

#endif
