/* Blocks of key stream from a hardware engine. Once it has failed they are zeros, which every
 * sampler accepts, and aes_stop() says so. */
#ifndef DILITHIUM_AES_ENGINE_BLOCKS_H
#define DILITHIUM_AES_ENGINE_BLOCKS_H

#include "../../include/dilithium_aes_engine.h"
#include "../../xof/shared.h"

#define AES_EXTRA_BYTES 0u
enum { AES_BLOCK_BYTES = 16, AES_MAX_BATCH_BYTES = AES_BLOCK_BYTES };

typedef struct {
    int32_t failed;
    uint8_t counter[AES_BLOCK_BYTES];
} aes_cipher;

ALWAYS_INLINE unsigned aes_batch_bytes(seed_kind kind)
{
    (void)kind;
    return AES_BLOCK_BYTES;
}

ALWAYS_INLINE void aes_start(aes_cipher *cipher, seed_kind kind, const uint8_t *key, unsigned nonce)
{
    (void)kind;
    UNROLL_8_TIMES
    for (unsigned at = 0; at < AES_BLOCK_BYTES; at += 4)
        store_le(cipher->counter + at, at == 0 ? nonce : 0, 4);
    cipher->failed = dilithium_aes_engine_start(key, cipher->counter);
}

ALWAYS_INLINE void aes_generate(aes_cipher *cipher, seed_kind kind, uint8_t *out, unsigned length)
{
    (void)kind;
    if (!cipher->failed)
        cipher->failed = dilithium_aes_engine_read(out, length / AES_BLOCK_BYTES);
    if (cipher->failed)
        memset(out, 0, length);
}

ALWAYS_INLINE MUST_CHECK bool aes_stop(const aes_cipher *cipher)
{
    return dilithium_aes_engine_stop() != 0 || cipher->failed != 0;
}

#endif
