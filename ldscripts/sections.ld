/* The layout that every platform shares. The including script defines FLASH and RAM.
 * RAM: | .data | .bss | free, painted by hal_spraystack() <- stack |. There is no heap.
 *
 * A link may set, with -Wl,--defsym=NAME=BYTES:
 *   __ram_size       to use only the first part of the RAM
 *   __stack_reserve  the least that static data must leave for the stack (1 KiB otherwise) */
ENTRY(Reset_Handler)
EXTERN(hal_vectors)

SECTIONS
{
    .text : {
        KEEP(*(.vectors))
        *(.text .text.*)
        *(.rodata .rodata.* .srodata .srodata.*)
        . = ALIGN(4);
    } > FLASH

    .ARM.exidx : { *(.ARM.exidx .ARM.exidx.*) } > FLASH

    .data : ALIGN(8) {
        __data_start = .;
        *(.data .data.* .sdata .sdata.*)
        . = ALIGN(4);
        __data_end = .;
    } > RAM AT > FLASH
    __data_load = LOADADDR(.data);

    .bss (NOLOAD) : ALIGN(8) {
        __bss_start = .;
        *(.bss .bss.* .sbss .sbss.* COMMON)
        *(.stack_guard)
        . = ALIGN(8);
        __bss_end = .;
    } > RAM

    __ram_start = ORIGIN(RAM);
    __stack_limit = __bss_end;
    __stack_top = ORIGIN(RAM) + (DEFINED(__ram_size) ? __ram_size : LENGTH(RAM));
    ASSERT(__stack_top <= ORIGIN(RAM) + LENGTH(RAM), "__ram_size is more than the board has")
    ASSERT(__stack_top % 8 == 0, "__ram_size must be a multiple of 8")
    ASSERT(__stack_limit + (DEFINED(__stack_reserve) ? __stack_reserve : 1024) <= __stack_top,
           "the program does not fit in RAM: its static data leaves too little for the stack")
}
