/* Makes an unmodified MCUboot refuse any image without a valid ML-DSA signature. MCUboot's own
 * check of the hash and the classical signature follows. docs/mcuboot.md has the format and the
 * build.
 *
 *   | header | payload | protected TLVs | unprotected TLVs, with the signature |
 *   |<------------- signed ----------->|
 */
#include <stdbool.h>
#include <string.h>

#include "bootutil/boot_hooks.h"
#include "bootutil/bootutil_public.h"
#include "bootutil/fault_injection_hardening.h"
#include "bootutil/image.h"
#include "flash_map_backend/flash_map_backend.h"

#include "boot_verdict.h"
#include "dilithium.h"

/* Both are from `dilithium-lowmem key`, and each defines the array of its name. */
#include "mldsa_key_hash.h"
#include "mldsa_public_key.h"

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

#define KEY_IS(algorithm) (sizeof mldsa_public_key == DILITHIUM_PUBLIC_KEY_BYTES(algorithm))
#define ALGORITHM                                        \
    (KEY_IS(DILITHIUM_ML_DSA_44)   ? DILITHIUM_ML_DSA_44 \
     : KEY_IS(DILITHIUM_ML_DSA_65) ? DILITHIUM_ML_DSA_65 \
                                   : DILITHIUM_ML_DSA_87)
#define SIGNATURE_TLV 0x4DA0
#define PIECE_BYTES 256u

static const uint8_t context[] = "mcuboot";

/* Hashing and verifying follow each other, and so share their memory. */
static union {
    struct {
        uint32_t piece[PIECE_BYTES / 4];
        dilithium_mu_state state;
    } hashing;
    uint64_t workspace[DILITHIUM_VERIFY_STORED_WORKSPACE_BYTES(ALGORITHM, DILITHIUM_TINY) / 8];
} ram;

/* A part of a slot. It only ever shrinks, so nothing outside the slot is read. */
typedef struct {
    const struct flash_area *area;
    uint32_t start, length;
} extent;

static bool drop(extent *from, uint32_t length)
{
    if (length > from->length)
        return false;
    from->start += length;
    from->length -= length;
    return true;
}

/* Reads the first bytes of an extent, and drops them. */
static bool take(extent *from, void *out, uint32_t length)
{
    const uint32_t start = from->start;
    return drop(from, length) && flash_area_read(from->area, start, out, length) == 0;
}

/* Hashes the signed part, and drops it. The header is read once, so the sizes that are used are
 * those that are hashed. */
static dilithium_status take_signed_part(extent *image, uint8_t *mu)
{
    dilithium_mu_state *state = &ram.hashing.state;
    struct image_header header;

    if (!take(image, &header, sizeof header) || header.ih_magic != IMAGE_MAGIC ||
        header.ih_hdr_size < sizeof header || header.ih_img_size == 0)
        return DILITHIUM_ERROR_SIGNATURE;
    extent rest = *image;
    if (!drop(image, header.ih_hdr_size - sizeof header) || !drop(image, header.ih_img_size) ||
        !drop(image, header.ih_protect_tlv_size))
        return DILITHIUM_ERROR_SIGNATURE;
    rest.length -= image->length;

    dilithium_status status =
        dilithium_mu_init(state, ALGORITHM, mldsa_key_hash, context, sizeof context - 1);
    if (status == DILITHIUM_OK)
        status = dilithium_mu_update(state, (const uint8_t *)&header, sizeof header);
    while (status == DILITHIUM_OK && rest.length > 0) {
        const uint32_t piece = rest.length < PIECE_BYTES ? rest.length : PIECE_BYTES;
        status = take(&rest, ram.hashing.piece, piece)
                     ? dilithium_mu_update(state, (const uint8_t *)ram.hashing.piece, piece)
                     : DILITHIUM_ERROR_IO;
    }
    /* This also closes the state after a failed read, which frees a hash engine. */
    const dilithium_status closing = dilithium_mu_final(state, mu);
    return status != DILITHIUM_OK ? status : closing;
}

