/* void dilithium_armv6m_ntt_layer(int32_t *x, const int32_t *end, unsigned half,
 *                                 const int32_t *root);
 * void dilithium_armv6m_inverse_ntt_layer(the same);
 *
 * The twins of math/ntt_layer.h with the narrow multiplier, for the Cortex-M0 and M0+. */
#include "../arm/macros.inc"

    at        .req r0
    gap       .req r1                       @ in bytes, from the coefficient at `at` to its partner
    short_roots .req r1
    xb        .req r2
    x_high    .req r3
    x_low     .req r4
    middle    .req r5
    z_high    .req r6
    ntt_q     .req r7
    z_low     .req r8
    z_value   .req r9
    block_end .req r12
    root_at   .req lr

    .equ LAYER_END, 0                       @ on the stack
    .equ ROOT_STEP, 4

/* xb = xb z mod q */
.macro barrett
    asrs    x_high, xb, #15
    lsls    x_low, xb, #17
    lsrs    x_low, x_low, #17
    muls    x_low, z_high, x_low
    mov     middle, z_low
    muls    middle, x_high, middle
    adds    middle, middle, x_low
    asrs    middle, middle, #15
    muls    x_high, z_high, x_high
    adds    x_high, x_high, middle
    muls    x_high, ntt_q, x_high
    mov     middle, z_value
    muls    xb, middle, xb
    subs    xb, xb, x_high
.endm

/* Takes the ratio in xb apart. The value is that of factor_of() for every ratio of the table. */
.macro split_root
    lsls    x_low, xb, #15
    asrs    x_low, x_low, #17
    mov     z_low, x_low
    asrs    z_high, xb, #2
    subs    z_high, z_high, x_low
    asrs    z_high, z_high, #15
    asrs    x_low, xb, #10
    subs    xb, xb, x_low
    adds    xb, #255
    asrs    xb, xb, #9
    mov     z_value, xb
.endm

.macro forward_butterfly
    ldr     xb, [at, gap]
    barrett
    ldr     x_low, [at]
    subs    middle, x_low, xb
    adds    x_low, x_low, xb
    str     middle, [at, gap]
    stm     at!, {x_low}
.endm

/* Here `at` walks the second half of a block and the gap is negative, so that again the last store
 * can advance it. */
.macro inverse_butterfly
    ldr     xb, [at]
    ldr     x_low, [at, gap]
    adds    middle, xb, x_low
    subs    xb, xb, x_low
    str     middle, [at, gap]
    barrett
    stm     at!, {xb}
.endm

/* A butterfly on the coefficients that lie i and j words after `at`. */
.macro fixed_butterfly way, i, j
    ldr     xb, [at, #4 * \j]
    .if \way > 0
    barrett
    ldr     x_low, [at, #4 * \i]
    adds    middle, x_low, xb
    subs    xb, x_low, xb
    str     middle, [at, #4 * \i]
    .else
    ldr     x_low, [at, #4 * \i]
    adds    middle, xb, x_low
    subs    xb, xb, x_low
    str     middle, [at, #4 * \i]
    barrett
    .endif
    str     xb, [at, #4 * \j]
.endm

/* A layer with half = 1 or 2, four coefficients and three words of the table at a time. It needs no
 * gap, so that register walks the table. Going backwards, it points one word before the root. */
.macro short_layer way, half
    mov     block_end, r1
    .if \way > 0
    movs    short_roots, r3
    .else
    subs    short_roots, r3, #4
    .endif
1:  ldr     xb, [short_roots, #2 - 2 * \way]
    split_root
    fixed_butterfly \way, 0, \half
    .if \half == 1
    ldr     xb, [short_roots, #2 + 2 * \way]
    split_root
    .endif
    fixed_butterfly \way, (3 - \half), 3
    .if \way > 0
    adds    short_roots, #12
    .else
    subs    short_roots, #12
    .endif
    adds    at, #16
    cmp     at, block_end
    bne     1b
.endm

/* `way` is the direction through the roots: see root_step() in math/ntt_layer.h. */
.macro layer name, butterfly, way
function \name
    push    {r4-r7, lr}
    frame_holds 5, lr, r7, r6, r5, r4
    mov     r5, r8
    mov     r6, r9
    push    {r1, r4-r6}
    frame_holds 9, lr, r7, r6, r5, r4, r9, r8
    mov     root_at, r3
    build_q ntt_q
    cmp     r2, #2
    bhi     5f
    beq     4f
    short_layer \way, 1
    b       9f
5:  b       6f
4:  short_layer \way, 2
    b       9f

6:  movs    r3, #0xAA
    movs    r4, #4
    tst     r2, r3
    beq     1f
    movs    r4, #12
1:  str     r4, [sp, #ROOT_STEP]
    lsls    gap, r2, #2
    .if \way < 0
    negs    gap, gap
    .endif

2:  mov     x_high, root_at
    ldr     xb, [x_high]
    ldr     x_low, [sp, #ROOT_STEP]
    .if \way > 0
    add     root_at, x_low
    .else
    subs    x_high, x_high, x_low
    mov     root_at, x_high
    .endif
    movs    middle, #12
    eors    middle, x_low                   @ 4 and 8 by turns; 12 stays
    beq     3f
    str     middle, [sp, #ROOT_STEP]
3:  split_root
    .if \way > 0
    adds    xb, at, gap
    .else
    subs    at, at, gap
    subs    xb, at, gap
    .endif
    mov     block_end, xb
4:  .rept   4
    \butterfly
    .endr
    cmp     at, block_end
    bne     4b
    ldr     xb, [sp, #LAYER_END]
    .if \way > 0
    adds    at, at, gap
    .endif
    cmp     at, xb
    bne     2b

9:  pop     {r1, r4-r6}
    .cfi_adjust_cfa_offset -16
    .cfi_register r8, r5
    .cfi_register r9, r6
    mov     r8, r5
    mov     r9, r6
    pop     {r4-r7, pc}
end_function \name
.endm

layer DILITHIUM_SYMBOL(armv6m_ntt_layer), forward_butterfly, 1
layer DILITHIUM_SYMBOL(armv6m_inverse_ntt_layer), inverse_butterfly, -1
