/* Written by `python -m tools.keccak`; do not edit. tools/keccak/schedule.py explains the names.
 *
 * void KeccakF1600_StatePermute(uint64_t *state)
 *
 * Plain ARMv7-M. Lane (x, y) is two words at 8 (x + 5 y): its even bits, then its odd bits.
 * The stack frame is 68 bytes: nine registers, the spills, and at [sp] a pointer to the round
 * constant fetched last. Short instructions come in pairs, so the loop stays word-aligned. */
#include "keccakf1600.h"

#ifdef KECCAKF1600_ARMV7M
#include "keccakf1600_function.inc"

/* Interleaved, in the order of fetching. They stand apart, so that the code can be execute-only. */
    .section .rodata.keccak_round_constants, "a", %progbits
    .balign 4
.Lround_constants:
    .word 0x00000001, 0x00000000
    .word 0x00000000, 0x00000089
    .word 0x00000000, 0x8000008b
    .word 0x00000000, 0x80008080
    .word 0x00000001, 0x0000008b
    .word 0x00000001, 0x00008000
    .word 0x00000001, 0x80008088
    .word 0x00000001, 0x80000082
    .word 0x00000000, 0x0000000b
    .word 0x00000000, 0x0000000a
    .word 0x00000001, 0x00008082
    .word 0x00000000, 0x00008003
    .word 0x00000001, 0x0000808b
    .word 0x00000001, 0x8000000b
    .word 0x00000001, 0x8000008a
    .word 0x00000001, 0x80000081
    .word 0x00000000, 0x80000081
    .word 0x00000000, 0x80000008
    .word 0x00000000, 0x00000083
    .word 0x00000000, 0x80008003
    .word 0x00000001, 0x80008088
    .word 0x00000000, 0x80000088
    .word 0x00000001, 0x00008000
    .word 0x00000000, 0x80008082

keccak_function KeccakF1600_StatePermute, KECCAKF1600_SECTION
    push.w {r4-r11, lr}
    keccak_pushed 0, lr, r11, r10, r9, r8, r7, r6, r5, r4
    sub sp, #32
    .cfi_adjust_cfa_offset 32
    movw r1, #:lower16:(.Lround_constants - 12 - (.Lfrom_here + 4))
    movt r1, #:upper16:(.Lround_constants - 12 - (.Lfrom_here + 4))
.Lfrom_here:
    add r1, pc
    str.w r1, [sp]

