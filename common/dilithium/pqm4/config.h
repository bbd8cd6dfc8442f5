/* Fixes the library to one scheme, from its api.h and DILITHIUM_ONLY_SETTING, and makes the
 * library's functions part of their callers here. */
#ifndef DILITHIUM_PQM4_CONFIG_H
#define DILITHIUM_PQM4_CONFIG_H

#define DILITHIUM_ONLY_ALGORITHM                  \
    (!DILITHIUM_FIPS204     ? DILITHIUM_LEVEL     \
     : DILITHIUM_LEVEL == 2 ? DILITHIUM_ML_DSA_44 \
     : DILITHIUM_LEVEL == 3 ? DILITHIUM_ML_DSA_65 \
                            : DILITHIUM_ML_DSA_87)

#ifndef HAS_PREHASH
#define HAS_PREHASH false
#endif
#define CHECKS_POINTERS false
#ifndef DILITHIUM_MATRIX_TABLE
#define HAS_TABLE false
#endif

#include "../base.h"
#define DILITHIUM_API STEP
#include "../config.h"

/* The stack limits leave room for just what the frames need in the builds that they are set for:
 * GCC at -O2 or -O3. Clang, -Os, -O0 and another product for c s clear the generous default of
 * wipe.h. -O1 cannot be told from these, and needs 256 for `tiny` too. */
#if !defined(DILITHIUM_STACK_WIPE_BYTES) && defined(__thumb__) && FOR_SPEED && \
    !defined(__clang__) && !defined(DILITHIUM_SMALL_PRODUCT)
#if defined(__ARM_FEATURE_DSP) && DILITHIUM_ONLY_SETTING == DILITHIUM_TINY
#define DILITHIUM_STACK_WIPE_BYTES 232
#elif defined(__thumb2__)
#define DILITHIUM_STACK_WIPE_BYTES 256
#else
#define DILITHIUM_STACK_WIPE_BYTES 320
#endif
#endif

#endif
