/* Keys and signatures that are not in RAM: a secret key that is only its seed, outputs that go to a
 * sink, and inputs from storage that is not trusted. A sink or a source is copied, so that it is
 * read once. */
#ifndef DILITHIUM_API_STREAMS_H
#define DILITHIUM_API_STREAMS_H

#include "../mldsa/keygen.h"
#include "../mldsa/sign.h"
#include "../mldsa/verify.h"
#include "call.h"

/* Checks what both functions on a seed take, and begins the call. The sink may be NULL. */
NEVER_INLINE dilithium_status check_seed_call(call *c, dilithium_algorithm algorithm,
                                              const uint8_t *seed, const dilithium_sink *sink)
{
    c->algorithm = algorithm;
    c->in[IN_CONTEXT] =
        span_of(seed, SEED_BYTES); /* As over a context, an output may lie over it. */
    c->in[IN_DESCRIPTION] = span_of(sink, sizeof *sink);
    if (!is_ml_dsa(algorithm))
        return DILITHIUM_ERROR_ALGORITHM;
    dilithium_status status =
        check_workspace(c, DILITHIUM_SEED_WORKSPACE_BYTES(algorithm, SMALLEST_SETTING));
    if (seed == NULL || (sink != NULL && sink->write == NULL))
        fail(&status, DILITHIUM_ERROR_ARGUMENT);
    return status;
}

NEVER_INLINE dilithium_status prepare_seed_generator(key_job *job, dilithium_algorithm algorithm,
                                                     const dilithium_sink *sink,
                                                     const uint8_t *seed, seed_generator *g,
                                                     size_t size)
{
    call c;
    begin_call(&c, g, size);
    dilithium_status status = check_seed_call(&c, algorithm, seed, sink);
    if (job->result.bytes == NULL ? sink == NULL : !is_usable(&c, &job->result, MAX_TR_BYTES))
        fail(&status, DILITHIUM_ERROR_ARGUMENT);
    spare_inputs(&c, &job->result);
    if (status != DILITHIUM_OK)
        return status;

    room r = begin_operation(&c, g, &g->generator.op,
                             DILITHIUM_SEED_WORKSPACE_BYTES(algorithm, SMALLEST_SETTING));
    g->key.xi = seed;
    if (sink != NULL)
        g->sink = *sink;
    plan_key_generation_from_seed(g, &r);
    job->used = bytes_used(g, &r);
    return DILITHIUM_OK;
}

DILITHIUM_API dilithium_status dilithium_seed_public_key(dilithium_algorithm algorithm,
                                                         const dilithium_sink *public_key,
                                                         uint8_t *key_hash, const uint8_t *seed,
                                                         void *workspace, size_t workspace_size)
{
    seed_generator *g = (seed_generator *)workspace;
    key_job job = {{key_hash, MAX_TR_BYTES}, NULL, 0};
    dilithium_status status =
        prepare_seed_generator(&job, algorithm, public_key, seed, g, workspace_size);
    if (status == DILITHIUM_OK) {
        const uint8_t *tr = public_key_from_seed(g);
        status = g->generator.op.status;
        if (status == DILITHIUM_OK && key_hash != NULL)
            memcpy(key_hash, tr, MAX_TR_BYTES);
    }
    if (status != DILITHIUM_OK)
        wipe_output(&job.result, 0);
    wipe_workspace_and_traces(g, job.used);
    return status;
}

/* It sets *size, which is that of the workspace, to the bytes that the plan takes. */
NEVER_INLINE dilithium_status prepare_seed_signer(dilithium_algorithm algorithm,
                                                  const dilithium_sink *sink, const uint8_t *seed,
                                                  const uint8_t *mu, const uint8_t *rnd,
                                                  seed_signer *owner, size_t *size)
{
    call c;
    begin_call(&c, owner, *size);
    c.in[IN_MESSAGE] = span_of(mu, MU_BYTES);
    c.in[IN_OTHER] = span_of(rnd, SEED_BYTES);
    *size = 0;
    dilithium_status status = check_seed_call(&c, algorithm, seed, sink);
    if (sink == NULL || mu == NULL || rnd == NULL)
        fail(&status, DILITHIUM_ERROR_ARGUMENT);
    if (status != DILITHIUM_OK)
        return status;

    signer *s = &owner->signer;
    room r = begin_operation(&c, owner, &s->op,
                             DILITHIUM_SEED_WORKSPACE_BYTES(algorithm, SMALLEST_SETTING));
    owner->key.xi = seed;
    owner->output.sink = *sink;
    plan_signing(s, &r);
    lend_seed_areas(s, &owner->key, &owner->output);
    memcpy(s->publics->mu, mu, MU_BYTES);
    *size = bytes_used(owner, &r);
    return DILITHIUM_OK;
}

NEVER_INLINE void sign_to_sink(seed_signer *owner)
{
    const signing_key key = key_from_seed(&owner->key);
    const signature_output out = output_to_sink(owner);
    run_attempts(&owner->signer, &key, &out, NULL);
}

