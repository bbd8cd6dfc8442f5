/* Giving the caller control during an operation, and letting it cancel: see DILITHIUM_YIELD in
 * dilithium.h. Without that macro, nothing here leaves any code. */
#ifndef DILITHIUM_MLDSA_YIELD_H
#define DILITHIUM_MLDSA_YIELD_H

#include "../xof/sampler.h"

#ifdef DILITHIUM_YIELD
int DILITHIUM_YIELD(void);
#define YIELDS true

/* Yields, unless the operation already has an error, and returns whether it should go on. Every
 * long loop asks this once a turn. A loop that stops early leaves its result unfinished, and the
 * error keeps that from being used. */
NEVER_INLINE bool may_continue(int8_t *error)
{
    if (*error == DILITHIUM_OK && DILITHIUM_YIELD() != 0)
        *error = DILITHIUM_ERROR_CANCELLED;
    return *error == DILITHIUM_OK;
}
#else
#define YIELDS false

ALWAYS_INLINE bool may_continue(const int8_t *error)
{
    (void)error;
    return true;
}
#endif

/* Absorbs an input of any length, and yields before each block. */
ALWAYS_INLINE void absorb_long(int8_t *error, shake_state *s, const uint8_t *in, size_t length)
{
    for (; YIELDS && length > SHAKE256 && may_continue(error); in += SHAKE256, length -= SHAKE256)
        shake_absorb(s, in, SHAKE256);
    if (may_continue(error))
        shake_absorb(s, in, length);
}

/* Yields before each block that is read from a sampler, but leaves the last piece to the caller,
 * and returns where that starts. It reads on after an error, since a sampler needs real bytes. */
ALWAYS_INLINE uint8_t *sample_all_but_the_last_block(int8_t *error, sampler *s, seed_kind kind,
                                                     uint8_t *out, const uint8_t *end)
{
    (void)kind;
    (void)may_continue(error);
    for (; YIELDS && end - out > SHAKE256; out += SHAKE256) {
        sampler_read(s, kind, out, SHAKE256);
        (void)may_continue(error);
    }
    return out;
}

#endif
