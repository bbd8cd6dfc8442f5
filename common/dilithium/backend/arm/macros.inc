/* What the assembly kernels share. None of them touches the FPU.
 *
 * No macro shows -mpure-code or the flags for position independence to both compilers, so every
 * kernel obeys them always: it reads nothing from its own section and holds no address. */
#ifndef DILITHIUM_BACKEND_ARM_MACROS_INC
#define DILITHIUM_BACKEND_ARM_MACROS_INC

#include "../../base/symbols.h"

    .syntax unified
    .thumb
    .cfi_sections .debug_frame              @ for debuggers: it is not loaded, and needs no library

    .equ Q, 8380417
    .equ Q_INVERSE, 58728449                @ modulo 2^32

/* The section's flags are SHF_ARM_PURECODE, SHF_EXECINSTR and SHF_ALLOC. Only as a number do GNU as
 * and Clang both take the first. */
.macro function name
    .section .text.\name, "0x20000006", %progbits
    .global \name
    .type \name, %function
    .balign 4
\name:
    .cfi_startproc
#ifdef __ARM_FEATURE_BTI_DEFAULT
    bti                                     @ a long call or a veneer arrives by an indirect branch
#endif
.endm

.macro end_function name
    .cfi_endproc
    .size \name, . - \name
.endm

/* Tells a debugger that the frame now has so many words, and that from its top down they hold the
 * caller's values of these registers. */
.macro frame_holds words, registers:vararg
    .cfi_def_cfa_offset 4 * \words
    .set    .Lsaved_at, 0
    .irp    register, \registers
    .set    .Lsaved_at, .Lsaved_at - 4
    .cfi_offset \register, .Lsaved_at
    .endr
.endm

/* Pushes r4 to r11 and lr, and below them the `count` registers of `arguments`. */
.macro push_all_with count, arguments:vararg
    push.w  {\arguments, r4-r11, lr}
    frame_holds (9 + \count), lr, r11, r10, r9, r8, r7, r6, r5, r4
.endm

.macro constant register, value
    movw \register, #(\value) & 0xFFFF
    movt \register, #((\value) >> 16) & 0xFFFF
.endm

/* Sets a low register to q = 1023 * 2^13 + 1 on ARMv6-M, whose constants have eight bits. */
.macro build_q register
    movs    \register, #255
    lsls    \register, \register, #2
    adds    \register, #3
    lsls    \register, \register, #13
    adds    \register, #1
.endm

#endif
