/* AES-256 by table look-ups, whose addresses give the key away: only for rho, which is public.
 *
 * A stream ends after 256 blocks, and then repeats. An entry of A takes 48, and needs more than 256
 * with a chance below 2^-10000. So only one byte of the input varies, and it reaches one look-up
 * in round 1 and four in round 2. The other 27 are made once, and folded into the round keys. */
#ifndef DILITHIUM_AES_TABLED_H
#define DILITHIUM_AES_TABLED_H

#include "kernels.h"
#include "round_table.h"

/* Where the folding leaves: the key's byte for the counter, in row 3; and the constant parts of
 * column 0 after round 1, and of all columns after round 2. */
enum { AES_COUNTER_KEY = 3, AES_AFTER_ONE = 7, AES_AFTER_TWO = 8 };

/* What one row of a column adds to the column that it moves to. */
ALWAYS_INLINE uint32_t aes_mixed(uint32_t column, unsigned row)
{
    return rotate_right(aes_round_table[column >> 8 * row & 0xFF], 32 - 8 * row);
}

/* The same without MixColumns. */
ALWAYS_INLINE uint32_t aes_substituted(uint32_t column, unsigned row)
{
    return (aes_round_table[column >> 8 * row & 0xFF] >> 8 & 0xFF) << 8 * row;
}

ALWAYS_INLINE uint32_t aes_tabled_sub_word(uint32_t x)
{
    return aes_substituted(x, 0) | aes_substituted(x, 1) | aes_substituted(x, 2) |
           aes_substituted(x, 3);
}

/* Adds a round's function of `in` to `sum`, which holds the round key. */
ALWAYS_INLINE void aes_add_round(uint32_t sum[4], const uint32_t in[4], bool is_last)
{
    UNROLL_8_TIMES
    for (unsigned column = 0; column < 4; column++) {
        UNROLL_8_TIMES
        for (unsigned row = 0; row < 4; row++)
            sum[(column - row) % 4] ^=
                is_last ? aes_substituted(in[column], row) : aes_mixed(in[column], row);
    }
}

/* Adds, or takes away, what column 0 gives to a round. */
ALWAYS_INLINE void aes_add_column(uint32_t sum[4], uint32_t column)
{
    UNROLL_8_TIMES
    for (unsigned row = 0; row < 4; row++)
        sum[(0 - row) % 4] ^= aes_mixed(column, row);
}

NEVER_INLINE void aes_tabled_start(aes_cipher *cipher, const uint8_t *key, unsigned nonce)
{
    uint32_t *keys = cipher->keys;
    aes_expand_key(keys, key, aes_tabled_sub_word);
    keys[0] ^= nonce;
    DO_NOT_UNROLL
    for (unsigned round = 0; round < 2; round++) /* of block 0, in the keys' place */
        aes_add_round(keys + 4 * round + 4, keys + 4 * round, false);
    aes_add_column(keys + AES_AFTER_TWO, keys[4]);
    keys[AES_AFTER_ONE] = keys[4] ^ aes_mixed(keys[AES_COUNTER_KEY], 3);
    cipher->counter = 0;
}

/* Writes the next blocks to [out, end), which is not empty. `table` is aes_round_table. */
NEVER_INLINE void portable_aes_tabled_blocks(aes_cipher *cipher, uint8_t *out, const uint8_t *end,
                                             const uint32_t table[256])
{
    (void)table;
    do {
        const uint32_t *keys = cipher->keys;
        uint32_t input = keys[AES_COUNTER_KEY] ^ cipher->counter++ << 24, state[4], next[4];
        memcpy(state, keys + AES_AFTER_TWO, sizeof state);
        aes_add_column(state, keys[AES_AFTER_ONE] ^ aes_mixed(input, 3));
        DO_NOT_UNROLL
        for (keys += 4 * 3; keys != cipher->keys + 4 * AES_ROUNDS; keys += 4) {
            memcpy(next, keys, sizeof next);
            aes_add_round(next, state, false);
            memcpy(state, next, sizeof state);
        }
        memcpy(next, keys, sizeof next);
        aes_add_round(next, state, true);
        UNROLL_8_TIMES
        for (unsigned column = 0; column < 4; column++, out += 4)
            store_le(out, next[column], 4);
    } while (out != end);
}

#endif
