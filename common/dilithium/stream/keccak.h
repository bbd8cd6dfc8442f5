/* SHAKE on Keccak-f[1600], under pqm4's names for the permutation. */
#ifndef DILITHIUM_STREAM_KECCAK_H
#define DILITHIUM_STREAM_KECCAK_H

#include "../config.h"
#include "keccakf1600.h"
#include "shared.h"

/* Named by their rates in bytes. */
typedef enum { SHAKE128 = 168, SHAKE256 = 136 } xof;

typedef dilithium_shake stream; /* `used` counts the bytes of this block absorbed or read */

/* A comes from SHAKE128 of rho, and s and y from SHAKE256 of rho'. */
STEP unsigned sampler_seed_bytes(xof function)
{
    return function == SHAKE128 ? 32 : 64;
}

STEP void sponge_start(stream *s, xof function)
{
    clear_words(s->lanes, sizeof s->lanes);
    s->rate = (uint16_t)function;
    s->used = 0;
}

ROUTINE void sponge_absorb(stream *s, const uint8_t *in, size_t length)
{
    HASHING_BEGINS();
    while (length > 0) {
        unsigned at = s->used, take = s->rate - at;
        if (take > length)
            take = (unsigned)length;
        s->used = (uint16_t)(at + take);
        KeccakF1600_StateXORBytes(s->lanes, in, at, take);
        in += take;
        length -= take;
        if (s->used == s->rate) {
            s->used = 0;
            KeccakF1600_StatePermute(s->lanes);
        }
    }
    HASHING_ENDS();
}

/* Ends the input with `length` bytes of tail, at most 2, which fit the block, and pads as FIPS 202
 * does for SHAKE. The permutation waits for the first read. */
STEP void sponge_pad(stream *s, uint32_t tail, unsigned length)
{
    static const uint8_t last[8] = {0, 0, 0, 0, 0, 0, 0, 0x80};
    uint8_t first[4];
    store_le(first, tail | UINT32_C(0x1F) << 8 * length, 4);
    KeccakF1600_StateXORBytes(s->lanes, first, s->used, length + 1);
    s->used = s->rate;
    KeccakF1600_StateXORBytes(s->lanes, last, s->rate - (unsigned)sizeof last, sizeof last);
}

ROUTINE void sponge_finish(stream *s)
{
    HASHING_BEGINS();
    sponge_pad(s, 0, 0);
    HASHING_ENDS();
}

/* The stream of one polynomial, from a seed and a 16-bit nonce. */
ROUTINE void sponge_open(stream *s, xof function, const uint8_t *seed, unsigned nonce)
{
    HASHING_BEGINS();
    sponge_start(s, function);
    s->used = (uint16_t)sampler_seed_bytes(function);
    KeccakF1600_StateXORBytes(s->lanes, seed, 0, s->used);
    sponge_pad(s, nonce, 2);
    HASHING_ENDS();
}

/* Fills [out, end); quickest for whole lanes into an aligned buffer. The sampler of A, at the end
 * of the deepest chain of calls, takes this into its own frame. */
STEP void sponge_fill(stream *s, uint8_t *out, const uint8_t *end)
{
    HASHING_BEGINS();
    while (out != end) {
        if (s->used == s->rate) {
            s->used = 0;
            KeccakF1600_StatePermute(s->lanes);
        }
        uint8_t *from = out;
        unsigned at = s->used, take = smaller(s->rate - at, (unsigned)(end - out));
        out += take;
        DO_NOT_HOIST(out); /* one value to keep across the call, not two */
        s->used = (uint16_t)(at + take);
        KeccakF1600_StateExtractBytes(s->lanes, from, at, take);
    }
    HASHING_ENDS();
}

#endif
