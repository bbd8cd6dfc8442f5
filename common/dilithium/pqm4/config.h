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

#define DILITHIUM_PQM4_API_ONLY_
#if !defined(DILITHIUM_MATRIX_TABLE) && !defined(DILITHIUM_NO_TABLES)
#define DILITHIUM_NO_TABLES
#endif

/* `benchmarks.py --workspace` gives every operation a workspace of this size, in place of that of
 * the scheme's setting. The plan is then made at run time, as in the library. */
#ifdef DILITHIUM_WORKSPACE_BYTES
#undef DILITHIUM_ONLY_SETTING
#else
#define DILITHIUM_STACK_OF_SCHEME_ /* See backend/stack_depth.h. */
#endif

#include "../base/compiler.h"
/* A scheme defines only the functions that it calls. GCC warns of the other declarations at the end
 * of the translation unit, so the pragma cannot be kept to dilithium.h. */
#if defined(__GNUC__)
#pragma GCC diagnostic ignored "-Wunused-function"
#endif
#define DILITHIUM_API ALWAYS_INLINE
#define DILITHIUM_DATA_ static
#define DILITHIUM_DATA_DEFINITION_ static

#endif
