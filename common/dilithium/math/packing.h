/* BitPack, SimpleBitUnpack and BitUnpack (algorithms 17 to 19), eight coefficients at a time. Eight
 * values of b bits fill b bytes, and no function here touches a byte beyond those. */
#ifndef DILITHIUM_MATH_PACKING_H
#define DILITHIUM_MATH_PACKING_H

#include "../backend/little_endian.h"
#include "../base/parameters.h"

enum { MAX_FIELD_BITS = 20 };

/* BitPack(w, a, b) stores a coefficient x as the field b - x. Here that b is called the bias. */
typedef enum {
    ENCODING_S,       /* s1 and s2, with the bias eta */
    ENCODING_Z,       /* z, and y as ExpandMask gives it, with the bias gamma1 */
    ENCODING_T0,      /* t0, with the bias 2^12 */
    ENCODING_MINUS_T1 /* t1, with no bias, read as -t1 2^13: it is used in no other form */
} encoding;

ALWAYS_INLINE unsigned encoding_bits(const parameters *p, encoding as)
{
    return as == ENCODING_S    ? eta_bits(p)
           : as == ENCODING_Z  ? p->z_bits
           : as == ENCODING_T0 ? (unsigned)D
                               : (unsigned)T1_BITS;
}

ALWAYS_INLINE int32_t encoding_bias(const parameters *p, encoding as)
{
    return as == ENCODING_S    ? p->eta
           : as == ENCODING_Z  ? gamma1(p)
           : as == ENCODING_T0 ? 1 << (D - 1)
                               : 0;
}

ALWAYS_INLINE unsigned encoding_scale(encoding as)
{
    return as == ENCODING_MINUS_T1 ? (unsigned)D : 0u;
}

/* A group is 4 or 8 fields that fill whole bytes, where a field has 3, 4, 10, 18 or 20 bits. This
 * is the offset of a word that holds the i-th. If it can be, it is even, which is quicker. */
INLINE_FOR_SPEED unsigned word_of_field(unsigned group, unsigned bits, unsigned i)
{
    unsigned length = group * bits / 8;
    return length <= 4 ? 0 : smaller(i * bits / 16 * 2, length - 4);
}

ALWAYS_INLINE uint32_t load_field(const uint8_t *in, unsigned group, unsigned bits, unsigned i)
{
    return load_le(in + word_of_field(group, bits, i), group * bits / 8);
}

/* Takes the i-th field of a group from what load_field has returned. */
ALWAYS_INLINE uint32_t field_of(uint32_t word, unsigned group, unsigned bits, unsigned i)
{
    return word >> (i * bits - 8 * word_of_field(group, bits, i)) & ((UINT32_C(1) << bits) - 1);
}

/* Sets out[i] to bias - field 2^scale, or with `add` adds that to it. Eight fields are read before
 * any of them is written, so the input may be the last bytes of the output. `count` is a multiple
 * of 8. */
INLINE_FOR_SPEED void unpack_fields(int32_t *out, const uint8_t *in, unsigned count, unsigned bits,
                                    int32_t bias, unsigned scale, bool add)
{
    DO_NOT_UNROLL
    for (const int32_t *end = out + count; out != end; out += 8, in += bits) {
        uint32_t words[MAX_FIELD_BITS / 4] = {0};
        UNROLL_8_TIMES
        for (unsigned at = 0; at < bits; at += 4)
            words[at / 4] = load_le(in + at, bits - at);
        UNROLL_8_TIMES
        for (unsigned i = 0; i < 8; i++) {
            unsigned word = i * bits / 32, shift = i * bits % 32;
            uint32_t field = words[word] >> shift;
            if (shift + bits > 32)
                field |= words[word + 1] << (32 - shift);
            field &= (UINT32_C(1) << bits) - 1;
            out[i] = (add ? out[i] : 0) + bias - (int32_t)(field << scale);
        }
    }
}

/* BitPack. Requires 0 <= bias - in[i] < 2^bits. The output may start where the input does. */
INLINE_FOR_SPEED void pack_fields(uint8_t *out, const int32_t *in, unsigned count, unsigned bits,
                                  int32_t bias)
{
    DO_NOT_UNROLL
    for (const int32_t *end = in + count; in != end; in += 8, out += bits) {
        uint32_t word = 0;
        UNROLL_8_TIMES
        for (unsigned i = 0; i < 8; i++) {
            unsigned at = i * bits / 32 * 4, shift = i * bits % 32;
            uint32_t field = (uint32_t)(bias - in[i]);
            ASSERT(field >> bits == 0);
            word |= field << shift;
            if (shift + bits >= 32) {
                store_le(out + at, word, 4);
                word = field >> (32 - shift);
            }
        }
        if (bits % 4 != 0)
            store_le(out + bits / 4 * 4, word, bits % 4);
    }
}

