/* void dilithium_thumb2_aes_tabled_blocks(aes_cipher *cipher, uint8_t *out, const uint8_t *end,
 *                                         const uint32_t table[256]);
 * The twin of portable_aes_tabled_blocks. Its addresses depend on the key, which must be public. */
#include "macros.inc"

    .equ AES_COUNTER_KEY, 4 * 3
    .equ AES_AFTER_ONE, 4 * 7
    .equ AES_LAST_KEY, 4 * 56
    .equ AES_COUNTER, 4 * 60

    @ Two sets of columns take turns: r4 to r7, and r8 to r11.
    row0     .req r0
    row1     .req r1
    row2     .req r2
    table    .req r3
    key_at   .req r12
    last_key .req lr

/* Fetches the entries of a column's four bytes. That of row 3 replaces the column.
 * No load follows the instruction that computes its index, and all four are in one run. */
.macro look_up column, load=ldr
    uxtb.w  row0, \column
    ubfx    row1, \column, #8, #8
    ubfx    row2, \column, #16, #8
    lsr.w   \column, \column, #24
    \load   row0, [table, row0, lsl #2]
    \load   row1, [table, row1, lsl #2]
    \load   row2, [table, row2, lsl #2]
    \load   \column, [table, \column, lsl #2]
.endm

/* Row r of that column goes to the column r places to its left. */
.macro scatter column, to0, to1, to2, to3
    eor.w   \to0, \to0, row0
    eor.w   \to1, \to1, row1, ror #24
    eor.w   \to2, \to2, row2, ror #16
    eor.w   \to3, \to3, \column, ror #8
.endm

.macro load_key b0, b1, b2, b3
    ldr.w   \b1, [key_at, #4]
    ldr.w   \b2, [key_at, #8]
    ldr.w   \b3, [key_at, #12]
    ldr     \b0, [key_at], #16
.endm

.macro tabled_round a0, a1, a2, a3, b0, b1, b2, b3, load=ldr
    look_up \a0, \load
    load_key \b0, \b1, \b2, \b3
    scatter \a0, \b0, \b3, \b2, \b1
    look_up \a1, \load
    scatter \a1, \b1, \b0, \b3, \b2
    look_up \a2, \load
    scatter \a2, \b2, \b1, \b0, \b3
    look_up \a3, \load
    scatter \a3, \b3, \b2, \b1, \b0
.endm

/* Writes r4 to r7 to `at`, which may have any alignment, and advances it. */
.macro store_block at
#ifdef __ARM_FEATURE_UNALIGNED
    str.w   r5, [\at, #4]
    str.w   r6, [\at, #8]
    str.w   r7, [\at, #12]
    str     r4, [\at], #16
#else
    .irp    word, r4, r5, r6, r7
    .rept   4
    strb    \word, [\at], #1
    lsr.w   \word, \word, #8
    .endr
    .endr
#endif
.endm

function DILITHIUM_SYMBOL(thumb2_aes_tabled_blocks)
    push_all_with 3, r0, r1, r2             @ cipher, out and end stay on the stack
    add.w   last_key, r0, #AES_LAST_KEY

1:  sub.w   key_at, last_key, #AES_LAST_KEY - 4 * 8
    ldr.w   row0, [last_key, #AES_COUNTER - AES_LAST_KEY]
    ldrb    row1, [last_key, #AES_COUNTER_KEY + 3 - AES_LAST_KEY]
    ldr     r8, [last_key, #AES_AFTER_ONE - AES_LAST_KEY]
    eor.w   row1, row1, row0
    uxtb.w  row1, row1
    add.w   row0, row0, #1
    ldr.w   row1, [table, row1, lsl #2]
    str.w   row0, [last_key, #AES_COUNTER - AES_LAST_KEY]
    eor.w   r8, r8, row1, ror #8            @ round 1
    look_up r8
    load_key r4, r5, r6, r7
    scatter r8, r4, r7, r6, r5              @ round 2
    b.w     3f

2:  tabled_round r8, r9, r10, r11, r4, r5, r6, r7
3:  tabled_round r4, r5, r6, r7, r8, r9, r10, r11
    cmp.w   key_at, last_key
    bne.w   2b

    add.w   table, table, #1                @ an entry's second byte is the S-box's value
    tabled_round r8, r9, r10, r11, r4, r5, r6, r7, ldrb
    ldr.w   row0, [sp, #4]
    ldr.w   row1, [sp, #8]
    sub.w   table, table, #1
    store_block row0
    cmp.w   row0, row1
    str.w   row0, [sp, #4]
    bne.w   1b
    pop.w   {r0-r2, r4-r11, pc}
end_function DILITHIUM_SYMBOL(thumb2_aes_tabled_blocks)
