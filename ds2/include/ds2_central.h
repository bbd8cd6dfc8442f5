/* DS2: the arithmetic of the central element, which holds no secret.
 *
 * A list is every party's value, end to end and in order of party; ds2.h gives the sizes. Each
 * function is a whole operation on the workspace, and its result is ds2_output(). Inputs are read
 * more than once, and must hold still during a call, as ds2.h explains. */
#ifndef DS2_CENTRAL_H
#define DS2_CENTRAL_H

#include "ds2.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Outputs the public key, from the lists of rounds 2 and 4 of key generation.
 * DS2_ERROR_ENCODING names a party. */
DS2_MUST_CHECK ds2_status ds2_central_public_key(ds2_workspace *ws, unsigned set, unsigned parties,
                                                 const uint8_t *rhos, const uint8_t *key_parts);

/* Outputs tr, which the owner confirms. */
DS2_MUST_CHECK ds2_status ds2_central_key_hash(ds2_workspace *ws, unsigned set,
                                               const uint8_t *public_key);

/* Outputs mu = SHAKE256(8 | tr | context_length | context | message), 64 bytes. */
DS2_MUST_CHECK ds2_status ds2_central_message_hash(ds2_workspace *ws,
                                                   const uint8_t tr[DS2_HASH_BYTES],
                                                   const uint8_t *context, size_t context_length,
                                                   const uint8_t *message, size_t message_length);

/* Outputs h, the hash of the sum of the commitments. DS2_ERROR_ENCODING names a party. */
DS2_MUST_CHECK ds2_status ds2_central_challenge(ds2_workspace *ws, unsigned set, unsigned parties,
                                                const uint8_t *commitments);

/* Checks one party's response against its own key part and commitment. No output.
 * DS2_ERROR_NORM, DS2_ERROR_OPENING and DS2_ERROR_ENCODING name that party. */
DS2_MUST_CHECK ds2_status ds2_central_check(ds2_workspace *ws, unsigned set,
                                            const uint8_t *public_key,
                                            const uint8_t mu[DS2_HASH_BYTES],
                                            const uint8_t h[DS2_HASH_BYTES], unsigned party,
                                            const uint8_t *key_part, const uint8_t *commitment,
                                            const uint8_t *response);

/* Writes the signature, of DS2_SIGNATURE_BYTES(set, public_key[0]), from responses that have each
 * passed ds2_central_check(), and verifies it. It must overlap no input. Unless the result is
 * DS2_OK, no signature is left.
 *   DS2_RESTART            the sum is beyond its bounds, which is no one party's fault
 *   DS2_ERROR_EQUAL_SEEDS  names the parties
 *   DS2_ERROR_WRONG_KEY    the key parts do not add up to the public key
 *   DS2_ERROR_SIGNATURE    a response would not have passed, or h is not their challenge */
DS2_MUST_CHECK ds2_status ds2_central_combine(ds2_workspace *ws, uint8_t *signature, unsigned set,
                                              const uint8_t *public_key,
                                              const uint8_t mu[DS2_HASH_BYTES],
                                              const uint8_t h[DS2_HASH_BYTES],
                                              const uint8_t *key_parts, const uint8_t *responses);

#ifdef __cplusplus
}
#endif
#endif
