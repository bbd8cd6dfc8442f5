/* ML-DSA.Sign and HashML-DSA.Sign (algorithms 2 and 4), with rnd from the caller, and signing from
 * an external mu. */
#ifndef DILITHIUM_API_SIGNING_H
#define DILITHIUM_API_SIGNING_H

#include "../mldsa/sign.h"
#include "../mldsa/table.h"
#include "message_input.h"

/* The arguments of any of the three functions, and the operation on them. Passing them as one keeps
 * the frames small. */
typedef struct {
    message_input m;
    uint8_t *signature;
    size_t signature_size;
    const dilithium_secret_key *key;
    const uint8_t *rnd;
    void *memory;
    size_t memory_size;
    operation op;
} signing_call;

/* Checks the arguments, and lays out the workspace. */
ALWAYS_INLINE dilithium_status begin_signing(signing_call *call, const checked_key *key)
{
    size_t length = sig_bytes(parameters_of(key->algorithm));
    given_room room = room_of(call->memory, call->memory_size);
    avoid_key(&room, key);
    avoid(&room, call->signature, length);
    avoid_message(&room, WRITTEN_BEFORE_HASHING, &call->m);
    avoid_at_first(&room, WRITTEN_BEFORE_HASHING, call->rnd, SEED_BYTES);
    dilithium_status status = begin_operation(&call->op, key->algorithm, TO_SIGN, &room);
    if (status != DILITHIUM_OK)
        return status;
    if (is_null(call->signature) || call->signature_size < length ||
        overlaps_key(call->signature, length, key))
        return DILITHIUM_ERROR_ARGUMENT;
    return check_message(call->op.p, &call->m);
}

/* Checks the key's table, if it has one, and makes the plan. */
ALWAYS_INLINE dilithium_status plan_for_signing(operation *op, uint8_t *signature,
                                                const checked_key *key)
{
    const parameters *p = op->p;
    unsigned tabled = 0;
    if (has_table(key)) {
        if (!table_suits_secret_key(p, &op->ws->error, key->bytes, key->table, key->table_length))
            return status_of_verdict(op->ws, false, DILITHIUM_ERROR_TABLE);
        use_table(p, op->ws, key->table, key->table_length);
        tabled = table_entries(p, key->table_length);
    }
    op->used += plan_signing(&op->ws->plan, p, op->room, tabled, most_signature_slots(p));
    start_signing(p, op->ws, signature, key->bytes);
    return DILITHIUM_OK;
}

/* All that comes before line 7 of algorithm 7. It leaves mu in the workspace. */
INLINE_IF_ONE_SCHEME dilithium_status prepare_to_sign(signing_call *call)
{
    checked_key key = {0, NULL, 0, NULL, 0};
    dilithium_status status = read_secret_key(&key, call->key);
    if (status == DILITHIUM_OK)
        status = begin_signing(call, &key);
    if (status == DILITHIUM_OK)
        status = plan_for_signing(&call->op, call->signature, &key);
    if (overlaps_key(call->signature, call->signature_size, &key))
        call->signature_size = 0; /* A failure must not wipe the key with the signature. */
    if (status != DILITHIUM_OK)
        return status;

    workspace *ws = call->op.ws;
    if (call->m.given == AS_MU) {
        memcpy(ws_mu(ws), call->m.bytes, MU_BYTES);
    } else {
        start_mu_from_tr(call->op.p, ws_shake(ws), ws->key + SK_TR);
        hash_message(&call->op, &call->m, ws_mu(ws));
    }
    return DILITHIUM_OK;
}

INLINE_IF_ONE_SCHEME dilithium_status run_signing(signing_call *call)
{
    dilithium_status status = prepare_to_sign(call);
    if (status == DILITHIUM_OK)
        status = sign_mu(call->op.p, call->op.ws, call->rnd);
    if (status != DILITHIUM_OK)
        wipe_output(call->signature, call->signature_size);
    wipe_workspace_and_traces(&call->op, call->memory);
    return status;
}

DILITHIUM_API dilithium_status dilithium_sign(uint8_t *signature, size_t signature_size,
                                              const dilithium_secret_key *key,
                                              const uint8_t *message, size_t message_length,
                                              const uint8_t *context, size_t context_length,
                                              const uint8_t *rnd, void *memory, size_t memory_size)
{
    const message_input m = {AS_MESSAGE, PURE, message, message_length, context, context_length};
    signing_call call = {m, signature, signature_size, key, rnd, memory, memory_size, NOT_BEGUN};
    return run_signing(&call);
}

DILITHIUM_API dilithium_status dilithium_sign_digest(uint8_t *signature, size_t signature_size,
                                                     const dilithium_secret_key *key,
                                                     dilithium_hash hash, const uint8_t *digest,
                                                     size_t digest_length, const uint8_t *context,
                                                     size_t context_length, const uint8_t *rnd,
                                                     void *memory, size_t memory_size)
{
    const message_input m = {AS_DIGEST, hash, digest, digest_length, context, context_length};
    signing_call call = {m, signature, signature_size, key, rnd, memory, memory_size, NOT_BEGUN};
    return run_signing(&call);
}

DILITHIUM_API dilithium_status dilithium_sign_mu(uint8_t *signature, size_t signature_size,
                                                 const dilithium_secret_key *key, const uint8_t *mu,
                                                 const uint8_t *rnd, void *memory,
                                                 size_t memory_size)
{
    const message_input m = {AS_MU, PURE, mu, MU_BYTES, NULL, 0};
    signing_call call = {m, signature, signature_size, key, rnd, memory, memory_size, NOT_BEGUN};
    return run_signing(&call);
}

#endif
