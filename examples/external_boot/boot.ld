/* The link fails unless the static data and the stack's reserve fit the 4 KiB. */
MEMORY
{
    FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 64K
    APPLICATION (rx) : ORIGIN = 0x00011000, LENGTH = 188K
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 4K
}

application = ORIGIN(APPLICATION);
__stack_reserve = 1024;

INCLUDE ldscripts/sections.ld
