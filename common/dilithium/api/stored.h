/* Verification of a signature and a public key that are read from storage which is not trusted. */
#ifndef DILITHIUM_API_STORED_H
#define DILITHIUM_API_STORED_H

#include "../mldsa/verify.h"
#include "operation.h"

/* Checks the sources, and lays out the workspace. The sources are copied, so that their lengths are
 * read once. */
NEVER_INLINE dilithium_status begin_with_sources(operation *op, dilithium_algorithm algorithm,
                                                 const dilithium_source *signature,
                                                 const dilithium_source *public_key,
                                                 const given_room *room)
{
    if (!is_ml_dsa(algorithm))
        return DILITHIUM_ERROR_ALGORITHM;
    if (signature == NULL || public_key == NULL)
        return DILITHIUM_ERROR_ARGUMENT;
    const dilithium_source of_signature = *signature, of_key = *public_key;
    dilithium_status status =
        begin_in_room(op, algorithm, room, STORED_OWN_BYTES,
                      DILITHIUM_VERIFY_STORED_WORKSPACE_BYTES(algorithm, SMALLEST_SETTING));
    if (status != DILITHIUM_OK)
        return status;
    if (of_signature.read == NULL || of_key.read == NULL)
        return DILITHIUM_ERROR_ARGUMENT;
    if (of_key.length != pk_bytes(op->p))
        return DILITHIUM_ERROR_KEY;
    if (of_signature.length != sig_bytes(op->p))
        return DILITHIUM_ERROR_SIGNATURE;
    ws_stored_area(op->ws)->signature = of_signature;
    ws_stored_area(op->ws)->key = of_key;
    plan_for_whole_rows(op);
    return DILITHIUM_OK;
}

DILITHIUM_API dilithium_status dilithium_verify_stored(dilithium_algorithm algorithm,
                                                       const dilithium_source *signature,
                                                       const dilithium_source *public_key,
                                                       const uint8_t *key_hash, const uint8_t *mu,
                                                       void *memory, size_t memory_size)
{
    operation op;
    given_room room = room_of(memory, memory_size);
    if (key_hash == NULL || mu == NULL)
        return DILITHIUM_ERROR_ARGUMENT;
    avoid(&room, key_hash, MAX_TR_BYTES);
    avoid(&room, mu, MU_BYTES);
    dilithium_status status = begin_with_sources(&op, algorithm, signature, public_key, &room);
    return status == DILITHIUM_OK ? verify_stored_mu(op.p, op.ws, key_hash, mu) : status;
}

#endif
