/* unsigned dilithium_armv7em_mac(uint32_t *sum, const uint8_t *a, const int32_t *v,
 *                                unsigned count);
 * The twin of portable_multiply_accumulate, which gives the contract and the ranges. */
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
    low_word  .req r10
    mac_q     .req r11
    q_neg_inv .req r12
    mont_one  .req lr

/* Loads the word at a_at + offset, which has a candidate at bit `from`. That word may have any
 * alignment, so a build that forbids such loads gathers the candidate alone, byte by byte. */
.macro load_entry offset, from
#ifdef __ARM_FEATURE_UNALIGNED
    ldr     entry, [a_at, #\offset]
#else
    ldrb    entry, [a_at, #\offset + \from / 8]
    ldrb    low_word, [a_at, #\offset + \from / 8 + 1]
    ldrb    operand, [a_at, #\offset + \from / 8 + 2]
    bfi     entry, low_word, #8, #8
    bfi     entry, operand, #16, #7
#endif
.endm

/* x = (x 2^32 + entry * operand) / 2^32 mod q, for the candidate that was just loaded.
 * Nothing is stored before all four of a group have passed, so a rejection can just leave. */
.macro accumulate x, from
#ifdef __ARM_FEATURE_UNALIGNED
    ubfx    entry, entry, #\from, #23
#endif
    cmp.w   entry, mac_q
    bhs.w   2f
    smull   low_word, \x, \x, mont_one
    smlal   low_word, \x, entry, operand
    mul     entry, low_word, q_neg_inv
    smlal   low_word, \x, entry, mac_q
.endm

function DILITHIUM_SYMBOL(armv7em_mac)
    push_all_with 1, r3
    constant mac_q, Q
    constant q_neg_inv, 4236238847
    constant mont_one, -4186625
1:  ldr.w   sum0, [sum_at]
    ldr.w   sum1, [sum_at, #4]
    ldr.w   sum2, [sum_at, #8]
#ifdef __ARM_FEATURE_UNALIGNED
    ldr     entry, [a_at], #12
#else
    add.w   a_at, a_at, #12
    load_entry -12, 0
#endif
    ldr     operand, [v_at], #16
    sxtb.w  low_word, sum2                  @ the fourth value lies in the three low bytes
    pkhbt   sum3, sum0, low_word, lsl #16
    bfi     sum3, sum1, #8, #8
    asr.w   sum0, sum0, #8
    asr.w   sum1, sum1, #8
    asr.w   sum2, sum2, #8
    accumulate sum0, 0
    load_entry -10, 8                       @ bytes 2 to 5: an even address costs less than an odd
    ldr     operand, [v_at, #-12]
    accumulate sum1, 8
    load_entry -6, 0
    ldr     operand, [v_at, #-8]
    accumulate sum2, 0
    load_entry -4, 8
    ldr     operand, [v_at, #-4]
    accumulate sum3, 8
    asr.w   entry, sum3, #8
    asr.w   operand, sum3, #16
    bfi     sum3, sum0, #8, #24
    bfi     entry, sum1, #8, #24
    bfi     operand, sum2, #8, #24
    str.w   entry, [sum_at, #4]
    str.w   operand, [sum_at, #8]
    str     sum3, [sum_at], #12
    subs    remaining, #4
    bne     1b
2:  pop     {r0}
    .cfi_adjust_cfa_offset -4
    subs    r0, r0, remaining
    pop     {r4-r11, pc}
end_function DILITHIUM_SYMBOL(armv7em_mac)
