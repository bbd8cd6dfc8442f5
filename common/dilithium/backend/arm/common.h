/* What the back ends for 32-bit Arm share. */
#ifndef DILITHIUM_BACKEND_ARM_COMMON_H
#define DILITHIUM_BACKEND_ARM_COMMON_H

#include "../../base/symbols.h"

/* The kernels are little-endian Thumb code for ARMv6 or later. They borrow r9, where Clang's -frwpi
 * keeps the address of the program's data for interrupt handlers too. */
#if defined(DILITHIUM_ASSEMBLY) && defined(__thumb__) && !defined(__ARM_BIG_ENDIAN) && \
    !(defined(__ARM_ARCH) && __ARM_ARCH < 6) && !defined(__ARM_RWPI)
#define ARM_USES_KERNELS
#define BACKEND_HAS_KERNELS 1
#endif

#if defined(__ARM_FEATURE_UNALIGNED) && !defined(__ARM_BIG_ENDIAN)
#define BACKEND_UNALIGNED_WORDS 1
#endif

/* GCC 12 counts the load of a Helium constant as shorter than it is. It then emits short branches
 * that do not reach, and the assembler stops. Without the vectoriser there are no such loads. */
#if !defined(__ASSEMBLER__) && defined(__ARM_FEATURE_MVE) && __GNUC__ == 12
#pragma GCC optimize("no-tree-loop-vectorize", "no-tree-slp-vectorize")
#endif

#if !defined(__ASSEMBLER__) && defined(__GNUC__)
#include "wipe_registers.h"
#endif

#endif
