/* Arm without Thumb-2, such as the Cortex-M0 and M0+. These have no long multiply, and the one in
 * libgcc branches on its operands. ../backend.h says what each of these names means. */
#ifndef DILITHIUM_BACKEND_ARMV6M_BACKEND_H
#define DILITHIUM_BACKEND_ARMV6M_BACKEND_H

#include "../arm/common.h"

#define BACKEND_NARROW_MULTIPLY 1

#if defined(ARM_USES_KERNELS) && !defined(DILITHIUM_SMALL_CODE)
#define BACKEND_ARMV6M_KERNELS
#define BACKEND_MULTIPLY_ACCUMULATE DILITHIUM_SYMBOL(armv6m_mac)
#define BACKEND_NTT_LAYER DILITHIUM_SYMBOL(armv6m_ntt_layer)
#define BACKEND_INVERSE_NTT_LAYER DILITHIUM_SYMBOL(armv6m_inverse_ntt_layer)
#endif

#endif
