/* The parts of a secret key: K, s1, s2 and t0. This file alone knows whether they are read from an
 * encoded key, or made again from its seed by the steps of algorithm 6. */
#ifndef DILITHIUM_MLDSA_SECRET_KEY_H
#define DILITHIUM_MLDSA_SECRET_KEY_H

#include "../math/rounding.h"
#include "matrix_product.h"
#include "sampling.h"

/* Every function that takes this is inlined. So a program has the code only for the kind
 * of key that it uses. */
typedef struct {
    bool is_seed;
    const uint8_t *encoded;
    seed_key *seed;
} signing_key;

ALWAYS_INLINE signing_key encoded_key(const uint8_t *sk)
{
    const signing_key key = {false, sk, NULL};
    return key;
}

ALWAYS_INLINE signing_key key_from_seed(seed_key *seed)
{
    const signing_key key = {true, NULL, seed};
    return key;
}

/* Algorithm 6 line 1: (rho, rho', K) = H(xi | k | l, 128). Round 3.1 hashes xi alone. */
ALWAYS_INLINE void hash_seed(operation *op, uint8_t *rho, uint8_t *rho_prime, uint8_t *key_k,
                             const uint8_t xi[SEED_BYTES])
{
    const parameters *p = parameters_in(op);
    const uint8_t k_and_l[2] = {p->k, p->l};
    shake_state *hash = shake_of(op);
    shake_init(hash, SHAKE256);
    shake_absorb(hash, xi, SEED_BYTES);
    if (p->fips)
        shake_absorb(hash, k_and_l, sizeof k_and_l);
    shake_finish(hash);
    shake_squeeze(hash, rho, SEED_BYTES);
    shake_squeeze(hash, rho_prime, RHO_PRIME_BYTES);
    shake_squeeze(hash, key_k, SEED_BYTES);
    close_hash(&op->status, hash);
    DECLASSIFY(rho, SEED_BYTES); /* Public: rho is part of the public key. */
}

/* The same into a seed_key, whose K is left in the place of s. */
NEVER_INLINE void open_seed(operation *op, seed_key *seed)
{
    hash_seed(op, seed->rho, seed->rho_prime, seed->s, seed->xi);
}

/* ---- K. Signing asks for it twice. Each of these finds it afresh, so that no single fault can
 * give a wrong K both times. ---- */

NEVER_INLINE void start_hash_with_encoded_k(operation *op, const uint8_t *sk)
{
    shake_init(shake_of(op), SHAKE256);
    shake_absorb(shake_of(op), sk + SK_K, SEED_BYTES);
}

NEVER_INLINE void start_hash_with_k_of_seed(operation *op, seed_key *seed)
{
    open_seed(op, seed);
    shake_init(shake_of(op), SHAKE256);
    shake_absorb(shake_of(op), seed->s, SEED_BYTES);
}

/* Opens the operation's hash, and absorbs K. */
ALWAYS_INLINE void start_hash_with_k(operation *op, const signing_key *key)
{
    if (key->is_seed)
        start_hash_with_k_of_seed(op, key->seed);
    else
        start_hash_with_encoded_k(op, key->encoded);
}

/* ---- s1 and s2, packed. A polynomial from a seed lasts until the next is asked for. ---- */

NEVER_INLINE const uint8_t *s_from_seed(operation *op, seed_key *seed, unsigned index)
{
    rej_bounded_poly(op, seed->s, seed->rho_prime, index, seed->scratch.of_expand_s);
    return seed->s;
}

ALWAYS_INLINE const uint8_t *key_s1(operation *op, const signing_key *key, unsigned column)
{
    return key->is_seed ? s_from_seed(op, key->seed, column)
                        : key->encoded + sk_s1(parameters_in(op), column);
}

/* s2 follows s1, both in the samplers' indices and in the key. */
ALWAYS_INLINE const uint8_t *key_s2(operation *op, const signing_key *key, unsigned row)
{
    return key_s1(op, key, parameters_in(op)->l + row);
}

