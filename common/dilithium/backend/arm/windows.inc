/* void dilithium_thumb2_add_windows(uint32_t sums[64], const uint32_t *const windows[],
 *                                   unsigned count);
 * The twin of portable_add_windows, which gives the contract. It serves every core with Thumb-2.
 *
 * Loads that follow one another take one cycle each, if they lie at a multiple of 4, and a store
 * that follows them takes none. So each sum is stored after the loads for the next. */
#include "macros.inc"

    sums_at   .req r0
    sums_end  .req r12

/* Loads word i of a block of four through `pointer`. The first load moves it past the block. */
.macro load_of_block register, pointer, i
    .if \i == 0
    ldr     \register, [\pointer], #16
    .else
    ldr     \register, [\pointer, #4 * \i - 16]
    .endif
.endm

/* The windows are at r1 to r4, and their words go to r5 to r8. */
.macro add_to_word count, i, sum, last_sum
    load_of_block r5, r1, \i
    .if \count > 1
    load_of_block r6, r2, \i
    .endif
    .if \count > 2
    load_of_block r7, r3, \i
    .endif
    .if \count > 3
    load_of_block r8, r4, \i
    .endif
    ldr.w   \sum, [sums_at, #4 * \i]
    .if \i > 0
    str.w   \last_sum, [sums_at, #4 * \i - 4]
    .endif
    .if \count == 1
    add.w   \sum, \sum, r5
    .else
    add     \sum, r5
    add     \sum, r6
    .endif
    .if \count == 3
    add.w   \sum, \sum, r7
    .elseif \count == 4
    add     \sum, r7
    add     \sum, r8
    .endif
.endm

.macro add_so_many count
    .balign 4
.Lwindows_\count:
    add_to_word \count, 0, r9, lr
    add_to_word \count, 1, lr, r9
    add_to_word \count, 2, r9, lr
    add_to_word \count, 3, lr, r9
    str.w   lr, [sums_at, #12]
    adds    sums_at, #16
    cmp     sums_at, sums_end
    bne     .Lwindows_\count
    pop     {r4-r9, pc}
.endm

function DILITHIUM_SYMBOL(thumb2_add_windows)
    push.w  {r4-r9, lr}
    frame_holds 7, lr, r9, r8, r7, r6, r5, r4
    add     sums_end, sums_at, #256
    mov     r5, r2
    ldm     r1, {r1-r4}
    cmp     r5, #2
    blo     .Lwindows_1
    beq     .Lwindows_2
    cmp     r5, #3
    beq     .Lwindows_3
    add_so_many 4
    add_so_many 3
    add_so_many 2
    add_so_many 1
end_function DILITHIUM_SYMBOL(thumb2_add_windows)
