/* ML-DSA.Sign and HashML-DSA.Sign (algorithms 2 and 4), with rnd from the caller, and signing from
 * an external mu. */
#ifndef DILITHIUM_API_SIGNING_H
#define DILITHIUM_API_SIGNING_H

#include "../mldsa/sign.h"
#include "../mldsa/table.h"
#include "message_input.h"

/* Checks the arguments, and lays out the workspace. */
INLINE_IF_ONE_SCHEME dilithium_status begin_signing(operation *op, uint8_t *signature,
                                                    size_t signature_size, const checked_key *key,
                                                    const message_input *m, const uint8_t *rnd,
                                                    void *memory, size_t memory_size)
{
    size_t length = sig_bytes(parameters_of(key->algorithm));
    given_room room = room_of(memory, memory_size);
    avoid_key(&room, key);
    avoid(&room, signature, length);
    avoid_message(&room, WRITTEN_BEFORE_HASHING, m);
    avoid_at_first(&room, WRITTEN_BEFORE_HASHING, rnd, SEED_BYTES);
    dilithium_status status = begin_operation(op, key->algorithm, TO_SIGN, &room);
    if (status != DILITHIUM_OK)
        return status;
    if (is_null(signature) || signature_size < length || overlaps_key(signature, length, key))
        return DILITHIUM_ERROR_ARGUMENT;
    return check_message(op->p, m);
}

/* Checks the key's table, if it has one, and makes the plan. */
INLINE_IF_ONE_SCHEME dilithium_status plan_for_signing(operation *op, uint8_t *signature,
                                                       const checked_key *key)
{
    const parameters *p = op->p;
    unsigned tabled = 0;
    if (has_table(key)) {
        if (!table_suits_secret_key(p, key->bytes, key->table, key->table_length))
            return DILITHIUM_ERROR_TABLE;
        use_table(p, op->ws, key->table, key->table_length);
        tabled = table_entries(p, key->table_length);
    }
    op->used += plan_signing(&op->ws->plan, p, op->room, tabled, most_signature_slots(p));
    start_signing(p, op->ws, signature, key->bytes);
    return DILITHIUM_OK;
}

INLINE_IF_ONE_SCHEME dilithium_status sign_input(uint8_t *signature, size_t signature_size,
                                                 const dilithium_secret_key *given,
                                                 const message_input *m, const uint8_t *rnd,
                                                 void *memory, size_t memory_size)
{
    operation op = {NULL, NULL, 0, 0};
    checked_key key = {0, NULL, 0, NULL, 0};
    dilithium_status status = read_secret_key(&key, given);
    if (status == DILITHIUM_OK)
        status = begin_signing(&op, signature, signature_size, &key, m, rnd, memory, memory_size);
    if (status == DILITHIUM_OK)
        status = plan_for_signing(&op, signature, &key);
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
        wipe_output_beside_key(signature, signature_size, &key);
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
