/* The drivers of examples/external_boot for the simulator, which can neither read a file nor
 * program this chip. The test has already put the image's copy in place. */
#include <string.h>

#include "flash.h"

#define EXTERNAL_FLASH ((const uint8_t *)0x30000)
#define EXTERNAL_BYTES 0x10000u

int external_flash_read(void *out, size_t address, size_t length)
{
    if (address > EXTERNAL_BYTES || length > EXTERNAL_BYTES - address)
        return 1;
    memcpy(out, EXTERNAL_FLASH + address, length);
    return 0;
}

void internal_flash_write(const uint32_t *page, const uint32_t *words)
{
    (void)page;
    (void)words;
}
