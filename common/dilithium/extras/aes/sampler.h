/* The samplers' stream of round 3.1's AES variant: AES-256 in counter mode. A scheme includes this
 * before the rest of the library, which then hashes with SHAKE and samples from here.
 *
 * The key is the first 32 bytes of the seed, and block i of the stream encrypts
 *
 *   | nonce, little-endian 2 | zeros 10 | i, big-endian 4 |
 *
 * Whole blocks come from software.h or engine.h. This file cuts them to any length. */
#ifndef DILITHIUM_EXTRAS_AES_SAMPLER_H
#define DILITHIUM_EXTRAS_AES_SAMPLER_H

#include "../../xof/shared.h"
#include "choice.h"

#ifdef AES_BY_ENGINE
#include "engine.h"
#else
#include "software.h"
#endif

#define DILITHIUM_AES_SAMPLERS

/* What a sampler needs beyond the 208 bytes of the sponge whose place it takes. */
#define DILITHIUM_SAMPLER_EXTRA_ AES_EXTRA_BYTES

typedef struct {
    aes_cipher cipher;
    uint32_t left; /* unread bytes, at the end of the batch in `rest` */
    uint8_t rest[AES_MAX_BATCH_BYTES];
} sampler;

/* ExpandS needs about 137 or 228 bytes a polynomial. It reads little at a time, since whatever it
 * leaves unread was encrypted for nothing. */
enum { SAMPLES_BY_AES = 1, EXPAND_S_READ_BYTES = AES_MAX_BATCH_BYTES };

ALWAYS_INLINE void sampler_open(sampler *s, seed_kind kind, const uint8_t *seed, unsigned nonce)
{
    HASHING_BEGINS();
    MEMORY_BARRIER(s); /* The same memory may just have been used as a sponge or a polynomial. */
    s->left = 0;
    aes_start(&s->cipher, kind, seed, nonce);
    HASHING_ENDS();
}

/* Moves up to `wanted` bytes out of `rest`, and returns how many. */
NEVER_INLINE unsigned aes_take_rest(sampler *s, uint8_t *out, unsigned wanted)
{
    unsigned count = smaller(wanted, s->left), at = 0;
    const uint8_t *from = s->rest + sizeof s->rest - s->left;
    s->left -= count;
    DO_NOT_UNROLL
    for (; BUILT_FOR_SPEED && at + 4 <= count; at += 4)
        store_le(out + at, load_le(from + at, 4), 4);
    DO_NOT_UNROLL
    for (; at < count; at++) {
        HIDE_VALUE(at); /* Otherwise the compiler replaces this loop with a call of memcpy. */
        out[at] = from[at];
    }
    return count;
}

ALWAYS_INLINE void aes_read(sampler *s, seed_kind kind, uint8_t *out, unsigned length)
{
    unsigned batch = aes_batch_bytes(kind);
    HASHING_BEGINS();
    while (length > 0) {
        unsigned count = length / batch * batch;
        if (s->left > 0) {
            count = aes_take_rest(s, out, length);
        } else if (count > 0) {
            aes_generate(&s->cipher, kind, out, count);
        } else {
            aes_generate(&s->cipher, kind, s->rest + sizeof s->rest - batch, batch);
            s->left = batch;
        }
        out += count;
        length -= count;
    }
    HASHING_ENDS();
}

NEVER_INLINE void aes_read_public(sampler *s, uint8_t *out, unsigned length)
{
    aes_read(s, FROM_RHO, out, length);
}

NEVER_INLINE void aes_read_secret(sampler *s, uint8_t *out, unsigned length)
{
    aes_read(s, FROM_SECRET, out, length);
}

ALWAYS_INLINE void sampler_read(sampler *s, seed_kind kind, uint8_t *out, unsigned length)
{
    if (kind == FROM_RHO)
        aes_read_public(s, out, length);
    else
        aes_read_secret(s, out, length);
}

ALWAYS_INLINE MUST_CHECK bool sampler_close(sampler *s)
{
    HASHING_BEGINS();
    bool failed = aes_stop(&s->cipher);
    MEMORY_BARRIER(s);
    HASHING_ENDS();
    return failed;
}

#endif
