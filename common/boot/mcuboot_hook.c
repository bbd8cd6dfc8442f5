/* Makes an unmodified MCUboot refuse any image without a valid ML-DSA signature. MCUboot's own
 * check of the hash and the classical signature follows. mcuboot_hook.h has the settings, and
 * docs/mcuboot.md the format and the build. */
#include <stdbool.h>
#include <string.h>

#include "bootutil/bootutil.h"
#include "bootutil/bootutil_log.h"
#include "bootutil/image.h"

/* Before MCUboot 2.2, this one needs the others' types and does not include them. */
#include "bootutil/boot_hooks.h"

#include "boot_verdict.h"
#include "mcuboot_cipher.h"
#include "mcuboot_image.h"
#include "mcuboot_message.h"
#include "mcuboot_settings.h"

BOOT_LOG_MODULE_DECLARE(mcuboot);

#define PRIMARY_SLOT 0
#define PIECE_BYTES (16 * CIPHER_BLOCK_BYTES)

typedef struct {
    dilithium_public_key public_key;
    uint32_t images; /* Bit i lets it sign image i. */
} boot_key;

#define AS_BOOT_KEY(key, mask) \
    {{.algorithm = ALGORITHM_OF(key), .bytes = key, .length = sizeof(key)}, mask},
static const boot_key keys[] = {DILITHIUM_MCUBOOT_KEYS(AS_BOOT_KEY)};
#define KEY_COUNT (sizeof keys / sizeof keys[0])

typedef struct {
    uint8_t key_hash[DILITHIUM_KEY_HASH_BYTES], mu[DILITHIUM_MU_BYTES];
} image_hashes;

/* Hashing and verifying follow each other, and so share their memory. The library's hashing takes
 * more stack than its verifying, so all that the hook needs meanwhile lies here. */
static union {
    struct {
        uint8_t piece[PIECE_BYTES];
        image_parts image;
        image_hashes hashes;
        message_hash message;
        update_cipher cipher;
    } hashing;
    /* No level needs more than this one. */
    uint64_t
        workspace[DILITHIUM_VERIFY_STORED_WORKSPACE_BYTES(DILITHIUM_ML_DSA_87, DILITHIUM_TINY) / 8];
} ram;

static dilithium_status refuse(const char *reason)
{
    BOOT_LOG_ERR("ML-DSA: %s", reason);
    return DILITHIUM_ERROR_SIGNATURE;
}

/* Passes on a status of the library, and logs it unless it is good. */
static dilithium_status logged(dilithium_status status)
{
    if (status == DILITHIUM_ERROR_SIGNATURE)
        return refuse("the signature does not fit the image, the key, the context or the pre-hash");
    if (status != DILITHIUM_OK)
        BOOT_LOG_ERR("ML-DSA: the library reports error %d, which dilithium.h explains", status);
    return status;
}

/* Returns the key that the image names, and gives its hash; or returns NULL. An image of format 1
 * names none, and gets the first. Hashing the keys here is cheap beside the rest, and leaves no
 * stored hash that could disagree with its key. */
static const boot_key *find_key(uint8_t *key_hash, image_parts *image)
{
    uint8_t *named = ram.hashing.piece;

    if (!image->is_format_1 && !take(named, &image->key_hash, DILITHIUM_KEY_HASH_BYTES))
        return NULL;
    for (const boot_key *key = keys; key < keys + KEY_COUNT; key++) {
        if (logged(dilithium_key_hash(key_hash, &key->public_key)) != DILITHIUM_OK)
            return NULL;
        if (image->is_format_1 || memcmp(key_hash, named, DILITHIUM_KEY_HASH_BYTES) == 0)
            return key;
    }
    return NULL;
}

static bool hash_extent(extent *part, bool is_encrypted)
{
    uint8_t *piece = ram.hashing.piece;

    for (uint32_t offset = 0; part->length > 0; offset += PIECE_BYTES) {
        const uint32_t length = part->length < PIECE_BYTES ? part->length : PIECE_BYTES;
        if (!take(piece, part, length) ||
            (is_encrypted && !decrypt_piece(&ram.hashing.cipher, piece, length, offset)))
            return false;
        add_to_message(&ram.hashing.message, piece, length);
    }
    return true;
}

static dilithium_status hash_image(image_hashes *hashes, image_parts *image, bool is_encrypted,
                                   const boot_key *key)
{
    message_hash *message = &ram.hashing.message;

    start_message(message, key->public_key.algorithm, hashes->key_hash, image->is_format_1);
    add_to_message(message, &image->header, sizeof image->header);
    const bool is_whole = hash_extent(&image->padding, false) &&
                          hash_extent(&image->payload, is_encrypted) &&
                          hash_extent(&image->signed_tlvs, false);
    const dilithium_status status = finish_message(message, hashes->mu);
    return is_whole ? logged(status) : refuse("the image cannot be read or decrypted");
}

/* Hashes the plain text, and leaves neither that nor its key in RAM. */
static dilithium_status hash_encrypted_image(image_hashes *hashes, image_parts *image,
                                             const boot_key *key)
{
    const char *flaw = open_cipher(&ram.hashing.cipher, image);
    const dilithium_status status = flaw ? refuse(flaw) : hash_image(hashes, image, true, key);

    close_cipher(&ram.hashing.cipher);
    wipe_bytes(ram.hashing.piece, sizeof ram.hashing.piece);
    wipe_bytes(&ram.hashing.message, sizeof ram.hashing.message);
    return status;
}

static int read_signature(void *user, uint8_t *out, size_t offset, size_t length)
{
    extent rest = *(const extent *)user;
    return !(drop(&rest, offset) && take(out, &rest, length));
}

static int read_key(void *user, uint8_t *out, size_t offset, size_t length)
{
    memcpy(out, (const uint8_t *)user + offset, length);
    return 0;
}

