/* The products with the challenge: algorithm 7 lines 18, 19 and 25, and algorithm 8 line 9.
 *
 * The standard transforms s1, s2 and t0 once (algorithm 7, lines 2 to 4). There is no room here for
 * those transforms, so each product starts from the packed key. docs/performance.md compares the
 * methods. */
#ifndef DILITHIUM_MLDSA_PRODUCTS_H
#define DILITHIUM_MLDSA_PRODUCTS_H

#include "matrix_product.h"
#include "sparse_product.h"

#define DILITHIUM_SPARSE 1
#define DILITHIUM_SMALL_NTT 2
#define DILITHIUM_KRONECKER 3

#if defined(DILITHIUM_SMALL_PRODUCT) && DILITHIUM_SMALL_PRODUCT == DILITHIUM_SMALL_NTT
#include "../extras/small_ntt.h"
#elif defined(DILITHIUM_SMALL_PRODUCT) && DILITHIUM_SMALL_PRODUCT == DILITHIUM_KRONECKER
#include "../extras/kronecker.h"
#elif defined(DILITHIUM_SMALL_PRODUCT) && DILITHIUM_SMALL_PRODUCT != DILITHIUM_SPARSE
#error "DILITHIUM_SMALL_PRODUCT is DILITHIUM_SPARSE, DILITHIUM_SMALL_NTT or DILITHIUM_KRONECKER"
#endif

/* Computes c s over the integers, for one packed polynomial of s1 or s2, and returns it in
 * op->poly. |c s| <= beta. A malformed key gives a wrong product, but one below 2^10 in size. */
ALWAYS_INLINE int32_t *multiply_c_s(operation *op, const challenge *c, const uint8_t *packed)
{
#if !defined(DILITHIUM_SMALL_PRODUCT) || DILITHIUM_SMALL_PRODUCT == DILITHIUM_SPARSE
    multiply_c_s_sparse(parameters_in(op), op->poly, op->xof.quarter, c, packed);
#elif DILITHIUM_SMALL_PRODUCT == DILITHIUM_SMALL_NTT
    multiply_c_s_small_ntt(parameters_in(op), op->poly, c, packed);
#else
    multiply_c_s_kronecker(op, c, packed);
#endif
    ASSERT_ALL_BELOW(op->poly, N, 1 << 10);
    return op->poly;
}

/* ---- NTT(c). ---- */

/* Writes r^0 to r^7 for the r of that quarter, where r^4 = -1. Each is below 0.6 q in size. */
ALWAYS_INLINE void powers_of_quarter_root(int32_t powers[8], unsigned part)
{
    int32_t power = 1;
    UNROLL_8_TIMES
    for (unsigned i = 0; i < 4; i++, power = barrett_mul(power, quarter_root(part))) {
        powers[i] = power;
        powers[i + 4] = -power;
    }
}

/* The first two layers of the NTT reduce c modulo X^64 - r, which turns a term X^e into
 * r^(e / 64) X^(e mod 64). Up to four such powers add up in one coefficient, and ntt_quarter takes
 * values of that size. */
NEVER_INLINE void reduce_c_to_quarter(int32_t c_hat[QUARTER], const challenge *c, unsigned part)
{
    int32_t powers[8];
    powers_of_quarter_root(powers, part);
    clear_words(c_hat, QUARTER_BYTES);
    DO_NOT_UNROLL
    for (unsigned r = 0, term = 0; r < 4; r++) {
        int32_t *of_class = c_hat + r;
        const int32_t *power = powers;
        HIDE_VALUE(of_class); /* Otherwise GCC computes both again for each term. */
        HIDE_VALUE(power);
        UNROLL_TWICE
        for (unsigned end = end_of_class(c, r); term < end; term++) {
            unsigned shift = shift_of_term(c, term);
            of_class[shift % (QUARTER / 4) * 4] += power[shift / (QUARTER / 4)];
        }
    }
}

/* Writes quarter number `part` of NTT(c). */
ALWAYS_INLINE void ntt_quarter_of_c(int32_t c_hat[QUARTER], const challenge *c, unsigned part)
{
    reduce_c_to_quarter(c_hat, c, part);
    ntt_quarter_of_public(c_hat, part); /* c is public in signing too. */
}

/* Writes all of NTT(c), if there is a place for it. Otherwise c_hat is NULL, and the functions
 * below compute a quarter at a time, in op->xof. */
ALWAYS_INLINE void transform_challenge(int32_t *c_hat, const challenge *c)
{
    for (unsigned part = 0; MAY_BE_FAST && c_hat != NULL && part < 4; part++)
        ntt_quarter_of_c(c_hat + part * QUARTER, c, part);
}

ALWAYS_INLINE const int32_t *quarter_of_c_hat(operation *op, const challenge *c,
                                              const int32_t *c_hat, unsigned part)
{
    if (MAY_BE_FAST && c_hat != NULL)
        return c_hat + part * QUARTER;
    ntt_quarter_of_c(op->xof.quarter, c, part);
    return op->xof.quarter;
}

/* ---- c t0 and c t1. ---- */

