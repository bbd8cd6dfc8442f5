/* The parts of a signature and a public key: sigDecode and pkDecode, algorithms 27 and 23. This
 * file alone knows whether they lie in memory, or are read from storage.
 *
 * Storage may answer differently at each read, and algorithm 8 must see one signature and one key:
 *
 *   c~, h, rho  are read once, and the copies are used from then on;
 *   t1          is read once, a row at a time, and hashed as it is used. The hash of the whole key
 *               is compared at the end with the one that the caller trusts;
 *   z           is read once for each group of rows. If there are several groups, each pass over z
 *               is hashed, and must give the same digest as the first, which tested its norm. */
#ifndef DILITHIUM_MLDSA_SIGNED_INPUT_H
#define DILITHIUM_MLDSA_SIGNED_INPUT_H

#include "../base/constant_time.h"
#include "encodings.h"
#include "layout.h"

/* Every function that takes this is inlined. So a program has the code only for the kind
 * of input that it uses. */
typedef struct {
    bool is_stored;
    const uint8_t *signature, *key; /* For storage, `key` is the hash that the caller trusts. */
    stored_input *stored;
} signed_input;

ALWAYS_INLINE signed_input input_in_memory(const uint8_t *signature, const uint8_t *pk)
{
    const signed_input in = {false, signature, pk, NULL};
    return in;
}

ALWAYS_INLINE signed_input input_in_storage(stored_input *stored, const uint8_t *trusted_tr)
{
    const signed_input in = {true, NULL, trusted_tr, stored};
    return in;
}

/* After any error nothing more is read, and the bytes are zeros. */
NEVER_INLINE void read_from_source(dilithium_status *status, const dilithium_source *source,
                                   uint8_t *out, size_t offset, size_t length)
{
    if (must_stop(status) || source->read(source->user, out, offset, length) != 0) {
        fail(status, DILITHIUM_ERROR_IO);
        memset(out, 0, length);
    }
}

/* ---- The small parts, which are at hand from open_input until close_input. ---- */

ALWAYS_INLINE void open_input(operation *op, const signed_input *in)
{
    const parameters *p = parameters_in(op);
    stored_input *s = in->stored;
    if (!in->is_stored)
        return;
    read_from_source(&op->status, &s->signature, s->ctilde, 0, ctilde_bytes(p));
    read_from_source(&op->status, &s->signature, s->hints, sig_hints(p), hint_bytes(p));
    read_from_source(&op->status, &s->key, s->rho, 0, SEED_BYTES);
    shake_init(&s->key_hash, SHAKE256);
    shake_absorb(&s->key_hash, s->rho, SEED_BYTES);
}

ALWAYS_INLINE const uint8_t *input_rho(const signed_input *in)
{
    return in->is_stored ? in->stored->rho : in->key;
}

ALWAYS_INLINE const uint8_t *input_ctilde(const signed_input *in)
{
    return in->is_stored ? in->stored->ctilde : in->signature;
}

ALWAYS_INLINE const uint8_t *input_hints(const parameters *p, const signed_input *in)
{
    return in->is_stored ? in->stored->hints : in->signature + sig_hints(p);
}

/* Fails unless the key that was read has the hash that the caller trusts. It overwrites op->poly.
 */
ALWAYS_INLINE void close_input(operation *op, const signed_input *in)
{
    uint8_t *tr = (uint8_t *)op->poly;
    if (!in->is_stored)
        return;
    finish_hash(&op->status, &in->stored->key_hash, tr, MAX_TR_BYTES);
    if (bytes_differ(tr, in->key, MAX_TR_BYTES))
        fail(&op->status, DILITHIUM_ERROR_KEY);
}

/* ---- t1 and z, packed. ---- */

/* The rows must come in order. Storage is read into `place`. */
ALWAYS_INLINE const uint8_t *input_t1(operation *op, const signed_input *in, unsigned row,
                                      uint8_t *place)
{
    if (!in->is_stored)
        return in->key + pk_t1(row);
    read_from_source(&op->status, &in->stored->key, place, pk_t1(row), PACKED_BYTES(T1_BITS));
    absorb_long(&op->status, &in->stored->key_hash, place, PACKED_BYTES(T1_BITS));
    return place;
}

/* Sets digest = H(digest | z[column]), and compares it after the last column. A chain of digests
 * needs no hash to stay open while A is sampled. They are as long as c~, and so have the level's
 * strength against collisions. */
NEVER_INLINE void add_to_digest_of_z(operation *op, stored_input *s, const uint8_t *packed,
                                     unsigned column, bool is_first_pass)
{
    const parameters *p = parameters_in(op);
    uint8_t *digest = is_first_pass ? s->digest_of_first_z : s->digest_of_z;
    shake_init(shake_of(op), SHAKE256);
    shake_absorb(shake_of(op), digest, column == 0 ? 0 : ctilde_bytes(p));
    absorb_long(&op->status, shake_of(op), packed, PACKED_BYTES(p->z_bits));
    finish_hash(&op->status, shake_of(op), digest, ctilde_bytes(p));
    if (column == p->l - 1u && bytes_differ(digest, s->digest_of_first_z, ctilde_bytes(p)))
        fail(&op->status, DILITHIUM_ERROR_SIGNATURE);
}

/* Returns z[column] for the group of rows at hand in w. The columns must come in order. Storage is
 * read into the last bytes of op->poly. */
ALWAYS_INLINE const uint8_t *input_z(operation *op, const signed_input *in, const matrix_product *w,
                                     unsigned column)
{
    const parameters *p = parameters_in(op);
    if (!in->is_stored)
        return in->signature + sig_z(p, column);
    uint8_t *packed = (uint8_t *)(op->poly + N) - PACKED_BYTES(p->z_bits);
    read_from_source(&op->status, &in->stored->signature, packed, sig_z(p, column),
                     PACKED_BYTES(p->z_bits));
    if (w->end - w->first < p->k)
        add_to_digest_of_z(op, in->stored, packed, column, w->first == 0);
    return packed;
}

#endif
