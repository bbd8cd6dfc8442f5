/* How many bytes of dead stack are wiped after an operation on secrets. Every figure for that is in
 * this file, and docs/stack.md explains them.
 *
 * The wipe must cover the deepest chain of frames below an entry point, which depends on the core,
 * the compiler, its flags and what is built. It also adds to the stack that a call takes. So each
 * figure is the deepest chain that `make survey-wipe` finds for its row, plus a margin of at least
 * 32 bytes. (Clang's -O1 for ARMv6-M gets 24, since the limit of 640 bytes there leaves
 * no more.) `make check-wipe` checks any other build.
 *
 * A build says what it is, before it includes this file:
 *
 *   STACK_OF_PQM4_SCHEME  one algorithm in one setting, behind pqm4's API
 *   STACK_OF_EXPORT       the same inside pqm4, where the chain ends in pqm4's Keccak
 *   STACK_OF_SOFTWARE_AES Dilithium-AES in software, where it ends in the bit-sliced cipher
 *   STACK_OF_DS2          the multi-signature */
#ifndef DILITHIUM_BACKEND_STACK_DEPTH_H
#define DILITHIUM_BACKEND_STACK_DEPTH_H

#include "../base/options.h"
#include "backend.h"

/* The budgeted builds have no margin, because their stack limits leave no room for one. They need
 * none, because a test computes the chain of each. No macro tells -O1 from -O3, so our makefile
 * vouches for the flags, with DILITHIUM_BUDGETED_FLAGS. The builds are those of performance.md. */
#if !defined(DILITHIUM_BUDGETED_FLAGS) || !defined(STACK_OF_PQM4_SCHEME) || \
    defined(STACK_OF_EXPORT) || defined(PROFILE_HASHING) || __GNUC__ != 12 || __GNUC_MINOR__ != 2
#define IS_BUDGETED_BUILD 0
#elif defined(__ARM_FEATURE_DSP) && defined(DILITHIUM_PRIVATE_SIGNATURE_BUFFER)
#define IS_BUDGETED_BUILD (DILITHIUM_FIPS204 && DILITHIUM_ONLY_SETTING == DILITHIUM_TINY)
#elif defined(__ARM_FEATURE_DSP)
#define IS_BUDGETED_BUILD 1
#elif defined(DILITHIUM_ASSEMBLY) && !defined(DILITHIUM_PRIVATE_SIGNATURE_BUFFER)
#define IS_BUDGETED_BUILD \
    (DILITHIUM_ONLY_ALGORITHM == DILITHIUM_ML_DSA_44 && DILITHIUM_ONLY_SETTING == DILITHIUM_LOWMEM)
#else
#define IS_BUDGETED_BUILD 0
#endif

#if defined(__arm__) || (defined(__riscv) && __riscv_xlen == 32)
#define IS_SURVEYED_PROCESSOR 1
#else
#define IS_SURVEYED_PROCESSOR 0
#endif

/* The first row that fits counts. The survey names a row by its comment. */
#if IS_BUDGETED_BUILD && defined(STACK_OF_SOFTWARE_AES) && DILITHIUM_LEVEL == 5
#define DEFAULT_STACK_WIPE_BYTES 320 /* Budgeted, software AES at level 5 */
#elif IS_BUDGETED_BUILD && defined(STACK_OF_SOFTWARE_AES)
#define DEFAULT_STACK_WIPE_BYTES 312 /* Budgeted, software AES */
#elif IS_BUDGETED_BUILD && DILITHIUM_ONLY_SETTING == DILITHIUM_TINY
#define DEFAULT_STACK_WIPE_BYTES 232 /* Budgeted, tiny */
#elif IS_BUDGETED_BUILD && defined(__thumb2__)
#define DEFAULT_STACK_WIPE_BYTES 256 /* Budgeted, Cortex-M4 and M3 */
#elif IS_BUDGETED_BUILD
#define DEFAULT_STACK_WIPE_BYTES 320 /* Budgeted, Cortex-M0+ */

#elif !defined(__OPTIMIZE__) && defined(STACK_OF_DS2)
#define DEFAULT_STACK_WIPE_BYTES 3072 /* DS2, unoptimised */
#elif !defined(__OPTIMIZE__) && \
    (defined(STACK_OF_SOFTWARE_AES) || defined(DILITHIUM_FAST_KECCAK) || !IS_SURVEYED_PROCESSOR)
#define DEFAULT_STACK_WIPE_BYTES 8192 /* Unoptimised, with larger frames than the next */
#elif !defined(__OPTIMIZE__)
#define DEFAULT_STACK_WIPE_BYTES 5120 /* Unoptimised */
#elif !IS_SURVEYED_PROCESSOR
#define DEFAULT_STACK_WIPE_BYTES 3072 /* Another processor */
#elif defined(STACK_OF_SOFTWARE_AES) && !defined(BACKEND_AES_KERNEL)
#define DEFAULT_STACK_WIPE_BYTES 608 /* Software AES in C */
#elif defined(__riscv)
#define DEFAULT_STACK_WIPE_BYTES 480 /* RV32 */
#elif defined(__ARM_FEATURE_MVE)
#define DEFAULT_STACK_WIPE_BYTES 464 /* Helium */
#elif defined(STACK_OF_SOFTWARE_AES)
#define DEFAULT_STACK_WIPE_BYTES 400 /* Software AES in assembly */
#elif defined(STACK_OF_DS2) && defined(__thumb2__)
#define DEFAULT_STACK_WIPE_BYTES 416 /* DS2 */
#elif defined(STACK_OF_DS2)
#define DEFAULT_STACK_WIPE_BYTES 464 /* DS2 without Thumb-2 */
#elif defined(STACK_OF_EXPORT) && defined(__ARM_ARCH_7EM__) && !defined(__clang__)
#define DEFAULT_STACK_WIPE_BYTES 304 /* The export, by GCC for ARMv7E-M */
#elif defined(__clang__) && !defined(__thumb2__)
#define DEFAULT_STACK_WIPE_BYTES 512 /* Clang without Thumb-2 */
#elif defined(DILITHIUM_FAST_KECCAK) && !defined(__thumb2__)
#define DEFAULT_STACK_WIPE_BYTES 392 /* The fast Keccak without Thumb-2 */
#else
#define DEFAULT_STACK_WIPE_BYTES 376 /* Any other Arm build */
#endif

/* The user's figure overrules all of ours. It is rounded up to the alignment of the stack, so that
 * the compiler need not pad the wipe's frame with bytes that nothing writes. */
#if defined(DILITHIUM_STACK_WIPE_BYTES) && defined(__riscv)
#define STACK_WIPE_BYTES (((DILITHIUM_STACK_WIPE_BYTES) + 15) / 16 * 16)
#elif defined(DILITHIUM_STACK_WIPE_BYTES)
#define STACK_WIPE_BYTES (((DILITHIUM_STACK_WIPE_BYTES) + 7) / 8 * 8)
#else
#define STACK_WIPE_BYTES DEFAULT_STACK_WIPE_BYTES
#endif

#endif
