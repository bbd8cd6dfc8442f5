/* The samplers of FIPS 204 section 7.3, but for A, whose sampler is fused into matrix.h. */
#ifndef DILITHIUM_SAMPLE_H
#define DILITHIUM_SAMPLE_H

#include "workspace.h"

/* ExpandMask for one polynomial, whose stream is its packed form. */
STEP void sample_mask(const parameters *p, workspace *ws, uint8_t *packed, unsigned nonce)
{
    sampler_open(ws_sampler(ws), FROM_SECRET, ws_seed(ws), nonce);
    sampler_read(ws_sampler(ws), FROM_SECRET, packed, PACKED_BYTES(p->z_bits));
    ws_close_sampler(ws);
}

/* Four digits, one to a byte, as four fields of so many bits. */
STEP uint32_t gather_digits(uint32_t x, unsigned bits)
{
    x = (x | x >> (8 - bits)) & ((1u << 2 * bits) - 1) * 0x00010001;
    return (x | x >> (16 - 2 * bits)) & ((1u << 4 * bits) - 1);
}

/* RejBoundedPoly, straight into the packed form eta - s. Overwrites poly. */
ROUTINE void sample_secret(const parameters *p, workspace *ws, uint8_t *packed, unsigned nonce)
{
    BIND(p);
    uint8_t *block = (uint8_t *)ws_poly(ws), *digits = block + SECRET_RUN_BYTES, *next = digits;
    unsigned bits = eta_bits(p);

    sampler_open(ws_sampler(ws), FROM_SECRET, ws_seed(ws), nonce);
    while (next < digits + N) { /* keeps up to 7 digits too many */
        sampler_read(ws_sampler(ws), FROM_SECRET, block, SECRET_RUN_BYTES);
        for (unsigned at = 0; at < SECRET_RUN_BYTES && next < digits + N; at += 4) {
            uint32_t eight = load_le(block + at, 4);
            UNROLLED
            for (unsigned i = 0; i < 8; i++) {
                uint32_t digit = eight >> 4 * i & 15;
                uint32_t kept = (digit - (p->eta == 2 ? 15 : 9)) >> 31;
                /* Public: a rejected digit is thrown away, and says nothing about those kept. */
                DECLASSIFY(&kept, sizeof kept);
                *next = (uint8_t)digit;
                next += kept;
            }
        }
    }
    ws_close_sampler(ws);

    ROLLED
    for (next = digits; next != digits + N; next += 8, packed += bits) {
        uint32_t eight = 0;
        UNROLLED
        for (unsigned half = 0; half < 2; half++) {
            uint32_t x = load_le(next + 4 * half, 4);
            if (p->eta == 2) /* each byte mod 5: 13/64 is close enough to 1/5 below 15 */
                x -= 5 * (x * 13 >> 6 & 0x03030303);
            eight |= gather_digits(x, bits) << 4 * bits * half;
        }
        store_le(packed, eight, bits);
    }
}

/* The compressed challenge takes 1 + tau bytes: how many of its terms are +1, then the positions
 * of those, then the positions of the -1s. It is public, in rejected rounds too. */
enum { CHALLENGE_BYTES = 1 + MAX_TAU };

STEP unsigned challenge_position(const uint8_t *c, unsigned term)
{
    return c[1 + term];
}

STEP bool challenge_is_negative(const uint8_t *c, unsigned term)
{
    return term >= c[0];
}

/* SampleInBall. `owner` is 256 aligned bytes of scratch, outside spare: for each position it
 * notes where c lists it, or 0. */
ROUTINE void sample_challenge(const parameters *p, workspace *ws, uint8_t *c, const uint8_t *ctilde,
                              uint8_t owner[N])
{
    BIND(p);
    enum { SIGN_BYTES = 8 };
    uint8_t *signs = ws_run(ws), *run = signs + SIGN_BYTES;
    unsigned plus = 0, minus = p->tau, used = 0;
    stream *s = ws_xof(ws);

    clear_words(owner, N);
    stream_start(s, SHAKE256);
    stream_absorb(s, ctilde, ctilde_bytes(p));
    stream_finish(s);
    stream_read(s, signs, RUN_BYTES);
    ROLLED
    for (unsigned term = 0; term < p->tau; term++) {
        unsigned i = N - p->tau + term, j;
        do {
            if (used == RUN_BYTES - SIGN_BYTES) {
                stream_read(s, run, RUN_BYTES - SIGN_BYTES);
                used = 0;
            }
            j = run[used++];
        } while (j > i);
        c[owner[j]] = (uint8_t)i; /* the term at j moves to i; c[0] takes the write if none does */
        owner[i] = owner[j];
        owner[j] = (uint8_t)(signs[term / 8] >> term % 8 & 1 ? minus-- : ++plus);
        c[owner[j]] = (uint8_t)j;
    }
    c[0] = (uint8_t)plus;
    ws_close(ws, s);
}

#endif
