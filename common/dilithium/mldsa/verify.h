/* ML-DSA.Verify_internal, algorithm 8. It is start_verifying followed by verify_mu.
 *
 * The standard computes all of w1' and then hashes it. Here each row is hashed as soon as it is
 * known. The norm of z, which line 13 tests last, is tested first. Everything here is public. */
#ifndef DILITHIUM_MLDSA_VERIFY_H
#define DILITHIUM_MLDSA_VERIFY_H

#include "../math/rounding.h"
#include "matrix.h"
#include "products.h"

/* Reads a byte of the signature that bounds a loop. A compiler may repeat a plain read. */
ALWAYS_INLINE unsigned read_once(const uint8_t *byte)
{
    return *(const volatile uint8_t *)byte;
}

/* The three tests of HintBitUnpack (algorithm 21), which leave each h exactly one encoding. The
 * hints are not unpacked: they are applied straight from the signature. */
ALWAYS_INLINE bool hints_are_canonical(const parameters *p, const uint8_t *hints)
{
    unsigned at = 0;
    DO_NOT_UNROLL
    for (unsigned row = 0; row < p->k; row++) {
        unsigned end = read_once(hints + p->omega + row);
        if (end < at || end > p->omega) /* Line 4: the counts rise, and stay within omega. */
            return false;
        for (unsigned first = at; at < end; at++)
            if (at > first && hints[at] <= hints[at - 1]) /* Line 9: a row's positions rise. */
                return false;
    }
    DO_NOT_UNROLL
    for (; at < p->omega; at++)
        if (hints[at] != 0) /* Line 17: the unused positions are zero. */
            return false;
    return true;
}

/* The first test of line 13: the norm of z is below gamma1 - beta. Overwrites poly. */
ALWAYS_INLINE bool z_is_short(const parameters *p, workspace *ws, const uint8_t *sig)
{
    DO_NOT_UNROLL
    for (unsigned column = 0; column < p->l; column++) {
        bit_unpack(p, ENCODING_Z, ws_poly(ws), sig + sig_z(p, column), N);
        if (poly_exceeds(ws_poly(ws), gamma1(p) - beta(p)))
            return false;
    }
    return true;
}

/* The signature that is being verified. The workspace points at its z. */
ALWAYS_INLINE const uint8_t *given_signature(const parameters *p, const workspace *ws)
{
    return ws->vector - sig_z(p, 0);
}

/* Line 9 subtracts c t1 2^13, and the next two functions are the two ways to do that. Each runs
 * line 8 again, at the cost of one permutation, because there is no room in which to keep c. */

/* By the NTT: starts the sums of the rows at -NTT(c) o NTT(t1 2^13), and not at zero. */
NEVER_INLINE void start_sums_from_t1(const parameters *p, workspace *ws, const uint8_t *ctilde,
                                     const uint8_t *t1)
{
    FIX_PARAMETERS(p);
    unsigned mode = key_mode(ws);
    /* c lies in the last bytes of the last sum, which are written only after its last use. */
    uint8_t *c =
        (uint8_t *)ws_sum(ws, mode, 0) + rows_at_once(p, mode) * POLY24_BYTES - CHALLENGE_BYTES;
    sample_in_ball(p, ws, c, ctilde, (uint8_t *)ws_row(ws, 0));
    DO_NOT_UNROLL
    for (unsigned i = 0; i < 4 * rows_at_once(p, mode); i++) { /* For each quarter of each row. */
        const uint8_t *packed = t1 + i / 4 * PACKED_BYTES(T1_BITS);
        unsigned part = i % 4;
        int32_t *x = ws_poly(ws);
        if (mode == MODE_QUARTERS) {
            ntt_quarter_into_poly(p, ws, ENCODING_MINUS_T1, packed, part);
        } else if (part == 0) {
            bit_unpack(p, ENCODING_MINUS_T1, x, packed, N);
            ntt(x);
        } else {
            x += part * QUARTER;
        }
        multiply_quarter_by_c(p, ws, x, c, part);
        poly24_store(ws_sum(ws, mode, 0) + i * (POLY24_WORDS / 4), x, QUARTER);
    }
}

/* By the schoolbook: subtracts c t1 2^13, which is below 2^29 in size, from the finished row of A z
 * in poly, and reduces the result. */
