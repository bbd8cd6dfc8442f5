/* Reset, the trap handler, and the parts of the HAL that must control the stack pointer, for RV32
 * in machine mode. startup.S is the same for Cortex-M. */
    .option arch, +zicsr

.macro function name
    .section .text.\name, "ax", @progbits
    .balign 4
    .global \name
    .type \name, @function
\name:
.endm

.macro end_function name
    .size \name, . - \name
.endm

    .equ MSTATUS_FS_INITIAL, 1 << 13
    .equ PAINT, 0xDEADBEEF          /* pqm4's pattern */

/* The core starts at the image's first byte. */
    .section .vectors, "ax", @progbits
    .balign 4
    .global hal_vectors
hal_vectors:
    tail Reset_Handler

function Reset_Handler
    la sp, __stack_top
    la t0, Fault_Handler
    csrw mtvec, t0
#ifdef __riscv_flen
    li t0, MSTATUS_FS_INITIAL
    csrs mstatus, t0
#endif
    la a0, __data_start
    la a1, __data_end
    la a2, __data_load
    j 2f
1:  lw t0, (a2)
    sw t0, (a0)
    addi a0, a0, 4
    addi a2, a2, 4
2:  bltu a0, a1, 1b

    la a0, __bss_start
    la a1, __bss_end
    j 4f
3:  sw zero, (a0)
    addi a0, a0, 4
4:  bltu a0, a1, 3b

    call main
    call hal_exit
end_function Reset_Handler

/* The stack may be what went wrong, so the report runs on a fresh one. */
function Fault_Handler
    csrr a0, mcause
    csrr a1, mepc
    la t0, __stack_limit
    sltu a2, sp, t0
    la sp, __stack_top
    call hal_report_fault
end_function Fault_Handler

function hal_halt
1:  j 1b
end_function hal_halt

/* The next three have no frame of their own, so what they measure starts exactly at the caller's
 * stack pointer. */
function hal_get_stack_size
    la t0, __stack_limit
    sub a0, sp, t0
    ret
end_function hal_get_stack_size

function hal_spraystack
    sw sp, painted_top, t0
    la t0, __stack_limit
    li t1, PAINT
    j 2f
1:  sw t1, (t0)
    addi t0, t0, 4
2:  bltu t0, sp, 1b
    ret
end_function hal_spraystack

function hal_checkstack
    lw a0, painted_top
    la t0, __stack_limit
    li t1, PAINT
    j 2f
1:  lw t2, (t0)
    bne t2, t1, 3f
    addi t0, t0, 4
2:  bltu t0, a0, 1b
3:  sub a0, a0, t0
    ret
end_function hal_checkstack

    .section .bss.painted_top, "aw", @nobits
    .balign 4
painted_top:
    .space 4
