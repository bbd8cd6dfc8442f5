/* What a caller gives to be signed or verified: a message, a digest of one, or mu itself. */
#ifndef DILITHIUM_API_MESSAGE_INPUT_H
#define DILITHIUM_API_MESSAGE_INPUT_H

#include "../mldsa/message.h"
#include "operation.h"

typedef enum { AS_MESSAGE, AS_DIGEST, AS_MU } message_form;

typedef struct {
    message_form given;
    dilithium_hash hash; /* It is PURE unless a digest is given. */
    const uint8_t *bytes;
    size_t length;
    const uint8_t *context;
    size_t context_length;
} message_input;

INLINE_IF_ONE_SCHEME dilithium_status check_message(const parameters *p, const message_input *m)
{
    /* The length of each digest, in the order of the constants of dilithium_hash. */
    static const uint8_t digest_bytes[] = {32, 48, 64, 28, 28, 32, 28, 32, 48, 64, 32, 64};
    if (is_missing(m->bytes, m->length) || is_missing(m->context, m->context_length))
        return DILITHIUM_ERROR_ARGUMENT;
    /* Line 1 of algorithms 2 to 5. Round 3.1 has neither contexts nor digests. */
    if (m->context_length > (p->fips ? (unsigned)MAX_CONTEXT_BYTES : 0u))
        return DILITHIUM_ERROR_CONTEXT;
    if (m->given == AS_DIGEST && !p->fips)
        return DILITHIUM_ERROR_ALGORITHM;
    if (m->given == AS_DIGEST && (m->hash < DILITHIUM_SHA2_256 || m->hash > DILITHIUM_SHAKE_256 ||
                                  m->length != digest_bytes[m->hash - 1]))
        return DILITHIUM_ERROR_ARGUMENT;
    return DILITHIUM_OK;
}

ALWAYS_INLINE void avoid_message(given_room *room, size_t written, const message_input *m)
{
    avoid_at_first(room, written, m->bytes, m->length);
    avoid_at_first(room, written, m->context, m->context_length);
}

/* Absorbs M' for a message or a digest, and writes mu. The workspace's SHAKE state must have
 * absorbed tr already. */
ALWAYS_INLINE void hash_message(const operation *op, const message_input *m, uint8_t *mu)
{
    if (op->p->fips)
        absorb_message_prefix(ws_shake(op->ws), m->hash, m->context, m->context_length);
    finish_mu(op->ws, mu, m->bytes, m->length);
}

#endif
