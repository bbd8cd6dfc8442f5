/* Part of mcuboot_hook.c: computes mu, of FIPS 204, from an image that comes in pieces.
 *
 *   start_message -> add_to_message ... -> finish_message
 *
 * A failure shows only in the last, which also frees any hash engine. */
#ifndef DILITHIUM_MCUBOOT_MESSAGE_H
#define DILITHIUM_MCUBOOT_MESSAGE_H

#include <stdbool.h>
#include <string.h>

#include "bootutil/image.h"

#include "mcuboot_settings.h"

#ifdef DILITHIUM_MCUBOOT_PREHASH
#ifdef IMAGE_TLV_SHA384
#include "bootutil/crypto/sha.h"
#else /* MCUboot is older than 2.0. */
#include "bootutil/crypto/sha256.h"
#define IMAGE_HASH_SIZE 32
#define bootutil_sha_context bootutil_sha256_context
#define bootutil_sha_init bootutil_sha256_init
#define bootutil_sha_update bootutil_sha256_update
#define bootutil_sha_finish bootutil_sha256_finish
#define bootutil_sha_drop bootutil_sha256_drop
#endif
#if !(IMAGE_HASH_SIZE == 32 && DILITHIUM_MCUBOOT_PREHASH == DILITHIUM_SHA2_256) && \
    !(IMAGE_HASH_SIZE == 48 && DILITHIUM_MCUBOOT_PREHASH == DILITHIUM_SHA2_384) && \
    !(IMAGE_HASH_SIZE == 64 && DILITHIUM_MCUBOOT_PREHASH == DILITHIUM_SHA2_512)
#error "DILITHIUM_MCUBOOT_PREHASH must be the SHA that MCUboot is built with, which this check uses"
#endif
#endif

#define CONTEXT ((const uint8_t *)DILITHIUM_MCUBOOT_CONTEXT)
#define CONTEXT_BYTES (sizeof DILITHIUM_MCUBOOT_CONTEXT - 1)

typedef struct {
    dilithium_algorithm algorithm;
    const uint8_t *key_hash;
    dilithium_status status;
    dilithium_mu_state pure;
#ifdef DILITHIUM_MCUBOOT_PREHASH
    bool is_prehashed;
    /* Its back ends disagree on what success returns. A failure gives a digest that is refused. */
    bootutil_sha_context sha;
    uint8_t digest[IMAGE_HASH_SIZE];
#endif
} message_hash;

/* A signature of format 1 is pure whatever the setting, so that an installed image still boots. */
static void start_message(message_hash *message, dilithium_algorithm algorithm,
                          const uint8_t *key_hash, bool is_format_1)
{
    message->algorithm = algorithm;
    message->key_hash = key_hash;
#ifdef DILITHIUM_MCUBOOT_PREHASH
    message->is_prehashed = !is_format_1;
    if (message->is_prehashed) {
        bootutil_sha_init(&message->sha);
        return;
    }
#endif
    (void)is_format_1;
    message->status =
        dilithium_mu_init(&message->pure, algorithm, key_hash, CONTEXT, CONTEXT_BYTES);
}

static void add_to_message(message_hash *message, const void *piece, uint32_t length)
{
#ifdef DILITHIUM_MCUBOOT_PREHASH
    if (message->is_prehashed) {
        bootutil_sha_update(&message->sha, piece, length);
        return;
    }
#endif
    if (message->status == DILITHIUM_OK)
        message->status = dilithium_mu_update(&message->pure, piece, length);
}

static dilithium_status finish_message(message_hash *message, uint8_t *mu)
{
#ifdef DILITHIUM_MCUBOOT_PREHASH
    if (message->is_prehashed) {
        memset(message->digest, 0, IMAGE_HASH_SIZE); /* A failure must not leave an earlier one. */
        bootutil_sha_finish(&message->sha, message->digest);
        bootutil_sha_drop(&message->sha);
        return dilithium_mu_of_digest(mu, message->algorithm, message->key_hash,
                                      DILITHIUM_MCUBOOT_PREHASH, message->digest, IMAGE_HASH_SIZE,
                                      CONTEXT, CONTEXT_BYTES);
    }
#endif
    return message->status == DILITHIUM_OK ? dilithium_mu_final(&message->pure, mu)
                                           : message->status;
}

#endif
