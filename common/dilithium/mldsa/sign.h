/* ML-DSA.Sign_internal, algorithm 7. It is start_signing followed by sign_mu, at the end of this
 * file. An attempt is one turn of the loop in lines 10 to 32.
 *
 * Others may be able to read the signature buffer, though nobody else may write to it. Until an
 * attempt has passed the test of r0, that buffer holds only public values:
 *
 *   | w1, or candidates for A; then c~ | 2 to 4 entries of A, cached | c, as a list |   at first
 *   | c~ | z                                                         | h            |   in the end
 *
 * z enters only after every row has passed that test, and each polynomial of z only after the test
 * of its own norm. An attempt that is rejected after that point has shown those polynomials, which
 * are distributed as in a signature. y and w0 never enter. MODE_QUARTERS gives this up, and keeps y
 * in z's place.
 *
 * Of a rejected attempt, the timing shows which test failed, and in which row or column. The chance
 * of each is the same for every key, and that y is never used again. */
#ifndef DILITHIUM_MLDSA_SIGN_H
#define DILITHIUM_MLDSA_SIGN_H

#include "../math/rounding.h"
#include "early_rejection.h"
#include "kept_matrix.h"
#include "products.h"

/* The drawing above must fit. The cache starts up to 3 bytes late, so that it is aligned. */
#define ASSERT_SIGNATURE_BUFFER(algorithm, k, l, eta, tau, omega, z_bits, w1_values, lambda, fips) \
    STATIC_ASSERT(c_fits_the_place_of_h_in_##algorithm, 1 + tau <= omega + k);                     \
    STATIC_ASSERT(cache_ends_before_c_in_##algorithm,                                              \
                  3 + k * PACKED_BYTES(w1_values == 44 ? 6 : 4) + k / 2 * ENTRY_BYTES <=           \
                      DILITHIUM_SIGNATURE_BYTES(algorithm) - (omega + k));
PARAMETER_SETS(ASSERT_SIGNATURE_BUFFER)

ALWAYS_INLINE uint8_t *c_in_signature(const parameters *p, const workspace *ws)
{
    return ws->sig + sig_hints(p);
}

ALWAYS_INLINE uint8_t *w1_in_signature(const parameters *p, const workspace *ws, unsigned row)
{
    return ws->sig + row * PACKED_BYTES(w1_bits(p));
}

ALWAYS_INLINE bool keeps_y(const workspace *ws)
{
    return sign_mode(ws) == MODE_QUARTERS || sign_mode(ws) == MODE_KEPT_MATRIX;
}

/* Where a packed polynomial of y is, in a mode that keeps y. */
ALWAYS_INLINE uint8_t *kept_y(const parameters *p, workspace *ws, unsigned column)
{
    uint8_t *y =
        sign_mode(ws) == MODE_QUARTERS ? ws->sig + sig_z(p, 0) : (uint8_t *)ws_row(ws, p->k);
    return y + column * PACKED_BYTES(p->z_bits);
}

/* Returns the verdict of a test in line 23 or 28, as a value on which the code may branch. */
ALWAYS_INLINE bool rejects(bool verdict)
{
    /* Public: see the last paragraph at the head of this file. */
    DECLASSIFY(&verdict, sizeof verdict);
    return verdict;
}

/* Lines 11 to 16: computes y, w = A y, w1 and the challenge, and writes c~ and c to the signature
 * buffer. What remains of w is its flagged low bits in the rows, or with room for only one row, the
 * extremes of each. */
ALWAYS_INLINE void commit(const parameters *p, workspace *ws)
{
    unsigned mode = sign_mode(ws), row_bytes = PACKED_BYTES(w1_bits(p));
    /* Sampling A needs the workspace's SHAKE state, so w1 usually waits in the signature buffer and
     * is hashed at the end. If y is in that buffer, a second state hashes w1 row by row. */
    bool w1_waits = sign_mode(ws) != MODE_QUARTERS;
    shake_state *hash = w1_waits ? ws_shake(ws) : (shake_state *)(void *)(ws_row(ws, 0) + QUARTER);

    /* Line 11: y = ExpandMask(rho'', kappa). A y that is not kept is expanded where it is used. */
    if (keeps_y(ws)) {
        DO_NOT_UNROLL
        for (unsigned column = 0; column < p->l; column++)
            expand_mask(p, ws, kept_y(p, ws, column), ws->kappa + column);
    }
    if (!w1_waits) {
        shake_init(hash, SHAKE256);
        shake_absorb(hash, ws_mu(ws), MU_BYTES);
    }
    DO_NOT_UNROLL
    for (unsigned row = 0; row < p->k; row++) {
        uint8_t *w1 = w1_waits ? w1_in_signature(p, ws, row) : (uint8_t *)ws_quarter(ws);
        /* Line 12: w = NTT^-1(A o NTT(y)). */
        if (mode == MODE_KEPT_MATRIX)
            kept_matrix_row_into_poly(p, ws, row);
        else
            matrix_row_into_poly(p, ws, mode, row);
        /* After an error the row may be made of a few coefficients of y, which w1 would show. */
        if (ws->error != DILITHIUM_OK) {
            if (!w1_waits)
                close_shake(ws, hash);
            return;
        }
        /* Line 13: w1 = HighBits(w). */
        decompose_and_encode_w1(p, w1, ws_poly(ws));
        /* Public: a verifier recomputes w1, and that of a rejected attempt is independent of s. */
        DECLASSIFY(w1, row_bytes);
        if (!w1_waits)
            shake_absorb(hash, w1, row_bytes);
        if (mode >= MODE_ALL_ROWS)
            poly24_store(ws_row(ws, row), ws_poly(ws), N);
        else
            record_extremes(ws_extremes(ws) + row * ROW_EXTREMES_BYTES, ws_poly(ws));
    }
    /* Line 15: c~ = H(mu | w1Encode(w1)). */
    if (w1_waits) {
        shake_init(hash, SHAKE256);
        shake_absorb(hash, ws_mu(ws), MU_BYTES);
        shake_absorb(hash, w1_in_signature(p, ws, 0), p->k * row_bytes);
    }
    finish_hash(ws, hash, ws->sig, ctilde_bytes(p));
    /* Line 16: c = SampleInBall(c~). */
    sample_in_ball(p, ws, c_in_signature(p, ws), ws->sig, (uint8_t *)ws_poly(ws));
}

/* Line 19, for one row. */
ALWAYS_INLINE void multiply_c_s2_into_poly(const parameters *p, workspace *ws, unsigned row)
{
    multiply_c_s_into_poly(p, ws, c_in_signature(p, ws), ws->key + sk_s2(p, row));
}

/* Line 21, and the second test of line 23, for one row. It turns the flagged w0 in low_bits into
 * the flagged r0 = w0 - c s2, and returns whether any |r0| >= gamma2 - beta.
 *
 * The standard takes r0 = LowBits(w - c s2). Since |c s2| <= beta, the two agree whenever either is
 * below that bound, and subtracting c s2 then leaves w1 as it was. Section 5.1 of the round 3.1
 * specification has the argument, and FIPS 204 section 6.2 allows it. */
NEVER_INLINE bool update_r0_and_test(const parameters *p, uint32_t *low_bits, const int32_t cs2[N])
{
    FIX_PARAMETERS(p);
    int32_t bound = gamma2(p) - beta(p);
    uint32_t any = 0;
    DO_NOT_UNROLL
    for (const int32_t *end = cs2 + N; cs2 != end; cs2 += 4, low_bits += 3) {
        int32_t x[4];
        poly24_get4(x, low_bits);
        UNROLL_8_TIMES
        for (unsigned i = 0; i < 4; i++) {
            x[i] -= 2 * cs2[i];
            any |= outside(x[i], 2 - 2 * bound, 2 * bound - 1);
        }
        poly24_put4(low_bits, x);
    }
    return (bool)(any >> 31);
}

/* Lines 19, 21 and 23 for one row: writes r0 over low_bits, and returns whether it is short. */
ALWAYS_INLINE bool compute_short_r0(const parameters *p, workspace *ws, uint32_t *low_bits,
                                    unsigned row)
{
    multiply_c_s2_into_poly(p, ws, row);
    return !rejects(update_r0_and_test(p, low_bits, ws_poly(ws)));
}

/* Adds y[column] to poly. If y is not kept, ExpandMask runs again, a few bytes at a time. */
ALWAYS_INLINE void add_y_to_poly(const parameters *p, workspace *ws, unsigned column)
{
    enum { AT_ONCE = 16 }; /* So many coefficients take 36 or 40 bytes, and fit the buffer. */
    if (keeps_y(ws)) {
        unpack_and_add_z(p, ws_poly(ws), kept_y(p, ws, column), N);
        return;
    }
    sampler_open(ws_sampler(ws), FROM_SECRET, ws_rho_prime(ws), ws->kappa + column);
    DO_NOT_UNROLL
    for (unsigned at = 0; at < N; at += AT_ONCE) {
        sampler_read(ws_sampler(ws), FROM_SECRET, ws_buffer(ws), AT_ONCE / 8u * p->z_bits);
        unpack_and_add_z(p, ws_poly(ws) + at, ws_buffer(ws), AT_ONCE);
    }
    close_sampler(ws);
}

enum { DISCARD_Z = false, WRITE_Z_TO_SIGNATURE = true };

/* Lines 18 and 20, and the first test of line 23: computes z = y + c s1, and returns whether it is
 * short. A polynomial of z is written only after it has passed its own test, and never after an
 * error: z might then be c s1 itself, or the answer to a wrong challenge. */
NEVER_INLINE bool compute_short_z(const parameters *p, workspace *ws, bool writes_z)
{
    FIX_PARAMETERS(p);
    DO_NOT_UNROLL
    for (unsigned column = 0; column < p->l; column++) {
        multiply_c_s_into_poly(p, ws, c_in_signature(p, ws), ws->key + sk_s1(p, column));
        add_y_to_poly(p, ws, column);
        if (ws->error != DILITHIUM_OK || rejects(poly_exceeds(ws_poly(ws), gamma1(p) - beta(p))))
            return false;
        if (writes_z)
            bit_pack_z(p, ws->sig + sig_z(p, column), ws_poly(ws));
    }
    return true;
}

/* Where h is collected until the attempt is accepted. With all rows at hand that is the start of
 * row 0. A coefficient there takes three bytes and gives at most one byte of h, so the writing
 * never overtakes the reading. */
ALWAYS_INLINE uint8_t *collected_hints(workspace *ws)
{
    return sign_mode(ws) >= MODE_ALL_ROWS ? (uint8_t *)ws_row(ws, 0) : ws_extremes(ws);
}

/* Lines 25 to 28 for one row, whose flagged r0 is in low_bits. It adds the row's hints to those
 * collected, in the form of HintBitPack (algorithm 20). It returns false if c t0 is too large or
 * the hints are too many. The rows must come in order, from 0, and only after z and this row's r0
 * have passed line 23. */
NEVER_INLINE bool collect_hints(const parameters *p, workspace *ws, const uint32_t *low_bits,
                                unsigned row)
{
    FIX_PARAMETERS(p);
    uint8_t *hints = collected_hints(ws), *counts = hints + p->omega;
    const int32_t *ct0 = ws_poly(ws);

    /* Line 25, and the first test of line 28. Only at level 2 can c t0 be as large as gamma2. */
    multiply_c_t0_into_poly(BACKEND_PREFERS_NTT_FOR_C_T, p, ws, c_in_signature(p, ws),
                            ws->key + sk_t0(p, row));
    bool can_exceed = p->tau << (D - 1) >= gamma2(p);
    if (can_exceed && rejects(poly_exceeds(ct0, gamma2(p))))
        return false;

    /* Line 26, and the second test of line 28. */
    unsigned count = row == 0 ? 0 : counts[row - 1];
    DO_NOT_UNROLL
    for (unsigned at = 0; at < N; at += 4, low_bits += 3) {
        int32_t r0[4];
        poly24_get4(r0, low_bits);
        UNROLL_8_TIMES
        for (unsigned i = 0; i < 4; i++) {
            bool hint = make_hint(p, r0[i] + 2 * ct0[at + i]);
            /* Public: after the tests of line 23 a hint follows from z, c and t alone, just as in
             * an accepted attempt; and the security proof takes all of t as known. */
            DECLASSIFY(&hint, sizeof hint);
            if (hint) {
                if (count == p->omega)
                    return false;
                hints[count++] = (uint8_t)(at + i);
            }
        }
    }
    if (row == 0)
        memset(hints + count, 0, p->omega - count);
    counts[row] = (uint8_t)count;
    return true;
}

/* Lines 18 to 30, with all rows of w at hand. Writes z, and returns whether the attempt is
 * accepted. r0 is tested before z, because it fails more often and needs no y. */
ALWAYS_INLINE bool respond_from_all_rows(const parameters *p, workspace *ws)
{
    DO_NOT_UNROLL
    for (unsigned row = 0; row < p->k; row++)
        if (!compute_short_r0(p, ws, ws_row(ws, row), row))
            return false;
    ws->cache_filled = false; /* z is about to be written over the cache. */
    if (!compute_short_z(p, ws, WRITE_Z_TO_SIGNATURE))
        return false;
    DO_NOT_UNROLL
    for (unsigned row = 0; row < p->k; row++)
        if (!collect_hints(p, ws, ws_row(ws, row), row))
            return false;
    return true;
}

/* The same with room for one row. w must be computed a second time, and that is put off until the
 * extremes of r0, and z, have passed. z is written last, after the full test of r0. */
ALWAYS_INLINE bool respond_by_second_pass(const parameters *p, workspace *ws)
{
    DO_NOT_UNROLL
    for (unsigned row = 0; row < p->k; row++) {
        multiply_c_s2_into_poly(p, ws, row);
        if (rejects(extremes_exceed(ws_extremes(ws) + row * ROW_EXTREMES_BYTES, ws_poly(ws),
                                    gamma2(p) - beta(p))))
            return false;
    }
    if (!compute_short_z(p, ws, DISCARD_Z))
        return false;
    DO_NOT_UNROLL
    for (unsigned row = 0; row < p->k; row++) {
        uint32_t *low_bits = ws_row(ws, 0);
        matrix_row_into_poly(p, ws, sign_mode(ws), row);
        if (ws->error != DILITHIUM_OK) /* No verdict on a wrong row may show in the timing. */
            return false;
        decompose_and_encode_w1(p, (uint8_t *)ws_quarter(ws), ws_poly(ws)); /* w1 is not needed. */
        poly24_store(low_bits, ws_poly(ws), N);
        if (!compute_short_r0(p, ws, low_bits, row) || !collect_hints(p, ws, low_bits, row))
            return false;
    }
    return compute_short_z(p, ws, WRITE_Z_TO_SIGNATURE);
}

/* In place of line 1, which would decode the key: notes where the key and the signature are, and
 * decides where y and the bytes of A will go. */
NEVER_INLINE void start_signing(const parameters *p, workspace *ws, uint8_t *sig, const uint8_t *sk)
{
    FIX_PARAMETERS(p);
    uint8_t *aligned = sig + (0 - (uintptr_t)sig) % 4;
    unsigned w1_bytes = p->k * PACKED_BYTES(w1_bits(p));

    ws->key = sk;
    ws->sig = sig;
    ws->vector_encoding = ENCODING_Z;
    if (keeps_y(ws))
        ws->vector = kept_y(p, ws, 0);
    /* With all rows at once, A y is complete before any w1 is written, so they share a place. */
    ws->candidates = sign_mode(ws) == MODE_ALL_ROWS  ? aligned
                     : sign_mode(ws) == MODE_ONE_ROW ? ws_buffer(ws)
                                                     : (uint8_t *)ws_row(ws, 0);
    if (sign_mode(ws) == MODE_KEPT_MATRIX) {
        ws->cache = kept_y(p, ws, p->l);
    } else if (sign_mode(ws) != MODE_QUARTERS) {
        ws->cache = aligned + w1_bytes;
        ws->cached = p->k / 2;
    }
}

/* Line 7: rho'' = H(K | rnd | mu, 64). For deterministic signing rnd is NULL, which stands for 32
 * zeros, or in round 3.1 for nothing. rnd may lie in the workspace, at or after poly. */
ALWAYS_INLINE void derive_rho_prime_prime(const parameters *p, workspace *ws, const uint8_t *rnd)
{
    shake_state *hash = ws_shake(ws);
    if (rnd == NULL && p->fips) {
        clear_words(ws_poly(ws), SEED_BYTES);
        rnd = (const uint8_t *)ws_poly(ws);
    }
    shake_init(hash, SHAKE256);
    shake_absorb(hash, ws->key + SK_K, SEED_BYTES);
    if (rnd != NULL)
        shake_absorb(hash, rnd, SEED_BYTES);
    shake_absorb(hash, ws_mu(ws), MU_BYTES);
    finish_hash(ws, hash, ws_rho_prime(ws), RHO_PRIME_BYTES);
}

/* Algorithm 7 from line 7 on, for the mu in the workspace. After an error the caller wipes the
 * signature, and it wipes the workspace in any case. */
NEVER_INLINE dilithium_status sign_mu(const parameters *p, workspace *ws, const uint8_t *rnd)
{
    FIX_PARAMETERS(p);
    derive_rho_prime_prime(p, ws, rnd);
    if (sign_mode(ws) == MODE_KEPT_MATRIX)
        expand_a_into_cache(p, ws); /* Line 5. The other modes sample A in every attempt. */
    /* Lines 8 to 10. kappa starts at 0, and the loop has the bound that appendix C allows. */
    while (ws->kappa < MAX_ATTEMPTS * p->l && ws->error == DILITHIUM_OK) {
        commit(p, ws);
        if (ws->error != DILITHIUM_OK)
            break;
        ws->cache_filled = true;
        if (sign_mode(ws) >= MODE_ALL_ROWS ? respond_from_all_rows(p, ws)
                                           : respond_by_second_pass(p, ws)) {
            /* Line 33: c~ and z are in their places, and h completes sigEncode. */
            memcpy(ws->sig + sig_hints(p), collected_hints(ws), hint_bytes(p));
            DECLASSIFY(ws->sig, sig_bytes(p)); /* Public: it is the signature. */
            return DILITHIUM_OK;
        }
        ws->kappa = (uint16_t)(ws->kappa + p->l); /* Line 31. */
    }
    return status_of_verdict(ws, false, DILITHIUM_ERROR_ROUNDS);
}

#endif
