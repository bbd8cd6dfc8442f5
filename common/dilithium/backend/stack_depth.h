/* How many bytes of dead stack are wiped after an operation on secrets. Every figure for that is in
 * this file.
 *
 * The wipe must cover the deepest chain of frames below an entry point, which depends on the core,
 * the compiler and what is built. It also adds to the stack that a call takes, so it is no deeper
 * than it has to be. The tests compute the chain from the linked image, for GCC and Clang.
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

/* The stack limits of the pqm4 schemes leave room for just what the frames need in the builds that
 * they were set for: GCC at -O2 or -O3, with the default method for c s. No macro tells -O1 from
 * those, and there `tiny` needs 256 too. */
#if BUILT_FOR_SPEED && !defined(__clang__) && !defined(DILITHIUM_SMALL_PRODUCT)
#define IS_BUDGETED_BUILD 1
#else
#define IS_BUDGETED_BUILD 0
#endif

#if defined(DILITHIUM_STACK_WIPE_BYTES) /* The user's figure overrules all of ours. */
#define STACK_WIPE_BYTES DILITHIUM_STACK_WIPE_BYTES
#elif !defined(__arm__) || !defined(__OPTIMIZE__)
#define STACK_WIPE_BYTES 3072

#elif defined(STACK_OF_DS2)
#define STACK_WIPE_BYTES 416
#elif defined(STACK_OF_EXPORT) && defined(__ARM_FEATURE_DSP) && !defined(__clang__)
#define STACK_WIPE_BYTES 288
#elif defined(STACK_OF_SOFTWARE_AES) && !defined(BACKEND_AES_KERNEL)
#define STACK_WIPE_BYTES 608
#elif defined(STACK_OF_SOFTWARE_AES) && IS_BUDGETED_BUILD
#define STACK_WIPE_BYTES 304

#elif defined(STACK_OF_PQM4_SCHEME) && IS_BUDGETED_BUILD && defined(__thumb__)
#if defined(__ARM_FEATURE_DSP) && DILITHIUM_ONLY_SETTING == DILITHIUM_TINY
#define STACK_WIPE_BYTES 232
#elif defined(__thumb2__)
#define STACK_WIPE_BYTES 256
#else
#define STACK_WIPE_BYTES 320
#endif

#elif defined(__clang__) && !defined(__thumb2__)
#define STACK_WIPE_BYTES 480
#else
#define STACK_WIPE_BYTES 352
#endif

#endif
