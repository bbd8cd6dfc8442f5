/* The kernels of the software AES, in Thumb-2, which serve both ARMv7-M and ARMv7E-M. */
#ifndef DILITHIUM_BACKEND_ARM_AES_H
#define DILITHIUM_BACKEND_ARM_AES_H

#include "../../base/symbols.h"

#define BACKEND_THUMB2_AES_KERNELS
#define BACKEND_AES_KERNEL(name) DILITHIUM_SYMBOL(thumb2_aes_##name)

#endif
