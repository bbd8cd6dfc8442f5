/* RISC-V, of 32 or 64 bits. It has no kernels. ../backend.h says what each of these names means. */
#ifndef DILITHIUM_BACKEND_RISCV_BACKEND_H
#define DILITHIUM_BACKEND_RISCV_BACKEND_H

#if !defined(__ASSEMBLER__) && defined(__GNUC__)
#include "wipe_registers.h"
#endif

#endif
