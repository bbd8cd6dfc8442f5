/* The settings of mcuboot_hook.c, and its entry point. docs/mcuboot.md has the build.
 *
 * Give each setting to the compiler, or define it in a header of yours that
 * -DDILITHIUM_MCUBOOT_CONFIG='"name.h"' names. None is needed.
 *
 * DILITHIUM_MCUBOOT_KEYS(KEY)
 *     The public keys, each as KEY(array, images). The array is from `dilithium-lowmem key
 *     --public`, and its size selects the level. Bit i of `images` lets the key sign image i. By
 *     default there is one key for all images, the array mldsa_public_key of mldsa_public_key.h.
 * DILITHIUM_MCUBOOT_IS_REVOKED
 *     The name of your function that revokes keys. It is declared below.
 * DILITHIUM_MCUBOOT_CONTEXT
 *     What `sign --context` was given, as a string literal. The default is "mcuboot".
 * DILITHIUM_MCUBOOT_PREHASH
 *     What `sign --prehash` was given, as DILITHIUM_SHA2_256, _384 or _512. MCUboot's own SHA then
 *     hashes the image, so this must be the one that it is built with.
 * DILITHIUM_MCUBOOT_SELF_TEST
 *     If it is defined, an image passes only after dilithium_self_test_verifier has.
 * DILITHIUM_MCUBOOT_OWN_HOOK
 *     If it is defined, boot_image_check_hook is yours, and calls dilithium_mcuboot_check.
 * DILITHIUM_MCUBOOT_UNWRAP_STACK_BYTES
 *     How much stack is wiped after an update has been decrypted. It must cover the frames in
 *     which MCUboot unwraps the update's key. The default is 2048. */
#ifndef DILITHIUM_MCUBOOT_HOOK_H
#define DILITHIUM_MCUBOOT_HOOK_H

#include <stdint.h>

#include "bootutil/fault_injection_hardening.h"

#define DILITHIUM_MCUBOOT_ALL_IMAGES 0xFFFFFFFFu

#ifdef DILITHIUM_MCUBOOT_CONFIG
#include DILITHIUM_MCUBOOT_CONFIG
#endif

/* Returns FIH_BOOT_HOOK_REGULAR if the image in this slot has a valid ML-DSA signature, so that
 * MCUboot goes on to its own check, and otherwise logs why not and returns FIH_FAILURE. Call it
 * with FIH_CALL. Without DILITHIUM_MCUBOOT_OWN_HOOK, its name is boot_image_check_hook. */
fih_ret dilithium_mcuboot_check(int image_index, int slot);

#ifdef DILITHIUM_MCUBOOT_IS_REVOKED
/* Returns 0 only if the key may still be used. `key_index` counts the keys from 0, and `key_hash`
 * has the 64 bytes of `dilithium-lowmem key --hash`. It is asked once in each of the two checks of
 * an image, and should read its fuses anew each time. */
int DILITHIUM_MCUBOOT_IS_REVOKED(unsigned key_index, const uint8_t *key_hash);
#endif

#endif
