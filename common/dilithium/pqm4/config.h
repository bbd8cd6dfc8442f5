/* Fixes the library to the one scheme that api.h and DILITHIUM_ONLY_SETTING name. The functions of
 * dilithium.h become static, and are inlined into those of pqm4's API. */
#ifndef DILITHIUM_PQM4_CONFIG_H
#define DILITHIUM_PQM4_CONFIG_H

#include "api.h"

#define DILITHIUM_ONLY_ALGORITHM                  \
    (!DILITHIUM_FIPS204     ? DILITHIUM_LEVEL     \
     : DILITHIUM_LEVEL == 2 ? DILITHIUM_ML_DSA_44 \
     : DILITHIUM_LEVEL == 3 ? DILITHIUM_ML_DSA_65 \
                            : DILITHIUM_ML_DSA_87)

#ifndef HAS_PREHASH
#define HAS_PREHASH false
#endif
#define HAS_SEED_SIGNER false
#define CHECKS_POINTERS false
#ifndef DILITHIUM_MATRIX_TABLE
#define HAS_TABLE false
#endif

/* `benchmarks.py --workspace` gives every operation a workspace of this size, in place of that of
 * the scheme's setting. The plan is then made at run time, as in the library. */
#ifdef DILITHIUM_WORKSPACE_BYTES
#undef DILITHIUM_ONLY_SETTING
#else
#define STACK_OF_PQM4_SCHEME /* See backend/stack_depth.h. */
#endif

#include "../base/compiler.h"
#define DILITHIUM_API ALWAYS_INLINE

#endif
