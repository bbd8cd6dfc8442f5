/* The transforms, twins of math/ntt_portable.h, which gives the contracts and the ranges.
 *
 * Four coefficients and three roots with their ratios fill the registers. So a pass does two
 * layers, and keeps its end address on the stack. Loops hold only 32-bit instructions, which
 * keeps their loads word-aligned and so pipelined. */
#include "../arm/macros.inc"

    at      .req r0
    roots   .req r1
    xa      .req r2
    xb      .req r3
    xc      .req r4
    xd      .req r5
    ratio1  .req r6
    ratio2  .req r7
    ratio3  .req r8
    root1   .req r9
    root2   .req r10
    root3   .req r11
    ntt_q   .req r12
    temp    .req lr

/* (a, b) = (a + b z, a - b z) in four cycles: the sum rides on the multiply-accumulates, and the
 * difference is 2a minus the sum. It leaves the sum in b and the difference in a. */
.macro butterfly a, b, root, ratio
    smmulr  temp, \b, \ratio
    mla     \b, \b, \root, \a
    mls     \b, temp, ntt_q, \b
    rsb     \a, \b, \a, lsl #1
.endm

.macro barrett x, root, ratio
    smmulr  temp, \x, \ratio
    mul     \x, \x, \root
    mls     \x, temp, ntt_q, \x
.endm

/* (a, b) = (a + b, (b - a) z) */
.macro inverse_butterfly a, b, root, ratio
    add.w   \a, \a, \b
    rsb     \b, \a, \b, lsl #1
    barrett \b, \root, \ratio
.endm

.macro derive_roots
    smmulr  root1, ratio1, ntt_q
    smmulr  root2, ratio2, ntt_q
    smmulr  root3, ratio3, ntt_q
.endm

/* Strides, offsets and steps are in coefficients. */
.macro load4 stride, offset
    ldr.w   xa, [at, #4 * \offset]
    ldr.w   xb, [at, #4 * (\offset + \stride)]
    ldr.w   xc, [at, #4 * (\offset + 2 * \stride)]
    ldr.w   xd, [at, #4 * (\offset + 3 * \stride)]
.endm

.macro store4 a, b, c, d, stride, offset
    str.w   \a, [at, #4 * \offset]
    str.w   \b, [at, #4 * (\offset + \stride)]
    str.w   \c, [at, #4 * (\offset + 2 * \stride)]
    str.w   \d, [at, #4 * (\offset + 3 * \stride)]
.endm

.macro forward4 stride, offset
    load4   \stride, \offset
    butterfly xa, xc, root1, ratio1
    butterfly xb, xd, root1, ratio1
    butterfly xc, xd, root2, ratio2
    butterfly xa, xb, root3, ratio3
    store4  xd, xc, xb, xa, \stride, \offset
.endm

.macro inverse4 stride, offset
    load4   \stride, \offset
    inverse_butterfly xa, xb, root3, ratio3
    inverse_butterfly xc, xd, root2, ratio2
    inverse_butterfly xa, xc, root1, ratio1
    inverse_butterfly xb, xd, root1, ratio1
    store4  xa, xb, xc, xd, \stride, \offset
.endm

.macro next_roots
    ldm     roots!, {ratio1, ratio2, ratio3}
    derive_roots
.endm

.macro previous_roots
    ldmdb   roots!, {ratio1, ratio2, ratio3}
    derive_roots
.endm

/* A loop that runs until `at` has advanced by `span`, and then takes it back. */
.macro pass span
    add.w   temp, at, #4 * \span
    str.w   temp, [sp]
1:
.endm

.macro end_pass span, step
    ldr.w   temp, [sp]
    add.w   at, at, #4 * \step
    cmp     at, temp
    bne     1b
    sub.w   at, at, #4 * \span
.endm

/* The pushed r2 is the word that holds a loop's end, and the pushed r3 one for the inverse. */
.macro enter
    push_all_with 2, r2, r3
    constant ntt_q, Q
.endm

.macro leave
    add     sp, #8
    .cfi_adjust_cfa_offset -8
    pop     {r4-r11, pc}
.endm

/* void dilithium_armv7em_ntt_top(int32_t poly[256], const int32_t *roots); */
function DILITHIUM_SYMBOL(armv7em_ntt_top)
    enter
    next_roots
    pass    64
    .irp    offset, 0, 1
    forward4 64, \offset
    .endr
    end_pass 64, 2
    leave
end_function DILITHIUM_SYMBOL(armv7em_ntt_top)

/* void dilithium_armv7em_ntt_quarter(int32_t quarter[64], const int32_t *roots); */
function DILITHIUM_SYMBOL(armv7em_ntt_quarter)
    enter
    next_roots
    pass    16
    .irp    offset, 0, 1
    forward4 16, \offset
    .endr
    end_pass 16, 2

    pass    64
    next_roots
    .irp    offset, 0, 1, 2, 3
    forward4 4, \offset
    .endr
    end_pass 64, 16

    pass    64
    .irp    offset, 0, 4
    next_roots
    forward4 1, \offset
    .endr
    end_pass 64, 8
    leave
end_function DILITHIUM_SYMBOL(armv7em_ntt_quarter)

/* void dilithium_armv7em_inverse_ntt(int32_t poly[256], const int32_t *roots_end); */
function DILITHIUM_SYMBOL(armv7em_inverse_ntt)
    enter
    add.w   temp, at, #4 * 256
    str.w   temp, [sp, #4]
2:  pass    64
    .irp    offset, 0, 4
    previous_roots
    inverse4 1, \offset
    .endr
    end_pass 64, 8

    pass    64
    previous_roots
    .irp    offset, 0, 1, 2, 3
    inverse4 4, \offset
    .endr
    end_pass 64, 16

    previous_roots
    pass    16
    .irp    offset, 0, 1
    inverse4 16, \offset
    .endr
    end_pass 16, 2

    ldr.w   temp, [sp, #4]
    add.w   at, at, #4 * 64
    cmp.w   at, temp
    bne.w   2b
    sub.w   at, at, #4 * 256

    /* The last pass has four factors and room for three and a half: the scale's value is derived
     * when needed, in the register of a root that is then derived again. */
    scale_ratio .req r1
    ldrd    ratio2, ratio3, [roots, #-8]
    ldr     ratio1, [roots, #-16]
    ldr     scale_ratio, [roots, #-20]
    derive_roots
    pass    64
    .irp    offset, 0, 1
    load4   64, \offset
    inverse_butterfly xa, xb, root3, ratio3
    inverse_butterfly xc, xd, root2, ratio2
    inverse_butterfly xa, xc, root1, ratio1
    inverse_butterfly xb, xd, root1, ratio1
    smmulr  root3, scale_ratio, ntt_q
    barrett xa, root3, scale_ratio
    barrett xb, root3, scale_ratio
    smmulr  root3, ratio3, ntt_q
    store4  xa, xb, xc, xd, 64, \offset
    .endr
    end_pass 64, 2
    leave
end_function DILITHIUM_SYMBOL(armv7em_inverse_ntt)
