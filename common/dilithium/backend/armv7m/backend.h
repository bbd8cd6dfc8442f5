/* Thumb-2 without the DSP extension, such as the Cortex-M3, whose long multiplies end early on
 * small operands. ../backend.h says what each of these names means. */
#ifndef DILITHIUM_BACKEND_ARMV7M_BACKEND_H
#define DILITHIUM_BACKEND_ARMV7M_BACKEND_H

#include "../arm/common.h"

#define BACKEND_NARROW_MULTIPLY 1

#ifdef ARM_USES_KERNELS
#include "../arm/aes.h"

#ifndef DILITHIUM_SMALL_CODE
#define BACKEND_ARMV7M_KERNELS
#define BACKEND_ADD_WINDOWS DILITHIUM_SYMBOL(thumb2_add_windows)
#define BACKEND_MULTIPLY_ACCUMULATE DILITHIUM_SYMBOL(armv7m_mac)
#define BACKEND_NTT_LAYER DILITHIUM_SYMBOL(armv7m_ntt_layer)
#define BACKEND_INVERSE_NTT_LAYER DILITHIUM_SYMBOL(armv7m_inverse_ntt_layer)

#define BACKEND_HAS_PUBLIC_KERNELS 1
#define BACKEND_PUBLIC_MULTIPLY_ACCUMULATE DILITHIUM_SYMBOL(armv7m_mac_public)
#define BACKEND_PUBLIC_NTT_TOP DILITHIUM_SYMBOL(armv7m_ntt_top_public)
#define BACKEND_PUBLIC_NTT_QUARTER DILITHIUM_SYMBOL(armv7m_ntt_quarter_public)
#define BACKEND_PUBLIC_INVERSE_NTT DILITHIUM_SYMBOL(armv7m_inverse_ntt_public)
#endif
#endif

#endif
