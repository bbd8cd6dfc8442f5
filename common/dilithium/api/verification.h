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
    if (!table_suits_public_key(op->p, &op->ws->error, key->bytes, key->table, key->table_length))
        return status_of_verdict(op->ws, false, DILITHIUM_ERROR_TABLE);
    use_table(op->p, op->ws, key->table, key->table_length);
    extend_plan_for_table(&op->ws->plan, op->p, op->room);
    return DILITHIUM_OK;
}

/* The arguments of any of the three functions, and the operation on them. */
typedef struct {
    message_input m;
    const uint8_t *signature;
    size_t signature_length;
    const dilithium_public_key *key;
    void *memory;
    size_t memory_size;
    operation op;
} verifying_call;

/* Checks the arguments, and runs lines 1 to 7 of algorithm 8. It leaves mu as the call's message.
 */
INLINE_IF_ONE_SCHEME dilithium_status prepare_to_verify(verifying_call *call)
{
    operation *op = &call->op;
    checked_key key;
    dilithium_status status = read_public_key(&key, call->key);
    if (status == DILITHIUM_OK) {
        given_room room = room_of(call->memory, call->memory_size);
        avoid_key(&room, &key);
        avoid(&room, call->signature, call->signature_length);
        avoid_message(&room, WRITTEN_BEFORE_VERIFIER_HASHES, &call->m);
        status = begin_operation(op, key.algorithm, TO_VERIFY, &room);
    }
    if (status == DILITHIUM_OK)
        status = is_missing(call->signature, call->signature_length)
                     ? DILITHIUM_ERROR_ARGUMENT
                     : check_message(op->p, &call->m);
    if (status == DILITHIUM_OK)
        status = plan_for_verifying(op, &key);
    if (status != DILITHIUM_OK)
        return status;
    if (call->signature_length != sig_bytes(op->p) ||
        !start_verifying(op->p, op->ws, call->signature, key.bytes))
        return DILITHIUM_ERROR_SIGNATURE;
    if (!may_continue(&op->ws->error))
        return op->ws->error;
    if (call->m.given == AS_MU)
        return DILITHIUM_OK;

    if (has_table(&key))
        start_mu_from_tr(op->p, ws_shake(op->ws), key.table + table_tr(op->p));
    else
        start_mu_from_pk(op->p, &op->ws->error, ws_shake(op->ws), key.bytes);
    hash_message(op, &call->m, (uint8_t *)ws_poly(op->ws));
    call->m.bytes = (uint8_t *)ws_poly(op->ws);
    return DILITHIUM_OK;
}

ALWAYS_INLINE dilithium_status run_verifying(verifying_call *call)
{
    dilithium_status status = prepare_to_verify(call);
    return status == DILITHIUM_OK ? verify_mu(call->op.p, call->op.ws, call->m.bytes) : status;
}

DILITHIUM_API dilithium_status dilithium_verify(const uint8_t *signature, size_t signature_length,
                                                const dilithium_public_key *key,
                                                const uint8_t *message, size_t message_length,
                                                const uint8_t *context, size_t context_length,
                                                void *memory, size_t memory_size)
{
    const message_input m = {AS_MESSAGE, PURE, message, message_length, context, context_length};
    verifying_call call = {m, signature, signature_length, key, memory, memory_size, NOT_BEGUN};
    return run_verifying(&call);
}

DILITHIUM_API dilithium_status dilithium_verify_digest(
    const uint8_t *signature, size_t signature_length, const dilithium_public_key *key,
    dilithium_hash hash, const uint8_t *digest, size_t digest_length, const uint8_t *context,
    size_t context_length, void *memory, size_t memory_size)
{
    const message_input m = {AS_DIGEST, hash, digest, digest_length, context, context_length};
    verifying_call call = {m, signature, signature_length, key, memory, memory_size, NOT_BEGUN};
    return run_verifying(&call);
}

DILITHIUM_API dilithium_status dilithium_verify_mu(const uint8_t *signature,
                                                   size_t signature_length,
                                                   const dilithium_public_key *key,
                                                   const uint8_t *mu, void *memory,
                                                   size_t memory_size)
{
    const message_input m = {AS_MU, PURE, mu, MU_BYTES, NULL, 0};
    verifying_call call = {m, signature, signature_length, key, memory, memory_size, NOT_BEGUN};
    return run_verifying(&call);
}

#endif
