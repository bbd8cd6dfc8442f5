/* A quarter of the NTT of a packed polynomial, for a workspace that has no room for all of it. */
#ifndef DILITHIUM_MLDSA_NTT_IN_QUARTERS_H
#define DILITHIUM_MLDSA_NTT_IN_QUARTERS_H

#include "../math/ntt.h"
#include "../math/packing.h"
#include "workspace.h"

/* Writes quarter number `part` of the transform to the first 64 coefficients of poly, and
 * overwrites 256 bytes of the buffer for candidates, which must be aligned.
 *
 * The first two layers of algorithm 41 reduce the polynomial modulo X^64 - r. This does the same by
 * Horner's rule, from the top 64 coefficients down. The result is below q plus one product in size,
 * which is within what the other six layers take. */
NEVER_INLINE void ntt_quarter_into_poly(const parameters *p, workspace *ws, encoding as,
                                        const uint8_t *packed, unsigned part)
{
    FIX_PARAMETERS(p);
    unsigned step = PACKED_BYTES(encoding_bits(p, as)) / 4;
    const uint8_t *in = packed + 3 * step;
    bit_unpack(p, as, ws_poly(ws), in, QUARTER);
    while (in != packed) {
        in -= step;
        bit_unpack(p, as, (int32_t *)(void *)ws->candidates, in, QUARTER);
        horner_step(ws_poly(ws), (int32_t *)(void *)ws->candidates, part);
    }
    ntt_quarter(ws_poly(ws), part);
}

#endif
