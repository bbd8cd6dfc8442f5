/* unsigned dilithium_rv32_mac(uint32_t *sum, const uint8_t *a, const int32_t *v, unsigned count);
 *
 * The twin of portable_multiply_accumulate. Without a carry flag, a sum of 64 bits costs more than
 * it saves. So this adds a Montgomery product to the sum and reduces that, and its words are those
 * that the narrow multiplier gives.
 *
 * a0 to a3 are the arguments, a4 to a7 a group's candidates, t0 and t1 scratch, and t6 the count.
 * t2 is q, t3 its inverse, t4 the mask of a candidate, and t5 is 2^22. It takes no stack. */
#include "macros.inc"

.macro gather_word to, offset
    lbu     \to, \offset(a1)
    .irp    byte, 1, 2, 3
    lbu     t0, \offset + \byte(a1)
    slli    t0, t0, 8 * \byte
    or      \to, \to, t0
    .endr
.endm

/* a = (a v - m q) / 2^32, where m q has the low word of a v. */
.macro montgomery_product a, index
    lw      t0, 4 * \index(a2)
    mul     t1, \a, t0
    mulh    \a, \a, t0
    mul     t1, t1, t3
    mulh    t1, t1, t2
    sub     \a, \a, t1
.endm

/* a = reduce(a + t0) */
.macro add_and_reduce a
    add     \a, \a, t0
    add     t0, \a, t5
    srai    t0, t0, 23
    mul     t0, t0, t2
    sub     \a, \a, t0
.endm

/* For a sum in the top 24 bits of a word. It clears the low byte. */
.macro accumulate a, index
    montgomery_product \a, \index
    lw      t0, 4 * \index(a0)
    srai    t0, t0, 8
    add_and_reduce \a
    slli    \a, \a, 8
    sw      \a, 4 * \index(a0)
.endm

function DILITHIUM_SYMBOL(rv32_mac)
    mv      t6, a3
    li      t2, Q
    li      t3, Q_INVERSE
    li      t4, 0x7FFFFF
    li      t5, 1 << 22
1:  andi    t0, a1, 3
    bnez    t0, 4f
    lw      a4, 0(a1)
    lw      a5, 4(a1)
    lw      a6, 8(a1)
2:  srli    a7, a6, 8                       /* three words become four candidates */
    slli    a6, a6, 16
    srli    t0, a5, 16
    or      a6, a6, t0
    slli    a5, a5, 8
    srli    t0, a4, 24
    or      a5, a5, t0
    .irp    candidate, a4, a5, a6, a7
    and     \candidate, \candidate, t4
    bgeu    \candidate, t2, 3f
    .endr

    montgomery_product a7, 3                /* the fourth sum lies in the three low bytes */
    lb      t0, 8(a0)
    .irp    offset, 4, 0
    lbu     t1, \offset(a0)
    slli    t0, t0, 8
    or      t0, t0, t1
    .endr
    add_and_reduce a7
    accumulate a4, 0
    accumulate a5, 1
    accumulate a6, 2
    sb      a7, 0(a0)
    .irp    offset, 4, 8
    srai    a7, a7, 8
    sb      a7, \offset(a0)
    .endr

    addi    a0, a0, 12
    addi    a1, a1, 12
    addi    a2, a2, 16
    addi    a3, a3, -4
    bnez    a3, 1b
3:  sub     a0, t6, a3
    ret

4:  gather_word a4, 0
    gather_word a5, 4
    gather_word a6, 8
    j       2b
end_function DILITHIUM_SYMBOL(rv32_mac)
