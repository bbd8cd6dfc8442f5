/* Part of mcuboot_hook.c: the defaults of its settings, and an error for each build of MCUboot that
 * would boot nothing, or would boot without the check. */
#ifndef DILITHIUM_MCUBOOT_SETTINGS_H
#define DILITHIUM_MCUBOOT_SETTINGS_H

#include "bootutil/bootutil.h"

#include "dilithium.h"
#include "mcuboot_hook.h"

#ifndef DILITHIUM_MCUBOOT_KEYS
#include "mldsa_public_key.h"
#define DILITHIUM_MCUBOOT_KEYS(KEY) KEY(mldsa_public_key, DILITHIUM_MCUBOOT_ALL_IMAGES)
#endif
#ifndef DILITHIUM_MCUBOOT_CONTEXT
#define DILITHIUM_MCUBOOT_CONTEXT "mcuboot"
#endif
#ifndef DILITHIUM_MCUBOOT_UNWRAP_STACK_BYTES
#define DILITHIUM_MCUBOOT_UNWRAP_STACK_BYTES 2048
#endif

#ifndef MCUBOOT_IMAGE_ACCESS_HOOKS
/* cppcheck-suppress preprocessorErrorDirective ; it cannot see the configuration */
#error "without MCUBOOT_IMAGE_ACCESS_HOOKS, MCUboot never calls this check"
#endif
#if defined(MCUBOOT_SINGLE_APPLICATION_SLOT) || defined(MCUBOOT_FIRMWARE_LOADER) || \
    defined(MCUBOOT_SINGLE_APPLICATION_SLOT_RAM_LOAD)
#error "in its modes with one slot, MCUboot boots without calling this check"
#endif
#ifdef MCUBOOT_RAM_LOAD
#error "with MCUBOOT_RAM_LOAD, what runs is a copy that this check does not see"
#endif
#if defined(DILITHIUM_ONLY_SETTING) && DILITHIUM_ONLY_SETTING == DILITHIUM_FAST
#error "DILITHIUM_ONLY_SETTING=DILITHIUM_FAST needs a larger workspace than this check has"
#endif
#if defined(DILITHIUM_ONLY_ALGORITHM) && DILITHIUM_ONLY_ALGORITHM < DILITHIUM_ML_DSA_44
#error "DILITHIUM_ONLY_ALGORITHM leaves out ML-DSA, which this check needs"
#endif

/* The preprocessor cannot see the size of an array, so the remaining errors are assertions. */

#define IS_KEY_OF(algorithm, key) (sizeof(key) == DILITHIUM_PUBLIC_KEY_BYTES(algorithm))
#define ALGORITHM_OF(key)                                        \
    (IS_KEY_OF(DILITHIUM_ML_DSA_44, key)   ? DILITHIUM_ML_DSA_44 \
     : IS_KEY_OF(DILITHIUM_ML_DSA_65, key) ? DILITHIUM_ML_DSA_65 \
                                           : DILITHIUM_ML_DSA_87)

#define ASSERT_PUBLIC_KEY(key, images) \
    _Static_assert(IS_KEY_OF(ALGORITHM_OF(key), key), #key " is not a public key of ML-DSA");
DILITHIUM_MCUBOOT_KEYS(ASSERT_PUBLIC_KEY)

#ifdef DILITHIUM_ONLY_ALGORITHM
#define ASSERT_LEVEL(key, images)                            \
    _Static_assert(IS_KEY_OF(DILITHIUM_ONLY_ALGORITHM, key), \
                   "DILITHIUM_ONLY_ALGORITHM is not the algorithm of " #key);
DILITHIUM_MCUBOOT_KEYS(ASSERT_LEVEL)
#endif

_Static_assert(BOOT_IMAGE_NUMBER <= 32, "a key's images must fit 32 bits");
#ifndef DILITHIUM_MCUBOOT_OWN_HOOK /* Such a hook may check some images in another way. */
#define OR_IMAGES(key, images) | (images)
#define EVERY_IMAGE ((1ull << BOOT_IMAGE_NUMBER) - 1)
_Static_assert(((0 DILITHIUM_MCUBOOT_KEYS(OR_IMAGES)) & EVERY_IMAGE) == EVERY_IMAGE,
               "DILITHIUM_MCUBOOT_KEYS leaves an image without a key");
#endif

/* The empty string makes anything but a literal an error. */
_Static_assert(sizeof("" DILITHIUM_MCUBOOT_CONTEXT) - 1 <= 255,
               "DILITHIUM_MCUBOOT_CONTEXT has over 255 bytes");

#endif
