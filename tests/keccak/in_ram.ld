/* Read after a board's script. The section runs in RAM, and is stored in the flash. */
SECTIONS
{
    .fast_ram 0x20002000 : AT(0x00030000) {
        fast_start = .;
        *(.fast_ram)
        fast_end = .;
    }
    fast_load = LOADADDR(.fast_ram);
}
