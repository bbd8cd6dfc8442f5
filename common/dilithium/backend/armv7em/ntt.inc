/* The transforms, twins of math/ntt_portable.h, which gives the contracts and the ranges.
 *
 * Four coefficients and three roots with their ratios fill the registers. So a pass does two
 * layers, and keeps its end address on the stack. Loops hold only 32-bit instructions, which
 * keeps their loads word-aligned and so pipelined.
 *
 * A load straight after a store waits a cycle, and on some chips a store straight after a load is
 * free. So each block of four coefficients leaves its last result in `temp`, and that is stored
 * only after the next block's loads. */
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

.macro store3 a, b, c, stride, offset
    str.w   \a, [at, #4 * \offset]
    str.w   \b, [at, #4 * (\offset + \stride)]
    str.w   \c, [at, #4 * (\offset + 2 * \stride)]
.endm

/* Each of these three finishes a loaded block, and leaves its fourth result in `last`. */

.macro forward4 stride, offset, last
    butterfly xa, xc, root1, ratio1
    butterfly xb, xd, root1, ratio1
    butterfly xc, xd, root2, ratio2
    smmulr  temp, xb, ratio3
    mla     xb, xb, root3, xa
    mls     xb, temp, ntt_q, xb
    store3  xd, xc, xb, \stride, \offset
    rsb     \last, xb, xa, lsl #1
.endm

.macro inverse4 stride, offset, last, scaled=0
    inverse_butterfly xa, xb, root3, ratio3
    inverse_butterfly xc, xd, root2, ratio2
    inverse_butterfly xa, xc, root1, ratio1
    add.w   xb, xb, xd
    rsb     xd, xb, xd, lsl #1
    .if \scaled
    smmulr  root3, scale_ratio, ntt_q
    barrett xa, root3, scale_ratio
    barrett xb, root3, scale_ratio
    smmulr  root3, ratio3, ntt_q
    .endif
    smmulr  temp, xd, ratio1
    mul     xd, xd, root1
    store3  xa, xb, xc, \stride, \offset
    mls     \last, temp, ntt_q, xd
.endm

/* The last pass has four factors and room for three and a half. So the scale's value is derived
 * when it is needed, in the register of a root that is then derived again. */
    scale_ratio .req r1
.macro scaled_inverse4 stride, offset, last
    inverse4 \stride, \offset, \last, 1
.endm

/* Loads the three ratios that lie so many threes after `roots`, or before it if that is negative. */
.macro load_ratios threes
    .irp    which, 1, 2, 3
    .if \threes < 0                         @ a negative offset is wide anyway, and Clang takes no .w
    ldr     ratio\which, [roots, #12 * \threes + 4 * (\which - 1)]
    .else
    ldr.w   ratio\which, [roots, #12 * \threes + 4 * (\which - 1)]
    .endif
    .endr
.endm

/* One pass over `span` coefficients, four blocks to a turn of its loop. Blocks start `gap` apart,
 * and a turn advances by `step`. In a turn, the first `threes` blocks each take new roots, in the
 * direction `way`. It leaves `at` as it was. */
.macro pass block, stride, span, gap, step, threes=0, way=1
    add.w   temp, at, #4 * \span
    str.w   temp, [sp]
1:  .irp    n, 0, 1, 2, 3
    load4   \stride, (\n * \gap)
    .if \n < \threes
    load_ratios (\way * \n + (\way - 1) / 2)
    .endif
    .if \n > 0
    str.w   temp, [at, #4 * ((\n - 1) * \gap + 3 * \stride)]
    .endif
    .if \n < \threes
    derive_roots
    .endif
    .if \n < 3
    \block  \stride, (\n * \gap), temp
    .else
    \block  \stride, (\n * \gap), xa
    .endif
    .endr
    ldr.w   temp, [sp]
    str.w   xa, [at, #4 * (3 * \gap + 3 * \stride)]
    add.w   at, at, #4 * \step
    .if \threes > 0 && \way > 0
    add.w   roots, roots, #12 * \threes
    .elseif \threes > 0
    sub.w   roots, roots, #12 * \threes
    .endif
    cmp.w   at, temp
    bne.w   1b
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
    ldm.w   roots, {ratio1, ratio2, ratio3}
    derive_roots
    pass    forward4, 64, 64, 1, 4
    leave
end_function DILITHIUM_SYMBOL(armv7em_ntt_top)

/* void dilithium_armv7em_ntt_quarter(int32_t quarter[64], const int32_t *roots); */
function DILITHIUM_SYMBOL(armv7em_ntt_quarter)
    enter
    ldm.w   roots!, {ratio1, ratio2, ratio3}
    derive_roots
    pass    forward4, 16, 16, 1, 4
    pass    forward4, 4, 64, 1, 16, 1
    pass    forward4, 1, 64, 4, 16, 4
    leave
end_function DILITHIUM_SYMBOL(armv7em_ntt_quarter)

/* void dilithium_armv7em_inverse_ntt(int32_t poly[256], const int32_t *roots_end); */
function DILITHIUM_SYMBOL(armv7em_inverse_ntt)
    enter
    add.w   temp, at, #4 * 256
    str.w   temp, [sp, #4]
2:  pass    inverse4, 1, 64, 4, 16, 4, -1
    pass    inverse4, 4, 64, 1, 16, 1, -1
    ldmdb   roots!, {ratio1, ratio2, ratio3}
    derive_roots
    pass    inverse4, 16, 16, 1, 4
    ldr.w   temp, [sp, #4]
    add.w   at, at, #4 * 64
    cmp.w   at, temp
    bne.w   2b
    sub.w   at, at, #4 * 256

    ldrd    ratio2, ratio3, [roots, #-8]
    ldr     ratio1, [roots, #-16]
    ldr     scale_ratio, [roots, #-20]
    derive_roots
    pass    scaled_inverse4, 64, 64, 1, 4
    leave
end_function DILITHIUM_SYMBOL(armv7em_inverse_ntt)
