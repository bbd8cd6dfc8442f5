/* Computing tr and mu apart from the rest, as the comments on algorithm 7 line 6 and algorithm 8
 * line 7 allow. These functions take no workspace, and all that they read is public. */
#ifndef DILITHIUM_API_MU_H
#define DILITHIUM_API_MU_H

#include "verification.h"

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

ALWAYS_INLINE dilithium_status read_key_hash(call *c, dilithium_algorithm algorithm,
                                             const uint8_t *key_hash)
{
    c->algorithm = algorithm;
    c->in[IN_KEY] = span_of(key_hash, MAX_TR_BYTES);
    return !is_ml_dsa(algorithm) ? DILITHIUM_ERROR_ALGORITHM
           : key_hash == NULL    ? DILITHIUM_ERROR_ARGUMENT
                                 : DILITHIUM_OK;
}

/* Checks the state and the context, if `status`, that of reading the key, is good. It leaves the
 * state closed, unless an input lies in it. */
NEVER_INLINE dilithium_status check_mu_init(call *c, dilithium_status status,
                                            dilithium_mu_state *state, const uint8_t *context,
                                            size_t context_length)
{
    c->in[IN_CONTEXT] = span_of(context, context_length);
    wipe_unwritten(c, state, sizeof *state);
    if (status != DILITHIUM_OK)
        return status;
    if (state == NULL || overlaps(state, sizeof *state, c->in, ALL_INPUTS))
        return DILITHIUM_ERROR_ARGUMENT;
    return check_message(c, parameters_of(c->algorithm), PURE);
}

ALWAYS_INLINE void open_mu_state(const call *c, dilithium_mu_state *state, const uint8_t *tr)
{
    start_mu(parameters_of(c->algorithm), &state->shake, tr, PURE, c->in[IN_CONTEXT].bytes,
             c->in[IN_CONTEXT].length);
    state->open = MU_STATE_OPEN;
}

DILITHIUM_API dilithium_status dilithium_mu_init(dilithium_mu_state *state,
                                                 dilithium_algorithm algorithm,
                                                 const uint8_t *key_hash, const uint8_t *context,
                                                 size_t context_length)
{
    call c;
    begin_call(&c, NULL, 0);
    dilithium_status status =
        check_mu_init(&c, read_key_hash(&c, algorithm, key_hash), state, context, context_length);
    if (status == DILITHIUM_OK)
        open_mu_state(&c, state, key_hash);
    return status;
}

DILITHIUM_API dilithium_status dilithium_mu_init_signer(dilithium_mu_state *state,
                                                        const dilithium_secret_key *key,
                                                        const uint8_t *context,
                                                        size_t context_length)
{
    call c;
    begin_call(&c, NULL, 0);
    dilithium_status status =
        check_mu_init(&c, read_secret_key(&c, key), state, context, context_length);
    if (status == DILITHIUM_OK)
        open_mu_state(&c, state, c.in[IN_KEY].bytes + SK_TR);
    return status;
}

DILITHIUM_API dilithium_status dilithium_mu_init_verifier(dilithium_mu_state *state,
                                                          const dilithium_public_key *key,
                                                          const uint8_t *context,
                                                          size_t context_length)
{
    uint8_t tr[MAX_TR_BYTES];
    call c;
    begin_call(&c, NULL, 0);
    dilithium_status status =
        check_mu_init(&c, read_public_key(&c, key), state, context, context_length);
    if (status == DILITHIUM_OK)
        check_public_table(&c, parameters_of(c.algorithm), &status);
    if (status != DILITHIUM_OK)
        return status;
    find_tr(parameters_of(c.algorithm), &status, &state->shake, tr, c.in[IN_KEY].bytes,
            table_of(&c));
    open_mu_state(&c, state, tr);
    /* As for the other two, it is the next update or final that reports a failed engine. */
    state->shake.failed |= status == DILITHIUM_ERROR_ENGINE;
    return status == DILITHIUM_ERROR_CANCELLED ? close_mu_state(state, status) : DILITHIUM_OK;
}

