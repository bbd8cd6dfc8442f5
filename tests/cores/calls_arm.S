/* call_and_record() of calls.h for every Cortex-M. The record has r0 to r12, lr and APSR from word
 * 0, s0 to s31 from word 32, and then FPSCR and Helium's VPR. Helium's q0 to q7 are s0 to s31. */
    .syntax unified
    .thumb

#if defined(__ARM_FP) || defined(__ARM_FEATURE_MVE)
#define HAS_EXTENSION_REGISTERS
#endif

    .equ FPSCR_LTPSIZE, 7 << 16 /* On Armv8.1-M, loops fault unless this field keeps its value. */

    .text
    .global call_and_record
    .type call_and_record, %function
call_and_record:
    push {r4-r7, lr}
    mov r4, r8
    mov r5, r9
    mov r6, r10
    mov r7, r11
    push {r4-r7}
#ifdef HAS_EXTENSION_REGISTERS
    vpush {d8-d15}
#endif
    ldr r2, =callers_sp
    mov r3, sp
    str r3, [r2]
    mov sp, r1

    movs r1, #0
    .irp n, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12
    mov r\n, r1
    .endr
#ifdef HAS_EXTENSION_REGISTERS
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    vmov d\n, r1, r1
    .endr
    vmrs r2, fpscr
    and r2, r2, #FPSCR_LTPSIZE
    vmsr fpscr, r2
    movs r2, #0
#endif
#ifdef __ARM_FEATURE_MVE
    vmsr p0, r1
#endif
    msr apsr_nzcvq, r1
    blx r0

    push {r7}
    ldr r7, =recorded_registers
    stm r7!, {r0-r6}
    pop {r0}
    mov r1, r8
    mov r2, r9
    mov r3, r10
    mov r4, r11
    stm r7!, {r0-r4}
    mov r0, r12
    mov r1, lr
    mrs r2, apsr
    stm r7!, {r0-r2}
#ifdef HAS_EXTENSION_REGISTERS
    ldr r7, =recorded_registers + 4 * 32
    vstm r7!, {d0-d15}
    vmrs r0, fpscr
    str r0, [r7]
#endif
#ifdef __ARM_FEATURE_MVE
    vmrs r0, vpr
    str r0, [r7, #4]
#endif

    ldr r0, =callers_sp
    ldr r0, [r0]
    mov sp, r0
    ldr r0, =recorded_registers
    ldr r0, [r0]
#ifdef HAS_EXTENSION_REGISTERS
    vpop {d8-d15}
#endif
    pop {r4-r7}
    mov r8, r4
    mov r9, r5
    mov r10, r6
    mov r11, r7
    pop {r4-r7, pc}
    .ltorg

    .bss
    .balign 4
    .global recorded_registers
recorded_registers:
    .space 4 * 66
callers_sp:
    .space 4
