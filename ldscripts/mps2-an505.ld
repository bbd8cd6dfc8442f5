/* QEMU's mps2-an505 and mps2-an521. The core starts in the secure state and stays there, so these
 * are the secure addresses of the SSRAMs. The first stands in for flash. */
MEMORY
{
    FLASH (rx) : ORIGIN = 0x10000000, LENGTH = 4M
    RAM (rw) : ORIGIN = 0x38000000, LENGTH = 4M
}

INCLUDE ldscripts/sections.ld
