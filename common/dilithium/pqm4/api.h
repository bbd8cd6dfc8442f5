/* pqm4's signature API. The including api.h has defined DILITHIUM_LEVEL (2, 3 or 5) and
 * DILITHIUM_FIPS204 (1 for ML-DSA, 0 for Dilithium round 3.1).
 *
 * Every function returns 0 on success. Otherwise it returns -1, zeroes the key, signature or
 * message that it would have written, and sets the length to 0. Buffers may have any alignment.
 * m may equal sm, and the input is then kept after an error; nothing else may overlap. While a
 * signature is made, nobody may write to its buffer. Others may read it, unless the build has
 * DILITHIUM_PRIVATE_SIGNATURE_BUFFER. */
#ifndef DILITHIUM_PQM4_API_H
#define DILITHIUM_PQM4_API_H

#include <stddef.h>
#include <stdint.h>

#if DILITHIUM_LEVEL == 2
#define CRYPTO_PUBLICKEYBYTES 1312
#define CRYPTO_SECRETKEYBYTES (2528 + 32 * DILITHIUM_FIPS204)
#define CRYPTO_BYTES 2420
#elif DILITHIUM_LEVEL == 3
#define CRYPTO_PUBLICKEYBYTES 1952
#define CRYPTO_SECRETKEYBYTES (4000 + 32 * DILITHIUM_FIPS204)
#define CRYPTO_BYTES (3293 + 16 * DILITHIUM_FIPS204)
#elif DILITHIUM_LEVEL == 5
#define CRYPTO_PUBLICKEYBYTES 2592
#define CRYPTO_SECRETKEYBYTES (4864 + 32 * DILITHIUM_FIPS204)
#define CRYPTO_BYTES (4595 + 32 * DILITHIUM_FIPS204)
#else
#error "DILITHIUM_LEVEL is 2, 3 or 5"
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Draws 32 bytes from randombytes. */
int crypto_sign_keypair(uint8_t *pk, uint8_t *sk);

/* ML-DSA draws 32 bytes from randombytes; round 3.1 is deterministic and draws none. */
int crypto_sign_signature(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                          const uint8_t *sk);
int crypto_sign_verify(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                       const uint8_t *pk);

/* sm is the signature and then the message. m needs room for smlen - CRYPTO_BYTES bytes only. */
int crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *sk);
int crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen, const uint8_t *pk);

#if DILITHIUM_FIPS204
/* The same with a context of at most 255 bytes; those above use the empty one. */
int crypto_sign_signature_ctx(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                              const uint8_t *ctx, size_t ctxlen, const uint8_t *sk);
int crypto_sign_verify_ctx(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                           const uint8_t *ctx, size_t ctxlen, const uint8_t *pk);
int crypto_sign_ctx(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *ctx,
                    size_t ctxlen, const uint8_t *sk);
int crypto_sign_open_ctx(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen,
                         const uint8_t *ctx, size_t ctxlen, const uint8_t *pk);
#endif

#ifdef DILITHIUM_MATRIX_TABLE
/* Signing with the first entries of A taken from a table, in flash or RAM. A wrong table can give
 * away the secret key: read docs/tables.md first. `key` is either key of the pair. */
#define CRYPTO_TABLE_MAX_ENTRIES (DILITHIUM_LEVEL == 2 ? 16 : DILITHIUM_LEVEL == 3 ? 30 : 56)
#define CRYPTO_TABLE_BYTES(entries) (76 + 768 * (entries))

/* tablelen is CRYPTO_TABLE_BYTES of 1 to CRYPTO_TABLE_MAX_ENTRIES. */
int crypto_sign_expand_table(uint8_t *table, size_t tablelen, const uint8_t *key);
/* Samples A again and compares every byte. Run it before the first use of a table from outside. */
int crypto_sign_check_table(const uint8_t *table, size_t tablelen, const uint8_t *key);
/* Refuses the table of another key or level, and a damaged one. NULL stands for no table.
 * Round 3.1 takes no context. */
int crypto_sign_signature_table(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                                const uint8_t *ctx, size_t ctxlen, const uint8_t *sk,
                                const uint8_t *table, size_t tablelen);
#endif

#ifdef __cplusplus
}
#endif

#endif
