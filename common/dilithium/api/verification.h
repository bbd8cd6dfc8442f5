/* ML-DSA.Verify and HashML-DSA.Verify (algorithms 3 and 5), and verification from an external mu.
 * Nothing here is secret, so nothing is wiped. */
#ifndef DILITHIUM_API_VERIFICATION_H
#define DILITHIUM_API_VERIFICATION_H

#include "../mldsa/table.h"
#include "../mldsa/verify.h"
#include "message_input.h"

/* Checks the key's table, if it has one, and makes the plan. */
ALWAYS_INLINE dilithium_status plan_for_verifying(operation *op, const checked_key *key)
{
    plan_for_one_product(op);
    if (!has_table(key))
        return DILITHIUM_OK;
    if (!table_suits_public_key(op->p, key->bytes, key->table, key->table_length))
        return DILITHIUM_ERROR_TABLE;
    use_table(op->p, op->ws, key->table, key->table_length);
    extend_plan_for_table(&op->ws->plan, op->p, op->room);
    return DILITHIUM_OK;
}

INLINE_IF_ONE_SCHEME dilithium_status verify_input(const uint8_t *signature,
                                                   size_t signature_length,
                                                   const dilithium_public_key *given,
                                                   const message_input *m, void *memory,
                                                   size_t memory_size)
{
    operation op;
    checked_key key;
    dilithium_status status = read_public_key(&key, given);
    if (status == DILITHIUM_OK) {
        given_room room = room_of(memory, memory_size);
        avoid_key(&room, &key);
        avoid(&room, signature, signature_length);
        avoid_message(&room, WRITTEN_BEFORE_VERIFIER_HASHES, m);
        status = begin_operation(&op, key.algorithm, TO_VERIFY, &room);
    }
    if (status == DILITHIUM_OK)
        status = is_missing(signature, signature_length) ? DILITHIUM_ERROR_ARGUMENT
                                                         : check_message(op.p, m);
    if (status == DILITHIUM_OK)
        status = plan_for_verifying(&op, &key);
    if (status != DILITHIUM_OK)
        return status;
    if (signature_length != sig_bytes(op.p) || !start_verifying(op.p, op.ws, signature, key.bytes))
        return DILITHIUM_ERROR_SIGNATURE;
    if (m->given == AS_MU)
        return verify_mu(op.p, op.ws, m->bytes);
    if (has_table(&key))
        start_mu_from_tr(op.p, ws_shake(op.ws), key.table + table_tr(op.p));
    else
        start_mu_from_pk(op.p, ws_shake(op.ws), op.ws->key);
    hash_message(&op, m, (uint8_t *)ws_poly(op.ws));
    return verify_mu(op.p, op.ws, (uint8_t *)ws_poly(op.ws));
}

DILITHIUM_API dilithium_status dilithium_verify(const uint8_t *signature, size_t signature_length,
                                                const dilithium_public_key *key,
                                                const uint8_t *message, size_t message_length,
                                                const uint8_t *context, size_t context_length,
                                                void *memory, size_t memory_size)
{
    const message_input m = {AS_MESSAGE, PURE, message, message_length, context, context_length};
    return verify_input(signature, signature_length, key, &m, memory, memory_size);
}

DILITHIUM_API dilithium_status dilithium_verify_digest(
    const uint8_t *signature, size_t signature_length, const dilithium_public_key *key,
    dilithium_hash hash, const uint8_t *digest, size_t digest_length, const uint8_t *context,
    size_t context_length, void *memory, size_t memory_size)
{
    const message_input m = {AS_DIGEST, hash, digest, digest_length, context, context_length};
    return verify_input(signature, signature_length, key, &m, memory, memory_size);
}

DILITHIUM_API dilithium_status dilithium_verify_mu(const uint8_t *signature,
                                                   size_t signature_length,
                                                   const dilithium_public_key *key,
                                                   const uint8_t *mu, void *memory,
                                                   size_t memory_size)
{
    const message_input m = {AS_MU, PURE, mu, MU_BYTES, NULL, 0};
    return verify_input(signature, signature_length, key, &m, memory, memory_size);
}

#endif
