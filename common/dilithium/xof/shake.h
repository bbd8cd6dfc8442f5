/* SHAKE as the algorithms use it: Init, Absorb and Squeeze of FIPS 204 section 3.7.
 *
 *   shake_init -> shake_absorb ... -> shake_finish -> shake_squeeze ... -> shake_close
 *
 * The library calls five functions that a program may replace with a hash engine. A pqm4 scheme
 * calls the sponge directly, which cannot fail.
 *
 * A state whose engine has failed squeezes zeros, on which every sampler ends, and shake_close
 * reports the failure. The algorithms test for that before they release anything. A state lies in
 * the workspace, and is wiped with it. */
#ifndef DILITHIUM_XOF_SHAKE_H
#define DILITHIUM_XOF_SHAKE_H

#include "sponge.h"

#ifdef DILITHIUM_LINKED_SHAKE
#include "shake_engine.h"
#else
#define shake_init sponge_init
#define shake_absorb sponge_absorb
#define shake_finish sponge_finish
#define shake_open_sampler sponge_open_sampler
#define shake_squeeze_until sponge_squeeze_until

/* Returns whether the state has failed. */
ALWAYS_INLINE MUST_CHECK bool shake_close(const shake_state *s)
{
    (void)s;
    return false;
}
#endif

NEVER_INLINE void shake_squeeze(shake_state *s, uint8_t *out, unsigned length)
{
    const uint8_t *end = out + length;
    HIDE_VALUE(end);
    shake_squeeze_until(s, out, end);
}

#endif
