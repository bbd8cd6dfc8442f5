/* Reading a signature and a public key from storage that may answer differently at each read.
 *
 * Algorithm 8 must see one signature and one key. So each part has a defence:
 *
 *   c~, h, rho  are read once, and the copies are used from then on;
 *   t1          is read once, a row at a time, and hashed as it is used. The hash of the whole key
 *               is compared at the end with the one that the caller trusts;
 *   z           is read once for each group of rows. If there are several groups, each pass over z
 *               is hashed, and must give the same digest as the first, which tested its norm.
 *
 * Such a verifier has more of its own below the workspace's struct, and never works in quarters. */
#ifndef DILITHIUM_MLDSA_STORED_H
#define DILITHIUM_MLDSA_STORED_H

#include "hints.h"
#include "matrix.h"

typedef struct {
    shake_state key_hash;
    dilithium_source signature, key;
    uint8_t ctilde[MAX_CTILDE_BYTES];
    uint8_t hints[EXTREMES_BYTES];
    uint8_t rho[SEED_BYTES];
    uint8_t c[(CHALLENGE_BYTES + 7) / 8 * 8];
    /* The digests are as long as c~, and so have the level's strength against collisions. */
    uint8_t digest_of_first_pass[MAX_CTILDE_BYTES], digest[MAX_CTILDE_BYTES];
} stored_area;

enum { STORED_OWN_BYTES = sizeof(stored_area) + VERIFY_SEEDS_BYTES };
STATIC_ASSERT(stored_area_is_as_published, sizeof(stored_area) == DILITHIUM_STORED_AREA_);

ALWAYS_INLINE stored_area *ws_stored_area(workspace *ws)
{
    return (stored_area *)(void *)((uint8_t *)recomputed(ws) - STORED_OWN_BYTES);
}

/* Records a refusal, unless an error has come first. */
ALWAYS_INLINE void refuse_unless(workspace *ws, bool condition, dilithium_status refusal)
{
    ws->error = (int8_t)status_of_verdict(ws, condition, refusal);
}

/* Returns whether the bytes were read. After any error, nothing more is. */
NEVER_INLINE bool read_from_source(workspace *ws, const dilithium_source *source, uint8_t *out,
                                   size_t offset, size_t length)
{
    if (ws->error == DILITHIUM_OK && source->read(source->user, out, offset, length) != 0)
        ws->error = DILITHIUM_ERROR_IO;
    return ws->error == DILITHIUM_OK;
}

/* Lines 1 to 4 and 8: copies the small parts, tests the hints and samples c. It opens the hash of
 * the key, which close_stored_key must close whatever happens. */
ALWAYS_INLINE void open_stored(const parameters *p, workspace *ws)
{
    stored_area *area = ws_stored_area(ws);
    ws->key = area->rho;
    ws->sig.given = area->ctilde;
    shake_init(&area->key_hash, SHAKE256);
    if (read_from_source(ws, &area->signature, area->ctilde, 0, ctilde_bytes(p)) &&
        read_from_source(ws, &area->signature, area->hints, sig_hints(p), hint_bytes(p)) &&
        read_from_source(ws, &area->key, area->rho, 0, SEED_BYTES)) {
        refuse_unless(ws, hints_are_canonical(p, area->hints), DILITHIUM_ERROR_SIGNATURE);
        shake_absorb(&area->key_hash, area->rho, SEED_BYTES);
        sample_in_ball(p, ws, area->c, area->ctilde, (uint8_t *)ws_poly(ws));
    }
}

/* Reads a packed row of t1 into `out`, and hashes it. The rows must come in order. */
NEVER_INLINE bool read_stored_t1(workspace *ws, uint8_t *out, unsigned row)
{
    stored_area *area = ws_stored_area(ws);
    if (read_from_source(ws, &area->key, out, pk_t1(row), PACKED_BYTES(T1_BITS)))
        absorb_long(&ws->error, &area->key_hash, out, PACKED_BYTES(T1_BITS));
    return ws->error == DILITHIUM_OK;
}

/* Line 6: the key that was used must have the hash that the caller trusts. */
ALWAYS_INLINE void close_stored_key(workspace *ws, const uint8_t *trusted_tr)
{
    uint8_t *tr = (uint8_t *)ws_poly(ws);
    finish_hash(ws, &ws_stored_area(ws)->key_hash, tr, MAX_TR_BYTES);
    refuse_unless(ws, !bytes_differ(tr, trusted_tr, MAX_TR_BYTES), DILITHIUM_ERROR_KEY);
}

/* digest = H(digest | a packed polynomial of z). A chain of such digests needs no SHAKE state to
 * stay open while A is sampled. */
ALWAYS_INLINE void chain_into_digest(const parameters *p, workspace *ws, const uint8_t *packed)
{
    uint8_t *digest = ws_stored_area(ws)->digest;
    shake_init(ws_shake(ws), SHAKE256);
    shake_absorb(ws_shake(ws), digest, ctilde_bytes(p));
    absorb_long(&ws->error, ws_shake(ws), packed, PACKED_BYTES(p->z_bits));
    finish_hash(ws, ws_shake(ws), digest, ctilde_bytes(p));
}

/* Reads z[column] into poly, for the group that starts at row `first`, and returns whether the
 * operation can go on. The columns must come in order. */
NEVER_INLINE bool read_stored_z_into_poly(const parameters *p, workspace *ws, unsigned first,
                                          unsigned column)
{
    FIX_PARAMETERS(p);
    stored_area *area = ws_stored_area(ws);
    unsigned length = PACKED_BYTES(p->z_bits);
    uint8_t *packed = (uint8_t *)(ws_poly(ws) + N) - length;
    if (!read_from_source(ws, &area->signature, packed, sig_z(p, column), length))
        return false;

    if (rows_in_group(ws, first) < p->k) {
        if (column == 0)
            clear_words(area->digest, sizeof area->digest);
        chain_into_digest(p, ws, packed);
        if (column == p->l - 1u && first == 0)
            memcpy(area->digest_of_first_pass, area->digest, sizeof area->digest);
        else if (column == p->l - 1u)
            refuse_unless(ws,
                          !bytes_differ(area->digest, area->digest_of_first_pass, ctilde_bytes(p)),
                          DILITHIUM_ERROR_SIGNATURE);
    }
    bit_unpack(p, ENCODING_Z, ws_poly(ws), packed, N);
    if (first == 0) /* The first test of line 13. */
        refuse_unless(ws, !poly_exceeds(ws_poly(ws), gamma1(p) - beta(p)),
                      DILITHIUM_ERROR_SIGNATURE);
    return ws->error == DILITHIUM_OK;
}

#endif
