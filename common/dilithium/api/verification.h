/* ML-DSA.Verify and HashML-DSA.Verify (algorithms 3 and 5), and verification from an external mu.
 * Nothing here is secret, so nothing is wiped. */
#ifndef DILITHIUM_API_VERIFICATION_H
#define DILITHIUM_API_VERIFICATION_H

#include "../mldsa/table.h"
#include "../mldsa/verify.h"
#include "call.h"

/* For the callers that wipe after verification. It uses the most with a table, for its transforms.
 */
ALWAYS_INLINE size_t most_that_verification_uses(size_t workspace_size)
{
    enum { MOST = sizeof(verifier) + MAX_K * POLY_BYTES };
    return workspace_size < MOST ? workspace_size / 8 * 8 : (size_t)MOST;
}

/* Fails unless the public key has no table, or one that suits it. */
ALWAYS_INLINE void check_public_table(const call *c, const parameters *p, dilithium_status *status)
{
    const span table = c->in[IN_TABLE];
    if (has_table(c) &&
        !table_suits_public_key(p, status, c->in[IN_KEY].bytes, table.bytes, table.length))
        fail(status, DILITHIUM_ERROR_TABLE);
}

ALWAYS_INLINE const uint8_t *table_of(const call *c)
{
    return HAS_TABLE ? c->in[IN_TABLE].bytes : NULL;
}

/* Algorithm 8 line 6: writes tr, from the key's table if it has one, which has been checked. */
ALWAYS_INLINE void find_tr(const parameters *p, dilithium_status *status, shake_state *hash,
                           uint8_t *tr, const uint8_t *pk, const uint8_t *table)
{
    if (table != NULL)
        memcpy(tr, table + table_tr(p), MAX_TR_BYTES);
    else
        hash_public_key(p, status, hash, tr, pk);
}

/* Checks the arguments and the key's table, makes the plan, and leaves the key's address in
 * v->A.rho. It copies mu to the operation's poly, if that is what the caller gave. */
INLINE_IF_ONE_SCHEME dilithium_status begin_verifier(call *c, int form,
                                                     const dilithium_public_key *key, verifier *v)
{
    dilithium_status status = read_public_key(c, key);
    size_t least = DILITHIUM_VERIFY_WORKSPACE_BYTES(c->algorithm, SMALLEST_SETTING);
    if (status == DILITHIUM_OK)
        status = check_workspace(c, least);
    if (status != DILITHIUM_OK)
        return status;
    operation *op = &v->op;
    room r = begin_operation(c, v, op, least);
    const parameters *p = parameters_in(op);

    op->status = is_missing(c->in[IN_OTHER]) ? DILITHIUM_ERROR_ARGUMENT : check_message(c, p, form);
    if (op->status == DILITHIUM_OK)
        check_public_table(c, p, &op->status);
    if (c->in[IN_OTHER].length != sig_bytes(p))
        fail(&op->status, DILITHIUM_ERROR_SIGNATURE);
    if (op->status != DILITHIUM_OK)
        return op->status;
    if (has_table(c))
        use_table(p, &v->A, c->in[IN_TABLE].bytes, c->in[IN_TABLE].length);
    plan_verification(v, &r);
    v->A.rho = c->in[IN_KEY].bytes;
    if (form == AS_MU)
        memcpy(op->poly, c->in[IN_MESSAGE].bytes, MU_BYTES);
    return DILITHIUM_OK;
}

/* The same, and lines 6 and 7 of algorithm 8 for a message or a digest. */
INLINE_IF_ONE_SCHEME dilithium_status
prepare_to_verify(int form, const uint8_t *signature, size_t signature_length,
                  const dilithium_public_key *key, const uint8_t *message, size_t message_length,
                  const uint8_t *context, size_t context_length, verifier *v, size_t size)
{
    call c;
    begin_call(&c, v, size);
    c.in[IN_MESSAGE] = span_of(message, message_length);
    c.in[IN_CONTEXT] = span_of(context, context_length);
    c.in[IN_OTHER] = span_of(signature, signature_length);
    dilithium_status status = begin_verifier(&c, form, key, v);
    if (status != DILITHIUM_OK || form == AS_MU)
        return status;
    operation *op = &v->op;
    uint8_t *mu = (uint8_t *)op->poly;
    find_tr(parameters_in(op), &op->status, shake_of(op), mu, c.in[IN_KEY].bytes, table_of(&c));
    hash_message(&c, parameters_in(op), &op->status, shake_of(op), mu, mu, form);
    return op->status;
}

NEVER_INLINE dilithium_status verify_in_memory(verifier *v, const uint8_t *signature)
{
    const signed_input in = input_in_memory(signature, v->A.rho);
    verify_internal(v, &in, (const uint8_t *)v->op.poly, NULL);
    return v->op.status;
}

ALWAYS_INLINE dilithium_status verify_as(int form, span signature, const dilithium_public_key *key,
                                         span message, span context, void *workspace,
                                         size_t workspace_size)
{
    verifier *v = (verifier *)workspace;
    dilithium_status status =
        prepare_to_verify(form, signature.bytes, signature.length, key, message.bytes,
                          message.length, context.bytes, context.length, v, workspace_size);
    return status == DILITHIUM_OK ? verify_in_memory(v, signature.bytes) : status;
}

DILITHIUM_API dilithium_status dilithium_verify(const uint8_t *signature, size_t signature_length,
                                                const dilithium_public_key *key,
                                                const uint8_t *message, size_t message_length,
                                                const uint8_t *context, size_t context_length,
                                                void *workspace, size_t workspace_size)
{
    return verify_as(PURE, span_of(signature, signature_length), key,
                     span_of(message, message_length), span_of(context, context_length), workspace,
                     workspace_size);
}

DILITHIUM_API dilithium_status dilithium_verify_digest(
    const uint8_t *signature, size_t signature_length, const dilithium_public_key *key,
    dilithium_hash hash, const uint8_t *digest, size_t digest_length, const uint8_t *context,
    size_t context_length, void *workspace, size_t workspace_size)
{
    return verify_as(as_digest(hash), span_of(signature, signature_length), key,
                     span_of(digest, digest_length), span_of(context, context_length), workspace,
                     workspace_size);
}

DILITHIUM_API dilithium_status dilithium_verify_mu(const uint8_t *signature,
                                                   size_t signature_length,
                                                   const dilithium_public_key *key,
                                                   const uint8_t *mu, void *workspace,
                                                   size_t workspace_size)
{
    return verify_as(AS_MU, span_of(signature, signature_length), key, span_of(mu, MU_BYTES),
                     span_of(NULL, 0), workspace, workspace_size);
}

#endif
