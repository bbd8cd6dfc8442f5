/* Tests the `ensures tested` of each contract in contracts/by_exhaustion.h, on every input that
 * its `requires` allows. Usage: exhaustive FUNCTION. */
#include <stdio.h>

#include "without_marks.h"

#include "dilithium/mldsa/products.h"

#include "scalar_bounds.h"

/* Counts the values of `a`, from -largest to largest, for which `holds` is false. The loop has no
 * branch, so that the compiler can try many values at once. */
#define COUNT_FAILURES(failures, largest, holds)           \
    for (uint32_t sign = 0; sign < 2; sign++) {            \
        uint32_t count = 0, end = (largest) + 1;           \
        for (uint32_t size = 0; size != end; size++) {     \
            int32_t a = (int32_t)(sign ? 0 - size : size); \
            count += !(holds);                             \
        }                                                  \
        failures += count;                                 \
    }
#define ALL_OF_INT32 (1u << 31)

static inline uint32_t size_of(int32_t x)
{
    return x < 0 ? 0 - (uint32_t)x : (uint32_t)x;
}

static inline bool reduce_holds(int32_t a)
{
    a = REDUCE_TAKES(a) ? a : 0;
    return size_of(reduce(a)) <= REDUCE_BOUND(size_of(a));
}

static inline bool lift_holds(int32_t a)
{
    int32_t result = lift(LIFT_TAKES(a) ? a : 0);
    return LIFT_GIVES(result);
}

static inline bool barrett_mul_holds(int32_t a, factor z)
{
    return size_of(barrett_mul(a, z)) <= BARRETT_BOUND(size_of(a));
}

int main(int argc, char **argv)
{
    const char *function = argc == 2 ? argv[1] : "";
    unsigned long long failures = 0;
    if (strcmp(function, "reduce") == 0) {
        COUNT_FAILURES(failures, ALL_OF_INT32, reduce_holds(a));
    } else if (strcmp(function, "lift") == 0) {
        COUNT_FAILURES(failures, ALL_OF_INT32, lift_holds(a));
    } else if (strcmp(function, "barrett_mul") == 0) {
        for (unsigned i = 0; i < FACTORS; i++) {
            factor z = factor_number(i);
            COUNT_FAILURES(failures, largest_input_of_factor(i), barrett_mul_holds(a, z));
        }
    } else if (strcmp(function, "powers_of_quarter_root") == 0) {
        for (unsigned part = 0; part < 4; part++) {
            int32_t powers[8];
            powers_of_quarter_root(powers, part);
            for (unsigned i = 0; i < 8; i++)
                failures += size_of(powers[i]) > POWER_BOUND;
        }
    } else {
        printf("there is no test of `%s`\n", function);
        return 2;
    }
    printf("the contract of %s fails for %llu inputs\n", function, failures);
    return failures != 0;
}
