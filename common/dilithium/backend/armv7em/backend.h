/* Arm cores with the DSP extension, such as the Cortex-M4. Their long multiplies take one cycle
 * for any operands. ../backend.h says what each of these names means. */
#ifndef DILITHIUM_BACKEND_ARMV7EM_BACKEND_H
#define DILITHIUM_BACKEND_ARMV7EM_BACKEND_H

#include "../arm/common.h"

#define BACKEND_NARROW_MULTIPLY 0

#if defined(ARM_USES_KERNELS) && defined(__thumb2__)
#include "../arm/aes.h"

#ifndef DILITHIUM_SMALL_CODE
#define BACKEND_ARMV7EM_KERNELS
#define BACKEND_ADD_WINDOWS DILITHIUM_SYMBOL(thumb2_add_windows)
#define BACKEND_MULTIPLY_ACCUMULATE DILITHIUM_SYMBOL(armv7em_mac)
#define BACKEND_NTT_TOP DILITHIUM_SYMBOL(armv7em_ntt_top)
#define BACKEND_NTT_QUARTER DILITHIUM_SYMBOL(armv7em_ntt_quarter)
#define BACKEND_INVERSE_NTT DILITHIUM_SYMBOL(armv7em_inverse_ntt)
#endif

#ifndef __ASSEMBLER__
/* Loads of 32 bits stall unless they start at a word boundary. This costs one nop at most, and also
 * keeps the compiler from moving later loads in front of it. */
#define BACKEND_ALIGN_LOADS() __asm__ volatile(".balign 4")

ALWAYS_INLINE int32_t armv7em_multiply_high(int32_t a, int32_t b)
{
    __asm__("smmulr %0, %1, %2" : "=r"(a) : "r"(a), "r"(b));
    return a;
}
#define BACKEND_MULTIPLY_HIGH armv7em_multiply_high

ALWAYS_INLINE void armv7em_multiply_add(uint32_t *low, uint32_t *high, uint32_t a, uint32_t b)
{
    __asm__("umaal %0, %1, %2, %3" : "+r"(*low), "+r"(*high) : "r"(a), "r"(b));
}
#define BACKEND_MULTIPLY_ADD armv7em_multiply_add

/* GCC regroups a sum of such products in C, and then needs three instructions for each. */
ALWAYS_INLINE int64_t armv7em_multiply_add_signed(int64_t sum, int32_t a, int32_t b)
{
    uint32_t low = (uint32_t)sum, high = (uint32_t)((uint64_t)sum >> 32);
    __asm__("smlal %0, %1, %2, %3" : "+r"(low), "+r"(high) : "r"(a), "r"(b));
    return (int64_t)((uint64_t)high << 32 | low);
}
#define BACKEND_MULTIPLY_ADD_SIGNED armv7em_multiply_add_signed
#endif
#endif

#endif
