/* A quarter of the NTT of a packed polynomial, for a workspace that has no room for all of it. */
#ifndef DILITHIUM_MLDSA_NTT_IN_QUARTERS_H
#define DILITHIUM_MLDSA_NTT_IN_QUARTERS_H

#include "../math/ntt.h"
#include "../math/packing.h"
#include "operation.h"

/* The first two layers of algorithm 41 reduce the polynomial modulo X^64 - r. For one coefficient,
 * this does the same by Horner's rule, on the four fields that lie 64 apart. */
ALWAYS_INLINE int32_t fold_fields(const uint8_t *packed, unsigned group, unsigned bits, unsigned i,
                                  unsigned scale, factor r)
{
    uint32_t words[4];
    BACKEND_ALIGN_LOADS();
    UNROLL_8_TIMES
    for (unsigned part = 0; part < 4; part++) {
        words[part] = load_field(packed + part * (QUARTER / 8) * bits, group, bits, i);
        DO_NOT_HOIST(words[part]); /* Loads that follow one another are pipelined. */
    }
    int32_t x = 0;
    UNROLL_8_TIMES
    for (unsigned part = 4; part-- > 0;) {
        uint32_t field = field_of(words[part], group, bits, i);
        x = (part == 3 ? 0 : barrett_mul(x, r)) + (int32_t)(field << scale);
    }
    return x;
}

/* A coefficient is the bias less its field, and the biases are folded apart. The result is below
 * q plus one product in size, which is within what the other six layers take. */
INLINE_FOR_SPEED void reduce_to_quarter(int32_t out[QUARTER], const uint8_t *packed, unsigned bits,
                                        int32_t biases, unsigned scale, factor r)
{
    unsigned group = bits % 2 == 0 && bits >= 8 ? 4 : 8; /* So many fields are whole bytes. */
    DO_NOT_UNROLL
    for (const int32_t *end = out + QUARTER; out != end; out += group, packed += group * bits / 8) {
        HIDE_VALUE(packed); /* Otherwise GCC keeps a pointer for each field, and spills them. */
        if (BUILT_FOR_SPEED && group == 4) {
            UNROLL_8_TIMES
            for (unsigned i = 0; i < 4; i++)
                out[i] = biases - fold_fields(packed, 4, bits, i, scale, r);
        } else {
            DO_NOT_UNROLL
            for (unsigned i = 0; i < group; i++)
                out[i] = biases - fold_fields(packed, group, bits, i, scale, r);
        }
    }
}

/* In a build for speed, each width gets a loop of its own, in which the shifts are constants. */
NEVER_INLINE void reduce_packed_to_quarter(operation *op, encoding as, const uint8_t *packed,
                                           unsigned part)
{
    const parameters *p = parameters_in(op);
    int32_t *out = op->poly;
    factor r = quarter_root(part);
    int32_t biases = 0;
    DO_NOT_UNROLL
    for (unsigned i = 0; i < 4; i++)
        biases = tighten(barrett_mul(biases, r)) + encoding_bias(p, as);
    if (!BUILT_FOR_SPEED || BACKEND_NARROW_MULTIPLY)
        reduce_to_quarter(out, packed, encoding_bits(p, as), biases, encoding_scale(as), r);
    else if (as == ENCODING_Z && p->z_bits == 18)
        reduce_to_quarter(out, packed, 18, biases, 0, r);
    else if (as == ENCODING_Z)
        reduce_to_quarter(out, packed, 20, biases, 0, r);
    else if (as == ENCODING_S && p->eta == 2)
        reduce_to_quarter(out, packed, 3, biases, 0, r);
    else if (as == ENCODING_S)
        reduce_to_quarter(out, packed, 4, biases, 0, r);
    else
        reduce_to_quarter(out, packed, T1_BITS, 0, D, r);
}

/* Writes quarter number `part` of the transform of s1, z or t1 to the start of op->poly. */
ALWAYS_INLINE void ntt_quarter_of_packed(operation *op, encoding as, const uint8_t *packed,
                                         unsigned part)
{
    reduce_packed_to_quarter(op, as, packed, part);
    ntt_quarter(op->poly, part);
}

#endif