/* The same a field at a time. In a build for size, all encodings share this one loop. */
NEVER_INLINE void bit_unpack_any(const parameters *p, encoding as, int32_t *out, const uint8_t *in,
                                 unsigned count, bool add)
{
    FIX_PARAMETERS(p);
    unsigned bits = encoding_bits(p, as), pending_bits = 0;
    int32_t bias = encoding_bias(p, as);
    uint32_t pending = 0;
    for (const int32_t *end = out + count; out != end; out++) {
        for (; pending_bits < bits; pending_bits += 8)
            pending |= (uint32_t)*in++ << pending_bits;
        uint32_t field = pending & ((UINT32_C(1) << bits) - 1);
        *out = (add ? *out : 0) + bias - (int32_t)(field << encoding_scale(as));
        pending >>= bits;
        pending_bits -= bits;
    }
}

/* In a build for speed, each width gets a loop of its own, in which the shifts are constants. */
ALWAYS_INLINE void unpack_as(const parameters *p, encoding as, int32_t *out, const uint8_t *in,
                             unsigned count, bool add)
{
    int32_t bias = encoding_bias(p, as);
    if (!BUILT_FOR_SPEED)
        bit_unpack_any(p, as, out, in, count, add);
    else if (as == ENCODING_Z && p->z_bits == 18)
        unpack_fields(out, in, count, 18, bias, 0, add);
    else if (as == ENCODING_Z)
        unpack_fields(out, in, count, 20, bias, 0, add);
    else if (as == ENCODING_S && p->eta == 2)
        unpack_fields(out, in, count, 3, bias, 0, add);
    else if (as == ENCODING_S)
        unpack_fields(out, in, count, 4, bias, 0, add);
    else if (as == ENCODING_T0)
        unpack_fields(out, in, count, D, bias, 0, add);
    else
        unpack_fields(out, in, count, T1_BITS, bias, D, add);
}

/* BitUnpack of `count` coefficients. */
NEVER_INLINE void bit_unpack(const parameters *p, encoding as, int32_t *out, const uint8_t *in,
                             unsigned count)
{
    FIX_PARAMETERS(p);
    unpack_as(p, as, out, in, count, false);
}

/* Adds `count` packed coefficients of y or z to sum. */
NEVER_INLINE void unpack_and_add_z(const parameters *p, int32_t *sum, const uint8_t *in,
                                   unsigned count)
{
    FIX_PARAMETERS(p);
    unpack_as(p, ENCODING_Z, sum, in, count, true);
}

/* Adds a packed polynomial of s1 or s2 to sum. */
NEVER_INLINE void unpack_and_add_s(const parameters *p, int32_t sum[N], const uint8_t *in)
{
    FIX_PARAMETERS(p);
    unpack_as(p, ENCODING_S, sum, in, N, true);
}

/* BitPack(z, gamma1 - 1, gamma1), as sigEncode calls it. Requires -gamma1 < z[i] <= gamma1. */
NEVER_INLINE void bit_pack_z(const parameters *p, uint8_t *out, const int32_t z[N])
{
    FIX_PARAMETERS(p);
    if (BUILT_FOR_SPEED && p->z_bits == 18)
        pack_fields(out, z, N, 18, gamma1(p));
    else
        pack_fields(out, z, N, BUILT_FOR_SPEED ? 20 : p->z_bits, gamma1(p));
}

/* BitPack(t0, 2^12 - 1, 2^12), as skEncode calls it. */
NEVER_INLINE void bit_pack_t0(uint8_t *out, const int32_t t0[N])
{
    pack_fields(out, t0, N, D, 1 << (D - 1));
}

/* Returns whether a packed polynomial of z has a coefficient of gamma1 - beta or more in size. The
 * field of any other lies strictly between beta and 2 gamma1 - beta. */
INLINE_FOR_SPEED bool fields_exceed(const uint8_t *packed, unsigned bits, uint32_t beta)
{
    uint32_t allowed = (UINT32_C(1) << bits) - 2 * beta - 1;
    HIDE_VALUE(allowed); /* As a constant it would take two instructions for each use. */
    DO_NOT_UNROLL
    for (const uint8_t *end = packed + PACKED_BYTES(bits); packed != end; packed += bits) {
        UNROLL_8_TIMES
        for (unsigned i = 0; i < 8; i++)
            if (field_of(load_field(packed, 8, bits, i), 8, bits, i) - beta - 1 >= allowed)
                return true;
    }
    return false;
}

/* The first test of algorithm 8 line 13, for one polynomial. It branches, so z must be public. */
NEVER_INLINE bool packed_z_exceeds(const parameters *p, const uint8_t *packed)
{
    FIX_PARAMETERS(p);
    if (BUILT_FOR_SPEED && p->z_bits == 18)
        return fields_exceed(packed, 18, p->beta);
    return fields_exceed(packed, !BUILT_FOR_SPEED && p->z_bits == 18 ? 18 : 20, p->beta);
}

#endif