/* Sets x = x o y / 2^32 for a quarter of two transforms, with |x[i]| < 0.6 q. */
ALWAYS_INLINE void multiply_quarters(int32_t x[QUARTER], const int32_t y[QUARTER])
{
    DO_NOT_UNROLL
    for (const int32_t *end = x + QUARTER; x != end; x += 4, y += 4) {
        UNROLL_8_TIMES
        for (unsigned i = 0; i < 4; i++)
            x[i] = sum_reduce(sum_of(x[i], y[i]));
    }
}

/* Replaces t0 by c t0, and returns that. The result is exact: |c t0| <= 2^12 tau < 0.03 q, and no
 * other residue is below 0.66 q in size. */
NEVER_INLINE int32_t *multiply_c_t0(operation *op, int32_t t0[N], const challenge *c,
                                    const int32_t *c_hat)
{
    ntt(t0);
    for (unsigned part = 0; part < 4; part++) {
        (void)must_stop(&op->status);
        multiply_quarters(t0 + part * QUARTER, quarter_of_c_hat(op, c, c_hat, part));
    }
    inverse_ntt(t0);
    return t0;
}

/* Adds x o y / 2^32, for a quarter of two transforms, to a quarter of a 24-bit sum. */
NEVER_INLINE void accumulate_quarters(uint32_t *sum, const int32_t x[QUARTER],
                                      const int32_t y[QUARTER])
{
    DO_NOT_UNROLL
    for (const int32_t *end = x + QUARTER; x != end; x += 4, y += 4, sum += 3) {
        int32_t four[4];
        poly24_get4(four, sum);
        UNROLL_8_TIMES
        for (unsigned i = 0; i < 4; i++) {
            four[i] = sum_reduce(sum_add(sum_from(four[i]), x[i], y[i]));
            DO_NOT_HOIST(four[i]); /* Otherwise GCC interleaves the four, and spills. */
        }
        poly24_put4(sum, four);
    }
}

/* With the narrow multiplier the NTT is so slow that the list of terms is the quicker way to c t1,
 * unless there are kernels for public data. */
ALWAYS_INLINE bool multiplies_t1_sparsely(const matrix_product *w)
{
    return BACKEND_NARROW_MULTIPLY && BUILT_FOR_SPEED && !BACKEND_HAS_PUBLIC_KERNELS &&
           !works_in_quarters(w) && tabled_count(w->A) == 0;
}

/* Subtracts NTT(c) o NTT(t1 2^d) from the sum of a row, and overwrites op->poly unless the sum lies
 * there. A table has the second factor ready, and t1 is then not read. */
ALWAYS_INLINE void subtract_c_t1_from_sum(verifier *v, unsigned row, const uint8_t *t1)
{
    operation *op = &v->op;
    const parameters *p = parameters_in(op);
    bool is_tabled = tabled_count(&v->A) > 0;
    if (!is_tabled && !works_in_quarters(&v->w)) {
        bit_unpack(p, ENCODING_MINUS_T1, op->poly, t1, N);
        transform(&v->A, op->poly);
    }
    for (unsigned at = 0; at < N && !must_stop(&op->status); at += QUARTER) {
        uint32_t *sum = place_of_row(&v->w, row)->words + at / 4 * 3;
        const int32_t *c_hat = quarter_of_c_hat(op, &v->c, v->c_hat, at / QUARTER);
        if (is_tabled) {
            const uint8_t *entry = tabled_entry(&v->A, row, p->l) + CANDIDATE_BYTES * at;
            if (multiply_accumulate(sum, entry, c_hat, QUARTER) != QUARTER)
                fail(&op->status, DILITHIUM_ERROR_TABLE);
        } else if (works_in_quarters(&v->w)) {
            ntt_quarter_of_packed(op, ENCODING_MINUS_T1, t1, at / QUARTER);
            accumulate_quarters(sum, op->poly, c_hat);
        } else {
            accumulate_quarters(sum, op->poly + at, c_hat);
        }
    }
}

/* The rest of line 9 for one row takes two calls. This one returns 320 bytes into which the packed
 * row of t1 may be read, unless the product works in quarters. */
ALWAYS_INLINE uint8_t *begin_row_minus_c_t1(verifier *v, unsigned row)
{
    if (!multiplies_t1_sparsely(&v->w))
        return (uint8_t *)(v->op.poly + N) - PACKED_BYTES(T1_BITS);
    finish_row(&v->op, v->op.poly, &v->w, row);
    return (uint8_t *)(place_of_row(&v->w, row) + 1) - PACKED_BYTES(T1_BITS);
}

/* Returns that row of A z - c t1 2^d in v->op.poly, below q - gamma2 in size. */
NEVER_INLINE int32_t *finish_row_minus_c_t1(verifier *v, unsigned row, const uint8_t *t1)
{
    if (multiplies_t1_sparsely(&v->w)) {
        subtract_c_t1_sparse(v->op.poly, place_of_row(&v->w, row), &v->c, t1);
        return v->op.poly;
    }
    if (row == v->w.first)
        transform_challenge(v->c_hat, &v->c);
    if (!keeps_transforms(&v->w)) /* Otherwise NTT(c) is one of those, and finish_row uses it. */
        subtract_c_t1_from_sum(v, row, t1);
    finish_row(&v->op, v->op.poly, &v->w, row);
    return v->op.poly;
}

#endif
