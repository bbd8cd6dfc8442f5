/* void dilithium_armv7m_ntt_layer(int32_t *x, const int32_t *end, unsigned half,
 *                                 const int32_t *root);
 * void dilithium_armv7m_inverse_ntt_layer(the same);
 *
 * The twins of math/ntt_layer.h with the narrow multiplier, for the Cortex-M3. They use no long
 * multiply, and no mla either, which costs as much as its two parts. */
#include "../arm/macros.inc"

    at        .req r0
    layer_end .req r1
    other     .req r2
    root_at   .req r3
    xa        .req r4
    xb        .req r5
    x_high    .req r6
    x_low     .req r7
    middle    .req r8
    z_value   .req r9
    z_high    .req r10
    z_low     .req r11
    ntt_q     .req r12
    gap       .req lr                       @ in bytes, from a coefficient to its partner

/* x = x z mod q */
.macro barrett x
    asr.w   x_high, \x, #15
    ubfx    x_low, \x, #0, #15
    mul     middle, x_high, z_low
    mul     x_low, x_low, z_high
    mul     x_high, x_high, z_high
    add.w   middle, middle, x_low
    add.w   x_high, x_high, middle, asr #15
    mul     \x, \x, z_value
    mul     x_high, x_high, ntt_q
    sub.w   \x, \x, x_high
.endm

.macro forward_butterfly
    ldr.w   xa, [at]
    ldr.w   xb, [other]
    barrett xb
    add.w   x_low, xa, xb
    sub.w   xa, xa, xb
    str     x_low, [at], #4
    str     xa, [other], #4
.endm

.macro inverse_butterfly
    ldr.w   xa, [at]
    ldr.w   xb, [other]
    add.w   x_low, xa, xb
    str     x_low, [at], #4
    sub.w   xb, xb, xa
    barrett xb
    str     xb, [other], #4
.endm

/* Takes a root, and steps so many words on. */
.macro next_root step
    ldr     xa, [root_at], #4 * \step
    sbfx    z_low, xa, #2, #15
    rsb     z_high, z_low, xa, asr #2
    asr.w   z_high, z_high, #15
    sub.w   z_value, xa, xa, asr #10
    add.w   z_value, z_value, #255          @ as factor_of(), for every ratio of the table
    asr.w   z_value, z_value, #9
.endm

.macro short_block butterfly, half, step
    next_root \step
    add.w   other, at, #4 * \half
    .rept   \half
    \butterfly
    .endr
    mov.w   at, other
.endm

/* `way` is the direction through the roots: see root_step() in math/ntt_layer.h. */
.macro layer name, butterfly, way
function \name
    push_all_with 2, r1, r2                 @ r2's word will hold the step between roots
    constant ntt_q, Q
    cmp.w   r2, #2
    bhi.w   3f
    beq.w   2f
1:  short_block \butterfly, 1, \way
    short_block \butterfly, 1, (2 * \way)
    cmp     at, layer_end
    bne     1b
    pop.w   {r1, r2, r4-r11, pc}

    .balign 4
2:  short_block \butterfly, 2, (3 * \way)
    cmp     at, layer_end
    bne     2b
    pop.w   {r1, r2, r4-r11, pc}

    .balign 4
3:  lsl.w   gap, r2, #2
    tst     gap, #4 * 0xAA
    ite     ne
    movne   xb, #12
    moveq   xb, #4
    str     xb, [sp, #4]
    .balign 4
4:  next_root 0
    ldr.w   xb, [sp, #4]
    add.w   other, at, gap
    .if \way > 0
    add.w   root_at, root_at, xb
    .else
    sub.w   root_at, root_at, xb
    .endif
    cmp     xb, #12
    it      ne
    eorne   xb, xb, #12                     @ 4 and 8 by turns
    str.w   xb, [sp, #4]
    mov.w   layer_end, other                @ for now, the end of this block's first half
5:  .rept   4
    \butterfly
    .endr
    cmp     at, layer_end
    bne     5b
    ldr.w   layer_end, [sp]
    mov.w   at, other
    cmp.w   at, layer_end
    bne.w   4b
    pop.w   {r1, r2, r4-r11, pc}
end_function \name
.endm

layer DILITHIUM_SYMBOL(armv7m_ntt_layer), forward_butterfly, 1
layer DILITHIUM_SYMBOL(armv7m_inverse_ntt_layer), inverse_butterfly, -1

/* ntt_public.inc, in the same unit, has other uses for these names. */
    .irp    name, at, xa, xb
    .unreq  \name
    .endr
