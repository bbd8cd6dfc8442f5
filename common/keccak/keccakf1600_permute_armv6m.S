/* Written by `python -m tools.keccak`; do not edit. tools/keccak/armv6m.py explains the method.
 *
 * void KeccakF1600_StatePermute(uint64_t *state)
 *
 * ARMv6-M. The even bits of lane (x, y) are the word at 160 x mod 200 + 4 y, and its odd bits lie
 * 100 bytes away. The stack frame is 72 bytes: nine registers, four words of theta's effect
 * that r8 to r12 and lr have no room for, spare words for inputs that would be overwritten before
 * they are read, and at [sp] a window on the round constants.
 *
 * Execute-only code has no literals, and this core has no position-independent way to reach a
 * table in another section. So in round i, bit j of the window is rc(7 i + j) of FIPS 202,
 * Algorithm 5, and the next window is computed from it. */
#include "keccakf1600.h"

#ifdef KECCAKF1600_ARMV6M
#include "keccakf1600_function.inc"

keccak_function KeccakF1600_StatePermute, KECCAKF1600_SECTION
    push {r4-r7, lr}
    keccak_pushed 0, lr, r7, r6, r5, r4
    mov r4, r8
    mov r5, r9
    mov r6, r10
    mov r7, r11
    push {r4-r7}
    keccak_pushed 20, r11, r10, r9, r8
    sub sp, #36
    .cfi_adjust_cfa_offset 36
    movs r2, #0xfe
    lsls r2, r2, #8
    adds r2, #0x17
    lsls r2, r2, #8
    adds r2, #0x8d
    lsls r2, r2, #8
    adds r2, #0x1

