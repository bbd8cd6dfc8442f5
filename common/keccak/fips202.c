/* pqm4's functions for SHAKE and SHA-3, on the library's sponge. */
#include "fips202.h"
#include "keccakf1600.h"

#include "../dilithium/xof/sponge.h"

#define LANES 25
/* The bits that follow a message for SHA-3, with the first bit of the padding (FIPS 202, B.2). */
#define SHA3_SUFFIX 0x06

/* These four steps are all that PROFILE_HASHING times. None calls another, so no cycle counts
 * twice. */

static void clear_lanes(uint64_t *lanes, size_t count)
{
    HASHING_BEGINS();
    clear_words(lanes, count * sizeof *lanes);
    HASHING_ENDS();
}

/* used < rate bytes of the block are filled. Returns their number afterwards, again below rate. */
static size_t absorb(uint64_t *state, size_t rate, size_t used, const uint8_t *input, size_t inlen)
{
    uint16_t block = (uint16_t)rate, at = (uint16_t)used;
    absorb_into_lanes(state, &block, &at, input, inlen);
    return at;
}

/* Leaves the permutation to the first squeeze. */
static void pad(uint64_t *state, size_t rate, size_t used, uint8_t suffix)
{
    uint16_t block = (uint16_t)rate, at = (uint16_t)used;
    HASHING_BEGINS();
    pad_lanes(state, &block, &at, suffix, 1);
    HASHING_ENDS();
}

/* The last `unread` bytes of the block are still to be output. Returns their number afterwards. */
static size_t squeeze(uint8_t *output, size_t outlen, uint64_t *state, size_t rate, size_t unread)
{
    uint16_t block = (uint16_t)rate, at = (uint16_t)(rate - unread);
    if (outlen > 0) /* An empty output may be NULL, to which nothing may be added. */
        squeeze_from_lanes(state, &block, &at, output, output + outlen);
    return rate - at;
}

static void absorb_message(uint64_t *state, size_t rate, uint8_t suffix, const uint8_t *input,
                           size_t inlen)
{
    clear_lanes(state, LANES);
    pad(state, rate, absorb(state, rate, 0, input, inlen), suffix);
}

static void hash(uint8_t *output, size_t outlen, size_t rate, uint8_t suffix, const uint8_t *input,
                 size_t inlen)
{
    uint64_t state[LANES];
    absorb_message(state, rate, suffix, input, inlen);
    squeeze(output, outlen, state, rate, 0);
    clear_lanes(state, LANES);
}

void shake128(uint8_t *output, size_t outlen, const uint8_t *input, size_t inlen)
{
    hash(output, outlen, SHAKE128_RATE, SHAKE_SUFFIX, input, inlen);
}

void shake128_absorb(shake128ctx *state, const uint8_t *input, size_t inlen)
{
    absorb_message(state->ctx, SHAKE128_RATE, SHAKE_SUFFIX, input, inlen);
}

void shake128_squeezeblocks(uint8_t *output, size_t nblocks, shake128ctx *state)
{
    squeeze(output, nblocks * SHAKE128_RATE, state->ctx, SHAKE128_RATE, 0);
}

void shake128_ctx_clone(shake128ctx *dest, const shake128ctx *src)
{
    *dest = *src;
}

void shake128_ctx_release(shake128ctx *state)
{
    clear_lanes(state->ctx, LANES);
}

void shake128_inc_init(shake128incctx *state)
{
    clear_lanes(state->ctx, LANES + 1);
}

void shake128_inc_absorb(shake128incctx *state, const uint8_t *input, size_t inlen)
{
    state->ctx[LANES] = absorb(state->ctx, SHAKE128_RATE, (size_t)state->ctx[LANES], input, inlen);
}

void shake128_inc_finalize(shake128incctx *state)
{
    pad(state->ctx, SHAKE128_RATE, (size_t)state->ctx[LANES], SHAKE_SUFFIX);
    state->ctx[LANES] = 0;
}

void shake128_inc_squeeze(uint8_t *output, size_t outlen, shake128incctx *state)
{
    state->ctx[LANES] =
        squeeze(output, outlen, state->ctx, SHAKE128_RATE, (size_t)state->ctx[LANES]);
}

void shake128_inc_ctx_clone(shake128incctx *dest, const shake128incctx *src)
{
    *dest = *src;
}

void shake128_inc_ctx_release(shake128incctx *state)
{
    clear_lanes(state->ctx, LANES + 1);
}

void shake256(uint8_t *output, size_t outlen, const uint8_t *input, size_t inlen)
{
    hash(output, outlen, SHAKE256_RATE, SHAKE_SUFFIX, input, inlen);
}

void shake256_absorb(shake256ctx *state, const uint8_t *input, size_t inlen)
{
    absorb_message(state->ctx, SHAKE256_RATE, SHAKE_SUFFIX, input, inlen);
}

void shake256_squeezeblocks(uint8_t *output, size_t nblocks, shake256ctx *state)
{
    squeeze(output, nblocks * SHAKE256_RATE, state->ctx, SHAKE256_RATE, 0);
}

