/* ML-DSA.KeyGen (algorithm 1), with the seed from the caller, and the check of a secret key. */
#ifndef DILITHIUM_API_KEYS_H
#define DILITHIUM_API_KEYS_H

#include "../mldsa/keygen.h"
#include "operation.h"

DILITHIUM_API dilithium_status dilithium_keygen(dilithium_algorithm algorithm, uint8_t *public_key,
                                                size_t public_key_size, uint8_t *secret_key,
                                                size_t secret_key_size, const uint8_t *seed,
                                                void *memory, size_t memory_size)
{
    operation op = {NULL, NULL, 0};
    dilithium_status status = begin_operation(&op, algorithm, TO_GENERATE, memory, memory_size);
    if (status == DILITHIUM_OK &&
        (is_null(public_key) || public_key_size < pk_bytes(op.p) || is_null(secret_key) ||
         secret_key_size < sk_bytes(op.p) || seed == NULL))
        status = DILITHIUM_ERROR_ARGUMENT;
    if (status == DILITHIUM_OK) {
        expand_seed(op.p, op.ws, secret_key, seed);
        status = complete_keys(op.p, op.ws, public_key, secret_key);
    }
    if (status != DILITHIUM_OK) {
        wipe_output(public_key, public_key_size);
        wipe_output(secret_key, secret_key_size);
    }
    wipe_workspace_and_traces(&op, memory);
    return status;
}

DILITHIUM_API dilithium_status dilithium_derive_public_key(uint8_t *public_key,
                                                           size_t public_key_size,
                                                           const dilithium_secret_key *key,
                                                           void *memory, size_t memory_size)
{
    operation op = {NULL, NULL, 0};
    dilithium_status status = check_secret_key(key);
    if (status == DILITHIUM_OK)
        status = begin_operation(&op, key->algorithm, TO_GENERATE, memory, memory_size);
    if (status == DILITHIUM_OK && (is_null(public_key) || public_key_size < pk_bytes(op.p)))
        status = DILITHIUM_ERROR_ARGUMENT;
    if (status == DILITHIUM_OK)
        status = recover_public_key(op.p, op.ws, public_key, key->bytes);
    if (status != DILITHIUM_OK)
        wipe_output(public_key, public_key_size);
    wipe_workspace_and_traces(&op, memory);
    return status;
}

#endif
