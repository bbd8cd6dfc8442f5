/* What the Keccak routines for RV32 share. */
#ifndef KECCAKF1600_RV32_INC
#define KECCAKF1600_RV32_INC

#include "keccakf1600_function.inc"

/* Zbb and Zbkb each have these four as one instruction. `to` is never the same register as b. */
#if defined(__riscv_zbb) || defined(__riscv_zbkb)
.macro turn to, from, distance, spare
    rori \to, \from, 32 - \distance
.endm

.macro and_not to, a, b
    andn \to, \a, \b
.endm

.macro or_not to, a, b
    orn \to, \a, \b
.endm

.macro xor_not to, a, b
    xnor \to, \a, \b
.endm
#else
.macro turn to, from, distance, spare
    srli \spare, \from, 32 - \distance
    slli \to, \from, \distance
    or \to, \to, \spare
.endm

.macro and_not to, a, b
    not \to, \b
    and \to, \to, \a
.endm

.macro or_not to, a, b
    not \to, \b
    or \to, \to, \a
.endm

.macro xor_not to, a, b
    xor \to, \a, \b
    not \to, \to
.endm
#endif

#endif
