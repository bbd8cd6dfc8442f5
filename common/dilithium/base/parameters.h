/* The parameter sets of FIPS 204 table 1, under the standard's names. */
#ifndef DILITHIUM_BASE_PARAMETERS_H
#define DILITHIUM_BASE_PARAMETERS_H

#include "assertions.h"
#include "options.h"

#define Q INT32_C(8380417) /* 2^23 - 2^13 + 1 */

enum {
    N = 256,
    QUARTER = N / 4,
    Q_BITS = 23, /* bitlen(q - 1) */
    D = 13,      /* the bits that are dropped from t */
    T1_BITS = Q_BITS - D,
    SEED_BYTES = 32,      /* xi, rho, K and rnd */
    RHO_PRIME_BYTES = 64, /* rho' and rho'' */
    MU_BYTES = 64,
    MAX_CONTEXT_BYTES = 255,
    /* Appendix C allows signing to give up after 821 attempts or more, by NIST's errata. A valid
     * key gets that far with a chance below 2^-256. The bound ends the loop for a malformed key. */
    MAX_ATTEMPTS = 1000,
    /* The largest over all sets; the assertions below hold these to the table. */
    MAX_K = 8,
    MAX_TAU = 60,
    MAX_HINT_BYTES = 84,
    MAX_CTILDE_BYTES = 64,
    MAX_TR_BYTES = 64
};

/* The size of a polynomial that is packed at so many bits a coefficient. */
#define PACKED_BYTES(bits) (N / 8 * (bits))

typedef struct {
    uint8_t k, l, eta, tau, omega;
    uint8_t z_bits;    /* 1 + bitlen(gamma1 - 1), so gamma1 = 2^(z_bits - 1) */
    uint8_t w1_values; /* (q - 1) / (2 gamma2): a coefficient of w1 is below this */
    uint8_t lambda;    /* the collision strength, in bytes and not in bits */
    bool fips;         /* true for FIPS 204, and false for Dilithium round 3.1 */

    /* These follow from the above. Looking them up takes less code than computing them. */
    uint8_t beta, eta_bits, w1_bits, tr_bytes, ctilde_bytes;
    uint16_t sig_hints, sig_bytes; /* where h starts in a signature, and its length */
    uint16_t sk_t0;                /* where t0 starts in a secret key */
    int32_t gamma2;
} parameters;

/* Table 1, with the first columns of the struct above. Round 3.1 has the same figures. */
/* clang-format off */
#define PARAMETER_SETS(ROW)                                      \
    ROW(DILITHIUM_ML_DSA_44, 4, 4, 2, 39, 80, 18, 44, 16, true)  \
    ROW(DILITHIUM_ML_DSA_65, 6, 5, 4, 49, 55, 20, 16, 24, true)  \
    ROW(DILITHIUM_ML_DSA_87, 8, 7, 2, 60, 75, 20, 16, 32, true)  \
    ROW(DILITHIUM_ROUND3_2,  4, 4, 2, 39, 80, 18, 44, 16, false) \
    ROW(DILITHIUM_ROUND3_3,  6, 5, 4, 49, 55, 20, 16, 24, false) \
    ROW(DILITHIUM_ROUND3_5,  8, 7, 2, 60, 75, 20, 16, 32, false)
/* clang-format on */

