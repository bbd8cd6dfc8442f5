/* The flashes of QEMU's micro:bit. It has no SPI flash, so a file of the host stands in for one. */
#include "flash.h"

#include "cortex_m.h"
#include "qemu.h"

#define SYS_OPEN 0x01u
#define SYS_READ 0x06u
#define SYS_SEEK 0x0Au

#define NVMC_READY REGISTER(0x4001E400u)
#define NVMC_CONFIG REGISTER(0x4001E504u)
#define NVMC_ERASEPAGE REGISTER(0x4001E508u)
enum { NVMC_READ_ONLY, NVMC_WRITE, NVMC_ERASE };

int external_flash_read(void *out, size_t address, size_t length)
{
    static const char name[] = "external_flash.bin";
    static uint32_t file; /* a handle is never 0 */

    if (file == 0) {
        const uint32_t open[3] = {(uint32_t)name, 1 /* "rb" */, sizeof name - 1};
        file = semihost(SYS_OPEN, open);
    }
    const uint32_t seek[2] = {file, address}, read[3] = {file, (uint32_t)out, length};
    return semihost(SYS_SEEK, seek) != 0 || semihost(SYS_READ, read) != 0;
}

static void wait_for_flash(void)
{
    while (!NVMC_READY) {
    }
}

void internal_flash_write(const uint32_t *page, const uint32_t *words)
{
    NVMC_CONFIG = NVMC_ERASE;
    NVMC_ERASEPAGE = (uint32_t)page;
    wait_for_flash();
    NVMC_CONFIG = NVMC_WRITE;
    for (size_t i = 0; i < PAGE_BYTES / 4; i++) {
        REGISTER((uint32_t)&page[i]) = words[i];
        wait_for_flash();
    }
    NVMC_CONFIG = NVMC_READ_ONLY;
}
