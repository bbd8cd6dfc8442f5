/* The functions of the software AES that a back end may replace with assembly. Each has a twin,
 * named portable_aes_..., which states its contract and gives the very same words. */
#ifndef DILITHIUM_AES_KERNELS_H
#define DILITHIUM_AES_KERNELS_H

#include "../../backend/backend.h"
#include "state.h"

#ifdef BACKEND_AES_KERNEL
#define AES_KERNEL BACKEND_AES_KERNEL
void AES_KERNEL(tabled_blocks)(aes_cipher *cipher, uint8_t *out, const uint8_t *end,
                               const uint32_t table[256]);
void AES_KERNEL(sliced_rounds)(uint32_t slices[8], const uint32_t *keys);
uint32_t AES_KERNEL(sliced_sub_word)(uint32_t word);
#else
#define AES_KERNEL(name) portable_aes_##name
#endif

#endif
