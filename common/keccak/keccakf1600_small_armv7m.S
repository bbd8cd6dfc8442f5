/* Keccak-f[1600] for ARMv7-M in the least flash, which DILITHIUM_SMALL_CODE picks.
 *
 * Lanes are plain and little-endian, so byte i of the state is byte i of its memory, and lane
 * (x, y) of FIPS 202 is at 8 (x + 5 y). Every step is a loop. No branch or address depends on the
 * state, nothing multiplies, and each routine clears the registers and the stack that held data. */
#include "keccakf1600.h"

#ifdef KECCAKF1600_SMALL_ARMV7M
#include "keccakf1600_function.inc"

/* The constants stand apart, so that the code can be execute-only.
 *
 * Algorithms 5 and 6. Only the bits 2^j - 1 of a round constant can be set, so bits 31 and 63 are
 * kept in bits 2 and 4. */
    .section .rodata.keccak_round_constants, "a", %progbits
    .balign 2
.Lsmall_constants:
    .hword 0x0001, 0x8082, 0x809a, 0x8014, 0x808b, 0x0005, 0x8095, 0x8019
    .hword 0x008a, 0x0088, 0x800d, 0x000e, 0x808f, 0x009b, 0x8099, 0x8013
    .hword 0x8012, 0x0090, 0x800a, 0x001e, 0x8095, 0x8090, 0x0005, 0x801c

/* The walk of algorithm 2, which is also the cycle in which pi moves the lanes. Step t turns the
 * lane in hand by (t + 1) (t + 2) / 2, and exchanges it for the one at the next (x, y).
 *
 * A turn by 32 would swap the two registers that hold the lane. They swap their roles instead, so
 * .Lword says whether the first of them is now a lane's low word, at 0, or its high word, at 4.
 * A step's three bytes are the rest of the turn, as one to the right; the place of that word of
 * D[x] on the stack; and the place of that word of the lane. */
.Lsmall_walk:
    .set .Lx, 1
    .set .Ly, 0
    .set .Lt, 0
    .set .Lword, 0
    .rept 24
    .set .Lturn, (.Lt + 1) * (.Lt + 2) / 2 % 64
    .set .Lword, .Lword ^ (4 * (.Lturn / 32))
    .set .Lnext_y, (2 * .Lx + 3 * .Ly) % 5
    .set .Lx, .Ly
    .set .Ly, .Lnext_y
    .set .Lplace, 8 * (.Lx + 5 * .Ly) + .Lword
    .byte 32 - .Lturn % 32, 8 * ((.Lx + 1) % 5) + .Lword, .Lplace
    .set .Lt, .Lt + 1
    .endr

/* void KeccakF1600_StatePermute(uint64_t *state)
 * Throughout, r8 is the walk and lr the next round's constant. */
keccak_function KeccakF1600_StatePermute, KECCAKF1600_SECTION
    push {r4-r9, lr}
    keccak_pushed 0, lr, r9, r8, r7, r6, r5, r4
    sub sp, #40
    .cfi_adjust_cfa_offset 40
    movw r8, #:lower16:(.Lsmall_walk - (.Lsmall_here + 4))
    movt r8, #:upper16:(.Lsmall_walk - (.Lsmall_here + 4))
.Lsmall_here:
    add r8, pc
    sub lr, r8, #48

/* Theta's effect, algorithm 1: D[x - 1] = C[x - 2] ^ (C[x] turned by 1) goes to sp + 8 x. Each turn
 * sums the column two after the last, so C[x - 2] is at hand in r3:r2. That takes six turns: the
 * first result means nothing, and the last overwrites it. r12 counts them, and r1 is 8 x. */
.Lsmall_round:
    mov r12, #6
    movs r1, #0
