/* The self-tests: known answers, and the pairwise test of a key pair. Both go through the public
 * functions, so they run the very code that a program runs. Their workspace is
 *
 *   | pk | sk | signature | the workspace of those functions |   for the known answers
 *   | pk, and later a signature | the same |                     for the pairwise test */
#ifndef DILITHIUM_API_SELF_TESTS_H
#define DILITHIUM_API_SELF_TESTS_H

#include "keys.h"
#include "known_answers.h"
#include "signing.h"
#include "verification.h"

typedef struct {
    uint8_t *buffers;
    void *memory; /* It follows the buffers. */
    size_t memory_size;
} test_area;

/* Checks the caller's workspace, and divides it. */
NEVER_INLINE dilithium_status divide_workspace(test_area *out, const call *c, void *workspace,
                                               size_t buffer_bytes)
{
    dilithium_status status = check_workspace(
        c, buffer_bytes + DILITHIUM_SIGN_WORKSPACE_BYTES(c->algorithm, SMALLEST_SETTING));
    if (status != DILITHIUM_OK)
        return status;
    out->buffers = (uint8_t *)workspace;
    out->memory = out->buffers + buffer_bytes;
    out->memory_size = c->workspace.length - buffer_bytes;
    return DILITHIUM_OK;
}

/* Verification wipes nothing by itself. The other functions have wiped what they used. */
NEVER_INLINE void wipe_test_area(const test_area *area)
{
    clear_words(area->buffers, (size_t)((uint8_t *)area->memory - area->buffers) +
                                   most_that_verification_uses(area->memory_size));
}

/* ---- Known answers. ---- */

/* Any result but the expected one fails the test. A cancellation and a failed engine are reported
 * as what they are, because they say nothing of the library. */
NEVER_INLINE dilithium_status expect_status(dilithium_status status, dilithium_status expected)
{
    if (status == DILITHIUM_ERROR_CANCELLED || status == DILITHIUM_ERROR_ENGINE)
        return status;
    return status == expected ? DILITHIUM_OK : DILITHIUM_ERROR_SELF_TEST;
}

/* Compares the SHAKE256 of some bytes with the known one. */
NEVER_INLINE dilithium_status expect_digest(const test_area *area, const uint8_t *bytes,
                                            size_t length, const uint8_t *known)
{
    shake_state *hash = (shake_state *)area->memory;
    uint8_t *digest = (uint8_t *)(hash + 1);
    dilithium_status status = DILITHIUM_OK;
    shake_init(hash, SHAKE256);
    absorb_long(&status, hash, bytes, length);
    finish_hash(&status, hash, digest, KNOWN_DIGEST_BYTES);
    if (bytes_differ(digest, known, KNOWN_DIGEST_BYTES))
        fail(&status, DILITHIUM_ERROR_SELF_TEST);
    return status;
}

ALWAYS_INLINE uint8_t *tested_signature(const parameters *p, const test_area *area)
{
    return area->buffers + pk_bytes(p) + sk_bytes(p);
}

NEVER_INLINE dilithium_status test_key_generation(dilithium_algorithm algorithm,
                                                  const test_area *area, const known_answers *known)
{
    const parameters *p = parameters_of(algorithm);
    uint8_t *pk = area->buffers, *sk = pk + pk_bytes(p);
    dilithium_status status = dilithium_keygen(algorithm, pk, pk_bytes(p), sk, sk_bytes(p),
                                               known->seed, area->memory, area->memory_size);
    if (status != DILITHIUM_OK)
        return expect_status(status, DILITHIUM_OK);
    return expect_digest(area, pk, pk_bytes(p) + sk_bytes(p), known->digest_of_keys);
}

NEVER_INLINE dilithium_status test_signing(dilithium_algorithm algorithm, const test_area *area,
                                           const known_signature *known)
{
    const parameters *p = parameters_of(algorithm);
    const dilithium_secret_key key = {algorithm, area->buffers + pk_bytes(p), sk_bytes(p), NULL, 0};
    uint8_t *signature = tested_signature(p, area);
    dilithium_status status =
        dilithium_sign(signature, sig_bytes(p), &key, known->message, KNOWN_MESSAGE_BYTES, NULL, 0,
                       DILITHIUM_DETERMINISTIC, area->memory, area->memory_size);
    if (status != DILITHIUM_OK)
        return expect_status(status, DILITHIUM_OK);
    return expect_digest(area, signature, sig_bytes(p), known->digest);
}

NEVER_INLINE dilithium_status expect_verdict(dilithium_algorithm algorithm, const test_area *area,
                                             const uint8_t *message, dilithium_status expected)
{
    const parameters *p = parameters_of(algorithm);
    const dilithium_public_key key = {algorithm, area->buffers, pk_bytes(p), NULL, 0};
    return expect_status(dilithium_verify(tested_signature(p, area), sig_bytes(p), &key, message,
                                          KNOWN_MESSAGE_BYTES, NULL, 0, area->memory,
                                          area->memory_size),
                         expected);
}

/* The workspace has the last of the known signatures. It must verify for its own message, and not
 * for another. Nor may it with a byte in the padding of its hints, which changes nothing else. */
