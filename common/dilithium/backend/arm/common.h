/* What the back ends for 32-bit Arm share. */
#ifndef DILITHIUM_BACKEND_ARM_COMMON_H
#define DILITHIUM_BACKEND_ARM_COMMON_H

#include "../../base/symbols.h"

/* The kernels are little-endian Thumb code. */
#if defined(DILITHIUM_ASSEMBLY) && defined(__thumb__) && !defined(__ARM_BIG_ENDIAN)
#define ARM_USES_KERNELS
#endif

#if defined(__ARM_FEATURE_UNALIGNED) && !defined(__ARM_BIG_ENDIAN)
#define BACKEND_UNALIGNED_WORDS 1
#endif

#if !defined(__ASSEMBLER__) && defined(__GNUC__) && defined(__arm__)
#include "../../base/compiler.h"

ALWAYS_INLINE void arm_wipe_registers(void)
{
    __asm__ volatile(".syntax unified\n"
                     "movs r0, #0\n movs r1, #0\n movs r2, #0\n movs r3, #0\n mov r12, r0"
                     :
                     :
                     : "r0", "r1", "r2", "r3", "r12", "cc");
#if defined(__ARM_FP) /* Compilers use the FPU's registers for copies and spills of integers too. \
                       */
    __asm__ volatile("movs r0, #0\n .irp n, 0, 1, 2, 3, 4, 5, 6, 7\n vmov d\\n, r0, r0\n .endr" ::
                         : "r0", "cc", "d0", "d1", "d2", "d3", "d4", "d5", "d6", "d7");
#endif
}
#define BACKEND_WIPE_REGISTERS arm_wipe_registers
#endif

#endif
