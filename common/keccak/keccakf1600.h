/* The Keccak-f[1600] permutation of FIPS 202, under pqm4's names.
 *
 * A state is 25 uint64_t, and 200 zero bytes are the initial state. Otherwise it is opaque: most
 * forms of the code keep it bit-interleaved. Time and addresses depend on offsets, lengths
 * and the alignment of data, never on the contents of the state or the data. */
#ifndef KECCAKF1600_H
#define KECCAKF1600_H

/* A little-endian Cortex-M gets the assembly, unless KECCAKF1600_PORTABLE is defined. The test is
 * for the profile and the instruction set, since compilers name the architectures differently. */
#if !defined(KECCAKF1600_PORTABLE) && defined(__ARMEL__) && defined(__ARM_ARCH_PROFILE)
#if __ARM_ARCH_PROFILE == 'M' && defined(__thumb2__) && defined(DILITHIUM_SMALL_CODE)
#define KECCAKF1600_SMALL_ARMV7M 1
#elif __ARM_ARCH_PROFILE == 'M' && defined(__thumb2__)
#define KECCAKF1600_ARMV7M 1
#elif __ARM_ARCH_PROFILE == 'M'
#define KECCAKF1600_ARMV6M 1
#endif
#endif

/* So does little-endian RV32 with all 32 registers, unless the code is to be small. */
#if !defined(KECCAKF1600_PORTABLE) && defined(__riscv) && !defined(DILITHIUM_SMALL_CODE)
#if __riscv_xlen == 32 && !defined(__riscv_abi_rve) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define KECCAKF1600_RV32 1
#endif
#endif

#ifndef __ASSEMBLER__
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* XORs data into bytes offset .. offset + length - 1 of the state. Requires offset + length <= 200.
 * data may have any alignment, and must not overlap the state. */
void KeccakF1600_StateXORBytes(uint64_t *state, const unsigned char *data, unsigned int offset,
                               unsigned int length);

/* Copies those bytes of the state to data, under the same conditions. The state is unchanged.
 * Fastest when offset and length are multiples of 8 and data is word-aligned. */
void KeccakF1600_StateExtractBytes(uint64_t *state, unsigned char *data, unsigned int offset,
                                   unsigned int length);

/* Applies the 24 rounds. */
void KeccakF1600_StatePermute(uint64_t *state);

#ifdef __cplusplus
}
#endif
#endif /* __ASSEMBLER__ */
#endif
