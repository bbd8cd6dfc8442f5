/* Stands in for all the headers of MCUboot that the hook includes. */
#ifndef MCUBOOT_STAND_IN_H
#define MCUBOOT_STAND_IN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define IMAGE_MAGIC 0x96F3B83Du
#define IMAGE_TLV_INFO_MAGIC 0x6907
#define IMAGE_TLV_PROT_INFO_MAGIC 0x6908
#define IMAGE_TLV_SHA384 0x11
#define IMAGE_TLV_ENC_EC256 0x32
#define IMAGE_F_COMPRESSED_LZMA1 0x200
#define IS_ENCRYPTED(header) (((header)->ih_flags & 0xC) != 0)
#define BOOT_HOOK_REGULAR 1
#define BOOT_LOG_MODULE_DECLARE(module) extern int module
#define BOOT_LOG_ERR log_error
#ifdef MCUBOOT_IMAGE_NUMBER
#define BOOT_IMAGE_NUMBER MCUBOOT_IMAGE_NUMBER
#else
#define BOOT_IMAGE_NUMBER 1
#endif
#define FIH_RET(result) return result

typedef int fih_ret;
extern fih_ret FIH_SUCCESS, FIH_FAILURE, FIH_BOOT_HOOK_REGULAR;

struct image_header {
    uint32_t ih_magic, load_address;
    uint16_t ih_hdr_size, ih_protect_tlv_size;
    uint32_t ih_img_size, ih_flags, version_and_padding[3];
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
__attribute__((format(printf, 1, 2))) void log_error(const char *format, ...);

#define IMAGE_HASH_SIZE 32
typedef struct {
    uint32_t state[8], length;
    uint8_t block[64];
} bootutil_sha_context;
int bootutil_sha_init(bootutil_sha_context *sha);
int bootutil_sha_update(bootutil_sha_context *sha, const void *data, uint32_t length);
int bootutil_sha_finish(bootutil_sha_context *sha, uint8_t *digest);
int bootutil_sha_drop(bootutil_sha_context *sha);

#define BOOT_ENC_KEY_ALIGN_SIZE 16
#define BOOT_ENC_TLV_SIZE 113
typedef struct {
    uint8_t key[16];
} bootutil_aes_ctr_context;
int boot_decrypt_key(const uint8_t *wrapped, uint8_t *key);
void bootutil_aes_ctr_init(bootutil_aes_ctr_context *aes);
int bootutil_aes_ctr_set_key(bootutil_aes_ctr_context *aes, const uint8_t *key);
int bootutil_aes_ctr_decrypt(bootutil_aes_ctr_context *aes, uint8_t *counter, const uint8_t *in,
                             uint32_t length, size_t offset_in_block, uint8_t *out);
void bootutil_aes_ctr_drop(bootutil_aes_ctr_context *aes);

/* The tests set and read these. */
extern uint32_t open_handles, failing_sha;

#endif
