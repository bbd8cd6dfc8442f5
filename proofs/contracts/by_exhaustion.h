/* Functions of one number, whose results are small only because large terms cancel. Intervals
 * cannot see that. So Eva proves that each is safe, and exhaustive.c tests the `ensures` that is
 * named `tested` on every input that the contract allows. */
#include "../scalar_bounds.h"

/*@ requires REDUCE_TAKES(a);
    assigns \nothing;
    ensures tested: -REDUCE_BOUND(\abs(a)) <= \result <= REDUCE_BOUND(\abs(a)); */
static inline int32_t reduce(int32_t a);

/* In each of these 511 ranges the quotient is one number. Together they have all that it takes. */
static void prove_reduce(void)
{
    for (int32_t quotient = -255; quotient <= 255; quotient++)
        reduce(quotient * (1 << 23) - (1 << 22) + (int32_t)ANY_UP_TO((1 << 23) - 1));
}

/*@ assigns \nothing;
    ensures tested: LIFT_TAKES(a) ==> LIFT_GIVES(\result); */
static inline int32_t lift(int32_t a);

static void prove_lift(void)
{
    lift(Frama_C_int_interval(INT32_MIN, -1));
    lift(Frama_C_int_interval(0, INT32_MAX));
}

/* The tested factors, each in a place that its ratio gives, so that one comparison finds it. */
#define PLACE_OF(z) ((uint32_t)z.ratio % 3726)
static struct {
    factor z;
    uint32_t largest_input;
} tested[3726];

static void list_the_factors(void)
{
    for (unsigned i = 0; i < FACTORS; i++) {
        factor z = factor_number(i);
        tested[PLACE_OF(z)].z = z;
        tested[PLACE_OF(z)].largest_input = largest_input_of_factor(i);
    }
}

/*@ requires z.ratio != 0;
    requires z.ratio == tested[PLACE_OF(z)].z.ratio && z.value == tested[PLACE_OF(z)].z.value;
    requires \abs(a) <= tested[PLACE_OF(z)].largest_input;
    assigns \nothing;
    ensures tested: -BARRETT_BOUND(\abs(a)) <= \result <= BARRETT_BOUND(\abs(a)); */
static inline int32_t barrett_mul(int32_t a, factor z);

static void prove_barrett_mul(void)
{
    list_the_factors();
    for (unsigned i = 0; i < FACTORS; i++)
        barrett_mul(ANY_INT32, factor_number(i));
}

/*@ requires part < 4 && WRITABLE(powers, 8);
    assigns ALL(powers, 8);
    ensures WRITTEN(powers, 8);
    ensures tested: AT_MOST(powers, 8, POWER_BOUND); */
static inline void powers_of_quarter_root(int32_t powers[8], unsigned part);

static void prove_powers_of_quarter_root(void)
{
    list_the_factors();
    for (unsigned part = 0; part < 4; part++)
        powers_of_quarter_root(UNKNOWN(int32_t, 8), part);
}
