/* Signing that no single skipped instruction turns into a leak. The workspace is
 *
 *   | the signature | the workspace of signing, and then of verification |
 *
 * Whatever the signature depends on is computed twice:
 *
 *   - Verification computes w1 and c again from z and h, and tests z and h again.
 *   - A wrong y verifies. So rho'' is derived twice, as in every signer; and no part of y is kept,
 *     so that w and z each get it from an expansion of their own.
 *   - Wrong low bits may verify. So the two sides compare theirs, by checksum.h.
 *   - A rejected attempt may verify. So r0 and c t0 are tested twice, as in every signer.
 *   - Each word is read twice before it goes to the caller's buffer, and is compared afterwards. */
#ifndef DILITHIUM_API_CHECKED_SIGNING_H
#define DILITHIUM_API_CHECKED_SIGNING_H

#include "signing.h"
#include "verification.h"

/* Each step reads its arguments from here again, so that one fault cannot mislead two steps. That
 * also keeps the address of the caller's buffer out of the registers, where a skipped load would
 * take it for another. */
typedef struct {
    key_job signing; /* Its result is the signature in the workspace. */
    output signature;
    uint8_t *signature_again;
    const dilithium_public_key *public_key;
    signer *s;
    room for_verifier;
    uint32_t checksum; /* The signer's. */
} checked_job;

/* A signer with the largest plan has all of A. The verifier then takes the room of NTT(y) and y,
 * which comes after A, and does not sample A again. That hides no fault: with any other A than the
 * key's, A s1 is far from t, and so A z - c t is far from w. */
ALWAYS_INLINE void share_matrix(checked_job *job, const uint8_t *public_key)
{
    const signer *s = job->s;
    if (!keeps_transforms(&s->w) || tabled_count(&s->A) > 0 ||
        bytes_differ(s->A.rho, public_key, SEED_BYTES))
        return;
    job->for_verifier.left = job->signing.used;
    take_from(&job->for_verifier, (size_t)((uint8_t *)s->w.transforms - job->for_verifier.next));
}

/* A verifier that does not share it lies where the signer did. */
ALWAYS_INLINE bool shares_matrix(const checked_job *job)
{
    return job->for_verifier.next != (const uint8_t *)job->s;
}

/* Checks the arguments, with `c` for those of signing. Returns the public key's bytes if it has no
 * table, and otherwise NULL. */
NEVER_INLINE const uint8_t *check_both_steps(checked_job *job, const call *c,
                                             dilithium_status *status)
{
    call of_public_key;
    begin_call(&of_public_key, NULL, 0);
    of_public_key.workspace = c->workspace;
    fail(status, read_public_key(&of_public_key, job->public_key));
    if (c->algorithm != of_public_key.algorithm)
        fail(status, DILITHIUM_ERROR_KEY);

    size_t length = DILITHIUM_SIGNATURE_BYTES(c->algorithm);
    size_t least = DILITHIUM_SIGN_CHECKED_WORKSPACE_BYTES(c->algorithm, SMALLEST_SETTING);
    fail(status, check_workspace(c, least));
    fail(status, check_workspace(&of_public_key, least));
    if (!is_usable(c, &job->signature, length) ||
        !is_usable(&of_public_key, &job->signature, length))
        fail(status, DILITHIUM_ERROR_ARGUMENT);
    spare_inputs(c, &job->signature);
    spare_inputs(&of_public_key, &job->signature);
    return has_table(&of_public_key) ? NULL : of_public_key.in[IN_KEY].bytes;
}

/* Checks the arguments, and plans the workspace. */
NEVER_INLINE dilithium_status prepare_checked(checked_job *job, const dilithium_secret_key *key,
                                              const uint8_t *mu, const uint8_t *rnd,
                                              void *workspace, size_t workspace_size)
{
    call c;
    begin_call(&c, workspace, workspace_size);
    c.in[IN_MESSAGE] = span_of(mu, MU_BYTES);
    c.in[IN_OTHER] = span_of(rnd, SEED_BYTES);
    dilithium_status status = read_secret_key(&c, key);
    const uint8_t *untabled_key = check_both_steps(job, &c, &status);
    if (status != DILITHIUM_OK)
        return status;

    room r = {(uint8_t *)workspace, workspace_size};
    job->signing.result.bytes = (uint8_t *)take_from(&r, DILITHIUM_SIGNATURE_ROOM_(c.algorithm));
    job->signing.result.size = DILITHIUM_SIGNATURE_BYTES(c.algorithm);
    job->s = (signer *)(void *)r.next;
    job->for_verifier = r;
    c.workspace = span_of(r.next, r.left);
    status = begin_signer(&c, AS_MU, job->s, &job->signing);
    if (status == DILITHIUM_OK && untabled_key != NULL)
        share_matrix(job, untabled_key);
    if (job->signing.used < most_that_verification_uses(r.left))
        job->signing.used = most_that_verification_uses(r.left);
    job->signing.used += DILITHIUM_SIGNATURE_ROOM_(c.algorithm);
    return status;
}

NEVER_INLINE void sign_into_workspace(checked_job *job)
{
    const signing_key key = encoded_key(job->signing.sk);
    const signature_output out = output_to_buffer(job->signing.result.bytes);
    job->s->y.kept_count = 0;
    run_attempts(job->s, &key, &out, &job->checksum);
}

/* The loops over the signature go by words, since they do not yield. The last word may overlap the
 * one before. All accesses of a turn share this index, so that no skip can move one of them. */
ALWAYS_INLINE unsigned place_of_word(unsigned at, unsigned length)
{
    at = smaller(at, length - 4);
    HIDE_VALUE(at);
    return at;
}