#define ASSERT_LIMITS(algorithm, k, l, eta, tau, omega, z_bits, w1_values, lambda, fips) \
    STATIC_ASSERT(limits_cover_##algorithm, k <= MAX_K && l <= k && tau <= MAX_TAU &&    \
                                                omega + k <= MAX_HINT_BYTES &&           \
                                                2 * lambda <= MAX_CTILDE_BYTES);         \
    STATIC_ASSERT(kappa_fits_two_bytes_in_##algorithm, MAX_ATTEMPTS *l <= UINT16_MAX);   \
    STATIC_ASSERT(header_has_the_shape_of_##algorithm,                                   \
                  DILITHIUM_K_(algorithm) == k && DILITHIUM_L_(algorithm) == l &&        \
                      DILITHIUM_Z_BITS_(algorithm) == z_bits);
PARAMETER_SETS(ASSERT_LIMITS)

/* bitlen(2 eta), the width of a packed coefficient of s1 or s2; and that of one in w1Encode. */
#define ETA_BITS(eta) ((eta) == 2 ? 3 : 4)
#define W1_BITS(w1_values) ((w1_values) == 44 ? 6 : 4)
/* Round 3.1 has 32 bytes for both tr and c~. mldsa/encodings.h draws the layouts. */
#define TR_BYTES(fips) ((fips) ? 64 : 32)
#define CTILDE_BYTES(lambda, fips) ((fips) ? 2 * (lambda) : 32)
#define SIG_HINTS(l, z_bits, lambda, fips) (CTILDE_BYTES(lambda, fips) + (l)*PACKED_BYTES(z_bits))
#define SK_T0(k, l, eta, fips) \
    (2 * SEED_BYTES + TR_BYTES(fips) + ((l) + (k)) * PACKED_BYTES(ETA_BITS(eta)))

/* clang-format off */
#define DEFINE_SET(algorithm, k, l, eta, tau, omega, z_bits, w1_values, lambda, fips)             \
    static const parameters set_of_##algorithm = {                                                \
        k, l, eta, tau, omega, z_bits, w1_values, lambda, fips,                                   \
        tau * eta, ETA_BITS(eta), W1_BITS(w1_values), TR_BYTES(fips), CTILDE_BYTES(lambda, fips), \
        SIG_HINTS(l, z_bits, lambda, fips), SIG_HINTS(l, z_bits, lambda, fips) + omega + k,       \
        SK_T0(k, l, eta, fips), (Q - 1) / (2 * w1_values)};
/* clang-format on */

/* Returns NULL for an algorithm that is unknown, or left out of this build. */
INLINE_FOR_SPEED const parameters *parameters_of(dilithium_algorithm algorithm)
{
    PARAMETER_SETS(DEFINE_SET) /* As six objects, so that a build keeps only those that it uses. */
#ifdef DILITHIUM_ONLY_ALGORITHM
    if (algorithm != DILITHIUM_ONLY_ALGORITHM)
        return NULL;
#endif
    return algorithm == DILITHIUM_ML_DSA_44   ? &set_of_DILITHIUM_ML_DSA_44
           : algorithm == DILITHIUM_ML_DSA_65 ? &set_of_DILITHIUM_ML_DSA_65
           : algorithm == DILITHIUM_ML_DSA_87 ? &set_of_DILITHIUM_ML_DSA_87
           : algorithm == DILITHIUM_ROUND3_2  ? &set_of_DILITHIUM_ROUND3_2
           : algorithm == DILITHIUM_ROUND3_3  ? &set_of_DILITHIUM_ROUND3_3
           : algorithm == DILITHIUM_ROUND3_5  ? &set_of_DILITHIUM_ROUND3_5
                                              : NULL;
}

/* A function that is not inlined takes the parameters first, and opens with this. In a build of one
 * algorithm it sets p to the only value that p can have, so that the compiler sees constants. In
 * any other build it does nothing. */
#ifdef DILITHIUM_ONLY_ALGORITHM
#define FIX_PARAMETERS(p) ((p) = parameters_of(DILITHIUM_ONLY_ALGORITHM))
#else
#define FIX_PARAMETERS(p) ((void)0)
#endif

ALWAYS_INLINE int32_t gamma1(const parameters *p)
{
    return INT32_C(1) << (p->z_bits - 1);
}

ALWAYS_INLINE int32_t gamma2(const parameters *p)
{
    return p->gamma2;
}

ALWAYS_INLINE int32_t beta(const parameters *p)
{
    return p->beta;
}

ALWAYS_INLINE unsigned eta_bits(const parameters *p)
{
    return p->eta_bits;
}

ALWAYS_INLINE unsigned w1_bits(const parameters *p)
{
    return p->w1_bits;
}

#endif
