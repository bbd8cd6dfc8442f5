/* Blocks of key stream in software: by tables under rho, and in constant time under a secret. */
#ifndef DILITHIUM_AES_SOFTWARE_H
#define DILITHIUM_AES_SOFTWARE_H

#include "../../xof/shared.h"
#include "sliced.h"
#include "tabled.h"

#define DILITHIUM_STACK_OF_SOFTWARE_AES_ /* See backend/stack_depth.h. */

/* mldsa/layout.h asserts that this is enough. */
#define AES_EXTRA_BYTES 80u
enum { AES_MAX_BATCH_BYTES = 2 * AES_BLOCK_BYTES };

/* A cipher gives only multiples of this. */
ALWAYS_INLINE unsigned aes_batch_bytes(seed_kind kind)
{
    return kind == FROM_RHO ? AES_BLOCK_BYTES : 2 * AES_BLOCK_BYTES;
}

ALWAYS_INLINE void aes_start(aes_cipher *cipher, seed_kind kind, const uint8_t *key, unsigned nonce)
{
    if (kind == FROM_RHO)
        aes_tabled_start(cipher, key, nonce);
    else
        aes_sliced_start(cipher, key, nonce);
}

ALWAYS_INLINE void aes_generate(aes_cipher *cipher, seed_kind kind, uint8_t *out, unsigned length)
{
    if (kind == FROM_RHO)
        AES_KERNEL(tabled_blocks)(cipher, out, out + length, aes_round_table);
    else
        aes_sliced_blocks(cipher, out, out + length);
}

/* The round keys lie in the workspace, and are wiped with it. */
ALWAYS_INLINE MUST_CHECK bool aes_stop(const aes_cipher *cipher)
{
    (void)cipher;
    return false;
}

#endif
