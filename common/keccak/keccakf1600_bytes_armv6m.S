/* Bytes into and out of the bit-interleaved Keccak state, for ARMv6-M.
 *
 * Bit 2 i + h of a lane is bit i of its word h. Exchanging the index h with each bit of i in turn,
 * lowest first, gives the lane's low and high words; the reverse order interleaves them again.
 * Whole lanes of word-aligned data move as words, and all else by way of eight bytes of stack.
 * Branches depend on the offset, the length and the alignment alone. Each routine takes at most
 * 28 bytes of stack, wipes those eight, and holds data only in r4 to r7, which it restores.
 *
 *   r0  the state    r2  the offset of the lane's even word    r4, r5  the lane    r6, r7  scratch
 *   r1  the data     r3  bytes left    r12  the lane's bytes to skip    lr  0x00ff00ff
 *
 * Execute-only code has no literals, and this core has no position-independent way to reach a
 * table in another section. So masks and addresses are computed. */
#include "keccakf1600.h"

#ifdef KECCAKF1600_ARMV6M
#include "keccakf1600_function.inc"

/* Turns the mask in r7 into that of the next smaller swap: 0x00ff00ff, 0x0f0f0f0f, 0x33333333 and
 * 0x55555555 are those of the distances 8, 4, 2 and 1. */
.macro keccak_refine_mask distances:vararg
    .irp distance, \distances
    lsls r6, r7, #\distance
    eors r7, r6
    .endr
.endm

/* Swaps the bits of r5 under the mask in r7 with those of r4 that are `distance` places higher.
 * The distance 16 needs no mask. */
.macro keccak_swap distance
    lsrs r6, r4, #\distance
    eors r6, r5
    .if \distance == 16
    uxth r6, r6
    .else
    ands r6, r7
    .endif
    eors r5, r6
    lsls r6, r6, #\distance
    eors r4, r6
.endm

/* The permutation keeps the even word of lane (x, y) at 160 x mod 200 + 4 y, and its odd word 100
 * bytes away. r6 = the offset of that odd word, and r2 moves on to the next lane. */
.macro keccak_next_lane
    movs r6, r2
    subs r6, #100
    bhs 4f
    adds r6, #200
    subs r2, #40
    blo 3f /* x was 0 */
    cmp r2, #40
    bhs 5f
    adds r2, #4 /* x was 4 */
    b 5f
3:  adds r2, #240
4:  subs r2, #40
5:
.endm

/* r5:r4 = the next lane. With `mask_2`, that register has the mask of the distance 2. */
.macro keccak_read_lane mask_2
    ldr r4, [r0, r2]
    keccak_next_lane
    ldr r5, [r0, r6]
    .ifb \mask_2
    mov r7, lr
    keccak_refine_mask 4, 2, 1
    keccak_swap 1
    mov r7, lr
    keccak_refine_mask 4, 2
    .else
    mov r7, \mask_2
    keccak_refine_mask 1
    keccak_swap 1
    mov r7, \mask_2
    .endif
    keccak_swap 2
    mov r7, lr
    keccak_refine_mask 4
    keccak_swap 4
    mov r7, lr
    keccak_swap 8
    keccak_swap 16
.endm

/* The next lane ^= r5:r4. */
.macro keccak_absorb_lane
    keccak_swap 16
    mov r7, lr
    keccak_swap 8
    .irp distance, 4, 2, 1
    keccak_refine_mask \distance
    keccak_swap \distance
    .endr
    ldr r7, [r0, r2]
    eors r7, r4
    str r7, [r0, r2]
    keccak_next_lane
    ldr r7, [r0, r6]
    eors r7, r5
    str r7, [r0, r6]
.endm