DILITHIUM_API dilithium_status dilithium_seed_sign(dilithium_algorithm algorithm,
                                                   const dilithium_sink *signature,
                                                   const uint8_t *seed, const uint8_t *mu,
                                                   const uint8_t *rnd, void *workspace,
                                                   size_t workspace_size)
{
    seed_signer *owner = (seed_signer *)workspace;
    size_t used = workspace_size;
    dilithium_status status =
        prepare_seed_signer(algorithm, signature, seed, mu, rnd, owner, &used);
    if (status == DILITHIUM_OK) {
        const signing_key key = key_from_seed(&owner->key);
        begin_signing(&owner->signer, &key, rnd);
        sign_to_sink(owner);
        status = owner->signer.op.status;
    }
    wipe_workspace_and_traces(owner, used);
    return status;
}

/* ---- Storage. ---- */

ALWAYS_INLINE dilithium_status check_source(const dilithium_source *source, size_t length,
                                            dilithium_status if_of_another_length)
{
    return source->read == NULL       ? DILITHIUM_ERROR_ARGUMENT
           : source->length == length ? DILITHIUM_OK
                                      : if_of_another_length;
}

/* Checks the arguments, and makes the plan. */
NEVER_INLINE dilithium_status begin_stored_verifier(dilithium_algorithm algorithm,
                                                    const dilithium_source *signature,
                                                    const dilithium_source *public_key,
                                                    const uint8_t *key_hash, const uint8_t *mu,
                                                    stored_verifier *owner, size_t workspace_size)
{
    if (!is_ml_dsa(algorithm))
        return DILITHIUM_ERROR_ALGORITHM;
    if (signature == NULL || public_key == NULL || key_hash == NULL || mu == NULL)
        return DILITHIUM_ERROR_ARGUMENT;
    call c;
    begin_call(&c, owner, workspace_size);
    c.algorithm = algorithm;
    c.in[IN_KEY] = span_of(key_hash, MAX_TR_BYTES);
    c.in[IN_DESCRIPTION] = span_of(public_key, sizeof *public_key);
    c.in[IN_MESSAGE] = span_of(mu, MU_BYTES);
    c.in[IN_OTHER] = span_of(signature, sizeof *signature);
    size_t least = DILITHIUM_VERIFY_STORED_WORKSPACE_BYTES(algorithm, SMALLEST_SETTING);
    dilithium_status status = check_workspace(&c, least);
    if (status != DILITHIUM_OK)
        return status;

    verifier *v = &owner->verifier;
    room r = begin_operation(&c, owner, &v->op, least);
    const parameters *p = parameters_in(&v->op);
    owner->input.signature = *signature;
    owner->input.key = *public_key;
    plan_verification(v, &r);
    status = check_source(&owner->input.key, pk_bytes(p), DILITHIUM_ERROR_KEY);
    return status != DILITHIUM_OK
               ? status
               : check_source(&owner->input.signature, sig_bytes(p), DILITHIUM_ERROR_SIGNATURE);
}

NEVER_INLINE dilithium_status verify_from_storage(stored_verifier *owner, const uint8_t *key_hash,
                                                  const uint8_t *mu)
{
    const signed_input in = input_in_storage(&owner->input, key_hash);
    verify_internal(&owner->verifier, &in, mu, NULL);
    return owner->verifier.op.status;
}

DILITHIUM_API dilithium_status dilithium_verify_stored(dilithium_algorithm algorithm,
                                                       const dilithium_source *signature,
                                                       const dilithium_source *public_key,
                                                       const uint8_t *key_hash, const uint8_t *mu,
                                                       void *workspace, size_t workspace_size)
{
    stored_verifier *owner = (stored_verifier *)workspace;
    dilithium_status status = begin_stored_verifier(algorithm, signature, public_key, key_hash, mu,
                                                    owner, workspace_size);
    return status == DILITHIUM_OK ? verify_from_storage(owner, key_hash, mu) : status;
}

/* It takes no workspace, and has its hash and a piece of the key on the stack. */
DILITHIUM_API dilithium_status dilithium_key_hash_stored(uint8_t *key_hash,
                                                         dilithium_algorithm algorithm,
                                                         const dilithium_source *public_key)
{
    const span description = {(const uint8_t *)public_key, sizeof *public_key};
    if (key_hash == NULL || overlaps(key_hash, MAX_TR_BYTES, &description, 1))
        return DILITHIUM_ERROR_ARGUMENT;
    dilithium_status status = !is_ml_dsa(algorithm) ? DILITHIUM_ERROR_ALGORITHM
                              : public_key == NULL  ? DILITHIUM_ERROR_ARGUMENT
                                                    : DILITHIUM_OK;
    if (status == DILITHIUM_OK) {
        const dilithium_source source = *public_key;
        uint8_t piece[32];
        shake_state hash;
        status = check_source(&source, pk_bytes(parameters_of(algorithm)), DILITHIUM_ERROR_KEY);
        shake_init(&hash, SHAKE256);
        for (unsigned at = 0; status == DILITHIUM_OK && at < source.length; at += sizeof piece) {
            unsigned length = smaller((unsigned)source.length - at, sizeof piece);
            read_from_source(&status, &source, piece, at, length);
            shake_absorb(&hash, piece, length);
        }
        finish_hash(&status, &hash, key_hash, MAX_TR_BYTES);
    }
    if (status != DILITHIUM_OK)
        wipe(key_hash, MAX_TR_BYTES);
    return status;
}

#endif
