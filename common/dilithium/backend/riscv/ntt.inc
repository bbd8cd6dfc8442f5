/* The transforms, twins of math/ntt_portable.h with the wide multiplier, which gives the contracts
 * and the ranges. Eight coefficients and seven roots fit the registers, so a quarter takes two
 * passes of three layers. math/ntt_layer.h gives the order of the roots.
 *
 * a0 walks the coefficients and a1 the roots. The assembler has no names for registers, so these
 * are macros of the preprocessor. */
#include "macros.inc"

#define NTT_Q t0
#define TEMP t1
#define STOP t2

/* A root takes two registers: its ratio, and the low word of ratio q. ROOT1 is the root of a block,
 * ROOT2 and ROOT3 are those of its halves, and ROOT4 to ROOT7 those of its quarters. */
#define ROOT1 t3, t4
#define ROOT2 t5, t6
#define ROOT3 s10, s11
#define ROOT4 s2, s3
#define ROOT5 s4, s5
#define ROOT6 s6, s7
#define ROOT7 s8, s9
#define FOUR a2, a3, a4, a5
#define EIGHT a2, a3, a4, a5, a6, a7, s0, s1
#define SAVED ra, s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11

/* Applies lw or sw to registers and the words from `base` on, `stride` words apart. */
.macro each_word access, base, stride, registers:vararg
    .set    .Loffset, 0
    .irp    register, \registers
    \access \register, .Loffset(\base)
    .set    .Loffset, .Loffset + 4 * \stride
    .endr
.endm

/* The frame has the thirteen saved registers, and the end of the polynomial for the inverse. */
    .equ FRAME, 64
    .equ POLY_END, 52

.macro enter
    addi    sp, sp, -FRAME
    .cfi_def_cfa_offset FRAME
    each_word sw, sp, 1, SAVED
    .set    .Loffset, -FRAME
    .irp    register, SAVED
    .cfi_offset \register, .Loffset
    .set    .Loffset, .Loffset + 4
    .endr
    li      NTT_Q, Q
.endm

.macro leave
    each_word lw, sp, 1, SAVED
    .irp    register, SAVED
    .cfi_restore \register
    .endr
    addi    sp, sp, FRAME
    .cfi_def_cfa_offset 0
    ret
.endm

.macro load_root ratio, excess, index, from=a1
    lw      \ratio, 4 * (\index)(\from)
    mul     \excess, \ratio, NTT_Q
.endm

/* to = x z, as the second form of barrett_mul in math/multiply_wide.h. It destroys x. */
.macro product to, x, ratio, excess
    mul     TEMP, \x, \ratio
    mulh    \x, \x, \excess
    mulh    TEMP, TEMP, NTT_Q
    sub     \to, TEMP, \x
.endm

/* (a, b) = (a + b z, a - b z) */
.macro butterfly a, b, ratio, excess
    product TEMP, \b, \ratio, \excess
    sub     \b, \a, TEMP
    add     \a, \a, TEMP
.endm

/* (a, b) = (a + b, (b - a) z) */
.macro inverse_butterfly a, b, ratio, excess
    sub     TEMP, \b, \a
    add     \a, \a, \b
    mulh    \b, TEMP, \excess
    mul     TEMP, TEMP, \ratio
    mulh    TEMP, TEMP, NTT_Q
    sub     \b, TEMP, \b
.endm

.macro forward8 stride, x0, x1, x2, x3, x4, x5, x6, x7
    each_word lw, a0, \stride, EIGHT
    butterfly \x0, \x4, ROOT1
    butterfly \x1, \x5, ROOT1
    butterfly \x2, \x6, ROOT1
    butterfly \x3, \x7, ROOT1
    butterfly \x0, \x2, ROOT2
    butterfly \x1, \x3, ROOT2
    butterfly \x4, \x6, ROOT3
    butterfly \x5, \x7, ROOT3
    butterfly \x0, \x1, ROOT4
    butterfly \x2, \x3, ROOT5
    butterfly \x4, \x5, ROOT6
    butterfly \x6, \x7, ROOT7
    each_word sw, a0, \stride, EIGHT
.endm

.macro inverse8 stride, x0, x1, x2, x3, x4, x5, x6, x7
    each_word lw, a0, \stride, EIGHT
    inverse_butterfly \x0, \x1, ROOT4
    inverse_butterfly \x2, \x3, ROOT5
    inverse_butterfly \x4, \x5, ROOT6
    inverse_butterfly \x6, \x7, ROOT7
    inverse_butterfly \x0, \x2, ROOT2
    inverse_butterfly \x1, \x3, ROOT2
    inverse_butterfly \x4, \x6, ROOT3
    inverse_butterfly \x5, \x7, ROOT3
    inverse_butterfly \x0, \x4, ROOT1
    inverse_butterfly \x1, \x5, ROOT1
    inverse_butterfly \x2, \x6, ROOT1
    inverse_butterfly \x3, \x7, ROOT1
    each_word sw, a0, \stride, EIGHT
