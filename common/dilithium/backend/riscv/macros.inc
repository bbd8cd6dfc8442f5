/* What the kernels for RV32 share. None of them touches gp or tp, holds an address, or makes an
 * unaligned access. */
#ifndef DILITHIUM_BACKEND_RISCV_MACROS_INC
#define DILITHIUM_BACKEND_RISCV_MACROS_INC

#include "../../base/symbols.h"

    .cfi_sections .debug_frame              /* for debuggers: it is not loaded */

    .equ Q, 8380417
    .equ Q_INVERSE, 58728449                /* modulo 2^32 */

.macro function name
    .section .text.\name, "ax", @progbits
    .global \name
    .type \name, @function
    .balign 4
\name:
    .cfi_startproc
.endm

.macro end_function name
    .cfi_endproc
    .size \name, . - \name
.endm

#endif
