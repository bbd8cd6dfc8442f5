/* Part of mcuboot_hook.c: finds the parts of an image, and trusts none of its sizes.
 *
 *   | header | padding | payload | protected TLVs: ... key's hash, signature | unprotected TLVs |
 *   |<------------------------- signed ------------------------->|
 *
 * An image of format 1 names no key, and has its signature among the unprotected TLVs. All that
 * precedes those is signed. */
#ifndef DILITHIUM_MCUBOOT_IMAGE_H
#define DILITHIUM_MCUBOOT_IMAGE_H

#include <stdbool.h>

#include "bootutil/image.h"
#include "flash_map_backend/flash_map_backend.h"

#include "dilithium.h"

#define FORMAT_1_SIGNATURE_TLV 0x4DA0
#define KEY_HASH_TLV 0x4DA1
#define SIGNATURE_TLV 0x4DA2
#define COMPRESSED_FLAGS 0xE00u /* MCUboot names them only since 2.2. */

/* A part of a slot. It only ever shrinks, so nothing outside the slot is read. */
typedef struct {
    const struct flash_area *area;
    uint32_t start, length;
} extent;

typedef struct {
    struct image_header header; /* It is read once, so the sizes that are used are those hashed. */
    extent padding, payload, signed_tlvs;
    extent protected_tlvs, unprotected_tlvs; /* each without its magic and size */
    extent key_hash, signature;
    bool is_format_1;
} image_parts;

static bool drop(extent *from, uint32_t length)
{
    if (length > from->length)
        return false;
    from->start += length;
    from->length -= length;
    return true;
}

/* Moves the first bytes of an extent to one of their own. */
static bool split(extent *first, extent *from, uint32_t length)
{
    *first = (extent){from->area, from->start, length};
    return drop(from, length);
}

/* Reads the first bytes of an extent, and drops them. */
static bool take(void *out, extent *from, uint32_t length)
{
    const uint32_t start = from->start;
    return drop(from, length) && flash_area_read(from->area, start, out, length) == 0;
}

/* Takes a magic and a size, and splits off the TLVs that the size covers. */
static bool take_tlvs(extent *tlvs, extent *from, uint16_t magic)
{
    struct image_tlv_info info;

    return take(&info, from, sizeof info) && info.it_magic == magic &&
           info.it_tlv_tot >= sizeof info && split(tlvs, from, info.it_tlv_tot - sizeof info);
}

/* Returns how many TLVs have this type, and gives the value of the last. Returns -1 if any TLV is
 * cut short or cannot be read. */
static int find_tlv(extent *found, const extent *tlvs, uint16_t type)
{
    extent rest = *tlvs, value;
    int count = 0;

    while (rest.length > 0) {
        struct image_tlv tlv;
        if (!take(&tlv, &rest, sizeof tlv) || !split(&value, &rest, tlv.it_len))
            return -1;
        if (tlv.it_type == type) {
            *found = value;
            count++;
        }
    }
    return count;
}

/* Each of the next two returns NULL, or why the image is refused. */

static const char *find_areas(image_parts *image, extent *slot)
{
    const struct image_header *header = &image->header;

    if (!take(&image->header, slot, sizeof *header) || header->ih_magic != IMAGE_MAGIC ||
        header->ih_hdr_size < sizeof *header || header->ih_img_size == 0)
        return "the header is damaged or cannot be read";
    if (header->ih_flags & COMPRESSED_FLAGS)
        return "the image is compressed";
    if (!split(&image->padding, slot, header->ih_hdr_size - sizeof *header) ||
        !split(&image->payload, slot, header->ih_img_size) ||
        !split(&image->signed_tlvs, slot, header->ih_protect_tlv_size))
        return "the image is larger than its slot";

    extent rest = image->protected_tlvs = image->signed_tlvs;
    if ((rest.length > 0 && !take_tlvs(&image->protected_tlvs, &rest, IMAGE_TLV_PROT_INFO_MAGIC)) ||
        rest.length > 0 || !take_tlvs(&image->unprotected_tlvs, slot, IMAGE_TLV_INFO_MAGIC))
        return "the TLVs are damaged or cannot be read";
    return NULL;
}

/* The signature's length is left to dilithium_verify_stored. */
static const char *find_signature(image_parts *image)
{
    int signatures = find_tlv(&image->signature, &image->protected_tlvs, SIGNATURE_TLV);

    image->is_format_1 = signatures == 0;
    if (image->is_format_1)
        signatures = find_tlv(&image->signature, &image->unprotected_tlvs, FORMAT_1_SIGNATURE_TLV);
    if (signatures < 0)
        return "the TLVs are damaged or cannot be read";
    if (signatures != 1)
        return signatures == 0 ? "the image has no signature" : "the image has several signatures";
    if (image->is_format_1)
        return NULL;

    image->signed_tlvs.length -= image->signature.length;
    if (image->signed_tlvs.start + image->signed_tlvs.length != image->signature.start)
        return "the signature is not the last protected TLV";
    if (find_tlv(&image->key_hash, &image->protected_tlvs, KEY_HASH_TLV) != 1 ||
        image->key_hash.length != DILITHIUM_KEY_HASH_BYTES)
        return "the image does not name one key";
    return NULL;
}

#endif