.Lkeccak_round:
    str r2, [sp]
    @ Theta's effect.
    ldm r0!, {r1, r2, r3, r4, r5}
    str r2, [sp, #24]
    eors r1, r2
    eors r1, r3
    eors r1, r4
    eors r1, r5
    ldm r0!, {r2, r3, r4, r5, r6}
    eors r2, r3
    eors r2, r4
    eors r2, r5
    eors r2, r6
    movs r7, r1
    movs r3, r2
    movs r4, #31
    rors r3, r4
    eors r7, r3
    str r7, [sp, #12]
    ldm r0!, {r3, r4, r5, r6, r7}
    eors r3, r4
    eors r3, r5
    eors r3, r6
    eors r3, r7
    eors r2, r3
    str r2, [sp, #16]
    ldm r0!, {r2, r4, r5, r6, r7}
    eors r2, r4
    eors r2, r5
    eors r2, r6
    eors r2, r7
    movs r4, r2
    movs r5, #31
    rors r4, r5
    eors r3, r4
    mov r8, r3
    ldm r0!, {r3, r4, r5, r6, r7}
    eors r3, r4
    eors r3, r5
    eors r3, r6
    eors r3, r7
    eors r2, r3
    mov r9, r2
    ldm r0!, {r2, r4, r5, r6, r7}
    str r6, [sp, #32]
    eors r2, r4
    eors r2, r5
    eors r2, r6
    eors r2, r7
    movs r4, r2
    movs r5, #31
    rors r4, r5
    eors r3, r4
    mov r10, r3
    ldm r0!, {r3, r4, r5, r6, r7}
    str r4, [sp, #20]
    eors r3, r4
    eors r3, r5
    eors r3, r6
    eors r3, r7
    eors r2, r3
    mov r11, r2
    ldm r0!, {r2, r4, r5, r6, r7}
    str r5, [sp, #28]
    eors r2, r4
    eors r2, r5
    eors r2, r6
    eors r2, r7
    movs r4, r2
    movs r5, #31
    rors r4, r5
    eors r3, r4
    mov r12, r3
    ldm r0!, {r3, r4, r5, r6, r7}
    eors r3, r4
    eors r3, r5
    eors r3, r6
    eors r3, r7
    eors r2, r3
    mov lr, r2
    ldm r0!, {r2, r4, r5, r6, r7}
    eors r2, r4
    eors r2, r5
    eors r2, r6
    eors r2, r7
    movs r4, r2
    movs r5, #31
    rors r4, r5
    eors r3, r4
    str r3, [sp, #4]
    eors r2, r1
    str r2, [sp, #8]
    subs r0, #200
    movs r1, #100
    adds r1, r0

    @ Row 0, even bits.
    ldr r2, [r0, #0]
    mov r7, r8
    eors r2, r7
    ldr r3, [r1, #64]
    ldr r7, [sp, #12]
    eors r3, r7
    movs r7, #10
    rors r3, r7
    ldr r4, [r0, #28]
    mov r7, r9
    eors r4, r7
    movs r7, #10
    rors r4, r7
    ldr r5, [r1, #92]
    ldr r7, [sp, #16]
    eors r5, r7
    movs r7, #21
    rors r5, r7
    ldr r6, [r0, #56]
    mov r7, r10
    eors r6, r7
    movs r7, #25
    rors r6, r7
    ldr r7, [r0, #80]
    str r7, [r1, #64]
    ldr r7, [r1, #60]
    str r7, [r0, #28]
    ldr r7, [r0, #40]
    str r7, [r1, #92]
    ldr r7, [r1, #20]
    str r7, [r0, #56]
    movs r7, r3
    bics r7, r2
    eors r7, r6
    str r7, [r0, #40]
    movs r7, r2
    bics r7, r6
    eors r7, r5
    str r7, [r0, #80]
    bics r6, r5
    eors r6, r4
    str r6, [r1, #20]
    bics r5, r4
    eors r5, r3
    str r5, [r1, #60]
    bics r4, r3
    eors r4, r2
    ldr r7, [sp] @ iota
    lsls r7, r7, #31
    lsrs r7, r7, #31
    eors r4, r7
    str r4, [r0, #0]

    @ Row 0, odd bits.
    ldr r2, [r1, #0]
    mov r7, lr
    eors r2, r7
    ldr r3, [r0, #64]
    mov r7, r11
    eors r3, r7
    movs r7, #10
    rors r3, r7
    ldr r4, [r1, #28]
    ldr r7, [sp, #4]
    eors r4, r7
    movs r7, #11
    rors r4, r7
    ldr r5, [r0, #92]
    mov r7, r12
    eors r5, r7
    movs r7, #22
    rors r5, r7
    ldr r6, [r1, #56]
    ldr r7, [sp, #8]
    eors r6, r7
    movs r7, #25
    rors r6, r7
    ldr r7, [r1, #80]
    str r7, [r0, #64]
    ldr r7, [r0, #20]
    str r7, [r1, #56]
    ldr r7, [r0, #60]
    str r7, [r1, #28]
    ldr r7, [r1, #40]
    str r7, [r0, #92]
    movs r7, r3
    bics r7, r2
    eors r7, r6
    str r7, [r1, #40]
    movs r7, r2
    bics r7, r6
    eors r7, r5
    str r7, [r1, #80]
    bics r6, r5
    eors r6, r4
    str r6, [r0, #20]
    bics r5, r4
    eors r5, r3
    str r5, [r0, #60]
    bics r4, r3
    eors r4, r2
    ldr r7, [sp] @ iota
    lsrs r6, r7, #6
    lsls r6, r6, #15
    lsrs r5, r7, #6
    adcs r6, r6
    lsls r6, r6, #7
    lsrs r5, r7, #5
    adcs r6, r6
    lsls r6, r6, #3
    lsrs r5, r7, #4
    adcs r6, r6
    lsls r6, r6, #1
    lsrs r5, r7, #3
    adcs r6, r6
    lsrs r5, r7, #2
    adcs r6, r6
    eors r4, r6
    str r4, [r1, #0]

    @ Row 1, even bits.
    ldr r2, [r1, #64]
    mov r7, r12
    eors r2, r7
    movs r7, #18
    rors r2, r7
    ldr r3, [r0, #44]
    mov r7, r10
    eors r3, r7
    movs r7, #22
    rors r3, r7
    ldr r4, [r1, #8]
    mov r7, lr
    eors r4, r7
    movs r7, #30
    rors r4, r7
    ldr r5, [r0, #72]
    mov r7, r11
    eors r5, r7
    movs r7, #9
    rors r5, r7
    ldr r6, [r0, #36]
    mov r7, r9
    eors r6, r7
    movs r7, #1
    rors r6, r7
    ldr r7, [r0, #84]
    str r7, [r0, #36]
    movs r7, r3
    bics r7, r2
    eors r7, r6
    str r7, [r0, #44]
    movs r7, r2
    bics r7, r6
    eors r7, r5
    str r7, [r0, #84]
    bics r6, r5
    eors r6, r4
    str r6, [r1, #24]
    bics r5, r4
    eors r5, r3
    str r5, [r1, #64]
    bics r4, r3
    eors r4, r2
    str r4, [r0, #4]

    @ Row 2, odd bits.
    ldr r2, [r0, #28]
    ldr r7, [sp, #12]
    eors r2, r7
    ldr r3, [r0, #24]
    mov r7, r9
    eors r3, r7
    movs r7, #29
    rors r3, r7
    ldr r4, [r0, #88]
    mov r7, r12
    eors r4, r7
    movs r7, #20
    rors r4, r7
    ldr r5, [r1, #52]
    ldr r7, [sp, #8]
    eors r5, r7
    movs r7, #28
    rors r5, r7
    ldr r6, [r1, #16]
    mov r7, lr
    eors r6, r7
    movs r7, #23
    rors r6, r7
    ldr r7, [r0, #68]
    str r7, [r0, #72]
    ldr r7, [r1, #88]
    str r7, [r0, #88]
    movs r7, r3
    bics r7, r2
    eors r7, r6
    str r7, [r1, #48]
    movs r7, r2
    bics r7, r6
    eors r7, r5
    str r7, [r1, #88]
    bics r6, r5
    eors r6, r4
    str r6, [r0, #28]
    bics r5, r4
    eors r5, r3
    str r5, [r0, #68]
    bics r4, r3
    eors r4, r2
    str r4, [r1, #8]

    @ Row 3, odd bits.
    ldr r2, [r1, #92]
    mov r7, r10
    eors r2, r7
    movs r7, #19
    rors r2, r7
    ldr r3, [r1, #4]
    mov r7, lr
    eors r3, r7
    movs r7, #14
    rors r3, r7
    ldr r4, [r0, #72]
    mov r7, r11
    eors r4, r7
    movs r7, #27
    rors r4, r7
    ldr r5, [r1, #32]
    ldr r7, [sp, #4]
    eors r5, r7
    movs r7, #25
    rors r5, r7
    ldr r6, [r1, #96]
    ldr r7, [sp, #16]
    eors r6, r7
    movs r7, #4
    rors r6, r7
    ldr r7, [r0, #32]
    str r7, [r1, #32]
    movs r7, r3
    bics r7, r2
    eors r7, r6
    str r7, [r1, #52]
    movs r7, r2
    bics r7, r6
    eors r7, r5
    str r7, [r1, #92]
    bics r6, r5
    eors r6, r4
    str r6, [r0, #32]
    bics r5, r4
    eors r5, r3
    str r5, [r0, #72]
    bics r4, r3
    eors r4, r2
    str r4, [r1, #12]

    @ Row 1, odd bits.
    ldr r2, [r0, #64]
    ldr r7, [sp, #16]
    eors r2, r7
    movs r7, #18
    rors r2, r7
    ldr r3, [r1, #44]
    ldr r7, [sp, #8]
    eors r3, r7
    movs r7, #22
    rors r3, r7
    ldr r4, [r0, #8]
    mov r7, r8
    eors r4, r7
    movs r7, #31
    rors r4, r7
    ldr r5, [r1, #72]
    ldr r7, [sp, #12]
    eors r5, r7
    movs r7, #10
    rors r5, r7
    ldr r6, [r1, #36]
    ldr r7, [sp, #4]
    eors r6, r7
    movs r7, #2
    rors r6, r7
    ldr r7, [r1, #84]
    str r7, [r1, #36]
    movs r7, r3
    bics r7, r2
    eors r7, r6
    str r7, [r1, #44]
    movs r7, r2
    bics r7, r6
    eors r7, r5
    str r7, [r1, #84]
    bics r6, r5
    eors r6, r4
    str r6, [r0, #24]
    bics r5, r4
    eors r5, r3
    str r5, [r0, #64]
    bics r4, r3
    eors r4, r2
    str r4, [r1, #4]

    @ Row 4, odd bits.
    ldr r2, [r1, #56]
    mov r7, r9
    eors r2, r7
    movs r7, #1
    rors r2, r7
    ldr r3, [r0, #36]
    mov r7, r12
    eors r3, r7
    movs r7, #5
    rors r3, r7
    ldr r4, [r0, #48]
    mov r7, r10
    eors r4, r7
    movs r7, #13
    rors r4, r7
    ldr r5, [r0, #12]
    mov r7, r8
    eors r5, r7
    movs r7, #12
    rors r5, r7
    ldr r6, [r0, #76]
    mov r7, r11
    eors r6, r7
    movs r7, #31
    rors r6, r7
    movs r7, r3
    bics r7, r2
    eors r7, r6
    str r7, [r1, #56]
    movs r7, r2
    bics r7, r6
    eors r7, r5
    str r7, [r1, #96]
    bics r6, r5
    eors r6, r4
    str r6, [r0, #36]
    bics r5, r4
    eors r5, r3
    str r5, [r0, #76]
    bics r4, r3
    eors r4, r2
    str r4, [r1, #16]

    @ Row 2, even bits.
    ldr r2, [r1, #28]
    mov r7, r11
    eors r2, r7
    movs r7, #31
    rors r2, r7
    ldr r3, [sp, #20]
    ldr r7, [sp, #4]
    eors r3, r7
    movs r7, #29
    rors r3, r7
    ldr r4, [r0, #88]
    ldr r7, [sp, #16]
    eors r4, r7
    movs r7, #19
    rors r4, r7
    ldr r5, [r0, #52]
    mov r7, r10
    eors r5, r7
    movs r7, #28
    rors r5, r7
    ldr r6, [r0, #16]
    mov r7, r8
    eors r6, r7
    movs r7, #23
    rors r6, r7
    ldr r7, [r1, #68]
    str r7, [r0, #12]
    movs r7, r3
    bics r7, r2
    eors r7, r6
    str r7, [r0, #48]
    movs r7, r2
    bics r7, r6
    eors r7, r5
    str r7, [r0, #88]
    bics r6, r5
    eors r6, r4
    str r6, [r1, #28]
    bics r5, r4
    eors r5, r3
    str r5, [r1, #68]
    bics r4, r3
    eors r4, r2
    str r4, [r0, #8]

    @ Row 3, even bits.
    ldr r2, [r0, #92]
    ldr r7, [sp, #8]
    eors r2, r7
    movs r7, #18
    rors r2, r7
    ldr r3, [sp, #24]
    mov r7, r8
    eors r3, r7
    movs r7, #14
    rors r3, r7
    ldr r4, [r0, #12]
    ldr r7, [sp, #12]
    eors r4, r7
    movs r7, #27
    rors r4, r7
    ldr r5, [r1, #32]
    mov r7, r9
    eors r5, r7
    movs r7, #24
    rors r5, r7
    ldr r6, [r0, #96]
    mov r7, r12
    eors r6, r7
    movs r7, #4
    rors r6, r7
    movs r7, r3
    bics r7, r2
    eors r7, r6
    str r7, [r0, #52]
    movs r7, r2
    bics r7, r6
    eors r7, r5
    str r7, [r0, #92]
    bics r6, r5
    eors r6, r4
    str r6, [r1, #32]
    bics r5, r4
    eors r5, r3
    str r5, [r1, #72]
    bics r4, r3
    eors r4, r2
    str r4, [r0, #12]

    @ Row 4, even bits.
    ldr r2, [r0, #56]
    ldr r7, [sp, #4]
    eors r2, r7
    movs r7, #1
    rors r2, r7
    ldr r3, [r1, #36]
    ldr r7, [sp, #16]
    eors r3, r7
    movs r7, #4
    rors r3, r7
    ldr r4, [sp, #28]
    ldr r7, [sp, #8]
    eors r4, r7
    movs r7, #12
    rors r4, r7
    ldr r5, [sp, #32]
    mov r7, lr
    eors r5, r7
    movs r7, #11
    rors r5, r7
    ldr r6, [r1, #76]
    ldr r7, [sp, #12]
    eors r6, r7
    movs r7, #31
    rors r6, r7
    movs r7, r3
    bics r7, r2
    eors r7, r6
    str r7, [r0, #56]
    movs r7, r2
    bics r7, r6
    eors r7, r5
    str r7, [r0, #96]
    bics r6, r5
    eors r6, r4
    str r6, [r1, #36]
    bics r5, r4
    eors r5, r3
    str r5, [r1, #76]
    bics r4, r3
    eors r4, r2
    str r4, [r0, #16]

    @ The window moves on by 7 bits: rc(t + 32) = rc(t) + rc(t + 16) + rc(t + 20) + rc(t + 24).
    ldr r2, [sp]
    uxtb r3, r2
    cmp r3, #0x74 @ only in round 23
    beq .Lkeccak_done
    lsrs r3, r2, #4
    eors r3, r2
    lsrs r3, r3, #4
    eors r3, r2
    lsrs r3, r3, #16
    eors r3, r2
    lsls r3, r3, #25
    lsrs r2, r2, #7
    orrs r2, r3
    b .Lkeccak_round

/* r0 to r3 hold nothing of the state; the rest of the scratch is wiped or restored. */
.Lkeccak_done:
    movs r2, #0
    mov r12, r2
    mov lr, r2
    str r2, [sp, #4]
    str r2, [sp, #8]
    str r2, [sp, #12]
    str r2, [sp, #16]
    str r2, [sp, #20]
    str r2, [sp, #24]
    str r2, [sp, #28]
    str r2, [sp, #32]
    add sp, #36
    .cfi_adjust_cfa_offset -36
    pop {r4-r7}
    .cfi_adjust_cfa_offset -16
    .cfi_register r8, r4
    .cfi_register r9, r5
    .cfi_register r10, r6
    .cfi_register r11, r7
    mov r8, r4
    mov r9, r5
    mov r10, r6
    mov r11, r7
    .cfi_restore r8
    .cfi_restore r9
    .cfi_restore r10
    .cfi_restore r11
    pop {r4-r7, pc}
    keccak_end KeccakF1600_StatePermute
#endif

#if defined(__linux__) && defined(__ELF__)
    .section .note.GNU-stack, "", %progbits
#endif
