/* What the functions of contracts/by_exhaustion.h require and give. Each macro is both ACSL and C,
 * so the proofs assume the very expression that exhaustive.c tests. */
#ifndef PROOFS_SCALAR_BOUNDS_H
#define PROOFS_SCALAR_BOUNDS_H

#define REDUCE_TAKES(a) (a >= INT32_MIN + (1 << 22) && a <= INT32_MAX - (1 << 22))
#define REDUCE_BOUND(size_of_a) ((1 << 22) + (size_of_a) / 1024 + (1 << 12))

#define LIFT_TAKES(a) (a >= -Q && a < Q)
#define LIFT_GIVES(result) (result >= 0 && result < Q)

#define BARRETT_BOUND(size_of_a) \
    (BACKEND_NARROW_MULTIPLY ? Q / 2 * 3 + (size_of_a) / 128 + 4 : Q / 2 + (size_of_a) / 1024 + 2)

#define POWER_BOUND (Q / 100 * 58)

/* The factors are those of the table of roots, and the two that quarter_root negates. */
enum { FACTORS = sizeof ntt_roots / sizeof ntt_roots[0] + 2 };

static factor factor_number(unsigned i)
{
    return i < 2 ? quarter_root(2 * i + 1) : factor_of(ntt_roots[i - 2]);
}

/* The scales and the roots of the first three layers meet the inverse's largest sums, and are
 * tested on every int32_t. The others are tested up to what the transform of c would reach if all
 * its terms had one position. */
static uint32_t largest_input_of_factor(unsigned i)
{
    unsigned first = 2 + FIRST_QUARTER_ROOTS;
    if (i < first || (i - first) % ROOTS_PER_QUARTER == 0)
        return 1u << 31;
    return (BACKEND_NARROW_MULTIPLY ? 48 : 38) * Q;
}

#endif
