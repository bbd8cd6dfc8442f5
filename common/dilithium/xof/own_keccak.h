/* For a translation unit that carries its own copy of common/keccak. The copy gets prefixed names,
 * so that it cannot clash with another Keccak in the program, and it is assembly only if the
 * kernels are. C and the assembler both read this file, before keccakf1600.h. */
#ifndef DILITHIUM_XOF_OWN_KECCAK_H
#define DILITHIUM_XOF_OWN_KECCAK_H

#include "../backend/backend.h"
#include "../base/symbols.h"

#define KeccakF1600_StateXORBytes DILITHIUM_SYMBOL(keccak_xor_bytes)
#define KeccakF1600_StateExtractBytes DILITHIUM_SYMBOL(keccak_extract_bytes)
#define KeccakF1600_StatePermute DILITHIUM_SYMBOL(keccak_permute)

/* An IDE assembles dilithium_asm.S even for a build without DILITHIUM_ASSEMBLY. The C's Keccak then
 * takes the place of the assembly's, where two strong definitions would not link. */
#ifndef KECCAKF1600_WEAK
#define KECCAKF1600_WEAK
#endif

#if !BACKEND_HAS_KERNELS && !defined(KECCAKF1600_PORTABLE)
#define KECCAKF1600_PORTABLE
#endif

/* This is a message and no warning, so that -Werror does not stop a build that works. */
#if defined(DILITHIUM_ASSEMBLY) && !BACKEND_HAS_KERNELS && !defined(__ASSEMBLER__)
#pragma message("DILITHIUM_ASSEMBLY has no effect, and this build is all C: the assembly needs "   \
                "little-endian Thumb code without -frwpi, or RV32I without DILITHIUM_SMALL_CODE. " \
                "Leave the option out to silence this.")
#endif

#endif
