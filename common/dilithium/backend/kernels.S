/* The assembly kernels of the back end that backend.h picks; nothing, if it has none. */
#ifndef DILITHIUM_ASSEMBLY
#define DILITHIUM_ASSEMBLY
#endif
#include "backend.h"

#if defined(BACKEND_ARMV7EM_KERNELS)
#include "arm/windows.inc"
#include "armv7em/mac.inc"
#include "armv7em/ntt.inc"
#elif defined(BACKEND_ARMV7M_KERNELS)
#include "arm/windows.inc"
#include "armv7m/mac.inc"
#include "armv7m/ntt.inc"
#include "armv7m/ntt_public.inc"
#elif defined(BACKEND_ARMV6M_KERNELS)
#include "armv6m/mac.inc"
#include "armv6m/ntt.inc"
#elif defined(BACKEND_RV32_KERNELS)
#include "riscv/mac.inc"
#include "riscv/ntt.inc"
#endif

#if defined(__linux__) && defined(__ELF__)
    .section .note.GNU-stack, "", %progbits
#endif
