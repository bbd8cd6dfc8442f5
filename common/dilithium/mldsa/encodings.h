/* Where the parts of keys and signatures lie: FIPS 204 section 7.2.
 *
 * The standard decodes a whole key or signature before it starts. Here nothing is decoded in
 * advance. A part is unpacked from its place whenever it is needed, and these functions give the
 * places, as offsets in bytes. */
#ifndef DILITHIUM_MLDSA_ENCODINGS_H
#define DILITHIUM_MLDSA_ENCODINGS_H

#include "../base/parameters.h"

/* pkEncode and pkDecode, algorithms 22 and 23:  | rho | t1 | */

ALWAYS_INLINE unsigned pk_t1(unsigned row)
{
    return SEED_BYTES + row * PACKED_BYTES(T1_BITS);
}

ALWAYS_INLINE unsigned pk_bytes(const parameters *p)
{
    return pk_t1(p->k);
}

/* skEncode and skDecode, algorithms 24 and 25:  | rho | K | tr | s1 | s2 | t0 | */

enum { SK_K = SEED_BYTES, SK_TR = 2 * SEED_BYTES };

ALWAYS_INLINE unsigned tr_bytes(const parameters *p)
{
    return p->tr_bytes;
}

/* The rows of s2 follow, from column l on. */
ALWAYS_INLINE unsigned sk_s1(const parameters *p, unsigned column)
{
    return SK_TR + tr_bytes(p) + column * PACKED_BYTES(eta_bits(p));
}

ALWAYS_INLINE unsigned sk_t0(const parameters *p, unsigned row)
{
    return p->sk_t0 + row * PACKED_BYTES(D);
}

ALWAYS_INLINE unsigned sk_bytes(const parameters *p)
{
    return sk_t0(p, p->k);
}

/* sigEncode and sigDecode, algorithms 26 and 27:  | c~ | z | h |
 * HintBitPack, algorithm 20, writes h as:         | omega positions | k running counts | */

ALWAYS_INLINE unsigned ctilde_bytes(const parameters *p)
{
    return p->ctilde_bytes;
}

ALWAYS_INLINE unsigned sig_z(const parameters *p, unsigned column)
{
    return ctilde_bytes(p) + column * PACKED_BYTES(p->z_bits);
}

ALWAYS_INLINE unsigned sig_hints(const parameters *p)
{
    return p->sig_hints;
}

ALWAYS_INLINE unsigned hint_bytes(const parameters *p)
{
    return (unsigned)p->omega + p->k;
}

ALWAYS_INLINE unsigned sig_bytes(const parameters *p)
{
    return p->sig_bytes;
}

/* dilithium.h quotes the sizes of table 2. They must be those that the layouts above add up to. */
#define ASSERT_SIZES(algorithm, k, l, eta, tau, omega, z_bits, w1_values, lambda, fips)        \
    STATIC_ASSERT(public_key_size_of_##algorithm, DILITHIUM_PUBLIC_KEY_BYTES(algorithm) ==     \
                                                      SEED_BYTES + k * PACKED_BYTES(T1_BITS)); \
    STATIC_ASSERT(secret_key_size_of_##algorithm,                                              \
                  DILITHIUM_SECRET_KEY_BYTES(algorithm) ==                                     \
                      SK_T0(k, l, eta, fips) + k * PACKED_BYTES(D));                           \
    STATIC_ASSERT(signature_size_of_##algorithm,                                               \
                  DILITHIUM_SIGNATURE_BYTES(algorithm) ==                                      \
                      SIG_HINTS(l, z_bits, lambda, fips) + omega + k);
PARAMETER_SETS(ASSERT_SIZES)

STATIC_ASSERT(seeds_are_as_published, DILITHIUM_SEED_BYTES == SEED_BYTES &&
                                          DILITHIUM_RND_BYTES == SEED_BYTES &&
                                          DILITHIUM_MU_BYTES == MU_BYTES);

#endif
