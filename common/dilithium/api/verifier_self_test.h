/* Known answers for verification alone. They go through the public functions, and the key and the
 * signature stay in flash, so a boot loader needs neither the signer nor more RAM. */
#ifndef DILITHIUM_API_VERIFIER_SELF_TEST_H
#define DILITHIUM_API_VERIFIER_SELF_TEST_H

#include "../include/dilithium.h"
#include "../mldsa/operation.h"
#include "verifier_answers.h"

typedef struct {
    dilithium_public_key key;
    const verifier_answers *known;
    void *memory;
    size_t memory_size;
} verifier_test;

/* Known bytes as a dilithium_source gives them. */
typedef struct {
    const uint8_t *bytes;
    size_t length;
    const forged_ends *ends; /* NULL, or what replaces the first and the last of them */
} known_bytes;

static int read_known_bytes(void *user, uint8_t *out, size_t offset, size_t length)
{
    const known_bytes *known = (const known_bytes *)user;
    const forged_ends *ends = known->ends;
    const size_t tail_at = known->length - sizeof ends->tail;

    memcpy(out, known->bytes + offset, length);
    if (ends != NULL) {
        for (size_t at = offset; at < offset + length && at < sizeof ends->head; at++)
            out[at - offset] = ends->head[at];
        for (size_t at = offset > tail_at ? offset : tail_at; at < offset + length; at++)
            out[at - offset] = ends->tail[at - tail_at];
    }
    return 0;
}

/* Any result but the expected one fails the test. Three errors are reported as what they are,
 * because they say nothing against the library. */
static dilithium_status verifier_gave(dilithium_status status, dilithium_status expected)
{
    if (status == DILITHIUM_ERROR_CANCELLED || status == DILITHIUM_ERROR_ENGINE ||
        status == DILITHIUM_ERROR_ALGORITHM)
        return status;
    if (status != expected)
        return DILITHIUM_ERROR_SELF_TEST;
    status = DILITHIUM_OK;
    (void)must_stop(&status); /* The end of one call and the start of the next do not yield. */
    return status;
}

/* The key's hash, and mu from a message in pieces. */
static dilithium_status test_known_hashes(const verifier_test *test)
{
    dilithium_mu_state *state = (dilithium_mu_state *)test->memory;
    uint8_t *key_hash = (uint8_t *)(state + 1), *mu = key_hash + DILITHIUM_KEY_HASH_BYTES;

    memset(key_hash, 0, DILITHIUM_KEY_HASH_BYTES + DILITHIUM_MU_BYTES); /* an earlier run's */
    dilithium_status status = dilithium_key_hash(key_hash, &test->key);
    if (status == DILITHIUM_OK)
        status = dilithium_mu_init(state, test->key.algorithm, key_hash,
                                   (const uint8_t *)VERIFIER_CONTEXT, sizeof VERIFIER_CONTEXT - 1);
    if (status == DILITHIUM_OK)
        status = dilithium_mu_update(state, (const uint8_t *)VERIFIER_MESSAGE,
                                     sizeof VERIFIER_MESSAGE - 1);
    if (status == DILITHIUM_OK)
        status = dilithium_mu_final(state, mu);
    for (size_t i = 0; i < DILITHIUM_MU_BYTES && status == DILITHIUM_OK; i++)
        if (mu[i] != test->known->mu[i]) /* It depends on the key's hash. */
            status = DILITHIUM_ERROR_SELF_TEST;
    return verifier_gave(status, DILITHIUM_OK);
}

static dilithium_status test_in_memory(const verifier_test *test, size_t message_length,
                                       dilithium_status expected)
{
    const dilithium_status status = dilithium_verify(
        test->known->signature, DILITHIUM_SIGNATURE_BYTES(test->key.algorithm), &test->key,
        (const uint8_t *)VERIFIER_MESSAGE, message_length, (const uint8_t *)VERIFIER_CONTEXT,
        sizeof VERIFIER_CONTEXT - 1, test->memory, test->memory_size);
    return verifier_gave(status, expected);
}

static dilithium_status test_from_storage(const verifier_test *test, const uint8_t *key_hash,
                                          const uint8_t *mu, const forged_ends *ends,
                                          dilithium_status expected)
{
    const dilithium_algorithm algorithm = test->key.algorithm;
    known_bytes of_signature = {test->known->signature, DILITHIUM_SIGNATURE_BYTES(algorithm), ends};
    known_bytes of_key = {test->key.bytes, test->key.length, NULL};
    const dilithium_source signature = {read_known_bytes, &of_signature, of_signature.length};
    const dilithium_source key = {read_known_bytes, &of_key, of_key.length};

    return verifier_gave(dilithium_verify_stored(algorithm, &signature, &key, key_hash, mu,
                                                 test->memory, test->memory_size),
                         expected);
}

DILITHIUM_API dilithium_status dilithium_self_test_verifier(dilithium_algorithm algorithm,
                                                            void *memory, size_t memory_size)
{
    const verifier_answers *known = algorithm == DILITHIUM_ML_DSA_44   ? VERIFIER_ANSWERS_OF_44
                                    : algorithm == DILITHIUM_ML_DSA_65 ? VERIFIER_ANSWERS_OF_65
                                    : algorithm == DILITHIUM_ML_DSA_87 ? VERIFIER_ANSWERS_OF_87
                                                                       : (verifier_answers *)NULL;
    if (known == NULL)
        return DILITHIUM_ERROR_ALGORITHM;
    if (memory == NULL || (uintptr_t)memory % 8 != 0 ||
        memory_size <
            DILITHIUM_VERIFY_STORED_WORKSPACE_BYTES(algorithm, DILITHIUM_SMALLEST_SETTING_))
        return DILITHIUM_ERROR_WORKSPACE;
    const verifier_test test = {
        {algorithm, known->public_key, DILITHIUM_PUBLIC_KEY_BYTES(algorithm), NULL, 0},
        known,
        memory,
        memory_size};
    const uint8_t *key_hash = known->key_hash, *mu = known->mu;
    const uint8_t *wrong_key_hash = known->mu, *wrong_mu = known->key_hash;
    const size_t forgeries = sizeof known->forgeries / sizeof known->forgeries[0];

    dilithium_status status = test_known_hashes(&test);
    if (status == DILITHIUM_OK)
        status = test_in_memory(&test, sizeof VERIFIER_MESSAGE - 1, DILITHIUM_OK);
    if (status == DILITHIUM_OK)
        status = test_in_memory(&test, sizeof VERIFIER_MESSAGE - 2, DILITHIUM_ERROR_SIGNATURE);
    if (status == DILITHIUM_OK)
        status = test_from_storage(&test, key_hash, mu, NULL, DILITHIUM_OK);
    if (status == DILITHIUM_OK)
        status = test_from_storage(&test, key_hash, wrong_mu, NULL, DILITHIUM_ERROR_SIGNATURE);
    if (status == DILITHIUM_OK)
        status = test_from_storage(&test, wrong_key_hash, mu, NULL, DILITHIUM_ERROR_KEY);
    for (size_t i = 0; i < forgeries && status == DILITHIUM_OK; i++)
        status =
            test_from_storage(&test, key_hash, mu, &known->forgeries[i], DILITHIUM_ERROR_SIGNATURE);
    return status;
}

#endif
