/* ML-DSA.Sign and HashML-DSA.Sign (algorithms 2 and 4), with rnd from the caller, and signing from
 * an external mu. */
#ifndef DILITHIUM_API_SIGNING_H
#define DILITHIUM_API_SIGNING_H

#include "../mldsa/sign.h"
#include "../mldsa/table.h"
#include "message_input.h"

INLINE_IF_ONE_SCHEME dilithium_status sign_input(uint8_t *signature, size_t signature_size,
                                                 const dilithium_secret_key *key,
                                                 const message_input *m, const uint8_t *rnd,
                                                 void *memory, size_t memory_size)
{
    operation op = {NULL, NULL, 0};
    dilithium_status status = check_secret_key(key);
    if (status == DILITHIUM_OK)
        status = begin_operation(&op, key->algorithm, TO_SIGN, memory, memory_size);
    if (status == DILITHIUM_OK)
        status = is_null(signature) || signature_size < sig_bytes(op.p) ? DILITHIUM_ERROR_ARGUMENT
                                                                        : check_message(op.p, m);
    if (status == DILITHIUM_OK) {
        start_signing(op.p, op.ws, signature, key->bytes);
        if (HAS_TABLE && (key->table != NULL || key->table_length > 0) &&
            !adopt_table(op.p, op.ws, key->table, key->table_length))
            status = DILITHIUM_ERROR_TABLE;
    }
    if (status == DILITHIUM_OK) {
        if (m->given == AS_MU) {
            memcpy(ws_mu(op.ws), m->bytes, MU_BYTES);
        } else {
            start_mu_from_tr(op.p, ws_shake(op.ws), op.ws->key + SK_TR);
            hash_message(&op, m, ws_mu(op.ws));
        }
        status = sign_mu(op.p, op.ws, rnd);
    }
    if (status != DILITHIUM_OK)
        wipe_output(signature, signature_size);
    wipe_workspace_and_traces(&op, memory);
    return status;
}

DILITHIUM_API dilithium_status dilithium_sign(uint8_t *signature, size_t signature_size,
                                              const dilithium_secret_key *key,
                                              const uint8_t *message, size_t message_length,
                                              const uint8_t *context, size_t context_length,
                                              const uint8_t *rnd, void *memory, size_t memory_size)
{
    const message_input m = {AS_MESSAGE, PURE, message, message_length, context, context_length};
    return sign_input(signature, signature_size, key, &m, rnd, memory, memory_size);
}

DILITHIUM_API dilithium_status dilithium_sign_digest(uint8_t *signature, size_t signature_size,
                                                     const dilithium_secret_key *key,
                                                     dilithium_hash hash, const uint8_t *digest,
                                                     size_t digest_length, const uint8_t *context,
                                                     size_t context_length, const uint8_t *rnd,
                                                     void *memory, size_t memory_size)
{
    const message_input m = {AS_DIGEST, hash, digest, digest_length, context, context_length};
    return sign_input(signature, signature_size, key, &m, rnd, memory, memory_size);
}

DILITHIUM_API dilithium_status dilithium_sign_mu(uint8_t *signature, size_t signature_size,
                                                 const dilithium_secret_key *key, const uint8_t *mu,
                                                 const uint8_t *rnd, void *memory,
                                                 size_t memory_size)
{
    const message_input m = {AS_MU, PURE, mu, MU_BYTES, NULL, 0};
    return sign_input(signature, signature_size, key, &m, rnd, memory, memory_size);
}

#endif
