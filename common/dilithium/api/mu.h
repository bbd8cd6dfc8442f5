/* Computing mu from a message that arrives in pieces. The comments on algorithm 7 line 6 and
 * algorithm 8 line 7 allow mu to be computed apart from the rest. */
#ifndef DILITHIUM_API_MU_H
#define DILITHIUM_API_MU_H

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

/* Opens the state from tr, or if that is NULL from pk. The caller has checked the key. */
NEVER_INLINE dilithium_status open_mu_state(dilithium_mu_state *state,
                                            dilithium_algorithm algorithm, const uint8_t *tr,
                                            const uint8_t *pk, const message_input *m)
{
    const parameters *p = parameters_of(algorithm);
    dilithium_status status = state == NULL ? DILITHIUM_ERROR_ARGUMENT : check_message(p, m);
    if (status != DILITHIUM_OK)
        return status;
    if (tr != NULL)
        start_mu_from_tr(p, &state->shake, tr);
    else
        start_mu_from_pk(p, &state->shake, pk);
    if (p->fips)
        absorb_message_prefix(&state->shake, PURE, m->context, m->context_length);
    state->open = MU_STATE_OPEN;
    return DILITHIUM_OK;
}

DILITHIUM_API dilithium_status dilithium_mu_init_signer(dilithium_mu_state *state,
                                                        const dilithium_secret_key *key,
                                                        const uint8_t *context,
                                                        size_t context_length)
{
    const message_input m = {AS_MESSAGE, PURE, NULL, 0, context, context_length};
    wipe_output(state, sizeof *state);
    dilithium_status status = check_secret_key(key);
    return status != DILITHIUM_OK
               ? status
               : open_mu_state(state, key->algorithm, key->bytes + SK_TR, NULL, &m);
}

DILITHIUM_API dilithium_status dilithium_mu_init_verifier(dilithium_mu_state *state,
                                                          const dilithium_public_key *key,
                                                          const uint8_t *context,
                                                          size_t context_length)
{
    const message_input m = {AS_MESSAGE, PURE, NULL, 0, context, context_length};
    wipe_output(state, sizeof *state);
    dilithium_status status = check_public_key(key);
    return status != DILITHIUM_OK ? status
                                  : open_mu_state(state, key->algorithm, NULL, key->bytes, &m);
}

DILITHIUM_API dilithium_status dilithium_mu_update(dilithium_mu_state *state, const uint8_t *piece,
                                                   size_t piece_length)
{
    dilithium_status status = check_mu_state(state);
    if (status != DILITHIUM_OK)
        return status;
    if (is_missing(piece, piece_length))
        return close_mu_state(state, DILITHIUM_ERROR_ARGUMENT);
    shake_absorb(&state->shake, piece, piece_length);
    return state->shake.failed ? close_mu_state(state, DILITHIUM_ERROR_ENGINE) : DILITHIUM_OK;
}

DILITHIUM_API dilithium_status dilithium_mu_final(dilithium_mu_state *state, uint8_t *mu)
{
    dilithium_status status = check_mu_state(state);
    if (status == DILITHIUM_OK) {
        if (mu != NULL) {
            shake_finish(&state->shake);
            shake_squeeze(&state->shake, mu, MU_BYTES);
        }
        status = close_mu_state(state, mu != NULL ? DILITHIUM_OK : DILITHIUM_ERROR_ARGUMENT);
    }
    if (status != DILITHIUM_OK)
        wipe_output(mu, MU_BYTES);
    return status;
}

#endif
