/* The parameter sets, and the bounds and sizes that follow from them. */
#ifndef DS2_SETS_H
#define DS2_SETS_H

#include "../include/ds2.h"
#include "core.h"

enum {
    ROW_BYTES = PACKED_BYTES(Q_BITS), /* a polynomial of a key part or a commitment */
    R_WIDTH_BITS = 13,                /* r has the width 2^13 */
    R_COLUMNS_PER_K = 14,
    PK_RHO = 1, /* public key: | parties | rho | t1 | */
    PK_T1 = PK_RHO + DS2_SEED_BYTES
};

ALWAYS_INLINE bool is_set(unsigned set)
{
    return set == 44 || set == 65 || set == 87;
}

ALWAYS_INLINE bool is_group(unsigned parties)
{
    return parties >= DS2_MIN_PARTIES && parties <= DS2_MAX_PARTIES;
}

ALWAYS_INLINE bool is_member(unsigned party, unsigned parties)
{
    return party >= 1 && party <= parties;
}

/* k, l, eta, tau and the length of c~ are those of ML-DSA. */
ALWAYS_INLINE const parameters *ring_of(unsigned set)
{
    return parameters_of(
        DS2_BY_SET(set, DILITHIUM_ML_DSA_44, DILITHIUM_ML_DSA_65, DILITHIUM_ML_DSA_87));
}

/* Of [A | I], and so the polynomials of s, y and z. */
ALWAYS_INLINE unsigned columns(const parameters *p)
{
    return (unsigned)p->k + p->l;
}

/* e, where the mask y has the width sigma = 2^e. */
ALWAYS_INLINE unsigned width_bits(unsigned set)
{
    return set == 44 ? 15 : 16;
}

/* T, the bound on |c s|. */
ALWAYS_INLINE uint32_t shift_bound(unsigned set)
{
    return DS2_BY_SET(set, 520u, 1250u, 880u);
}

/* Of a coefficient of one party's z. */
ALWAYS_INLINE unsigned response_bits(unsigned set)
{
    return width_bits(set) + 4;
}

/* Of a coefficient of the signature: ceil(log4 parties) more. */
ALWAYS_INLINE unsigned signature_bits(unsigned set, unsigned parties)
{
    return response_bits(set) + (parties > 4 ? 2 : 1);
}

/* The bounds are on squared norms, and equality passes. All are below 2^50. */

/* B^2, for one party's z. */
ALWAYS_INLINE uint64_t response_bound(unsigned set)
{
    return (uint64_t)(384 * columns(ring_of(set))) << 2 * width_bits(set);
}

/* Bn^2, for the signature's z; the second term covers c t0. */
ALWAYS_INLINE uint64_t signature_bound(unsigned set, unsigned parties)
{
    const parameters *p = ring_of(set);
    return parties * response_bound(set) + ((uint64_t)p->tau * p->k << 31);
}

/* parties Br^2, for the sum of that many r. */
ALWAYS_INLINE uint64_t randomness_bound(const parameters *p, unsigned parties)
{
    return (uint64_t)(4032u * p->k * parties) << 2 * R_WIDTH_BITS;
}

size_t ds2_size(ds2_object object, unsigned set, unsigned parties)
{
    if (!is_set(set) || !is_group(parties))
        return 0;
    switch (object) {
    case DS2_SIZE_WORKSPACE:
        return DS2_WORKSPACE_BYTES(set);
    case DS2_SIZE_PUBLIC_KEY:
        return DS2_PUBLIC_KEY_BYTES(set);
    case DS2_SIZE_KEY_PART:
        return DS2_KEY_PART_BYTES(set);
    case DS2_SIZE_COMMITMENT:
        return DS2_COMMITMENT_BYTES(set);
    case DS2_SIZE_RESPONSE:
        return DS2_RESPONSE_BYTES(set);
    case DS2_SIZE_SIGNATURE:
        return DS2_SIGNATURE_BYTES(set, parties);
    }
    return 0;
}

#endif
