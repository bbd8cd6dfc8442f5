/* ML-DSA.KeyGen_internal, algorithm 6. It is expand_seed followed by complete_keys.
 *
 * The standard encodes both keys at the end, in lines 8 and 10. Here each part goes into its key as
 * soon as it is known, and s1 and s2 are read back from the secret key. So nothing is sampled
 * twice, even when there is room for only one row of t. */
#ifndef DILITHIUM_MLDSA_KEYGEN_H
#define DILITHIUM_MLDSA_KEYGEN_H

#include "../math/rounding.h"
#include "matrix.h"
#include "message.h"

/* Line 6 for one row of t, with |t[i]| < q. It writes t1 as SimpleBitPack (algorithm 16) does and
 * t0 as BitPack does, and overwrites t. t0_packed may be the address of t. */
NEVER_INLINE void power2round_and_pack(uint8_t *t1_packed, uint8_t *t0_packed, int32_t t[N])
{
    DO_NOT_UNROLL
    for (int32_t *four = t; four != t + N; four += 4, t1_packed += 5) {
        uint32_t low = 0, t1 = 0;
        UNROLL_8_TIMES
        for (unsigned i = 0; i < 4; i++) {
            t1 = (uint32_t)power2round(&four[i], four[i]);
            low |= t1 << T1_BITS * i;
        }
        store_le(t1_packed, low, 4);
        t1_packed[4] = (uint8_t)(t1 >> 2); /* Only two bits of the fourth value fitted the word. */
    }
    pack_fields(t0_packed, t, N, D, 1 << (D - 1));
}

/* Line 1: (rho, rho', K) = H(xi | k | l, 128). Round 3.1 hashes xi alone. The seed xi may lie in
 * the workspace at or after poly, since it is hashed before anything there is written. */
ALWAYS_INLINE void hash_seed(const parameters *p, workspace *ws, uint8_t *rho, uint8_t *rho_prime,
                             uint8_t *key_k, const uint8_t xi[SEED_BYTES])
{
    const uint8_t k_and_l[2] = {p->k, p->l};
    shake_state *s = ws_shake(ws);
    shake_init(s, SHAKE256);
    shake_absorb(s, xi, SEED_BYTES);
    if (p->fips)
        shake_absorb(s, k_and_l, sizeof k_and_l);
    shake_finish(s);
    shake_squeeze(s, rho, SEED_BYTES);
    shake_squeeze(s, rho_prime, RHO_PRIME_BYTES);
    shake_squeeze(s, key_k, SEED_BYTES);
    close_shake(ws, s);
    DECLASSIFY(rho, SEED_BYTES); /* Public: rho is part of the public key. */
}

/* Lines 1 to 4: writes rho, K, s1 and s2 to the secret key. */
NEVER_INLINE void expand_seed(const parameters *p, workspace *ws, uint8_t *sk,
                              const uint8_t xi[SEED_BYTES])
{
    FIX_PARAMETERS(p);
    hash_seed(p, ws, sk, ws_rho_prime(ws), sk + SK_K, xi);
    /* Line 4: ExpandS. s2 follows s1, both in the samplers' indices and in the key. */
    DO_NOT_UNROLL
    for (unsigned r = 0; r < (unsigned)p->l + p->k; r++) {
        if (!may_continue(&ws->error))
            break;
        rej_bounded_poly(p, ws, sk + sk_s1(p, r), r);
    }
}

/* Line 8 begins the public key with rho. A and s1 will be taken from sk. */
ALWAYS_INLINE void start_public_key(workspace *ws, uint8_t *pk, const uint8_t *sk)
{
    memcpy(pk, sk, SEED_BYTES);
    ws->key = sk;
}

/* Lines 3 and 5, up to the inverse NTT, for the group of rows that starts at `first`. */
ALWAYS_INLINE void sum_group_of_t(const parameters *p, workspace *ws, unsigned first)
{
    clear_words(sum_of_row(ws, 0), rows_in_group(ws, first) * POLY24_BYTES);
    DO_NOT_UNROLL
    for (unsigned column = 0; column < p->l; column++)
        accumulate_packed_column(p, ws, ws->key + sk_s1(p, column), ENCODING_S, first, column);
}

