/* What the assembly kernels share. None of them touches the FPU. */
#ifndef DILITHIUM_BACKEND_ARM_MACROS_INC
#define DILITHIUM_BACKEND_ARM_MACROS_INC

#include "../../base/symbols.h"

    .syntax unified
    .thumb

    .equ Q, 8380417

.macro function name
    .section .text.\name, "ax", %progbits
    .global \name
    .type \name, %function
    .balign 4
\name:
.endm

.macro end_function name
    .size \name, . - \name
.endm

.macro constant register, value
    movw \register, #(\value) & 0xFFFF
    movt \register, #((\value) >> 16) & 0xFFFF
.endm

#endif
