/* The interface through which the core hashes and samples.
 *
 *   a hash:     stream_start -> stream_absorb ... -> stream_finish -> stream_read ...
 *               -> stream_close
 *   a sampler:  sampler_open -> sampler_read ... -> sampler_close
 *
 * The state is opaque. A stream that has failed reads as zeros, which every sampler accepts, and
 * says so when it is closed; the core checks that before it releases anything. The state lies in
 * the workspace, and is wiped with it.
 *
 * A build binds the hashes straight to Keccak, or to the functions that a program may replace. The
 * samplers use the same, unless the scheme has included stream/aes.h. */
#ifndef DILITHIUM_STREAM_H
#define DILITHIUM_STREAM_H

#include "stream/keccak.h"

#ifdef DILITHIUM_LINKED_SHAKE
#include "stream/linked.h"
#else
#define stream_start sponge_start
#define stream_absorb sponge_absorb
#define stream_finish sponge_finish
#define stream_open sponge_open
#define stream_fill sponge_fill

STEP MUST_CHECK bool stream_close(const stream *s)
{
    (void)s;
    return false;
}
#endif

ROUTINE void stream_read(stream *s, uint8_t *out, unsigned length)
{
    const uint8_t *end = out + length;
    HIDE_VALUE(end);
    stream_fill(s, out, end);
}

#ifndef DILITHIUM_AES_SAMPLERS
typedef stream sampler;
enum { SAMPLES_BY_AES = 0, SECRET_RUN_BYTES = SHAKE256 }; /* ExpandS reads so much at once */
#define sampler_open(s, kind, seed, nonce) \
    stream_open(s, (kind) == FROM_RHO ? SHAKE128 : SHAKE256, seed, nonce)
#define sampler_read(s, kind, out, length) stream_read(s, out, length)
#define sampler_fill(s, kind, out, end) stream_fill(s, out, end)
#define sampler_close stream_close
#endif

#endif