/* The rest of line 5, and line 6, for a row of t = A s1 + s2 whose sum is finished. It writes that
 * row of t1 and of t0, packed. t0 may be the address of poly. */
ALWAYS_INLINE void write_row_of_t(const parameters *p, workspace *ws, uint8_t *t1, uint8_t *t0,
                                  const uint32_t *sum, const uint8_t *s2)
{
    finish_row_into_poly(ws, sum);
    unpack_and_add_s(p, ws_poly(ws), s2);
    power2round_and_pack(t1, t0, ws_poly(ws));
}

/* Line 9: tr = H(pk, 64). */
ALWAYS_INLINE void write_tr(const parameters *p, workspace *ws, uint8_t *tr, uint8_t *pk)
{
    DECLASSIFY(pk, pk_bytes(p)); /* Public: it is the public key. */
    if (hash_public_key(p, &ws->error, ws_shake(ws), tr, pk) && ws->error == DILITHIUM_OK)
        ws->error = DILITHIUM_ERROR_ENGINE;
}

/* Lines 5 to 10: writes the public key, and t0 and tr in the secret key. After an error the caller
 * wipes both keys. */
NEVER_INLINE dilithium_status complete_keys(const parameters *p, workspace *ws, uint8_t *pk,
                                            uint8_t *sk)
{
    FIX_PARAMETERS(p);
    start_public_key(ws, pk, sk);
    DO_NOT_UNROLL
    for (unsigned row = 0; row < p->k;) {
        if (!may_continue(&ws->error))
            break;
        sum_group_of_t(p, ws, row);
        DO_NOT_UNROLL
        for (unsigned i = 0, rows = rows_in_group(ws, row); i < rows; i++, row++) {
            if (!may_continue(&ws->error))
                break;
            write_row_of_t(p, ws, pk + pk_t1(row), sk + sk_t0(p, row), sum_of_row(ws, i),
                           sk + sk_s2(p, row));
        }
    }
    write_tr(p, ws, sk + SK_TR, pk);
    return ws->error;
}

/* The same lines for a secret key from outside. It writes the public key, and checks that s1 and s2
 * are in range and that the key's t0 and tr are those that come out. Only the one verdict on the
 * whole key shows in the timing. After an error the caller wipes pk. */
NEVER_INLINE dilithium_status recover_public_key(const parameters *p, workspace *ws, uint8_t *pk,
                                                 const uint8_t *sk)
{
    FIX_PARAMETERS(p);
    unsigned wrong = 0;
    DO_NOT_UNROLL
    for (unsigned r = 0; r < (unsigned)p->l + p->k; r++) {
        if (!may_continue(&ws->error))
            break;
        bit_unpack(p, ENCODING_S, ws_poly(ws), sk + sk_s1(p, r), N);
        wrong |= poly_exceeds(ws_poly(ws), p->eta + 1);
    }
    start_public_key(ws, pk, sk);
    DO_NOT_UNROLL
    for (unsigned row = 0; row < p->k;) {
        if (!may_continue(&ws->error))
            break;
        sum_group_of_t(p, ws, row);
        DO_NOT_UNROLL
        for (unsigned i = 0, rows = rows_in_group(ws, row); i < rows; i++, row++) {
            if (!may_continue(&ws->error))
                break;
            uint8_t *t0 = (uint8_t *)ws_poly(ws);
            write_row_of_t(p, ws, pk + pk_t1(row), t0, sum_of_row(ws, i), sk + sk_s2(p, row));
            wrong |= bytes_differ(t0, sk + sk_t0(p, row), PACKED_BYTES(D));
        }
    }
    write_tr(p, ws, ws_rho_prime(ws), pk); /* There is no rho' here, so its place is free. */
    wrong |= bytes_differ(ws_rho_prime(ws), sk + SK_TR, tr_bytes(p));
    DECLASSIFY(&wrong, sizeof wrong); /* Public: it is the result, and 0 for every real key. */
    return status_of_verdict(ws, !wrong, DILITHIUM_ERROR_KEY);
}

#endif
