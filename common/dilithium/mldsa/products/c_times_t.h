/* c t0 and c t1, whose coefficients are too large for the methods that serve c s. The schoolbook
 * method is the least code, and the NTT is quicker where its kernels are assembly. */
#ifndef DILITHIUM_MLDSA_PRODUCTS_C_TIMES_T_H
#define DILITHIUM_MLDSA_PRODUCTS_C_TIMES_T_H

#include "../../math/ntt.h"
#include "../../math/packing.h"
#include "../sampling.h"

/* Adds weight X^at t to poly, for 64 coefficients t and a weight of +1 or -1. `at` is below 448. */
ALWAYS_INLINE void add_rotated_quarter(int32_t poly[N], const int32_t t[QUARTER], unsigned at,
                                       int32_t weight)
{
    for (const int32_t *in = t; in != t + QUARTER;) {
        if (at >= N) { /* Since X^256 = -1, what passes the end comes back negated. */
            at -= N;
            weight = -weight;
        }
        int32_t *out = poly + at;
        unsigned count = smaller((unsigned)(t + QUARTER - in), N - at);
        at += count;
        HIDE_VALUE(weight); /* This gives a multiply-accumulate, and no test of the sign. */
        for (; BUILT_FOR_SPEED && count >= 4; count -= 4, out += 4, in += 4) {
            int32_t a = in[0], b = in[1], x = out[0], y = out[1];
            out[0] = x + weight * a, out[1] = y + weight * b;
            a = in[2], b = in[3], x = out[2], y = out[3];
            out[2] = x + weight * a, out[3] = y + weight * b;
        }
        DO_NOT_UNROLL
        for (; count > 0; count--)
            *out++ += weight * *in++;
    }
}

/* Adds c t to poly, for a packed polynomial t, which adds at most tau times the norm of t. It
 * unpacks t into quarter, 64 coefficients at a time, and adds those once for each term of c. */
NEVER_INLINE void add_c_t_to_poly(const parameters *p, workspace *ws, const uint8_t *c, encoding as,
                                  const uint8_t *packed)
{
    FIX_PARAMETERS(p);
    int32_t *t = ws_quarter(ws), *poly = ws_poly(ws);
    clear_words(t, QUARTER_BYTES);
    DO_NOT_UNROLL
    for (unsigned from = 0; from < N; from += QUARTER) {
        (void)may_continue(&ws->error);
        bit_unpack(p, as, t, packed + from / 8 * encoding_bits(p, as), QUARTER);
        DO_NOT_UNROLL
        for (unsigned term = 0; term < p->tau; term++) {
            int32_t weight = challenge_is_negative(c, term) ? -1 : 1;
            unsigned at = from + challenge_position(c, term);
            add_rotated_quarter(poly, t, at, weight);
        }
    }
}

/* Writes 1, r, r^2 and r^3 for the r of that quarter. Each is below 0.6 q in size. */
ALWAYS_INLINE void powers_of_quarter_root(int32_t powers[4], unsigned part)
{
    powers[0] = 1;
    DO_NOT_UNROLL
    for (unsigned i = 1; i < 4; i++)
        powers[i] = barrett_mul(powers[i - 1], quarter_root(part));
}

/* Writes quarter number `part` of NTT(c).
 *
 * The first two layers of the NTT reduce c modulo X^64 - r, which turns a term X^i into
 * r^(i / 64) X^(i mod 64). Up to four such powers add up in one coefficient, and ntt_quarter takes
 * values of that size. */
NEVER_INLINE void ntt_quarter_of_c(const parameters *p, int32_t c_hat[QUARTER], const uint8_t *c,
                                   unsigned part)
{
    FIX_PARAMETERS(p);
    int32_t powers[4];
    powers_of_quarter_root(powers, part);
    clear_words(c_hat, QUARTER_BYTES);
    unsigned term = 0, positive = smaller(positive_terms(c), p->tau);
    DO_NOT_UNROLL
    for (; term < positive; term++)
        c_hat[challenge_position(c, term) % QUARTER] +=
            powers[challenge_position(c, term) / QUARTER];
    DO_NOT_UNROLL
    for (; term < p->tau; term++)
        c_hat[challenge_position(c, term) % QUARTER] -=
            powers[challenge_position(c, term) / QUARTER];
    ntt_quarter(c_hat, part);
}

/* Multiplies x, which is quarter number `part` of a transform, by the same quarter of NTT(c), and
 * divides by 2^32. It gives |x[i]| < 0.6 q, and overwrites quarter. */
NEVER_INLINE void multiply_quarter_by_c(const parameters *p, workspace *ws, int32_t x[QUARTER],
                                        const uint8_t *c, unsigned part)
{
    const int32_t *c_hat = ws_quarter(ws);
    ntt_quarter_of_c(p, ws_quarter(ws), c, part);
    DO_NOT_UNROLL
    for (const int32_t *end = x + QUARTER; x != end; x += 4, c_hat += 4) {
        UNROLL_8_TIMES
        for (unsigned i = 0; i < 4; i++)
            x[i] = sum_reduce(sum_of(x[i], c_hat[i]));
    }
}

#endif