1:  add r0, r1
    ldm r0, {r4, r5}
    .irp y, 1, 2, 3, 4
    ldrd r6, r7, [r0, #40 * \y]
    eors r4, r6
    eors r5, r7
    .endr
    subs r0, r0, r1
    eor r2, r2, r4, lsl #1
    eor r2, r2, r5, lsr #31
    eor r3, r3, r5, lsl #1
    eor r3, r3, r4, lsr #31
    add r6, sp, r1
    stm r6!, {r2, r3}
    mov r2, r4
    mov r3, r5
    subs r1, #24
    it lo
    addlo r1, #40
    subs r12, #1
    bne 1b

/* Lane (0, 0) neither moves nor turns, and the walk begins with lane (1, 0) in hand, in r5:r4. */
    ldrd r2, r3, [sp, #8]
    ldm r0, {r4, r5, r6, r7}
    eors r2, r4
    eors r3, r5
    strd r2, r3, [r0]
    ldrd r4, r5, [sp, #16]
    eors r4, r6
    eors r5, r7

/* Rho and pi, with theta's effect added to each lane as it is picked up. Each word of the lane is
 * turned alone, and then the two exchange the bits that went round. */
    mov r1, r8
    .balign 4
2:  ldrb r3, [r1]
    ldrb r6, [r1, #1]
    ldrb r2, [r1, #2]
    adds r1, #3
    eor r9, r6, #4
    eor r12, r2, #4
    eor r7, r4, r5
    lsrs r7, r3
    rors r4, r3
    rors r5, r3
    eors r4, r7
    eors r5, r7
    ldr r6, [sp, r6]
    ldr r9, [sp, r9]
    ldr r3, [r0, r2]
    ldr r7, [r0, r12]
    str r4, [r0, r2]
    str r5, [r0, r12]
    eor r4, r3, r6
    eor r5, r7, r9
    cmp r2, #.Lplace                /* of the last step */
    bne 2b

/* Chi, algorithm 4, on a row's low words and then on its high words: r7 is 4 and 36 by turns. */
    add r12, r0, #200
    movs r7, #4
3:  ldr r1, [r0]
    ldr r2, [r0, #8]
    ldr r3, [r0, #16]
    ldr r4, [r0, #24]
    ldr r5, [r0, #32]
    bic r6, r3, r2
    eors r6, r1
    str r6, [r0]
    bic r6, r4, r3
    eors r6, r2
    str r6, [r0, #8]
    bics r2, r1
    eors r2, r5
    str r2, [r0, #32]
    bics r1, r5
    eors r1, r4
    str r1, [r0, #24]
    bics r5, r4
    eors r5, r3
    str r5, [r0, #16]
    add r0, r7
    eor r7, r7, #32
    cmp r0, r12
    bne 3b
    subs r0, #200

/* Iota, algorithm 6. */
    ldrh r1, [lr], #2
    ldm r0, {r2, r3}
    bic r4, r1, #0x14
    eors r2, r4
    lsrs r1, #2
    eor r2, r2, r1, lsl #31
    lsrs r1, #2
    eor r3, r3, r1, lsl #31
    strd r2, r3, [r0]
    cmp lr, r8
    bne .Lsmall_round

    mov r0, sp
    .irp register, r1, r2, r3, r4, r5
    movs \register, #0
    .endr
    stm r0!, {r1-r5}
    stm r0!, {r1-r5}
    add sp, #40
    .cfi_adjust_cfa_offset -40
    pop {r4-r9, pc}
    keccak_end KeccakF1600_StatePermute

/* void KeccakF1600_StateExtractBytes(uint64_t *state, unsigned char *data, unsigned int offset,
 *                                    unsigned int length) */
keccak_function KeccakF1600_StateExtractBytes
    add r0, r2
    cbz r3, 2f
1:  subs r3, #1
    ldrb r2, [r0, r3]
    strb r2, [r1, r3]
    bne 1b
2:  movs r2, #0
    bx lr
    keccak_end KeccakF1600_StateExtractBytes

/* void KeccakF1600_StateXORBytes(uint64_t *state, const unsigned char *data, unsigned int offset,
 *                                unsigned int length) */
keccak_function KeccakF1600_StateXORBytes
    add r0, r2
    cbz r3, 2f
1:  subs r3, #1
    ldrb r2, [r0, r3]
    ldrb r12, [r1, r3]
    eor r2, r2, r12
    strb r2, [r0, r3]
    bne 1b
2:  movs r2, #0
    mov r12, r2
    bx lr
    keccak_end KeccakF1600_StateXORBytes
#endif

#if defined(__linux__) && defined(__ELF__)
    .section .note.GNU-stack, "", %progbits
#endif
