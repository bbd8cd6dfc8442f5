/* The link fails unless the static data and the stack's reserve fit the 4 KiB. */
MEMORY
{
    FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 64K
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 4K
}

__stack_reserve = 864;

INCLUDE ldscripts/sections.ld