void shake256_ctx_clone(shake256ctx *dest, const shake256ctx *src)
{
    *dest = *src;
}

void shake256_ctx_release(shake256ctx *state)
{
    clear_lanes(state->ctx, LANES);
}

void shake256_inc_init(shake256incctx *state)
{
    clear_lanes(state->ctx, LANES + 1);
}

void shake256_inc_absorb(shake256incctx *state, const uint8_t *input, size_t inlen)
{
    state->ctx[LANES] = absorb(state->ctx, SHAKE256_RATE, (size_t)state->ctx[LANES], input, inlen);
}

void shake256_inc_finalize(shake256incctx *state)
{
    pad(state->ctx, SHAKE256_RATE, (size_t)state->ctx[LANES], SHAKE_SUFFIX);
    state->ctx[LANES] = 0;
}

void shake256_inc_squeeze(uint8_t *output, size_t outlen, shake256incctx *state)
{
    state->ctx[LANES] =
        squeeze(output, outlen, state->ctx, SHAKE256_RATE, (size_t)state->ctx[LANES]);
}

void shake256_inc_ctx_clone(shake256incctx *dest, const shake256incctx *src)
{
    *dest = *src;
}

void shake256_inc_ctx_release(shake256incctx *state)
{
    clear_lanes(state->ctx, LANES + 1);
}

void sha3_256(uint8_t *output, const uint8_t *input, size_t inlen)
{
    hash(output, 256 / 8, SHA3_256_RATE, SHA3_SUFFIX, input, inlen);
}

void sha3_256_inc_init(sha3_256incctx *state)
{
    clear_lanes(state->ctx, LANES + 1);
}

void sha3_256_inc_absorb(sha3_256incctx *state, const uint8_t *input, size_t inlen)
{
    state->ctx[LANES] = absorb(state->ctx, SHA3_256_RATE, (size_t)state->ctx[LANES], input, inlen);
}

void sha3_256_inc_finalize(uint8_t *output, sha3_256incctx *state)
{
    pad(state->ctx, SHA3_256_RATE, (size_t)state->ctx[LANES], SHA3_SUFFIX);
    squeeze(output, 256 / 8, state->ctx, SHA3_256_RATE, 0);
    sha3_256_inc_ctx_release(state);
}

void sha3_256_inc_ctx_clone(sha3_256incctx *dest, const sha3_256incctx *src)
{
    *dest = *src;
}

void sha3_256_inc_ctx_release(sha3_256incctx *state)
{
    clear_lanes(state->ctx, LANES + 1);
}

void sha3_384(uint8_t *output, const uint8_t *input, size_t inlen)
{
    hash(output, 384 / 8, SHA3_384_RATE, SHA3_SUFFIX, input, inlen);
}

void sha3_384_inc_init(sha3_384incctx *state)
{
    clear_lanes(state->ctx, LANES + 1);
}

void sha3_384_inc_absorb(sha3_384incctx *state, const uint8_t *input, size_t inlen)
{
    state->ctx[LANES] = absorb(state->ctx, SHA3_384_RATE, (size_t)state->ctx[LANES], input, inlen);
}

void sha3_384_inc_finalize(uint8_t *output, sha3_384incctx *state)
{
    pad(state->ctx, SHA3_384_RATE, (size_t)state->ctx[LANES], SHA3_SUFFIX);
    squeeze(output, 384 / 8, state->ctx, SHA3_384_RATE, 0);
    sha3_384_inc_ctx_release(state);
}

void sha3_384_inc_ctx_clone(sha3_384incctx *dest, const sha3_384incctx *src)
{
    *dest = *src;
}

void sha3_384_inc_ctx_release(sha3_384incctx *state)
{
    clear_lanes(state->ctx, LANES + 1);
}

void sha3_512(uint8_t *output, const uint8_t *input, size_t inlen)
{
    hash(output, 512 / 8, SHA3_512_RATE, SHA3_SUFFIX, input, inlen);
}

void sha3_512_inc_init(sha3_512incctx *state)
{
    clear_lanes(state->ctx, LANES + 1);
}

void sha3_512_inc_absorb(sha3_512incctx *state, const uint8_t *input, size_t inlen)
{
    state->ctx[LANES] = absorb(state->ctx, SHA3_512_RATE, (size_t)state->ctx[LANES], input, inlen);
}

void sha3_512_inc_finalize(uint8_t *output, sha3_512incctx *state)
{
    pad(state->ctx, SHA3_512_RATE, (size_t)state->ctx[LANES], SHA3_SUFFIX);
    squeeze(output, 512 / 8, state->ctx, SHA3_512_RATE, 0);
    sha3_512_inc_ctx_release(state);
}

void sha3_512_inc_ctx_clone(sha3_512incctx *dest, const sha3_512incctx *src)
{
    *dest = *src;
}

void sha3_512_inc_ctx_release(sha3_512incctx *state)
{
    clear_lanes(state->ctx, LANES + 1);
}
