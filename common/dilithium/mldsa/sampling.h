/* ExpandS and SampleInBall, of FIPS 204 section 7.3. ExpandA is in expand_a.h, and ExpandMask in
 * mask.h. */
#ifndef DILITHIUM_MLDSA_SAMPLING_H
#define DILITHIUM_MLDSA_SAMPLING_H

#include "../base/constant_time.h"
#include "encodings.h"
#include "layout.h"

/* Takes four values, one in each byte of x, and returns them as adjacent fields of so many bits. */
ALWAYS_INLINE uint32_t gather_fields(uint32_t x, unsigned bits)
{
    x = (x | x >> (8 - bits)) & ((1u << 2 * bits) - 1) * 0x00010001;
    return (x | x >> (16 - 2 * bits)) & ((1u << 4 * bits) - 1);
}

/* Its scratch holds a block of sampled bytes, and the half-bytes that it accepts, with up to 7 too
 * many. */
STATIC_ASSERT(expand_s_has_room, EXPAND_S_READ_BYTES + N + 7 <= EXPAND_S_SCRATCH_BYTES);

/* One polynomial of ExpandS (algorithm 33), which is RejBoundedPoly (algorithm 31) of rho' and the
 * index. It is written in the packed form of the secret key.
 *
 * CoeffFromHalfByte (algorithm 15) gives eta - b for a half-byte b, after reducing b modulo 5 if
 * eta is 2. BitPack then stores eta minus that, which is b again. So neither subtraction is made.
 */
NEVER_INLINE void rej_bounded_poly(operation *op, uint8_t *packed, const uint8_t *rho_prime,
                                   unsigned index, uint8_t *scratch)
{
    const parameters *p = parameters_in(op);
    uint8_t *block = scratch, *accepted = block + EXPAND_S_READ_BYTES;
    uint8_t *next = accepted;
    unsigned bits = eta_bits(p);

    /* The accepted half-bytes are collected one to a byte. */
    open_sampler(op, FROM_SECRET, rho_prime, index);
    while (next < accepted + N) {
        read_sampler(op, FROM_SECRET, block, EXPAND_S_READ_BYTES);
        for (unsigned at = 0; at < EXPAND_S_READ_BYTES && next < accepted + N; at += 4) {
            uint32_t eight = load_le(block + at, 4);
            UNROLL_8_TIMES
            for (unsigned i = 0; i < 8; i++) {
                uint32_t half_byte = eight >> 4 * i & 15;
                uint32_t is_kept = (half_byte - (p->eta == 2 ? 15 : 9)) >> 31;
                /* Public: a rejected half-byte is thrown away, and says nothing of those kept. */
                DECLASSIFY(&is_kept, sizeof is_kept);
                *next = (uint8_t)half_byte;
                next += is_kept;
            }
        }
    }
    close_sampler(op);

    DO_NOT_UNROLL
    for (next = accepted; next != accepted + N; next += 8, packed += bits) {
        uint32_t eight = 0;
        UNROLL_8_TIMES
        for (unsigned half = 0; half < 2; half++) {
            uint32_t x = load_le(next + 4 * half, 4);
            if (p->eta == 2) /* Each byte modulo 5. Below 15, 13/64 is close enough to 1/5. */
                x -= 5 * (x * 13 >> 6 & 0x03030303);
            eight |= gather_fields(x, bits) << 4 * bits * half;
        }
        store_le(packed, eight, bits);
    }
}

/* SampleInBall takes its signs, and then its positions, from a piece of the hash at a time. */
enum { SIGN_BYTES = 8, POSITION_BYTES = STREAM_BYTES - SIGN_BYTES };

/* Lines 7 to 10 of SampleInBall: returns the next byte that is at most i. `used` counts the bytes
 * of `positions` that have been read, and more are squeezed when they run out. */
ALWAYS_INLINE unsigned sample_position(shake_state *s, uint8_t positions[POSITION_BYTES],
                                       unsigned *used, unsigned i)
{
    unsigned j;
    do {
        if (*used == POSITION_BYTES) {
            shake_squeeze(s, positions, POSITION_BYTES);
            *used = 0;
        }
        j = positions[(*used)++];
    } while (j > i);
    return j;
}

/* Lists the terms of a polynomial whose coefficients are 0, or 1 for +1, or 2 for -1. */
ALWAYS_INLINE void list_terms(challenge *c, const uint8_t dense[N])
{
    unsigned count = 0;
    DO_NOT_UNROLL
    for (unsigned r = 0; r < 4; r++) {
        UNROLL_8_TIMES
        for (unsigned m = 0; m < N / 4; m++)
            if (dense[4 * m + r] != 0 && count < MAX_TAU)
                c->terms[count++] = (uint8_t)(m + dense[4 * m + r] / 2u * (N / 4));
        c->ends[r] = (uint8_t)count;
    }
}

/* SampleInBall, algorithm 29. `dense` is 256 aligned bytes of scratch. */
NEVER_INLINE void sample_in_ball(operation *op, challenge *c, const uint8_t *ctilde,
                                 uint8_t dense[N])
{
    const parameters *p = parameters_in(op);
    uint8_t *signs = op->xof.stream.bytes, *positions = signs + SIGN_BYTES;
    shake_state *hash = shake_of(op);
    unsigned used = 0;

    /* Lines 1 to 5. The first bytes for line 7 are squeezed together with the signs. */
    clear_words(dense, N);
    shake_init(hash, SHAKE256);
    shake_absorb(hash, ctilde, ctilde_bytes(p));
    shake_finish(hash);
    shake_squeeze(hash, signs, STREAM_BYTES);
    DO_NOT_UNROLL
    for (unsigned term = 0; term < p->tau; term++) {
        unsigned i = N - p->tau + term, j = sample_position(hash, positions, &used, i);
        dense[i] = dense[j];                                         /* Line 11. */
        dense[j] = (uint8_t)(1 + (signs[term / 8] >> term % 8 & 1)); /* Line 12. */
    }
    close_hash(&op->status, hash);
    clear_words(c, sizeof *c);
    list_terms(c, dense);
}

/* c may lie in the signature buffer. These read it so that no bytes there lead out of bounds.
 */

ALWAYS_INLINE unsigned end_of_class(const challenge *c, unsigned r)
{
    return smaller(read_once(&c->ends[r]), MAX_TAU);
}

/* For a term X^e, returns e / 4. */
ALWAYS_INLINE unsigned shift_of_term(const challenge *c, unsigned term)
{
    return c->terms[term] % (2u * N / 4);
}

/* Returns e itself. A loop over the classes is quicker. */
ALWAYS_INLINE unsigned exponent_of_term(const challenge *c, unsigned term)
{
    return 4 * shift_of_term(c, term) + (term >= c->ends[0]) + (term >= c->ends[1]) +
           (term >= c->ends[2]);
}

#endif
