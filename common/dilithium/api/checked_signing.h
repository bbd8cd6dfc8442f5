/* Signing that no single skipped instruction turns into a leak. The workspace is
 *
 *   | the signature | the workspace of signing, and then of verification |
 *
 * Every value on which the signature depends is computed twice, in one of three ways:
 *
 *   A, w, c, z and h  Verification computes them again, and tests the norm of z.
 *   rho'' and y       A wrong y verifies. rho'' is derived twice, as in every signer; and no part
 * of y is kept, so that w and z each get it from an expansion of their own. The verdicts      A
 * rejected attempt may verify too. r0 is computed and tested twice, and c t0 is tested twice.
 *
 * The copy to the caller's buffer is then compared with its source. */
#ifndef DILITHIUM_API_CHECKED_SIGNING_H
#define DILITHIUM_API_CHECKED_SIGNING_H

#include "signing.h"
#include "verification.h"

/* Each step reads its arguments from here again, so that one fault cannot mislead two steps. */
typedef struct {
    key_job signing; /* Its result is the signature in the workspace. */
    output signature;
    uint8_t *signature_again;
    const dilithium_public_key *public_key;
    const uint8_t *mu, *mu_again;
    void *inner; /* The workspace after that signature. */
    size_t inner_size;
} checked_job;

/* Checks the arguments, and prepares to sign into the workspace, which `inner` is at first. */
NEVER_INLINE dilithium_status prepare_checked(checked_job *job, const dilithium_secret_key *key,
                                              const uint8_t *rnd)
{
    call c, of_public_key;
    begin_call(&c, job->inner, job->inner_size);
    begin_call(&of_public_key, job->inner, job->inner_size);
    c.in[IN_MESSAGE] = span_of(job->mu, MU_BYTES);
    c.in[IN_OTHER] = span_of(rnd, SEED_BYTES);
    dilithium_status status = read_secret_key(&c, key);
    fail(&status, read_public_key(&of_public_key, job->public_key));
    if (c.algorithm != of_public_key.algorithm)
        fail(&status, DILITHIUM_ERROR_KEY);

    size_t length = DILITHIUM_SIGNATURE_BYTES(c.algorithm);
    size_t least = DILITHIUM_SIGN_CHECKED_WORKSPACE_BYTES(c.algorithm, SMALLEST_SETTING);
    fail(&status, check_workspace(&c, least));
    fail(&status, check_workspace(&of_public_key, least));
    if (!is_usable(&c, &job->signature, length) ||
        !is_usable(&of_public_key, &job->signature, length))
        fail(&status, DILITHIUM_ERROR_ARGUMENT);
    spare_inputs(&c, &job->signature);
    spare_inputs(&of_public_key, &job->signature);
    if (status != DILITHIUM_OK)
        return status;

    room r = {(uint8_t *)job->inner, job->inner_size};
    job->signing.result.bytes = (uint8_t *)take_from(&r, DILITHIUM_SIGNATURE_ROOM_(c.algorithm));
    job->signing.result.size = length;
    job->inner = r.next;
    job->inner_size = r.left;
    c.workspace = span_of(r.next, r.left);
    status = begin_signer(&c, AS_MU, (signer *)job->inner, &job->signing);
    if (job->signing.used < most_that_verification_uses(r.left))
        job->signing.used = most_that_verification_uses(r.left);
    job->signing.used += DILITHIUM_SIGNATURE_ROOM_(c.algorithm);
    return status;
}

NEVER_INLINE void sign_into_workspace(signer *s, const uint8_t *sk, uint8_t *signature)
{
    s->y.kept_count = 0;
    run_attempts(s, encoded_key(sk), output_to_buffer(signature), true);
}

NEVER_INLINE dilithium_status prepare_to_verify_own(const checked_job *job)
{
    const output own = job->signing.result;
    return prepare_to_verify(AS_MU, own.bytes, own.size, job->public_key, job->mu_again, MU_BYTES,
                             NULL, 0, (verifier *)job->inner, job->inner_size);
}

NEVER_INLINE void copy_out(const checked_job *job)
{
    memcpy(job->signature.bytes, job->signing.result.bytes, job->signing.result.size);
}

/* A copy that differs is taken back. */
NEVER_INLINE dilithium_status confirm_copy(const checked_job *job)
{
    const output own = job->signing.result;
    if (!bytes_differ(job->signature_again, own.bytes, own.size))
        return DILITHIUM_OK;
    wipe(job->signature_again, own.size);
    return DILITHIUM_ERROR_FAULT;
}

/* Returns the error with which the call ends. After a fault, `status` may say that there is none.
 */
NEVER_INLINE dilithium_status withhold(const checked_job *job, dilithium_status status)
{
    wipe_output(&job->signature, 0);
    return status == DILITHIUM_OK || status == DILITHIUM_ERROR_SIGNATURE ? DILITHIUM_ERROR_FAULT
                                                                         : status;
}

/* mu is volatile so that the argument itself is read twice. */
DILITHIUM_API dilithium_status dilithium_sign_checked(uint8_t *signature, size_t signature_size,
                                                      const dilithium_secret_key *secret_key,
                                                      const dilithium_public_key *public_key,
                                                      const uint8_t *volatile mu,
                                                      const uint8_t *rnd, void *workspace,
                                                      size_t workspace_size)
{
    checked_job job = {{{NULL, 0}, NULL, 0},
                       {signature, signature_size},
                       signature,
                       public_key,
                       mu,
                       NULL,
                       workspace,
                       workspace_size};
    job.mu_again = mu;
    dilithium_status status = prepare_checked(&job, secret_key, rnd);
    if (status == DILITHIUM_OK) {
        signer *s = (signer *)job.inner;
        lend_signature_buffer(s, job.signing.result.bytes, true);
        begin_signing(s, encoded_key(job.signing.sk), rnd);
        sign_into_workspace(s, job.signing.sk, job.signing.result.bytes);
        status = s->op.status;
    }
    if (status == DILITHIUM_OK)
        status = prepare_to_verify_own(&job);
    if (status == DILITHIUM_OK)
        status = verify_in_memory((verifier *)job.inner, job.signing.result.bytes);
    if (status == DILITHIUM_OK) {
        copy_out(&job);
        status = confirm_copy(&job);
    }
    if (status != DILITHIUM_OK)
        status = withhold(&job, status);
    wipe_workspace_and_traces(job.signing.result.bytes, job.signing.used);
    return status;
}

#endif