/* ---- t and t0. ---- */

ALWAYS_INLINE int32_t *finish_row_of_t(operation *op, matrix_product *t, const signing_key *key,
                                       unsigned row)
{
    finish_row(op, op->poly, t, row);
    unpack_and_add_s(parameters_in(op), op->poly, key_s2(op, key, row));
    return op->poly;
}

/* Algorithm 6 line 5: returns a row of t = A s1 + s2 in op->poly, with |t[i]| < q. The rows must be
 * asked for in order. */
ALWAYS_INLINE int32_t *row_of_t(operation *op, matrix_product *t, const signing_key *key,
                                unsigned row)
{
    if (needs_group(t, row)) {
        begin_group(t, row, parameters_in(op)->k);
        for (unsigned column = 0; column < parameters_in(op)->l && !must_stop(&op->status);
             column++)
            add_packed_column(op, t, column, ENCODING_S, key_s1(op, key, column));
    }
    return finish_row_of_t(op, t, key, row);
}

/* The same for an encoded key, which exists once for all its users. */
NEVER_INLINE int32_t *row_of_t_from(operation *op, matrix_product *t, const uint8_t *sk,
                                    unsigned row)
{
    const signing_key key = encoded_key(sk);
    return row_of_t(op, t, &key, row);
}

/* Returns whether a row of t, which this overwrites, gives the t0 that an encoded key has. */
ALWAYS_INLINE bool differs_from_t0(const parameters *p, uint8_t *t1, int32_t t[N],
                                   const uint8_t *sk, unsigned row)
{
    power2round_row(t1, t);
    bit_pack_t0((uint8_t *)t, t);
    return bytes_differ((const uint8_t *)t, sk + sk_t0(p, row), PACKED_BYTES(D));
}

/* Any one row of t0, in op->poly. The sums of w take all the room, so it works in quarters. */
NEVER_INLINE void row_of_t0_from_seed(operation *op, seed_key *seed, unsigned row)
{
    const signing_key key = key_from_seed(seed);
    begin_group(&seed->t, row, row + 1);
    for (unsigned column = 0; column < parameters_in(op)->l && !must_stop(&op->status); column++)
        add_column_in_quarters(op, &seed->t, column, ENCODING_S, key_s1(op, &key, column));
    power2round_row(NULL, finish_row_of_t(op, &seed->t, &key, row));
}

/* Returns a row of t0 in op->poly. */
ALWAYS_INLINE int32_t *key_t0(operation *op, const signing_key *key, unsigned row)
{
    const parameters *p = parameters_in(op);
    if (key->is_seed)
        row_of_t0_from_seed(op, key->seed, row);
    else
        bit_unpack(p, ENCODING_T0, op->poly, key->encoded + sk_t0(p, row), N);
    return op->poly;
}

/* Fails unless row 0 of t gives the t0 of an encoded key. That row depends on rho and on all of s1.
 * A damaged rho would change w but not y, and one y under two challenges gives away s1. */
NEVER_INLINE void check_first_row(operation *op, const matrix_product *w, const uint8_t *sk)
{
    matrix_product t = *w; /* It is summed in the first row of w. */
    t.row_count = 1;
    t.more_count = 0;
    t.next = NULL;
    bool is_damaged = differs_from_t0(parameters_in(op), NULL, row_of_t_from(op, &t, sk, 0), sk, 0);
    /* Public: it is the result, and false for every real key. */
    DECLASSIFY(&is_damaged, sizeof is_damaged);
    if (is_damaged)
        fail(&op->status, DILITHIUM_ERROR_KEY);
}

/* A damaged seed is the seed of another key, with another K and so another y. */
ALWAYS_INLINE void check_secret_key(operation *op, const matrix_product *w, const signing_key *key)
{
    if (!key->is_seed)
        check_first_row(op, w, key->encoded);
}

#endif
