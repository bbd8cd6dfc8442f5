/* AES-256 in constant time, for a secret key: two blocks at once, as eight slices. Slice b holds
 * bit b of all 32 bytes, with that of row r and column c of block j at position 8 r + 2 c + j.
 *
 * ShiftRows is left out, as in the fixslicing of Adomnicai and Peyrin. After i rounds row r then
 * lies r i columns off: MixColumns and the round keys follow it there, and the output is put
 * right once. No branch and no address depends on the key or the state, and nothing multiplies. */
#ifndef DILITHIUM_AES_SLICED_H
#define DILITHIUM_AES_SLICED_H

#include "kernels.h"
#include "sbox.h"

#define EVEN_BITS UINT32_C(0x55555555)
#define EACH_BYTE UINT32_C(0x01010101)

/* aes_sub_bytes() leaves this out. MixColumns would not change it, so the round keys add it. */
#define SBOX_CONSTANT (0x63 * EACH_BYTE)

/* Exchanges the bits of *high under the mask with those of *low that lie `distance` above it. */
ALWAYS_INLINE void swap_bits(uint32_t *low, uint32_t *high, uint32_t mask, unsigned distance)
{
    uint32_t difference = (*low >> distance ^ *high) & mask;
    *high ^= difference;
    *low ^= difference << distance;
}

/* From a block's columns to its pairs of slices, or back: word k gets bits 2 k and 2 k + 1 of each
 * byte. That is also how a round key is stored, since it is the same for both blocks. */
ALWAYS_INLINE void aes_transpose_pairs(uint32_t x[4])
{
    swap_bits(&x[0], &x[1], 0x33 * EACH_BYTE, 2);
    swap_bits(&x[2], &x[3], 0x33 * EACH_BYTE, 2);
    swap_bits(&x[0], &x[2], 0x0F * EACH_BYTE, 4);
    swap_bits(&x[1], &x[3], 0x0F * EACH_BYTE, 4);
}

/* ShiftRows, so many times over, on columns. */
ALWAYS_INLINE void aes_shift_rows(uint32_t x[4], unsigned times)
{
    if (times & 1) {
        uint32_t first = x[0];
        UNROLL_8_TIMES
        for (unsigned c = 0; c < 4; c++) /* rows 1 and 3 by one; the next step finishes row 3 */
            x[c] ^= (x[c] ^ (c < 3 ? x[c + 1] : first)) & 0xFF00FF00;
    }
    uint32_t by_two = (times & 1 ? 0xFFFF0000 : 0) ^ (times & 2 ? 0xFF00FF00 : 0);
    swap_bits(&x[0], &x[2], by_two, 0);
    swap_bits(&x[1], &x[3], by_two, 0);
}

/* Only position 8 r of each slice is used; what the others compute is dropped. */
NEVER_INLINE uint32_t portable_aes_sliced_sub_word(uint32_t word)
{
    uint32_t x[8], result = 0;
    UNROLL_8_TIMES
    for (unsigned b = 0; b < 8; b++)
        x[b] = word >> b;
    aes_sub_bytes(x);
    UNROLL_8_TIMES
    for (unsigned b = 0; b < 8; b++)
        result |= (x[b] & EACH_BYTE) << b;
    return result ^ SBOX_CONSTANT;
}

NEVER_INLINE void aes_sliced_start(aes_cipher *cipher, const uint8_t *key, unsigned nonce)
{
    aes_expand_key(cipher->keys, key, AES_KERNEL(sliced_sub_word));
    DO_NOT_UNROLL
    for (unsigned round = 0; round <= AES_ROUNDS; round++) {
        uint32_t x[4], *key_words = cipher->keys + 4 * round;
        UNROLL_8_TIMES
        for (unsigned column = 0; column < 4; column++)
            x[column] = key_words[column] ^ (round > 0 ? SBOX_CONSTANT : 0);
        aes_shift_rows(x, 0 - round);
        aes_transpose_pairs(x);
        UNROLL_8_TIMES
        for (unsigned k = 0; k < 4; k++)
            key_words[k] = x[k];
    }
    cipher->counter = 0;
    cipher->nonce = nonce;
}

