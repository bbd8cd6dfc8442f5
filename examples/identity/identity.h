/* A device's identity: its certificate request, its token, and the check of a certificate chain.
 * None of them is ever whole in RAM. Every key and signature is of the one ALGORITHM. */
#ifndef IDENTITY_H
#define IDENTITY_H

#include "dilithium.h"

#define ALGORITHM DILITHIUM_ONLY_ALGORITHM /* from example.mk */
#define KEY_BYTES DILITHIUM_PUBLIC_KEY_BYTES(ALGORITHM)
#define SIGNATURE_BYTES DILITHIUM_SIGNATURE_BYTES(ALGORITHM)
#define LEVEL_INDEX \
    (ALGORITHM == DILITHIUM_ML_DSA_44 ? 0 : ALGORITHM == DILITHIUM_ML_DSA_65 ? 1 : 2)
#define NONCE_BYTES 32
#define MAX_NAME_BYTES 64 /* the limit of a common name */

typedef union {
    uint64_t signing[DILITHIUM_SEED_WORKSPACE_BYTES(ALGORITHM, DILITHIUM_TINY) / 8];
    uint64_t verifying[DILITHIUM_VERIFY_STORED_WORKSPACE_BYTES(ALGORITHM, DILITHIUM_TINY) / 8];
} identity_workspace;

typedef struct {
    const char *name; /* 1 to MAX_NAME_BYTES of UTF-8 */
    const uint8_t *seed;
    uint8_t key_hash[DILITHIUM_KEY_HASH_BYTES]; /* from dilithium_seed_public_key */
} identity;

/* rnd is as for dilithium_seed_sign. After an error, discard what `out` has received. */

/* Writes a PKCS #10 request in DER, with the name as its subject's common name. */
dilithium_status write_request(const dilithium_sink *out, const identity *device,
                               const uint8_t *rnd, identity_workspace *workspace);

/* Writes a tagged COSE_Sign1, whose claims are the name and the verifier's nonce. */
dilithium_status write_token(const dilithium_sink *out, const identity *device,
                             const uint8_t nonce[NONCE_BYTES], const uint8_t *rnd,
                             identity_workspace *workspace);

/* The storage starts with `length` certificates in DER, from the root down, and need not be
 * trusted. Succeeds only if the root's key has that hash and each certificate is signed by the one
 * before it. last_hash is then the hash of the last one's key.
 *
 * IT CHECKS NO NAMES, DATES, EXTENSIONS OR REVOCATION. So any certified key can pass as an issuer,
 * and only the fixed length keeps a device from certifying another. */
dilithium_status check_chain(uint8_t last_hash[DILITHIUM_KEY_HASH_BYTES],
                             const dilithium_source *storage, unsigned length,
                             const uint8_t root_hash[DILITHIUM_KEY_HASH_BYTES],
                             identity_workspace *workspace);

#endif
