/* unsigned dilithium_armv6m_mac(uint32_t *sum, const uint8_t *a, const int32_t *v,
 *                               unsigned count);
 * The twin of portable_multiply_accumulate with the narrow multiplier, for ARMv6-M.
 *
 * There are no registers to hold four sums, so each is read and written where it lies in memory.
 * That cannot be undone, so a group's candidates are all tested first. */
#include "../arm/macros.inc"

    sum_at   .req r0
    a_at     .req r1
    v_at     .req r2
    part     .req r3
    a_high   .req r4
    a_low    .req r5
    v_high   .req r6
    v_low    .req r7
    v_end    .req r12
    mac_q    .req lr

/* a_low = a candidate */
.macro candidate index
    ldrb    a_low, [a_at, #3 * \index + 2]
    ldrb    part, [a_at, #3 * \index + 1]
    lsls    a_low, a_low, #25
    lsrs    a_low, a_low, #9
    lsls    part, part, #8
    orrs    a_low, part
    ldrb    part, [a_at, #3 * \index]
    orrs    a_low, part
.endm

/* Goes to `passed` if the candidate is below q. Most are cleared by their top byte alone. */
.macro test_candidate index, passed
    ldrb    part, [a_at, #3 * \index + 2]
    adds    part, #1
    lsls    part, part, #25
    bne     \passed
    candidate \index
    cmp     a_low, mac_q
    blo     \passed
.endm

/* Returns how many coefficients are done. The code that follows this still has the whole frame. */
.macro return_count
    pop     {r0}
    .cfi_adjust_cfa_offset -4
    subs    r0, v_at, r0
    lsrs    r0, r0, #2
    pop     {r4-r7, pc}
    .cfi_adjust_cfa_offset 4
.endm

/* part = part / 2^bits mod q. (q - 1) / 2^bits is 1023 times a power of two. */
.macro shift_out bits
    lsls    v_low, part, #32 - \bits
    asrs    part, part, #\bits
    lsrs    v_low, v_low, #9                @ the low bits times 2^(23 - bits)
    subs    part, part, v_low
    lsrs    v_low, v_low, #10
    adds    part, part, v_low
.endm

/* part = candidate * v / 2^32 mod q */
.macro multiply index
    candidate \index
    ldm     v_at!, {v_high}
    lsrs    a_high, a_low, #12
    lsls    a_low, a_low, #20
    lsrs    a_low, a_low, #20
    lsls    v_low, v_high, #20
    lsrs    v_low, v_low, #20
    asrs    v_high, v_high, #12
    movs    part, a_low
    muls    part, v_low, part
    muls    a_low, v_high, a_low
    muls    v_low, a_high, v_low
    muls    a_high, v_high, a_high
    adds    a_low, a_low, v_low
    shift_out 12
    adds    part, part, a_low
    shift_out 12
    adds    part, part, a_high
    shift_out 8
.endm

/* part = reduce(part + a_low) */
.macro add_and_reduce
    adds    part, part, a_low
    asrs    a_low, part, #22
    adds    a_low, #1
    asrs    a_low, a_low, #1
    mov     a_high, mac_q
    muls    a_low, a_high, a_low
    subs    part, part, a_low
.endm

function DILITHIUM_SYMBOL(armv6m_mac)
    push    {r2, r4-r7, lr}
    frame_holds 6, lr, r7, r6, r5, r4
    lsls    r3, r3, #2
    adds    r3, r3, v_at
    mov     v_end, r3
    build_q r3
    mov     mac_q, r3
1:  .irp    index, 0, 1, 2
    test_candidate \index, 3f
    b       2f
3:
    .endr
    test_candidate 3, 4f
2:  return_count

4:  .irp    index, 0, 1, 2                  @ the top 24 bits of a word each
    multiply \index
    ldr     v_low, [sum_at, #4 * \index]
    asrs    a_low, v_low, #8
    add_and_reduce
    uxtb    v_low, v_low
    lsls    part, part, #8
    orrs    part, v_low
    str     part, [sum_at, #4 * \index]
    .endr
    multiply 3                              @ the three low bytes
    ldrb    a_low, [sum_at, #8]
    sxtb    a_low, a_low
    .irp    offset, 4, 0
    ldrb    v_low, [sum_at, #\offset]
    lsls    a_low, a_low, #8
    orrs    a_low, v_low
    .endr
    add_and_reduce
    .irp    offset, 0, 4, 8
    strb    part, [sum_at, #\offset]
    asrs    part, part, #8
    .endr
    adds    sum_at, #12
    adds    a_at, #12
    cmp     v_at, v_end
    beq     5f
    b       1b
5:  return_count
end_function DILITHIUM_SYMBOL(armv6m_mac)