ALWAYS_INLINE void aes_add_key(uint32_t x[8], const uint32_t key[4])
{
    UNROLL_8_TIMES
    for (unsigned k = 0; k < 4; k++) {
        uint32_t even = key[k] & EVEN_BITS, odd = key[k] & ~EVEN_BITS;
        x[2 * k] ^= even ^ even << 1;
        x[2 * k + 1] ^= odd ^ odd >> 1;
    }
}

/* Gives each position the bit that lies so many rows further down and columns further right. */
ALWAYS_INLINE uint32_t aes_neighbour(uint32_t x, unsigned rows, unsigned columns)
{
    unsigned across = 2 * (columns % 4);
    uint32_t wraps = ((1u << across) - 1) * EACH_BYTE;
    return rotate_right(x & ~wraps, 8 * rows + across) ^
           rotate_right(x & wraps, 8 * rows + across - 8);
}

/* With t_r = a_r + a_(r+1), row r becomes 2 t_r + a_(r+1) + t_(r+2). */
ALWAYS_INLINE void aes_mix_columns(uint32_t x[8], unsigned skew)
{
    uint32_t top = x[7] ^ aes_neighbour(x[7], 1, skew), below = 0;
    UNROLL_8_TIMES
    for (unsigned b = 0; b < 8; b++) {
        uint32_t next = aes_neighbour(x[b], 1, skew), t = x[b] ^ next;
        x[b] = below ^ (0x1B >> b & 1 ? top : 0) ^ next ^ aes_neighbour(t, 2, 2 * skew);
        below = t;
    }
}

/* All the rounds, on slices. */
NEVER_INLINE void portable_aes_sliced_rounds(uint32_t slices[8], const uint32_t *keys)
{
    uint32_t x[8];
    memcpy(x, slices, sizeof x);
    DO_NOT_UNROLL
    for (unsigned round = 1; round <= AES_ROUNDS; round++, keys += 4) {
        aes_add_key(x, keys);
        aes_sub_bytes(x);
        if (round % 4 == 0)
            aes_mix_columns(x, 0);
        else if (round % 4 == 1)
            aes_mix_columns(x, 1);
        else if (round % 4 == 3)
            aes_mix_columns(x, 3);
        else if (round != AES_ROUNDS)
            aes_mix_columns(x, 2);
    }
    aes_add_key(x, keys);
    memcpy(slices, x, sizeof x);
}

/* Writes the next pairs of blocks to [out, end), which is not empty. */
NEVER_INLINE void aes_sliced_blocks(aes_cipher *cipher, uint8_t *out, const uint8_t *end)
{
    do {
        uint32_t n = cipher->counter, x[8];
        uint32_t block[4] = {cipher->nonce, 0, 0,
                             n << 24 | (n & 0xFF00) << 8 | (n >> 8 & 0xFF00) | n >> 24};
        aes_transpose_pairs(block);
        memset(x, 0, sizeof x);
        aes_add_key(x, block);
        x[0] ^= UINT32_C(1) << 31; /* n is even, so the second block differs in one bit */
        cipher->counter = n + 2;

        AES_KERNEL(sliced_rounds)(x, cipher->keys);

        UNROLL_8_TIMES
        for (unsigned k = 0; k < 4; k++)
            swap_bits(&x[2 * k], &x[2 * k + 1], EVEN_BITS, 1);
        DO_NOT_UNROLL
        for (unsigned j = 0; j < 2; j++) {
            UNROLL_8_TIMES
            for (unsigned k = 0; k < 4; k++)
                block[k] = x[2 * k + j];
            aes_transpose_pairs(block);
            aes_shift_rows(block, AES_ROUNDS);
            UNROLL_8_TIMES
            for (unsigned column = 0; column < 4; column++, out += 4)
                store_le(out, block[column], 4);
        }
    } while (out != end);
}

#endif
