/* Written by `python -m tools.keccak`; do not edit. tools/keccak/schedule.py explains the names.
 *
 * void KeccakF1600_StatePermute(uint64_t *state)
 *
 * Plain ARMv7-M. Lane (x, y) is two words at 8 (x + 5 y): its even bits, then its odd bits.
 * The stack frame is 68 bytes: nine registers, the spills, and at [sp] a pointer to the round
 * constant fetched last. The rounds are all 32-bit instructions, so they stay word-aligned. */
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
    ldr.w r1, [r0, #116]            @ A421
    ldr.w r10, [r0, #76]            @ A411
    ldr.w r8, [r0, #92]             @ A121
    ldr.w r4, [r0, #52]             @ A111
    ldr.w r5, [r0, #12]             @ A101
    ldr.w r6, [r0, #36]             @ A401
    ldr.w r7, [r0, #156]            @ A431
    ldr.w r2, [r0, #132]            @ A131
    ldr.w lr, [r0, #84]             @ A021
    ldr.w r11, [r0, #44]            @ A011
    ldr.w r9, [r0, #124]            @ A031
    ldr.w r3, [r0, #172]            @ A141
    ldr.w r12, [r0, #164]           @ A041
    eor.w r10, r1, r10              @ c41
    eor.w r1, r8, r4                @ c11
    eor.w r1, r1, r5                @ c11
    eor.w r10, r10, r6              @ c41
    eor.w r10, r10, r7              @ c41
    eor.w r1, r1, r2                @ c11
    eor.w r8, lr, r11               @ c01
    eor.w r8, r8, r9                @ c01
    eor.w r1, r1, r3                @ c11
    eor.w r8, r8, r12               @ c01
    ldr.w r12, [r0, #196]           @ A441
    ldr.w r5, [r0, #4]              @ A001
    ldr.w r6, [r0, #136]            @ A230
    ldr.w r4, [r0, #16]             @ A200
    ldr.w r9, [r0, #96]             @ A220
    ldr.w r7, [r0, #176]            @ A240
    ldr.w r11, [r0, #56]            @ A210
    ldr.w lr, [r0, #104]            @ A320
    ldr.w r3, [r0, #144]            @ A330
    ldr.w r2, [r0, #184]            @ A340
    eor.w r12, r10, r12             @ c41
    eor.w r8, r8, r5                @ c01
    eor.w r10, r6, r4               @ c20
    eor.w r10, r10, r9              @ c20
    eor.w r10, r10, r7              @ c20
    eor.w r10, r10, r11             @ c20
    eor.w r11, r10, r12, ror #31    @ D30
    str.w r11, [sp, #12]
    eor.w r7, r8, r10               @ D11
    str.w r7, [sp, #20]
    eor.w r7, lr, r3                @ c30
    eor.w r10, r7, r2               @ c30
    ldr.w r11, [r0, #24]            @ A300
    ldr.w r5, [r0, #64]             @ A310
    ldr.w r4, [r0, #168]            @ A140
    ldr.w r9, [r0, #88]             @ A120
    ldr.w r3, [r0, #48]             @ A110
    ldr.w r2, [r0, #128]            @ A130
    ldr.w r6, [r0, #8]              @ A100
    ldr.w r7, [r0, #68]             @ A311
    ldr.w lr, [r0, #108]            @ A321
    eor.w r10, r10, r11             @ c30
    eor.w r5, r10, r5               @ c30
    eor.w r11, r1, r5               @ D21
    str.w r11, [sp, #24]
    eor.w r8, r5, r8, ror #31       @ D40
    str.w r8, [sp, #16]
    eor.w r8, r4, r9                @ c10
    eor.w r8, r8, r3                @ c10
    eor.w r8, r8, r2                @ c10
    eor.w r10, r8, r6               @ c10
    eor.w r12, r12, r10             @ D01
    str.w r12, [sp, #8]
    eor.w r12, r7, lr               @ c31
    ldr.w r9, [r0, #120]            @ A030
    ldr.w r11, [r0, #160]           @ A040
    ldr.w r2, [r0, #188]            @ A341
    ldr.w r4, [r0, #28]             @ A301
    ldr.w r5, [r0, #80]             @ A020
    ldr.w lr, [r0, #152]            @ A430
    ldr.w r6, [r0, #32]             @ A400
    ldr.w r8, [r0, #140]            @ A231
    ldr.w r7, [r0, #20]             @ A201
    eor.w r9, r9, r11               @ c00
    eor.w r12, r12, r2              @ c31
    eor.w r12, r12, r4              @ c31
    eor.w r9, r9, r5                @ c00
    eor.w r11, lr, r6               @ c40
    eor.w r2, r8, r7                @ c21
    ldr.w r4, [r0, #112]            @ A420
    ldr.w r8, [r0, #180]            @ A241
    ldr.w lr, [r0, #72]             @ A410
    ldr.w r6, [r0, #148]            @ A331
    ldr.w r5, [r0, #100]            @ A221
    ldr.w r7, [r0, #192]            @ A440
    eor.w r11, r11, r4              @ c40
    eor.w r2, r2, r8                @ c21
    eor.w r11, r11, lr              @ c40
    eor.w r12, r12, r6              @ c31
    eor.w lr, r2, r5                @ c21
    eor.w r11, r11, r7              @ c40
    eor.w r8, r11, r1, ror #31      @ D00
    str.w r8, [sp, #4]
    ldr.w r4, [r0, #60]             @ A211
    ldr.w r2, [r0, #40]             @ A010
    ldr.w r1, [r0, #0]              @ A000
    eor.w lr, lr, r4                @ c21
    eor.w r10, r10, r12, ror #31    @ D20
    eor.w r9, r9, r2                @ c00
    eor.w r11, lr, r11              @ D31
    eor.w r9, r9, r1                @ c00
    eor.w r12, r12, r9              @ D41
    eor.w r9, r9, lr, ror #31       @ D10

/* Round 0, whose input owes no rotations. */
    eor.w r6, r11, r6               @ b300
    eor.w r3, r9, r3                @ b100
    eor.w r1, r8, r1                @ b000
    eor.w r2, r8, r2                @ b130
    ldr.w r8, [sp, #16]             @ d40
    ldr.w lr, [sp, #24]             @ d21
    eor.w r7, r8, r7                @ b400
    eor.w r5, lr, r5                @ b200
    bic.w r8, r7, r6, ror #28       @ t200
    eor.w r8, r5, r8, ror #15       @ A200
    str.w r8, [r0, #0]
    eor.w r4, lr, r4                @ b121
    bic.w r8, r3, r1, ror #22       @ t400
    eor.w r8, r8, r7, ror #15       @ A400
    str.w r8, [r0, #148]
    bic.w r8, r5, r3                @ t000
    eor.w r8, r8, r1, ror #22       @ t000
    bic.w r5, r6, r5, ror #21       @ t100
    eor.w r3, r3, r5, ror #11       @ A100
    str.w r3, [r0, #100]
    bic.w r1, r1, r7, ror #25       @ t300
    eor.w r1, r1, r6, ror #21       @ A300
    str.w r1, [r0, #48]
    ldr.w r1, [sp]                  @ p
    ldr.w r3, [r0, #68]             @ a311
    ldr.w r5, [r0, #16]             @ a200
    ldr.w r6, [r0, #168]            @ a140
    ldr.w r7, [r0, #116]            @ a421
    ldr.w r1, [r1, #12]             @ iota
    eor.w r3, r11, r3               @ b140
    eor.w r1, r8, r1, ror #22       @ A000
    str.w r1, [r0, #16]
    eor.w r1, r10, r5               @ b040
    eor.w r5, r9, r6                @ b440
    eor.w r6, r12, r7               @ b240
    bic.w r7, r6, r3, ror #24       @ t040
    bic.w r8, r3, r1, ror #29       @ t440
    eor.w r7, r7, r1, ror #21       @ A040
    str.w r7, [r0, #40]
    bic.w r1, r1, r5, ror #30       @ t340
    eor.w r7, r5, r8, ror #5        @ A440
    str.w r7, [r0, #192]
    ldr.w r7, [r0, #124]            @ a031
    ldr.w r8, [sp, #8]              @ d01
    eor.w r7, r8, r7                @ b340
    eor.w r1, r1, r7, ror #10       @ A340
    str.w r1, [r0, #116]
    bic.w r1, r7, r6, ror #1        @ t140
    bic.w r5, r5, r7, ror #12       @ t240
    eor.w r5, r5, r6, ror #13       @ A240
    str.w r5, [r0, #68]
    eor.w r1, r1, r3, ror #25       @ A140
    str.w r1, [r0, #168]
    ldr.w r1, [r0, #88]             @ a120
    ldr.w r3, [r0, #184]            @ a340
    ldr.w r5, [sp, #12]             @ d30
    ldr.w r6, [r0, #140]            @ a231
    ldr.w r7, [r0, #36]             @ a401
    eor.w r1, r9, r1                @ b230
    eor.w r3, r5, r3                @ b430
    eor.w r6, lr, r6                @ b330
    eor.w r7, r12, r7               @ b030
    bic.w lr, r2, r7, ror #4        @ t430
    eor.w lr, r3, lr, ror #10       @ A430
    str.w lr, [r0, #88]
    bic.w lr, r3, r6, ror #20       @ t230
    eor.w lr, lr, r1, ror #23       @ A230
    str.w lr, [r0, #140]
    bic.w lr, r6, r1, ror #3        @ t130
    bic.w r1, r1, r2, ror #19       @ t030
    bic.w r3, r7, r3, ror #18       @ t330
    eor.w r3, r3, r6, ror #6        @ A330
    str.w r3, [r0, #60]
    eor.w r1, r1, r7, ror #23       @ A030
    str.w r1, [r0, #124]
    eor.w r1, lr, r2, ror #22       @ A130
    str.w r1, [r0, #36]
    ldr.w r1, [r0, #164]            @ a041
    ldr.w r2, [r0, #8]              @ a100
    ldr.w r3, [r0, #128]            @ a130
    ldr.w r6, [r0, #104]            @ a320
    ldr.w r7, [r0, #4]              @ a001
    ldr.w lr, [r0, #156]            @ a431
    eor.w r1, r8, r1                @ b421
    eor.w r2, r9, r2                @ b021
    eor.w r3, r9, r3                @ b311
    eor.w r6, r5, r6                @ b221
    bic.w r9, r6, r4, ror #9        @ t021
    eor.w r7, r8, r7                @ b001
    eor.w r8, r9, r2, ror #12       @ A021
    str.w r8, [r0, #164]
    bic.w r9, r2, r1, ror #23       @ t321
    eor.w r8, r12, lr               @ b321
    bic.w lr, r1, r8, ror #5        @ t221
    bic.w r2, r4, r2, ror #3        @ t421
    eor.w r1, r1, r2, ror #6        @ A421
    str.w r1, [r0, #184]
    eor.w r2, r8, r9, ror #4        @ A321
    str.w r2, [r0, #104]
    bic.w r2, r8, r6, ror #24       @ t121
    eor.w r6, lr, r6, ror #29       @ A221
    str.w r6, [r0, #8]
    eor.w r2, r4, r2, ror #31       @ A121
    str.w r2, [r0, #156]
    ldr.w r4, [r0, #144]            @ a330
    ldr.w r6, [r0, #196]            @ a441
    ldr.w r9, [r0, #76]             @ a411
    ldr.w r8, [r0, #28]             @ a301
    ldr.w lr, [r0, #176]            @ a240
    eor.w r4, r5, r4                @ b301
    eor.w r5, r12, r6               @ b401
    bic.w r6, r7, r5, ror #25       @ t301
    eor.w r9, r12, r9               @ b111
    eor.w r6, r6, r4, ror #22       @ A301
    str.w r6, [r0, #28]
    eor.w r6, r11, r8               @ b011
    bic.w r8, r9, r6, ror #28       @ t411
    eor.w r12, r10, lr              @ b411
    eor.w r8, r12, r8, ror #20      @ A411
    str.w r8, [r0, #76]
    bic.w lr, r6, r12, ror #16      @ t311
    bic.w r12, r12, r3, ror #8      @ t211
    eor.w r1, r8, r1, ror #21       @ c41
    eor.w r8, r3, lr, ror #8        @ A311
    str.w r8, [r0, #176]
    ldr.w r8, [r0, #80]             @ a020
    ldr.w lr, [sp, #4]              @ d00
    eor.w r8, lr, r8                @ b211
    bic.w r3, r3, r8, ror #21       @ t111
    eor.w r3, r3, r9, ror #12       @ A111
    str.w r3, [r0, #4]
    bic.w r9, r8, r9, ror #23       @ t011
    eor.w r6, r6, r9, ror #13       @ A011
    str.w r6, [r0, #196]
    eor.w r6, r8, r12, ror #3       @ A211
    str.w r6, [r0, #144]
    eor.w r2, r2, r3, ror #13       @ c11
    ldr.w r3, [sp]                  @ p
    ldr.w r9, [r0, #52]             @ a111
    ldr.w r6, [sp, #20]             @ d11
    ldr.w r8, [r0, #96]             @ a220
    ldr.w r12, [r3, #16]!           @ iota
    str.w r3, [sp]
    eor.w r3, r6, r9                @ b101
    eor.w r9, r10, r8               @ b201
    bic.w r8, r4, r9, ror #21       @ t101
    bic.w r4, r5, r4, ror #29       @ t201
    eor.w r4, r4, r9, ror #18       @ A201
    str.w r4, [sp, #28]
    eor.w r4, r3, r8, ror #12       @ A101
    str.w r4, [r0, #80]
    eor.w r8, r4, r2, ror #19       @ c11
    bic.w r4, r9, r3, ror #31       @ t001
    bic.w r3, r3, r7, ror #22       @ t401
    eor.w r4, r7, r4, ror #11       @ t001
    eor.w r4, r4, r12               @ A001
    str.w r4, [r0, #52]
    eor.w r3, r3, r5, ror #15       @ A401
    str.w r3, [r0, #128]
    eor.w r1, r3, r1, ror #24       @ c41
    ldr.w r3, [r0, #12]             @ a101
    ldr.w r4, [r0, #56]             @ a210
    ldr.w r5, [r0, #108]            @ a321
    ldr.w r9, [r0, #160]            @ a040
    ldr.w r12, [r0, #136]           @ a230
    ldr.w r2, [r0, #152]            @ a430
    ldr.w r7, [sp, #16]             @ d40
    eor.w r3, r6, r3                @ b020
    eor.w r4, r10, r4               @ b120
    eor.w r5, r11, r5               @ b220
    eor.w r9, lr, r9                @ b420
    eor.w r12, r10, r12             @ b331
    bic.w r10, r4, r3, ror #2       @ t420
    eor.w r2, r7, r2                @ b320
    eor.w r10, r9, r10, ror #6      @ A420
    str.w r10, [r0, #56]
    bic.w r10, r3, r9, ror #24      @ t320
    eor.w r10, r10, r2, ror #29     @ A320
    str.w r10, [r0, #108]
    bic.w r10, r2, r5, ror #23      @ t120
    eor.w r10, r10, r4, ror #1      @ A120
    str.w r10, [r0, #152]
    bic.w r10, r5, r4, ror #10      @ t020
    eor.w r3, r3, r10, ror #20      @ A020
    str.w r3, [r0, #12]
    bic.w r3, r9, r2, ror #5        @ t220
    eor.w r3, r5, r3, ror #4        @ A220
    str.w r3, [r0, #96]
    ldr.w r3, [r0, #120]            @ a030
    ldr.w r4, [r0, #188]            @ a341
    ldr.w r5, [r0, #32]             @ a400
    ldr.w r9, [r0, #92]             @ a121
    ldr.w r10, [r0, #44]            @ a011
    ldr.w r2, [sp, #8]              @ d01
    eor.w r3, lr, r3                @ b341
    eor.w r4, r11, r4               @ b431
    bic.w r11, r4, r12, ror #21     @ t231
    eor.w r5, r7, r5                @ b031
    bic.w lr, r5, r4, ror #17       @ t331
    eor.w lr, r12, lr, ror #26      @ A331
    str.w lr, [r0, #32]
    eor.w r9, r6, r9                @ b231
    eor.w r10, r2, r10              @ b131
    bic.w lr, r10, r5, ror #5       @ t431
    eor.w r11, r9, r11, ror #9      @ A231
    str.w r11, [r0, #136]
    bic.w r12, r12, r9, ror #2      @ t131
    eor.w r12, r10, r12, ror #11    @ A131
    str.w r12, [r0, #188]
    eor.w r4, lr, r4, ror #22       @ A431
    str.w r4, [r0, #92]
    eor.w r1, r1, r4, ror #4        @ c41
    eor.w r8, r8, r12, ror #4       @ c11
    bic.w r4, r9, r10, ror #19      @ t031
    eor.w r4, r4, r5, ror #24       @ A031
    str.w r4, [r0, #120]
    ldr.w r5, [r0, #172]            @ a141
    ldr.w r9, [r0, #84]             @ a021
    ldr.w r10, [r0, #164]           @ A021
    ldr.w r12, [r0, #196]           @ A011
    ldr.w r11, [r0, #112]           @ a420
    ldr.w lr, [r0, #132]            @ a131
    eor.w r5, r6, r5                @ b441
    eor.w r9, r2, r9                @ b210
    eor.w r10, r12, r10, ror #2     @ c01
    eor.w r4, r10, r4, ror #9       @ c01
    bic.w r10, r5, r3, ror #13      @ t241
    eor.w r2, r7, r11               @ b241
    eor.w r10, r10, r2, ror #14     @ A241
    str.w r10, [r0, #172]
    eor.w r10, r6, lr               @ b310
    ldr.w r6, [r0, #20]             @ a201
    ldr.w lr, [sp, #24]             @ d21
    ldr.w r12, [r0, #180]           @ a241
    ldr.w r7, [r0, #64]             @ a310
    ldr.w r11, [sp, #12]            @ d30
    eor.w r6, lr, r6                @ b041
    eor.w r12, lr, r12              @ b410
    bic.w lr, r6, r5, ror #30       @ t341
    eor.w lr, r3, lr, ror #21       @ A341
    str.w lr, [r0, #132]
    bic.w r3, r3, r2, ror #1        @ t141
    eor.w r7, r11, r7               @ b141
    bic.w r2, r2, r7, ror #24       @ t041
    eor.w r3, r7, r3, ror #7        @ A141
    str.w r3, [r0, #180]
    eor.w r8, r8, r3, ror #27       @ c11
    eor.w r3, r6, r2, ror #12       @ A041
    str.w r3, [r0, #84]
    eor.w r3, r3, r4, ror #17       @ c01
    bic.w r4, r7, r6, ror #28       @ t441
    eor.w r4, r5, r4, ror #6        @ A441
    str.w r4, [r0, #44]
    eor.w r1, r1, r4, ror #21       @ c41
    ldr.w r4, [r0, #52]             @ A001
    ldr.w r5, [r0, #140]            @ A230
    ldr.w r6, [r0, #0]              @ A200
    ldr.w r2, [r0, #96]             @ A220
    ldr.w r7, [r0, #68]             @ A240
    eor.w r3, r4, r3, ror #1        @ c01
    bic.w r4, r12, r10, ror #8      @ t210
    eor.w r5, r6, r5, ror #26       @ c20
    eor.w r5, r2, r5, ror #23       @ c20
    eor.w r5, r7, r5, ror #20       @ c20
    eor.w r4, r9, r4, ror #3        @ A210
    str.w r4, [r0, #112]
    eor.w r4, r5, r4, ror #31       @ c20
    eor.w r5, r4, r1, ror #10       @ D30
    str.w r5, [sp, #24]
    eor.w r4, r4, r3, ror #1        @ D11
    str.w r4, [sp, #4]
    ldr.w r4, [r0, #108]            @ A320
    ldr.w r2, [r0, #60]             @ A330
    ldr.w r6, [r0, #24]             @ a300
    ldr.w r5, [r0, #116]            @ A340
    ldr.w r7, [r0, #48]             @ A300
    eor.w r4, r2, r4, ror #13       @ c30
    eor.w r2, r11, r6               @ b010
    bic.w r6, r2, r12, ror #15      @ t310
    eor.w r4, r5, r4, ror #17       @ c30
    eor.w r11, r4, r7, ror #31      @ c30
    eor.w r6, r10, r6, ror #9       @ A310
    str.w r6, [r0, #64]
    eor.w r11, r11, r6, ror #8      @ c30
    eor.w r6, r8, r11, ror #23      @ D21
    str.w r6, [sp, #12]
    eor.w r3, r11, r3, ror #30      @ D40
    str.w r3, [sp, #8]
    bic.w r3, r10, r9, ror #21      @ t110
    ldr.w r11, [r0, #168]           @ A140
    ldr.w r10, [r0, #152]           @ A120
    ldr.w r6, [r0, #72]             @ a410
    ldr.w r4, [sp, #16]             @ d40
    ldr.w r7, [r0, #36]             @ A130
    ldr.w r5, [r0, #100]            @ A100
    eor.w r11, r11, r10, ror #17    @ c10
    eor.w r10, r4, r6               @ b110
    bic.w r6, r10, r2, ror #28      @ t410
    eor.w r6, r6, r12, ror #11      @ A410
    str.w r6, [r0, #72]
    eor.w r3, r3, r10, ror #13      @ A110
    eor.w r11, r3, r11, ror #2      @ c10
    bic.w r9, r9, r10, ror #24      @ t010
    eor.w r10, r7, r11, ror #17     @ c10
    eor.w r10, r5, r10, ror #14     @ c10
    eor.w r1, r1, r10               @ D01
    str.w r1, [sp, #20]
    ldr.w r12, [r0, #176]           @ A311
    ldr.w r4, [r0, #104]            @ A321
    ldr.w r1, [r0, #124]            @ A030
    ldr.w r11, [r0, #40]            @ A040
    ldr.w r7, [r0, #28]             @ A301
    ldr.w r5, [r0, #12]             @ A020
    eor.w r12, r4, r12, ror #14     @ c31
    eor.w r2, r9, r2, ror #20       @ A010
    eor.w r9, r11, r1, ror #15      @ c00
    eor.w r12, r12, lr, ror #16     @ c31
    eor.w r12, r7, r12, ror #28     @ c31
    eor.w r9, r5, r9, ror #13       @ c00
    ldr.w r4, [r0, #88]             @ A430
    ldr.w lr, [r0, #148]            @ A400
    ldr.w r5, [r0, #136]            @ A231
    ldr.w r11, [sp, #28]            @ A201
    ldr.w r7, [r0, #56]             @ A420
    ldr.w r1, [r0, #172]            @ A241
    eor.w r4, r4, lr, ror #6        @ c40
    eor.w lr, r11, r5, ror #2       @ c21
    eor.w r11, r7, r4, ror #13      @ c40
    eor.w lr, r1, lr, ror #26       @ c21
    eor.w r11, r6, r11, ror #1      @ c40
    ldr.w r6, [r0, #32]             @ A331
    ldr.w r5, [r0, #8]              @ A221
    ldr.w r7, [r0, #192]            @ A440
    ldr.w r4, [r0, #144]            @ A211
    ldr.w r1, [r0, #16]             @ A000
    eor.w r12, r6, r12, ror #7      @ c31
    eor.w lr, r5, lr, ror #8        @ c21
    eor.w r11, r7, r11, ror #23     @ c40
    eor.w r8, r8, r11, ror #22      @ D00
    str.w r8, [sp, #16]
    eor.w lr, lr, r4, ror #8        @ c21
    eor.w r10, r10, r12, ror #14    @ D20
    eor.w r9, r2, r9, ror #1        @ c00
    eor.w r11, lr, r11, ror #8      @ D31
    eor.w r9, r9, r1, ror #12       @ c00
    eor.w r12, r9, r12, ror #27     @ D41
    eor.w r9, lr, r9, ror #8        @ D10

/* Rounds 1, 3 .. 21. */
.Ltwo_rounds:
    eor.w r6, r11, r6, ror #2       @ b300
    eor.w r3, r9, r3, ror #19       @ b100
    eor.w r1, r8, r1, ror #1        @ b000
    eor.w r2, r2, r8, ror #11       @ b130
    ldr.w r8, [sp, #8]              @ d40
    ldr.w lr, [sp, #12]             @ d21
    eor.w r7, r7, r8, ror #2        @ b400
    eor.w r5, r5, lr, ror #19       @ b200
    bic.w r8, r7, r6, ror #20       @ t200
    eor.w r8, r5, r8, ror #23       @ A200
    str.w r8, [r0, #16]
    eor.w r4, lr, r4, ror #21       @ b121
    bic.w r8, r3, r1, ror #9        @ t400
    eor.w r8, r8, r7, ror #24       @ A400
    str.w r8, [r0, #32]
    bic.w r8, r5, r3, ror #31       @ t000
    eor.w r8, r8, r1, ror #8        @ t000
    bic.w r5, r6, r5, ror #21       @ t100
    eor.w r3, r3, r5, ror #12       @ A100
    str.w r3, [r0, #8]
    bic.w r1, r1, r7, ror #15       @ t300
    eor.w r1, r1, r6, ror #3        @ A300
    str.w r1, [r0, #24]
    ldr.w r1, [sp]                  @ p
    ldr.w r3, [r0, #176]            @ a311
    ldr.w r5, [r0, #0]              @ a200
    ldr.w r6, [r0, #168]            @ a140
    ldr.w r7, [r0, #184]            @ a421
    ldr.w r1, [r1, #4]              @ iota
    eor.w r3, r3, r11, ror #13      @ b140
    eor.w r1, r1, r8, ror #1        @ A000
    str.w r1, [r0, #0]
    eor.w r1, r5, r10               @ b040
    eor.w r5, r6, r9, ror #11       @ b440
    eor.w r6, r7, r12, ror #7       @ b240
    bic.w r7, r6, r3, ror #11       @ t040
    bic.w r8, r3, r1, ror #29       @ t440
    eor.w r7, r7, r1, ror #8        @ A040
    str.w r7, [r0, #160]
    bic.w r1, r1, r5, ror #31       @ t340
    eor.w r7, r5, r8, ror #4        @ A440
    str.w r7, [r0, #192]
    ldr.w r7, [r0, #120]            @ a031
    ldr.w r8, [sp, #20]             @ d01
    eor.w r7, r7, r8, ror #15       @ b340
    eor.w r1, r7, r1, ror #5        @ A340
    str.w r1, [r0, #184]
    bic.w r1, r7, r6, ror #29       @ t140
    bic.w r5, r5, r7, ror #28       @ t240
    eor.w r5, r6, r5, ror #7        @ A240
    str.w r5, [r0, #176]
    eor.w r1, r1, r3, ror #8        @ A140
    str.w r1, [r0, #168]
    ldr.w r1, [r0, #152]            @ a120
    ldr.w r3, [r0, #116]            @ a340
    ldr.w r5, [sp, #24]             @ d30
    ldr.w r6, [r0, #136]            @ a231
    ldr.w r7, [r0, #128]            @ a401
    eor.w r1, r9, r1, ror #6        @ b230
    eor.w r3, r5, r3, ror #2        @ b430
    eor.w r6, lr, r6, ror #17       @ b330
    eor.w r7, r12, r7, ror #12      @ b030
    bic.w lr, r2, r7, ror #4        @ t430
    eor.w lr, r3, lr, ror #9        @ A430
    str.w lr, [r0, #152]
    bic.w lr, r3, r6, ror #31       @ t230
    eor.w lr, lr, r1, ror #14       @ A230
    str.w lr, [r0, #136]
    bic.w lr, r6, r1, ror #15       @ t130
    bic.w r1, r1, r2, ror #27       @ t030
    bic.w r3, r7, r3, ror #19       @ t330
    eor.w r3, r6, r3, ror #14       @ A330
    str.w r3, [r0, #144]
    eor.w r1, r7, r1, ror #1        @ A030
    str.w r1, [r0, #120]
    eor.w r1, lr, r2, ror #10       @ A130
    str.w r1, [r0, #128]
    ldr.w r1, [r0, #84]             @ a041
    ldr.w r2, [r0, #100]            @ a100
    ldr.w r3, [r0, #36]             @ a130
    ldr.w r6, [r0, #108]            @ a320
    ldr.w r7, [r0, #52]             @ a001
    ldr.w lr, [r0, #92]             @ a431
    eor.w r1, r8, r1, ror #23       @ b421
    eor.w r2, r2, r9, ror #12       @ b021
    eor.w r3, r9, r3, ror #2        @ b311
    eor.w r6, r6, r5                @ b221
    bic.w r9, r6, r4, ror #20       @ t021
    eor.w r7, r7, r8, ror #10       @ b001
    eor.w r8, r2, r9, ror #9        @ A021
    str.w r8, [r0, #84]
    bic.w r9, r2, r1, ror #23       @ t321
    eor.w r8, lr, r12, ror #16      @ b321
    bic.w lr, r1, r8, ror #9        @ t221
    bic.w r2, r4, r2, ror #3        @ t421
    eor.w r1, r1, r2, ror #6        @ A421
    str.w r1, [r0, #116]
    eor.w r2, r8, r9                @ A321
    str.w r2, [r0, #108]
    bic.w r2, r8, r6, ror #9        @ t121
    eor.w r6, lr, r6, ror #18       @ A221
    str.w r6, [r0, #100]
    eor.w r2, r4, r2, ror #3        @ A121
    str.w r2, [r0, #92]
    ldr.w r4, [r0, #60]             @ a330
    ldr.w r6, [r0, #44]             @ a441
    ldr.w r9, [r0, #76]             @ a411
    ldr.w r8, [r0, #28]             @ a301
    ldr.w lr, [r0, #68]             @ a240
    eor.w r4, r4, r5, ror #13       @ b301
    eor.w r5, r12, r6, ror #1       @ b401
    bic.w r6, r7, r5, ror #23       @ t301
    eor.w r9, r12, r9, ror #4       @ b111
    eor.w r6, r6, r4, ror #8        @ A301
    str.w r6, [r0, #28]
    eor.w r6, r11, r8, ror #9       @ b011
    bic.w r8, r9, r6, ror #21       @ t411
    eor.w r12, lr, r10, ror #11     @ b411
    eor.w r8, r12, r8, ror #19      @ A411
    str.w r8, [r0, #76]
    bic.w lr, r6, r12, ror #24      @ t311
    bic.w r12, r12, r3, ror #31     @ t211
    eor.w r1, r1, r8                @ c41
    eor.w r8, r3, lr, ror #9        @ A311
    str.w r8, [r0, #68]
    ldr.w r8, [r0, #12]             @ a020
    ldr.w lr, [sp, #16]             @ d00
    eor.w r8, lr, r8, ror #22       @ b211
    bic.w r3, r3, r8, ror #8        @ t111
    eor.w r3, r3, r9, ror #20       @ A111
    str.w r3, [r0, #52]
    bic.w r9, r8, r9, ror #12       @ t011
    eor.w r6, r9, r6, ror #1        @ A011
    str.w r6, [r0, #44]
    eor.w r6, r12, r8, ror #7       @ A211
    str.w r6, [r0, #60]
    eor.w r2, r3, r2, ror #7        @ c11
    ldr.w r3, [sp]                  @ p
    ldr.w r9, [r0, #4]              @ a111
    ldr.w r6, [sp, #4]              @ d11
    ldr.w r8, [r0, #96]             @ a220
    ldr.w r12, [r3, #8]             @ iota
    eor.w r3, r6, r9, ror #11       @ b101
    eor.w r9, r10, r8, ror #9       @ b201
    bic.w r8, r4, r9, ror #13       @ t101
    bic.w r4, r5, r4, ror #17       @ t201
    eor.w r4, r9, r4, ror #2        @ A201
    str.w r4, [r0, #20]
    eor.w r4, r8, r3, ror #1        @ A101
    str.w r4, [r0, #12]
    eor.w r8, r2, r4, ror #8        @ c11
    bic.w r4, r9, r3, ror #20       @ t001
    bic.w r3, r3, r7, ror #23       @ t401
    eor.w r4, r7, r4, ror #21       @ t001
    eor.w r4, r4, r12               @ A001
    str.w r4, [r0, #4]
    eor.w r3, r3, r5, ror #14       @ A401
    str.w r3, [r0, #36]
    eor.w r1, r1, r3, ror #8        @ c41
    ldr.w r3, [r0, #80]             @ a101
    ldr.w r4, [r0, #112]            @ a210
    ldr.w r5, [r0, #104]            @ a321
    ldr.w r9, [r0, #40]             @ a040
    ldr.w r12, [r0, #140]           @ a230
    ldr.w r2, [r0, #88]             @ a430
    ldr.w r7, [sp, #8]              @ d40
    eor.w r3, r3, r6, ror #21       @ b020
    eor.w r4, r10, r4, ror #20      @ b120
    eor.w r5, r11, r5, ror #5       @ b220
    eor.w r9, lr, r9, ror #3        @ b420
    eor.w r12, r10, r12, ror #26    @ b331
    bic.w r10, r4, r3, ror #2       @ t420
    eor.w r2, r2, r7, ror #29       @ b320
    eor.w r10, r9, r10, ror #7      @ A420
    str.w r10, [r0, #112]
    bic.w r10, r3, r9, ror #23      @ t320
    eor.w r10, r2, r10, ror #9      @ A320
    str.w r10, [r0, #104]
    bic.w r10, r2, r5, ror #10      @ t120
    eor.w r10, r10, r4, ror #7      @ A120
    str.w r10, [r0, #88]
    bic.w r10, r5, r4, ror #29      @ t020
    eor.w r3, r3, r10, ror #1       @ A020
    str.w r3, [r0, #80]
    bic.w r3, r9, r2                @ t220
    eor.w r3, r3, r5, ror #10       @ A220
    str.w r3, [r0, #96]
    ldr.w r3, [r0, #124]            @ a030
    ldr.w r4, [r0, #132]            @ a341
    ldr.w r5, [r0, #148]            @ a400
    ldr.w r9, [r0, #156]            @ a121
    ldr.w r10, [r0, #196]           @ a011
    ldr.w r2, [sp, #20]             @ d01
    eor.w r3, r3, lr, ror #14       @ b341
    eor.w r4, r4, r11, ror #11      @ b431
    bic.w r11, r4, r12, ror #19     @ t231
    eor.w r5, r7, r5, ror #9        @ b031
    bic.w lr, r5, r4, ror #28       @ t331
    eor.w lr, r12, lr, ror #17      @ A331
    str.w lr, [r0, #148]
    eor.w r9, r9, r6, ror #2        @ b231
    eor.w r10, r10, r2, ror #24     @ b131
    bic.w lr, r10, r5, ror #20      @ t431
    eor.w r11, r11, r9, ror #8      @ A231
    str.w r11, [r0, #140]
    bic.w r12, r12, r9, ror #21     @ t131
    eor.w r12, r10, r12, ror #3     @ A131
    str.w r12, [r0, #132]
    eor.w r4, lr, r4, ror #16       @ A431
    str.w r4, [r0, #156]
    eor.w r1, r4, r1, ror #1        @ c41
    eor.w r8, r8, r12               @ c11
    bic.w r4, r9, r10, ror #8       @ t031
    eor.w r4, r5, r4, ror #4        @ A031
    str.w r4, [r0, #124]
    ldr.w r5, [r0, #180]            @ a141
    ldr.w r9, [r0, #164]            @ a021
    ldr.w r10, [r0, #84]            @ A021
    ldr.w r12, [r0, #44]            @ A011
    ldr.w r11, [r0, #56]            @ a420
    ldr.w lr, [r0, #188]            @ a131
    eor.w r5, r5, r6, ror #26       @ b441
    eor.w r9, r2, r9, ror #10       @ b210
    eor.w r10, r12, r10, ror #2     @ c01
    eor.w r4, r10, r4, ror #12      @ c01
    bic.w r10, r5, r3, ror #3       @ t241
    eor.w r2, r11, r7, ror #10      @ b241
    eor.w r10, r2, r10              @ A241
    str.w r10, [r0, #180]
    eor.w r10, r6, lr, ror #15      @ b310
    ldr.w r6, [sp, #28]             @ a201
    ldr.w lr, [sp, #12]             @ d21
    ldr.w r12, [r0, #172]           @ a241
    ldr.w r7, [r0, #64]             @ a310
    ldr.w r11, [sp, #24]            @ d30
    eor.w r6, lr, r6, ror #15       @ b041
    eor.w r12, r12, lr, ror #11     @ b410
    bic.w lr, r6, r5, ror #25       @ t341
    eor.w lr, r3, lr, ror #4        @ A341
    str.w lr, [r0, #188]
    bic.w r3, r3, r2, ror #29       @ t141
    eor.w r7, r11, r7, ror #10      @ b141
    bic.w r2, r2, r7                @ t041
    eor.w r3, r7, r3, ror #3        @ A141
    str.w r3, [r0, #172]
    eor.w r8, r8, r3, ror #4        @ c11
    eor.w r3, r2, r6, ror #7        @ A041
    str.w r3, [r0, #164]
    eor.w r3, r3, r4, ror #4        @ c01
    bic.w r4, r7, r6, ror #7        @ t441
    eor.w r4, r5, r4                @ A441
    str.w r4, [r0, #196]
    eor.w r1, r1, r4, ror #4        @ c41
    ldr.w r4, [r0, #4]              @ A001
    ldr.w r5, [r0, #136]            @ A230
    ldr.w r6, [r0, #16]             @ A200
    ldr.w r2, [r0, #96]             @ A220
    ldr.w r7, [r0, #176]            @ A240
    eor.w r3, r4, r3, ror #4        @ c01
    bic.w r4, r12, r10, ror #8      @ t210
    eor.w r5, r6, r5, ror #2        @ c20
    eor.w r5, r2, r5, ror #1        @ c20
    eor.w r5, r5, r7, ror #3        @ c20
    eor.w r4, r4, r9, ror #8        @ A210
    str.w r4, [r0, #56]
    eor.w r4, r5, r4                @ c20
    eor.w r5, r4, r1, ror #31       @ D30
    str.w r5, [sp, #12]
    eor.w r4, r3, r4                @ D11
    str.w r4, [sp, #20]
    ldr.w r4, [r0, #104]            @ A320
    ldr.w r2, [r0, #144]            @ A330
    ldr.w r6, [r0, #48]             @ a300
    ldr.w r5, [r0, #184]            @ A340
    ldr.w r7, [r0, #24]             @ A300
    eor.w r4, r4, r2, ror #2        @ c30
    eor.w r2, r11, r6, ror #1       @ b010
    bic.w r6, r2, r12, ror #15      @ t310
    eor.w r4, r4, r5, ror #6        @ c30
    eor.w r11, r4, r7, ror #9       @ c30
    eor.w r6, r10, r6, ror #9       @ A310
    str.w r6, [r0, #64]
    eor.w r11, r11, r6, ror #8      @ c30
    eor.w r6, r8, r11               @ D21
    str.w r6, [sp, #24]
    eor.w r3, r11, r3, ror #31      @ D40
    str.w r3, [sp, #16]
    bic.w r3, r10, r9               @ t110
    ldr.w r11, [r0, #168]           @ A140
    ldr.w r10, [r0, #88]            @ A120
    ldr.w r6, [r0, #72]             @ a410
    ldr.w r4, [sp, #8]              @ d40
    ldr.w r7, [r0, #128]            @ A130
    ldr.w r5, [r0, #8]              @ A100
    eor.w r11, r10, r11, ror #6     @ c10
    eor.w r10, r6, r4, ror #11      @ b110
    bic.w r6, r10, r2, ror #5       @ t410
    eor.w r6, r12, r6, ror #12      @ A410
    str.w r6, [r0, #72]
    eor.w r3, r3, r10, ror #4       @ A110
    eor.w r11, r11, r3, ror #8      @ c10
    bic.w r9, r9, r10, ror #4       @ t010
    eor.w r10, r11, r7, ror #2      @ c10
    eor.w r10, r10, r5              @ c10
    eor.w r1, r1, r10               @ D01
    str.w r1, [sp, #8]
    ldr.w r12, [r0, #68]            @ A311
    ldr.w r4, [r0, #108]            @ A321
    ldr.w r1, [r0, #120]            @ A030
    ldr.w r11, [r0, #160]           @ A040
    ldr.w r7, [r0, #28]             @ A301
    ldr.w r5, [r0, #80]             @ A020
    eor.w r12, r12, r4, ror #10     @ c31
    eor.w r2, r9, r2, ror #9        @ A010
    eor.w r9, r11, r1, ror #13      @ c00
    eor.w r12, r12, lr, ror #7      @ c31
    eor.w r12, r12, r7              @ c31
    eor.w r9, r9, r5, ror #6        @ c00
    ldr.w r4, [r0, #152]            @ A430
    ldr.w lr, [r0, #32]             @ A400
    ldr.w r5, [r0, #140]            @ A231
    ldr.w r11, [r0, #20]            @ A201
    ldr.w r7, [r0, #112]            @ A420
    ldr.w r1, [r0, #180]            @ A241
    eor.w r4, lr, r4, ror #3        @ c40
    eor.w lr, r5, r11, ror #5       @ c21
    eor.w r11, r4, r7               @ c40
    eor.w lr, r1, lr, ror #12       @ c21
    eor.w r11, r11, r6              @ c40
    ldr.w r6, [r0, #148]            @ A331
    ldr.w r5, [r0, #100]            @ A221
    ldr.w r7, [r0, #192]            @ A440
    ldr.w r4, [r0, #60]             @ A211
    ldr.w r1, [r0, #0]              @ A000
    eor.w r12, r12, r6, ror #3      @ c31
    eor.w lr, r5, lr, ror #3        @ c21
    eor.w r11, r11, r7, ror #10     @ c40
    eor.w r8, r11, r8, ror #31      @ D00
    str.w r8, [sp, #4]
    eor.w lr, lr, r4                @ c21
    eor.w r10, r10, r12, ror #31    @ D20
    eor.w r9, r9, r2, ror #5        @ c00
    eor.w r11, r11, lr, ror #1      @ D31
    eor.w r9, r1, r9, ror #3        @ c00
    eor.w r12, r12, r9              @ D41
    eor.w r9, r9, lr                @ D10

/* Rounds 2, 4 .. 22. */
    eor.w r6, r11, r6, ror #3       @ b300
    eor.w r3, r9, r3, ror #8        @ b100
    eor.w r1, r8, r1                @ b000
    eor.w r2, r8, r2, ror #8        @ b130
    ldr.w r8, [sp, #16]             @ d40
    ldr.w lr, [sp, #24]             @ d21
    eor.w r7, r8, r7, ror #10       @ b400
    eor.w r5, lr, r5, ror #1        @ b200
    bic.w r8, r7, r6, ror #28       @ t200
    eor.w r8, r5, r8, ror #15       @ A200
    str.w r8, [r0, #0]
    eor.w r4, lr, r4, ror #1        @ b121
    bic.w r8, r3, r1, ror #22       @ t400
    eor.w r8, r8, r7, ror #15       @ A400
    str.w r8, [r0, #148]
    bic.w r8, r5, r3                @ t000
    eor.w r8, r8, r1, ror #22       @ t000
    bic.w r5, r6, r5, ror #21       @ t100
    eor.w r3, r3, r5, ror #11       @ A100
    str.w r3, [r0, #100]
    bic.w r1, r1, r7, ror #25       @ t300
    eor.w r1, r1, r6, ror #21       @ A300
    str.w r1, [r0, #48]
    ldr.w r1, [sp]                  @ p
    ldr.w r3, [r0, #68]             @ a311
    ldr.w r5, [r0, #16]             @ a200
    ldr.w r6, [r0, #168]            @ a140
    ldr.w r7, [r0, #116]            @ a421
    ldr.w r1, [r1, #12]             @ iota
    eor.w r3, r11, r3               @ b140
    eor.w r1, r8, r1, ror #22       @ A000
    str.w r1, [r0, #16]
    eor.w r1, r10, r5, ror #1       @ b040
    eor.w r5, r9, r6, ror #6        @ b440
    eor.w r6, r12, r7, ror #1       @ b240
    bic.w r7, r6, r3, ror #24       @ t040
    bic.w r8, r3, r1, ror #29       @ t440
    eor.w r7, r7, r1, ror #21       @ A040
    str.w r7, [r0, #40]
    bic.w r1, r1, r5, ror #30       @ t340
    eor.w r7, r5, r8, ror #5        @ A440
    str.w r7, [r0, #192]
    ldr.w r7, [r0, #124]            @ a031
    ldr.w r8, [sp, #8]              @ d01
    eor.w r7, r8, r7, ror #20       @ b340
    eor.w r1, r1, r7, ror #10       @ A340
    str.w r1, [r0, #116]
    bic.w r1, r7, r6, ror #1        @ t140
    bic.w r5, r5, r7, ror #12       @ t240
    eor.w r5, r5, r6, ror #13       @ A240
    str.w r5, [r0, #68]
    eor.w r1, r1, r3, ror #25       @ A140
    str.w r1, [r0, #168]
    ldr.w r1, [r0, #88]             @ a120
    ldr.w r3, [r0, #184]            @ a340
    ldr.w r5, [sp, #12]             @ d30
    ldr.w r6, [r0, #140]            @ a231
    ldr.w r7, [r0, #36]             @ a401
    eor.w r1, r9, r1                @ b230
    eor.w r3, r5, r3, ror #6        @ b430
    eor.w r6, lr, r6, ror #16       @ b330
    eor.w r7, r12, r7, ror #9       @ b030
    bic.w lr, r2, r7, ror #4        @ t430
    eor.w lr, r3, lr, ror #10       @ A430
    str.w lr, [r0, #88]
    bic.w lr, r3, r6, ror #20       @ t230
    eor.w lr, lr, r1, ror #23       @ A230
    str.w lr, [r0, #140]
    bic.w lr, r6, r1, ror #3        @ t130
    bic.w r1, r1, r2, ror #19       @ t030
    bic.w r3, r7, r3, ror #18       @ t330
    eor.w r3, r3, r6, ror #6        @ A330
    str.w r3, [r0, #60]
    eor.w r1, r1, r7, ror #23       @ A030
    str.w r1, [r0, #124]
    eor.w r1, lr, r2, ror #22       @ A130
    str.w r1, [r0, #36]
    ldr.w r1, [r0, #164]            @ a041
    ldr.w r2, [r0, #8]              @ a100
    ldr.w r3, [r0, #128]            @ a130
    ldr.w r6, [r0, #104]            @ a320
    ldr.w r7, [r0, #4]              @ a001
    ldr.w lr, [r0, #156]            @ a431
    eor.w r1, r8, r1, ror #4        @ b421
    eor.w r2, r9, r2                @ b021
    eor.w r3, r9, r3, ror #2        @ b311
    eor.w r6, r5, r6                @ b221
    bic.w r9, r6, r4, ror #9        @ t021
    eor.w r7, r8, r7                @ b001
    eor.w r8, r9, r2, ror #12       @ A021
    str.w r8, [r0, #164]
    bic.w r9, r2, r1, ror #23       @ t321
    eor.w r8, r12, lr               @ b321
    bic.w lr, r1, r8, ror #5        @ t221
    bic.w r2, r4, r2, ror #3        @ t421
    eor.w r1, r1, r2, ror #6        @ A421
    str.w r1, [r0, #184]
    eor.w r2, r8, r9, ror #4        @ A321
    str.w r2, [r0, #104]
    bic.w r2, r8, r6, ror #24       @ t121
    eor.w r6, lr, r6, ror #29       @ A221
    str.w r6, [r0, #8]
    eor.w r2, r4, r2, ror #31       @ A121
    str.w r2, [r0, #156]
    ldr.w r4, [r0, #144]            @ a330
    ldr.w r6, [r0, #196]            @ a441
    ldr.w r9, [r0, #76]             @ a411
    ldr.w r8, [r0, #28]             @ a301
    ldr.w lr, [r0, #176]            @ a240
    eor.w r4, r5, r4, ror #2        @ b301
    eor.w r5, r12, r6, ror #4       @ b401
    bic.w r6, r7, r5, ror #25       @ t301
    eor.w r9, r12, r9, ror #1       @ b111
    eor.w r6, r6, r4, ror #22       @ A301
    str.w r6, [r0, #28]
    eor.w r6, r11, r8               @ b011
    bic.w r8, r9, r6, ror #28       @ t411
    eor.w r12, r10, lr, ror #3      @ b411
    eor.w r8, r12, r8, ror #20      @ A411
    str.w r8, [r0, #76]
    bic.w lr, r6, r12, ror #16      @ t311
    bic.w r12, r12, r3, ror #8      @ t211
    eor.w r1, r8, r1, ror #21       @ c41
    eor.w r8, r3, lr, ror #8        @ A311
    str.w r8, [r0, #176]
    ldr.w r8, [r0, #80]             @ a020
    ldr.w lr, [sp, #4]              @ d00
    eor.w r8, lr, r8, ror #9        @ b211
    bic.w r3, r3, r8, ror #21       @ t111
    eor.w r3, r3, r9, ror #12       @ A111
    str.w r3, [r0, #4]
    bic.w r9, r8, r9, ror #23       @ t011
    eor.w r6, r6, r9, ror #13       @ A011
    str.w r6, [r0, #196]
    eor.w r6, r8, r12, ror #3       @ A211
    str.w r6, [r0, #144]
    eor.w r2, r2, r3, ror #13       @ c11
    ldr.w r3, [sp]                  @ p
    ldr.w r9, [r0, #52]             @ a111
    ldr.w r6, [sp, #20]             @ d11
    ldr.w r8, [r0, #96]             @ a220
    ldr.w r12, [r3, #16]!           @ iota
    str.w r3, [sp]
    eor.w r3, r6, r9                @ b101
    eor.w r9, r10, r8               @ b201
    bic.w r8, r4, r9, ror #21       @ t101
    bic.w r4, r5, r4, ror #29       @ t201
    eor.w r4, r4, r9, ror #18       @ A201
    str.w r4, [sp, #28]
    eor.w r4, r3, r8, ror #12       @ A101
    str.w r4, [r0, #80]
    eor.w r8, r4, r2, ror #19       @ c11
    bic.w r4, r9, r3, ror #31       @ t001
    bic.w r3, r3, r7, ror #22       @ t401
    eor.w r4, r7, r4, ror #11       @ t001
    cmp.w r12, #0x8000              @ only in round 22
    eor.w r4, r4, r12               @ A001
    str.w r4, [r0, #52]
    eor.w r3, r3, r5, ror #15       @ A401
    str.w r3, [r0, #128]
    eor.w r1, r3, r1, ror #24       @ c41
    ldr.w r3, [r0, #12]             @ a101
    ldr.w r4, [r0, #56]             @ a210
    ldr.w r5, [r0, #108]            @ a321
    ldr.w r9, [r0, #160]            @ a040
    ldr.w r12, [r0, #136]           @ a230
    ldr.w r2, [r0, #152]            @ a430
    ldr.w r7, [sp, #16]             @ d40
    eor.w r3, r6, r3, ror #8        @ b020
    eor.w r4, r10, r4               @ b120
    eor.w r5, r11, r5, ror #10      @ b220
    eor.w r9, lr, r9, ror #3        @ b420
    eor.w r12, r10, r12, ror #3     @ b331
    bic.w r10, r4, r3, ror #2       @ t420
    eor.w r2, r7, r2, ror #3        @ b320
    eor.w r10, r9, r10, ror #6      @ A420
    str.w r10, [r0, #56]
    bic.w r10, r3, r9, ror #24      @ t320
    eor.w r10, r10, r2, ror #29     @ A320
    str.w r10, [r0, #108]
    bic.w r10, r2, r5, ror #23      @ t120
    eor.w r10, r10, r4, ror #1      @ A120
    str.w r10, [r0, #152]
    bic.w r10, r5, r4, ror #10      @ t020
    eor.w r3, r3, r10, ror #20      @ A020
    str.w r3, [r0, #12]
    bic.w r3, r9, r2, ror #5        @ t220
    eor.w r3, r5, r3, ror #4        @ A220
    str.w r3, [r0, #96]
    ldr.w r3, [r0, #120]            @ a030
    ldr.w r4, [r0, #188]            @ a341
    ldr.w r5, [r0, #32]             @ a400
    ldr.w r9, [r0, #92]             @ a121
    ldr.w r10, [r0, #44]            @ a011
    ldr.w r2, [sp, #8]              @ d01
    eor.w r3, lr, r3, ror #16       @ b341
    eor.w r4, r11, r4, ror #7       @ b431
    bic.w r11, r4, r12, ror #21     @ t231
    eor.w r5, r7, r5                @ b031
    bic.w lr, r5, r4, ror #17       @ t331
    eor.w lr, r12, lr, ror #26      @ A331
    str.w lr, [r0, #32]
    eor.w r9, r6, r9, ror #7        @ b231
    eor.w r10, r2, r10, ror #8      @ b131
    bic.w lr, r10, r5, ror #5       @ t431
    eor.w r11, r9, r11, ror #9      @ A231
    str.w r11, [r0, #136]
    bic.w r12, r12, r9, ror #2      @ t131
    eor.w r12, r10, r12, ror #11    @ A131
    str.w r12, [r0, #188]
    eor.w r4, lr, r4, ror #22       @ A431
    str.w r4, [r0, #92]
    eor.w r1, r1, r4, ror #4        @ c41
    eor.w r8, r8, r12, ror #4       @ c11
    bic.w r4, r9, r10, ror #19      @ t031
    eor.w r4, r4, r5, ror #24       @ A031
    str.w r4, [r0, #120]
    ldr.w r5, [r0, #172]            @ a141
    ldr.w r9, [r0, #84]             @ a021
    ldr.w r10, [r0, #164]           @ A021
    ldr.w r12, [r0, #196]           @ A011
    ldr.w r11, [r0, #112]           @ a420
    ldr.w lr, [r0, #132]            @ a131
    eor.w r5, r6, r5, ror #4        @ b441
    eor.w r9, r2, r9, ror #10       @ b210
    eor.w r10, r12, r10, ror #2     @ c01
    eor.w r4, r10, r4, ror #9       @ c01
    bic.w r10, r5, r3, ror #13      @ t241
    eor.w r2, r7, r11               @ b241
    eor.w r10, r10, r2, ror #14     @ A241
    str.w r10, [r0, #172]
    eor.w r10, r6, lr               @ b310
    ldr.w r6, [r0, #20]             @ a201
    ldr.w lr, [sp, #24]             @ d21
    ldr.w r12, [r0, #180]           @ a241
    ldr.w r7, [r0, #64]             @ a310
    ldr.w r11, [sp, #12]            @ d30
    eor.w r6, lr, r6, ror #21       @ b041
    eor.w r12, lr, r12, ror #4      @ b410
    bic.w lr, r6, r5, ror #30       @ t341
    eor.w lr, r3, lr, ror #21       @ A341
    str.w lr, [r0, #132]
    bic.w r3, r3, r2, ror #1        @ t141
    eor.w r7, r11, r7, ror #8       @ b141
    bic.w r2, r2, r7, ror #24       @ t041
    eor.w r3, r7, r3, ror #7        @ A141
    str.w r3, [r0, #180]
    eor.w r8, r8, r3, ror #27       @ c11
    eor.w r3, r6, r2, ror #12       @ A041
    str.w r3, [r0, #84]
    eor.w r3, r3, r4, ror #17       @ c01
    bic.w r4, r7, r6, ror #28       @ t441
    eor.w r4, r5, r4, ror #6        @ A441
    str.w r4, [r0, #44]
    eor.w r1, r1, r4, ror #21       @ c41
    ldr.w r4, [r0, #52]             @ A001
    ldr.w r5, [r0, #140]            @ A230
    ldr.w r6, [r0, #0]              @ A200
    ldr.w r2, [r0, #96]             @ A220
    ldr.w r7, [r0, #68]             @ A240
    eor.w r3, r4, r3, ror #1        @ c01
    bic.w r4, r12, r10, ror #8      @ t210
    eor.w r5, r6, r5, ror #26       @ c20
    eor.w r5, r2, r5, ror #23       @ c20
    eor.w r5, r7, r5, ror #20       @ c20
    eor.w r4, r9, r4, ror #3        @ A210
    str.w r4, [r0, #112]
    eor.w r4, r5, r4, ror #31       @ c20
    eor.w r5, r4, r1, ror #10       @ D30
    str.w r5, [sp, #24]
    eor.w r4, r4, r3, ror #1        @ D11
    str.w r4, [sp, #4]
    ldr.w r4, [r0, #108]            @ A320
    ldr.w r2, [r0, #60]             @ A330
    ldr.w r6, [r0, #24]             @ a300
    ldr.w r5, [r0, #116]            @ A340
    ldr.w r7, [r0, #48]             @ A300
    eor.w r4, r2, r4, ror #13       @ c30
    eor.w r2, r11, r6, ror #9       @ b010
    bic.w r6, r2, r12, ror #15      @ t310
    eor.w r4, r5, r4, ror #17       @ c30
    eor.w r11, r4, r7, ror #31      @ c30
    eor.w r6, r10, r6, ror #9       @ A310
    str.w r6, [r0, #64]
    eor.w r11, r11, r6, ror #8      @ c30
    eor.w r6, r8, r11, ror #23      @ D21
    str.w r6, [sp, #12]
    eor.w r3, r11, r3, ror #30      @ D40
    str.w r3, [sp, #8]
    bic.w r3, r10, r9, ror #21      @ t110
    ldr.w r11, [r0, #168]           @ A140
    ldr.w r10, [r0, #152]           @ A120
    ldr.w r6, [r0, #72]             @ a410
    ldr.w r4, [sp, #16]             @ d40
    ldr.w r7, [r0, #36]             @ A130
    ldr.w r5, [r0, #100]            @ A100
    eor.w r11, r11, r10, ror #17    @ c10
    eor.w r10, r4, r6               @ b110
    bic.w r6, r10, r2, ror #28      @ t410
    eor.w r6, r6, r12, ror #11      @ A410
    str.w r6, [r0, #72]
    eor.w r3, r3, r10, ror #13      @ A110
    eor.w r11, r3, r11, ror #2      @ c10
    bic.w r9, r9, r10, ror #24      @ t010
    eor.w r10, r7, r11, ror #17     @ c10
    eor.w r10, r5, r10, ror #14     @ c10
    eor.w r1, r1, r10               @ D01
    str.w r1, [sp, #20]
    ldr.w r12, [r0, #176]           @ A311
    ldr.w r4, [r0, #104]            @ A321
    ldr.w r1, [r0, #124]            @ A030
    ldr.w r11, [r0, #40]            @ A040
    ldr.w r7, [r0, #28]             @ A301
    ldr.w r5, [r0, #12]             @ A020
    eor.w r12, r4, r12, ror #14     @ c31
    eor.w r2, r9, r2, ror #20       @ A010
    eor.w r9, r11, r1, ror #15      @ c00
    eor.w r12, r12, lr, ror #16     @ c31
    eor.w r12, r7, r12, ror #28     @ c31
    eor.w r9, r5, r9, ror #13       @ c00
    ldr.w r4, [r0, #88]             @ A430
    ldr.w lr, [r0, #148]            @ A400
    ldr.w r5, [r0, #136]            @ A231
    ldr.w r11, [sp, #28]            @ A201
    ldr.w r7, [r0, #56]             @ A420
    ldr.w r1, [r0, #172]            @ A241
    eor.w r4, r4, lr, ror #6        @ c40
    eor.w lr, r11, r5, ror #2       @ c21
    eor.w r11, r7, r4, ror #13      @ c40
    eor.w lr, r1, lr, ror #26       @ c21
    eor.w r11, r6, r11, ror #1      @ c40
    ldr.w r6, [r0, #32]             @ A331
    ldr.w r5, [r0, #8]              @ A221
    ldr.w r7, [r0, #192]            @ A440
    ldr.w r4, [r0, #144]            @ A211
    ldr.w r1, [r0, #16]             @ A000
    eor.w r12, r6, r12, ror #7      @ c31
    eor.w lr, r5, lr, ror #8        @ c21
    eor.w r11, r7, r11, ror #23     @ c40
    eor.w r8, r8, r11, ror #22      @ D00
    str.w r8, [sp, #16]
    eor.w lr, lr, r4, ror #8        @ c21
    eor.w r10, r10, r12, ror #14    @ D20
    eor.w r9, r2, r9, ror #1        @ c00
    eor.w r11, lr, r11, ror #8      @ D31
    eor.w r9, r9, r1, ror #12       @ c00
    eor.w r12, r9, r12, ror #27     @ D41
    eor.w r9, lr, r9, ror #8        @ D10
    bne.w .Ltwo_rounds

/* Round 23, whose output owes no rotations. */
    ldr.w lr, [sp, #8]              @ d40
    eor.w r6, r11, r6, ror #2       @ b300
    eor.w r3, r9, r3, ror #19       @ b100
    eor.w r1, r8, r1, ror #1        @ b000
    ror.w r1, r1, #9
    eor.w r2, r2, r8, ror #11       @ b130
    ror.w r2, r2, #12
    ldr.w r8, [sp, #12]             @ d21
    eor.w r7, r7, lr, ror #2        @ b400
    eor.w r5, r5, r8, ror #19       @ b200
    ror.w r5, r5, #1
    bic.w lr, r7, r6, ror #20       @ t200
    eor.w lr, r5, lr, ror #24       @ A200
    str.w lr, [r0, #16]
    eor.w r4, r8, r4, ror #21       @ b121
    ror.w r4, r4, #7
    bic.w lr, r3, r1                @ t400
    eor.w lr, lr, r7, ror #24       @ A400
    str.w lr, [r0, #32]
    bic.w lr, r5, r3                @ t000
    eor.w lr, r1, lr                @ t000
    bic.w r5, r6, r5, ror #20       @ t100
    eor.w r3, r3, r5, ror #12       @ A100
    str.w r3, [r0, #8]
    bic.w r1, r1, r7, ror #24       @ t300
    eor.w r1, r1, r6, ror #12       @ A300
    str.w r1, [r0, #24]
    ldr.w r1, [sp]                  @ p
    ldr.w r3, [r0, #176]            @ a311
    ldr.w r5, [r0, #0]              @ a200
    ldr.w r6, [r0, #168]            @ a140
    ldr.w r7, [r0, #184]            @ a421
    ldr.w r1, [r1, #4]              @ iota
    eor.w r3, r3, r11, ror #13      @ b140
    ror.w r3, r3, #14
    eor.w r1, lr, r1                @ A000
    str.w r1, [r0, #0]
    eor.w r1, r5, r10               @ b040
    ror.w r1, r1, #11
    eor.w r5, r6, r9, ror #11       @ b440
    eor.w r6, r7, r12, ror #7       @ b240
    ror.w r6, r6, #3
    bic.w r7, r6, r3                @ t040
    bic.w lr, r3, r1                @ t440
    eor.w r7, r1, r7                @ A040
    str.w r7, [r0, #160]
    bic.w r1, r1, r5, ror #10       @ t340
    eor.w r7, lr, r5, ror #10       @ A440
    str.w r7, [r0, #192]
    ldr.w r7, [r0, #120]            @ a031
    ldr.w lr, [sp, #20]             @ d01
    eor.w r7, r7, lr, ror #15       @ b340
    eor.w r1, r1, r7, ror #6        @ A340
    str.w r1, [r0, #184]
    bic.w r1, r7, r6, ror #26       @ t140
    bic.w r5, r5, r7, ror #28       @ t240
    eor.w r5, r6, r5, ror #10       @ A240
    str.w r5, [r0, #176]
    eor.w r1, r3, r1, ror #6        @ A140
    str.w r1, [r0, #168]
    ldr.w r1, [r0, #152]            @ a120
    ldr.w r3, [r0, #116]            @ a340
    ldr.w r5, [sp, #24]             @ d30
    ldr.w r6, [r0, #136]            @ a231
    ldr.w r7, [r0, #128]            @ a401
    eor.w r1, r9, r1, ror #6        @ b230
    ror.w r1, r1, #17
    eor.w r3, r5, r3, ror #2        @ b430
    eor.w r6, r8, r6, ror #17       @ b330
    eor.w r7, r12, r7, ror #12      @ b030
    ror.w r7, r7, #16
    bic.w r8, r2, r7                @ t430
    eor.w r8, r8, r3, ror #3        @ A430
    str.w r8, [r0, #152]
    bic.w r8, r3, r6, ror #31       @ t230
    eor.w r8, r1, r8, ror #3        @ A230
    str.w r8, [r0, #136]
    bic.w r8, r6, r1, ror #30       @ t130
    bic.w r1, r1, r2                @ t030
    bic.w r3, r7, r3, ror #3        @ t330
    eor.w r3, r3, r6, ror #2        @ A330
    str.w r3, [r0, #144]
    eor.w r1, r7, r1                @ A030
    str.w r1, [r0, #120]
    eor.w r1, r2, r8, ror #2        @ A130
    str.w r1, [r0, #128]
    ldr.w r1, [r0, #84]             @ a041
    ldr.w r2, [r0, #100]            @ a100
    ldr.w r3, [r0, #36]             @ a130
    ldr.w r6, [r0, #108]            @ a320
    ldr.w r7, [r0, #52]             @ a001
    ldr.w r8, [r0, #92]             @ a431
    eor.w r1, lr, r1, ror #23       @ b421
    eor.w r2, r2, r9, ror #12       @ b021
    ror.w r2, r2, #10
    eor.w r3, r9, r3, ror #2        @ b311
    eor.w r6, r6, r5                @ b221
    ror.w r6, r6, #19
    bic.w r9, r6, r4                @ t021
    eor.w r7, r7, lr, ror #10       @ b001
    eor.w r9, r2, r9                @ A021
    str.w r9, [r0, #84]
    bic.w r9, r2, r1, ror #1        @ t321
    eor.w r8, r8, r12, ror #16      @ b321
    bic.w lr, r1, r8, ror #9        @ t221
    bic.w r2, r4, r2                @ t421
    eor.w r1, r2, r1, ror #1        @ A421
    str.w r1, [r0, #116]
    eor.w r1, r9, r8, ror #10       @ A321
    str.w r1, [r0, #108]
    bic.w r1, r8, r6, ror #22       @ t121
    eor.w r2, r6, lr, ror #1        @ A221
    str.w r2, [r0, #100]
    eor.w r1, r4, r1, ror #10       @ A121
    str.w r1, [r0, #92]
    ldr.w r1, [r0, #60]             @ a330
    ldr.w r2, [r0, #44]             @ a441
    ldr.w r4, [r0, #76]             @ a411
    ldr.w r6, [r0, #28]             @ a301
    ldr.w r8, [r0, #68]             @ a240
    ldr.w r9, [r0, #12]             @ a020
    eor.w r1, r1, r5, ror #13       @ b301
    eor.w r2, r12, r2, ror #1       @ b401
    bic.w lr, r7, r2, ror #23       @ t301
    eor.w r4, r12, r4, ror #4       @ b111
    eor.w r12, lr, r1, ror #8       @ A301
    str.w r12, [r0, #28]
    eor.w r6, r11, r6, ror #9       @ b011
    ror.w r6, r6, #9
    bic.w r12, r4, r6, ror #12      @ t411
    eor.w r8, r8, r10, ror #11      @ b411
    ror.w r8, r8, #1
    eor.w r12, r8, r12, ror #20     @ A411
    str.w r12, [r0, #76]
    bic.w r12, r6, r8               @ t311
    bic.w r8, r8, r3                @ t211
    eor.w r12, r3, r12              @ A311
    str.w r12, [r0, #68]
    ldr.w r12, [sp, #16]            @ d00
    ldr.w lr, [sp]                  @ p
    eor.w r9, r12, r9, ror #22      @ b211
    bic.w r3, r3, r9, ror #8        @ t111
    eor.w r3, r3, r4, ror #20       @ A111
    str.w r3, [r0, #52]
    bic.w r3, r9, r4, ror #12       @ t011
    eor.w r3, r6, r3, ror #8        @ A011
    str.w r3, [r0, #44]
    eor.w r3, r8, r9, ror #8        @ A211
    str.w r3, [r0, #60]
    ldr.w r3, [r0, #4]              @ a111
    ldr.w r4, [sp, #4]              @ d11
    ldr.w r6, [r0, #96]             @ a220
    ldr.w r8, [r0, #80]             @ a101
    ldr.w r9, [lr, #8]              @ iota
    eor.w r3, r4, r3, ror #11       @ b101
    ror.w r3, r3, #9
    eor.w r6, r10, r6, ror #9       @ b201
    ror.w r6, r6, #21
    bic.w lr, r1, r6, ror #24       @ t101
    bic.w r1, r2, r1, ror #17       @ t201
    eor.w r1, r6, r1, ror #23       @ A201
    str.w r1, [r0, #20]
    eor.w r1, r3, lr, ror #8        @ A101
    str.w r1, [r0, #12]
    bic.w r1, r6, r3                @ t001
    bic.w r3, r3, r7                @ t401
    eor.w r1, r7, r1                @ t001
    eor.w r1, r1, r9                @ A001
    str.w r1, [r0, #4]
    eor.w r1, r3, r2, ror #23       @ A401
    str.w r1, [r0, #36]
    ldr.w r1, [r0, #112]            @ a210
    ldr.w r2, [r0, #104]            @ a321
    ldr.w r3, [r0, #40]             @ a040
    ldr.w r6, [r0, #140]            @ a230
    ldr.w r7, [r0, #88]             @ a430
    ldr.w r9, [sp, #8]              @ d40
    ldr.w lr, [r0, #124]            @ a030
    eor.w r8, r8, r4, ror #21       @ b020
    ror.w r8, r8, #9
    eor.w r1, r10, r1, ror #20      @ b120
    eor.w r2, r11, r2, ror #5       @ b220
    eor.w r3, r12, r3, ror #3       @ b420
    eor.w r6, r10, r6, ror #26      @ b331
    bic.w r10, r1, r8, ror #25      @ t420
    eor.w r7, r7, r9, ror #29       @ b320
    eor.w r10, r3, r10, ror #7      @ A420
    str.w r10, [r0, #112]
    bic.w r10, r8, r3               @ t320
    eor.w r10, r7, r10              @ A320
    str.w r10, [r0, #104]
    bic.w r10, r7, r2, ror #10      @ t120
    eor.w r10, r10, r1, ror #7      @ A120
    str.w r10, [r0, #88]
    bic.w r1, r2, r1, ror #29       @ t020
    eor.w r1, r8, r1, ror #10       @ A020
    str.w r1, [r0, #80]
    bic.w r1, r3, r7                @ t220
    eor.w r1, r1, r2, ror #10       @ A220
    str.w r1, [r0, #96]
    ldr.w r1, [r0, #132]            @ a341
    ldr.w r2, [r0, #148]            @ a400
    ldr.w r3, [r0, #156]            @ a121
    ldr.w r7, [r0, #196]            @ a011
    ldr.w r8, [sp, #20]             @ d01
    ldr.w r10, [r0, #180]           @ a141
    eor.w r12, lr, r12, ror #14     @ b341
    eor.w r1, r1, r11, ror #11      @ b431
    bic.w r11, r1, r6, ror #19      @ t231
    eor.w r2, r9, r2, ror #9        @ b031
    ror.w r2, r2, #20
    bic.w lr, r2, r1, ror #16       @ t331
    eor.w lr, lr, r6, ror #3        @ A331
    str.w lr, [r0, #148]
    eor.w r3, r3, r4, ror #2        @ b231
    ror.w r3, r3, #24
    eor.w r7, r7, r8, ror #24       @ b131
    bic.w lr, r7, r2                @ t431
    eor.w r11, r3, r11, ror #16     @ A231
    str.w r11, [r0, #140]
    bic.w r6, r6, r3, ror #29       @ t131
    eor.w r6, r7, r6, ror #3        @ A131
    str.w r6, [r0, #132]
    eor.w r1, lr, r1, ror #16       @ A431
    str.w r1, [r0, #156]
    bic.w r1, r3, r7                @ t031
    eor.w r1, r2, r1                @ A031
    str.w r1, [r0, #124]
    ldr.w r1, [r0, #164]            @ a021
    ldr.w r2, [r0, #56]             @ a420
    ldr.w r3, [r0, #188]            @ a131
    ldr.w r6, [sp, #28]             @ a201
    ldr.w r7, [sp, #12]             @ d21
    ldr.w r11, [r0, #172]           @ a241
    ldr.w lr, [r0, #64]             @ a310
    eor.w r10, r10, r4, ror #26     @ b441
    eor.w r1, r8, r1, ror #10       @ b210
    bic.w r8, r10, r12, ror #3      @ t241
    eor.w r2, r2, r9, ror #10       @ b241
    ror.w r2, r2, #4
    eor.w r8, r2, r8, ror #4        @ A241
    str.w r8, [r0, #180]
    eor.w r3, r4, r3, ror #15       @ b310
    eor.w r4, r7, r6, ror #15       @ b041
    ror.w r4, r4, #11
    eor.w r6, r11, r7, ror #11      @ b410
    bic.w r7, r4, r10, ror #4       @ t341
    eor.w r7, r7, r12, ror #7       @ A341
    str.w r7, [r0, #188]
    bic.w r7, r12, r2, ror #25      @ t141
    eor.w r8, r5, lr, ror #10       @ b141
    ror.w r8, r8, #4
    bic.w r2, r2, r8                @ t041
    eor.w r7, r8, r7, ror #7        @ A141
    str.w r7, [r0, #172]
    eor.w r2, r4, r2                @ A041
    str.w r2, [r0, #164]
    bic.w r2, r8, r4                @ t441
    eor.w r2, r2, r10, ror #4       @ A441
    str.w r2, [r0, #196]
    bic.w r2, r6, r3, ror #8        @ t210
    eor.w r2, r2, r1, ror #8        @ A210
    str.w r2, [r0, #56]
    ldr.w r2, [r0, #48]             @ a300
    ldr.w r4, [r0, #72]             @ a410
    eor.w r2, r5, r2, ror #1        @ b010
    ror.w r2, r2, #17
    bic.w r5, r2, r6                @ t310
    eor.w r5, r5, r3, ror #8        @ A310
    str.w r5, [r0, #64]
    bic.w r3, r3, r1                @ t110
    eor.w r4, r4, r9, ror #11       @ b110
    ror.w r4, r4, #12
    bic.w r5, r4, r2                @ t410
    eor.w r5, r6, r5                @ A410
    str.w r5, [r0, #72]
    eor.w r3, r4, r3, ror #8        @ A110
    str.w r3, [r0, #48]
    bic.w r1, r1, r4, ror #24       @ t010
    eor.w r1, r2, r1, ror #8        @ A010
    str.w r1, [r0, #40]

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
