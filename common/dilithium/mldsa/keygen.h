/* ML-DSA.KeyGen_internal, algorithm 6, and the two other ways to a public key. layout.h has the
 * memory.
 *
 * The standard encodes both keys at the end, in lines 8 and 10. Here each part goes into its key as
 * soon as it is known, and s1 and s2 are read back from the secret key. After an error a row of t
 * may show part of s1, so nothing more is written then. */
#ifndef DILITHIUM_MLDSA_KEYGEN_H
#define DILITHIUM_MLDSA_KEYGEN_H

#include "message.h"
#include "plan.h"
#include "secret_key.h"
#include "signature_output.h"

/* Line 8 begins the public key with rho, and A is sampled from that copy. */
ALWAYS_INLINE void start_public_key(generator *g, uint8_t *pk, const uint8_t *sk)
{
    g->A.rho = (const uint8_t *)memcpy(pk, sk, SEED_BYTES);
    lend_public_key(g, pk);
}

/* Lines 1 and 4: writes rho, K, s1 and s2 to the secret key, from the seed g->xi. */
NEVER_INLINE void expand_seed(generator *g, uint8_t *sk)
{
    operation *op = &g->op;
    const parameters *p = parameters_in(op);
    hash_seed(op, sk, g->rho_prime, sk + SK_K, g->xi);
    for (unsigned r = 0; r < (unsigned)p->l + p->k && !must_stop(&op->status); r++)
        rej_bounded_poly(op, sk + sk_s1(p, r), g->rho_prime, r, (uint8_t *)op->poly);
}

/* All of algorithm 6. */
NEVER_INLINE void generate_keys(generator *g, uint8_t *pk, uint8_t *sk)
{
    operation *op = &g->op;
    const parameters *p = parameters_in(op);

    expand_seed(g, sk);
    start_public_key(g, pk, sk);

    for (unsigned row = 0; row < p->k && !must_stop(&op->status); row++) {
        if (needs_group(&g->t, row))
            lend_secret_key(g, sk, row);
        int32_t *t = row_of_t_from(op, &g->t, sk, row); /* Lines 3 and 5. */
        if (must_stop(&op->status))
            return;
        power2round_row(pk + pk_t1(row), t); /* Lines 6 and 8. It leaves t0 in t. */
        bit_pack_t0(sk + sk_t0(p, row), t);  /* Line 10. */
    }
    DECLASSIFY(pk, pk_bytes(p)); /* Public: it is the public key. */
    hash_public_key(p, &op->status, shake_of(op), sk + SK_TR, pk); /* Line 9. */
}

/* Lines 5 to 9 for a secret key from outside. It fails unless s1 and s2 are in range, and the key's
 * t0 and tr are those that come out. Only the one verdict on the whole key shows in the timing. */
NEVER_INLINE void derive_public_key(generator *g, uint8_t *pk, const uint8_t *sk)
{
    operation *op = &g->op;
    const parameters *p = parameters_in(op);
    unsigned is_damaged = 0;

    for (unsigned r = 0; r < (unsigned)p->l + p->k && !must_stop(&op->status); r++) {
        bit_unpack(p, ENCODING_S, op->poly, sk + sk_s1(p, r), N);
        is_damaged |= poly_exceeds(op->poly, p->eta + 1);
    }
    start_public_key(g, pk, sk);

    for (unsigned row = 0; row < p->k; row++) {
        int32_t *t = row_of_t_from(op, &g->t, sk, row);
        if (must_stop(&op->status))
            return;
        is_damaged |= differs_from_t0(p, pk + pk_t1(row), t, sk, row);
    }
    DECLASSIFY(pk, pk_bytes(p)); /* Public: it is the public key. */
    uint8_t *tr = (uint8_t *)op->poly;
    hash_public_key(p, &op->status, shake_of(op), tr, pk);
    is_damaged |= bytes_differ(tr, sk + SK_TR, tr_bytes(p));
    /* Public: it is the result, and 0 for every real key. */
    DECLASSIFY(&is_damaged, sizeof is_damaged);
    if (is_damaged)
        fail(&op->status, DILITHIUM_ERROR_KEY);
}

/* Algorithm 6 for the public key alone, which goes to a sink and into its hash a row at a time. It
 * returns tr in the operation's poly. */
NEVER_INLINE const uint8_t *public_key_from_seed(seed_generator *g)
{
    operation *op = &g->generator.op;
    const parameters *p = parameters_in(op);
    const signing_key key = key_from_seed(&g->key);
    uint8_t *out = (uint8_t *)op->poly;

    open_seed(op, &g->key);
    shake_init(&g->key_hash, SHAKE256);
    shake_absorb(&g->key_hash, g->key.rho, SEED_BYTES);
    write_to_sink(op, &g->sink, g->key.rho, SEED_BYTES);
    for (unsigned row = 0; row < p->k && !must_stop(&op->status); row++) {
        power2round_row(out, row_of_t(op, &g->generator.t, &key, row));
        DECLASSIFY(out, PACKED_BYTES(T1_BITS)); /* Public: it is t1, unless it goes no further. */
        absorb_long(&op->status, &g->key_hash, out, PACKED_BYTES(T1_BITS));
        write_to_sink(op, &g->sink, out, PACKED_BYTES(T1_BITS));
    }
    finish_hash(&op->status, &g->key_hash, out, MAX_TR_BYTES);
    return out;
}

#endif
