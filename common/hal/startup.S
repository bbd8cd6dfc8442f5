/* The vector table, reset, and the parts of the HAL that must control the stack pointer.
 * Only ARMv6-M instructions are used, so every Cortex-M runs it. */
    .syntax unified
    .thumb

.macro function name
    .section .text.\name, "ax", %progbits
    .balign 4
    .global \name
    .type \name, %function
\name:
.endm

.macro end_function name
    .ltorg
    .size \name, . - \name
.endm

    .equ CCR, 0xE000ED14
    .equ CCR_UNALIGN_TRP, 1 << 3
    .equ CPACR, 0xE000ED88
    .equ CPACR_FPU_FULL_ACCESS, 0xF << 20
    .equ FRAME_PC, 24               /* offset of the return address in an exception frame */
    .equ PAINT, 0xDEADBEEF          /* pqm4's pattern */

/* The HAL enables no interrupt, so the table ends with the core's exceptions. A program that starts
 * SysTick defines its handler. */
    .section .vectors, "a", %progbits
    .global hal_vectors
    .type hal_vectors, %object
hal_vectors:
    .word __stack_top
    .word Reset_Handler
    .rept 13
    .word Fault_Handler
    .endr
    .word SysTick_Handler
    .size hal_vectors, . - hal_vectors

function Reset_Handler
#ifdef __ARM_ARCH_8M_BASE__
    /* The Cortex-M23 always has this bit set. A larger core that stands in for it does not. */
    ldr r0, =CCR
    ldr r1, [r0]
    movs r2, #CCR_UNALIGN_TRP
    orrs r1, r2
    str r1, [r0]
#endif
#if defined(__ARM_FP) || defined(__ARM_FEATURE_MVE)
    ldr r0, =CPACR
    ldr r1, =CPACR_FPU_FULL_ACCESS
    str r1, [r0]
    dsb
    isb
#endif
    ldr r0, =__data_start
    ldr r1, =__data_end
    ldr r2, =__data_load
    b 2f
1:  ldm r2!, {r3}
    stm r0!, {r3}
2:  cmp r0, r1
    blo 1b

    ldr r0, =__bss_start
    ldr r1, =__bss_end
    movs r3, #0
    b 4f
3:  stm r0!, {r3}
4:  cmp r0, r1
    blo 3b

    bl main
    bl hal_exit
end_function Reset_Handler

/* The stack may be what went wrong: read the frame only if it lies in RAM (else report address
 * 0), and report from a fresh stack. */
function Fault_Handler
    movs r1, #0
    mov r2, sp
    ldr r3, =__ram_start
    cmp r2, r3
    blo 1f
    ldr r3, =__stack_top - FRAME_PC
    cmp r2, r3
    bhs 1f
    ldr r1, [r2, #FRAME_PC]
1:  ldr r3, =__stack_top
    mov sp, r3
    mrs r0, ipsr
    ldr r3, =__stack_limit
    cmp r2, r3
    sbcs r2, r2                     /* not 0 if sp was below the limit */
    bl hal_report_fault
end_function Fault_Handler

    .weak SysTick_Handler
    .thumb_set SysTick_Handler, Fault_Handler

/* It spins rather than sleeps, since a sleeping chip can refuse the next flashing. */
function hal_halt
1:  b 1b
end_function hal_halt

/* The next three have no frame of their own at any optimisation level, so what they measure
 * starts exactly at the caller's stack pointer. */
function hal_get_stack_size
    mov r0, sp
    ldr r1, =__stack_limit
    subs r0, r0, r1
    bx lr
end_function hal_get_stack_size

function hal_spraystack
    mov r1, sp
    ldr r0, =painted_top
    str r1, [r0]
    ldr r0, =__stack_limit
    ldr r2, =PAINT
    b 2f
1:  stm r0!, {r2}
2:  cmp r0, r1
    blo 1b
    bx lr
end_function hal_spraystack

function hal_checkstack
    ldr r0, =painted_top
    ldr r0, [r0]
    ldr r1, =__stack_limit
    ldr r2, =PAINT
    b 2f
1:  ldr r3, [r1]
    cmp r3, r2
    bne 3f
    adds r1, #4
2:  cmp r1, r0
    blo 1b
3:  subs r0, r0, r1
    bx lr
end_function hal_checkstack

    .section .bss.painted_top, "aw", %nobits
    .balign 4
painted_top:
    .space 4
