/* pqm4's API on that of dilithium.h: the workspace on the stack, and randomness from randombytes.
 * Included once, by the sign.c of an implementation.
 *
 * Each entry point is a single frame around its workspace, with the library's function inlined. A
 * wrapper would cost about 32 bytes of stack, and only the smallest setting has those to spare. */
#ifndef DILITHIUM_PQM4_SCHEME_H
#define DILITHIUM_PQM4_SCHEME_H

#include "randombytes.h" /* This precedes base/own_names.h. */

#include "config.h"

#include "../api/keys.h"
#include "../api/signing.h"
#include "../api/verification.h"
#ifdef DILITHIUM_MATRIX_TABLE
#include "../api/tables.h"
#endif

#define ALGORITHM DILITHIUM_ONLY_ALGORITHM
STATIC_ASSERT(both_interfaces_give_the_same_sizes,
              CRYPTO_PUBLICKEYBYTES == DILITHIUM_PUBLIC_KEY_BYTES(ALGORITHM) &&
                  CRYPTO_SECRETKEYBYTES == DILITHIUM_SECRET_KEY_BYTES(ALGORITHM) &&
                  CRYPTO_BYTES == DILITHIUM_SIGNATURE_BYTES(ALGORITHM));

#ifdef DILITHIUM_WORKSPACE_BYTES
#define WORKSPACE(name, bytes) uint64_t name[DILITHIUM_WORKSPACE_BYTES / 8]
STATIC_ASSERT(DILITHIUM_WORKSPACE_BYTES_is_enough_for_signing,
              DILITHIUM_WORKSPACE_BYTES >=
                  DILITHIUM_SIGN_WORKSPACE_BYTES(ALGORITHM, DILITHIUM_TINY));
#else
#define WORKSPACE(name, bytes) uint64_t name[bytes(ALGORITHM, DILITHIUM_ONLY_SETTING) / 8]
#endif
#if defined(DILITHIUM_ONLY_SETTING) && DILITHIUM_ONLY_SETTING == DILITHIUM_TINY
#define SHARED_IF_TINY NEVER_INLINE
#else
#define SHARED_IF_TINY ALWAYS_INLINE
#endif
#define NO_CONTEXT NULL, 0
#define NO_TABLE NULL, 0

/* Draws the seed or rnd into the end of the operation's polynomial, and returns its address, or
 * NULL if the generator fails. The library is done with these bytes before it first writes there,
 * and wipes them with the rest. */
ALWAYS_INLINE const uint8_t *draw_random(operation *op)
{
    uint8_t *bytes = (uint8_t *)(op->poly + N) - SEED_BYTES;
    return randombytes(bytes, SEED_BYTES) == 0 ? bytes : NULL;
}

int crypto_sign_keypair(uint8_t *pk, uint8_t *sk)
{
    WORKSPACE(memory, DILITHIUM_KEYGEN_WORKSPACE_BYTES);
    dilithium_status status =
        dilithium_keygen(ALGORITHM, pk, CRYPTO_PUBLICKEYBYTES, sk, CRYPTO_SECRETKEYBYTES,
                         draw_random(&((generator *)memory)->op), memory, sizeof memory);
    return status == DILITHIUM_OK ? 0 : -1;
}

SHARED_IF_TINY int sign_detached(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                                 const uint8_t *ctx, size_t ctxlen, const uint8_t *sk,
                                 const uint8_t *table, size_t tablelen)
{
    WORKSPACE(memory, DILITHIUM_SIGN_WORKSPACE_BYTES);
    const dilithium_secret_key key = {ALGORITHM, sk, CRYPTO_SECRETKEYBYTES, table, tablelen};
    const uint8_t *rnd =
        DILITHIUM_FIPS204 ? draw_random(&((signer *)memory)->op) : DILITHIUM_DETERMINISTIC;
    dilithium_status status =
        dilithium_sign(sig, CRYPTO_BYTES, &key, m, mlen, ctx, ctxlen, rnd, memory, sizeof memory);
    *siglen = status == DILITHIUM_OK ? CRYPTO_BYTES : 0;
    return status == DILITHIUM_OK ? 0 : -1;
}

ALWAYS_INLINE int sign_attached(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen,
                                const uint8_t *ctx, size_t ctxlen, const uint8_t *sk)
{
    bool is_in_place = m == sm;
    if (mlen > 0) /* The message is moved first, and after an error it is moved back. */
        memmove(sm + CRYPTO_BYTES, m, mlen);
    int status = sign_detached(sm, smlen, sm + CRYPTO_BYTES, mlen, ctx, ctxlen, sk, NO_TABLE);
    if (status == 0)
        *smlen += mlen;
    else if (is_in_place && mlen > 0)
        memmove(sm, sm + CRYPTO_BYTES, mlen);
    return status;
}

