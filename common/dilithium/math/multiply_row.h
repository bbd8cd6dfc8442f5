/* A whole row of a stored matrix times a vector of transforms: one turn of the outer loop of
 * MatrixVectorNTT (algorithm 48). Each coefficient is summed in registers and reduced once, which
 * costs less than half as much as multiply_accumulate.h does for each entry. */
#ifndef DILITHIUM_MATH_MULTIPLY_ROW_H
#define DILITHIUM_MATH_MULTIPLY_ROW_H

#include "multiply_accumulate.h"

/* Sets out[i] to the sum over j of a[j][i] v[j][i] / 2^32 mod q, with |out[i]| < 0.6 q. `a` is 4 to
 * 8 entries of 256 candidates each, none of which is tested, and v is as many transforms. */
INLINE_FOR_SPEED void multiply_row_of(unsigned columns, int32_t out[N], const uint8_t *a,
                                      const int32_t *v)
{
    DO_NOT_UNROLL
    for (const int32_t *end = out + N; out != end; out += 2, a += 2 * CANDIDATE_BYTES, v += 2) {
        product_sum even = 0, odd = 0;
        HIDE_VALUE(a); /* Otherwise GCC keeps a pointer for each column, and spills them. */
        HIDE_VALUE(v);
        UNROLL_8_TIMES
        for (unsigned j = 0; j < columns; j++) {
            BACKEND_ALIGN_LOADS();
            int32_t a0 = candidate_in_group(a + j * POLY24_BYTES, 0), v0 = v[j * N];
            int32_t a1 = candidate_in_group(a + j * POLY24_BYTES, 1), v1 = v[j * N + 1];
            even = j == 0 ? sum_of(a0, v0) : sum_add(even, a0, v0);
            odd = j == 0 ? sum_of(a1, v1) : sum_add(odd, a1, v1);
        }
        out[0] = sum_reduce(even);
        out[1] = sum_reduce(odd);
    }
}

/* The sum is twice as fast when it is unrolled, so each length of a row gets a loop of its own. A
 * build of one algorithm keeps only those that it calls. */
#define MULTIPLY_ROW_OF(columns)                                                  \
    NEVER_INLINE void multiply_row_of_##columns(int32_t out[N], const uint8_t *a, \
                                                const int32_t *v)                 \
    {                                                                             \
        multiply_row_of(columns, out, a, v);                                      \
    }
MULTIPLY_ROW_OF(4)
MULTIPLY_ROW_OF(5)
MULTIPLY_ROW_OF(6)
MULTIPLY_ROW_OF(7)
MULTIPLY_ROW_OF(8)

NEVER_INLINE void multiply_row_of_any(int32_t out[N], const uint8_t *a, const int32_t *v,
                                      unsigned columns)
{
    DO_NOT_UNROLL
    for (unsigned i = 0; i < N; i++) {
        product_sum sum = 0;
        DO_NOT_UNROLL
        for (unsigned j = 0; j < columns; j++) {
            uint32_t bytes = load_le(a + CANDIDATE_BYTES * (j * N + i), CANDIDATE_BYTES);
            sum = sum_add(sum, (int32_t)(bytes & CANDIDATE_MASK), v[j * N + i]);
        }
        out[i] = sum_reduce(sum);
    }
}

/* With the narrow multiplier a product is so long that unrolling gains little. */
ALWAYS_INLINE void multiply_row(int32_t out[N], const uint8_t *a, const int32_t *v,
                                unsigned columns)
{
    if (!BUILT_FOR_SPEED || BACKEND_NARROW_MULTIPLY)
        multiply_row_of_any(out, a, v, columns);
    else if (columns == 4)
        multiply_row_of_4(out, a, v);
    else if (columns == 5)
        multiply_row_of_5(out, a, v);
    else if (columns == 6)
        multiply_row_of_6(out, a, v);
    else if (columns == 7)
        multiply_row_of_7(out, a, v);
    else
        multiply_row_of_8(out, a, v);
}

#endif
