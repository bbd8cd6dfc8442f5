/* NTT and NTT^-1 of FIPS 204 section 7.5, in place, by the back end's kernels or the portable ones.
 * ntt_portable.h gives the bounds that are asserted here. */
#ifndef DILITHIUM_MATH_NTT_H
#define DILITHIUM_MATH_NTT_H

#include "ntt_portable.h"
#include "roots.h"

#ifdef BACKEND_NTT_TOP
void BACKEND_NTT_TOP(int32_t poly[N], const int32_t *roots);
void BACKEND_NTT_QUARTER(int32_t quarter[QUARTER], const int32_t *roots);
void BACKEND_INVERSE_NTT(int32_t poly[N], const int32_t *roots_end);
#define ntt_top_kernel BACKEND_NTT_TOP
#define ntt_quarter_kernel BACKEND_NTT_QUARTER
#define inverse_ntt_kernel BACKEND_INVERSE_NTT
#else
#define ntt_top_kernel portable_ntt_top
#define ntt_quarter_kernel portable_ntt_quarter
#define inverse_ntt_kernel portable_inverse_ntt
#endif

/* The table has two scales, the three roots of the first two layers, and 63 for each quarter. */
enum { TOP_ROOTS = 2, FIRST_QUARTER_ROOTS = TOP_ROOTS + 3, ROOTS_PER_QUARTER = QUARTER - 1 };
STATIC_ASSERT(roots_are_all_there, sizeof ntt_roots / sizeof ntt_roots[0] ==
                                       FIRST_QUARTER_ROOTS + 4 * ROOTS_PER_QUARTER);

/* The last six layers on one of the four quarters, which `part` numbers from 0. */
ALWAYS_INLINE void ntt_quarter(int32_t quarter[QUARTER], unsigned part)
{
    ASSERT_ALL_BELOW(quarter, QUARTER, PERCENT_OF_Q(BACKEND_NARROW_MULTIPLY ? 610 : 210));
    ntt_quarter_kernel(quarter, ntt_roots + FIRST_QUARTER_ROOTS + part * ROOTS_PER_QUARTER);
    ASSERT_ALL_BELOW(quarter, QUARTER, PERCENT_OF_Q(BACKEND_NARROW_MULTIPLY ? 1590 : 520));
}

/* Algorithm 41. Requires |poly[i]| <= q. */
NEVER_INLINE void ntt(int32_t poly[N])
{
    ASSERT_ALL_BELOW(poly, N, Q + 1);
    ntt_top_kernel(poly, ntt_roots + TOP_ROOTS);
    DO_NOT_UNROLL
    for (unsigned part = 0; part < 4; part++)
        ntt_quarter(poly + part * QUARTER, part);
}

/* Algorithm 42, times 2^32. It takes |poly[i]| < 0.6 q, and gives |poly[i]| < 0.66 q. */
ALWAYS_INLINE void inverse_ntt(int32_t poly[N])
{
    ASSERT_ALL_BELOW(poly, N, PERCENT_OF_Q(60));
    inverse_ntt_kernel(poly, ntt_roots + sizeof ntt_roots / sizeof ntt_roots[0]);
    ASSERT_ALL_BELOW(poly, N, PERCENT_OF_Q(66));
}

/* The same three for public data alone. Their time may depend on the coefficients, and their
 * results are congruent to those above and within the same bounds, but need not be the same words.
 */
#if BACKEND_HAS_PUBLIC_KERNELS
void BACKEND_PUBLIC_NTT_TOP(int32_t poly[N], const int32_t *roots);
void BACKEND_PUBLIC_NTT_QUARTER(int32_t quarter[QUARTER], const int32_t *roots);
void BACKEND_PUBLIC_INVERSE_NTT(int32_t poly[N], const int32_t *roots_end);

ALWAYS_INLINE void ntt_quarter_of_public(int32_t quarter[QUARTER], unsigned part)
{
    BACKEND_PUBLIC_NTT_QUARTER(quarter, ntt_roots + FIRST_QUARTER_ROOTS + part * ROOTS_PER_QUARTER);
}

NEVER_INLINE void ntt_of_public(int32_t poly[N])
{
    BACKEND_PUBLIC_NTT_TOP(poly, ntt_roots + TOP_ROOTS);
    DO_NOT_UNROLL
    for (unsigned part = 0; part < 4; part++)
        ntt_quarter_of_public(poly + part * QUARTER, part);
}

ALWAYS_INLINE void inverse_ntt_of_public(int32_t poly[N])
{
    BACKEND_PUBLIC_INVERSE_NTT(poly, ntt_roots + sizeof ntt_roots / sizeof ntt_roots[0]);
}
#else
#define ntt_quarter_of_public ntt_quarter
#define ntt_of_public ntt
#define inverse_ntt_of_public inverse_ntt
#endif

/* After two layers, a quarter holds the polynomial modulo X^64 - r, for some r. Returns that r. */
ALWAYS_INLINE factor quarter_root(unsigned part)
{
    int32_t ratio = ntt_roots[TOP_ROOTS + 1 + part / 2];
    return factor_of(part % 2 ? -ratio : ratio);
}

#endif
