/* The public key and signatures of a secret key that is only its seed, written to a sink. */
#ifndef DILITHIUM_API_SEEDS_H
#define DILITHIUM_API_SEEDS_H

#include "../mldsa/sign.h"
#include "operation.h"

enum { WRITTEN_BEFORE_SEED_IS_HASHED = sizeof(seed_area) + WRITTEN_BEFORE_HASHING };

/* Checks what both functions take, and lays out the workspace. The sink, which may be NULL, is
 * copied, so that it is read once. */
NEVER_INLINE dilithium_status begin_with_seed(operation *op, dilithium_algorithm algorithm,
                                              const dilithium_sink *sink, const uint8_t *seed,
                                              given_room *room)
{
    dilithium_sink copy = {NULL, NULL};
    if (sink != NULL)
        copy = *sink;
    if (!is_ml_dsa(algorithm))
        return DILITHIUM_ERROR_ALGORITHM;
    avoid_at_first(room, WRITTEN_BEFORE_SEED_IS_HASHED, seed, SEED_BYTES);
    dilithium_status status =
        begin_in_room(op, algorithm, room, SEED_OWN_BYTES,
                      DILITHIUM_SEED_WORKSPACE_BYTES(algorithm, SMALLEST_SETTING));
    if (status != DILITHIUM_OK)
        return status;
    ws_seed_area(op->ws)->sink = copy;
    return seed == NULL || (sink != NULL && copy.write == NULL) ? DILITHIUM_ERROR_ARGUMENT
                                                                : DILITHIUM_OK;
}

DILITHIUM_API dilithium_status dilithium_seed_public_key(dilithium_algorithm algorithm,
                                                         const dilithium_sink *public_key,
                                                         uint8_t *key_hash, const uint8_t *seed,
                                                         void *memory, size_t memory_size)
{
    operation op = NOT_BEGUN;
    given_room room = room_of(memory, memory_size);
    bool overlaps_seed = overlap(key_hash, MAX_TR_BYTES, seed, SEED_BYTES);
    avoid(&room, key_hash, MAX_TR_BYTES);
    dilithium_status status = begin_with_seed(&op, algorithm, public_key, seed, &room);
    if (status == DILITHIUM_OK && ((key_hash == NULL && public_key == NULL) || overlaps_seed))
        status = DILITHIUM_ERROR_ARGUMENT;
    if (status == DILITHIUM_OK) {
        plan_for_whole_rows(&op);
        uint8_t *tr = key_hash != NULL ? key_hash : (uint8_t *)ws_poly(op.ws);
        status = public_key_from_seed(op.p, op.ws, tr, seed);
    }
    if (status != DILITHIUM_OK && !overlaps_seed)
        wipe_output(key_hash, MAX_TR_BYTES);
    wipe_workspace_and_traces(&op, memory);
    return status;
}

/* There is no signature buffer, and so no slot in one. */
NEVER_INLINE void plan_for_seed_signing(operation *op)
{
    op->used += plan_signing(&op->ws->plan, op->p, op->room, 0, 0);
    place_seed_signers_buffer(op->ws);
}

DILITHIUM_API dilithium_status dilithium_seed_sign(dilithium_algorithm algorithm,
                                                   const dilithium_sink *signature,
                                                   const uint8_t *seed, const uint8_t *mu,
                                                   const uint8_t *rnd, void *memory,
                                                   size_t memory_size)
{
    operation op = NOT_BEGUN;
    given_room room = room_of(memory, memory_size);
    avoid_at_first(&room, WRITTEN_BEFORE_SEED_IS_HASHED, mu, MU_BYTES);
    avoid_at_first(&room, WRITTEN_BEFORE_SEED_IS_HASHED, rnd, SEED_BYTES);
    dilithium_status status = begin_with_seed(&op, algorithm, signature, seed, &room);
    if (status == DILITHIUM_OK && (signature == NULL || mu == NULL))
        status = DILITHIUM_ERROR_ARGUMENT;
    if (status == DILITHIUM_OK) {
        plan_for_seed_signing(&op);
        memcpy(ws_mu(op.ws), mu, MU_BYTES);
        open_seed(op.p, op.ws, seed);
        status = sign_mu_from_seed(op.p, op.ws, rnd);
    }
    wipe_workspace_and_traces(&op, memory);
    return status;
}

#endif
