/* The hook's settings for a boot loader with two images and several keys. */
#include "mldsa_public_key.h"
#include "radio_key.h"

#ifdef DILITHIUM_ONLY_ALGORITHM
#define KEY_OF_ANOTHER_LEVEL(KEY)
#else
#include "next_key.h"
#define KEY_OF_ANOTHER_LEVEL(KEY) KEY(next_key, DILITHIUM_MCUBOOT_ALL_IMAGES)
#endif

#define DILITHIUM_MCUBOOT_KEYS(KEY) \
    KEY(mldsa_public_key, 1u << 0) KEY(radio_key, 1u << 1) KEY_OF_ANOTHER_LEVEL(KEY)
#define DILITHIUM_MCUBOOT_IS_REVOKED is_revoked
