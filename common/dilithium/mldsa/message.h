/* From a message to its representative mu = H(tr | M', 64), which is algorithm 7 line 6 and
 * algorithm 8 lines 6 and 7. M' is never put together: its parts are absorbed one after another.
 * Everything here is public. */
#ifndef DILITHIUM_MLDSA_MESSAGE_H
#define DILITHIUM_MLDSA_MESSAGE_H

#include "encodings.h"
#include "operation.h"

/* This stands in for a dilithium_hash when the message itself is signed, and not its digest. */
enum { PURE = 0 };

/* Writes tr = H(pk, 64), which is algorithm 6 line 9 and algorithm 8 line 6. */
ALWAYS_INLINE void hash_public_key(const parameters *p, dilithium_status *status, shake_state *hash,
                                   uint8_t *tr, const uint8_t *pk)
{
    shake_init(hash, SHAKE256);
    absorb_long(status, hash, pk, pk_bytes(p));
    finish_hash(status, hash, tr, tr_bytes(p));
}

/* Opens the hash of mu, and absorbs tr and the part of M' that precedes the message or its digest.
 * Round 3.1 has no such part. The context must have at most 255 bytes.
 *
 *   ML-DSA, algorithm 2 line 10:      | 0 | the context's length | context |
 *   HashML-DSA, algorithm 4 line 23:  | 1 | the context's length | context | the hash's OID | */
NEVER_INLINE void start_mu(const parameters *p, shake_state *s, const uint8_t *tr,
                           dilithium_hash hash, const uint8_t *context, size_t context_length)
{
    FIX_PARAMETERS(p);
    /* The DER encoding of an OID under 2.16.840.1.101.3.4.2, without the number of the hash. */
    static const uint8_t oid[] = {0x06, 0x09, 0x60, 0x86, 0x48, 0x01, 0x65, 0x03, 0x04, 0x02};
    const uint8_t bytes[3] = {hash != PURE, (uint8_t)context_length, (uint8_t)hash};
    shake_init(s, SHAKE256);
    shake_absorb(s, tr, tr_bytes(p));
    if (!p->fips)
        return;
    shake_absorb(s, bytes, 2);
    shake_absorb(s, context, context_length);
    if (hash != PURE) {
        shake_absorb(s, oid, sizeof oid);
        shake_absorb(s, bytes + 2, 1);
    }
}

#endif
