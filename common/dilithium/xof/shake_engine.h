/* SHAKE through the five functions of dilithium.h that a program may replace, and the library's own
 * version of those. Once one of them has failed on a state, only `close` is called on it. */
#ifndef DILITHIUM_XOF_SHAKE_ENGINE_H
#define DILITHIUM_XOF_SHAKE_ENGINE_H

#include "sponge.h"

ALWAYS_INLINE void shake_init(shake_state *s, shake_rate rate)
{
    MEMORY_BARRIER(s); /* The same memory may just have been used as a polynomial. */
    s->failed = (uint32_t)dilithium_shake_start(s, rate == SHAKE128 ? 128 : 256);
}

ALWAYS_INLINE void absorb_by_engine(shake_state *s, const uint8_t *in, size_t length)
{
    if (!s->failed && length > 0)
        s->failed = (uint32_t)dilithium_shake_absorb(s, in, length);
}

NEVER_INLINE void shake_absorb(shake_state *s, const uint8_t *in, size_t length)
{
    absorb_by_engine(s, in, length);
}

NEVER_INLINE void shake_finish(shake_state *s)
{
    if (!s->failed)
        s->failed = (uint32_t)dilithium_shake_finish(s);
}

/* This ends the deepest chain of frames. So it calls the engine itself, and has a frame of its own
 * only in the smallest code. */
#ifdef DILITHIUM_SMALL_CODE
NEVER_INLINE
#else
ALWAYS_INLINE
#endif
void shake_open_sampler(shake_state *s, shake_rate rate, const uint8_t *seed, unsigned index)
{
    uint8_t index_bytes[2];
    store_le(index_bytes, index, sizeof index_bytes);
    shake_init(s, rate);
    absorb_by_engine(s, seed, sampler_seed_bytes(rate));
    absorb_by_engine(s, index_bytes, sizeof index_bytes);
    shake_finish(s);
}

ALWAYS_INLINE void shake_squeeze_until(shake_state *s, uint8_t *out, const uint8_t *end)
{
    if (!s->failed)
        s->failed = (uint32_t)dilithium_shake_squeeze(s, out, (size_t)(end - out));
    if (s->failed)
        memset(out, 0, (size_t)(end - out));
}

/* Returns whether any step on this state has failed. */
ALWAYS_INLINE MUST_CHECK bool shake_close(shake_state *s)
{
    return dilithium_shake_close(s) != 0 || s->failed != 0;
}

/* These are weak, so that a program's own take their place and Keccak is left out of the link.
 * DILITHIUM_EXTERNAL_SHAKE does the same for a compiler that has no weak symbols. */
#ifndef DILITHIUM_EXTERNAL_SHAKE
WEAK int dilithium_shake_start(dilithium_shake *state, unsigned strength)
{
    sponge_init(state, strength == 128 ? SHAKE128 : SHAKE256);
    return 0;
}

WEAK int dilithium_shake_absorb(dilithium_shake *state, const uint8_t *in, size_t length)
{
    absorb_into_lanes(state->lanes, &state->rate, &state->used, in, length);
    return 0;
}

WEAK int dilithium_shake_finish(dilithium_shake *state)
{
    sponge_pad(state, 0, 0);
    return 0;
}

WEAK int dilithium_shake_squeeze(dilithium_shake *state, uint8_t *out, size_t length)
{
    sponge_squeeze_until(state, out, out + length);
    return 0;
}

WEAK int dilithium_shake_close(dilithium_shake *state)
{
    (void)state;
    return 0;
}
#endif

#endif
