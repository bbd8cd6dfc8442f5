/* The task switch of tasks.c for every Cortex-M. The core saves r0 to r3, r12, lr, pc and xPSR, and
 * for a task that has used the FPU or Helium also s0 to s15, FPSCR and VPR. This saves the rest. */
    .syntax unified
    .thumb

    .equ SYST_CSR, 0xE000E010           /* RVR and CVR follow it */
    .equ RUN_ON_CORE_CLOCK_AND_INTERRUPT, 7
    .equ RETURN_TO_THREAD, 0xFFFFFFF9   /* on the main stack, with no FPU state */
    .equ NO_FPU_STATE, 1 << 4
    .equ XPSR_THUMB, 1 << 24
    .equ SAVED_BYTES, 4 * 9
    .equ FRAME_BYTES, 4 * 8

.macro function name
    .global \name
    .type \name, %function
\name:
.endm

    .text
function SysTick_Handler
#if defined(__ARM_FP) || defined(__ARM_FEATURE_MVE)
    tst lr, #NO_FPU_STATE
    it eq
    vpusheq {d8-d15}
#endif
    push {r4-r7, lr}
    mov r4, r8
    mov r5, r9
    mov r6, r10
    mov r7, r11
    push {r4-r7}

    ldr r0, =switches
    ldr r1, [r0]
    adds r1, #1
    str r1, [r0]
    ldr r0, =waiting_sp
    ldr r1, [r0]
    mov r2, sp
    str r2, [r0]
    mov sp, r1

    pop {r4-r7}
    mov r8, r4
    mov r9, r5
    mov r10, r6
    mov r11, r7
    pop {r4-r7}
    pop {r0}
#if defined(__ARM_FP) || defined(__ARM_FEATURE_MVE)
    tst r0, #NO_FPU_STATE
    it eq
    vpopeq {d8-d15}
#endif
    bx r0

function first_frame
    subs r0, #SAVED_BYTES + FRAME_BYTES
    ldr r2, =RETURN_TO_THREAD
    str r2, [r0, #SAVED_BYTES - 4]
    subs r1, #1                         /* A frame's pc lacks the Thumb bit. */
    str r1, [r0, #SAVED_BYTES + 4 * 6]
    ldr r2, =XPSR_THUMB
    str r2, [r0, #SAVED_BYTES + 4 * 7]
    bx lr

function start_timer
    ldr r0, =SYST_CSR
    ldr r1, =TIMER_PERIOD - 1
    str r1, [r0, #4]
    str r1, [r0, #8]
    movs r1, #RUN_ON_CORE_CLOCK_AND_INTERRUPT
    str r1, [r0]
    bx lr

/* An interrupt that is already pending must not hand the core to the other task for good. */
function stop_timer
    cpsid i
    bx lr