DILITHIUM_API dilithium_status dilithium_mu_update(dilithium_mu_state *state, const uint8_t *piece,
                                                   size_t piece_length)
{
    const span input = {piece, piece_length};
    dilithium_status status = check_mu_state(state);
    if (status != DILITHIUM_OK)
        return status;
    if (is_missing(input) || overlaps(state, sizeof *state, &input, 1))
        return close_mu_state(state, DILITHIUM_ERROR_ARGUMENT);
    absorb_long(&status, &state->shake, piece, piece_length);
    return state->shake.failed || status != DILITHIUM_OK ? close_mu_state(state, status)
                                                         : DILITHIUM_OK;
}

DILITHIUM_API dilithium_status dilithium_mu_final(dilithium_mu_state *state, uint8_t *mu)
{
    const span result = {mu, MU_BYTES};
    dilithium_status status = check_mu_state(state);
    if (status == DILITHIUM_OK && (mu == NULL || overlaps(state, sizeof *state, &result, 1))) {
        status = close_mu_state(state, DILITHIUM_ERROR_ARGUMENT);
    } else if (status == DILITHIUM_OK) {
        finish_hash(&status, &state->shake, mu, MU_BYTES);
        wipe(state, sizeof *state);
    }
    if (status != DILITHIUM_OK && mu != NULL)
        wipe(mu, MU_BYTES);
    return status;
}

/* Ends a hash, and writes mu unless that has failed: mu may lie over an input, which an error must
 * leave whole. */
NEVER_INLINE dilithium_status finish_mu(shake_state *hash, uint8_t *mu)
{
    uint8_t result[MU_BYTES];
    shake_finish(hash);
    shake_squeeze_until(hash, result, result + MU_BYTES);
    if (shake_close(hash))
        return DILITHIUM_ERROR_ENGINE;
    memcpy(mu, result, MU_BYTES);
    return DILITHIUM_OK;
}

DILITHIUM_API dilithium_status dilithium_mu_of_digest(uint8_t *mu, dilithium_algorithm algorithm,
                                                      const uint8_t *key_hash, dilithium_hash hash,
                                                      const uint8_t *digest, size_t digest_length,
                                                      const uint8_t *context, size_t context_length)
{
    const parameters *p = parameters_of(algorithm);
    output out = {mu, MU_BYTES};
    dilithium_status status;
    { /* In a block of its own, this shares its part of the frame with the hash. */
        call c;
        begin_call(&c, NULL, 0);
        c.in[IN_MESSAGE] = span_of(digest, digest_length);
        c.in[IN_CONTEXT] = span_of(context, context_length);
        status = read_key_hash(&c, algorithm, key_hash);
        if (status == DILITHIUM_OK)
            status = mu == NULL ? DILITHIUM_ERROR_ARGUMENT : check_message(&c, p, as_digest(hash));
        spare_inputs(&c, &out);
    }
    if (status == DILITHIUM_OK) {
        shake_state state;
        start_mu(p, &state, key_hash, hash, context, context_length);
        absorb_long(&status, &state, digest, digest_length);
        if (status == DILITHIUM_OK)
            status = finish_mu(&state, mu);
        else
            close_hash(&status, &state);
    }
    if (status != DILITHIUM_OK)
        wipe_output(&out, 0);
    return status;
}

DILITHIUM_API dilithium_status dilithium_key_hash(uint8_t *key_hash,
                                                  const dilithium_public_key *key)
{
    output out = {key_hash, MAX_TR_BYTES};
    const parameters *p;
    const uint8_t *pk, *table;
    dilithium_status status;
    { /* This too shares its part of the frame with the hash. */
        call c;
        begin_call(&c, NULL, 0);
        status = read_public_key(&c, key);
        p = parameters_of(c.algorithm);
        if (status == DILITHIUM_OK && !is_ml_dsa(c.algorithm))
            status = DILITHIUM_ERROR_ALGORITHM;
        if (status == DILITHIUM_OK && !is_usable(&c, &out, MAX_TR_BYTES))
            status = DILITHIUM_ERROR_ARGUMENT;
        if (status == DILITHIUM_OK)
            check_public_table(&c, p, &status);
        spare_inputs(&c, &out);
        pk = c.in[IN_KEY].bytes;
        table = table_of(&c);
    }
    if (status == DILITHIUM_OK) {
        shake_state state;
        find_tr(p, &status, &state, key_hash, pk, table);
    }
    if (status != DILITHIUM_OK)
        wipe_output(&out, 0);
    return status;
}

#endif
