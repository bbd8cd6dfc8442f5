/* Part of mcuboot_hook.c: decrypts an update with MCUboot's own key and AES. MCUboot unwraps the
 * update's key only after the hook has returned, so the hook does that for itself. */
#ifndef DILITHIUM_MCUBOOT_CIPHER_H
#define DILITHIUM_MCUBOOT_CIPHER_H

#include "mcuboot_image.h"
#include "mcuboot_settings.h"

#define CIPHER_BLOCK_BYTES 16u

/* The stores are volatile, so the compiler cannot drop them as dead. */
static inline void wipe_bytes(void *bytes, size_t length)
{
    for (volatile uint8_t *next = bytes; length > 0; length--)
        *next++ = 0;
}

#ifdef MCUBOOT_ENC_IMAGES

#include "bootutil/enc_key.h"

#ifndef IMAGE_F_COMPRESSED_LZMA1 /* MCUboot is older than 2.2. */
#define boot_decrypt_key boot_enc_decrypt
#endif

#if defined(BOOT_ENC_TLV) /* since MCUboot 2.3 */
#define WRAPPED_KEY_TLV BOOT_ENC_TLV
#elif defined(MCUBOOT_ENCRYPT_RSA)
#define WRAPPED_KEY_TLV IMAGE_TLV_ENC_RSA2048
#elif defined(MCUBOOT_ENCRYPT_EC256)
#define WRAPPED_KEY_TLV IMAGE_TLV_ENC_EC256
#elif defined(MCUBOOT_ENCRYPT_X25519)
#define WRAPPED_KEY_TLV IMAGE_TLV_ENC_X25519
#else
#define WRAPPED_KEY_TLV IMAGE_TLV_ENC_KW
#endif

typedef struct {
    bootutil_aes_ctr_context aes;
    uint8_t wrapped_key[BOOT_ENC_TLV_SIZE];
    uint8_t key[BOOT_ENC_KEY_ALIGN_SIZE];
} update_cipher;

/* Returns NULL, or why the image is refused. Either way, close_cipher must follow. */
static const char *open_cipher(update_cipher *cipher, const image_parts *image)
{
    extent wrapped;

    bootutil_aes_ctr_init(&cipher->aes);
    /* With two, MCUboot might install another plain text than the one that is checked here. */
    if (find_tlv(&wrapped, &image->protected_tlvs, WRAPPED_KEY_TLV) != 0 ||
        find_tlv(&wrapped, &image->unprotected_tlvs, WRAPPED_KEY_TLV) != 1 ||
        wrapped.length != sizeof cipher->wrapped_key ||
        !take(cipher->wrapped_key, &wrapped, sizeof cipher->wrapped_key))
        return "the update does not have one wrapped key of this boot loader's kind";
    if (boot_decrypt_key(cipher->wrapped_key, cipher->key) != 0 ||
        bootutil_aes_ctr_set_key(&cipher->aes, cipher->key) != 0)
        return "the update's key cannot be unwrapped";
    return NULL;
}

/* `offset` counts from the start of the payload, and is a multiple of CIPHER_BLOCK_BYTES. */
static bool decrypt_piece(update_cipher *cipher, uint8_t *piece, uint32_t length, uint32_t offset)
{
    const uint32_t block = offset / CIPHER_BLOCK_BYTES;
    uint8_t counter[CIPHER_BLOCK_BYTES] = {0};

    for (unsigned i = 0; i < sizeof block; i++) /* big-endian */
        counter[CIPHER_BLOCK_BYTES - 1 - i] = (uint8_t)(block >> 8 * i);
    return bootutil_aes_ctr_decrypt(&cipher->aes, counter, piece, length, 0, piece) == 0;
}

/* MCUboot leaves the shared secret and the key in its frames. This one lies where they did. */
__attribute__((noinline)) static void wipe_stack(void)
{
    uint8_t frames[DILITHIUM_MCUBOOT_UNWRAP_STACK_BYTES];

    wipe_bytes(frames, sizeof frames);
}

static void close_cipher(update_cipher *cipher)
{
    bootutil_aes_ctr_drop(&cipher->aes);
    wipe_stack();
    wipe_bytes(cipher, sizeof *cipher);
}

#else /* This boot loader takes no encrypted updates. */

typedef char update_cipher;

#define open_cipher(cipher, image) "the update is encrypted, and MCUBOOT_ENC_IMAGES is not defined"
#define decrypt_piece(cipher, piece, length, offset) false
#define close_cipher(cipher) ((void)0)

#endif

#endif
