/* What the proofs of single functions share.
 *
 * Below each contract, a function prove_NAME lists the cases that the contract allows: each level,
 * each length, each way in which the buffers may overlap. It calls NAME on memory about which
 * nothing is known, not even that it is initialised. Frama-C then assumes the contract's `requires`
 * and nothing else, follows the real code, and checks the `assigns` and the `ensures`. */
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

/* This covers the same six in half the time: p is either version of a level, and Eva follows both
 * at once. It is precise enough for a function that reads nothing in which the two differ. */
#define FOR_EACH_LEVEL(p)                    \
    for (const parameters **each = sets, *p; \
         each != sets + SETS / 2 && (p = each[ANY_UP_TO(1) * (SETS / 2)]) != NULL; each++)

/*@ assigns ALL(bytes, size); */
void may_write(uint8_t *bytes, size_t size);

/* Declares `name`, a pointer to memory in which each byte has any value, or none yet. */
#define UNKNOWN(type, name, size)     \
    uint8_t bytes_of_##name[size];    \
    may_write(bytes_of_##name, size); \
    type *name = (type *)bytes_of_##name

/* Larger than any one argument, for a case in which only the contract limits what is touched. */
enum { PLENTY = 1 << 16 };

#define ANY_INT32 Frama_C_int_interval(INT32_MIN, INT32_MAX)
#define ANY_UP_TO(most) Frama_C_unsigned_int_interval(0, most)

#endif