NEVER_INLINE void subtract_c_t1_from_poly(const parameters *p, workspace *ws, const uint8_t *ctilde,
                                          const uint8_t *t1)
{
    FIX_PARAMETERS(p);
    int32_t *poly = ws_poly(ws);
    /* The row's sum has been used, so its place is free. With quarters that is only 256 bytes. */
    uint8_t *unused = (uint8_t *)ws_row(ws, 0), on_stack[CHALLENGE_BYTES];
    uint8_t *c = key_mode(ws) == MODE_QUARTERS ? on_stack : unused + N;
    sample_in_ball(p, ws, c, ctilde, unused);
    add_c_t_to_poly(p, ws, c, ENCODING_MINUS_T1, t1);
    UNROLL_TWICE
    for (unsigned i = 0; i < N; i++)
        poly[i] = reduce(poly[i]);
}

/* Lines 5, 8 and 9: writes one row of w'_Approx = A z - c t1 2^13 to poly, below q - gamma2 in
 * size. The rows must be asked for in order, from 0. */
ALWAYS_INLINE void w_approx_row_into_poly(const parameters *p, workspace *ws, unsigned row)
{
    const uint8_t *ctilde = given_signature(p, ws), *t1 = ws->key + pk_t1(row);
    unsigned mode = key_mode(ws);
    if (BACKEND_PREFERS_NTT_FOR_C_T) {
        if (sum_index(mode, row) == 0) {
            start_sums_from_t1(p, ws, ctilde, t1);
            accumulate_rows(p, ws, row);
        }
        finish_row_into_poly(ws, mode, row);
    } else {
        matrix_row_into_poly(p, ws, mode, row);
        subtract_c_t1_from_poly(p, ws, ctilde, t1);
    }
}

/* Line 10 for the row in poly, w1' = UseHint(h, w'_Approx), and that row's part of line 12. */
NEVER_INLINE void use_hints_and_absorb_w1(const parameters *p, workspace *ws, unsigned row)
{
    FIX_PARAMETERS(p);
    const uint8_t *hints = given_signature(p, ws) + sig_hints(p), *counts = hints + p->omega;
    int32_t *poly = ws_poly(ws);
    uint8_t *w1 = (uint8_t *)ws_quarter(ws);
    /* The count has been checked, but is bounded again in case the signature has changed since. */
    unsigned end = smaller(read_once(counts + row), p->omega);
    for (unsigned at = row == 0 ? 0 : counts[row - 1]; at < end; at++) {
        int32_t *w = poly + hints[at];
        *w = use_hint(p, *w);
    }
    decompose_and_encode_w1(p, w1, poly);
    shake_absorb(ws_w1_shake(ws), w1, PACKED_BYTES(w1_bits(p)));
}

/* Lines 1 to 4, and the test of z from line 13: all that needs no message. Returns whether the
 * signature passes. The caller has checked its length. */
NEVER_INLINE bool start_verifying(const parameters *p, workspace *ws, const uint8_t *sig,
                                  const uint8_t *pk)
{
    FIX_PARAMETERS(p);
    set_matrix_and_vector(p, ws, pk, sig + sig_z(p, 0), ENCODING_Z);
    return hints_are_canonical(p, sig + sig_hints(p)) && z_is_short(p, ws, sig);
}

/* Algorithm 8 from line 8 on. mu may point into the workspace's polynomial, which is overwritten
 * only after mu has been absorbed. */
NEVER_INLINE dilithium_status verify_mu(const parameters *p, workspace *ws, const uint8_t *mu)
{
    FIX_PARAMETERS(p);
    /* Line 12: c~' = H(mu | w1Encode(w1')), where lines 8 to 10 give w1' a row at a time. */
    shake_init(ws_w1_shake(ws), SHAKE256);
    shake_absorb(ws_w1_shake(ws), mu, MU_BYTES);
    DO_NOT_UNROLL
    for (unsigned row = 0; row < p->k; row++) {
        w_approx_row_into_poly(p, ws, row);
        use_hints_and_absorb_w1(p, ws, row);
    }
    uint8_t *ctilde_prime = (uint8_t *)ws_quarter(ws);
    finish_hash(ws, ws_w1_shake(ws), ctilde_prime, ctilde_bytes(p));
    /* Line 13: c~ = c~'. */
    bool valid = !bytes_differ(ctilde_prime, given_signature(p, ws), ctilde_bytes(p));
    return status_of_verdict(ws, valid, DILITHIUM_ERROR_SIGNATURE);
}

#endif
