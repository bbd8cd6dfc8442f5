/* void dilithium_thumb2_aes_sliced_rounds(uint32_t slices[8], const uint32_t *keys);
 * uint32_t dilithium_thumb2_aes_sliced_sub_word(uint32_t word);
 * The twins of portable_aes_sliced_rounds and portable_aes_sliced_sub_word. Slice b is in rb. */
#include "aes_sbox.inc"

    top_sum .req r8     @ t of slice 7, which the doubling feeds back
    sum_a   .req r9     @ t of the other slices, in turn
    sum_b   .req r10
    masked  .req r11

/* t = x + the next row of x, which lies `skew` columns to the right. */
.macro row_sum t, x, skew
  .if \skew == 0
    eor.w   \t, \x, \x, ror #8
  .else
    bic     masked, \x, #((1 << (2 * \skew)) - 1) * 0x01010101
    eor.w   \t, \x, masked, ror #8 + 2 * \skew
    and     masked, \x, #((1 << (2 * \skew)) - 1) * 0x01010101
    eor.w   \t, \t, masked, ror #2 * \skew
  .endif
.endm

/* x = below + x + t + the row after next of t. */
.macro mix_slice x, t, below, skew
  .if \skew == 0
    eor.w   \x, \below, \x, ror #8
    eor.w   \x, \x, \t, ror #16
  .elseif \skew == 2
    eor.w   \x, \x, \below
    eor.w   \x, \x, \t
    eor.w   \x, \x, \t, ror #16
  .else                                     @ two positions that are each other's get the same sum
    eor.w   masked, \t, \t, ror #20
    and     masked, masked, #0x0F0F0F0F
    eor.w   \x, \x, \below
    eor.w   \x, \x, masked
    eor.w   \x, \x, masked, ror #12
  .endif
.endm

.macro next_slice x, t, below, skew
    row_sum \t, \x, \skew
    mix_slice \x, \t, \below, \skew
.endm

.macro mix_columns skew
    row_sum top_sum, r7, \skew
    next_slice r0, sum_a, top_sum, \skew
    next_slice r1, sum_b, sum_a, \skew
    next_slice r2, sum_a, sum_b, \skew
    next_slice r3, sum_b, sum_a, \skew
    next_slice r4, sum_a, sum_b, \skew
    next_slice r5, sum_b, sum_a, \skew
    next_slice r6, sum_a, sum_b, \skew
    mix_slice r7, top_sum, sum_a, \skew
    eor.w   r1, r1, top_sum
    eor.w   r3, r3, top_sum
    eor.w   r4, r4, top_sum
.endm

.macro add_key_pair even, odd, key
    and     lr, \key, #0x55555555
    eor.w   \key, \key, lr
    eor.w   \even, \even, lr
    eor.w   \even, \even, lr, lsl #1
    eor.w   \odd, \odd, \key
    eor.w   \odd, \odd, \key, lsr #1
.endm

function DILITHIUM_SYMBOL(thumb2_aes_sliced_rounds)
    movs    r2, #0
    push_all_with 3, r0, r1, r2             @ slices, keys and the round stay on the stack
    mov     r12, r1
    ldm.w   r0, {r0-r7}
    b.w     1f

2:  mix_columns 2
    b.w     5f
3:  mix_columns 3
    b.w     5f
4:  mix_columns 0
5:  ldr.w   r12, [sp, #4]
1:  ldm.w   r12!, {r8-r11}
    str.w   r12, [sp, #4]
    add_key_pair r0, r1, r8
    add_key_pair r2, r3, r9
    add_key_pair r4, r5, r10
    add_key_pair r6, r7, r11
    ldr.w   r8, [sp, #8]
    cmp.w   r8, #14
    beq.w   6f
    bl      DILITHIUM_SYMBOL(thumb2_aes_sub_bytes)
    ldr.w   r8, [sp, #8]
    add.w   r8, r8, #1
    str.w   r8, [sp, #8]
    cmp.w   r8, #14
    beq.w   5b
    lsls.w  r8, r8, #31                     @ the round's bit 0 into N, and its bit 1 into C
    bhi.w   3b
    bcs.w   2b
    beq.w   4b
    mix_columns 1
    b.w     5b

6:  ldr.w   r8, [sp]
    stm.w   r8, {r0-r7}
    pop.w   {r0-r2, r4-r11, pc}
end_function DILITHIUM_SYMBOL(thumb2_aes_sliced_rounds)

function DILITHIUM_SYMBOL(thumb2_aes_sliced_sub_word)
    push_all_with 1, r3
  .irp b, 1, 2, 3, 4, 5, 6, 7
    lsrs    r\b, r0, #\b
  .endr
    bl      DILITHIUM_SYMBOL(thumb2_aes_sub_bytes)
    and     r0, r0, #0x01010101
  .irp b, 1, 2, 3, 4, 5, 6, 7
    and     r\b, r\b, #0x01010101
    orr.w   r0, r0, r\b, lsl #\b
  .endr
    eor     r0, r0, #0x63636363
    pop.w   {r3-r11, pc}
end_function DILITHIUM_SYMBOL(thumb2_aes_sliced_sub_word)
