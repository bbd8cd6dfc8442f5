/* unsigned dilithium_armv6m_mac(uint32_t *sum, const uint8_t *a, const int32_t *v,
 *                               unsigned count);
 * The twin of portable_multiply_accumulate with the narrow multiplier, for ARMv6-M. sum_add in
 * math/multiply_narrow.h explains the Montgomery product, which any close estimate makes exact.
 *
 * A group's four products come first, and three of them wait in high registers. So no sum has
 * changed when a candidate is rejected. */
#include "../arm/macros.inc"

    sum_at   .req r0
    a_at     .req r1
    v_at     .req r2
    part     .req r3
    a_high   .req r4
    a_low    .req r5
    entry    .req r6
    operand  .req r7
    q_inv    .req r12
    mac_q    .req lr

    .equ V_END, 0                           @ on the stack

/* part = (m q - a v) / 2^32. A candidate has only 23 bits, so two multiplies estimate a v / 2^24 to
 * within 146. */
.macro negated_product index
    ldrb    a_low, [a_at, #3 * \index]
    ldrb    part, [a_at, #3 * \index + 1]
    ldrb    a_high, [a_at, #3 * \index + 2]
    lsls    part, part, #8
    adds    a_low, a_low, part
    lsls    a_high, a_high, #25
    lsrs    entry, a_high, #9
    adds    entry, entry, a_low
    cmp     entry, mac_q
    bhs     2b
    lsrs    a_high, a_high, #25
    ldr     operand, [v_at, #4 * \index]
    muls    entry, operand, entry
    mov     part, q_inv
    muls    entry, part, entry              @ m
    asrs    operand, operand, #8
    muls    a_high, operand, a_high
    asrs    operand, operand, #4
    muls    a_low, operand, a_low
    asrs    a_low, a_low, #12
    asrs    part, entry, #1
    subs    part, part, a_high
    subs    part, part, a_low
    asrs    a_low, entry, #13
    subs    entry, entry, a_low
    asrs    entry, entry, #11
    subs    part, part, entry
    asrs    part, part, #8
.endm

/* x = reduce(x), with q in `operand` */
.macro reduce x
    asrs    a_low, \x, #22
    adds    a_low, #1
    asrs    a_low, a_low, #1
    muls    a_low, operand, a_low
    subs    \x, \x, a_low
.endm

/* Takes a product from the sum in the top 24 bits of a word. The word's low byte belongs to the
 * fourth sum, which is gathered in `entry`; `extend` gives that byte its sign, or none. */
.macro subtract_from_sum index, product, extend
    ldr     a_high, [sum_at, #4 * \index]
    \extend a_low, a_high
    .if \index == 0
    subs    entry, a_low, part
    .else
    lsls    a_low, a_low, #8 * \index
    adds    entry, entry, a_low
    .endif
    asrs    a_high, a_high, #8
    mov     a_low, \product
    subs    a_high, a_high, a_low
    reduce  a_high
    lsls    a_high, a_high, #8
    str     a_high, [sum_at, #4 * \index]
.endm

function DILITHIUM_SYMBOL(armv6m_mac)
    push    {r4-r7, lr}
    frame_holds 5, lr, r7, r6, r5, r4
    mov     r5, r8
    mov     r6, r9
    mov     r7, r10
    lsls    r3, r3, #2
    adds    r3, r3, v_at
    movs    r4, v_at
    push    {r3-r7}
    frame_holds 10, lr, r7, r6, r5, r4, r10, r9, r8
    build_q r3
    mov     mac_q, r3
    movs    r4, #7                          @ 1/q mod 2^32 is 7 * 2^23 + 2^13 + 1
    lsls    r4, r4, #10
    adds    r4, #1
    lsls    r4, r4, #13
    adds    r4, #1
    mov     q_inv, r4
    b       1f

2:  .cfi_remember_state                     @ returns how many coefficients are done
    pop     {r3-r7}
    .cfi_adjust_cfa_offset -20
    .cfi_register r8, r5
    .cfi_register r9, r6
    .cfi_register r10, r7
    mov     r8, r5
    mov     r9, r6
    mov     r10, r7
    subs    r0, v_at, r4
    lsrs    r0, r0, #2
    pop     {r4-r7, pc}
    .cfi_restore_state

1:  negated_product 0
    mov     r8, part
    negated_product 1
    mov     r9, part
    negated_product 2
    mov     r10, part
    negated_product 3
    mov     operand, mac_q
    subtract_from_sum 0, r8, uxtb
    subtract_from_sum 1, r9, uxtb
    subtract_from_sum 2, r10, sxtb
    reduce  entry
    strb    entry, [sum_at]
    .irp    offset, 4, 8
    asrs    entry, entry, #8
    strb    entry, [sum_at, #\offset]
    .endr
    adds    sum_at, #12
    adds    a_at, #12
    adds    v_at, #16
    ldr     part, [sp, #V_END]
    cmp     v_at, part
    beq     3f
    b       1b
3:  b       2b
end_function DILITHIUM_SYMBOL(armv6m_mac)
