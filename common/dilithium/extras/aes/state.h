/* What the two software ciphers share: FIPS 197's state and its key expansion.
 * A word is a column of the state, with row r in bits 8 r to 8 r + 7. */
#ifndef DILITHIUM_AES_STATE_H
#define DILITHIUM_AES_STATE_H

#include "../../backend/little_endian.h"

enum { AES_BLOCK_BYTES = 16, AES_ROUNDS = 14, AES_KEY_WORDS = 8 };

/* The assembly relies on this layout. */
typedef struct {
    uint32_t keys[4 * (AES_ROUNDS + 1)]; /* each cipher brings them into a form of its own */
    uint32_t counter;                    /* of the next block */
    uint32_t nonce;
} aes_cipher;

ALWAYS_INLINE uint32_t rotate_right(uint32_t x, unsigned bits)
{
    return x >> bits % 32 | x << (32 - bits) % 32;
}

/* KeyExpansion. It is as constant-time as sub_word. */
ALWAYS_INLINE void aes_expand_key(uint32_t w[4 * (AES_ROUNDS + 1)], const uint8_t *key,
                                  uint32_t (*sub_word)(uint32_t))
{
    DO_NOT_UNROLL
    for (unsigned i = 0; i < AES_KEY_WORDS; i++)
        w[i] = load_le(key + 4 * i, 4);
    DO_NOT_UNROLL
    for (unsigned round = 2; round <= AES_ROUNDS; round++, w += 4) {
        uint32_t x = sub_word(w[7]);
        if (round % 2 == 0) /* Rcon stays below 2^7, so it needs no reduction */
            x = rotate_right(x, 8) ^ UINT32_C(1) << (round / 2 - 1);
        UNROLL_8_TIMES
        for (unsigned i = 0; i < 4; i++)
            w[8 + i] = x ^= w[i];
    }
}

#endif
