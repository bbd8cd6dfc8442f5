/* A sampler is the stream of bytes from which ExpandA, ExpandS or ExpandMask takes one polynomial.
 *
 *   sampler_open(s, kind, seed, index) -> sampler_read(s, kind, out, length) ... -> sampler_close
 *
 * In ML-DSA it is SHAKE of the seed and a two-byte index, and fails as shake.h describes. A scheme
 * of round 3.1's AES variant includes extras/aes/sampler.h first, and that then takes its place. */
#ifndef DILITHIUM_XOF_SAMPLER_H
#define DILITHIUM_XOF_SAMPLER_H

#include "shake.h"

#ifndef DILITHIUM_AES_SAMPLERS
typedef shake_state sampler;

/* ExpandS reads a whole block at a time. */
enum { SAMPLES_BY_AES = 0, EXPAND_S_READ_BYTES = SHAKE256 };

#define sampler_open(s, kind, seed, index) \
    shake_open_sampler(s, (kind) == FROM_RHO ? SHAKE128 : SHAKE256, seed, index)
#define sampler_read(s, kind, out, length) \
    ((kind) == FROM_RHO ? shake_squeeze_until(s, out, out + length) : shake_squeeze(s, out, length))
#define sampler_close shake_close
#endif

#endif
