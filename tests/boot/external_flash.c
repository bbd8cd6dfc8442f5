/* The drivers of examples/external_boot for the simulator, which can neither read a file nor
 * program this chip. A test puts the image's copy in place, or else links it into RAM. */
#include <string.h>

#include "flash.h"
#include "hal.h"

#define EXTERNAL_FLASH ((const uint8_t *)0x8000)
#define EXTERNAL_BYTES 0x8000u
#define START_OF_RAM 0x20000000u

/* Unless it is 0, the next read gives this word in place of what the flash holds. */
uint32_t false_answer;

int external_flash_read(void *out, size_t address, size_t length)
{
    if (address > EXTERNAL_BYTES || length > EXTERNAL_BYTES - address)
        return 1;
    memcpy(out, EXTERNAL_FLASH + address, length);
    if (false_answer != 0)
        memcpy(out, &false_answer, sizeof false_answer);
    false_answer = 0;
    return 0;
}

void internal_flash_write(const uint32_t *page, const uint32_t *words)
{
    if ((uintptr_t)page >= START_OF_RAM)
        memcpy((void *)page, words, PAGE_BYTES);
}

void application_entry(void)
{
    hal_exit(0);
}
