/* QEMU's mps2-an500. The image runs from the SSRAM at 0, which stands in for flash. */
MEMORY
{
    FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 4M
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 4M
}

INCLUDE ldscripts/sections.ld
