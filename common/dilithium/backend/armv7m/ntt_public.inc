/* The transforms for public data on the Cortex-M3. Their long multiplies end early on small
 * operands, so no secret may reach them. They leave enough registers to do two layers at once.
 *
 * A quotient is rounded down, so a product is at most (1 + |x| / 2^33) q in size. That is within
 * the narrow multiplier's bounds in math/ntt_portable.h. The last layer of the inverse rounds to
 * the nearest, and so has the wide multiplier's. */
#include "../arm/ntt_passes.inc"

/* The low word of a product goes to the register of `roots`, whose value waits on the stack. */
    low_word .req r1

.macro keep_roots
    str.w   roots, [sp, #4]
.endm

.macro recall_roots
    ldr.w   roots, [sp, #4]
.endm

/* This is factor_of() without its least term. It is exact for every ratio of the table. */
.macro derive_roots
    .irp    which, 1, 2, 3
    sub.w   root\which, ratio\which, ratio\which, asr #10
    add.w   root\which, root\which, #255
    asr.w   root\which, root\which, #9
    .endr
.endm

/* temp = q times the quotient of x z */
.macro multiple_of_q x, ratio, rounds=0
    smull   low_word, temp, \x, \ratio
    .if \rounds
    add.w   temp, temp, low_word, lsr #31
    .endif
    mul     temp, temp, ntt_q
.endm

.macro long_barrett x, root, ratio, rounds=0
    multiple_of_q \x, \ratio, \rounds
    mul     \x, \x, \root
    sub.w   \x, \x, temp
.endm

/* (a, b) = (a + b z, a - b z) */
.macro long_butterfly a, b, root, ratio
    long_barrett \b, \root, \ratio
    add.w   \a, \a, \b
    sub.w   \b, \a, \b, lsl #1
.endm

/* (a, b) = (a + b, b - a) */
.macro sum_and_difference a, b
    add.w   \a, \a, \b
    rsb     \b, \a, \b, lsl #1
.endm

.macro forward4 stride, offset, last
    long_butterfly xa, xc, root1, ratio1
    long_butterfly xb, xd, root1, ratio1
    long_butterfly xa, xb, root2, ratio2
    long_barrett xd, root3, ratio3
    add.w   xc, xc, xd
    store3  xa, xb, xc, \stride, \offset
    sub.w   \last, xc, xd, lsl #1
.endm

.macro inverse4 stride, offset, last, scaled=0
    sum_and_difference xa, xb
    long_barrett xb, root3, ratio3
    sum_and_difference xc, xd
    long_barrett xd, root2, ratio2
    sum_and_difference xa, xc
    long_barrett xc, root1, ratio1, \scaled
    sum_and_difference xb, xd
    .if \scaled
    scale   xa
    scale   xb
    .endif
    multiple_of_q xd, ratio1, \scaled
    mul     xd, xd, root1
    store3  xa, xb, xc, \stride, \offset
    sub.w   \last, xd, temp
.endm

.macro scaled_inverse4 stride, offset, last
    inverse4 \stride, \offset, \last, 1
.endm

/* No register is left for the scale, 2^32 / 256, so it is built where it is used. */
    .equ SCALE, (1 << 24) - 2 * Q
    .equ SCALE_RATIO, 8395782

.macro load_scale
.endm

.macro scale x
    constant temp, SCALE_RATIO
    multiple_of_q \x, temp, 1
    movw    low_word, #SCALE
    mul     \x, \x, low_word
    sub.w   \x, \x, temp
.endm

transforms DILITHIUM_SYMBOL(armv7m_ntt_top_public), DILITHIUM_SYMBOL(armv7m_ntt_quarter_public), \
           DILITHIUM_SYMBOL(armv7m_inverse_ntt_public)
