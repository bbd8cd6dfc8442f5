/* ML-DSA.KeyGen (algorithm 1), with the seed from the caller, and the check of a secret key. */
#ifndef DILITHIUM_API_KEYS_H
#define DILITHIUM_API_KEYS_H

#include "../mldsa/keygen.h"
#include "call.h"

/* Checks the workspace, and makes the plan. It sets *used to the bytes that this takes. */
INLINE_IF_ONE_SCHEME dilithium_status begin_generator(const call *c, void *workspace, size_t *used)
{
    size_t least = DILITHIUM_KEYGEN_WORKSPACE_BYTES(c->algorithm, SMALLEST_SETTING);
    dilithium_status status = check_workspace(c, least);
    if (status != DILITHIUM_OK)
        return status;
    generator *g = (generator *)workspace;
    room r = begin_operation(c, g, &g->op, least);
    plan_key_generation(g, &r);
    *used = bytes_used(g, &r);
    return DILITHIUM_OK;
}

/* What such a call needs once its arguments have been checked. */
typedef struct {
    output public_key, secret_key;
    size_t used;
} keygen_job;

INLINE_IF_ONE_SCHEME dilithium_status prepare_keygen(keygen_job *job, dilithium_algorithm algorithm,
                                                     const uint8_t *seed, generator *g, size_t size)
{
    const parameters *p = parameters_of(algorithm);
    call c;
    begin_call(&c, g, size);
    c.algorithm = algorithm;
    c.in[IN_OTHER] = span_of(seed, SEED_BYTES);
    dilithium_status status =
        p == NULL ? DILITHIUM_ERROR_ALGORITHM : begin_generator(&c, g, &job->used);
    if (status == DILITHIUM_OK) {
        const span pk = {job->public_key.bytes, pk_bytes(p)};
        if (seed == NULL || !is_usable(&c, &job->public_key, pk_bytes(p)) ||
            !is_usable(&c, &job->secret_key, sk_bytes(p)) ||
            overlaps(job->secret_key.bytes, sk_bytes(p), &pk, 1))
            status = DILITHIUM_ERROR_ARGUMENT;
        else
            memcpy(g->xi, seed, SEED_BYTES);
    }
    c.in[IN_KEY] = c.workspace; /* It is spared too, since the seed is put back from there. */
    spare_inputs(&c, &job->public_key);
    spare_inputs(&c, &job->secret_key);
    return status;
}

/* Zeroes a key of which a failed call has written up to so many bytes. If the seed lay in those, it
 * is put back. */
INLINE_IF_ONE_SCHEME void take_back_key(const output *key, size_t written, const uint8_t *seed,
                                        const generator *g)
{
    wipe_output(key, written);
    uintptr_t at = address_of(seed) - address_of(key->bytes);
    for (unsigned i = 0; CHECKS_POINTERS && i < SEED_BYTES; i++, at++)
        if (at < written)
            key->bytes[at] = g->xi[i];
}

DILITHIUM_API dilithium_status dilithium_keygen(dilithium_algorithm algorithm, uint8_t *public_key,
                                                size_t public_key_size, uint8_t *secret_key,
                                                size_t secret_key_size, const uint8_t *seed,
                                                void *workspace, size_t workspace_size)
{
    generator *g = (generator *)workspace;
    keygen_job job = {{public_key, public_key_size}, {secret_key, secret_key_size}, 0};
    dilithium_status status = prepare_keygen(&job, algorithm, seed, g, workspace_size);
    bool has_written = status == DILITHIUM_OK;
    if (has_written) {
        generate_keys(g, job.public_key.bytes, job.secret_key.bytes);
        status = g->op.status;
    }
    if (status != DILITHIUM_OK) {
        take_back_key(&job.public_key, has_written ? pk_bytes(g->op.p) : 0, seed, g);
        take_back_key(&job.secret_key, has_written ? sk_bytes(g->op.p) : 0, seed, g);
    }
    wipe_workspace_and_traces(g, job.used);
    return status;
}

NEVER_INLINE dilithium_status prepare_to_derive(key_job *job, const dilithium_secret_key *key,
                                                generator *g, size_t size)
{
    call c;
    begin_call(&c, g, size);
    dilithium_status status = read_secret_key(&c, key);
    if (status == DILITHIUM_OK)
        status = begin_generator(&c, g, &job->used);
    if (status == DILITHIUM_OK && !is_usable(&c, &job->result, pk_bytes(g->op.p)))
        status = DILITHIUM_ERROR_ARGUMENT;
    job->sk = c.in[IN_KEY].bytes;
    spare_inputs(&c, &job->result);
    return status;
}

DILITHIUM_API dilithium_status dilithium_derive_public_key(uint8_t *public_key,
                                                           size_t public_key_size,
                                                           const dilithium_secret_key *key,
                                                           void *workspace, size_t workspace_size)
{
    generator *g = (generator *)workspace;
    key_job job = {{public_key, public_key_size}, NULL, 0};
    size_t written = 0;
    dilithium_status status = prepare_to_derive(&job, key, g, workspace_size);
    if (status == DILITHIUM_OK) {
        derive_public_key(g, public_key, job.sk);
        status = g->op.status;
        written = pk_bytes(g->op.p);
    }
    if (status != DILITHIUM_OK)
        wipe_output(&job.result, written);
    wipe_workspace_and_traces(g, job.used);
    return status;
}

#endif
