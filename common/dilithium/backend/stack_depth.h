/* How many bytes of dead stack are wiped after an operation on secrets. Every figure for that is in
 * this file, and docs/stack.md explains them.
 *
 * The wipe must cover the deepest chain of frames below an entry point, which depends on the core,
 * the compiler, its flags and what is built. It also adds to the stack that a call takes. So each
 * figure is the deepest chain that `make survey-wipe` finds for its row, plus a margin of 32 bytes.
 * `make check-wipe` checks any other build.
 *
 * A build that is not the plain library says so before it includes this file:
 *
 *   DILITHIUM_STACK_OF_SCHEME_        one algorithm in one setting, behind pqm4's API
 *   DILITHIUM_STACK_OF_SOFTWARE_AES_  Dilithium-AES, whose chain ends in the bit-sliced cipher
 *   DILITHIUM_STACK_OF_DS2_           the multi-signature */
#ifndef DILITHIUM_BACKEND_STACK_DEPTH_H
#define DILITHIUM_BACKEND_STACK_DEPTH_H

#include "../base/options.h"
#include "backend.h"

/* The cipher and the small Keccak have larger frames than the usual Keccak, and Clang makes larger
 * ones than GCC. */
#if defined(DILITHIUM_STACK_OF_SOFTWARE_AES_) || defined(DILITHIUM_SMALL_CODE) || defined(__clang__)
#define IS_USUAL_BUILD 0
#else
#define IS_USUAL_BUILD 1
#endif
#if defined(DILITHIUM_STACK_OF_SCHEME_)
#define IS_SCHEME_BY_GCC IS_USUAL_BUILD
#else
#define IS_SCHEME_BY_GCC 0
#endif

/* The first row that fits counts. The survey names a row by its comment. */
#if !defined(__OPTIMIZE__)
#define DEFAULT_STACK_WIPE_BYTES 8192 /* Unoptimised */
#elif !defined(__arm__) && !(defined(__riscv) && __riscv_xlen == 32)
#define DEFAULT_STACK_WIPE_BYTES 3072 /* Another processor */
#elif defined(DILITHIUM_STACK_OF_SOFTWARE_AES_) && !defined(BACKEND_AES_KERNEL)
#define DEFAULT_STACK_WIPE_BYTES 640 /* Software AES in C */
#elif defined(__clang__) && defined(__arm__) && !defined(__thumb2__)
#define DEFAULT_STACK_WIPE_BYTES 520 /* Clang without Thumb-2 */
#elif defined(DILITHIUM_STACK_OF_DS2_) || defined(__riscv)
#define DEFAULT_STACK_WIPE_BYTES 480 /* DS2, or RV32 */
#elif IS_SCHEME_BY_GCC && (defined(__thumb2__) || DILITHIUM_ONLY_SETTING == DILITHIUM_LOWMEM)
#define DEFAULT_STACK_WIPE_BYTES 304 /* A scheme by GCC; without Thumb-2, in the middle setting */
#elif !defined(__thumb2__)
#define DEFAULT_STACK_WIPE_BYTES 424 /* Any other build without Thumb-2 */
#elif IS_USUAL_BUILD
#define DEFAULT_STACK_WIPE_BYTES 368 /* The library, by GCC for Thumb-2 */
#else
#define DEFAULT_STACK_WIPE_BYTES 408 /* Any other build for Thumb-2 */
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
