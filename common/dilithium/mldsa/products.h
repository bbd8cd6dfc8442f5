/* The products of the challenge with the secret key: algorithm 7, lines 18, 19 and 25.
 *
 * The standard transforms s1, s2 and t0 once (lines 2 to 4) and c in every attempt (line 17). There
 * is no room here for those transforms. Each product is computed from the packed key, and exactly,
 * over the integers. docs/performance.md compares the methods. */
#ifndef DILITHIUM_MLDSA_PRODUCTS_H
#define DILITHIUM_MLDSA_PRODUCTS_H

#include "products/c_times_t.h"
#include "products/sparse.h"
#if !defined(ONLY_THE_SPARSE_PRODUCT) || defined(DILITHIUM_SMALL_PRODUCT)
#define HAS_OTHER_PRODUCTS /* The export to pqm4 is the one build without them. */
#include "products/kronecker.h"
#include "products/small_ntt.h"
#endif

#define DILITHIUM_SPARSE 1
#define DILITHIUM_SMALL_NTT 2
#define DILITHIUM_KRONECKER 3

#ifndef DILITHIUM_SMALL_PRODUCT
#define METHOD_FOR_C_S DILITHIUM_SPARSE
#elif DILITHIUM_SMALL_PRODUCT >= DILITHIUM_SPARSE && DILITHIUM_SMALL_PRODUCT <= DILITHIUM_KRONECKER
#define METHOD_FOR_C_S DILITHIUM_SMALL_PRODUCT
#else
#error "DILITHIUM_SMALL_PRODUCT is DILITHIUM_SPARSE, DILITHIUM_SMALL_NTT or DILITHIUM_KRONECKER"
#endif

/* Writes c s to poly, for one packed polynomial of s1 or s2, and overwrites the rest of the
 * scratch. |c s| <= beta. A malformed key gives a wrong product, but one below 2^10 in size. */
ALWAYS_INLINE void multiply_c_s_by_method(int method, const parameters *p, workspace *ws,
                                          const uint8_t *c, const uint8_t *packed)
{
    if (!may_continue(&ws->error)) /* The caller may still add to poly, so it must be in range. */
        clear_words(ws_poly(ws), POLY_BYTES);
    else if (method == DILITHIUM_SPARSE)
        multiply_c_s_sparse(p, ws->scratch, c, packed);
#ifdef HAS_OTHER_PRODUCTS
    else if (method == DILITHIUM_SMALL_NTT)
        multiply_c_s_small_ntt(p, ws->scratch, c, packed);
    else if (multiply_c_s_kronecker(p, ws->scratch, c, packed))
        ws->error = DILITHIUM_ERROR_ENGINE;
#endif
    ASSERT_ALL_BELOW(ws_poly(ws), N, 1 << 10);
}

ALWAYS_INLINE void multiply_c_s_into_poly(const parameters *p, workspace *ws, const uint8_t *c,
                                          const uint8_t *packed)
{
    multiply_c_s_by_method(METHOD_FOR_C_S, p, ws, c, packed);
}

NEVER_INLINE void multiply_c_t0_by_ntt(const parameters *p, workspace *ws, const uint8_t *c,
                                       const uint8_t *packed)
{
    FIX_PARAMETERS(p);
    int32_t *poly = ws_poly(ws);
    bit_unpack(p, ENCODING_T0, poly, packed, N);
    ntt(poly);
    DO_NOT_UNROLL
    for (unsigned part = 0; part < 4; part++)
        multiply_quarter_by_c(p, ws, poly + part * QUARTER, c, part);
    inverse_ntt(poly);
}

/* Writes c t0 to poly, for one packed polynomial of t0, and overwrites quarter. The result is exact
 * by the NTT too: |c t0| <= 2^12 tau < 0.03 q, so no other residue is below 0.66 q in size. */
ALWAYS_INLINE void multiply_c_t0_into_poly(bool by_ntt, const parameters *p, workspace *ws,
                                           const uint8_t *c, const uint8_t *packed)
{
    int32_t *poly = ws_poly(ws);
    (void)may_continue(&ws->error);
    if (by_ntt) {
        multiply_c_t0_by_ntt(p, ws, c, packed);
    } else {
        clear_words(poly, N * sizeof *poly);
        add_c_t_to_poly(p, ws, c, ENCODING_T0, packed);
    }
    ASSERT_ALL_BELOW(poly, N, (p->tau << (D - 1)) + 1);
}

#endif
