/* The STM32F407VG as a secure element. Sectors 8 to 11 hold the share and the counter. They are no
 * part of the image, so flashing leaves them as they are. */
MEMORY
{
    FLASH (rx) : ORIGIN = 0x08000000, LENGTH = 512K
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 112K
}

ds2_storage = ORIGIN(FLASH) + LENGTH(FLASH);

INCLUDE ldscripts/sections.ld
