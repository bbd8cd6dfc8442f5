/* For a translation unit that carries its own copy of common/keccak. The copy gets prefixed names,
 * so that it cannot clash with another Keccak in the program, and it is assembly only if the
 * kernels are. C and the assembler both read this file, before keccakf1600.h. */
#ifndef DILITHIUM_XOF_OWN_KECCAK_H
#define DILITHIUM_XOF_OWN_KECCAK_H

#include "../base/symbols.h"

#define KeccakF1600_StateXORBytes DILITHIUM_SYMBOL(keccak_xor_bytes)
#define KeccakF1600_StateExtractBytes DILITHIUM_SYMBOL(keccak_extract_bytes)
#define KeccakF1600_StatePermute DILITHIUM_SYMBOL(keccak_permute)

#if !defined(DILITHIUM_ASSEMBLY) && !defined(KECCAKF1600_PORTABLE)
#define KECCAKF1600_PORTABLE
#endif

#endif