/* The workspace will overwrite what hashing has found, so that is copied to this function's frame.
 * If the function were inlined, the copies would lie on the stack during hashing too. */
__attribute__((noinline)) static dilithium_status verify(const dilithium_public_key *key)
{
    const image_hashes hashes = ram.hashing.hashes;
    extent found = ram.hashing.image.signature;
    const dilithium_source signature = {read_signature, &found, found.length};
    const dilithium_source public_key = {read_key, (void *)key->bytes, key->length};

    return logged(dilithium_verify_stored(key->algorithm, &signature, &public_key, hashes.key_hash,
                                          hashes.mu, ram.workspace, sizeof ram.workspace));
}

static dilithium_status check_area(const struct flash_area *area, int image_index, int slot)
{
    extent rest = {area, 0, flash_area_get_size(area)};
    image_parts *image = &ram.hashing.image;
    image_hashes *hashes = &ram.hashing.hashes;

#ifdef MCUBOOT_SWAP_USING_OFFSET /* An update then starts at the second sector of its slot. */
    if (!drop(&rest, boot_get_state_secondary_offset(boot_get_loader_state(), area)))
        return refuse("the slot is smaller than a sector");
#endif
    const char *flaw = find_areas(image, &rest);
    if (flaw == NULL)
        flaw = find_signature(image);
    if (flaw != NULL)
        return refuse(flaw);

    const boot_key *key = find_key(hashes->key_hash, image);
    if (key == NULL)
        return refuse("the image names a key that this boot loader does not hold");
    if ((key->images >> image_index & 1) == 0)
        return refuse("the key may not sign this image");
#ifdef DILITHIUM_MCUBOOT_IS_REVOKED
    if (DILITHIUM_MCUBOOT_IS_REVOKED((unsigned)(key - keys), hashes->key_hash) != 0)
        return refuse("the key is revoked");
#endif

    /* MCUboot decrypts an update as it installs it, and leaves the flag in the header. */
    const dilithium_status status = slot != PRIMARY_SLOT && IS_ENCRYPTED(&image->header)
                                        ? hash_encrypted_image(hashes, image, key)
                                        : hash_image(hashes, image, false, key);
    return status != DILITHIUM_OK ? status : verify(&key->public_key);
}

BOOT_CHECK check_slot(int image_index, int slot)
{
    const int id = flash_area_id_from_multi_image_slot(image_index, slot);
    const struct flash_area *area;

    if (image_index < 0 || image_index >= BOOT_IMAGE_NUMBER || id < 0 ||
        flash_area_open((uint8_t)id, &area) != 0)
        return refuse("the slot cannot be opened");
    const dilithium_status status = check_area(area, image_index, slot);
    flash_area_close(area);
    return status;
}

static bool passes_self_test(void)
{
#ifdef DILITHIUM_MCUBOOT_SELF_TEST
    for (const boot_key *key = keys; key < keys + KEY_COUNT; key++) {
        const dilithium_algorithm algorithm = key->public_key.algorithm;
        if (key > keys && key[-1].public_key.algorithm == algorithm)
            continue;
        if (logged(dilithium_self_test_verifier(algorithm, ram.workspace, sizeof ram.workspace)) !=
            DILITHIUM_OK)
            return false;
    }
#endif
    return true;
}

#ifndef DILITHIUM_MCUBOOT_OWN_HOOK
#define dilithium_mcuboot_check boot_image_check_hook
#endif

fih_ret dilithium_mcuboot_check(int image_index, int slot)
{
    /* Each run has its own copy of the arguments. Otherwise one skipped move could turn both to
     * another slot, whose image is good. Arrays would not do: GCC fills them by way of one copy. */
    const volatile int first_image = image_index, second_image = image_index;
    const volatile int first_slot = slot, second_slot = slot;
    boot_verdict verdict;
    volatile int result = FIH_FAILURE;

    BOOT_CHECK_TWICE(&verdict,
                     passes_self_test() ? check_slot(first_image, first_slot)
                                        : DILITHIUM_ERROR_SELF_TEST,
                     check_slot(second_image, second_slot));
    /* FIH_SUCCESS would make MCUboot leave out its own check. */
    if (boot_is_allowed(&verdict))
        result = (int)boot_spoil_unless_allowed(&verdict, (uint32_t)FIH_BOOT_HOOK_REGULAR);
    FIH_RET(result);
}

/* With its hooks turned on, MCUboot needs all of them. These leave its behaviour as it is, and give
 * way to any that you define. */
#define DEFAULT_HOOK __attribute__((weak)) int
#pragma GCC diagnostic ignored "-Wunused-parameter"

DEFAULT_HOOK boot_read_image_header_hook(int image_index, int slot, struct image_header *header)
{
    return BOOT_HOOK_REGULAR;
}

DEFAULT_HOOK boot_read_swap_state_primary_slot_hook(int image_index, struct boot_swap_state *state)
{
    return BOOT_HOOK_REGULAR;
}

DEFAULT_HOOK boot_perform_update_hook(int image_index, struct image_header *header,
                                      const struct flash_area *area)
{
    return BOOT_HOOK_REGULAR;
}

DEFAULT_HOOK boot_copy_region_post_hook(int image_index, const struct flash_area *area, size_t size)
{
    return 0;
}

/* Serial recovery calls the last three. */

DEFAULT_HOOK boot_serial_uploaded_hook(int image_index, const struct flash_area *area, size_t size)
{
    return 0;
}

DEFAULT_HOOK boot_img_install_stat_hook(int image_index, int slot, int *status)
{
    return BOOT_HOOK_REGULAR;
}

DEFAULT_HOOK boot_reset_request_hook(bool force)
{
    return 0;
}
