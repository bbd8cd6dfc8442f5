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
} test_room;

/* Divides the caller's workspace. */
NEVER_INLINE dilithium_status divide_room(test_room *out, dilithium_algorithm algorithm,
                                          const given_room *room, size_t buffer_bytes)
{
    size_t least = buffer_bytes + workspace_bytes(algorithm, TO_SIGN, SMALLEST_SETTING);
    if (room->memory == NULL || address_of(room->memory) % 8 != 0 || room->size < least)
        return DILITHIUM_ERROR_WORKSPACE;
    if (room->free < least)
        return DILITHIUM_ERROR_ARGUMENT;
    out->buffers = (uint8_t *)room->memory;
    out->memory = out->buffers + buffer_bytes;
    out->memory_size = (room->free - buffer_bytes) / 8 * 8;
    return DILITHIUM_OK;
}

/* Verification wipes nothing by itself, and uses at most this much: with a table, NTT(z) and
 * NTT(c). The other functions have wiped what they used. */
enum { MOST_THAT_VERIFICATION_USES = WRITTEN_BEFORE_VERIFIER_HASHES + MAX_K * POLY_BYTES };

NEVER_INLINE void wipe_test_room(const test_room *room)
{
    clear_words(room->buffers, (size_t)((uint8_t *)room->memory - room->buffers));
    clear_words(room->memory, room->memory_size < MOST_THAT_VERIFICATION_USES
                                  ? room->memory_size
                                  : (size_t)MOST_THAT_VERIFICATION_USES);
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
NEVER_INLINE dilithium_status expect_digest(const test_room *room, const uint8_t *bytes,
                                            size_t length, const uint8_t *known)
{
    workspace *ws = (workspace *)room->memory;
    uint8_t *digest = (uint8_t *)ws_poly(ws);
    reset_workspace(ws);
    shake_init(ws_shake(ws), SHAKE256);
    absorb_long(&ws->error, ws_shake(ws), bytes, length);
    finish_hash(ws, ws_shake(ws), digest, KNOWN_DIGEST_BYTES);
    return status_of_verdict(ws, !bytes_differ(digest, known, KNOWN_DIGEST_BYTES),
                             DILITHIUM_ERROR_SELF_TEST);
}

ALWAYS_INLINE uint8_t *tested_signature(const parameters *p, const test_room *room)
{
    return room->buffers + pk_bytes(p) + sk_bytes(p);
}

NEVER_INLINE dilithium_status test_key_generation(dilithium_algorithm algorithm,
                                                  const test_room *room, const known_answers *known)
{
    const parameters *p = parameters_of(algorithm);
    uint8_t *pk = room->buffers, *sk = pk + pk_bytes(p);
    dilithium_status status = dilithium_keygen(algorithm, pk, pk_bytes(p), sk, sk_bytes(p),
                                               known->seed, room->memory, room->memory_size);
    if (status != DILITHIUM_OK)
        return expect_status(status, DILITHIUM_OK);
    return expect_digest(room, pk, pk_bytes(p) + sk_bytes(p), known->digest_of_keys);
}

NEVER_INLINE dilithium_status test_signing(dilithium_algorithm algorithm, const test_room *room,
                                           const known_signature *known)
{
    const parameters *p = parameters_of(algorithm);
    const dilithium_secret_key key = {algorithm, room->buffers + pk_bytes(p), sk_bytes(p), NULL, 0};
    uint8_t *signature = tested_signature(p, room);
    dilithium_status status =
        dilithium_sign(signature, sig_bytes(p), &key, known->message, KNOWN_MESSAGE_BYTES, NULL, 0,
                       DILITHIUM_DETERMINISTIC, room->memory, room->memory_size);
    if (status != DILITHIUM_OK)
        return expect_status(status, DILITHIUM_OK);
    return expect_digest(room, signature, sig_bytes(p), known->digest);
}

NEVER_INLINE dilithium_status expect_verdict(dilithium_algorithm algorithm, const test_room *room,
                                             const uint8_t *message, dilithium_status expected)
{
    const parameters *p = parameters_of(algorithm);
    const dilithium_public_key key = {algorithm, room->buffers, pk_bytes(p), NULL, 0};
    return expect_status(dilithium_verify(tested_signature(p, room), sig_bytes(p), &key, message,
                                          KNOWN_MESSAGE_BYTES, NULL, 0, room->memory,
                                          room->memory_size),
                         expected);
}

/* The workspace has the last of the known signatures. It must verify for its own message, and not
 * for another. Nor may it with a byte in the padding of its hints, which changes nothing else. */
ALWAYS_INLINE dilithium_status test_verification(dilithium_algorithm algorithm,
                                                 const test_room *room, const known_answers *known)
{
    const parameters *p = parameters_of(algorithm);
    const uint8_t *own = known->signatures[known->count - 1].message;
    const uint8_t *another = known->signatures[0].message;
    dilithium_status status = expect_verdict(algorithm, room, own, DILITHIUM_OK);
    if (status == DILITHIUM_OK)
        status = expect_verdict(algorithm, room, another, DILITHIUM_ERROR_SIGNATURE);
    if (status != DILITHIUM_OK)
        return status;
    tested_signature(p, room)[sig_hints(p) + p->omega - 1] = 1;
    return expect_verdict(algorithm, room, own, DILITHIUM_ERROR_SIGNATURE);
}

DILITHIUM_API dilithium_status dilithium_self_test(dilithium_algorithm algorithm, void *memory,
                                                   size_t memory_size)
{
    if (!is_ml_dsa(algorithm))
        return DILITHIUM_ERROR_ALGORITHM;
    const given_room given = room_of(memory, memory_size);
    test_room room;
    dilithium_status status =
        divide_room(&room, algorithm, &given, DILITHIUM_SELF_TEST_BUFFERS_(algorithm));
    if (status != DILITHIUM_OK)
        return status;

    const known_answers *known = known_answers_of(algorithm);
    status = test_key_generation(algorithm, &room, known);
    for (unsigned i = 0; i < known->count && status == DILITHIUM_OK; i++)
        status = test_signing(algorithm, &room, &known->signatures[i]);
    if (status == DILITHIUM_OK)
        status = test_verification(algorithm, &room, known);
    wipe_test_room(&room);
    return status;
}

/* ---- The pairwise test. ---- */

/* The two keys as they were checked, in the form in which the public functions take them. */
typedef struct {
    dilithium_public_key public_key;
    dilithium_secret_key secret_key;
} key_pair;

/* Checks the arguments, and divides the workspace. */
NEVER_INLINE dilithium_status begin_pairwise_test(key_pair *pair, test_room *room,
                                                  const dilithium_public_key *public_key,
                                                  const dilithium_secret_key *secret_key,
                                                  given_room *given)
{
    checked_key pk, sk;
    dilithium_status status = read_public_key(&pk, public_key);
    if (status == DILITHIUM_OK)
        status = read_secret_key(&sk, secret_key);
    if (status != DILITHIUM_OK)
        return status;
    if (pk.algorithm != sk.algorithm)
        return DILITHIUM_ERROR_KEY;
    const key_pair copy = {{pk.algorithm, pk.bytes, pk.length, pk.table, pk.table_length},
                           {sk.algorithm, sk.bytes, sk.length, sk.table, sk.table_length}};
    *pair = copy;
    avoid_key(given, &pk);
    avoid_key(given, &sk);
    return divide_room(room, sk.algorithm, given, DILITHIUM_KEY_PAIR_BUFFER_(sk.algorithm));
}

/* Signing alone would pass most keys whose t0 is damaged, and this passes none. A public key is
 * shorter than a signature, and so fits the buffer. */
ALWAYS_INLINE dilithium_status test_derivation(const key_pair *pair, const test_room *room)
{
    size_t length = pair->public_key.length;
    dilithium_status status = dilithium_derive_public_key(room->buffers, length, &pair->secret_key,
                                                          room->memory, room->memory_size);
    if (status == DILITHIUM_OK && bytes_differ(room->buffers, pair->public_key.bytes, length))
        return DILITHIUM_ERROR_KEY;
    return status;
}

/* The signature is wiped afterwards. Its message says what it is, in case it is seen before. */
ALWAYS_INLINE dilithium_status test_round_trip(const key_pair *pair, const test_room *room)
{
    static const uint8_t message[] = "dilithium_check_key_pair";
    size_t length = DILITHIUM_SIGNATURE_BYTES(pair->secret_key.algorithm);
    dilithium_status status =
        dilithium_sign(room->buffers, length, &pair->secret_key, message, sizeof message, NULL, 0,
                       DILITHIUM_DETERMINISTIC, room->memory, room->memory_size);
    if (status == DILITHIUM_OK)
        status = dilithium_verify(room->buffers, length, &pair->public_key, message, sizeof message,
                                  NULL, 0, room->memory, room->memory_size);
    return status == DILITHIUM_ERROR_SIGNATURE ? DILITHIUM_ERROR_KEY : status;
}

DILITHIUM_API dilithium_status dilithium_check_key_pair(const dilithium_public_key *public_key,
                                                        const dilithium_secret_key *secret_key,
                                                        void *memory, size_t memory_size)
{
    key_pair pair;
    test_room room;
    given_room given = room_of(memory, memory_size);
    dilithium_status status = begin_pairwise_test(&pair, &room, public_key, secret_key, &given);
    if (status != DILITHIUM_OK)
        return status;
    status = test_derivation(&pair, &room);
    if (status == DILITHIUM_OK)
        status = test_round_trip(&pair, &room);
    wipe_test_room(&room);
    return status;
}

#endif