ALWAYS_INLINE dilithium_status test_verification(dilithium_algorithm algorithm,
                                                 const test_area *area, const known_answers *known)
{
    const parameters *p = parameters_of(algorithm);
    const uint8_t *own = known->signatures[known->count - 1].message;
    const uint8_t *another = known->signatures[0].message;
    dilithium_status status = expect_verdict(algorithm, area, own, DILITHIUM_OK);
    if (status == DILITHIUM_OK)
        status = expect_verdict(algorithm, area, another, DILITHIUM_ERROR_SIGNATURE);
    if (status != DILITHIUM_OK)
        return status;
    tested_signature(p, area)[sig_hints(p) + p->omega - 1] = 1;
    return expect_verdict(algorithm, area, own, DILITHIUM_ERROR_SIGNATURE);
}

NEVER_INLINE dilithium_status begin_known_answers(test_area *area, dilithium_algorithm algorithm,
                                                  void *workspace, size_t workspace_size)
{
    call c;
    begin_call(&c, workspace, workspace_size);
    c.algorithm = algorithm;
    return is_ml_dsa(algorithm)
               ? divide_workspace(area, &c, workspace, DILITHIUM_SELF_TEST_BUFFERS_(algorithm))
               : DILITHIUM_ERROR_ALGORITHM;
}

DILITHIUM_API dilithium_status dilithium_self_test(dilithium_algorithm algorithm, void *workspace,
                                                   size_t workspace_size)
{
    test_area area = {NULL, NULL, 0};
    dilithium_status status = begin_known_answers(&area, algorithm, workspace, workspace_size);
    if (status != DILITHIUM_OK)
        return status;

    const known_answers *known = known_answers_of(algorithm);
    status = test_key_generation(algorithm, &area, known);
    for (unsigned i = 0; i < known->count && status == DILITHIUM_OK; i++)
        status = test_signing(algorithm, &area, &known->signatures[i]);
    if (status == DILITHIUM_OK)
        status = test_verification(algorithm, &area, known);
    wipe_test_area(&area);
    return status;
}

/* ---- The pairwise test. ---- */

/* The two keys as they were checked, in the form in which the public functions take them. */
typedef struct {
    dilithium_public_key public_key;
    dilithium_secret_key secret_key;
} key_pair;

/* Checks the arguments, and divides the workspace. */
NEVER_INLINE dilithium_status begin_pairwise_test(key_pair *pair, test_area *area,
                                                  const dilithium_public_key *public_key,
                                                  const dilithium_secret_key *secret_key,
                                                  void *workspace, size_t workspace_size)
{
    call pk, sk;
    begin_call(&pk, workspace, workspace_size);
    begin_call(&sk, workspace, workspace_size);
    dilithium_status status = read_public_key(&pk, public_key);
    fail(&status, read_secret_key(&sk, secret_key));
    if (pk.algorithm != sk.algorithm)
        fail(&status, DILITHIUM_ERROR_KEY);
    if (status != DILITHIUM_OK)
        return status;
    const key_pair copy = {{pk.algorithm, pk.in[IN_KEY].bytes, pk.in[IN_KEY].length,
                            pk.in[IN_TABLE].bytes, pk.in[IN_TABLE].length},
                           {sk.algorithm, sk.in[IN_KEY].bytes, sk.in[IN_KEY].length,
                            sk.in[IN_TABLE].bytes, sk.in[IN_TABLE].length}};
    *pair = copy;
    status = divide_workspace(area, &sk, workspace, DILITHIUM_SIGNATURE_ROOM_(sk.algorithm));
    fail(&status, check_workspace(&pk, 0));
    return status;
}

/* Signing alone would pass most keys whose t0 is damaged after its first row, and this passes none.
 * A public key is shorter than a signature, and so fits the buffer. */
ALWAYS_INLINE dilithium_status test_derivation(const key_pair *pair, const test_area *area)
{
    size_t length = pair->public_key.length;
    dilithium_status status = dilithium_derive_public_key(area->buffers, length, &pair->secret_key,
                                                          area->memory, area->memory_size);
    if (status == DILITHIUM_OK && bytes_differ(area->buffers, pair->public_key.bytes, length))
        return DILITHIUM_ERROR_KEY;
    return status;
}

/* The signature is wiped afterwards. Its message says what it is, in case it is seen before. */
ALWAYS_INLINE dilithium_status test_round_trip(const key_pair *pair, const test_area *area)
{
    static const uint8_t message[] = "dilithium_check_key_pair";
    size_t length = DILITHIUM_SIGNATURE_BYTES(pair->secret_key.algorithm);
    dilithium_status status =
        dilithium_sign(area->buffers, length, &pair->secret_key, message, sizeof message, NULL, 0,
                       DILITHIUM_DETERMINISTIC, area->memory, area->memory_size);
    if (status == DILITHIUM_OK)
        status = dilithium_verify(area->buffers, length, &pair->public_key, message, sizeof message,
                                  NULL, 0, area->memory, area->memory_size);
    return status == DILITHIUM_ERROR_SIGNATURE ? DILITHIUM_ERROR_KEY : status;
}

DILITHIUM_API dilithium_status dilithium_check_key_pair(const dilithium_public_key *public_key,
                                                        const dilithium_secret_key *secret_key,
                                                        void *workspace, size_t workspace_size)
{
    key_pair pair;
    test_area area;
    dilithium_status status =
        begin_pairwise_test(&pair, &area, public_key, secret_key, workspace, workspace_size);
    if (status != DILITHIUM_OK)
        return status;
    status = test_derivation(&pair, &area);
    if (status == DILITHIUM_OK)
        status = test_round_trip(&pair, &area);
    wipe_test_area(&area);
    return status;
}

#endif
