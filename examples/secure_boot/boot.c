/* Starts the application in flash only if its ML-DSA signature is valid, in 4 KiB of RAM. */
#include "boot_verdict.h"
#include "dilithium.h"
#include "hal.h"
#include "public_key.h" /* from key_to_c.py; it is const, so it stays in flash */

#define ALGORITHM DILITHIUM_ONLY_ALGORITHM /* from example.mk */

/* What sign_image.py writes; boot.ld says where it lies. */
extern const struct {
    uint32_t length;
    uint8_t signature[4096 - 4]; /* padded */
    uint32_t image[188 * 1024 / 4];
} slot;

static const dilithium_public_key key = {
    .algorithm = ALGORITHM, .bytes = public_key, .length = sizeof public_key};

/* Keeps anything else that this key has signed from passing as an image. */
static const uint8_t context[] = "boot image";

static uint64_t workspace[DILITHIUM_VERIFY_WORKSPACE_BYTES(ALGORITHM, DILITHIUM_TINY) / 8];

BOOT_CHECK check_slot(void)
{
    const uint32_t length = slot.length; /* not yet to be trusted */

    /* The signature must at least cover the stack pointer and the entry point. */
    if (length < 2 * sizeof slot.image[0] || length > sizeof slot.image)
        return DILITHIUM_ERROR_SIGNATURE;
    return dilithium_verify(slot.signature, DILITHIUM_SIGNATURE_BYTES(ALGORITHM), &key,
                            (const uint8_t *)slot.image, length, context, sizeof context - 1,
                            workspace, sizeof workspace);
}

int main(void)
{
    boot_verdict verdict;

    BOOT_CHECK_TWICE(&verdict, check_slot(), check_slot());
    boot_start_if_allowed(&verdict, slot.image);

    hal_setup(CLOCK_FAST);
    hal_send_str("the image is refused");
    return 1;
}