.endm

/* Loads ROOT2 to ROOT7 from these indices. */
.macro load_six_roots i2, i3, i4, i5, i6, i7
    load_root ROOT2, \i2
    load_root ROOT3, \i3
    load_root ROOT4, \i4
    load_root ROOT5, \i5
    load_root ROOT6, \i6
    load_root ROOT7, \i7
.endm

/* In the pass on neighbours, each block of eight takes its six lesser roots from the table in
 * order. Its own root lies among those of the earlier layers, where the steps are 1 and 2 words by
 * turns. So a turn of the loop does two blocks, and ra walks those roots. */
.macro neighbours block, way, six:vararg
    addi    STOP, a0, 4 * 64
1:  .irp    second, 0, 1
    load_root ROOT1, (\way * \second), ra
    load_six_roots \six
    \block  1, EIGHT
    addi    a0, a0, 4 * 8
    addi    a1, a1, 4 * 6 * \way
    .endr
    addi    ra, ra, 4 * 3 * \way
    bne     a0, STOP, 1b
.endm

.macro eight_apart block
    addi    STOP, a0, 4 * 8
1:  \block  8, EIGHT
    addi    a0, a0, 4
    bne     a0, STOP, 1b
.endm

/* void dilithium_rv32_ntt_top(int32_t poly[256], const int32_t *roots);
 * It needs only the registers that a function may change, so a6 and a7 take the third root. */
function DILITHIUM_SYMBOL(rv32_ntt_top)
    li      NTT_Q, Q
    load_root ROOT1, 0
    load_root ROOT2, 1
    load_root a6, a7, 2
    addi    STOP, a0, 4 * 64
1:  each_word lw, a0, 64, FOUR
    butterfly a2, a4, ROOT1
    butterfly a3, a5, ROOT1
    butterfly a2, a3, ROOT2
    butterfly a4, a5, a6, a7
    each_word sw, a0, 64, FOUR
    addi    a0, a0, 4
    bne     a0, STOP, 1b
    ret
end_function DILITHIUM_SYMBOL(rv32_ntt_top)

/* void dilithium_rv32_ntt_quarter(int32_t quarter[64], const int32_t *roots); */
function DILITHIUM_SYMBOL(rv32_ntt_quarter)
    enter
    load_root ROOT1, 0
    load_six_roots 1, 2, 3, 6, 9, 12
    eight_apart forward8
    addi    a0, a0, -4 * 8
    addi    ra, a1, 4 * 4
    addi    a1, a1, 4 * 15
    neighbours forward8, 1, 0, 3, 1, 2, 4, 5
    leave
end_function DILITHIUM_SYMBOL(rv32_ntt_quarter)

/* void dilithium_rv32_inverse_ntt(int32_t poly[256], const int32_t *roots_end); */
function DILITHIUM_SYMBOL(rv32_inverse_ntt)
    enter
    addi    TEMP, a0, 4 * 256
    sw      TEMP, POLY_END(sp)
2:  addi    ra, a1, -4 * 49
    neighbours inverse8, -1, -3, -6, -1, -2, -4, -5
    addi    a0, a0, -4 * 64
    load_root ROOT1, -15
    load_six_roots -13, -14, -3, -6, -9, -12
    eight_apart inverse8
    addi    a0, a0, 4 * (64 - 8)
    addi    a1, a1, -4 * 15
    lw      TEMP, POLY_END(sp)
    bne     a0, TEMP, 2b

    addi    a0, a0, -4 * 256
    load_root ROOT2, -1
    load_root ROOT3, -2
    load_root ROOT1, -4                     /* the last layer's root times the scale */
    load_root ROOT4, -5                     /* the scale */
    addi    STOP, a0, 4 * 64
3:  each_word lw, a0, 64, FOUR
    inverse_butterfly a2, a3, ROOT2
    inverse_butterfly a4, a5, ROOT3
    inverse_butterfly a2, a4, ROOT1
    inverse_butterfly a3, a5, ROOT1
    product a2, a2, ROOT4
    product a3, a3, ROOT4
    each_word sw, a0, 64, FOUR
    addi    a0, a0, 4
    bne     a0, STOP, 3b
    leave
end_function DILITHIUM_SYMBOL(rv32_inverse_ntt)