/* A skip in verification may send a store to a part of the signature that has been read already.
 * So this is added to the signer's checksum before it, and to the verifier's after it. */
NEVER_INLINE uint32_t checksum_of_signature(const checked_job *job)
{
    const output own = job->signing.result;
    uint32_t checksum = 0;
    DO_NOT_UNROLL
    for (unsigned i = 0; i < own.size; i += 4)
        checksum =
            add_to_checksum(checksum, load_le(own.bytes + place_of_word(i, (unsigned)own.size), 4));
    return checksum;
}

NEVER_INLINE dilithium_status prepare_to_verify_own(checked_job *job, const uint8_t *mu)
{
    job->checksum += checksum_of_signature(job);
    const output own = job->signing.result;
    verifier *v = (verifier *)(void *)job->for_verifier.next;
    call c;
    begin_call(&c, v, job->for_verifier.left);
    c.in[IN_MESSAGE] = span_of(mu, MU_BYTES);
    c.in[IN_OTHER] = span_of(own.bytes, own.size);
    dilithium_status status = begin_verifier(&c, AS_MU, job->public_key, v);
    if (status == DILITHIUM_OK && shares_matrix(job)) {
        const matrix *shared = &job->s->A;
        v->A.kept = shared->kept;
        v->A.kept_count = shared->kept_count;
        memcpy(v->A.filled, shared->filled, sizeof v->A.filled);
    }
    return status;
}

NEVER_INLINE dilithium_status verify_own(const checked_job *job)
{
    verifier *v = (verifier *)(void *)job->for_verifier.next;
    uint32_t checksum = 0;
    const signed_input in = input_in_memory(job->signing.result.bytes, v->A.rho);
    verify_internal(v, &in, (const uint8_t *)v->op.poly, &checksum);
    uint32_t difference = checksum + checksum_of_signature(job) - job->checksum;
    DECLASSIFY(&difference, sizeof difference); /* Public: it is 0 unless there has been a fault. */
    if (!must_stop(&v->op.status) && difference != 0)
        fail(&v->op.status, DILITHIUM_ERROR_FAULT);
    return v->op.status;
}

/* A copy that differs is taken back. */
NEVER_INLINE dilithium_status confirm_copy(const checked_job *job)
{
    const output own = job->signing.result;
    uint32_t difference = 0;
    DO_NOT_UNROLL
    for (unsigned i = 0; i < own.size; i += 4) {
        unsigned at = place_of_word(i, (unsigned)own.size);
        difference |= load_le(job->signature_again + at, 4) ^ load_le(own.bytes + at, 4);
    }
    if (difference == 0)
        return DILITHIUM_OK;
    wipe(job->signature_again, own.size);
    return DILITHIUM_ERROR_FAULT;
}

/* A skipped load would store whatever its register held, so each word is read twice. */
NEVER_INLINE dilithium_status copy_out(const checked_job *job)
{
    const volatile output *own = &job->signing.result;
    const uint8_t *from = own->bytes, *from_again = own->bytes;
    uint8_t *to = job->signature.bytes;
    DO_NOT_UNROLL
    for (unsigned i = 0, length = (unsigned)own->size; i < length; i += 4) {
        unsigned at = place_of_word(i, length);
        uint32_t word = load_le(from + at, 4);
        if (word == load_le(from_again + at, 4))
            store_le(to + at, word, 4);
    }
    return confirm_copy(job);
}

/* Returns the error with which the call ends. After a fault, `status` may be DILITHIUM_OK. */
NEVER_INLINE dilithium_status withhold(const checked_job *job, dilithium_status status)
{
    wipe_output(&job->signature, 0);
    return status == DILITHIUM_OK || status == DILITHIUM_ERROR_SIGNATURE ? DILITHIUM_ERROR_FAULT
                                                                         : status;
}

/* mu and rnd are volatile so that the arguments themselves are read twice. */
DILITHIUM_API dilithium_status dilithium_sign_checked(uint8_t *signature, size_t signature_size,
                                                      const dilithium_secret_key *secret_key,
                                                      const dilithium_public_key *public_key,
                                                      const uint8_t *volatile mu,
                                                      const uint8_t *volatile rnd, void *workspace,
                                                      size_t workspace_size)
{
    checked_job job;
    memset(&job, 0, sizeof job);
    job.signature.bytes = job.signature_again = signature;
    job.signature.size = signature_size;
    job.public_key = public_key;
    const uint8_t *rnd_in_use = rnd;
    dilithium_status status =
        prepare_checked(&job, secret_key, mu, rnd_in_use, workspace, workspace_size);
    if (status == DILITHIUM_OK) {
        lend_signature_buffer(job.s, job.signing.result.bytes, true);
        const signing_key key = encoded_key(job.signing.sk);
        begin_signing(job.s, &key, rnd_in_use);
        if (rnd_in_use != rnd)
            fail(&job.s->op.status, DILITHIUM_ERROR_FAULT);
        sign_into_workspace(&job);
        status = job.s->op.status;
    }
    if (status == DILITHIUM_OK)
        status = prepare_to_verify_own(&job, mu);
    if (status == DILITHIUM_OK)
        status = verify_own(&job);
    if (status == DILITHIUM_OK)
        status = copy_out(&job);
    if (status != DILITHIUM_OK)
        status = withhold(&job, status);
    wipe(&job.checksum, sizeof job.checksum); /* It may be that of a rejected attempt. */
    wipe_workspace_and_traces(job.signing.result.bytes, job.signing.used);
    return status;
}

#endif
