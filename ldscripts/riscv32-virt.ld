/* QEMU's virt board. It starts at the bottom of its DRAM, whose first part stands in for flash. */
MEMORY
{
    FLASH (rx) : ORIGIN = 0x80000000, LENGTH = 4M
    RAM (rw) : ORIGIN = 0x80400000, LENGTH = 4M
}

INCLUDE ldscripts/sections.ld
