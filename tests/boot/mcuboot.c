/* Stands in for MCUboot: two slots in the simulated flash, and a caller of the hook. */
#include "mcuboot.h"

#include <stdarg.h>
#include <string.h>

#include "hal.h"
#ifdef DILITHIUM_MCUBOOT_OWN_HOOK
#include "mcuboot_hook.h"
#endif

/* As in MCUboot's hardened profiles, no result is a small number. */
fih_ret FIH_SUCCESS = 0x2C6B19D4, FIH_FAILURE = 0x13947E2B, FIH_BOOT_HOOK_REGULAR = 0x3A51C78E;

#ifndef REVOKED_AT_RESET
#define REVOKED_AT_RESET 0
#endif

/* The tests set and read these. Reads count from 1. */
uint32_t slot_bytes = 0x50000, update_offset, failing_read, reads, open_handles, failing_sha;
uint32_t revoked_keys = REVOKED_AT_RESET, log_lines, log_argument;
const char *log_format;

struct flash_area {
    const uint8_t *bytes;
};
static const struct flash_area slots[2] = {{(const uint8_t *)0x40000}, {(const uint8_t *)0x80000}};

int flash_area_id_from_multi_image_slot(int image, int slot)
{
    (void)image; /* All images share the two slots. */
    return slot;
}

int flash_area_open(uint8_t id, const struct flash_area **area)
{
    if (id >= 2)
        return -1;
    *area = &slots[id];
    open_handles++;
    return 0;
}

void flash_area_close(const struct flash_area *area)
{
    (void)area;
    open_handles--;
}

uint32_t flash_area_get_size(const struct flash_area *area)
{
    (void)area;
    return slot_bytes;
}

/* A failing read still gives the right bytes, so that only its status can stop the boot. */
int flash_area_read(const struct flash_area *area, uint32_t offset, void *out, uint32_t length)
{
    if (offset > slot_bytes || length > slot_bytes - offset)
        hal_exit(2);
    memcpy(out, area->bytes + offset, length);
    return ++reads == failing_read ? -1 : 0;
}

struct boot_loader_state *boot_get_loader_state(void)
{
    return NULL;
}

uint32_t boot_get_state_secondary_offset(struct boot_loader_state *state,
                                         const struct flash_area *area)
{
    (void)state;
    return area == &slots[1] ? update_offset : 0;
}

/* Every line of the hook has one argument. */
void log_error(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    log_argument = va_arg(arguments, uint32_t);
    va_end(arguments);
    log_format = format;
    log_lines++;
}

#ifdef DILITHIUM_MCUBOOT_CONFIG
uint8_t asked_key_hash[64];

int is_revoked(unsigned key_index, const uint8_t *key_hash)
{
    memcpy(asked_key_hash, key_hash, sizeof asked_key_hash);
    return revoked_keys >> key_index & 1;
}
#endif

#ifdef DILITHIUM_MCUBOOT_OWN_HOOK
/* As a vendor's hook does, this one has its own answer for one image. */
fih_ret boot_image_check_hook(int image, int slot)
{
    return image == 1 ? FIH_BOOT_HOOK_REGULAR : dilithium_mcuboot_check(image, slot);
}
#endif

int main(void)
{
    const fih_ret result = boot_image_check_hook(0, 1);

    if (result == FIH_SUCCESS || result == FIH_BOOT_HOOK_REGULAR)
        ((void (*)(void))(slots[1].bytes + 1))();
    return 1;
}
