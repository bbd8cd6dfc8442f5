/* STM32WB55RG. ST's radio firmware locks the top of the flash and parts of SRAM2, so only the lower
 * half of the flash and SRAM1 are used. */
MEMORY
{
    FLASH (rx) : ORIGIN = 0x08000000, LENGTH = 512K
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 192K
}

INCLUDE ldscripts/sections.ld
