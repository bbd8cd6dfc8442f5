/* From a message to its representative mu = H(tr | M', 64), which is algorithm 7 line 6 and
 * algorithm 8 lines 6 and 7. M' is never put together: its parts are absorbed one after another.
 * Everything here is public. */
#ifndef DILITHIUM_MLDSA_MESSAGE_H
#define DILITHIUM_MLDSA_MESSAGE_H

#include "encodings.h"
#include "workspace.h"

/* This stands in for a dilithium_hash when the message itself is signed, and not its digest. */
enum { PURE = 0 };

/* Writes tr = H(pk), and returns whether the hash failed. A cancellation goes to *error. */
NEVER_INLINE MUST_CHECK bool hash_public_key(const parameters *p, int8_t *error, shake_state *s,
                                             uint8_t *tr, const uint8_t *pk)
{
    FIX_PARAMETERS(p);
    shake_init(s, SHAKE256);
    absorb_long(error, s, pk, pk_bytes(p));
    shake_finish(s);
    shake_squeeze(s, tr, tr_bytes(p));
    return shake_close(s);
}

NEVER_INLINE void start_mu_from_tr(const parameters *p, shake_state *s, const uint8_t *tr)
{
    FIX_PARAMETERS(p);
    shake_init(s, SHAKE256);
    shake_absorb(s, tr, tr_bytes(p));
}

NEVER_INLINE void start_mu_from_pk(const parameters *p, int8_t *error, shake_state *s,
                                   const uint8_t *pk)
{
    uint8_t tr[MAX_TR_BYTES];
    bool failed = hash_public_key(p, error, s, tr, pk);
    start_mu_from_tr(p, s, tr);
    s->failed |= failed;
}

/* Absorbs the part of M' that precedes the message or its digest. Round 3.1 has no such part.
 *
 *   ML-DSA, algorithm 2 line 10:      | 0 | the context's length | context |
 *   HashML-DSA, algorithm 4 line 23:  | 1 | the context's length | context | the hash's OID |
 *
 * The context must have at most 255 bytes. */
NEVER_INLINE void absorb_message_prefix(shake_state *s, dilithium_hash hash, const uint8_t *context,
                                        size_t context_length)
{
    /* The DER encoding of an OID under 2.16.840.1.101.3.4.2, without the number of the hash. */
    static const uint8_t oid[] = {0x06, 0x09, 0x60, 0x86, 0x48, 0x01, 0x65, 0x03, 0x04, 0x02};
    const uint8_t bytes[3] = {hash != PURE, (uint8_t)context_length, (uint8_t)hash};
    shake_absorb(s, bytes, 2);
    shake_absorb(s, context, context_length);
    if (HAS_PREHASH && hash != PURE) {
        shake_absorb(s, oid, sizeof oid);
        shake_absorb(s, bytes + 2, 1);
    }
}

/* Absorbs the message or digest into the workspace's SHAKE state, and writes mu. */
NEVER_INLINE void finish_mu(workspace *ws, uint8_t *mu, const uint8_t *message,
                            size_t message_length)
{
    absorb_long(&ws->error, ws_shake(ws), message, message_length);
    finish_hash(ws, ws_shake(ws), mu, MU_BYTES);
}

#endif