/* Theta's effect for round 0. */
    ldr.n r6, [r0, #56]             @ A210
    ldr.n r7, [r0, #16]             @ A200
    ldr.n r5, [r0, #96]             @ A220
    ldr.n r3, [r0, #124]            @ A031
    ldr.n r1, [r0, #20]             @ A201
    ldr.n r2, [r0, #108]            @ A321
    ldr.w r4, [r0, #28]             @ A301
    ldr.w r12, [r0, #136]           @ A230
    ldr.w lr, [r0, #4]              @ A001
    ldr.w r11, [r0, #140]           @ A231
    ldr.w r10, [r0, #188]           @ A341
    ldr.w r8, [r0, #156]            @ A431
    ldr.w r9, [r0, #196]            @ A441
    eor.w r6, r12, r6               @ c20
    eor.w r12, r6, r7               @ c20
    eor.w r12, r12, r5              @ c20
    eor.w lr, r3, lr                @ c01
    eor.w r7, r11, r1               @ c21
    eor.w r5, r2, r10               @ c31
    eor.w r10, r5, r4               @ c31
    eor.w r9, r8, r9                @ c41
    ldr.n r1, [r0, #100]            @ A221
    ldr.n r2, [r0, #36]             @ A401
    ldr.n r3, [r0, #60]             @ A211
    ldr.n r4, [r0, #68]             @ A311
    ldr.n r6, [r0, #44]             @ A011
    ldr.n r5, [r0, #76]             @ A411
    ldr.w r11, [r0, #148]           @ A331
    ldr.w r8, [r0, #180]            @ A241
    eor.w r11, r10, r11             @ c31
    eor.w r10, r7, r1               @ c21
    eor.w r2, r9, r2                @ c41
    eor.w r7, r10, r3               @ c21
    eor.w r11, r11, r4              @ c31
    eor.w lr, lr, r6                @ c01
    eor.w r9, r2, r5                @ c41
    eor.w r10, r7, r8               @ c21
    ldr.n r5, [r0, #40]             @ A010
    ldr.n r1, [r0, #80]             @ A020
    ldr.n r2, [r0, #120]            @ A030
    ldr.n r3, [r0, #0]              @ A000
    ldr.n r7, [r0, #48]             @ A110
    ldr.n r4, [r0, #8]              @ A100
    ldr.w r8, [r0, #160]            @ A040
    ldr.w r6, [r0, #168]            @ A140
    eor.w r1, r5, r1                @ c00
    eor.w r8, r1, r8                @ c00
    eor.w r2, r8, r2                @ c00
    eor.w r2, r2, r3                @ c00
    eor.w r5, r11, r2               @ D41
    str.n r5, [sp, #24]
    eor.w r5, r2, r10, ror #31      @ D10
    eor.w r4, r7, r4                @ c10
    eor.w r8, r4, r6                @ c10
    ldr.n r4, [r0, #88]             @ A120
    ldr.n r3, [r0, #116]            @ A421
    ldr.n r7, [r0, #52]             @ A111
    ldr.w r1, [r0, #128]            @ A130
    ldr.w r6, [r0, #172]            @ A141
    ldr.w r2, [r0, #176]            @ A240
    str.n r5, [sp, #16]
    eor.w r8, r8, r4                @ c10
    eor.w r1, r8, r1                @ c10
    eor.w r4, r1, r11, ror #31      @ D20
    str.n r4, [sp, #20]
    eor.w r11, r9, r3               @ c41
    eor.w r8, r11, r1               @ D01
    eor.w r7, r6, r7                @ c11
    eor.w r9, r12, r2               @ c20
    ldr.n r3, [r0, #12]             @ A101
    ldr.n r1, [r0, #32]             @ A400
    ldr.n r5, [r0, #112]            @ A420
    ldr.n r6, [r0, #72]             @ A410
    ldr.w r4, [r0, #92]             @ A121
    ldr.w r12, [r0, #152]           @ A430
    ldr.w r2, [r0, #192]            @ A440
    str.w r8, [sp, #12]
    eor.w r3, r7, r3                @ c11
    eor.w r12, r12, r2              @ c40
    eor.w r2, r12, r1               @ c40
    eor.w r5, r2, r5                @ c40
    eor.w r7, r5, r6                @ c40
    eor.w r2, r10, r7               @ D31
    eor.w r10, r3, r4               @ c11
    ldr.n r1, [r0, #104]            @ A320
    ldr.n r5, [r0, #64]             @ A310
    ldr.w r4, [r0, #24]             @ A300
    ldr.w r3, [r0, #132]            @ A131
    ldr.w r12, [r0, #144]           @ A330
    eor.w r10, r10, r3              @ c11
    eor.w r7, r7, r10, ror #31      @ D00
    eor.w r1, r1, r12               @ c30
    eor.w r5, r1, r5                @ c30
    eor.w r12, r5, r4               @ c30
    ldr.w r1, [r0, #84]             @ A021
    ldr.w r5, [r0, #184]            @ A340
    str.w r2, [sp, #8]
    eor.w lr, lr, r1                @ c01
    eor.w r11, r9, r11, ror #31     @ D30
    eor.w r12, r12, r5              @ c30
    ldr.w r2, [r0, #164]            @ A041
    str.w r11, [sp, #4]
    eor.w lr, lr, r2                @ c01
    eor.w r9, lr, r9                @ D11
    eor.w r10, r10, r12             @ D21
    eor.w r12, r12, lr, ror #31     @ D40

/* Round 0, whose input owes no rotations. */
    eor.w r6, r12, r6               @ b110
    eor.w r3, r9, r3                @ b310
    eor.w r1, r8, r1                @ b210
    bic.w lr, r3, r1, ror #21       @ t110
    eor.w lr, r6, lr, ror #19       @ A110
    str.w lr, [r0, #84]
    eor.w lr, r11, r5               @ b430
    eor.w r4, r11, r4               @ b010
    eor.w r8, r8, r2                @ b421
    bic.w r2, r1, r6, ror #24       @ t010
    eor.w r2, r2, r4, ror #20       @ A010
    bic.w r6, r6, r4, ror #28       @ t410
    ldr.w r5, [r0, #180]            @ a241
    str.n r2, [r0, #24]
    eor.w r2, r10, r5               @ b410
    bic.w r5, r2, r3, ror #8        @ t210
    bic.w r4, r4, r2, ror #15       @ t310
    eor.w r4, r3, r4, ror #9        @ A310
    str.w r4, [r0, #180]
    eor.w r4, r6, r2, ror #11       @ A410
    str.n r4, [r0, #72]
    eor.w r1, r5, r1, ror #29       @ A210
    ldr.n r3, [r0, #120]            @ a030
    ldr.n r5, [r0, #64]             @ a310
    ldr.n r4, [r0, #112]            @ a420
    ldr.n r6, [r0, #20]             @ a201
    ldr.w r2, [r0, #172]            @ a141
    str.n r1, [r0, #112]
    eor.w r3, r7, r3                @ b341
    eor.w r1, r9, r2                @ b441
    bic.w r2, r1, r3, ror #13       @ t241
    eor.w r5, r11, r5               @ b141
    eor.w r4, r12, r4               @ b241
    eor.w r2, r2, r4, ror #14       @ A241
    str.n r2, [r0, #64]
    eor.w r2, r10, r6               @ b041
    bic.w r6, r4, r5, ror #24       @ t041
    eor.w r6, r6, r2, ror #20       @ A041
    str.w r6, [r0, #164]
    bic.w r6, r3, r4, ror #1        @ t141
    bic.w r4, r2, r1, ror #30       @ t341
    eor.w r3, r4, r3, ror #11       @ A341
    str.w r3, [r0, #132]
    bic.w r2, r5, r2, ror #28       @ t441
    eor.w r4, r1, r2, ror #6        @ A441
    ldr.n r3, [sp, #24]             @ d41
    ldr.n r1, [r0, #104]            @ a320
    ldr.w r2, [r0, #156]            @ a431
    str.n r4, [r0, #20]
    eor.w r2, r3, r2                @ b321
    eor.w r5, r6, r5, ror #25       @ A141
    eor.w r11, r11, r1              @ b221
    ldr.n r1, [r0, #8]              @ a100
    ldr.n r4, [sp, #16]             @ d10
    ldr.n r6, [r0, #60]             @ a211
    str.w r5, [r0, #172]
    eor.w r1, r4, r1                @ b021
    bic.w r5, r8, r2, ror #5        @ t221
    eor.w r5, r11, r5, ror #3       @ A221
    str.n r5, [r0, #8]
    eor.w r5, r10, r6               @ b121
    bic.w r6, r5, r1, ror #3        @ t421
    eor.w r6, r6, r8, ror #26       @ A421
    str.w r6, [r0, #184]
    bic.w r6, r2, r11, ror #24      @ t121
    bic.w r8, r1, r8, ror #23       @ t321
    eor.w r2, r8, r2, ror #28       @ A321
    str.n r2, [r0, #104]
    eor.w r8, r6, r5, ror #1        @ A121
    bic.w r6, r11, r5, ror #9       @ t021
    ldr.n r2, [r0, #48]             @ a110
    ldr.n r5, [r0, #36]             @ a401
    ldr.w r11, [r0, #140]           @ a231
    str.w r8, [r0, #156]
    eor.w r8, r10, r11              @ b330
    eor.w r1, r6, r1, ror #12       @ A021
    str.n r1, [r0, #48]
    eor.w r11, r4, r2               @ b100
    bic.w r2, lr, r8, ror #20       @ t230
    eor.w r5, r3, r5                @ b030
    bic.w r3, r5, lr, ror #18       @ t330
    eor.w r1, r3, r8, ror #6        @ A330
    ldr.n r6, [r0, #88]             @ a120
    ldr.n r3, [r0, #40]             @ a010
    str.n r1, [r0, #36]
    eor.w r1, r4, r6                @ b230
    bic.w r8, r8, r1, ror #3        @ t130
    eor.w r6, r7, r3                @ b130
    bic.w r3, r1, r6, ror #19       @ t030
    eor.w r3, r3, r5, ror #23       @ A030
    str.n r3, [r0, #120]
    eor.w r1, r1, r2, ror #9        @ A230
    str.w r1, [r0, #140]
    eor.w r2, r6, r8, ror #10       @ A130
    str.n r2, [r0, #60]
    bic.w r3, r6, r5, ror #4        @ t430
    eor.w r3, r3, lr, ror #22       @ A430
    ldr.n r5, [sp, #8]              @ d31
    ldr.n r4, [r0, #100]            @ a221
    ldr.n r2, [r0, #112]            @ A210
    ldr.n r6, [r0, #0]              @ a000
    ldr.w lr, [r0, #148]            @ a331
    ldr.w r8, [r0, #192]            @ a440
    str.n r3, [r0, #88]
    eor.w r3, r5, lr                @ b300
    eor.w r4, r10, r4               @ b200
    eor.w r10, r1, r2, ror #6       @ c20
    eor.w r1, r12, r8               @ b400
    bic.w lr, r1, r3, ror #28       @ t200
    eor.w r2, r7, r6                @ b000
    bic.w r6, r11, r2, ror #22      @ t400
    eor.w lr, lr, r4, ror #17       @ A200
    str.w lr, [r0, #192]
    bic.w r8, r4, r11               @ t000
    eor.w r8, r2, r8, ror #10       @ t000
    eor.w r10, r10, lr, ror #30     @ c20
    bic.w lr, r2, r1, ror #25       @ t300
    eor.w r1, r1, r6, ror #17       @ A400
    str.n r1, [r0, #0]
    eor.w r2, r3, lr, ror #11       @ A300
    str.n r2, [r0, #40]
    bic.w r4, r3, r4, ror #21       @ t100
    eor.w r6, r11, r4, ror #11      @ A100
    ldr.n r4, [r0, #12]             @ a101
    ldr.n r1, [r0, #56]             @ a210
    ldr.n r3, [r0, #108]            @ a321
    ldr.w r11, [sp, #20]            @ d20
    ldr.w r2, [r0, #152]            @ a430
    ldr.w lr, [r0, #160]            @ a040
    str.n r6, [r0, #100]
    eor.w r4, r9, r4                @ b020
    eor.w r6, r11, r1               @ b120
    eor.w r3, r5, r3                @ b220
    bic.w r1, r3, r6, ror #10       @ t020
    eor.w r1, r4, r1, ror #20       @ A020
    str.w r1, [r0, #148]
    eor.w r1, r12, r2               @ b320
    bic.w r2, r6, r4, ror #2        @ t420
    eor.w lr, r7, lr                @ b420
    bic.w r4, r4, lr, ror #24       @ t320
    eor.w r4, r4, r1, ror #29       @ A320
    str.n r4, [r0, #108]
    bic.w r4, lr, r1, ror #5        @ t220
    eor.w r4, r3, r4, ror #4        @ A220
    str.n r4, [r0, #12]
    eor.w r4, r4, r10, ror #8       @ c20
    str.n r4, [sp, #20]
    eor.w r2, r2, lr, ror #26       @ A420
    str.w r2, [r0, #152]
    bic.w r4, r1, r3, ror #23       @ t120
    eor.w r3, r6, r4, ror #31       @ A120
    ldr.n r2, [sp]                  @ p
    ldr.n r1, [r0, #32]             @ a400
    ldr.w r4, [r0, #80]             @ a020
    ldr.w lr, [r0, #188]            @ a341
    ldr.w r10, [r0, #136]           @ a230
    ldr.w r6, [r2, #12]             @ iota
    str.w r3, [r0, #136]
    eor.w r3, r5, lr                @ b431
    eor.w lr, r12, r1               @ b031
    eor.w r12, r7, r4               @ b211
    eor.w r6, r8, r6                @ A000
    eor.w r8, r11, r10              @ b331
    ldr.n r5, [r0, #44]             @ a011
    ldr.n r7, [sp, #12]             @ d01
    ldr.n r1, [r0, #92]             @ a121
    ldr.n r4, [r0, #52]             @ a111
    ldr.w r10, [r2, #16]!           @ iota
    str.n r2, [sp]
    str.n r6, [r0, #32]
    eor.w r6, r7, r5                @ b131
    eor.w r2, r9, r1                @ b231
    bic.w r1, r8, r2, ror #2        @ t131
    eor.w r1, r1, r6, ror #21       @ A131
    str.n r1, [r0, #56]
    eor.w r9, r9, r4                @ b101
    bic.w r4, r3, r8, ror #21       @ t231
    bic.w r1, lr, r3, ror #17       @ t331
    bic.w r5, r6, lr, ror #5        @ t431
    eor.w r5, r5, r3, ror #22       @ A431
    str.n r5, [r0, #92]
    eor.w r4, r4, r2, ror #23       @ A231
    str.n r4, [r0, #80]
    bic.w r6, r2, r6, ror #19       @ t031
    eor.w r1, r1, r8, ror #6        @ A331
    str.n r1, [r0, #44]
    eor.w lr, lr, r6, ror #8        @ A031
    ldr.n r2, [sp, #4]              @ d30
    ldr.n r6, [r0, #4]              @ a001
    ldr.w r3, [r0, #96]             @ a220
    ldr.w r8, [r0, #144]            @ a330
    str.w lr, [r0, #160]
    eor.w r8, r2, r8                @ b301
    eor.w r6, r7, r6                @ b001
    eor.w r3, r11, r3               @ b201
    bic.w r7, r8, r3, ror #21       @ t101
    bic.w r2, r3, r9, ror #31       @ t001
    eor.w r2, r2, r6, ror #21       @ t001
    eor.w r2, r10, r2, ror #11      @ A001
    str.n r2, [r0, #4]
    eor.w r7, r9, r7, ror #12       @ A101
    eor.w lr, lr, r2, ror #13       @ c01
    ldr.n r2, [sp, #24]             @ d41
    ldr.w r10, [r0, #196]           @ a441
    str.n r7, [r0, #96]
    eor.w r7, r2, r10               @ b401
    bic.w r10, r7, r8, ror #29      @ t201
    eor.w r3, r3, r10, ror #14      @ A201
    str.w r3, [r0, #188]
    eor.w r10, r4, r3, ror #7       @ c21
    bic.w r4, r9, r6, ror #22       @ t401
    eor.w r4, r7, r4, ror #17       @ A401
    bic.w r9, r6, r7, ror #25       @ t301
    eor.w r3, r8, r9, ror #10       @ A301
    ldr.n r6, [r0, #104]            @ A321
    ldr.w r7, [r0, #20]             @ A441
    ldr.w r9, [r0, #132]            @ A341
    ldr.w r8, [r0, #176]            @ a240
    str.n r3, [r0, #52]
    eor.w r9, r9, r6, ror #31       @ c31
    eor.w r6, r11, r8               @ b411
    eor.w r9, r3, r9, ror #11       @ c31
    eor.w r7, r5, r7, ror #17       @ c41
    eor.w r8, r9, r1, ror #29       @ c31
    ldr.n r1, [sp, #16]             @ d10
    ldr.n r3, [r0, #16]             @ a200
    ldr.n r5, [r0, #8]              @ A221
    ldr.w r9, [r0, #128]            @ a130
    str.w r4, [r0, #144]
    eor.w r1, r1, r9                @ b311
    eor.w r11, r11, r3              @ b040
    bic.w r3, r6, r1, ror #8        @ t211
    eor.w r9, r12, r3, ror #3       @ A211
    eor.w r10, r10, r5, ror #16     @ c21
    eor.w r5, r7, r4, ror #11       @ c41
    ldr.n r4, [r0, #28]             @ a301
    ldr.n r7, [sp, #8]              @ d31
    ldr.w r3, [r0, #76]             @ a411
    str.w r9, [r0, #128]
    eor.w r4, r7, r4                @ b011
    eor.w r10, r10, r9, ror #27     @ c21
    eor.w r3, r2, r3                @ b111
    bic.w r9, r4, r6, ror #16       @ t311
    eor.w r9, r1, r9, ror #8        @ A311
    str.w r9, [r0, #176]
    eor.w r8, r8, r9, ror #20       @ c31
    bic.w r9, r1, r12, ror #21      @ t111
    bic.w r1, r12, r3, ror #23      @ t011
    bic.w r12, r3, r4, ror #28      @ t411
    eor.w r1, r4, r1, ror #13       @ A011
    str.n r1, [r0, #28]
    eor.w lr, r1, lr, ror #1        @ c01
    eor.w r1, r6, r12, ror #20      @ A411
    eor.w r12, r1, r5, ror #12      @ c41
    ldr.n r6, [r0, #116]            @ a421
    ldr.n r4, [r0, #64]             @ A241
    ldr.n r5, [r0, #68]             @ a311
    str.n r1, [r0, #68]
    eor.w r6, r2, r6                @ b240
    eor.w r10, r4, r10, ror #5      @ c21
    eor.w r3, r9, r3, ror #12       @ A111
    eor.w r9, r7, r5                @ b140
    ldr.n r5, [r0, #24]             @ A010
    ldr.n r7, [r0, #120]            @ A030
    ldr.n r2, [r0, #32]             @ A000
    ldr.w r4, [r0, #124]            @ a031
    ldr.w r1, [r0, #148]            @ A020
    str.n r3, [r0, #124]
    eor.w r1, r5, r1, ror #1        @ c00
    bic.w r5, r6, r9, ror #24       @ t040
    eor.w r5, r11, r5, ror #11      @ A040
    str.n r5, [r0, #76]
    eor.w r5, r5, r1, ror #29       @ c00
    eor.w r5, r7, r5, ror #6        @ c00
    eor.w r7, r2, r5, ror #27       @ c00
    eor.w r1, r7, r8, ror #22       @ D41
    str.n r1, [sp, #24]
    eor.w r2, r7, r10, ror #30      @ D10
    ldr.n r7, [sp, #12]             @ d01
    ldr.n r5, [r0, #84]             @ A110
    ldr.n r1, [r0, #100]            @ A100
    str.n r2, [sp, #12]
    eor.w r7, r7, r4                @ b340
    bic.w r4, r7, r6, ror #1        @ t140
    eor.w r2, r9, r4, ror #7        @ A140
    eor.w r5, r5, r1, ror #20       @ c10
    eor.w r1, r5, r2, ror #14       @ c10
    ldr.n r5, [r0, #60]             @ A130
    ldr.w r4, [r0, #136]            @ A120
    str.n r2, [sp, #4]
    eor.w r2, r4, r1, ror #25       @ c10
    bic.w r1, r9, r11, ror #29      @ t440
    eor.w r9, r2, r5, ror #17       @ c10
    eor.w r2, r8, r9, ror #8        @ D20
    ldr.n r4, [sp, #16]             @ d10
    ldr.w r5, [r0, #168]            @ a140
    ldr.w r8, [r0, #184]            @ A421
    str.n r2, [sp, #8]
    eor.w r2, r4, r5                @ b440
    bic.w r5, r11, r2, ror #30      @ t340
    eor.w r1, r1, r2, ror #27       @ A440
    eor.w r5, r7, r5, ror #22       @ A340
    eor.w r11, r8, r12, ror #5      @ c41
    eor.w r8, r9, r11               @ D01
    str.w r8, [sp, #16]
    bic.w r4, r2, r7, ror #12       @ t240
    eor.w r12, r4, r6, ror #13      @ A240
    ldr.n r6, [sp, #20]             @ c20
    ldr.n r7, [r0, #96]             @ A101
    ldr.n r2, [r0, #88]             @ A430
    ldr.w r4, [r0, #0]              @ A400
    ldr.w r9, [r0, #172]            @ A141
    str.w r12, [r0, #168]
    eor.w r3, r3, r9, ror #2        @ c11
    eor.w r9, r12, r6, ror #20      @ c20
    eor.w r12, r3, r7               @ c11
    eor.w r3, r1, r2, ror #10       @ c40
    eor.w r2, r4, r3, ror #11       @ c40
    ldr.n r6, [r0, #72]             @ A410
    ldr.n r3, [r0, #56]             @ A131
    ldr.w r4, [r0, #152]            @ A420
    ldr.w r7, [r0, #156]            @ A121
    str.n r1, [r0, #16]
    eor.w r4, r2, r4, ror #4        @ c40
    eor.w r4, r6, r4, ror #3        @ c40
    eor.w r1, r4, r10, ror #9       @ D31
    eor.w r12, r7, r12, ror #14     @ c11
    eor.w r10, r3, r12, ror #3      @ c11
    eor.w r7, r10, r4, ror #30      @ D00
    ldr.n r4, [r0, #108]            @ A320
    ldr.w r2, [r0, #36]             @ A330
    ldr.w r12, [r0, #180]           @ A310
    str.n r1, [sp, #20]
    eor.w r1, r2, r4, ror #13       @ c30
    eor.w r12, r12, r1, ror #9      @ c30
    ldr.n r4, [r0, #40]             @ A300
    ldr.w r1, [r0, #48]             @ A021
    ldr.w r2, [r0, #164]            @ A041
    eor.w r12, r4, r12, ror #20     @ c30
    eor.w lr, lr, r1, ror #2        @ c01
    eor.w r11, r9, r11, ror #29     @ D30
    str.w r11, [sp, #28]
    eor.w r12, r5, r12, ror #10     @ c30
    eor.w lr, lr, r2, ror #27       @ c01
    eor.w r9, lr, r9, ror #13       @ D11
    eor.w r10, r12, r10, ror #14    @ D21
    eor.w r12, lr, r12, ror #26     @ D40

/* Rounds 1, 3 .. 21. */
.Ltwo_rounds:
    eor.w lr, r12, r6, ror #5       @ b110
    eor.w r3, r3, r9, ror #25       @ b310
    eor.w r1, r1, r8, ror #9        @ b210
    bic.w r6, r3, r1, ror #16       @ t110
    eor.w r6, r6, lr, ror #5        @ A110
    str.n r6, [r0, #48]
    eor.w r6, r11, r5, ror #12      @ b430
    eor.w r5, r4, r11, ror #10      @ b010
    eor.w r8, r2, r8, ror #16       @ b421
    bic.w r2, r1, lr, ror #21       @ t010
    eor.w r2, r5, r2, ror #11       @ A010
    bic.w lr, lr, r5                @ t410
    ldr.n r4, [r0, #64]             @ a241
    str.n r2, [r0, #40]
    eor.w r2, r4, r10, ror #12      @ b410
    bic.w r4, r2, r3, ror #2        @ t210
    bic.w r5, r5, r2, ror #25       @ t310
    eor.w r3, r3, r5, ror #5        @ A310
    str.n r3, [r0, #64]
    eor.w r5, r2, lr, ror #7        @ A410
    str.n r5, [r0, #72]
    eor.w r3, r4, r1, ror #18       @ A210
    ldr.n r2, [r0, #120]            @ a030
    ldr.w r4, [r0, #172]            @ a141
    ldr.w lr, [r0, #180]            @ a310
    ldr.w r1, [r0, #152]            @ a420
    ldr.w r5, [r0, #188]            @ a201
    str.n r3, [r0, #56]
    eor.w r2, r7, r2, ror #3        @ b341
    eor.w r4, r4, r9, ror #6        @ b441
    bic.w r3, r4, r2, ror #25       @ t241
    eor.w lr, r11, lr, ror #10      @ b141
    eor.w r1, r1, r12, ror #20      @ b241
    eor.w r3, r1, r3, ror #1        @ A241
    str.w r3, [r0, #180]
    eor.w r3, r5, r10               @ b041
    bic.w r5, r1, lr, ror #26       @ t041
    eor.w r5, r5, r3, ror #2        @ A041
    str.w r5, [r0, #164]
    bic.w r5, r2, r1, ror #6        @ t141
    bic.w r1, r3, r4, ror #31       @ t341
    eor.w r1, r2, r1, ror #8        @ A341
    str.w r1, [r0, #188]
    bic.w r2, lr, r3, ror #8        @ t441
    eor.w r1, r2, r4, ror #7        @ A441
    ldr.n r4, [r0, #92]             @ a431
    ldr.n r2, [sp, #24]             @ d41
    ldr.n r3, [r0, #108]            @ a320
    str.w r1, [r0, #196]
    eor.w r1, r4, r2, ror #18       @ b321
    eor.w lr, lr, r5                @ A141
    eor.w r11, r3, r11              @ b221
    ldr.n r4, [r0, #100]            @ a100
    ldr.n r3, [sp, #12]             @ d10
    ldr.w r5, [r0, #128]            @ a211
    str.w lr, [r0, #172]
    eor.w lr, r3, r4, ror #10       @ b021
    bic.w r4, r8, r1, ror #6        @ t221
    eor.w r4, r4, r11, ror #15      @ A221
    str.n r4, [r0, #100]
    eor.w r4, r10, r5, ror #20      @ b121
    bic.w r5, r4, lr, ror #24       @ t421
    eor.w r5, r8, r5, ror #4        @ A421
    str.n r5, [r0, #116]
    bic.w r5, r1, r11, ror #9       @ t121
    bic.w r8, lr, r8, ror #4        @ t321
    eor.w r1, r8, r1, ror #10       @ A321
    str.n r1, [r0, #108]
    eor.w r5, r4, r5, ror #2        @ A121
    bic.w r8, r11, r4, ror #21      @ t021
    ldr.n r1, [r0, #80]             @ a231
    ldr.w r4, [r0, #84]             @ a110
    ldr.w r11, [r0, #144]           @ a401
    str.n r5, [r0, #92]
    eor.w r1, r10, r1, ror #25      @ b330
    eor.w r5, lr, r8, ror #19       @ A021
    str.n r5, [r0, #84]
    eor.w r8, r4, r3, ror #10       @ b100
    bic.w lr, r6, r1                @ t230
    eor.w r4, r11, r2, ror #7       @ b030
    bic.w r2, r4, r6, ror #24       @ t330
    eor.w r2, r1, r2, ror #8        @ A330
    ldr.w r5, [r0, #24]             @ a010
    ldr.w r11, [r0, #136]           @ a120
    str.w r2, [r0, #144]
    eor.w r11, r11, r3, ror #3      @ b230
    bic.w r1, r1, r11, ror #21      @ t130
    eor.w r5, r7, r5, ror #6        @ b130
    bic.w r2, r11, r5, ror #14      @ t030
    eor.w r3, r4, r2, ror #13       @ A030
    str.n r3, [r0, #120]
    eor.w r11, lr, r11, ror #21     @ A230
    str.w r11, [r0, #136]
    eor.w lr, r1, r5, ror #3        @ A130
    str.w lr, [r0, #128]
    bic.w lr, r5, r4, ror #5        @ t430
    eor.w lr, r6, lr, ror #3        @ A430
    ldr.n r1, [r0, #44]             @ a331
    ldr.n r6, [sp, #20]             @ d31
    ldr.n r2, [r0, #8]              @ a221
    ldr.n r4, [r0, #56]             @ A210
    ldr.n r3, [r0, #16]             @ a440
    ldr.w r5, [r0, #32]             @ a000
    str.w lr, [r0, #152]
    eor.w lr, r1, r6, ror #3        @ b300
    eor.w r2, r10, r2, ror #9       @ b200
    eor.w r10, r4, r11, ror #3      @ c20
    eor.w r4, r12, r3, ror #19      @ b400
    bic.w r11, r4, lr, ror #30      @ t200
    eor.w r3, r5, r7, ror #24       @ b000
    bic.w r1, r8, r3                @ t400
    eor.w r5, r11, r2, ror #11      @ A200
    str.n r5, [r0, #16]
    bic.w r11, r2, r8, ror #11      @ t000
    eor.w r11, r3, r11, ror #21     @ t000
    eor.w r10, r10, r5, ror #10     @ c20
    bic.w r5, r3, r4, ror #10       @ t300
    eor.w r1, r1, r4, ror #10       @ A400
    str.n r1, [r0, #32]
    eor.w r3, r5, lr, ror #8        @ A300
    str.n r3, [r0, #24]
    bic.w r2, lr, r2, ror #13       @ t100
    eor.w lr, r8, r2, ror #8        @ A100
    ldr.n r4, [r0, #96]             @ a101
    ldr.n r2, [r0, #112]            @ a210
    ldr.n r1, [r0, #104]            @ a321
    ldr.n r3, [r0, #88]             @ a430
    ldr.n r5, [r0, #76]             @ a040
    ldr.w r8, [sp, #8]              @ d20
    str.w lr, [r0, #8]
    eor.w r4, r4, r9, ror #8        @ b020
    eor.w lr, r8, r2, ror #12       @ b120
    eor.w r1, r6, r1, ror #10       @ b220
    bic.w r2, r1, lr, ror #9        @ t020
    eor.w r2, r4, r2                @ A020
    str.n r2, [r0, #80]
    eor.w r3, r3, r12, ror #3       @ b320
    bic.w r2, lr, r4, ror #23       @ t420
    eor.w r5, r7, r5, ror #9        @ b420
    bic.w r4, r4, r5, ror #6        @ t320
    eor.w r4, r4, r3, ror #1        @ A320
    str.n r4, [r0, #104]
    bic.w r4, r5, r3, ror #27       @ t220
    eor.w r4, r1, r4, ror #6        @ A220
    str.n r4, [r0, #96]
    eor.w r4, r10, r4, ror #9       @ c20
    str.n r4, [sp, #8]
    eor.w r2, r5, r2, ror #3        @ A420
    str.n r2, [r0, #112]
    bic.w r1, r3, r1, ror #31       @ t120
    eor.w r2, r1, lr, ror #8        @ A120
    ldr.n r5, [sp]                  @ p
    ldr.w r4, [r0, #0]              @ a400
    ldr.w r10, [r0, #132]           @ a341
    ldr.w lr, [r0, #148]            @ a020
    ldr.w r3, [r0, #140]            @ a230
    ldr.w r1, [r5, #4]              @ iota
    str.n r2, [r0, #88]
    eor.w r10, r10, r6, ror #21     @ b431
    eor.w r4, r12, r4, ror #8       @ b031
    eor.w lr, r7, lr, ror #7        @ b211
    eor.w r6, r11, r1               @ A000
    eor.w r3, r8, r3, ror #6        @ b331
    ldr.n r1, [r0, #28]             @ a011
    ldr.n r7, [sp, #16]             @ d01
    ldr.n r2, [r0, #124]            @ a111
    ldr.w r12, [r0, #156]           @ a121
    ldr.w r11, [r5, #8]             @ iota
    str.n r6, [r0, #0]
    eor.w r5, r1, r7, ror #11       @ b131
    eor.w r1, r9, r12, ror #10      @ b231
    bic.w r6, r3, r1, ror #31       @ t131
    eor.w r6, r5, r6, ror #14       @ A131
    str.w r6, [r0, #132]
    eor.w r12, r2, r9, ror #8       @ b101
    bic.w r6, r10, r3, ror #9       @ t231
    bic.w r9, r4, r10, ror #1       @ t331
    bic.w r2, r5, r4, ror #4        @ t431
    eor.w r2, r2, r10, ror #5       @ A431
    str.w r2, [r0, #156]
    eor.w r10, r6, r1, ror #8       @ A231
    str.w r10, [r0, #140]
    bic.w r6, r1, r5, ror #19       @ t031
    eor.w r9, r9, r3, ror #10       @ A331
    str.w r9, [r0, #148]
    eor.w r1, r4, r6, ror #9        @ A031
    ldr.n r5, [r0, #36]             @ a330
    ldr.n r6, [sp, #28]             @ d30
    ldr.n r3, [r0, #4]              @ a001
    ldr.n r4, [r0, #12]             @ a220
    str.n r1, [r0, #124]
    eor.w r6, r5, r6, ror #13       @ b301
    eor.w r7, r3, r7, ror #29       @ b001
    eor.w r3, r8, r4, ror #30       @ b201
    bic.w r5, r6, r3, ror #24       @ t101
    bic.w r4, r3, r12, ror #20      @ t001
    eor.w r4, r7, r4                @ t001
    eor.w r4, r4, r11               @ A001
    str.n r4, [r0, #4]
    eor.w r5, r5, r12, ror #12      @ A101
    eor.w r11, r4, r1, ror #4       @ c01
    ldr.n r1, [r0, #20]             @ a441
    ldr.n r4, [sp, #24]             @ d41
    str.n r5, [r0, #12]
    eor.w r1, r1, r4, ror #1        @ b401
    bic.w r5, r1, r6, ror #16       @ t201
    eor.w r5, r3, r5, ror #24       @ A201
    str.n r5, [r0, #20]
    eor.w r10, r5, r10, ror #5      @ c21
    bic.w r12, r12, r7, ror #12     @ t401
    eor.w r5, r12, r1, ror #4       @ A401
    bic.w r1, r7, r1, ror #24       @ t301
    eor.w r3, r1, r6, ror #8        @ A301
    ldr.n r6, [r0, #108]            @ A321
    ldr.w r1, [r0, #188]            @ A341
    ldr.w r12, [r0, #168]           @ a240
    ldr.w r7, [r0, #196]            @ A441
    str.n r3, [r0, #28]
    eor.w r6, r6, r1, ror #4        @ c31
    eor.w r1, r12, r8, ror #22      @ b411
    eor.w r3, r6, r3                @ c31
    eor.w r6, r2, r7, ror #4        @ c41
    eor.w r12, r3, r9, ror #4       @ c31
    ldr.n r2, [r0, #60]             @ a130
    ldr.n r7, [sp, #12]             @ d10
    ldr.n r3, [r0, #100]            @ A221
    ldr.w r9, [r0, #192]            @ a200
    str.n r5, [r0, #36]
    eor.w r2, r7, r2, ror #14       @ b311
    eor.w r8, r8, r9, ror #4        @ b040
    bic.w r9, r1, r2, ror #9        @ t211
    eor.w r7, r9, lr, ror #22       @ A211
    eor.w r10, r10, r3, ror #4      @ c21
    eor.w r9, r6, r5, ror #20       @ c41
    ldr.n r6, [r0, #52]             @ a301
    ldr.n r3, [sp, #20]             @ d31
    ldr.n r5, [r0, #68]             @ a411
    str.n r7, [r0, #60]
    eor.w r6, r6, r3                @ b011
    eor.w r10, r10, r7, ror #1      @ c21
    eor.w r7, r4, r5, ror #2        @ b111
    bic.w r5, r6, r1, ror #25       @ t311
    eor.w r5, r5, r2, ror #2        @ A311
    str.n r5, [r0, #68]
    eor.w r5, r12, r5, ror #8       @ c31
    bic.w r12, r2, lr, ror #13      @ t111
    bic.w lr, lr, r7, ror #31       @ t011
    bic.w r2, r7, r6, ror #18       @ t411
    eor.w r6, r6, lr, ror #15       @ A011
    str.w r6, [r0, #44]
    eor.w lr, r11, r6, ror #8       @ c01
    eor.w r2, r1, r2, ror #21       @ A411
    eor.w r11, r9, r2, ror #1       @ c41
    ldr.w r9, [r0, #184]            @ a421
    ldr.w r6, [r0, #180]            @ A241
    ldr.w r1, [r0, #176]            @ a311
    str.n r2, [r0, #76]
    eor.w r9, r9, r4, ror #3        @ b240
    eor.w r10, r10, r6, ror #10     @ c21
    eor.w r7, r12, r7, ror #12      @ A111
    eor.w r12, r1, r3, ror #12      @ b140
    ldr.n r4, [r0, #40]             @ A010
    ldr.n r1, [r0, #80]             @ A020
    ldr.n r3, [r0, #120]            @ A030
    ldr.w r2, [r0, #0]              @ A000
    ldr.w r6, [r0, #160]            @ a031
    str.n r7, [r0, #52]
    eor.w r1, r4, r1, ror #2        @ c00
    bic.w r4, r9, r12, ror #5       @ t040
    eor.w r4, r4, r8, ror #13       @ A040
    str.w r4, [r0, #160]
    eor.w r4, r1, r4, ror #2        @ c00
    eor.w r4, r4, r3, ror #4        @ c00
    eor.w r2, r2, r4, ror #7        @ c00
    eor.w r3, r5, r2                @ D41
    str.n r3, [sp, #24]
    eor.w r2, r2, r10, ror #31      @ D10
    ldr.n r1, [sp, #16]             @ d01
    ldr.n r4, [r0, #48]             @ A110
    ldr.n r3, [r0, #8]              @ A100
    str.n r2, [sp, #16]
    eor.w r2, r1, r6, ror #22       @ b340
    bic.w r1, r2, r9, ror #1        @ t140
    eor.w r6, r1, r12, ror #6       @ A140
    eor.w r3, r3, r4, ror #2        @ c10
    eor.w r3, r3, r6, ror #8        @ c10
    ldr.w r1, [r0, #88]             @ A120
    ldr.w r4, [r0, #128]            @ A130
    str.w r6, [r0, #168]
    eor.w r3, r3, r1, ror #10       @ c10
    bic.w r12, r12, r8, ror #8      @ t440
    eor.w r1, r3, r4, ror #3        @ c10
    eor.w r3, r1, r5, ror #31       @ D20
    ldr.n r4, [sp, #4]              @ a140
    ldr.n r5, [sp, #12]             @ d10
    ldr.n r6, [r0, #116]            @ A421
    str.n r3, [sp, #20]
    eor.w r3, r4, r5, ror #28       @ b440
    bic.w r8, r8, r3, ror #13       @ t340
    eor.w r12, r3, r12, ror #11     @ A440
    eor.w r5, r2, r8, ror #14       @ A340
    eor.w r11, r11, r6, ror #4      @ c41
    eor.w r8, r11, r1               @ D01
    str.w r8, [sp, #12]
    bic.w r4, r3, r2, ror #5        @ t240
    eor.w r9, r4, r9, ror #6        @ A240
    ldr.n r4, [sp, #8]              @ c20
    ldr.n r2, [r0, #12]             @ A101
    ldr.w r6, [r0, #32]             @ A400
    ldr.w r1, [r0, #172]            @ A141
    ldr.w r3, [r0, #152]            @ A430
    str.w r9, [r0, #176]
    eor.w r7, r1, r7, ror #6        @ c11
    eor.w r9, r4, r9, ror #3        @ c20
    eor.w r2, r7, r2, ror #4        @ c11
    eor.w r7, r3, r12               @ c40
    eor.w r4, r6, r7, ror #3        @ c40
    ldr.n r7, [r0, #112]            @ A420
    ldr.n r6, [r0, #72]             @ A410
    ldr.w r1, [r0, #92]             @ A121
    ldr.w r3, [r0, #132]            @ A131
    str.w r12, [r0, #192]
    eor.w r7, r4, r7, ror #15       @ c40
    eor.w r7, r7, r6                @ c40
    eor.w r4, r10, r7               @ D31
    eor.w r12, r2, r1, ror #4       @ c11
    eor.w r10, r3, r12, ror #4      @ c11
    eor.w r7, r7, r10, ror #31      @ D00
    ldr.n r1, [r0, #104]            @ A320
    ldr.n r2, [r0, #64]             @ A310
    ldr.w r12, [r0, #144]           @ A330
    str.n r4, [sp, #8]
    eor.w r1, r12, r1, ror #6       @ c30
    eor.w r12, r2, r1, ror #1       @ c30
    ldr.n r4, [r0, #24]             @ A300
    ldr.w r1, [r0, #84]             @ A021
    ldr.w r2, [r0, #164]            @ A041
    eor.w r12, r4, r12, ror #2      @ c30
    eor.w lr, lr, r1                @ c01
    eor.w r11, r9, r11, ror #31     @ D30
    str.w r11, [sp, #4]
    eor.w r12, r12, r5, ror #8      @ c30
    eor.w lr, lr, r2, ror #10       @ c01
    eor.w r9, lr, r9                @ D11
    eor.w r10, r10, r12             @ D21
    eor.w r12, r12, lr, ror #31     @ D40

/* Rounds 2, 4 .. 22. */
    eor.w r6, r12, r6               @ b110
    eor.w r3, r9, r3                @ b310
    eor.w r1, r8, r1                @ b210
    bic.w lr, r3, r1, ror #21       @ t110
    eor.w lr, r6, lr, ror #19       @ A110
    str.w lr, [r0, #84]
    eor.w lr, r11, r5, ror #8       @ b430
    eor.w r4, r11, r4               @ b010
    eor.w r8, r8, r2, ror #10       @ b421
    bic.w r2, r1, r6, ror #24       @ t010
    eor.w r2, r2, r4, ror #20       @ A010
    bic.w r6, r6, r4, ror #28       @ t410
    ldr.w r5, [r0, #180]            @ a241
    str.n r2, [r0, #24]
    eor.w r2, r10, r5, ror #10      @ b410
    bic.w r5, r2, r3, ror #8        @ t210
    bic.w r4, r4, r2, ror #15       @ t310
    eor.w r4, r3, r4, ror #9        @ A310
    str.w r4, [r0, #180]
    eor.w r4, r6, r2, ror #11       @ A410
    str.n r4, [r0, #72]
    eor.w r1, r5, r1, ror #29       @ A210
    ldr.n r3, [r0, #120]            @ a030
    ldr.n r5, [r0, #64]             @ a310
    ldr.n r4, [r0, #112]            @ a420
    ldr.n r6, [r0, #20]             @ a201
    ldr.w r2, [r0, #172]            @ a141
    str.n r1, [r0, #112]
    eor.w r3, r7, r3, ror #11       @ b341
    eor.w r1, r9, r2, ror #4        @ b441
    bic.w r2, r1, r3, ror #13       @ t241
    eor.w r5, r11, r5, ror #2       @ b141
    eor.w r4, r12, r4, ror #15      @ b241
    eor.w r2, r2, r4, ror #14       @ A241
    str.n r2, [r0, #64]
    eor.w r2, r10, r6               @ b041
    bic.w r6, r4, r5, ror #24       @ t041
    eor.w r6, r6, r2, ror #20       @ A041
    str.w r6, [r0, #164]
    bic.w r6, r3, r4, ror #1        @ t141
    bic.w r4, r2, r1, ror #30       @ t341
    eor.w r3, r4, r3, ror #11       @ A341
    str.w r3, [r0, #132]
    bic.w r2, r5, r2, ror #28       @ t441
    eor.w r4, r1, r2, ror #6        @ A441
    ldr.n r3, [sp, #24]             @ d41
    ldr.n r1, [r0, #104]            @ a320
    ldr.w r2, [r0, #156]            @ a431
    str.n r4, [r0, #20]
    eor.w r2, r3, r2                @ b321
    eor.w r5, r6, r5, ror #25       @ A141
    eor.w r11, r11, r1, ror #9      @ b221
    ldr.n r1, [r0, #8]              @ a100
    ldr.n r4, [sp, #16]             @ d10
    ldr.n r6, [r0, #60]             @ a211
    str.w r5, [r0, #172]
    eor.w r1, r4, r1                @ b021
    bic.w r5, r8, r2, ror #5        @ t221
    eor.w r5, r11, r5, ror #3       @ A221
    str.n r5, [r0, #8]
    eor.w r5, r10, r6, ror #1       @ b121
    bic.w r6, r5, r1, ror #3        @ t421
    eor.w r6, r6, r8, ror #26       @ A421
    str.w r6, [r0, #184]
    bic.w r6, r2, r11, ror #24      @ t121
    bic.w r8, r1, r8, ror #23       @ t321
    eor.w r2, r8, r2, ror #28       @ A321
    str.n r2, [r0, #104]
    eor.w r8, r6, r5, ror #1        @ A121
    bic.w r6, r11, r5, ror #9       @ t021
    ldr.n r2, [r0, #48]             @ a110
    ldr.n r5, [r0, #36]             @ a401
    ldr.w r11, [r0, #140]           @ a231
    str.w r8, [r0, #156]
    eor.w r8, r10, r11, ror #5      @ b330
    eor.w r1, r6, r1, ror #12       @ A021
    str.n r1, [r0, #48]
    eor.w r11, r4, r2, ror #2       @ b100
    bic.w r2, lr, r8, ror #20       @ t230
    eor.w r5, r3, r5, ror #20       @ b030
    bic.w r3, r5, lr, ror #18       @ t330
    eor.w r1, r3, r8, ror #6        @ A330
    ldr.n r6, [r0, #88]             @ a120
    ldr.n r3, [r0, #40]             @ a010
    str.n r1, [r0, #36]
    eor.w r1, r4, r6, ror #10       @ b230
    bic.w r8, r8, r1, ror #3        @ t130
    eor.w r6, r7, r3, ror #7        @ b130
    bic.w r3, r1, r6, ror #19       @ t030
    eor.w r3, r3, r5, ror #23       @ A030
    str.n r3, [r0, #120]
    eor.w r1, r1, r2, ror #9        @ A230
    str.w r1, [r0, #140]
    eor.w r2, r6, r8, ror #10       @ A130
    str.n r2, [r0, #60]
    bic.w r3, r6, r5, ror #4        @ t430
    eor.w r3, r3, lr, ror #22       @ A430
    ldr.n r5, [sp, #8]              @ d31
    ldr.n r4, [r0, #100]            @ a221
    ldr.n r2, [r0, #112]            @ A210
    ldr.n r6, [r0, #0]              @ a000
    ldr.w lr, [r0, #148]            @ a331
    ldr.w r8, [r0, #192]            @ a440
    str.n r3, [r0, #88]
    eor.w r3, r5, lr, ror #4        @ b300
    eor.w r4, r10, r4, ror #4       @ b200
    eor.w r10, r1, r2, ror #6       @ c20
    eor.w r1, r12, r8, ror #3       @ b400
    bic.w lr, r1, r3, ror #28       @ t200
    eor.w r2, r7, r6                @ b000
    bic.w r6, r11, r2, ror #22      @ t400
    eor.w lr, lr, r4, ror #17       @ A200
    str.w lr, [r0, #192]
    bic.w r8, r4, r11               @ t000
    eor.w r8, r2, r8, ror #10       @ t000
    eor.w r10, r10, lr, ror #30     @ c20
    bic.w lr, r2, r1, ror #25       @ t300
    eor.w r1, r1, r6, ror #17       @ A400
    str.n r1, [r0, #0]
    eor.w r2, r3, lr, ror #11       @ A300
    str.n r2, [r0, #40]
    bic.w r4, r3, r4, ror #21       @ t100
    eor.w r6, r11, r4, ror #11      @ A100
    ldr.n r4, [r0, #12]             @ a101
    ldr.n r1, [r0, #56]             @ a210
    ldr.n r3, [r0, #108]            @ a321
    ldr.w r11, [sp, #20]            @ d20
    ldr.w r2, [r0, #152]            @ a430
    ldr.w lr, [r0, #160]            @ a040
    str.n r6, [r0, #100]
    eor.w r4, r9, r4, ror #8        @ b020
    eor.w r6, r11, r1               @ b120
    eor.w r3, r5, r3                @ b220
    bic.w r1, r3, r6, ror #10       @ t020
    eor.w r1, r4, r1, ror #20       @ A020
    str.w r1, [r0, #148]
    eor.w r1, r12, r2, ror #3       @ b320
    bic.w r2, r6, r4, ror #2        @ t420
    eor.w lr, r7, lr, ror #9        @ b420
    bic.w r4, r4, lr, ror #24       @ t320
    eor.w r4, r4, r1, ror #29       @ A320
    str.n r4, [r0, #108]
    bic.w r4, lr, r1, ror #5        @ t220
    eor.w r4, r3, r4, ror #4        @ A220
    str.n r4, [r0, #12]
    eor.w r4, r4, r10, ror #8       @ c20
    str.n r4, [sp, #20]
    eor.w r2, r2, lr, ror #26       @ A420
    str.w r2, [r0, #152]
    bic.w r4, r1, r3, ror #23       @ t120
    eor.w r3, r6, r4, ror #31       @ A120
    ldr.n r2, [sp]                  @ p
    ldr.n r1, [r0, #32]             @ a400
    ldr.w r4, [r0, #80]             @ a020
    ldr.w lr, [r0, #188]            @ a341
    ldr.w r10, [r0, #136]           @ a230
    ldr.w r6, [r2, #12]             @ iota
    str.w r3, [r0, #136]
    eor.w r3, r5, lr, ror #4        @ b431
    eor.w lr, r12, r1               @ b031
    eor.w r12, r7, r4, ror #9       @ b211
    eor.w r6, r8, r6                @ A000
    eor.w r8, r11, r10, ror #3      @ b331
    ldr.n r5, [r0, #44]             @ a011
    ldr.n r7, [sp, #12]             @ d01
    ldr.n r1, [r0, #92]             @ a121
    ldr.n r4, [r0, #52]             @ a111
    ldr.w r10, [r2, #16]!           @ iota
    str.n r2, [sp]
    str.n r6, [r0, #32]
    eor.w r6, r7, r5, ror #8        @ b131
    eor.w r2, r9, r1, ror #8        @ b231
    bic.w r1, r8, r2, ror #2        @ t131
    eor.w r1, r1, r6, ror #21       @ A131
    str.n r1, [r0, #56]
    eor.w r9, r9, r4, ror #10       @ b101
    bic.w r4, r3, r8, ror #21       @ t231
    bic.w r1, lr, r3, ror #17       @ t331
    bic.w r5, r6, lr, ror #5        @ t431
    eor.w r5, r5, r3, ror #22       @ A431
    str.n r5, [r0, #92]
    eor.w r4, r4, r2, ror #23       @ A231
    str.n r4, [r0, #80]
    bic.w r6, r2, r6, ror #19       @ t031
    eor.w r1, r1, r8, ror #6        @ A331
    str.n r1, [r0, #44]
    eor.w lr, lr, r6, ror #8        @ A031
    ldr.n r2, [sp, #4]              @ d30
    ldr.n r6, [r0, #4]              @ a001
    ldr.w r3, [r0, #96]             @ a220
    ldr.w r8, [r0, #144]            @ a330
    str.w lr, [r0, #160]
    eor.w r8, r2, r8, ror #3        @ b301
    eor.w r6, r7, r6                @ b001
    eor.w r3, r11, r3, ror #9       @ b201
    bic.w r7, r8, r3, ror #21       @ t101
    bic.w r2, r3, r9, ror #31       @ t001
    eor.w r2, r2, r6, ror #21       @ t001
    cmp.w r10, #0x8000              @ only in round 22
    eor.w r2, r10, r2, ror #11      @ A001
    str.n r2, [r0, #4]
    eor.w r7, r9, r7, ror #12       @ A101
    eor.w lr, lr, r2, ror #13       @ c01
    ldr.n r2, [sp, #24]             @ d41
    ldr.w r10, [r0, #196]           @ a441
    str.n r7, [r0, #96]
    eor.w r7, r2, r10, ror #4       @ b401
    bic.w r10, r7, r8, ror #29      @ t201
    eor.w r3, r3, r10, ror #14      @ A201
    str.w r3, [r0, #188]
    eor.w r10, r4, r3, ror #7       @ c21
    bic.w r4, r9, r6, ror #22       @ t401
    eor.w r4, r7, r4, ror #17       @ A401
    bic.w r9, r6, r7, ror #25       @ t301
    eor.w r3, r8, r9, ror #10       @ A301
    ldr.n r6, [r0, #104]            @ A321
    ldr.w r7, [r0, #20]             @ A441
    ldr.w r9, [r0, #132]            @ A341
    ldr.w r8, [r0, #176]            @ a240
    str.n r3, [r0, #52]
    eor.w r9, r9, r6, ror #31       @ c31
    eor.w r6, r11, r8, ror #3       @ b411
    eor.w r9, r3, r9, ror #11       @ c31
    eor.w r7, r5, r7, ror #17       @ c41
    eor.w r8, r9, r1, ror #29       @ c31
    ldr.n r1, [sp, #16]             @ d10
    ldr.n r3, [r0, #16]             @ a200
    ldr.n r5, [r0, #8]              @ A221
    ldr.w r9, [r0, #128]            @ a130
    str.w r4, [r0, #144]
    eor.w r1, r1, r9, ror #3        @ b311
    eor.w r11, r11, r3, ror #10     @ b040
    bic.w r3, r6, r1, ror #8        @ t211
    eor.w r9, r12, r3, ror #3       @ A211
    eor.w r10, r10, r5, ror #16     @ c21
    eor.w r5, r7, r4, ror #11       @ c41
    ldr.n r4, [r0, #28]             @ a301
    ldr.n r7, [sp, #8]              @ d31
    ldr.w r3, [r0, #76]             @ a411
    str.w r9, [r0, #128]
    eor.w r4, r7, r4                @ b011
    eor.w r10, r10, r9, ror #27     @ c21
    eor.w r3, r2, r3, ror #1        @ b111
    bic.w r9, r4, r6, ror #16       @ t311
    eor.w r9, r1, r9, ror #8        @ A311
    str.w r9, [r0, #176]
    eor.w r8, r8, r9, ror #20       @ c31
    bic.w r9, r1, r12, ror #21      @ t111
    bic.w r1, r12, r3, ror #23      @ t011
    bic.w r12, r3, r4, ror #28      @ t411
    eor.w r1, r4, r1, ror #13       @ A011
    str.n r1, [r0, #28]
    eor.w lr, r1, lr, ror #1        @ c01
    eor.w r1, r6, r12, ror #20      @ A411
    eor.w r12, r1, r5, ror #12      @ c41
    ldr.n r6, [r0, #116]            @ a421
    ldr.n r4, [r0, #64]             @ A241
    ldr.n r5, [r0, #68]             @ a311
    str.n r1, [r0, #68]
    eor.w r6, r2, r6, ror #4        @ b240
    eor.w r10, r4, r10, ror #5      @ c21
    eor.w r3, r9, r3, ror #12       @ A111
    eor.w r9, r7, r5, ror #8        @ b140
    ldr.n r5, [r0, #24]             @ A010
    ldr.n r7, [r0, #120]            @ A030
    ldr.n r2, [r0, #32]             @ A000
    ldr.w r4, [r0, #124]            @ a031
    ldr.w r1, [r0, #148]            @ A020
    str.n r3, [r0, #124]
    eor.w r1, r5, r1, ror #1        @ c00
    bic.w r5, r6, r9, ror #24       @ t040
    eor.w r5, r11, r5, ror #11      @ A040
    str.n r5, [r0, #76]
    eor.w r5, r5, r1, ror #29       @ c00
    eor.w r5, r7, r5, ror #6        @ c00
    eor.w r7, r2, r5, ror #27       @ c00
    eor.w r1, r7, r8, ror #22       @ D41
    str.n r1, [sp, #24]
    eor.w r2, r7, r10, ror #30      @ D10
    ldr.n r7, [sp, #12]             @ d01
    ldr.n r5, [r0, #84]             @ A110
    ldr.n r1, [r0, #100]            @ A100
    str.n r2, [sp, #12]
    eor.w r7, r7, r4, ror #4        @ b340
    bic.w r4, r7, r6, ror #1        @ t140
    eor.w r2, r9, r4, ror #7        @ A140
    eor.w r5, r5, r1, ror #20       @ c10
    eor.w r1, r5, r2, ror #14       @ c10
    ldr.n r5, [r0, #60]             @ A130
    ldr.w r4, [r0, #136]            @ A120
    str.n r2, [sp, #4]
    eor.w r2, r4, r1, ror #25       @ c10
    bic.w r1, r9, r11, ror #29      @ t440
    eor.w r9, r2, r5, ror #17       @ c10
    eor.w r2, r8, r9, ror #8        @ D20
    ldr.n r4, [sp, #16]             @ d10
    ldr.w r5, [r0, #168]            @ a140
    ldr.w r8, [r0, #184]            @ A421
    str.n r2, [sp, #8]
    eor.w r2, r4, r5, ror #8        @ b440
    bic.w r5, r11, r2, ror #30      @ t340
    eor.w r1, r1, r2, ror #27       @ A440
    eor.w r5, r7, r5, ror #22       @ A340
    eor.w r11, r8, r12, ror #5      @ c41
    eor.w r8, r9, r11               @ D01
    str.w r8, [sp, #16]
    bic.w r4, r2, r7, ror #12       @ t240
    eor.w r12, r4, r6, ror #13      @ A240
    ldr.n r6, [sp, #20]             @ c20
    ldr.n r7, [r0, #96]             @ A101
    ldr.n r2, [r0, #88]             @ A430
    ldr.w r4, [r0, #0]              @ A400
    ldr.w r9, [r0, #172]            @ A141
    str.w r12, [r0, #168]
    eor.w r3, r3, r9, ror #2        @ c11
    eor.w r9, r12, r6, ror #20      @ c20
    eor.w r12, r3, r7               @ c11
    eor.w r3, r1, r2, ror #10       @ c40
    eor.w r2, r4, r3, ror #11       @ c40
    ldr.n r6, [r0, #72]             @ A410
    ldr.n r3, [r0, #56]             @ A131
    ldr.w r4, [r0, #152]            @ A420
    ldr.w r7, [r0, #156]            @ A121
    str.n r1, [r0, #16]
    eor.w r4, r2, r4, ror #4        @ c40
    eor.w r4, r6, r4, ror #3        @ c40
    eor.w r1, r4, r10, ror #9       @ D31
    eor.w r12, r7, r12, ror #14     @ c11
    eor.w r10, r3, r12, ror #3      @ c11
    eor.w r7, r10, r4, ror #30      @ D00
    ldr.n r4, [r0, #108]            @ A320
    ldr.w r2, [r0, #36]             @ A330
    ldr.w r12, [r0, #180]           @ A310
    str.n r1, [sp, #20]
    eor.w r1, r2, r4, ror #13       @ c30
    eor.w r12, r12, r1, ror #9      @ c30
    ldr.n r4, [r0, #40]             @ A300
    ldr.w r1, [r0, #48]             @ A021
    ldr.w r2, [r0, #164]            @ A041
    eor.w r12, r4, r12, ror #20     @ c30
    eor.w lr, lr, r1, ror #2        @ c01
    eor.w r11, r9, r11, ror #29     @ D30
    str.w r11, [sp, #28]
    eor.w r12, r5, r12, ror #10     @ c30
    eor.w lr, lr, r2, ror #27       @ c01
    eor.w r9, lr, r9, ror #13       @ D11
    eor.w r10, r12, r10, ror #14    @ D21
    eor.w r12, lr, r12, ror #26     @ D40
    bne.w .Ltwo_rounds

/* Round 23, whose output owes no rotations. */
    eor.w r6, r12, r6, ror #5       @ b110
    ror.w r6, r6, #7
    eor.w lr, r3, r9, ror #25       @ b310
    eor.w r1, r1, r8, ror #9        @ b210
    bic.w r3, lr, r1, ror #16       @ t110
    eor.w r3, r6, r3, ror #2        @ A110
    str.n r3, [r0, #48]
    eor.w r5, r11, r5, ror #12      @ b430
    eor.w r4, r4, r11, ror #10      @ b010
    ror.w r4, r4, #7
    eor.w r8, r2, r8, ror #16       @ b421
    bic.w r3, r1, r6, ror #14       @ t010
    eor.w r3, r4, r3, ror #18       @ A010
    bic.w r6, r6, r4                @ t410
    ldr.n r2, [r0, #64]             @ a241
    str.n r3, [r0, #40]
    eor.w r3, r2, r10, ror #12      @ b410
    bic.w r2, r3, lr, ror #2        @ t210
    bic.w r4, r4, r3                @ t310
    eor.w r4, r4, lr, ror #2        @ A310
    str.n r4, [r0, #64]
    eor.w r6, r3, r6                @ A410
    str.n r6, [r0, #72]
    eor.w r3, r2, r1, ror #18       @ A210
    ldr.n r1, [r0, #120]            @ a030
    ldr.w r2, [r0, #172]            @ a141
    ldr.w lr, [r0, #180]            @ a310
    ldr.w r6, [r0, #152]            @ a420
    ldr.w r4, [r0, #188]            @ a201
    str.n r3, [r0, #56]
    eor.w r1, r7, r1, ror #3        @ b341
    eor.w r2, r2, r9, ror #6        @ b441
    bic.w r3, r2, r1, ror #25       @ t241
    eor.w lr, r11, lr, ror #10      @ b141
    ror.w lr, lr, #4
    eor.w r6, r6, r12, ror #20      @ b241
    ror.w r6, r6, #10
    eor.w r3, r6, r3, ror #11       @ A241
    str.w r3, [r0, #180]
    eor.w r3, r4, r10               @ b041
    ror.w r3, r3, #12
    bic.w r4, r6, lr                @ t041
    eor.w r4, r3, r4                @ A041
    str.w r4, [r0, #164]
    bic.w r4, r1, r6, ror #28       @ t141
    bic.w r6, r3, r2, ror #11       @ t341
    eor.w r6, r6, r1, ror #4        @ A341
    str.w r6, [r0, #188]
    bic.w r6, lr, r3                @ t441
    eor.w r2, r6, r2, ror #11       @ A441
    ldr.n r6, [r0, #92]             @ a431
    ldr.n r3, [sp, #24]             @ d41
    ldr.n r1, [r0, #108]            @ a320
    str.w r2, [r0, #196]
    eor.w r6, r6, r3, ror #18       @ b321
    eor.w lr, lr, r4, ror #4        @ A141
    eor.w r11, r1, r11              @ b221
    ror.w r11, r11, #19
    ldr.n r2, [r0, #100]            @ a100
    ldr.n r1, [sp, #12]             @ d10
    ldr.w r4, [r0, #128]            @ a211
    str.w lr, [r0, #172]
    eor.w lr, r1, r2, ror #10       @ b021
    bic.w r2, r8, r6, ror #6        @ t221
    eor.w r2, r11, r2, ror #4       @ A221
    str.n r2, [r0, #100]
    eor.w r2, r10, r4, ror #20      @ b121
    ror.w r2, r2, #8
    bic.w r4, r2, lr                @ t421
    eor.w r4, r4, r8, ror #4        @ A421
    str.n r4, [r0, #116]
    bic.w r4, r6, r11, ror #22      @ t121
    bic.w r8, lr, r8, ror #4        @ t321
    eor.w r6, r8, r6, ror #10       @ A321
    str.n r6, [r0, #108]
    eor.w r4, r2, r4, ror #10       @ A121
    bic.w r11, r11, r2              @ t021
    ldr.n r6, [r0, #80]             @ a231
    ldr.w r2, [r0, #84]             @ a110
    ldr.w r8, [r0, #144]            @ a401
    str.n r4, [r0, #92]
    eor.w r6, r10, r6, ror #25      @ b330
    eor.w r4, lr, r11               @ A021
    str.n r4, [r0, #84]
    eor.w r11, r2, r1, ror #10      @ b100
    bic.w lr, r5, r6                @ t230
    eor.w r3, r8, r3, ror #7        @ b030
    ror.w r3, r3, #11
    bic.w r2, r3, r5, ror #3        @ t330
    eor.w r4, r2, r6, ror #3        @ A330
    ldr.w r2, [r0, #24]             @ a010
    ldr.w r8, [r0, #136]            @ a120
    str.w r4, [r0, #144]
    eor.w r1, r8, r1, ror #3        @ b230
    ror.w r1, r1, #24
    bic.w r6, r6, r1, ror #29       @ t130
    eor.w r8, r7, r2, ror #6        @ b130
    ror.w r8, r8, #6
    bic.w r4, r1, r8                @ t030
    eor.w r2, r3, r4                @ A030
    str.n r2, [r0, #120]
    eor.w lr, r1, lr, ror #3        @ A230
    str.w lr, [r0, #136]
    eor.w r2, r8, r6, ror #3        @ A130
    str.w r2, [r0, #128]
    bic.w r8, r8, r3                @ t430
    eor.w r5, r8, r5, ror #3        @ A430
    ldr.n r4, [r0, #44]             @ a331
    ldr.n r3, [r0, #8]              @ a221
    ldr.n r1, [r0, #16]             @ a440
    ldr.n r6, [r0, #32]             @ a000
    ldr.n r2, [r0, #112]            @ a210
    ldr.w r8, [sp, #20]             @ d31
    ldr.w lr, [r0, #96]             @ a101
    str.w r5, [r0, #152]
    eor.w r4, r4, r8, ror #3        @ b300
    eor.w r10, r10, r3, ror #9      @ b200
    ror.w r10, r10, #21
    eor.w r5, r12, r1, ror #19      @ b400
    bic.w r1, r5, r4, ror #30       @ t200
    eor.w r6, r6, r7, ror #24       @ b000
    bic.w r3, r11, r6               @ t400
    eor.w r1, r10, r1, ror #10      @ A200
    str.n r1, [r0, #16]
    bic.w r1, r10, r11              @ t000
    eor.w r1, r6, r1                @ t000
    bic.w r6, r6, r5, ror #10       @ t300
    eor.w r3, r3, r5, ror #10       @ A400
    str.n r3, [r0, #32]
    eor.w r5, r6, r4, ror #8        @ A300
    str.n r5, [r0, #24]
    bic.w r4, r4, r10, ror #24      @ t100
    eor.w r6, r11, r4, ror #8       @ A100
    ldr.n r3, [r0, #104]            @ a321
    ldr.n r5, [r0, #88]             @ a430
    ldr.n r4, [r0, #76]             @ a040
    ldr.w r10, [sp, #8]             @ d20
    ldr.w r11, [sp]                 @ p
    str.n r6, [r0, #8]
    eor.w r6, lr, r9, ror #8        @ b020
    ror.w r6, r6, #9
    eor.w lr, r10, r2, ror #12      @ b120
    ror.w lr, lr, #18
    eor.w r2, r8, r3, ror #10       @ b220
    ror.w r2, r2, #9
    bic.w r3, r2, lr                @ t020
    eor.w r3, r6, r3                @ A020
    str.n r3, [r0, #80]
    eor.w r3, r5, r12, ror #3       @ b320
    bic.w r5, lr, r6                @ t420
    eor.w r4, r7, r4, ror #9        @ b420
    bic.w r6, r6, r4, ror #15       @ t320
    eor.w r6, r6, r3, ror #10       @ A320
    str.n r6, [r0, #104]
    bic.w r6, r4, r3, ror #27       @ t220
    eor.w r6, r2, r6, ror #15       @ A220
    str.n r6, [r0, #96]
    eor.w r4, r5, r4, ror #15       @ A420
    str.n r4, [r0, #112]
    bic.w r2, r3, r2, ror #22       @ t120
    eor.w r2, lr, r2, ror #10       @ A120
    ldr.n r3, [r0, #0]              @ a400
    ldr.w r5, [r0, #28]             @ a011
    ldr.w r6, [r0, #132]            @ a341
    ldr.w r4, [r0, #148]            @ a020
    ldr.w lr, [r0, #140]            @ a230
    str.w r2, [r0, #88]
    ldr.w r2, [r11, #4]             @ iota
    eor.w r6, r6, r8, ror #21       @ b431
    eor.w r8, r12, r3, ror #8       @ b031
    ror.w r8, r8, #4
    eor.w r12, r7, r4, ror #7       @ b211
    ror.w r12, r12, #23
    eor.w r4, r1, r2                @ A000
    eor.w r7, r10, lr, ror #6       @ b331
    ldr.w r1, [r0, #124]            @ a111
    ldr.w lr, [sp, #16]             @ d01
    ldr.w r3, [r0, #156]            @ a121
    str.w r4, [r0, #0]
    ldr.w r11, [r11, #8]            @ iota
    eor.w r2, r5, lr, ror #11       @ b131
    eor.w r3, r9, r3, ror #10       @ b231
    ror.w r3, r3, #13
    bic.w r5, r7, r3, ror #18       @ t131
    eor.w r5, r2, r5, ror #14       @ A131
    str.w r5, [r0, #132]
    eor.w r9, r1, r9, ror #8        @ b101
    ror.w r9, r9, #20
    bic.w r5, r6, r7, ror #9        @ t231
    bic.w r4, r8, r6, ror #5        @ t331
    bic.w r1, r2, r8                @ t431
    eor.w r6, r1, r6, ror #5        @ A431
    str.w r6, [r0, #156]
    eor.w r5, r3, r5, ror #5        @ A231
    str.w r5, [r0, #140]
    bic.w r3, r3, r2                @ t031
    eor.w r2, r4, r7, ror #14       @ A331
    str.w r2, [r0, #148]
    eor.w r4, r8, r3                @ A031
    ldr.n r1, [r0, #36]             @ a330
    ldr.n r2, [sp, #28]             @ d30
    ldr.n r7, [r0, #4]              @ a001
    ldr.n r6, [r0, #12]             @ a220
    ldr.n r5, [r0, #20]             @ a441
    ldr.n r3, [sp, #24]             @ d41
    ldr.w r8, [r0, #168]            @ a240
    str.n r4, [r0, #124]
    eor.w r4, r1, r2, ror #13       @ b301
    eor.w r1, r7, lr, ror #29       @ b001
    eor.w r7, r10, r6, ror #30      @ b201
    bic.w r6, r4, r7, ror #24       @ t101
    bic.w r2, r7, r9                @ t001
    eor.w r2, r1, r2                @ t001
    eor.w r2, r2, r11               @ A001
    str.n r2, [r0, #4]
    eor.w r6, r9, r6, ror #8        @ A101
    str.n r6, [r0, #12]
    eor.w r5, r5, r3, ror #1        @ b401
    bic.w r2, r5, r4, ror #16       @ t201
    eor.w r6, r7, r2, ror #24       @ A201
    str.n r6, [r0, #20]
    bic.w r9, r9, r1                @ t401
    eor.w r7, r9, r5, ror #24       @ A401
    str.n r7, [r0, #36]
    bic.w r9, r1, r5, ror #24       @ t301
    eor.w r1, r9, r4, ror #8        @ A301
    eor.w r11, r8, r10, ror #22     @ b411
    ldr.n r7, [r0, #60]             @ a130
    ldr.n r2, [sp, #12]             @ d10
    ldr.n r5, [r0, #52]             @ a301
    ldr.n r4, [sp, #20]             @ d31
    ldr.n r6, [r0, #68]             @ a411
    ldr.w r8, [r0, #192]            @ a200
    ldr.w r9, [r0, #184]            @ a421
    str.n r1, [r0, #28]
    eor.w r7, r2, r7, ror #14       @ b311
    eor.w r8, r10, r8, ror #4       @ b040
    ror.w r8, r8, #22
    bic.w r1, r11, r7, ror #9       @ t211
    eor.w r1, r12, r1, ror #1       @ A211
    str.n r1, [r0, #60]
    eor.w r5, r5, r4                @ b011
    ror.w r5, r5, #8
    eor.w r10, r3, r6, ror #2       @ b111
    ror.w r10, r10, #22
    bic.w r1, r5, r11, ror #1       @ t311
    eor.w r6, r1, r7, ror #10       @ A311
    str.n r6, [r0, #68]
    bic.w r1, r7, r12, ror #22      @ t111
    bic.w r12, r12, r10             @ t011
    bic.w r7, r10, r5               @ t411
    eor.w r5, r5, r12               @ A011
    str.n r5, [r0, #44]
    eor.w r5, r7, r11, ror #1       @ A411
    ldr.w r7, [sp, #4]              @ a140
    ldr.w r6, [r0, #176]            @ a311
    ldr.w r11, [r0, #160]           @ a031
    str.n r5, [r0, #76]
    eor.w r12, r9, r3, ror #3       @ b240
    ror.w r12, r12, #9
    eor.w r1, r10, r1, ror #10      @ A111
    str.n r1, [r0, #52]
    eor.w r6, r6, r4, ror #12       @ b140
    ror.w r6, r6, #14
    bic.w r5, r12, r6               @ t040
    eor.w r5, r8, r5                @ A040
    str.w r5, [r0, #160]
    eor.w r9, lr, r11, ror #22      @ b340
    bic.w lr, r9, r12, ror #24      @ t140
    eor.w r1, r6, lr, ror #8        @ A140
    str.w r1, [r0, #168]
    bic.w r10, r6, r8               @ t440
    eor.w r4, r7, r2, ror #28       @ b440
    bic.w r1, r8, r4, ror #3        @ t340
    eor.w r8, r10, r4, ror #3       @ A440
    str.w r8, [r0, #192]
    eor.w r3, r1, r9, ror #8        @ A340
    str.w r3, [r0, #184]
    bic.w r6, r4, r9, ror #5        @ t240
    eor.w r12, r12, r6, ror #3      @ A240
    str.w r12, [r0, #176]

/* Leave nothing of the state in the spill slots or the caller-saved registers. */
    movs r1, #0
    movs r2, #0
    movs r3, #0
    mov r12, r1
    mov lr, r1
    str r1, [sp, #4]
    str r1, [sp, #8]
    str r1, [sp, #12]
    str r1, [sp, #16]
    str r1, [sp, #20]
    str r1, [sp, #24]
    str r1, [sp, #28]
    add sp, #32
    .cfi_adjust_cfa_offset -32
    pop {r4-r11, pc}
    keccak_end KeccakF1600_StatePermute
#endif

#if defined(__linux__) && defined(__ELF__)
    .section .note.GNU-stack, "", %progbits
#endif
