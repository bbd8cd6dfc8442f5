/* The samplers of FIPS 204 section 7.3. ExpandA is in expand_a.h. */
#ifndef DILITHIUM_MLDSA_SAMPLING_H
#define DILITHIUM_MLDSA_SAMPLING_H

#include "../base/constant_time.h"
#include "encodings.h"
#include "workspace.h"

/* One polynomial of ExpandMask (algorithm 34), where index is the standard's kappa + r. The bytes
 * of its line 4 are the packed form of that polynomial of y, and are left packed. */
ALWAYS_INLINE void expand_mask(const parameters *p, workspace *ws, uint8_t *packed, unsigned index)
{
    sampler_open(ws_sampler(ws), FROM_SECRET, ws_rho_prime(ws), index);
    read_sampler(ws, FROM_SECRET, packed, PACKED_BYTES(p->z_bits));
    close_sampler(ws);
}

/* Takes four values, one in each byte of x, and returns them as adjacent fields of so many bits. */
ALWAYS_INLINE uint32_t gather_fields(uint32_t x, unsigned bits)
{
    x = (x | x >> (8 - bits)) & ((1u << 2 * bits) - 1) * 0x00010001;
    return (x | x >> (16 - 2 * bits)) & ((1u << 4 * bits) - 1);
}

/* It needs a block of sampled bytes, and the half-bytes that it accepts, with up to 7 too many. */
enum { EXPAND_S_SCRATCH_BYTES = EXPAND_S_READ_BYTES + N + 7 };

/* One polynomial of ExpandS (algorithm 33), which is RejBoundedPoly (algorithm 31) of rho' and the
 * index. It is written in the packed form of the secret key.
 *
 * CoeffFromHalfByte (algorithm 15) gives eta - b for a half-byte b, after reducing b modulo 5 if
 * eta is 2. BitPack then stores eta minus that, which is b again. So neither subtraction is made.
 */
ALWAYS_INLINE void rej_bounded_poly_from(const parameters *p, workspace *ws, uint8_t *packed,
                                         const uint8_t *rho_prime, unsigned index,
                                         uint8_t scratch[EXPAND_S_SCRATCH_BYTES])
{
    uint8_t *block = scratch, *accepted = block + EXPAND_S_READ_BYTES;
    uint8_t *next = accepted;
    unsigned bits = eta_bits(p);

    /* The accepted half-bytes are collected one to a byte. */
    sampler_open(ws_sampler(ws), FROM_SECRET, rho_prime, index);
    while (next < accepted + N) {
        read_sampler(ws, FROM_SECRET, block, EXPAND_S_READ_BYTES);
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
    close_sampler(ws);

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

/* The same from the workspace's rho', with poly as scratch. */
NEVER_INLINE void rej_bounded_poly(const parameters *p, workspace *ws, uint8_t *packed,
                                   unsigned index)
{
    FIX_PARAMETERS(p);
    rej_bounded_poly_from(p, ws, packed, ws_rho_prime(ws), index, (uint8_t *)ws_poly(ws));
}

/* The challenge c has tau coefficients of +1 or -1, called its terms, and is otherwise zero. It is
 * kept as a list of 1 + tau bytes: how many terms are +1, then the positions of those, and then the
 * positions of the terms that are -1. It is public, also in an attempt that is rejected. */
enum { CHALLENGE_BYTES = 1 + MAX_TAU };

ALWAYS_INLINE unsigned challenge_position(const uint8_t *c, unsigned term)
{
    return c[1 + term];
}

ALWAYS_INLINE unsigned positive_terms(const uint8_t *c)
{
    return c[0];
}

ALWAYS_INLINE bool challenge_is_negative(const uint8_t *c, unsigned term)
{
    return term >= positive_terms(c);
}

/* SampleInBall fills the workspace's buffer with the signs, and then with bytes for positions. */
enum { SIGN_BYTES = 8, POSITION_BYTES = XOF_BUFFER_BYTES - SIGN_BYTES };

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

/* SampleInBall, algorithm 29, which writes c as that list. `listed_at` is 256 aligned bytes of
 * scratch outside the workspace's SHAKE state and buffer. For each position of the polynomial it
 * says at which byte of c that position is listed, or is 0 if the coefficient there is zero. */
NEVER_INLINE void sample_in_ball(const parameters *p, workspace *ws, uint8_t *c,
                                 const uint8_t *ctilde, uint8_t listed_at[N])
{
    FIX_PARAMETERS(p);
    uint8_t *signs = ws_buffer(ws), *positions = signs + SIGN_BYTES;
    unsigned plus = 0, minus = p->tau, used = 0;
    shake_state *s = ws_shake(ws);

    (void)may_continue(&ws->error);
    /* Lines 1 to 5. The first bytes for line 7 are squeezed together with the signs. */
    clear_words(listed_at, N);
    shake_init(s, SHAKE256);
    shake_absorb(s, ctilde, ctilde_bytes(p));
    shake_finish(s);
    shake_squeeze(s, signs, XOF_BUFFER_BYTES);
    DO_NOT_UNROLL
    for (unsigned term = 0; term < p->tau; term++) {
        unsigned i = N - p->tau + term, j = sample_position(s, positions, &used, i);
        /* Line 11: a term at j moves to i. If there is none, this writes c[0], which is set last.
         */
        c[listed_at[j]] = (uint8_t)i;
        listed_at[i] = listed_at[j];
        /* Line 12: a new term at j. The list fills with +1 from its start, and -1 from its end. */
        listed_at[j] = (uint8_t)(signs[term / 8] >> term % 8 & 1 ? minus-- : ++plus);
        c[listed_at[j]] = (uint8_t)j;
    }
    c[0] = (uint8_t)plus;
    close_shake(ws, s);
}

#endif
