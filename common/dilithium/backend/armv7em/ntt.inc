/* The transforms for the Cortex-M4, twins of math/ntt_portable.h. This file has their arithmetic. */
#include "../arm/ntt_passes.inc"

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

.macro load_scale
    ldr     scale_ratio, [roots, #-20]
.endm

/* No block before the last pass overwrites `roots`. */
.macro keep_roots
.endm

.macro recall_roots
.endm

transforms DILITHIUM_SYMBOL(armv7em_ntt_top), DILITHIUM_SYMBOL(armv7em_ntt_quarter), \
           DILITHIUM_SYMBOL(armv7em_inverse_ntt)
