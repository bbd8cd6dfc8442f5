/* What the proofs of single functions share.
 *
 * Below each contract, a function prove_NAME lists the cases that the contract allows: each level,
 * each length, each way in which the buffers may overlap. It calls NAME on memory about which
 * nothing is known, not even that it is initialised. Frama-C then assumes the contract's `requires`
 * and nothing else, follows the real code, and checks the `assigns` and the `ensures`.
 *
 * Each object has exactly the size that the contract asks for. So an access beyond it is an alarm,
 * even a copy whose result is never used. */
#ifndef PROOFS_CASES_H
#define PROOFS_CASES_H

enum { SETS = 6 };
static const parameters *sets[SETS];

static void list_the_sets(void)
{
    const dilithium_algorithm all[SETS] = {DILITHIUM_ML_DSA_44, DILITHIUM_ML_DSA_65,
                                           DILITHIUM_ML_DSA_87, DILITHIUM_ROUND3_2,
                                           DILITHIUM_ROUND3_3,  DILITHIUM_ROUND3_5};
    for (unsigned i = 0; i < SETS; i++)
        sets[i] = parameters_of(all[i]);
}

#define FOR_EACH_SET(p) \
    for (const parameters **each = sets, *p; each != sets + SETS && (p = *each) != NULL; each++)

/* These cover the same six sooner: p is any of the sets that agree in something, and Eva follows
 * those at once. That is precise enough for a function that depends on nothing else of p. */
#define FOR_EACH_GROUP(p, count, any_of_group) \
    for (const parameters **each = sets, *p;   \
         each != sets + count && (p = any_of_group((unsigned)(each - sets))) != NULL; each++)
#define FOR_EACH_LEVEL(p) FOR_EACH_GROUP(p, 3, any_set_of_level)
#define FOR_EACH_ETA(p) FOR_EACH_GROUP(p, 2, any_set_with_eta)
#define FOR_EACH_GAMMA(p) FOR_EACH_GROUP(p, 2, any_set_with_gamma)

#define ANY_UP_TO(most) Frama_C_unsigned_int_interval(0, most)

static const parameters *any_set_of_level(unsigned level)
{
    return sets[level + ANY_UP_TO(1) * (SETS / 2)];
}

static const parameters *any_set_with_eta(unsigned is_4)
{
    return any_set_of_level(is_4 ? 1 : 2 * ANY_UP_TO(1));
}

static const parameters *any_set_with_gamma(unsigned is_large)
{
    return any_set_of_level(is_large ? 1 + ANY_UP_TO(1) : 0);
}

/*@ assigns ALL(bytes, size); */
void may_write(uint8_t *bytes, size_t size);

/* Returns a new object of `count` elements, in which each byte has any value, or none yet. */
#define UNKNOWN(type, count) ((type *)unknown_bytes((count) * sizeof(type)))

static void *unknown_bytes(size_t size)
{
    uint8_t *bytes = new_object(size);
    may_write(bytes, size);
    return bytes;
}

static operation *unknown_operation(const parameters *p)
{
    operation *op = UNKNOWN(operation, 1);
    op->p = p;
    return op;
}

#define ANY_SET sets[ANY_UP_TO(SETS - 1)]
#define ANY_INT32 Frama_C_int_interval(INT32_MIN, INT32_MAX)

#endif
