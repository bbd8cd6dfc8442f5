/* Computing mu from a message that arrives in pieces. The comments on algorithm 7 line 6 and
 * algorithm 8 line 7 allow mu to be computed apart from the rest. */
#ifndef DILITHIUM_API_MU_H
#define DILITHIUM_API_MU_H

#include "../mldsa/table.h"
#include "message_input.h"

/* This marks an open state. One that was never initialised is unlikely to hold it by chance. */
#define MU_STATE_OPEN UINT32_C(0x6E65706F)

/* Closes and wipes an open state. Returns `status`, unless the hash has failed. */
NEVER_INLINE dilithium_status close_mu_state(dilithium_mu_state *state, dilithium_status status)
{
    bool failed = shake_close(&state->shake);
    wipe(state, sizeof *state);
    return failed ? DILITHIUM_ERROR_ENGINE : status;
}

ALWAYS_INLINE dilithium_status check_mu_state(const dilithium_mu_state *state)
{
    return state == NULL                  ? DILITHIUM_ERROR_ARGUMENT
           : state->open == MU_STATE_OPEN ? DILITHIUM_OK
                                          : DILITHIUM_ERROR_STATE;
}

/* Opens the state for a key of any kind, if `status`, that of reading the key, is good. */
NEVER_INLINE dilithium_status open_mu_state(dilithium_mu_state *state, dilithium_status status,
                                            const checked_key *key, key_kind kind,
                                            const uint8_t *context, size_t context_length)
{
    const message_input m = {AS_MESSAGE, PURE, NULL, 0, context, context_length};
    if (state == NULL || overlaps_key(state, sizeof *state, key))
        return status != DILITHIUM_OK ? status : DILITHIUM_ERROR_ARGUMENT;
    wipe(state, sizeof *state);
    if (status != DILITHIUM_OK)
        return status;
    const parameters *p = parameters_of(key->algorithm);
    status = check_message(p, &m);
    if (status != DILITHIUM_OK)
        return status;
    if (overlap(state, sizeof *state, context, context_length))
        return DILITHIUM_ERROR_ARGUMENT;

    int8_t error = DILITHIUM_OK;
    if (kind == SECRET_KEY)
        start_mu_from_tr(p, &state->shake, key->bytes + SK_TR);
    else if (kind == HASH_OF_KEY)
        start_mu_from_tr(p, &state->shake, key->bytes);
    else if (!has_table(key))
        start_mu_from_pk(p, &error, &state->shake, key->bytes);
    else if (table_suits_public_key(p, &error, key->bytes, key->table, key->table_length))
        start_mu_from_tr(p, &state->shake, key->table + table_tr(p));
    else
        return error != DILITHIUM_OK ? error : DILITHIUM_ERROR_TABLE;
    if (error != DILITHIUM_OK)
        return close_mu_state(state, error);
    if (p->fips)
        absorb_message_prefix(&state->shake, PURE, context, context_length);
    state->open = MU_STATE_OPEN;
    return DILITHIUM_OK;
}

ALWAYS_INLINE dilithium_status check_key_hash(dilithium_algorithm algorithm,
                                              const uint8_t *key_hash)
{
    return !is_ml_dsa(algorithm) ? DILITHIUM_ERROR_ALGORITHM
           : key_hash == NULL    ? DILITHIUM_ERROR_ARGUMENT
                                 : DILITHIUM_OK;
}

DILITHIUM_API dilithium_status dilithium_mu_init(dilithium_mu_state *state,
                                                 dilithium_algorithm algorithm,
                                                 const uint8_t *key_hash, const uint8_t *context,
                                                 size_t context_length)
{
    const checked_key key = {algorithm, key_hash, MAX_TR_BYTES, NULL, 0};
    return open_mu_state(state, check_key_hash(algorithm, key_hash), &key, HASH_OF_KEY, context,
                         context_length);
}

DILITHIUM_API dilithium_status dilithium_mu_init_signer(dilithium_mu_state *state,
                                                        const dilithium_secret_key *given,
                                                        const uint8_t *context,
                                                        size_t context_length)
{
    checked_key key = {0, NULL, 0, NULL, 0};
    dilithium_status status = read_secret_key(&key, given);
    return open_mu_state(state, status, &key, SECRET_KEY, context, context_length);
}

DILITHIUM_API dilithium_status dilithium_mu_init_verifier(dilithium_mu_state *state,
                                                          const dilithium_public_key *given,
                                                          const uint8_t *context,
                                                          size_t context_length)
{
    checked_key key = {0, NULL, 0, NULL, 0};
    dilithium_status status = read_public_key(&key, given);
    return open_mu_state(state, status, &key, PUBLIC_KEY, context, context_length);
}

DILITHIUM_API dilithium_status dilithium_mu_update(dilithium_mu_state *state, const uint8_t *piece,
                                                   size_t piece_length)
{
    dilithium_status status = check_mu_state(state);
    if (status != DILITHIUM_OK)
        return status;
    if (is_missing(piece, piece_length) || overlap(state, sizeof *state, piece, piece_length))
        return close_mu_state(state, DILITHIUM_ERROR_ARGUMENT);
    int8_t error = DILITHIUM_OK;
    absorb_long(&error, &state->shake, piece, piece_length);
    return state->shake.failed || error != DILITHIUM_OK ? close_mu_state(state, error)
                                                        : DILITHIUM_OK;
}

