/* c s by an NTT modulo 257 (eta = 2) or 769 (eta = 4), on 16-bit coefficients.
 *
 * |c s| <= beta is below half the modulus, so the residue is the product. Both fields have 256th
 * roots of unity but no 512th: seven layers leave pairs, which are multiplied as linear
 * polynomials. Below, m stands for the modulus. */
#ifndef DILITHIUM_EXTRAS_SMALL_NTT_H
#define DILITHIUM_EXTRAS_SMALL_NTT_H

#include "../math/packing.h"
#include "../math/roots.h"
#include "../mldsa/sampling.h"

/* Returns x / 2^16 mod m, of magnitude at most m/2 + |x| / 2^16. */
ALWAYS_INLINE int32_t small_reduce(const small_field *f, int32_t x)
{
    int32_t multiple = (int32_t)((uint32_t)x * f->inverse << 16) >> 16;
    return (x - multiple * f->modulus) >> 16;
}

/* The scratch is an array of words, so C allows its 16-bit halves to be reached only as bytes. */
ALWAYS_INLINE int32_t half_get(const uint8_t *halves, unsigned i)
{
    int16_t x;
    memcpy(&x, halves + 2 * i, sizeof x);
    return x;
}

ALWAYS_INLINE void half_put(uint8_t *halves, unsigned i, int32_t value)
{
    int16_t x = (int16_t)value;
    memcpy(halves + 2 * i, &x, sizeof x);
}

/* It takes |x| <= 11, which is the most that a malformed key can give. Each layer adds less than
 * 0.53 m, so it gives |x| < 4 m. */
NEVER_INLINE void small_ntt(const small_field *f, uint8_t *x)
{
    const int16_t *root = f->roots;
    DO_NOT_UNROLL
    for (unsigned stride = N / 2; stride >= 2; stride /= 2) {
        DO_NOT_UNROLL
        for (unsigned block = 0; block < N; block += 2 * stride) {
            int32_t z = *++root;
            UNROLL_TWICE
            for (unsigned i = block; i < block + stride; i++) {
                int32_t a = half_get(x, i), product = small_reduce(f, half_get(x, i + stride) * z);
                half_put(x, i, a + product);
                half_put(x, i + stride, a - product);
            }
        }
    }
}

/* Takes |x| < 0.9 m. Sums double with each layer, so the fourth reduces them: |x| < 15 m < 2^15
 * throughout, and under 5 m at the end. */
NEVER_INLINE void small_inverse_ntt(const small_field *f, uint8_t *x)
{
    const int16_t *root = f->roots + N / 2;
    DO_NOT_UNROLL
    for (unsigned stride = 2; stride < N; stride *= 2) {
        DO_NOT_UNROLL
        for (unsigned block = 0; block < N; block += 2 * stride) {
            int32_t z = *--root;
            UNROLL_TWICE
            for (unsigned i = block; i < block + stride; i++) {
                int32_t a = half_get(x, i), b = half_get(x, i + stride);
                half_put(x, i, stride == 16 ? small_reduce(f, (a + b) * f->roots[0]) : a + b);
                half_put(x, i + stride, small_reduce(f, (b - a) * z));
            }
        }
    }
}

/* Writes c s to poly. Until then, that holds
 *
 *   | c 512 | s, and later c s, 512 | */
NEVER_INLINE void multiply_c_s_small_ntt(const parameters *p, int32_t poly[N], const challenge *c,
                                         const uint8_t *packed)
{
    FIX_PARAMETERS(p);
    const small_field *f = small_field_of(p);
    uint8_t *c_hat = (uint8_t *)poly, *s = c_hat + 2 * N;

    bit_unpack(p, ENCODING_S, poly, packed, N);
    DO_NOT_UNROLL
    for (unsigned i = N; i-- > 0;)
        half_put(s, i, poly[i]);
    memset(c_hat, 0, 2 * N);
    DO_NOT_UNROLL
    for (unsigned term = 0; term < p->tau; term++)
        half_put(c_hat, exponent_of_term(c, term) % N, exponent_of_term(c, term) < N ? 1 : -1);
    small_ntt(f, c_hat);
    small_ntt(f, s);

    DO_NOT_UNROLL
    for (unsigned i = 0; i < N; i += 2) { /* The pairs are modulo X^2 - z and X^2 + z in turn. */
        int32_t z = i & 2 ? -f->roots[N / 4 + i / 4] : f->roots[N / 4 + i / 4];
        int32_t c0 = half_get(c_hat, i), c1 = half_get(c_hat, i + 1);
        int32_t s0 = half_get(s, i), s1 = half_get(s, i + 1);
        /* |x| <= m/2 + 32 m^2 / 2^16 < 0.9 m */
        half_put(s, i, small_reduce(f, c0 * s0 + small_reduce(f, c1 * z) * s1));
        half_put(s, i + 1, small_reduce(f, c0 * s1 + c1 * s0));
    }
    small_inverse_ntt(f, s);
    /* |result| < 0.53 m < m - beta, so it is the product itself and not another residue. */
    DO_NOT_UNROLL
    for (unsigned i = 0; i < N; i++)
        poly[i] = small_reduce(f, half_get(s, i) * f->scale);
}

#endif