SHARED_IF_TINY int verify_detached(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                                   const uint8_t *ctx, size_t ctxlen, const uint8_t *pk)
{
    WORKSPACE(memory, DILITHIUM_VERIFY_WORKSPACE_BYTES);
    const dilithium_public_key key = {ALGORITHM, pk, CRYPTO_PUBLICKEYBYTES, NO_TABLE};
    dilithium_status status =
        dilithium_verify(sig, siglen, &key, m, mlen, ctx, ctxlen, memory, sizeof memory);
    return status == DILITHIUM_OK ? 0 : -1;
}

SHARED_IF_TINY int open_attached(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen,
                                 const uint8_t *ctx, size_t ctxlen, const uint8_t *pk)
{
    *mlen = 0;
    if (smlen < CRYPTO_BYTES)
        return -1;
    size_t length = smlen - CRYPTO_BYTES;
    HIDE_VALUE(length); /* This leaves one length to keep across the call, and not two. */
    int status = verify_detached(sm, CRYPTO_BYTES, sm + CRYPTO_BYTES, length, ctx, ctxlen, pk);
    if (length > 0 && status == 0) {
        memmove(m, sm + CRYPTO_BYTES, length);
        *mlen = length;
    } else if (length > 0 && address_of(m) - address_of(sm) > CRYPTO_BYTES - 1 + length) {
        memset(m, 0, length); /* An m that lies in sm is an input, and is kept. */
    }
    return status;
}

int crypto_sign_signature(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                          const uint8_t *sk)
{
    return sign_detached(sig, siglen, m, mlen, NO_CONTEXT, sk, NO_TABLE);
}

int crypto_sign_verify(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                       const uint8_t *pk)
{
    return verify_detached(sig, siglen, m, mlen, NO_CONTEXT, pk);
}

int crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *sk)
{
    return sign_attached(sm, smlen, m, mlen, NO_CONTEXT, sk);
}

int crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen, const uint8_t *pk)
{
    return open_attached(m, mlen, sm, smlen, NO_CONTEXT, pk);
}

#if DILITHIUM_FIPS204
int crypto_sign_signature_ctx(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                              const uint8_t *ctx, size_t ctxlen, const uint8_t *sk)
{
    return sign_detached(sig, siglen, m, mlen, ctx, ctxlen, sk, NO_TABLE);
}

int crypto_sign_verify_ctx(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                           const uint8_t *ctx, size_t ctxlen, const uint8_t *pk)
{
    return verify_detached(sig, siglen, m, mlen, ctx, ctxlen, pk);
}

int crypto_sign_ctx(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *ctx,
                    size_t ctxlen, const uint8_t *sk)
{
    return sign_attached(sm, smlen, m, mlen, ctx, ctxlen, sk);
}

int crypto_sign_open_ctx(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen,
                         const uint8_t *ctx, size_t ctxlen, const uint8_t *pk)
{
    return open_attached(m, mlen, sm, smlen, ctx, ctxlen, pk);
}
#endif

#ifdef DILITHIUM_MATRIX_TABLE
STATIC_ASSERT(both_interfaces_give_the_same_table,
              CRYPTO_TABLE_MAX_ENTRIES == DILITHIUM_TABLE_MAX_ENTRIES(ALGORITHM) &&
                  CRYPTO_TABLE_BYTES(2) == DILITHIUM_TABLE_BYTES(2));

/* These two read only rho, with which both keys begin. */

int crypto_sign_expand_table(uint8_t *table, size_t tablelen, const uint8_t *key)
{
    WORKSPACE(memory, DILITHIUM_KEYGEN_WORKSPACE_BYTES);
    const dilithium_secret_key rho = {ALGORITHM, key, CRYPTO_SECRETKEYBYTES, NO_TABLE};
    dilithium_status status = dilithium_table_expand(table, tablelen, &rho, memory, sizeof memory);
    return status == DILITHIUM_OK ? 0 : -1;
}

int crypto_sign_check_table(const uint8_t *table, size_t tablelen, const uint8_t *key)
{
    WORKSPACE(memory, DILITHIUM_KEYGEN_WORKSPACE_BYTES);
    const dilithium_secret_key rho = {ALGORITHM, key, CRYPTO_SECRETKEYBYTES, table, tablelen};
    return dilithium_table_check(&rho, memory, sizeof memory) == DILITHIUM_OK ? 0 : -1;
}

int crypto_sign_signature_table(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                                const uint8_t *ctx, size_t ctxlen, const uint8_t *sk,
                                const uint8_t *table, size_t tablelen)
{
    return sign_detached(sig, siglen, m, mlen, ctx, ctxlen, sk, table, tablelen);
}
#endif

#endif
