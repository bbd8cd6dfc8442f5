/* unsigned dilithium_armv7m_mac(uint32_t *sum, const uint8_t *a, const int32_t *v,
 *                               unsigned count);
 * unsigned dilithium_armv7m_mac_public(the same);
 *
 * Twins of portable_multiply_accumulate with the narrow multiplier, for the Cortex-M3. sum_add in
 * math/multiply_narrow.h explains the Montgomery product, which any close estimate makes exact.
 * The second routine uses a long multiply, so its time depends on v, which must be public. */
#include "../arm/macros.inc"

    sum_at    .req r0
    a_at      .req r1
    v_at      .req r2
    remaining .req r3
    sum0      .req r4
    sum1      .req r5
    sum2      .req r6
    sum3      .req r7
    entry     .req r8
    operand   .req r9
    a_low     .req r10
    a_high    .req r11
    q_inv     .req r12
    mac_q     .req lr

.macro reduce x, spare
    add.w   \spare, \x, #1 << 22
    asr.w   \spare, \spare, #23
    mul     \spare, \spare, mac_q
    sub.w   \x, \x, \spare
.endm

/* Each sum is in the top 24 bits of its register before its turn, and a plain number after it.
 * Nothing is stored before all four of a group have passed, so a rejection can just leave.
 *
 * A candidate has only 23 bits, so two multiplies estimate a v / 2^24 to within 146. */
.macro accumulate x, index
    ldrb    a_high, [a_at, #3 * \index + 2]
    ldr     operand, [v_at, #4 * \index]
#ifdef __ARM_FEATURE_UNALIGNED
    ldrh    a_low, [a_at, #3 * \index]
#else
    ldrb    a_low, [a_at, #3 * \index]
    ldrb    entry, [a_at, #3 * \index + 1]
    bfi     a_low, entry, #8, #8
#endif
    and     a_high, a_high, #0x7F
    orr     entry, a_low, a_high, lsl #16
    cmp.w   entry, mac_q
    bhs.w   2f
    mul     entry, entry, operand
    mul     entry, entry, q_inv             @ m
    asr.w   operand, operand, #8
    mul     a_high, a_high, operand
    asr.w   operand, operand, #4
    mul     a_low, a_low, operand
    add.w   a_high, a_high, a_low, asr #12  @ a v / 2^24
    rsb     a_high, a_high, entry, asr #1
    sub.w   entry, entry, entry, asr #13
    sub.w   a_high, a_high, entry, asr #11  @ (m q - a v) / 2^24
    asr.w   \x, \x, #8
    sub.w   \x, \x, a_high, asr #8
    reduce  \x, entry
.endm

.macro accumulate_four
    ldm.w   sum_at, {sum0, sum1, sum2}
    gather_fourth_sum
    accumulate sum0, 0
    accumulate sum1, 1
    accumulate sum2, 2
    accumulate sum3, 3
    adds    a_at, #12
    adds    v_at, #16
.endm

/* Loads a word that has this candidate at bit 0, or at bit 8 if the index is odd: an even address
 * costs less than an odd one. A build that forbids unaligned loads gathers it byte by byte. The
 * first of a group advances both pointers past the group. */
.macro load_public a, v, index
#ifdef __ARM_FEATURE_UNALIGNED
    .if \index == 0
    ldr     \a, [a_at], #12
    .else
    ldr     \a, [a_at, #3 * \index - \index % 2 - 12]
    .endif
#else
    .if \index == 0
    add.w   a_at, a_at, #12
    .endif
    ldrb    \a, [a_at, #3 * \index - 12]
    ldrb    \v, [a_at, #3 * \index - 11]
    bfi     \a, \v, #8, #8
    ldrb    \v, [a_at, #3 * \index - 10]
    bfi     \a, \v, #16, #7
#endif
    .if \index == 0
    ldr     \v, [v_at], #16
    .else
    ldr     \v, [v_at, #4 * \index - 16]
    .endif
.endm

/* The long multiply gives both words of a v. Only m q less the low word is estimated, in units of
 * 2^23. */
.macro accumulate_public x, a, v, index
#ifdef __ARM_FEATURE_UNALIGNED
    ubfx    \a, \a, #8 * (\index % 2), #23
#endif
    cmp.w   \a, mac_q
    bhs.w   2f
    smull   \a, \v, \a, \v
    add.w   \x, \v, \x, asr #8
    mul     \v, \a, q_inv                   @ m
    sub.w   \a, \v, \a, lsr #23
    sub.w   \v, \v, \v, asr #13
    sub.w   \a, \a, \v, asr #10
    sub.w   \x, \x, \a, asr #9
    reduce  \x, \a
.endm

.macro accumulate_four_public
    ldr.w   sum0, [sum_at]
    ldr.w   sum1, [sum_at, #4]
    ldr.w   sum2, [sum_at, #8]
    load_public entry, operand, 0
    load_public a_low, a_high, 1
    gather_fourth_sum
    accumulate_public sum0, entry, operand, 0
    accumulate_public sum1, a_low, a_high, 1
    load_public entry, operand, 2
    load_public a_low, a_high, 3
    accumulate_public sum2, entry, operand, 2
    accumulate_public sum3, a_low, a_high, 3
.endm

/* The fourth value lies in the low bytes of the three words. */
.macro gather_fourth_sum
    lsl.w   sum3, sum2, #24
    bfi     sum3, sum0, #8, #8
    bfi     sum3, sum1, #16, #8
.endm

.macro mac name, group
function \name
    push_all_with 1, r3
    constant mac_q, Q
    constant q_inv, Q_INVERSE
1:  \group
    asr.w   entry, sum3, #8
    asr.w   operand, sum3, #16
    bfi     sum3, sum0, #8, #24
    bfi     entry, sum1, #8, #24
    bfi     operand, sum2, #8, #24
    str.w   entry, [sum_at, #4]
    str.w   operand, [sum_at, #8]
    str     sum3, [sum_at], #12
    subs.w  remaining, remaining, #4
    bne.w   1b
2:  pop     {r0}
    .cfi_adjust_cfa_offset -4
    subs    r0, r0, remaining
    pop     {r4-r11, pc}
end_function \name
.endm

mac DILITHIUM_SYMBOL(armv7m_mac), accumulate_four
mac DILITHIUM_SYMBOL(armv7m_mac_public), accumulate_four_public
