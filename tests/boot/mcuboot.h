/* Stands in for all the headers of MCUboot that the hook includes. */
#ifndef MCUBOOT_STAND_IN_H
#define MCUBOOT_STAND_IN_H

#include <stdint.h>

#define IMAGE_MAGIC 0x96F3B83Du
#define IMAGE_TLV_INFO_MAGIC 0x6907
#define BOOT_HOOK_REGULAR 1
#define FIH_RET(result) return result

typedef int fih_ret;
extern fih_ret FIH_SUCCESS, FIH_FAILURE, FIH_BOOT_HOOK_REGULAR;

struct image_header {
    uint32_t ih_magic, load_address;
    uint16_t ih_hdr_size, ih_protect_tlv_size;
    uint32_t ih_img_size, flags_version_and_padding[4];
};
struct image_tlv_info {
    uint16_t it_magic, it_tlv_tot;
};
struct image_tlv {
    uint16_t it_type, it_len;
};
struct flash_area;
struct boot_swap_state;
struct boot_loader_state;

int flash_area_id_from_multi_image_slot(int image, int slot);
int flash_area_open(uint8_t id, const struct flash_area **area);
void flash_area_close(const struct flash_area *area);
uint32_t flash_area_get_size(const struct flash_area *area);
int flash_area_read(const struct flash_area *area, uint32_t offset, void *out, uint32_t length);

struct boot_loader_state *boot_get_loader_state(void);
uint32_t boot_get_state_secondary_offset(struct boot_loader_state *state,
                                         const struct flash_area *area);
fih_ret boot_image_check_hook(int image, int slot);

#endif
