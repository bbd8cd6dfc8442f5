/* Boots from a flash that is neither mapped nor trusted, in 4 KiB of RAM. The boot loader holds
 * only the key's hash; the key, the signature and the image all lie outside.
 *
 * Code cannot run from such a flash, so the image is copied to the internal one. It is the copy
 * that is hashed, since the external flash could show one image to the check and another to the
 * copying.
 */
#include <stdbool.h>
#include <string.h>

#include "boot_verdict.h"
#include "dilithium.h"
#include "flash.h"
#include "hal.h"
#include "key_hash.h" /* from key_to_c.py --hash */

#define ALGORITHM DILITHIUM_ONLY_ALGORITHM /* from example.mk */

/* The external flash holds the public key, and then what sign_image.py writes. */
#define KEY_AT 0u
#define LENGTH_AT DILITHIUM_PUBLIC_KEY_BYTES(ALGORITHM)
#define SIGNATURE_AT (LENGTH_AT + 4u)
#define IMAGE_AT (LENGTH_AT + 4096u)

/* In the internal flash; boot.ld says where. */
extern uint32_t application[188 * 1024 / 4];
#define ERASED 0xFF

/* Keeps anything else that this key has signed from passing as an image. */
static const uint8_t context[] = "boot image";

/* Copying, hashing and verifying follow each other, and so share their memory. */
static union {
    uint32_t page[PAGE_BYTES / 4];
    dilithium_mu_state hashing;
    uint64_t workspace[DILITHIUM_VERIFY_STORED_WORKSPACE_BYTES(ALGORITHM, DILITHIUM_TINY) / 8];
} ram;

/* `user` is the address in the external flash at which the source starts. */
static int read_source(void *user, uint8_t *out, size_t offset, size_t length)
{
    return external_flash_read(out, (uintptr_t)user + offset, length);
}

static const dilithium_source key = {read_source, (void *)KEY_AT,
                                     DILITHIUM_PUBLIC_KEY_BYTES(ALGORITHM)};
static const dilithium_source signature = {read_source, (void *)SIGNATURE_AT,
                                           DILITHIUM_SIGNATURE_BYTES(ALGORITHM)};

/* Returns 0 unless the image fits, and has at least a stack pointer and an entry point. */
static uint32_t read_image_length(void)
{
    uint32_t length;

    if (external_flash_read(&length, LENGTH_AT, sizeof length) != 0)
        return 0;
    return length >= 2 * sizeof application[0] && length <= sizeof application ? length : 0;
}

/* Copies the image, and erases what an earlier and perhaps refused one has left behind it. Only the
 * pages that differ are written, so an ordinary boot does not wear the flash. A failure needs no
 * report, because the check then refuses the copy. */
static void copy_image(void)
{
    const uint32_t length = read_image_length();

    for (uint32_t at = 0; length > 0 && at < sizeof application; at += PAGE_BYTES) {
        const uint32_t left = at < length ? length - at : 0;
        const uint32_t piece = left < PAGE_BYTES ? left : PAGE_BYTES;
        memset(ram.page, ERASED, PAGE_BYTES);
        if (piece > 0 && external_flash_read(ram.page, IMAGE_AT + at, piece) != 0)
            return;
        if (memcmp(&application[at / 4], ram.page, PAGE_BYTES) != 0)
            internal_flash_write(&application[at / 4], ram.page);
    }
}

/* The external flash could tell the copying a greater length than it tells the check. */
static bool is_erased_from(uint32_t at)
{
    uint32_t common_bits = UINT32_MAX;

    for (; at % 4 != 0; at++)
        if (((const uint8_t *)application)[at] != ERASED)
            return false;
    for (; at < sizeof application; at += 4)
        common_bits &= application[at / 4];
    return common_bits == UINT32_MAX;
}

BOOT_CHECK check_copy(void)
{
    const uint32_t length = read_image_length();
    uint8_t mu[DILITHIUM_MU_BYTES];

    if (length == 0 || !is_erased_from(length))
        return DILITHIUM_ERROR_SIGNATURE;
    dilithium_status status =
        dilithium_mu_init(&ram.hashing, ALGORITHM, key_hash, context, sizeof context - 1);
    if (status == DILITHIUM_OK)
        status = dilithium_mu_update(&ram.hashing, (const uint8_t *)application, length);
    if (status == DILITHIUM_OK)
        status = dilithium_mu_final(&ram.hashing, mu);
    if (status == DILITHIUM_OK)
        status = dilithium_verify_stored(ALGORITHM, &signature, &key, key_hash, mu, ram.workspace,
                                         sizeof ram.workspace);
    return status;
}

int main(void)
{
    boot_verdict verdict;

    copy_image();
    BOOT_CHECK_TWICE(&verdict, check_copy(), check_copy());
    boot_start_if_allowed(&verdict, application);

    hal_setup(CLOCK_FAST);
    hal_send_str("the image is refused");
    return 1;
}
