/* unsigned dilithium_armv7m_mac(uint32_t *sum, const uint8_t *a, const int32_t *v,
 *                               unsigned count);
 * The twin of portable_multiply_accumulate with the narrow multiplier, for the Cortex-M3. */
#include "../arm/macros.inc"

    sum_at    .req r0
    a_at      .req r1
    v_at      .req r2
    remaining .req r3
    sum0      .req r4
    sum1      .req r5
    sum2      .req r6
    sum3      .req r7
    a_high    .req r8
    a_low     .req r9
    v_high    .req r10
    v_low     .req r11
    part      .req r12
    mac_q     .req lr

/* x = x / 2^bits mod q. (q - 1) / 2^bits is 1023 times a power of two, so it takes no multiply. */
.macro shift_out x, bits, spare
    ubfx    \spare, \x, #0, #\bits
    rsb     \spare, \spare, \spare, lsl #10
    asr.w   \x, \x, #\bits
    sub.w   \x, \x, \spare, lsl #13 - \bits
.endm

/* Nothing is stored before all four of a group have passed, so a rejection can just leave. */
.macro accumulate x, index
    ldrb    a_high, [a_at, #3 * \index + 2]
#ifdef __ARM_FEATURE_UNALIGNED
    ldrh    a_low, [a_at, #3 * \index]
#else
    ldrb    a_low, [a_at, #3 * \index]
    ldrb    part, [a_at, #3 * \index + 1]
    bfi     a_low, part, #8, #8
#endif
    ldr     v_high, [v_at, #4 * \index]
    bfi     a_low, a_high, #16, #7
    cmp.w   a_low, mac_q
    bhs.w   2f
    lsr.w   a_high, a_low, #12
    ubfx    a_low, a_low, #0, #12
    ubfx    v_low, v_high, #0, #12
    asr.w   v_high, v_high, #12
    mul     part, a_low, v_low
    mul     a_low, a_low, v_high
    mul     v_low, a_high, v_low
    mul     a_high, a_high, v_high
    add.w   a_low, a_low, v_low
    shift_out part, 12, v_low
    add.w   part, part, a_low
    shift_out part, 12, v_low
    add.w   part, part, a_high
    shift_out part, 8, v_low
    add.w   \x, \x, part
    add.w   part, \x, #1 << 22              @ reduce()
    asr.w   part, part, #23
    mul     part, part, mac_q
    sub.w   \x, \x, part
.endm

function DILITHIUM_SYMBOL(armv7m_mac)
    push_all_with 1, r3
    constant mac_q, Q
1:  ldm.w   sum_at, {sum0, sum1, sum2}
    sxtb.w  sum3, sum2                      @ the fourth value lies in the three low bytes
    lsl.w   sum3, sum3, #16
    bfi     sum3, sum0, #0, #8
    bfi     sum3, sum1, #8, #8
    asr.w   sum0, sum0, #8
    asr.w   sum1, sum1, #8
    asr.w   sum2, sum2, #8
    accumulate sum0, 0
    accumulate sum1, 1
    accumulate sum2, 2
    accumulate sum3, 3
    asr.w   a_high, sum3, #8
    asr.w   a_low, sum3, #16
    bfi     sum3, sum0, #8, #24
    bfi     a_high, sum1, #8, #24
    bfi     a_low, sum2, #8, #24
    stm     sum_at!, {sum3, a_high, a_low}
    adds    a_at, #12
    adds    v_at, #16
    subs.w  remaining, remaining, #4
    bne.w   1b
2:  pop     {r0}
    .cfi_adjust_cfa_offset -4
    subs    r0, r0, remaining
    pop     {r4-r11, pc}
end_function DILITHIUM_SYMBOL(armv7m_mac)
