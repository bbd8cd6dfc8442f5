/* ML-DSA.Sign and HashML-DSA.Sign (algorithms 2 and 4), with rnd from the caller, and signing from
 * an external mu. */
#ifndef DILITHIUM_API_SIGNING_H
#define DILITHIUM_API_SIGNING_H

#include "../mldsa/sign.h"
#include "../mldsa/table.h"
#include "call.h"

/* 32 zeros are the standard's rnd for deterministic signing. */
DILITHIUM_DATA_DEFINITION_ const uint8_t dilithium_deterministic[DILITHIUM_RND_BYTES] = {0};

/* For a call whose key has been read: checks the other arguments and the key's table, and makes
 * the plan. It copies mu, if that is what the caller gave. */
INLINE_IF_ONE_SCHEME dilithium_status begin_signer(const call *c, int form, signer *s, key_job *job)
{
    size_t least = DILITHIUM_SIGN_WORKSPACE_BYTES(c->algorithm, SMALLEST_SETTING);
    dilithium_status status = check_workspace(c, least);
    if (status != DILITHIUM_OK)
        return status;
    operation *op = &s->op;
    room r = begin_operation(c, s, op, least);
    const parameters *p = parameters_in(op);
    const uint8_t *sk = c->in[IN_KEY].bytes;
    const span table = c->in[IN_TABLE];
    public_values *publics = &s->home.publics;

    memcpy(publics->rho, sk, SEED_BYTES);
    if (c->in[IN_OTHER].bytes == NULL || !is_usable(c, &job->result, sig_bytes(p)))
        op->status = DILITHIUM_ERROR_ARGUMENT;
    else
        op->status = check_message(c, p, form);
    if (op->status == DILITHIUM_OK && has_table(c)) {
        if (table_suits_secret_key(p, &op->status, publics->rho, sk + SK_TR, table.bytes,
                                   table.length))
            use_table(p, &s->A, table.bytes, table.length);
        else
            fail(&op->status, DILITHIUM_ERROR_TABLE);
    }
    plan_signing(s, &r);
    job->sk = sk;
    job->used = bytes_used(s, &r);

    if (op->status == DILITHIUM_OK && form == AS_MU)
        memcpy(publics->mu, c->in[IN_MESSAGE].bytes, MU_BYTES);
    return op->status;
}

NEVER_INLINE void sign_into_buffer(signer *s, const uint8_t *sk, uint8_t *signature)
{
    const signing_key key = encoded_key(sk);
    const signature_output out = output_to_buffer(signature);
    run_attempts(s, &key, &out, NULL);
}

INLINE_IF_ONE_SCHEME dilithium_status prepare_to_sign(key_job *job, int form,
                                                      const dilithium_secret_key *key,
                                                      const uint8_t *message, size_t message_length,
                                                      const uint8_t *context, size_t context_length,
                                                      const uint8_t *rnd, signer *s, size_t size)
{
    call c;
    begin_call(&c, s, size);
    c.in[IN_MESSAGE] = span_of(message, message_length);
    c.in[IN_CONTEXT] = span_of(context, context_length);
    c.in[IN_OTHER] = span_of(rnd, SEED_BYTES);
    dilithium_status status = read_secret_key(&c, key);
    if (status == DILITHIUM_OK)
        status = begin_signer(&c, form, s, job);
    if (status == DILITHIUM_OK && form != AS_MU) { /* Algorithm 7 line 6. */
        operation *op = &s->op;
        hash_message(&c, parameters_in(op), &op->status, shake_of(op), s->home.publics.mu,
                     job->sk + SK_TR, form);
        status = op->status;
    }
    /* The attempts work in the signature buffer, and overwrite any input that lies there. */
    if (YIELDS && status == DILITHIUM_OK &&
        overlaps(job->result.bytes, sig_bytes(parameters_in(&s->op)), c.in, ALL_INPUTS))
        s->op.status = PAST_CANCELLING;
    spare_inputs(&c, &job->result);
    return status;
}

ALWAYS_INLINE dilithium_status sign_as(int form, uint8_t *signature, size_t signature_size,
                                       const dilithium_secret_key *key, span message, span context,
                                       const uint8_t *rnd, void *workspace, size_t workspace_size)
{
    signer *s = (signer *)workspace;
    key_job job = {{signature, signature_size}, NULL, 0};
    size_t written = 0;
    dilithium_status status =
        prepare_to_sign(&job, form, key, message.bytes, message.length, context.bytes,
                        context.length, rnd, s, workspace_size);
    if (status == DILITHIUM_OK) {
        /* A buffer that holds an input is left alone until the key has passed its check. Any other
         * is lent at once, and keeps the part of A that the check samples. */
        bool holds_an_input = job.result.size == 0;

        if (!holds_an_input)
            lend_signature_buffer(s, job.result.bytes, SIGNATURE_BUFFER_IS_PRIVATE);
        const signing_key encoded = encoded_key(job.sk);
        begin_signing(s, &encoded, rnd);
        if (!has_failed(s->op.status)) {
            if (holds_an_input)
                lend_signature_buffer(s, job.result.bytes, SIGNATURE_BUFFER_IS_PRIVATE);
            sign_into_buffer(s, job.sk, job.result.bytes);
            written = sig_bytes(parameters_in(&s->op));
        }
        status = has_failed(s->op.status) ? s->op.status : DILITHIUM_OK;
    }
    if (status != DILITHIUM_OK)
        wipe_output(&job.result, written);
    wipe_workspace_and_traces(s, job.used);
    return status;
}

DILITHIUM_API dilithium_status dilithium_sign(uint8_t *signature, size_t signature_size,
                                              const dilithium_secret_key *key,
                                              const uint8_t *message, size_t message_length,
                                              const uint8_t *context, size_t context_length,
                                              const uint8_t *rnd, void *workspace,
                                              size_t workspace_size)
{
    return sign_as(PURE, signature, signature_size, key, span_of(message, message_length),
                   span_of(context, context_length), rnd, workspace, workspace_size);
}

DILITHIUM_API dilithium_status dilithium_sign_digest(uint8_t *signature, size_t signature_size,
                                                     const dilithium_secret_key *key,
                                                     dilithium_hash hash, const uint8_t *digest,
                                                     size_t digest_length, const uint8_t *context,
                                                     size_t context_length, const uint8_t *rnd,
                                                     void *workspace, size_t workspace_size)
{
    return sign_as(as_digest(hash), signature, signature_size, key, span_of(digest, digest_length),
                   span_of(context, context_length), rnd, workspace, workspace_size);
}

DILITHIUM_API dilithium_status dilithium_sign_mu(uint8_t *signature, size_t signature_size,
                                                 const dilithium_secret_key *key, const uint8_t *mu,
                                                 const uint8_t *rnd, void *workspace,
                                                 size_t workspace_size)
{
    return sign_as(AS_MU, signature, signature_size, key, span_of(mu, MU_BYTES), span_of(NULL, 0),
                   rnd, workspace, workspace_size);
}

#endif
