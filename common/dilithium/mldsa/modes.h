/* How much of the product A v is in RAM at once. Each mode takes more RAM than the one before it,
 * and is faster. The vector v is s1 in key generation, y in signing and z in verification.
 *
 *                     rows   in signing, y is                     and A is
 *   MODE_QUARTERS     1      kept in the signature buffer (!)     sampled again
 *   MODE_ONE_ROW      1      expanded again for every row         sampled again
 *   MODE_ALL_ROWS     k      expanded again for z                 sampled again
 *   MODE_KEPT_MATRIX  k      kept, packed and transformed         kept, at 24 bits
 *
 * MODE_QUARTERS transforms a polynomial of v a quarter at a time, and so needs v at hand in packed
 * form. Signing uses it only if the user has declared that nobody can read the signature buffer.
 * MODE_KEPT_MATRIX is for signing alone, since no other operation uses A twice. */
#ifndef DILITHIUM_MLDSA_MODES_H
#define DILITHIUM_MLDSA_MODES_H

#include "../base/options.h"

enum { MODE_QUARTERS, MODE_ONE_ROW, MODE_ALL_ROWS, MODE_KEPT_MATRIX };

#ifdef DILITHIUM_PRIVATE_SIGNATURE_BUFFER
#define TINY_SIGN_MODE MODE_QUARTERS
#else
#define TINY_SIGN_MODE MODE_ONE_ROW
#endif

/* The mode that each of the three settings gives to key generation and verification. */
#define KEY_MODE(setting) ((unsigned)((setting)-DILITHIUM_TINY + MODE_QUARTERS))

/* The mode that it gives to signing. */
#define SIGN_MODE(setting)                                   \
    ((unsigned)((setting) == DILITHIUM_TINY ? TINY_SIGN_MODE \
                                            : (setting)-DILITHIUM_TINY + MODE_ONE_ROW))

#endif
