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
    operation op = NOT_BEGUN;
    const parameters *p = parameters_of(algorithm);
    dilithium_status status = DILITHIUM_ERROR_ALGORITHM;
    if (p != NULL) {
        size_t pk_length = pk_bytes(p), sk_length = sk_bytes(p);
        given_room room = room_of(memory, memory_size);
        avoid(&room, public_key, pk_length);
        avoid(&room, secret_key, sk_length);
        avoid_at_first(&room, WRITTEN_BEFORE_HASHING, seed, SEED_BYTES);
        status = begin_operation(&op, algorithm, TO_GENERATE, &room);
        if (status == DILITHIUM_OK &&
            (is_null(public_key) || public_key_size < pk_length || is_null(secret_key) ||
             secret_key_size < sk_length || seed == NULL ||
             overlap(public_key, pk_length, secret_key, sk_length)))
            status = DILITHIUM_ERROR_ARGUMENT;
    }
    if (status == DILITHIUM_OK) {
        plan_for_one_product(&op);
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
                                                           const dilithium_secret_key *given,
                                                           void *memory, size_t memory_size)
{
    operation op = NOT_BEGUN;
    checked_key key = {0, NULL, 0, NULL, 0};
    dilithium_status status = read_secret_key(&key, given);
    if (status == DILITHIUM_OK) {
        given_room room = room_of(memory, memory_size);
        avoid(&room, key.bytes, key.length);
        avoid(&room, public_key, DILITHIUM_PUBLIC_KEY_BYTES(key.algorithm));
        status = begin_operation(&op, key.algorithm, TO_GENERATE, &room);
    }
    if (status == DILITHIUM_OK && (is_null(public_key) || public_key_size < pk_bytes(op.p) ||
                                   overlaps_key(public_key, pk_bytes(op.p), &key)))
        status = DILITHIUM_ERROR_ARGUMENT;
    if (status == DILITHIUM_OK) {
        plan_for_one_product(&op);
        status = recover_public_key(op.p, op.ws, public_key, key.bytes);
    }
    if (status != DILITHIUM_OK)
        wipe_output_beside_key(public_key, public_key_size, &key);
    wipe_workspace_and_traces(&op, memory);
    return status;
}

#endif
