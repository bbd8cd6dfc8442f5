/* The sponge of FIPS 202 on Keccak-f[1600], which goes by pqm4's names here. */
#ifndef DILITHIUM_XOF_SPONGE_H
#define DILITHIUM_XOF_SPONGE_H

#include "../base/options.h"
#include "shared.h"

/* It comes from the include path, so that pqm4 can supply its own. common/keccak/fips202.c needs no
 * include path, and has read it already. */
#ifndef KECCAKF1600_H
#include "keccakf1600.h"
#endif

/* The two functions are named by their rates in bytes. FIPS 204 calls them G and H. */
typedef enum { SHAKE128 = 168, SHAKE256 = 136 } shake_rate;

/* The bits that follow a message for SHAKE, with the first bit of the padding (FIPS 202, B.2). */
enum { SHAKE_SUFFIX = 0x1F };

/* `used` counts the bytes of the present block that have been absorbed or squeezed. */
typedef dilithium_shake shake_state;

/* ---- The three steps of any sponge. They take the parts of a state one by one, so that they also
 * serve common/keccak/fips202.c, whose states have pqm4's layout. ---- */

ALWAYS_INLINE void absorb_into_lanes(uint64_t *lanes, const uint16_t *rate, uint16_t *used,
                                     const uint8_t *in, size_t length)
{
    HASHING_BEGINS();
    while (length > 0) {
        unsigned at = *used, take = *rate - at;
        if (take > length)
            take = (unsigned)length;
        *used = (uint16_t)(at + take);
        KeccakF1600_StateXORBytes(lanes, in, at, take);
        in += take;
        length -= take;
        if (*used == *rate) {
            *used = 0;
            KeccakF1600_StatePermute(lanes);
        }
    }
    HASHING_ENDS();
}

/* Absorbs the low `length` bytes of `ending`, the last of which is the suffix, and then the final
 * bit of the padding. They are at most 4, and must fit the block. The permutation that ends the
 * input is left to the first squeeze. */
ALWAYS_INLINE void pad_lanes(uint64_t *lanes, const uint16_t *rate, uint16_t *used, uint32_t ending,
                             unsigned length)
{
    static const uint8_t last[8] = {0, 0, 0, 0, 0, 0, 0, 0x80};
    uint8_t first[4];
    store_le(first, ending, 4);
    KeccakF1600_StateXORBytes(lanes, first, *used, length);
    *used = *rate;
    KeccakF1600_StateXORBytes(lanes, last, *rate - (unsigned)sizeof last, sizeof last);
}

/* Fills the bytes from out up to end. It is quickest for whole lanes into an aligned buffer. */
ALWAYS_INLINE void squeeze_from_lanes(uint64_t *lanes, const uint16_t *rate, uint16_t *used,
                                      uint8_t *out, const uint8_t *end)
{
    HASHING_BEGINS();
    while (out != end) {
        if (*used == *rate) {
            *used = 0;
            KeccakF1600_StatePermute(lanes);
        }
        uint8_t *from = out;
        unsigned at = *used, take = smaller(*rate - at, (unsigned)(end - out));
        out += take;
        DO_NOT_HOIST(out); /* This leaves one value to keep across the call, and not two. */
        *used = (uint16_t)(at + take);
        KeccakF1600_StateExtractBytes(lanes, from, at, take);
    }
    HASHING_ENDS();
}

/* ---- SHAKE on those steps. ---- */

ALWAYS_INLINE void sponge_init(shake_state *s, shake_rate rate)
{
    clear_words(s->lanes, sizeof s->lanes);
    s->rate = (uint16_t)rate;
    s->used = 0;
}

NEVER_INLINE void sponge_absorb(shake_state *s, const uint8_t *in, size_t length)
{
    absorb_into_lanes(s->lanes, &s->rate, &s->used, in, length);
}

/* Ends the input with the low `length` bytes of `tail`, at most 2, which must fit the block. */
ALWAYS_INLINE void sponge_pad(shake_state *s, uint32_t tail, unsigned length)
{
    pad_lanes(s->lanes, &s->rate, &s->used, tail | (uint32_t)SHAKE_SUFFIX << 8 * length,
              length + 1);
}

NEVER_INLINE void sponge_finish(shake_state *s)
{
    HASHING_BEGINS();
    sponge_pad(s, 0, 0);
    HASHING_ENDS();
}

/* It is inlined because ExpandA calls it at the end of the deepest chain of frames. */
ALWAYS_INLINE void sponge_squeeze_until(shake_state *s, uint8_t *out, const uint8_t *end)
{
    squeeze_from_lanes(s->lanes, &s->rate, &s->used, out, end);
}

/* A comes from SHAKE128 of rho, and s1, s2 and y from SHAKE256 of rho' or rho''. */
ALWAYS_INLINE unsigned sampler_seed_bytes(shake_rate rate)
{
    return rate == SHAKE128 ? 32 : 64;
}

/* Absorbs seed | IntegerToBytes(index, 2), which is the whole input for one sampled polynomial. */
NEVER_INLINE void sponge_open_sampler(shake_state *s, shake_rate rate, const uint8_t *seed,
                                      unsigned index)
{
    HASHING_BEGINS();
    sponge_init(s, rate);
    s->used = (uint16_t)sampler_seed_bytes(rate);
    KeccakF1600_StateXORBytes(s->lanes, seed, 0, s->used);
    sponge_pad(s, index, 2);
    HASHING_ENDS();
}

#endif
