/* The routines of the software AES that Thumb-2 assembly replaces. Each has a twin, named
 * portable_aes_..., which states its contract and gives the very same words. */
#ifndef DILITHIUM_AES_KERNELS_H
#define DILITHIUM_AES_KERNELS_H

#include "choice.h"
#include "state.h"

#ifdef AES_IN_ASSEMBLY
void dilithium_thumb2_aes_tabled_blocks(aes_cipher *cipher, uint8_t *out, const uint8_t *end,
                                        const uint32_t table[256]);
void dilithium_thumb2_aes_sliced_rounds(uint32_t slices[8], const uint32_t *keys);
uint32_t dilithium_thumb2_aes_sliced_sub_word(uint32_t word);
#define AES_KERNEL(name) dilithium_thumb2_aes_##name
#else
#define AES_KERNEL(name) portable_aes_##name
#endif

#endif