.macro keccak_enter name
    keccak_function \name
    push {r4-r7, lr}
    keccak_pushed 0, lr, r7, r6, r5, r4
    movs r6, #7
    ands r6, r2
    mov r12, r6
    movs r6, #0xff
    lsls r7, r6, #16
    adds r7, r6
    mov lr, r7
    /* For lane n = x + 5 y: y = 13 n / 64, and 200 - 40 x + 4 y = 200 - 40 n + 204 y. */
    lsrs r6, r2, #3
    movs r7, #13
    muls r7, r6
    lsrs r7, r7, #6
    movs r2, #204
    muls r2, r7
    movs r7, #40
    muls r6, r7
    subs r2, r2, r6
    bhs 1f /* x = 0 */
    adds r2, #200
1:
.endm

/* Goes to `other` unless a whole lane of word-aligned data is next. If it is, r3 is 8 less. */
.macro keccak_require_words other
    lsls r6, r1, #30
    add r6, r12
    cmp r6, #0
    bne \other
    cmp r3, #8
    blo \other
    subs r3, #8
.endm

/* Copies the 1 to 8 bytes that the data has of the lane at sp, and counts them off. Both ends are
 * r1 and r6, in either order, and the index r7 runs up to zero. Requires r3 > 0. */
.macro keccak_copy_part from, to
    mov r6, r12
    movs r7, #8
    subs r7, r7, r6
    cmp r7, r3
    bls 1f
    movs r7, r3
1:  subs r3, r3, r7
    adds r1, r7
    adds r6, r7
    add r6, sp
    negs r7, r7
2:  ldrb r4, [\from, r7]
    strb r4, [\to, r7]
    adds r7, #1
    bne 2b
    mov r12, r7
.endm

/* void KeccakF1600_StateExtractBytes(uint64_t *state, unsigned char *data, unsigned int offset,
 *                                    unsigned int length) */
keccak_enter KeccakF1600_StateExtractBytes
.Lkeccak_extract_next:
    keccak_require_words .Lkeccak_extract_part
    mov r7, lr
    keccak_refine_mask 4, 2
    mov r12, r7 /* nothing is skipped in this loop, so the register is free */
.Lkeccak_extract_words:
    keccak_read_lane r12
    stm r1!, {r4, r5}
    subs r3, #8
    bhs .Lkeccak_extract_words
    movs r7, #0
    mov r12, r7
    adds r3, #8
.Lkeccak_extract_part:
    cmp r3, #0
    bne .Lkeccak_extract_bytes
    pop {r4-r7, pc}
.Lkeccak_extract_bytes:
    keccak_read_lane
    push {r4, r5}
    .cfi_adjust_cfa_offset 8
    keccak_copy_part r6, r1
    str r7, [sp]
    str r7, [sp, #4]
    add sp, #8
    .cfi_adjust_cfa_offset -8
    b .Lkeccak_extract_next
    keccak_end KeccakF1600_StateExtractBytes

/* void KeccakF1600_StateXORBytes(uint64_t *state, const unsigned char *data, unsigned int offset,
 *                                unsigned int length) */
keccak_enter KeccakF1600_StateXORBytes
.Lkeccak_xor_next:
    keccak_require_words .Lkeccak_xor_part
.Lkeccak_xor_words:
    ldm r1!, {r4, r5}
    keccak_absorb_lane
    subs r3, #8
    bhs .Lkeccak_xor_words
    adds r3, #8
.Lkeccak_xor_part:
    cmp r3, #0
    bne .Lkeccak_xor_bytes
    pop {r4-r7, pc}
.Lkeccak_xor_bytes:
    movs r4, #0
    movs r5, #0
    push {r4, r5}
    .cfi_adjust_cfa_offset 8
    keccak_copy_part r1, r6
    ldr r4, [sp]
    ldr r5, [sp, #4]
    str r7, [sp]
    str r7, [sp, #4]
    add sp, #8
    .cfi_adjust_cfa_offset -8
    keccak_absorb_lane
    b .Lkeccak_xor_next
    keccak_end KeccakF1600_StateXORBytes
#endif

#if defined(__linux__) && defined(__ELF__)
    .section .note.GNU-stack, "", %progbits
#endif
