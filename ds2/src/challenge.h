/* The challenge, which is public, and its products with public polynomials. */
#ifndef DS2_CHALLENGE_H
#define DS2_CHALLENGE_H

#include "encoding.h"
#include "hash.h"

/* c~ = H(mu, h). ctilde may be h. */
NEVER_INLINE void hash_challenge(ds2_workspace *ws, uint8_t *ctilde,
                                 const uint8_t h[DS2_HASH_BYTES])
{
    hash_begin(ws, TAG_CHALLENGE);
    hash_bytes(ws, ws->mu, DS2_HASH_BYTES);
    hash_bytes(ws, h, DS2_HASH_BYTES);
    hash_end(ws, ctilde, ctilde_bytes(ws->op.p));
}

/* c, from the workspace's c~. Overwrites op.poly. */
ALWAYS_INLINE void expand_challenge(ds2_workspace *ws)
{
    sample_in_ball(&ws->op, &ws->c, ws->last.ctilde, (uint8_t *)ws->op.poly);
}

ALWAYS_INLINE void derive_challenge(ds2_workspace *ws, const uint8_t h[DS2_HASH_BYTES])
{
    hash_challenge(ws, ws->last.ctilde, h);
    expand_challenge(ws);
}

/* poly -= c value X^degree, over the integers. */
NEVER_INLINE void subtract_term(int32_t poly[N], const challenge *c, int32_t value, unsigned degree)
{
    DO_NOT_UNROLL
    for (unsigned r = 0, term = 0; r < 4; r++) {
        DO_NOT_UNROLL
        for (unsigned end = end_of_class(c, r); term < end; term++) {
            unsigned exponent = degree + 4 * shift_of_term(c, term) + r;
            poly[exponent % N] += exponent & N ? value : -value; /* X^256 = -1 */
        }
    }
}

/* poly -= c t 2^scale mod q, for a packed t with bits + scale = 23. Takes |poly[i]| <= 2^21, passes
 * through sums below 61 * 2^23, and gives |poly[i]| < 0.6 q. */
NEVER_INLINE void subtract_product(int32_t poly[N], const challenge *c, const uint8_t *t,
                                   unsigned bits)
{
    int32_t fields[GROUP];
    DO_NOT_UNROLL
    for (unsigned at = 0; at < N; at += GROUP, t += bits) {
        read_group(fields, t, bits);
        DO_NOT_UNROLL
        for (unsigned i = 0; i < GROUP; i++)
            subtract_term(poly, c, fields[i] << (Q_BITS - bits), at + i);
    }
    DO_NOT_UNROLL
    for (unsigned i = 0; i < N; i++)
        poly[i] = reduce(poly[i]);
}

#endif
