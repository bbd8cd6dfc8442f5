/* QEMU's mps3-an547. The image runs from the ITCM, which stands in for flash; RAM is the DTCM. */
MEMORY
{
    FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 512K
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 512K
}

INCLUDE ldscripts/sections.ld