/* Returns whether `tlvs` starts with well-formed unprotected TLVs, of which exactly one is a
 * signature. dilithium_verify_stored tests its length. */
static bool find_signature(extent *signature, extent *tlvs)
{
    struct image_tlv_info info;
    unsigned found = 0;

    if (!take(tlvs, &info, sizeof info) || info.it_magic != IMAGE_TLV_INFO_MAGIC ||
        info.it_tlv_tot < sizeof info || info.it_tlv_tot - sizeof info > tlvs->length)
        return false;
    tlvs->length = info.it_tlv_tot - sizeof info;
    while (tlvs->length > 0) {
        struct image_tlv tlv;
        if (!take(tlvs, &tlv, sizeof tlv))
            return false;
        if (tlv.it_type == SIGNATURE_TLV) {
            *signature = (extent){tlvs->area, tlvs->start, tlv.it_len};
            found++;
        }
        if (!drop(tlvs, tlv.it_len))
            return false;
    }
    return found == 1;
}

static int read_signature(void *user, uint8_t *out, size_t offset, size_t length)
{
    extent rest = *(const extent *)user;
    return !(drop(&rest, offset) && take(&rest, out, length));
}

static int read_key(void *user, uint8_t *out, size_t offset, size_t length)
{
    (void)user;
    memcpy(out, mldsa_public_key + offset, length);
    return 0;
}

static dilithium_status check_area(const struct flash_area *area)
{
    static const dilithium_source key = {read_key, NULL, sizeof mldsa_public_key};
    extent image = {area, 0, flash_area_get_size(area)}, found = {area, 0, 0};
    uint8_t mu[DILITHIUM_MU_BYTES];

#ifdef MCUBOOT_SWAP_USING_OFFSET /* An update then starts at the second sector of its slot. */
    if (!drop(&image, boot_get_state_secondary_offset(boot_get_loader_state(), area)))
        return DILITHIUM_ERROR_SIGNATURE;
#endif
    const dilithium_status status = take_signed_part(&image, mu);
    if (status != DILITHIUM_OK)
        return status;
    if (!find_signature(&found, &image))
        return DILITHIUM_ERROR_SIGNATURE;
    const dilithium_source signature = {read_signature, &found, found.length};
    return dilithium_verify_stored(ALGORITHM, &signature, &key, mldsa_key_hash, mu, ram.workspace,
                                   sizeof ram.workspace);
}

BOOT_CHECK check_slot(int image_index, int slot)
{
    const int id = flash_area_id_from_multi_image_slot(image_index, slot);
    const struct flash_area *area;

    if (id < 0 || flash_area_open((uint8_t)id, &area) != 0)
        return DILITHIUM_ERROR_IO;
    const dilithium_status status = check_area(area);
    flash_area_close(area);
    return status;
}

fih_ret boot_image_check_hook(int img_index, int slot)
{
    /* Each run has its own copy of the arguments. Otherwise one skipped move could turn both to
     * another slot, whose image is good. Arrays would not do: GCC fills them by way of one copy. */
    const volatile int first_image = img_index, second_image = img_index;
    const volatile int first_slot = slot, second_slot = slot;
    boot_verdict verdict;
    volatile int result = FIH_FAILURE;

    BOOT_CHECK_TWICE(&verdict, check_slot(first_image, first_slot),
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

DEFAULT_HOOK boot_read_image_header_hook(int img_index, int slot, struct image_header *header)
{
    return BOOT_HOOK_REGULAR;
}

DEFAULT_HOOK boot_read_swap_state_primary_slot_hook(int img_index, struct boot_swap_state *state)
{
    return BOOT_HOOK_REGULAR;
}

DEFAULT_HOOK boot_perform_update_hook(int img_index, struct image_header *header,
                                      const struct flash_area *area)
{
    return BOOT_HOOK_REGULAR;
}

DEFAULT_HOOK boot_copy_region_post_hook(int img_index, const struct flash_area *area, size_t size)
{
    return 0;
}
