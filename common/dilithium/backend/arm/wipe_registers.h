/* Zeroing the registers that the procedure call standard lets a function leave changed, in every
 * register file that this build's flags let the compiler use. */
#ifndef DILITHIUM_BACKEND_ARM_WIPE_REGISTERS_H
#define DILITHIUM_BACKEND_ARM_WIPE_REGISTERS_H

#include "../../base/compiler.h"

/* The comparison flags, with Q and GE where the core has them. Thumb-1 code sets neither of those,
 * and the addition that zeroes r3 has given its four flags fixed values already. */
#if defined(__thumb__) && !defined(__thumb2__)
#define ARM_WIPE_STATUS ""
#elif defined(__ARM_FEATURE_DSP) && __ARM_ARCH >= 6
#define ARM_WIPE_STATUS "msr APSR_nzcvqg, r0\n"
#else
#define ARM_WIPE_STATUS "msr APSR_nzcvq, r0\n"
#endif

/* No macro shows GCC's -mgeneral-regs-only, so a user whose FPU is off says it with this one. */
#if defined(DILITHIUM_GENERAL_REGS_ONLY) && (defined(__ARM_FEATURE_MVE) || defined(__ARM_NEON) || \
                                             (defined(__clang__) && defined(__ARM_FP)))
#error \
    "DILITHIUM_GENERAL_REGS_ONLY needs GCC's -mgeneral-regs-only; with Clang use -mfloat-abi=soft"
#endif

/* Compilers use the FPU's registers for copies and spills of integers too. Helium's q0 to q3 are
 * these same d0 to d7, and exist even without an FPU. */
#if (defined(__ARM_FP) || defined(__ARM_FEATURE_MVE)) && !defined(DILITHIUM_GENERAL_REGS_ONLY)
#define ARM_WIPE_D0_TO_D7 ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n vmov d\\n, r0, r0\n .endr\n"
#define ARM_D0_TO_D7 , "d0", "d1", "d2", "d3", "d4", "d5", "d6", "d7"
#else
#define ARM_WIPE_D0_TO_D7 ""
#define ARM_D0_TO_D7
#endif

/* Vector code on integers also leaves carries and saturation in the top five bits of FPSCR, and
 * Helium leaves the results of comparisons in P0, the part of VPR that outlasts a VPT block. The
 * rest of FPSCR is the caller's. */
#if defined(__ARM_FEATURE_MVE)
#define ARM_WIPE_VECTOR_STATE "vmsr P0, r0\n vmsr FPSCR_nzcvqc, r0\n"
#define ARM_D16_TO_D31
#elif defined(__ARM_NEON)
#define ARM_WIPE_VECTOR_STATE                                            \
    ".irp n, 8, 9, 10, 11, 12, 13, 14, 15\n vmov.i32 q\\n, #0\n .endr\n" \
    "vmrs r1, FPSCR\n bic r1, r1, #0xF8000000\n vmsr FPSCR, r1\n"
#define ARM_D16_TO_D31                                                                           \
    , "d16", "d17", "d18", "d19", "d20", "d21", "d22", "d23", "d24", "d25", "d26", "d27", "d28", \
        "d29", "d30", "d31"
#else
#define ARM_WIPE_VECTOR_STATE ""
#define ARM_D16_TO_D31
#endif

ALWAYS_INLINE void arm_wipe_registers(void)
{
    /* clang-format off */
    __asm__ volatile(".syntax unified\n"
                     "movs r0, #0\n"
                     ARM_WIPE_D0_TO_D7
                     ARM_WIPE_VECTOR_STATE
                     "movs r1, #0\n movs r2, #0\n adds r3, r0, #0\n mov r12, r0\n"
                     ARM_WIPE_STATUS
                     : : : "r0", "r1", "r2", "r3", "r12", "cc" ARM_D0_TO_D7 ARM_D16_TO_D31);
    /* clang-format on */
}
#define BACKEND_WIPE_REGISTERS arm_wipe_registers

#endif
