/* Words to and from bytes, least significant byte first, at any alignment and on any core. */
#ifndef DILITHIUM_BACKEND_LITTLE_ENDIAN_H
#define DILITHIUM_BACKEND_LITTLE_ENDIAN_H

#include "backend.h"

/* Where a word can be loaded from any address, that is shorter than a call, and far quicker. */
#if BACKEND_UNALIGNED_WORDS
#define INLINE_IF_ONE_LOAD ALWAYS_INLINE
#else
#define INLINE_IF_ONE_LOAD INLINE_FOR_SPEED
#endif

/* Reads 1 to 4 bytes; a longer length reads 4. */
INLINE_IF_ONE_LOAD uint32_t load_le(const uint8_t *in, unsigned length)
{
    uint32_t x = in[0];
    if (length > 1)
        x |= (uint32_t)in[1] << 8;
    if (length > 2)
        x |= (uint32_t)in[2] << 16;
    if (length > 3)
        x |= (uint32_t)in[3] << 24;
    return x;
}

/* Writes the low 1 to 4 bytes of x. */
INLINE_FOR_SPEED void store_le(uint8_t *out, uint32_t x, unsigned length)
{
#if BACKEND_UNALIGNED_WORDS
    if (length > 3) { /* GCC merges the four loads above by itself, but not four stores. */
        memcpy(out, &x, 4);
        return;
    }
#endif
    out[0] = (uint8_t)x;
    if (length > 1)
        out[1] = (uint8_t)(x >> 8);
    if (length > 2)
        out[2] = (uint8_t)(x >> 16);
    if (length > 3)
        out[3] = (uint8_t)(x >> 24);
}

#endif