DILITHIUM_API dilithium_status dilithium_mu_final(dilithium_mu_state *state, uint8_t *mu)
{
    dilithium_status status = check_mu_state(state);
    if (status == DILITHIUM_OK) {
        bool has_room = mu != NULL && !overlap(state, sizeof *state, mu, MU_BYTES);
        if (has_room) {
            shake_finish(&state->shake);
            shake_squeeze(&state->shake, mu, MU_BYTES);
        }
        status = close_mu_state(state, has_room ? DILITHIUM_OK : DILITHIUM_ERROR_ARGUMENT);
    }
    if (status != DILITHIUM_OK)
        wipe_output(mu, MU_BYTES);
    return status;
}

/* These two take no workspace, and have their SHAKE state on the stack. */

DILITHIUM_API dilithium_status dilithium_mu_of_digest(uint8_t *mu, dilithium_algorithm algorithm,
                                                      const uint8_t *key_hash, dilithium_hash hash,
                                                      const uint8_t *digest, size_t digest_length,
                                                      const uint8_t *context, size_t context_length)
{
    const message_input m = {AS_DIGEST, hash, digest, digest_length, context, context_length};
    dilithium_status status = check_key_hash(algorithm, key_hash);
    if (status == DILITHIUM_OK)
        status =
            mu == NULL ? DILITHIUM_ERROR_ARGUMENT : check_message(parameters_of(algorithm), &m);
    if (status == DILITHIUM_OK) {
        shake_state s;
        start_mu_from_tr(parameters_of(algorithm), &s, key_hash);
        absorb_message_prefix(&s, hash, context, context_length);
        shake_absorb(&s, digest, digest_length);
        shake_finish(&s);
        shake_squeeze(&s, mu, MU_BYTES);
        status = shake_close(&s) ? DILITHIUM_ERROR_ENGINE : DILITHIUM_OK;
    }
    if (status != DILITHIUM_OK)
        wipe_output(mu, MU_BYTES);
    return status;
}

/* Algorithm 8 line 6, for a key that has been checked. */
ALWAYS_INLINE dilithium_status hash_checked_key(uint8_t *tr, const checked_key *key)
{
    const parameters *p = parameters_of(key->algorithm);
    int8_t error = DILITHIUM_OK;
    shake_state s;
    if (!has_table(key))
        return hash_public_key(p, &error, &s, tr, key->bytes) ? DILITHIUM_ERROR_ENGINE : error;
    if (!table_suits_public_key(p, &error, key->bytes, key->table, key->table_length))
        return error != DILITHIUM_OK ? error : DILITHIUM_ERROR_TABLE;
    memcpy(tr, key->table + table_tr(p), MAX_TR_BYTES);
    return DILITHIUM_OK;
}

DILITHIUM_API dilithium_status dilithium_key_hash(uint8_t *key_hash,
                                                  const dilithium_public_key *given)
{
    checked_key key = {0, NULL, 0, NULL, 0};
    dilithium_status status = read_public_key(&key, given);
    if (status == DILITHIUM_OK)
        status = check_key_hash(key.algorithm, key_hash);
    if (status == DILITHIUM_OK)
        status = overlaps_key(key_hash, MAX_TR_BYTES, &key) ? DILITHIUM_ERROR_ARGUMENT
                                                            : hash_checked_key(key_hash, &key);
    if (status != DILITHIUM_OK)
        wipe_output_beside_key(key_hash, MAX_TR_BYTES, &key);
    return status;
}

/* Algorithm 8 line 6, for a key in storage. The source is a copy, so its length is read once. */
ALWAYS_INLINE dilithium_status hash_stored_key(uint8_t *tr, const parameters *p,
                                               dilithium_source key)
{
    if (key.read == NULL)
        return DILITHIUM_ERROR_ARGUMENT;
    if (key.length != pk_bytes(p))
        return DILITHIUM_ERROR_KEY;
    int8_t error = DILITHIUM_OK;
    uint8_t piece[64];
    shake_state s;
    shake_init(&s, SHAKE256);
    for (size_t at = 0; at < key.length && error == DILITHIUM_OK; at += sizeof piece) {
        size_t length = key.length - at < sizeof piece ? key.length - at : sizeof piece;
        if (key.read(key.user, piece, at, length) != 0)
            error = DILITHIUM_ERROR_IO;
        else
            absorb_long(&error, &s, piece, length);
    }
    shake_finish(&s);
    shake_squeeze(&s, tr, MAX_TR_BYTES);
    return shake_close(&s) ? DILITHIUM_ERROR_ENGINE : error;
}

DILITHIUM_API dilithium_status dilithium_key_hash_stored(uint8_t *key_hash,
                                                         dilithium_algorithm algorithm,
                                                         const dilithium_source *public_key)
{
    dilithium_status status = check_key_hash(algorithm, key_hash);
    if (status == DILITHIUM_OK)
        status = public_key == NULL
                     ? DILITHIUM_ERROR_ARGUMENT
                     : hash_stored_key(key_hash, parameters_of(algorithm), *public_key);
    if (status != DILITHIUM_OK)
        wipe_output(key_hash, MAX_TR_BYTES);
    return status;
}

#endif
