/* RISC-V, of 32 or 64 bits. ../backend.h says what each of these names means. */
#ifndef DILITHIUM_BACKEND_RISCV_BACKEND_H
#define DILITHIUM_BACKEND_RISCV_BACKEND_H

#include "../../base/symbols.h"

/* The assembly is for little-endian RV32 with all 32 registers, and none of it is small. */
#if defined(DILITHIUM_ASSEMBLY) && __riscv_xlen == 32 && !defined(__riscv_abi_rve) && \
    __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && !defined(DILITHIUM_SMALL_CODE)
#define BACKEND_HAS_KERNELS 1

/* The arithmetic uses mulh. A build that must not, or cannot, has only Keccak in assembly. */
#if (defined(__riscv_mul) || defined(__riscv_zmmul)) && !defined(DILITHIUM_NARROW_MULTIPLY)
#define BACKEND_RV32_KERNELS
#define BACKEND_MULTIPLY_ACCUMULATE DILITHIUM_SYMBOL(rv32_mac)
#define BACKEND_NTT_TOP DILITHIUM_SYMBOL(rv32_ntt_top)
#define BACKEND_NTT_QUARTER DILITHIUM_SYMBOL(rv32_ntt_quarter)
#define BACKEND_INVERSE_NTT DILITHIUM_SYMBOL(rv32_inverse_ntt)
#endif
#endif

#if !defined(__ASSEMBLER__) && defined(__GNUC__)
#include "wipe_registers.h"
#endif

#endif
