/* Written by `python -m tools.keccak`; do not edit. tools/keccak/schedule.py explains the names.
 *
 * void KeccakF1600_StatePermute(uint64_t *state)
 *
 * Plain ARMv7-M. Lane (x, y) is two words at 8 (x + 5 y): its even bits, then its odd bits.
 * The stack frame is 64 bytes: nine registers, the spills, and at [sp] a pointer to the round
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
    sub sp, #28
    .cfi_adjust_cfa_offset 28
    movw r1, #:lower16:(.Lround_constants - 12 - (.Lfrom_here + 4))
    movt r1, #:upper16:(.Lround_constants - 12 - (.Lfrom_here + 4))
.Lfrom_here:
    add r1, pc
    str.w r1, [sp]

/* Theta's effect for round 0. */
    ldr.n r1, [r0, #116]            @ A421
    ldr.n r5, [r0, #76]             @ A411
    ldr.n r4, [r0, #36]             @ A401
    ldr.n r6, [r0, #92]             @ A121
    ldr.n r3, [r0, #44]             @ A011
    ldr.n r7, [r0, #84]             @ A021
    ldr.w r2, [r0, #68]             @ A311
    ldr.w r12, [r0, #12]            @ A101
    ldr.w r8, [r0, #52]             @ A111
    ldr.w r9, [r0, #156]            @ A431
    ldr.w r11, [r0, #132]           @ A131
    ldr.w r10, [r0, #124]           @ A031
    ldr.w lr, [r0, #108]            @ A321
    eor.w r1, r1, r5                @ c41
    eor.w r5, r1, r4                @ c41
    eor.w r1, r6, r12               @ c11
    eor.w r6, r1, r8                @ c11
    eor.w r1, r5, r9                @ c41
    eor.w r4, r6, r11               @ c11
    eor.w r8, r3, r10               @ c01
    eor.w r6, r8, r7                @ c01
    eor.w r11, r2, lr               @ c31
    ldr.w r2, [r0, #4]              @ A001
    ldr.w r10, [r0, #148]           @ A331
    ldr.w r7, [r0, #172]            @ A141
    ldr.w lr, [r0, #196]            @ A441
    ldr.w r12, [r0, #164]           @ A041
    ldr.w r8, [r0, #188]            @ A341
    ldr.w r3, [r0, #176]            @ A240
    ldr.w r5, [r0, #136]            @ A230
    ldr.w r9, [r0, #128]            @ A130
    eor.w r10, r11, r10             @ c31
    eor.w r7, r4, r7                @ c11
    eor.w lr, r1, lr                @ c41
    eor.w r11, r6, r12              @ c01
    eor.w r12, r10, r8              @ c31
    eor.w r10, r11, r2              @ c01
    eor.w r11, r3, r5               @ c20
    ldr.n r2, [r0, #88]             @ A120
    ldr.n r1, [r0, #56]             @ A210
    ldr.n r3, [r0, #96]             @ A220
    ldr.n r6, [r0, #16]             @ A200
    ldr.n r4, [r0, #8]              @ A100
    ldr.n r5, [r0, #28]             @ A301
    ldr.w r8, [r0, #168]            @ A140
    eor.w r9, r9, r2                @ c10
    eor.w r1, r11, r1               @ c20
    eor.w r11, r1, r3               @ c20
    eor.w r2, r11, r6               @ c20
    eor.w r6, r2, lr, ror #31       @ D30
    str.n r6, [sp, #16]
    eor.w r6, r9, r4                @ c10
    eor.w r4, r10, r2               @ D11
    eor.w r12, r12, r5              @ c31
    eor.w r9, r6, r8                @ c10
    ldr.n r3, [r0, #48]             @ A110
    ldr.n r2, [r0, #60]             @ A211
    ldr.n r6, [r0, #24]             @ A300
    ldr.w r1, [r0, #20]             @ A201
    ldr.w r5, [r0, #180]            @ A241
    ldr.w r8, [r0, #184]            @ A340
    ldr.w r11, [r0, #144]           @ A330
    str.n r4, [sp, #4]
    eor.w r9, r9, r3                @ c10
    eor.w r4, lr, r9                @ D01
    str.n r4, [sp, #24]
    eor.w r4, r9, r12, ror #31      @ D20
    eor.w lr, r2, r5                @ c21
    eor.w r2, r6, r8                @ c30
    eor.w r9, lr, r1                @ c21
    eor.w r11, r2, r11              @ c30
    ldr.n r2, [r0, #32]             @ A400
    ldr.n r6, [r0, #64]             @ A310
    ldr.n r1, [r0, #104]            @ A320
    ldr.n r5, [r0, #72]             @ A410
    ldr.w lr, [r0, #112]            @ A420
    ldr.w r8, [r0, #152]            @ A430
    str.n r4, [sp, #20]
    eor.w r4, lr, r2                @ c40
    eor.w r6, r11, r6               @ c30
    eor.w lr, r6, r1                @ c30
    eor.w r11, lr, r10, ror #31     @ D40
    eor.w r1, r4, r8                @ c40
    eor.w r10, r1, r5               @ c40
    ldr.n r1, [r0, #120]            @ A030
    ldr.n r2, [r0, #80]             @ A020
    ldr.n r4, [r0, #100]            @ A221
    ldr.w r8, [r0, #160]            @ A040
    ldr.w r6, [r0, #192]            @ A440
    ldr.w r5, [r0, #140]            @ A231
    str.w r11, [sp, #12]
    eor.w r1, r1, r8                @ c00
    eor.w r8, r1, r2                @ c00
    eor.w r1, r9, r4                @ c21
    eor.w r10, r10, r6              @ c40
    eor.w r9, r7, lr                @ D21
    eor.w lr, r1, r5                @ c21
    eor.w r7, r10, r7, ror #31      @ D00
    ldr.n r2, [r0, #40]             @ A010
    ldr.n r1, [r0, #0]              @ A000
    str.w r9, [sp, #8]
    eor.w r8, r8, r2                @ c00
    eor.w r8, r8, r1                @ c00
    eor.w r12, r12, r8              @ D41
    eor.w r10, lr, r10              @ D31
    eor.w r8, r8, lr, ror #31       @ D10

/* Round 0, whose input owes no rotations. */
    eor.w r1, r7, r1                @ b000
    eor.w r3, r8, r3                @ b100
    bic.w lr, r3, r1, ror #22       @ t400
    eor.w r11, r11, r6              @ b400
    eor.w r6, r11, lr, ror #17      @ A400
    eor.w r4, r9, r4                @ b200
    eor.w lr, r9, r5                @ b330
    ldr.w r5, [r0, #148]            @ a331
    str.w r6, [r0, #148]
    eor.w r5, r10, r5               @ b300
    bic.w r6, r1, r11, ror #25      @ t300
    eor.w r6, r6, r5, ror #21       @ A300
    str.n r6, [r0, #40]
    bic.w r6, r4, r3                @ t000
    eor.w r2, r7, r2                @ b130
    bic.w r11, r11, r5, ror #28     @ t200
    eor.w r11, r4, r11, ror #15     @ A200
    str.w r11, [r0, #192]
    eor.w r1, r6, r1, ror #22       @ t000
    bic.w r6, r5, r4, ror #21       @ t100
    eor.w r3, r3, r6, ror #11       @ A100
    ldr.n r5, [sp]                  @ p
    ldr.n r4, [r0, #60]             @ a211
    ldr.n r6, [sp, #16]             @ d30
    ldr.w r11, [r0, #184]           @ a340
    ldr.w r5, [r5, #12]             @ iota
    str.n r3, [r0, #100]
    eor.w r9, r9, r4                @ b121
    eor.w r5, r1, r5, ror #22       @ A000
    eor.w r11, r6, r11              @ b430
    ldr.n r3, [r0, #36]             @ a401
    ldr.n r4, [r0, #88]             @ a120
    ldr.n r1, [r0, #104]            @ a320
    str.n r5, [r0, #0]
    eor.w r5, r12, r3               @ b030
    eor.w r4, r8, r4                @ b230
    bic.w r3, lr, r4, ror #3        @ t130
    eor.w r3, r3, r2, ror #22       @ A130
    str.w r3, [r0, #184]
    bic.w r3, r2, r5, ror #4        @ t430
    eor.w r1, r6, r1                @ b221
    bic.w r6, r5, r11, ror #18      @ t330
    eor.w r6, r6, lr, ror #6        @ A330
    str.n r6, [r0, #36]
    bic.w r2, r4, r2, ror #19       @ t030
    eor.w r5, r5, r2, ror #9        @ A030
    str.w r5, [r0, #140]
    bic.w r2, r11, lr, ror #20      @ t230
    eor.w r4, r4, r2, ror #9        @ A230
    str.n r4, [r0, #48]
    eor.w r6, r3, r11, ror #22      @ A430
    ldr.n r3, [r0, #8]              @ a100
    ldr.n r4, [r0, #68]             @ a311
    ldr.n r2, [r0, #124]            @ a031
    ldr.w r5, [r0, #156]            @ a431
    ldr.w lr, [r0, #164]            @ a041
    ldr.w r11, [sp, #24]            @ d01
    str.n r6, [r0, #104]
    eor.w r6, r8, r3                @ b021
    bic.w r3, r1, r9, ror #9        @ t021
    eor.w r3, r6, r3, ror #20       @ A021
    str.n r3, [r0, #124]
    eor.w r5, r12, r5               @ b321
    bic.w r3, r5, r1, ror #24       @ t121
    eor.w r3, r3, r9, ror #1        @ A121
    str.w r3, [r0, #156]
    eor.w r4, r10, r4               @ b140
    eor.w r3, r11, lr               @ b421
    bic.w lr, r9, r6, ror #3        @ t421
    eor.w r9, r11, r2               @ b340
    bic.w r2, r3, r5, ror #5        @ t221
    bic.w r6, r6, r3, ror #23       @ t321
    eor.w r2, r1, r2, ror #3        @ A221
    str.n r2, [r0, #8]
    eor.w r1, r3, lr, ror #6        @ A421
    str.n r1, [r0, #68]
    eor.w r3, r6, r5, ror #28       @ A321
    ldr.n r5, [r0, #4]              @ a001
    ldr.n r2, [r0, #116]            @ a421
    ldr.w r6, [r0, #168]            @ a140
    ldr.w lr, [r0, #128]            @ a130
    str.n r3, [r0, #88]
    eor.w r11, r11, r5              @ b001
    eor.w r5, r8, r6                @ b440
    bic.w r3, r5, r9, ror #12       @ t240
    eor.w r2, r12, r2               @ b240
    eor.w r3, r3, r2, ror #13       @ A240
    str.n r3, [r0, #60]
    bic.w r3, r2, r4, ror #24       @ t040
    bic.w r2, r9, r2, ror #1        @ t140
    eor.w r8, r8, lr                @ b311
    eor.w r2, r2, r4, ror #25       @ A140
    ldr.w r6, [r0, #16]             @ a200
    ldr.w lr, [sp, #20]             @ d20
    str.w r2, [r0, #168]
    eor.w r2, lr, r6                @ b040
    bic.w r6, r2, r5, ror #30       @ t340
    eor.w r6, r6, r9, ror #10       @ A340
    str.w r6, [r0, #128]
    eor.w r3, r2, r3, ror #11       @ A040
    str.n r3, [r0, #4]
    bic.w r3, r4, r2, ror #29       @ t440
    eor.w r3, r3, r5, ror #27       @ A440
    ldr.n r4, [r0, #80]             @ a020
    ldr.n r2, [r0, #28]             @ a301
    ldr.n r5, [r0, #76]             @ a411
    ldr.w r9, [r0, #196]            @ a441
    ldr.w r6, [r0, #176]            @ a240
    str.n r3, [r0, #16]
    eor.w r3, r7, r4                @ b211
    eor.w r4, r10, r2               @ b011
    eor.w r9, r12, r9               @ b401
    eor.w r2, lr, r6                @ b411
    bic.w r6, r4, r2, ror #16       @ t311
    eor.w r6, r8, r6, ror #8        @ A311
    str.n r6, [r0, #116]
    bic.w r6, r2, r8, ror #8        @ t211
    eor.w r6, r6, r3, ror #29       @ A211
    str.w r6, [r0, #176]
    bic.w r8, r8, r3, ror #21       @ t111
    eor.w r12, r12, r5              @ b111
    bic.w r5, r12, r4, ror #28      @ t411
    bic.w r3, r3, r12, ror #23      @ t011
    eor.w r6, r3, r4, ror #19       @ A011
    str.w r6, [r0, #196]
    eor.w r6, r12, r8, ror #20      @ A111
    str.n r6, [r0, #28]
    eor.w r2, r2, r5, ror #20       @ A411
    eor.w r8, r2, r1, ror #21       @ c41
    ldr.n r3, [r0, #96]             @ a220
    ldr.n r5, [sp, #16]             @ d30
    ldr.n r1, [r0, #52]             @ a111
    ldr.w r4, [r0, #144]            @ a330
    ldr.w r12, [sp, #4]             @ d11
    str.n r2, [r0, #52]
    eor.w r3, lr, r3                @ b201
    eor.w r5, r5, r4                @ b301
    bic.w r2, r9, r5, ror #29       @ t201
    eor.w r4, r2, r3, ror #18       @ A201
    str.w r4, [r0, #164]
    eor.w r4, r12, r1               @ b101
    bic.w r1, r3, r4, ror #31       @ t001
    bic.w r2, r5, r3, ror #21       @ t101
    bic.w r3, r11, r9, ror #25      @ t301
    eor.w r1, r11, r1, ror #11      @ t001
    bic.w r11, r4, r11, ror #22     @ t401
    eor.w r5, r5, r3, ror #10       @ A301
    str.n r5, [r0, #76]
    eor.w r9, r9, r11, ror #17      @ A401
    ldr.w r3, [sp]                  @ p
    ldr.w r11, [r0, #160]           @ a040
    ldr.w r5, [r3, #16]!            @ iota
    str.n r3, [sp]
    str.w r9, [r0, #144]
    eor.w r3, r1, r5                @ A001
    str.w r3, [r0, #160]
    eor.w r1, r4, r2, ror #12       @ A101
    eor.w r9, r8, r9, ror #23       @ c41
    eor.w r8, r7, r11               @ b420
    ldr.n r3, [r0, #56]             @ a210
    ldr.n r2, [r0, #108]            @ a321
    ldr.n r4, [r0, #12]             @ a101
    ldr.w r11, [r0, #156]           @ A121
    ldr.w r5, [r0, #188]            @ a341
    str.n r1, [r0, #80]
    eor.w r11, r11, r1, ror #14     @ c11
    eor.w r1, lr, r3                @ b120
    eor.w r3, r10, r2               @ b220
    eor.w r11, r6, r11, ror #6      @ c11
    eor.w r4, r12, r4               @ b020
    bic.w r6, r1, r4, ror #2        @ t420
    eor.w r10, r10, r5              @ b431
    eor.w r2, r6, r8, ror #26       @ A420
    ldr.n r6, [sp, #12]             @ d40
    ldr.w r5, [r0, #152]            @ a430
    str.w r2, [r0, #188]
    eor.w r2, r6, r5                @ b320
    bic.w r5, r4, r8, ror #24       @ t320
    eor.w r5, r5, r2, ror #29       @ A320
    str.w r5, [r0, #152]
    bic.w r5, r2, r3, ror #23       @ t120
    eor.w r5, r5, r1, ror #1        @ A120
    str.n r5, [r0, #108]
    bic.w r1, r3, r1, ror #10       @ t020
    eor.w r1, r4, r1, ror #20       @ A020
    str.n r1, [r0, #12]
    bic.w r1, r8, r2, ror #5        @ t220
    eor.w r5, r1, r3, ror #28       @ A220
    ldr.n r4, [r0, #84]             @ a021
    ldr.n r3, [sp, #24]             @ d01
    ldr.n r1, [r0, #92]             @ a121
    ldr.n r2, [r0, #120]            @ a030
    ldr.w r8, [r0, #136]            @ a230
    str.n r5, [r0, #96]
    eor.w r5, lr, r8                @ b331
    eor.w r8, r3, r4                @ b210
    eor.w r1, r12, r1               @ b231
    bic.w lr, r10, r5, ror #21      @ t231
    eor.w r4, r1, lr, ror #9        @ A231
    eor.w lr, r7, r2                @ b341
    ldr.n r2, [r0, #44]             @ a011
    ldr.n r7, [r0, #32]             @ a400
    str.n r4, [r0, #32]
    eor.w r4, r3, r2                @ b131
    bic.w r2, r5, r1, ror #2        @ t131
    eor.w r3, r6, r7                @ b031
    bic.w r1, r1, r4, ror #19       @ t031
    eor.w r1, r3, r1, ror #8        @ A031
    str.n r1, [r0, #84]
    bic.w r7, r4, r3, ror #5        @ t431
    eor.w r4, r4, r2, ror #11       @ A131
    str.n r4, [r0, #56]
    eor.w r2, r7, r10, ror #22      @ A431
    eor.w r9, r9, r2, ror #12       @ c41
    eor.w r4, r4, r11, ror #8       @ c11
    bic.w r10, r3, r10, ror #17     @ t331
    ldr.n r7, [r0, #124]            @ A021
    ldr.n r3, [r0, #112]            @ a420
    ldr.w r11, [r0, #196]           @ A011
    str.n r2, [r0, #92]
    eor.w r11, r11, r1, ror #20     @ c01
    eor.w r2, r5, r10, ror #26      @ A331
    eor.w r11, r11, r7, ror #1      @ c01
    eor.w r10, r6, r3               @ b241
    ldr.n r6, [r0, #116]            @ A311
    ldr.n r3, [r0, #88]             @ A321
    ldr.n r1, [r0, #64]             @ a310
    ldr.w r7, [sp, #16]             @ d30
    ldr.w r5, [r0, #172]            @ a141
    str.n r2, [r0, #120]
    eor.w r6, r6, r3, ror #22       @ c31
    eor.w r3, r12, r5               @ b441
    bic.w r5, r3, lr, ror #13       @ t241
    eor.w r1, r7, r1                @ b141
    bic.w r7, lr, r10, ror #1       @ t141
    eor.w r7, r1, r7, ror #7        @ A141
    str.w r7, [r0, #172]
    eor.w r6, r6, r2, ror #15       @ c31
    eor.w r7, r4, r7, ror #23       @ c11
    eor.w r5, r10, r5, ror #18      @ A241
    ldr.n r4, [r0, #20]             @ a201
    ldr.n r2, [sp, #8]              @ d21
    str.n r5, [r0, #64]
    eor.w r4, r2, r4                @ b041
    bic.w r10, r10, r1, ror #24     @ t041
    bic.w r1, r1, r4, ror #28       @ t441
    eor.w r1, r1, r3, ror #26       @ A441
    str.w r1, [r0, #44]
    eor.w r9, r9, r1, ror #3        @ c41
    bic.w r1, r4, r3, ror #30       @ t341
    eor.w r3, r1, lr, ror #11       @ A341
    eor.w r4, r4, r10, ror #12      @ A041
    eor.w lr, r4, r11, ror #30      @ c01
    ldr.w r11, [r0, #132]           @ a131
    ldr.w r10, [r0, #180]           @ a241
    ldr.w r1, [r0, #160]            @ A001
    str.n r4, [r0, #20]
    eor.w r11, r12, r11             @ b310
    eor.w r6, r3, r6, ror #9        @ c31
    eor.w r10, r2, r10              @ b410
    eor.w lr, lr, r1, ror #31       @ c01
    ldr.n r2, [r0, #60]             @ A240
    ldr.n r1, [r0, #48]             @ A230
    ldr.n r4, [r0, #108]            @ A120
    ldr.w r12, [r0, #184]           @ A130
    str.n r3, [r0, #112]
    eor.w r1, r1, r2, ror #4        @ c20
    bic.w r3, r10, r11, ror #8      @ t210
    eor.w r2, r3, r8, ror #29       @ A210
    eor.w r12, r4, r12, ror #28     @ c10
    eor.w r3, r1, r2, ror #6        @ c20
    ldr.n r4, [r0, #96]             @ A220
    ldr.w r1, [r0, #192]            @ A200
    str.w r2, [r0, #132]
    eor.w r4, r4, r3, ror #4        @ c20
    eor.w r3, r4, r1, ror #19       @ c20
    eor.w r2, r3, r9, ror #10       @ D30
    ldr.n r4, [r0, #100]            @ A100
    ldr.n r1, [r0, #76]             @ A301
    str.n r2, [sp, #8]
    eor.w r2, r12, r4, ror #14      @ c10
    eor.w r4, lr, r3, ror #22       @ D11
    eor.w r12, r1, r6, ror #11      @ c31
    ldr.n r3, [r0, #72]             @ a410
    ldr.w r6, [sp, #12]             @ d40
    ldr.w r1, [r0, #168]            @ A140
    str.n r4, [sp, #12]
    eor.w r2, r2, r1, ror #15       @ c10
    eor.w r1, r6, r3                @ b110
    bic.w r6, r11, r8, ror #21      @ t110
    eor.w r3, r1, r6, ror #19       @ A110
    eor.w r6, r3, r2, ror #6        @ c10
    eor.w r4, r6, r9, ror #12       @ D01
    str.n r4, [sp, #24]
    eor.w r4, r6, r12, ror #31      @ D20
    bic.w r9, r8, r1, ror #24       @ t010
    ldr.n r2, [r0, #24]             @ a300
    ldr.n r6, [sp, #16]             @ d30
    ldr.w r8, [r0, #176]            @ A211
    str.n r4, [sp, #16]
    eor.w r6, r6, r2                @ b010
    bic.w r1, r1, r6, ror #28       @ t410
    eor.w r8, r8, r5, ror #11       @ c21
    bic.w r4, r6, r10, ror #15      @ t310
    eor.w r2, r9, r6, ror #20       @ A010
    eor.w r4, r4, r11, ror #23      @ A310
    eor.w r6, r10, r1, ror #21      @ A410
    ldr.n r1, [r0, #40]             @ A300
    ldr.w r5, [r0, #36]             @ A330
    ldr.w r9, [r0, #128]            @ A340
    ldr.w r10, [r0, #164]           @ A201
    ldr.w r11, [r0, #188]           @ A420
    str.n r6, [r0, #72]
    eor.w r9, r1, r9, ror #1        @ c30
    eor.w r1, r10, r8, ror #9       @ c21
    eor.w r9, r5, r9, ror #14       @ c30
    ldr.n r5, [r0, #104]            @ A430
    ldr.w r8, [r0, #148]            @ A400
    ldr.w r10, [r0, #152]           @ A320
    str.w r4, [r0, #180]
    eor.w r8, r8, r11, ror #4       @ c40
    eor.w r11, r4, r9               @ c30
    eor.w r9, r10, r11, ror #19     @ c30
    eor.w r11, r9, lr, ror #1       @ D40
    eor.w r8, r5, r8, ror #11       @ c40
    eor.w r10, r6, r8, ror #13      @ c40
    ldr.n r5, [r0, #4]              @ A040
    ldr.n r6, [r0, #12]             @ A020
    ldr.w r4, [r0, #8]              @ A221
    ldr.w r8, [r0, #140]            @ A030
    str.w r11, [sp, #4]
    eor.w r8, r8, r5, ror #15       @ c00
    eor.w r8, r6, r8, ror #19       @ c00
    eor.w lr, r4, r1, ror #5        @ c21
    ldr.n r6, [r0, #16]             @ A440
    ldr.n r5, [r0, #32]             @ A231
    ldr.w r1, [r0, #0]              @ A000
    eor.w r10, r10, r6, ror #3      @ c40
    eor.w r9, r9, r7, ror #15       @ D21
    str.w r9, [sp, #20]
    eor.w lr, r5, lr, ror #25       @ c21
    eor.w r7, r10, r7, ror #12      @ D00
    eor.w r8, r8, r2, ror #31       @ c00
    eor.w r8, r8, r1, ror #11       @ c00
    eor.w r12, r8, r12, ror #23     @ D41
    eor.w r10, lr, r10, ror #6      @ D31
    eor.w r8, r8, lr, ror #27       @ D10

/* Rounds 1, 3 .. 21. */
.Ltwo_rounds:
    eor.w lr, r7, r1, ror #9        @ b000
    eor.w r1, r3, r8, ror #9        @ b100
    bic.w r3, r1, lr, ror #1        @ t400
    eor.w r6, r11, r6, ror #5       @ b400
    eor.w r3, r3, r6, ror #24       @ A400
    eor.w r4, r9, r4, ror #21       @ b200
    eor.w r11, r5, r9, ror #4       @ b330
    ldr.n r5, [r0, #120]            @ a331
    str.n r3, [r0, #32]
    eor.w r5, r5, r10, ror #2       @ b300
    bic.w r3, lr, r6, ror #23       @ t300
    eor.w r3, r3, r5, ror #13       @ A300
    str.n r3, [r0, #24]
    bic.w r3, r4, r1, ror #23       @ t000
    eor.w r2, r2, r7, ror #3        @ b130
    bic.w r6, r6, r5, ror #22       @ t200
    eor.w r6, r4, r6, ror #15       @ A200
    str.n r6, [r0, #16]
    eor.w lr, lr, r3, ror #8        @ t000
    bic.w r4, r5, r4, ror #27       @ t100
    eor.w r5, r1, r4, ror #14       @ A100
    ldr.n r4, [sp]                  @ p
    ldr.n r6, [sp, #8]              @ d30
    ldr.w r1, [r0, #176]            @ a211
    ldr.w r3, [r0, #128]            @ a340
    ldr.w r4, [r4, #4]              @ iota
    str.n r5, [r0, #8]
    eor.w r9, r9, r1, ror #3        @ b121
    eor.w r4, r4, lr, ror #1        @ A000
    eor.w r3, r3, r6, ror #22       @ b430
    ldr.n r5, [r0, #108]            @ a120
    ldr.w r1, [r0, #144]            @ a401
    ldr.w lr, [r0, #152]            @ a320
    str.n r4, [r0, #0]
    eor.w r1, r1, r12, ror #6       @ b030
    eor.w r4, r5, r8, ror #3        @ b230
    bic.w r5, r11, r4, ror #4       @ t130
    eor.w r5, r2, r5, ror #7        @ A130
    str.w r5, [r0, #128]
    bic.w r5, r2, r1, ror #31       @ t430
    eor.w lr, r6, lr, ror #8        @ b221
    bic.w r6, r1, r3, ror #26       @ t330
    eor.w r6, r6, r11, ror #8       @ A330
    str.w r6, [r0, #144]
    bic.w r2, r4, r2, ror #21       @ t030
    eor.w r1, r1, r2, ror #12       @ A030
    str.n r1, [r0, #120]
    bic.w r11, r3, r11, ror #14     @ t230
    eor.w r1, r11, r4, ror #18      @ A230
    str.w r1, [r0, #136]
    eor.w r11, r3, r5, ror #7       @ A430
    ldr.n r4, [r0, #100]            @ a100
    ldr.n r6, [r0, #92]             @ a431
    ldr.n r1, [r0, #116]            @ a311
    ldr.n r2, [r0, #20]             @ a041
    ldr.n r5, [sp, #24]             @ d01
    ldr.n r3, [r0, #84]             @ a031
    str.w r11, [r0, #152]
    eor.w r11, r4, r8, ror #21      @ b021
    bic.w r4, lr, r9, ror #17       @ t021
    eor.w r4, r11, r4, ror #1       @ A021
    str.n r4, [r0, #84]
    eor.w r6, r6, r12, ror #17      @ b321
    bic.w r4, r6, lr, ror #1        @ t121
    eor.w r4, r4, r9, ror #18       @ A121
    str.n r4, [r0, #92]
    eor.w r4, r1, r10, ror #17      @ b140
    eor.w r1, r5, r2, ror #11       @ b421
    bic.w r9, r9, r11, ror #14      @ t421
    eor.w r3, r5, r3, ror #29       @ b340
    bic.w r2, r1, r6, ror #29       @ t221
    bic.w r11, r11, r1, ror #3      @ t321
    eor.w r2, lr, r2, ror #2        @ A221
    str.n r2, [r0, #100]
    eor.w r1, r1, r9, ror #15       @ A421
    str.n r1, [r0, #116]
    eor.w r6, r6, r11               @ A321
    ldr.w r2, [r0, #68]             @ a421
    ldr.w r9, [r0, #160]            @ a001
    ldr.w r11, [r0, #168]           @ a140
    ldr.w lr, [r0, #184]            @ a130
    str.w r6, [r0, #108]
    eor.w r9, r9, r5, ror #22       @ b001
    eor.w r6, r11, r8, ror #20      @ b440
    bic.w r5, r6, r3, ror #23       @ t240
    eor.w r2, r2, r12, ror #8       @ b240
    eor.w r5, r2, r5, ror #7        @ A240
    str.w r5, [r0, #176]
    bic.w r5, r2, r4, ror #11       @ t040
    bic.w r2, r3, r2, ror #2        @ t140
    eor.w lr, lr, r8, ror #7        @ b311
    eor.w r2, r2, r4, ror #13       @ A140
    ldr.w r11, [r0, #192]           @ a200
    ldr.w r8, [sp, #16]             @ d20
    str.w r2, [r0, #168]
    eor.w r2, r11, r8, ror #12      @ b040
    bic.w r11, r2, r6, ror #31      @ t340
    eor.w r11, r3, r11, ror #10     @ A340
    str.w r11, [r0, #184]
    eor.w r11, r5, r2, ror #8       @ A040
    str.w r11, [r0, #160]
    bic.w r4, r4, r2, ror #29       @ t440
    eor.w r11, r6, r4, ror #4       @ A440
    ldr.n r3, [r0, #12]             @ a020
    ldr.n r6, [r0, #76]             @ a301
    ldr.n r4, [r0, #44]             @ a441
    ldr.n r2, [r0, #60]             @ a240
    ldr.w r5, [r0, #52]             @ a411
    str.w r11, [r0, #192]
    eor.w r3, r7, r3, ror #30       @ b211
    eor.w r11, r6, r10, ror #5      @ b011
    eor.w r4, r12, r4, ror #6       @ b401
    eor.w r6, r2, r8, ror #23       @ b411
    bic.w r2, r11, r6, ror #25      @ t311
    eor.w r2, lr, r2, ror #6        @ A311
    str.n r2, [r0, #68]
    bic.w r2, r6, lr, ror #1        @ t211
    eor.w r2, r3, r2, ror #1        @ A211
    str.n r2, [r0, #60]
    bic.w lr, lr, r3, ror #30       @ t111
    eor.w r5, r12, r5, ror #3       @ b111
    bic.w r2, r5, r11, ror #19      @ t411
    bic.w r3, r3, r5, ror #21       @ t011
    eor.w r3, r3, r11, ror #8       @ A011
    str.n r3, [r0, #44]
    eor.w r11, lr, r5, ror #19      @ A111
    str.w r11, [r0, #52]
    eor.w r3, r6, r2, ror #20       @ A411
    eor.w lr, r3, r1, ror #12       @ c41
    ldr.n r2, [r0, #96]             @ a220
    ldr.n r1, [r0, #36]             @ a330
    ldr.n r5, [sp, #8]              @ d30
    ldr.w r6, [r0, #28]             @ a111
    ldr.w r12, [sp, #12]            @ d11
    str.n r3, [r0, #76]
    eor.w r2, r8, r2, ror #1        @ b201
    eor.w r5, r1, r5, ror #5        @ b301
    bic.w r3, r4, r5, ror #16       @ t201
    eor.w r3, r2, r3, ror #23       @ A201
    str.n r3, [r0, #20]
    eor.w r3, r6, r12, ror #11      @ b101
    bic.w r6, r2, r3, ror #31       @ t001
    bic.w r2, r5, r2, ror #25       @ t101
    bic.w r1, r9, r4, ror #24       @ t301
    eor.w r6, r9, r6, ror #1        @ t001
    bic.w r9, r3, r9                @ t401
    eor.w r5, r1, r5, ror #8        @ A301
    str.n r5, [r0, #28]
    eor.w r1, r9, r4, ror #24       @ A401
    ldr.n r4, [sp]                  @ p
    ldr.w r5, [r0, #4]              @ a040
    ldr.w r9, [r4, #8]              @ iota
    str.n r1, [r0, #36]
    eor.w r6, r6, r9                @ A001
    str.n r6, [r0, #4]
    eor.w r6, r3, r2, ror #8        @ A101
    eor.w r9, r1, lr, ror #1        @ c41
    eor.w lr, r5, r7                @ b420
    ldr.n r1, [r0, #92]             @ A121
    ldr.n r2, [r0, #88]             @ a321
    ldr.n r3, [r0, #80]             @ a101
    ldr.n r4, [r0, #112]            @ a341
    ldr.w r5, [r0, #132]            @ a210
    str.n r6, [r0, #12]
    eor.w r1, r6, r1, ror #10       @ c11
    eor.w r6, r8, r5, ror #11       @ b120
    eor.w r2, r10, r2, ror #5       @ b220
    eor.w r5, r1, r11, ror #2       @ c11
    eor.w r11, r12, r3, ror #9      @ b020
    bic.w r3, r6, r11, ror #13      @ t420
    eor.w r10, r4, r10, ror #26     @ b431
    eor.w r4, r3, lr, ror #5        @ A420
    ldr.n r1, [r0, #104]            @ a430
    ldr.n r3, [sp, #4]              @ d40
    str.n r4, [r0, #112]
    eor.w r4, r1, r3, ror #17       @ b320
    bic.w r1, r11, lr, ror #24      @ t320
    eor.w r1, r1, r4, ror #10       @ A320
    str.n r1, [r0, #104]
    bic.w r1, r4, r2, ror #4        @ t120
    eor.w r1, r1, r6, ror #9        @ A120
    str.n r1, [r0, #88]
    bic.w r6, r2, r6, ror #5        @ t020
    eor.w r1, r11, r6, ror #14      @ A020
    str.n r1, [r0, #80]
    bic.w r6, lr, r4, ror #18       @ t220
    eor.w r2, r2, r6, ror #10       @ A220
    ldr.n r4, [r0, #48]             @ a230
    ldr.n r1, [r0, #124]            @ a021
    ldr.n r6, [sp, #24]             @ d01
    ldr.w lr, [r0, #156]            @ a121
    ldr.w r11, [r0, #140]           @ a030
    str.w r2, [r0, #96]
    eor.w r8, r8, r4, ror #5        @ b331
    eor.w r2, r6, r1, ror #10       @ b210
    eor.w r4, lr, r12, ror #5       @ b231
    bic.w lr, r10, r8, ror #10      @ t231
    eor.w lr, lr, r4, ror #18       @ A231
    eor.w r11, r7, r11, ror #17     @ b341
    ldr.w r7, [r0, #196]            @ a011
    ldr.w r1, [r0, #148]            @ a400
    str.w lr, [r0, #140]
    eor.w r7, r6, r7, ror #9        @ b131
    bic.w lr, r8, r4, ror #8        @ t131
    eor.w r1, r1, r3, ror #6        @ b031
    bic.w r4, r4, r7, ror #13       @ t031
    eor.w r4, r1, r4, ror #11       @ A031
    str.n r4, [r0, #124]
    bic.w r6, r7, r1, ror #8        @ t431
    eor.w lr, r7, lr, ror #11       @ A131
    str.w lr, [r0, #132]
    eor.w r7, r6, r10, ror #1       @ A431
    eor.w r9, r9, r7, ror #4        @ c41
    eor.w lr, r5, lr, ror #4        @ c11
    bic.w r10, r1, r10, ror #25     @ t331
    ldr.n r5, [r0, #44]             @ A011
    ldr.w r6, [r0, #84]             @ A021
    ldr.w r1, [r0, #188]            @ a420
    str.w r7, [r0, #156]
    eor.w r7, r5, r4, ror #12       @ c01
    eor.w r10, r10, r8, ror #3      @ A331
    eor.w r4, r7, r6, ror #10       @ c01
    eor.w r6, r1, r3, ror #2        @ b241
    ldr.n r7, [r0, #68]             @ A311
    ldr.n r3, [r0, #108]            @ A321
    ldr.w r5, [sp, #8]              @ d30
    ldr.w r1, [r0, #172]            @ a141
    ldr.w r8, [r0, #180]            @ a310
    str.w r10, [r0, #148]
    eor.w r7, r7, r3, ror #8        @ c31
    eor.w r3, r12, r1, ror #4       @ b441
    bic.w r1, r3, r11, ror #13      @ t241
    eor.w r8, r8, r5, ror #5        @ b141
    bic.w r5, r11, r6, ror #29      @ t141
    eor.w r5, r5, r8, ror #10       @ A141
    str.w r5, [r0, #172]
    eor.w r10, r7, r10, ror #10     @ c31
    eor.w r7, lr, r5, ror #13       @ c11
    eor.w lr, r1, r6, ror #10       @ A241
    ldr.w r1, [sp, #20]             @ d21
    ldr.w r5, [r0, #164]            @ a201
    str.w lr, [r0, #180]
    eor.w r5, r1, r5, ror #26       @ b041
    bic.w r6, r6, r8, ror #13       @ t041
    bic.w r8, r8, r5, ror #9        @ t441
    eor.w r8, r3, r8, ror #23       @ A441
    str.w r8, [r0, #196]
    eor.w r9, r9, r8                @ c41
    bic.w r8, r5, r3                @ t341
    eor.w r3, r8, r11, ror #13      @ A341
    eor.w r11, r5, r6, ror #10      @ A041
    eor.w r8, r4, r11               @ c01
    ldr.n r5, [r0, #56]             @ a131
    ldr.n r6, [r0, #64]             @ a241
    ldr.w r4, [r0, #4]              @ A001
    str.w r11, [r0, #164]
    eor.w r11, r12, r5, ror #13     @ b310
    eor.w r12, r3, r10, ror #2      @ c31
    eor.w r6, r1, r6, ror #14       @ b410
    eor.w r10, r8, r4               @ c01
    ldr.w r1, [r0, #88]             @ A120
    ldr.w r5, [r0, #176]            @ A240
    ldr.w r4, [r0, #136]            @ A230
    ldr.w r8, [r0, #128]            @ A130
    str.w r3, [r0, #188]
    eor.w r4, r5, r4, ror #2        @ c20
    bic.w r5, r6, r11, ror #10      @ t210
    eor.w r3, r5, r2, ror #20       @ A210
    eor.w r8, r1, r8, ror #2        @ c10
    eor.w r4, r3, r4, ror #3        @ c20
    ldr.n r5, [r0, #96]             @ A220
    ldr.n r1, [r0, #16]             @ A200
    str.n r3, [r0, #56]
    eor.w r4, r4, r5, ror #14       @ c20
    eor.w r1, r4, r1, ror #9        @ c20
    eor.w r4, r1, r9, ror #31       @ D30
    ldr.n r5, [r0, #8]              @ A100
    ldr.n r3, [r0, #28]             @ A301
    str.n r4, [sp, #16]
    eor.w r5, r5, r8, ror #10       @ c10
    eor.w r1, r10, r1               @ D11
    eor.w r12, r12, r3              @ c31
    ldr.n r4, [r0, #72]             @ a410
    ldr.n r3, [sp, #4]              @ d40
    ldr.w r8, [r0, #168]            @ A140
    str.n r1, [sp, #4]
    eor.w r5, r5, r8, ror #1        @ c10
    eor.w r8, r3, r4, ror #2        @ b110
    bic.w r3, r11, r2, ror #10      @ t110
    eor.w r3, r3, r8, ror #11       @ A110
    eor.w r4, r5, r3, ror #10       @ c10
    eor.w r1, r9, r4                @ D01
    str.n r1, [sp, #24]
    eor.w r1, r4, r12, ror #31      @ D20
    bic.w r9, r2, r8, ror #1        @ t010
    ldr.n r4, [r0, #40]             @ a300
    ldr.n r5, [sp, #8]              @ d30
    ldr.n r2, [r0, #60]             @ A211
    str.n r1, [sp, #20]
    eor.w r5, r5, r4, ror #9        @ b010
    bic.w r4, r8, r5, ror #20       @ t410
    eor.w lr, r2, lr                @ c21
    bic.w r1, r5, r6, ror #23       @ t310
    eor.w r2, r5, r9, ror #11       @ A010
    eor.w r11, r1, r11, ror #1      @ A310
    eor.w r5, r6, r4, ror #21       @ A410
    ldr.n r6, [r0, #24]             @ A300
    ldr.n r1, [r0, #20]             @ A201
    ldr.w r4, [r0, #112]            @ A420
    ldr.w r8, [r0, #184]            @ A340
    ldr.w r9, [r0, #144]            @ A330
    str.n r5, [r0, #72]
    eor.w r6, r6, r8                @ c30
    eor.w r8, lr, r1, ror #1        @ c21
    eor.w r9, r6, r9, ror #10       @ c30
    ldr.n r6, [r0, #32]             @ A400
    ldr.w r1, [r0, #104]            @ A320
    ldr.w lr, [r0, #152]            @ A430
    str.w r11, [r0, #64]
    eor.w r6, r6, r4, ror #19       @ c40
    eor.w r11, r9, r11, ror #8      @ c30
    eor.w r9, r1, r11, ror #1       @ c30
    eor.w r11, r9, r10, ror #31     @ D40
    eor.w lr, r6, lr, ror #5        @ c40
    eor.w r10, lr, r5               @ c40
    ldr.n r1, [r0, #120]            @ A030
    ldr.n r6, [r0, #80]             @ A020
    ldr.w r4, [r0, #100]            @ A221
    ldr.w r5, [r0, #160]            @ A040
    str.w r11, [sp, #12]
    eor.w lr, r5, r1, ror #8        @ c00
    eor.w lr, r6, lr, ror #3        @ c00
    eor.w r8, r8, r4, ror #11       @ c21
    ldr.w r1, [r0, #0]              @ A000
    ldr.w r6, [r0, #192]            @ A440
    ldr.w r5, [r0, #140]            @ A231
    eor.w r10, r10, r6, ror #10     @ c40
    eor.w r9, r7, r9                @ D21
    str.w r9, [sp, #8]
    eor.w r8, r8, r5, ror #5        @ c21
    eor.w r7, r10, r7, ror #31      @ D00
    eor.w lr, lr, r2, ror #9        @ c00
    eor.w lr, lr, r1                @ c00
    eor.w r12, r12, lr              @ D41
    eor.w r10, r8, r10              @ D31
    eor.w r8, lr, r8, ror #31       @ D10

/* Rounds 2, 4 .. 22. */
    eor.w r1, r7, r1                @ b000
    eor.w r3, r8, r3, ror #10       @ b100
    bic.w lr, r3, r1, ror #22       @ t400
    eor.w r11, r11, r6, ror #10     @ b400
    eor.w r6, r11, lr, ror #17      @ A400
    eor.w r4, r9, r4, ror #11       @ b200
    eor.w lr, r9, r5, ror #5        @ b330
    ldr.w r5, [r0, #148]            @ a331
    str.w r6, [r0, #148]
    eor.w r5, r10, r5, ror #12      @ b300
    bic.w r6, r1, r11, ror #25      @ t300
    eor.w r6, r6, r5, ror #21       @ A300
    str.n r6, [r0, #40]
    bic.w r6, r4, r3                @ t000
    eor.w r2, r7, r2, ror #9        @ b130
    bic.w r11, r11, r5, ror #28     @ t200
    eor.w r11, r4, r11, ror #15     @ A200
    str.w r11, [r0, #192]
    eor.w r1, r6, r1, ror #22       @ t000
    bic.w r6, r5, r4, ror #21       @ t100
    eor.w r3, r3, r6, ror #11       @ A100
    ldr.n r5, [sp]                  @ p
    ldr.n r4, [r0, #60]             @ a211
    ldr.n r6, [sp, #16]             @ d30
    ldr.w r11, [r0, #184]           @ a340
    ldr.w r5, [r5, #12]             @ iota
    str.n r3, [r0, #100]
    eor.w r9, r9, r4                @ b121
    eor.w r5, r1, r5, ror #22       @ A000
    eor.w r11, r6, r11, ror #1      @ b430
    ldr.n r3, [r0, #36]             @ a401
    ldr.n r4, [r0, #88]             @ a120
    ldr.n r1, [r0, #104]            @ a320
    str.n r5, [r0, #0]
    eor.w r5, r12, r3               @ b030
    eor.w r4, r8, r4, ror #10       @ b230
    bic.w r3, lr, r4, ror #3        @ t130
    eor.w r3, r3, r2, ror #22       @ A130
    str.w r3, [r0, #184]
    bic.w r3, r2, r5, ror #4        @ t430
    eor.w r1, r6, r1                @ b221
    bic.w r6, r5, r11, ror #18      @ t330
    eor.w r6, r6, lr, ror #6        @ A330
    str.n r6, [r0, #36]
    bic.w r2, r4, r2, ror #19       @ t030
    eor.w r5, r5, r2, ror #9        @ A030
    str.w r5, [r0, #140]
    bic.w r2, r11, lr, ror #20      @ t230
    eor.w r4, r4, r2, ror #9        @ A230
    str.n r4, [r0, #48]
    eor.w r6, r3, r11, ror #22      @ A430
    ldr.n r3, [r0, #8]              @ a100
    ldr.n r4, [r0, #68]             @ a311
    ldr.n r2, [r0, #124]            @ a031
    ldr.w r5, [r0, #156]            @ a431
    ldr.w lr, [r0, #164]            @ a041
    ldr.w r11, [sp, #24]            @ d01
    str.n r6, [r0, #104]
    eor.w r6, r8, r3                @ b021
    bic.w r3, r1, r9, ror #9        @ t021
    eor.w r3, r6, r3, ror #20       @ A021
    str.n r3, [r0, #124]
    eor.w r5, r12, r5, ror #4       @ b321
    bic.w r3, r5, r1, ror #24       @ t121
    eor.w r3, r3, r9, ror #1        @ A121
    str.w r3, [r0, #156]
    eor.w r4, r10, r4, ror #2       @ b140
    eor.w r3, r11, lr               @ b421
    bic.w lr, r9, r6, ror #3        @ t421
    eor.w r9, r11, r2, ror #12      @ b340
    bic.w r2, r3, r5, ror #5        @ t221
    bic.w r6, r6, r3, ror #23       @ t321
    eor.w r2, r1, r2, ror #3        @ A221
    str.n r2, [r0, #8]
    eor.w r1, r3, lr, ror #6        @ A421
    str.n r1, [r0, #68]
    eor.w r3, r6, r5, ror #28       @ A321
    ldr.n r5, [r0, #4]              @ a001
    ldr.n r2, [r0, #116]            @ a421
    ldr.w r6, [r0, #168]            @ a140
    ldr.w lr, [r0, #128]            @ a130
    str.n r3, [r0, #88]
    eor.w r11, r11, r5              @ b001
    eor.w r5, r8, r6, ror #1        @ b440
    bic.w r3, r5, r9, ror #12       @ t240
    eor.w r2, r12, r2, ror #13      @ b240
    eor.w r3, r3, r2, ror #13       @ A240
    str.n r3, [r0, #60]
    bic.w r3, r2, r4, ror #24       @ t040
    bic.w r2, r9, r2, ror #1        @ t140
    eor.w r8, r8, lr, ror #12       @ b311
    eor.w r2, r2, r4, ror #25       @ A140
    ldr.w r6, [r0, #16]             @ a200
    ldr.w lr, [sp, #20]             @ d20
    str.w r2, [r0, #168]
    eor.w r2, lr, r6, ror #9        @ b040
    bic.w r6, r2, r5, ror #30       @ t340
    eor.w r6, r6, r9, ror #10       @ A340
    str.w r6, [r0, #128]
    eor.w r3, r2, r3, ror #11       @ A040
    str.n r3, [r0, #4]
    bic.w r3, r4, r2, ror #29       @ t440
    eor.w r3, r3, r5, ror #27       @ A440
    ldr.n r4, [r0, #80]             @ a020
    ldr.n r2, [r0, #28]             @ a301
    ldr.n r5, [r0, #76]             @ a411
    ldr.w r9, [r0, #196]            @ a441
    ldr.w r6, [r0, #176]            @ a240
    str.n r3, [r0, #16]
    eor.w r3, r7, r4                @ b211
    eor.w r4, r10, r2               @ b011
    eor.w r9, r12, r9               @ b401
    eor.w r2, lr, r6, ror #3        @ b411
    bic.w r6, r4, r2, ror #16       @ t311
    eor.w r6, r8, r6, ror #8        @ A311
    str.n r6, [r0, #116]
    bic.w r6, r2, r8, ror #8        @ t211
    eor.w r6, r6, r3, ror #29       @ A211
    str.w r6, [r0, #176]
    bic.w r8, r8, r3, ror #21       @ t111
    eor.w r12, r12, r5, ror #1      @ b111
    bic.w r5, r12, r4, ror #28      @ t411
    bic.w r3, r3, r12, ror #23      @ t011
    eor.w r6, r3, r4, ror #19       @ A011
    str.w r6, [r0, #196]
    eor.w r6, r12, r8, ror #20      @ A111
    str.n r6, [r0, #28]
    eor.w r2, r2, r5, ror #20       @ A411
    eor.w r8, r2, r1, ror #21       @ c41
    ldr.n r3, [r0, #96]             @ a220
    ldr.n r5, [sp, #16]             @ d30
    ldr.n r1, [r0, #52]             @ a111
    ldr.w r4, [r0, #144]            @ a330
    ldr.w r12, [sp, #4]             @ d11
    str.n r2, [r0, #52]
    eor.w r3, lr, r3, ror #14       @ b201
    eor.w r5, r5, r4, ror #11       @ b301
    bic.w r2, r9, r5, ror #29       @ t201
    eor.w r4, r2, r3, ror #18       @ A201
    str.w r4, [r0, #164]
    eor.w r4, r12, r1, ror #2       @ b101
    bic.w r1, r3, r4, ror #31       @ t001
    bic.w r2, r5, r3, ror #21       @ t101
    bic.w r3, r11, r9, ror #25      @ t301
    eor.w r1, r11, r1, ror #11      @ t001
    bic.w r11, r4, r11, ror #22     @ t401
    eor.w r5, r5, r3, ror #10       @ A301
    str.n r5, [r0, #76]
    eor.w r9, r9, r11, ror #17      @ A401
    ldr.w r3, [sp]                  @ p
    ldr.w r11, [r0, #160]           @ a040
    ldr.w r5, [r3, #16]!            @ iota
    str.n r3, [sp]
    str.w r9, [r0, #144]
    cmp.w r5, #0x8000               @ only in round 22
    eor.w r3, r1, r5                @ A001
    str.w r3, [r0, #160]
    eor.w r1, r4, r2, ror #12       @ A101
    eor.w r9, r8, r9, ror #23       @ c41
    eor.w r8, r7, r11, ror #3       @ b420
    ldr.n r3, [r0, #56]             @ a210
    ldr.n r2, [r0, #108]            @ a321
    ldr.n r4, [r0, #12]             @ a101
    ldr.w r11, [r0, #156]           @ A121
    ldr.w r5, [r0, #188]            @ a341
    str.n r1, [r0, #80]
    eor.w r11, r11, r1, ror #14     @ c11
    eor.w r1, lr, r3                @ b120
    eor.w r3, r10, r2, ror #10      @ b220
    eor.w r11, r6, r11, ror #6      @ c11
    eor.w r4, r12, r4               @ b020
    bic.w r6, r1, r4, ror #2        @ t420
    eor.w r10, r10, r5              @ b431
    eor.w r2, r6, r8, ror #26       @ A420
    ldr.n r6, [sp, #12]             @ d40
    ldr.w r5, [r0, #152]            @ a430
    str.w r2, [r0, #188]
    eor.w r2, r6, r5, ror #5        @ b320
    bic.w r5, r4, r8, ror #24       @ t320
    eor.w r5, r5, r2, ror #29       @ A320
    str.w r5, [r0, #152]
    bic.w r5, r2, r3, ror #23       @ t120
    eor.w r5, r5, r1, ror #1        @ A120
    str.n r5, [r0, #108]
    bic.w r1, r3, r1, ror #10       @ t020
    eor.w r1, r4, r1, ror #20       @ A020
    str.n r1, [r0, #12]
    bic.w r1, r8, r2, ror #5        @ t220
    eor.w r5, r1, r3, ror #28       @ A220
    ldr.n r4, [r0, #84]             @ a021
    ldr.n r3, [sp, #24]             @ d01
    ldr.n r1, [r0, #92]             @ a121
    ldr.n r2, [r0, #120]            @ a030
    ldr.w r8, [r0, #136]            @ a230
    str.n r5, [r0, #96]
    eor.w r5, lr, r8, ror #5        @ b331
    eor.w r8, r3, r4, ror #10       @ b210
    eor.w r1, r12, r1, ror #10      @ b231
    bic.w lr, r10, r5, ror #21      @ t231
    eor.w r4, r1, lr, ror #9        @ A231
    eor.w lr, r7, r2, ror #11       @ b341
    ldr.n r2, [r0, #44]             @ a011
    ldr.n r7, [r0, #32]             @ a400
    str.n r4, [r0, #32]
    eor.w r4, r3, r2                @ b131
    bic.w r2, r5, r1, ror #2        @ t131
    eor.w r3, r6, r7                @ b031
    bic.w r1, r1, r4, ror #19       @ t031
    eor.w r1, r3, r1, ror #8        @ A031
    str.n r1, [r0, #84]
    bic.w r7, r4, r3, ror #5        @ t431
    eor.w r4, r4, r2, ror #11       @ A131
    str.n r4, [r0, #56]
    eor.w r2, r7, r10, ror #22      @ A431
    eor.w r9, r9, r2, ror #12       @ c41
    eor.w r4, r4, r11, ror #8       @ c11
    bic.w r10, r3, r10, ror #17     @ t331
    ldr.n r7, [r0, #124]            @ A021
    ldr.n r3, [r0, #112]            @ a420
    ldr.w r11, [r0, #196]           @ A011
    str.n r2, [r0, #92]
    eor.w r11, r11, r1, ror #20     @ c01
    eor.w r2, r5, r10, ror #26      @ A331
    eor.w r11, r11, r7, ror #1      @ c01
    eor.w r10, r6, r3, ror #19      @ b241
    ldr.n r6, [r0, #116]            @ A311
    ldr.n r3, [r0, #88]             @ A321
    ldr.n r1, [r0, #64]             @ a310
    ldr.w r7, [sp, #16]             @ d30
    ldr.w r5, [r0, #172]            @ a141
    str.n r2, [r0, #120]
    eor.w r6, r6, r3, ror #22       @ c31
    eor.w r3, r12, r5, ror #13      @ b441
    bic.w r5, r3, lr, ror #13       @ t241
    eor.w r1, r7, r1, ror #9        @ b141
    bic.w r7, lr, r10, ror #1       @ t141
    eor.w r7, r1, r7, ror #7        @ A141
    str.w r7, [r0, #172]
    eor.w r6, r6, r2, ror #15       @ c31
    eor.w r7, r4, r7, ror #23       @ c11
    eor.w r5, r10, r5, ror #18      @ A241
    ldr.n r4, [r0, #20]             @ a201
    ldr.n r2, [sp, #8]              @ d21
    str.n r5, [r0, #64]
    eor.w r4, r2, r4, ror #1        @ b041
    bic.w r10, r10, r1, ror #24     @ t041
    bic.w r1, r1, r4, ror #28       @ t441
    eor.w r1, r1, r3, ror #26       @ A441
    str.w r1, [r0, #44]
    eor.w r9, r9, r1, ror #3        @ c41
    bic.w r1, r4, r3, ror #30       @ t341
    eor.w r3, r1, lr, ror #11       @ A341
    eor.w r4, r4, r10, ror #12      @ A041
    eor.w lr, r4, r11, ror #30      @ c01
    ldr.w r11, [r0, #132]           @ a131
    ldr.w r10, [r0, #180]           @ a241
    ldr.w r1, [r0, #160]            @ A001
    str.n r4, [r0, #20]
    eor.w r11, r12, r11, ror #4     @ b310
    eor.w r6, r3, r6, ror #9        @ c31
    eor.w r10, r2, r10              @ b410
    eor.w lr, lr, r1, ror #31       @ c01
    ldr.n r2, [r0, #60]             @ A240
    ldr.n r1, [r0, #48]             @ A230
    ldr.n r4, [r0, #108]            @ A120
    ldr.w r12, [r0, #184]           @ A130
    str.n r3, [r0, #112]
    eor.w r1, r1, r2, ror #4        @ c20
    bic.w r3, r10, r11, ror #8      @ t210
    eor.w r2, r3, r8, ror #29       @ A210
    eor.w r12, r4, r12, ror #28     @ c10
    eor.w r3, r1, r2, ror #6        @ c20
    ldr.n r4, [r0, #96]             @ A220
    ldr.w r1, [r0, #192]            @ A200
    str.w r2, [r0, #132]
    eor.w r4, r4, r3, ror #4        @ c20
    eor.w r3, r4, r1, ror #19       @ c20
    eor.w r2, r3, r9, ror #10       @ D30
    ldr.n r4, [r0, #100]            @ A100
    ldr.n r1, [r0, #76]             @ A301
    str.n r2, [sp, #8]
    eor.w r2, r12, r4, ror #14      @ c10
    eor.w r4, lr, r3, ror #22       @ D11
    eor.w r12, r1, r6, ror #11      @ c31
    ldr.n r3, [r0, #72]             @ a410
    ldr.w r6, [sp, #12]             @ d40
    ldr.w r1, [r0, #168]            @ A140
    str.n r4, [sp, #12]
    eor.w r2, r2, r1, ror #15       @ c10
    eor.w r1, r6, r3                @ b110
    bic.w r6, r11, r8, ror #21      @ t110
    eor.w r3, r1, r6, ror #19       @ A110
    eor.w r6, r3, r2, ror #6        @ c10
    eor.w r4, r6, r9, ror #12       @ D01
    str.n r4, [sp, #24]
    eor.w r4, r6, r12, ror #31      @ D20
    bic.w r9, r8, r1, ror #24       @ t010
    ldr.n r2, [r0, #24]             @ a300
    ldr.n r6, [sp, #16]             @ d30
    ldr.w r8, [r0, #176]            @ A211
    str.n r4, [sp, #16]
    eor.w r6, r6, r2, ror #1        @ b010
    bic.w r1, r1, r6, ror #28       @ t410
    eor.w r8, r8, r5, ror #11       @ c21
    bic.w r4, r6, r10, ror #15      @ t310
    eor.w r2, r9, r6, ror #20       @ A010
    eor.w r4, r4, r11, ror #23      @ A310
    eor.w r6, r10, r1, ror #21      @ A410
    ldr.n r1, [r0, #40]             @ A300
    ldr.w r5, [r0, #36]             @ A330
    ldr.w r9, [r0, #128]            @ A340
    ldr.w r10, [r0, #164]           @ A201
    ldr.w r11, [r0, #188]           @ A420
    str.n r6, [r0, #72]
    eor.w r9, r1, r9, ror #1        @ c30
    eor.w r1, r10, r8, ror #9       @ c21
    eor.w r9, r5, r9, ror #14       @ c30
    ldr.n r5, [r0, #104]            @ A430
    ldr.w r8, [r0, #148]            @ A400
    ldr.w r10, [r0, #152]           @ A320
    str.w r4, [r0, #180]
    eor.w r8, r8, r11, ror #4       @ c40
    eor.w r11, r4, r9               @ c30
    eor.w r9, r10, r11, ror #19     @ c30
    eor.w r11, r9, lr, ror #1       @ D40
    eor.w r8, r5, r8, ror #11       @ c40
    eor.w r10, r6, r8, ror #13      @ c40
    ldr.n r5, [r0, #4]              @ A040
    ldr.n r6, [r0, #12]             @ A020
    ldr.w r4, [r0, #8]              @ A221
    ldr.w r8, [r0, #140]            @ A030
    str.w r11, [sp, #4]
    eor.w r8, r8, r5, ror #15       @ c00
    eor.w r8, r6, r8, ror #19       @ c00
    eor.w lr, r4, r1, ror #5        @ c21
    ldr.n r6, [r0, #16]             @ A440
    ldr.n r5, [r0, #32]             @ A231
    ldr.w r1, [r0, #0]              @ A000
    eor.w r10, r10, r6, ror #3      @ c40
    eor.w r9, r9, r7, ror #15       @ D21
    str.w r9, [sp, #20]
    eor.w lr, r5, lr, ror #25       @ c21
    eor.w r7, r10, r7, ror #12      @ D00
    eor.w r8, r8, r2, ror #31       @ c00
    eor.w r8, r8, r1, ror #11       @ c00
    eor.w r12, r8, r12, ror #23     @ D41
    eor.w r10, lr, r10, ror #6      @ D31
    eor.w r8, r8, lr, ror #27       @ D10
    bne.w .Ltwo_rounds

/* Round 23, whose output owes no rotations. */
    eor.w r1, r7, r1, ror #9        @ b000
    ror.w r1, r1, #1
    eor.w lr, r3, r8, ror #9        @ b100
    bic.w r3, lr, r1                @ t400
    eor.w r6, r11, r6, ror #5       @ b400
    eor.w r3, r3, r6, ror #24       @ A400
    eor.w r4, r9, r4, ror #21       @ b200
    ror.w r4, r4, #9
    eor.w r11, r5, r9, ror #4       @ b330
    ldr.n r5, [r0, #120]            @ a331
    str.n r3, [r0, #32]
    eor.w r5, r5, r10, ror #2       @ b300
    bic.w r3, r1, r6, ror #24       @ t300
    eor.w r3, r3, r5, ror #14       @ A300
    str.n r3, [r0, #24]
    bic.w r3, r4, lr                @ t000
    eor.w r2, r2, r7, ror #3        @ b130
    ror.w r2, r2, #12
    bic.w r6, r6, r5, ror #22       @ t200
    eor.w r6, r4, r6, ror #24       @ A200
    str.n r6, [r0, #16]
    eor.w r1, r1, r3                @ t000
    bic.w r5, r5, r4, ror #18       @ t100
    eor.w r4, lr, r5, ror #14       @ A100
    ldr.n r3, [sp]                  @ p
    ldr.n r6, [sp, #8]              @ d30
    ldr.w lr, [r0, #176]            @ a211
    ldr.w r5, [r0, #128]            @ a340
    str.w r4, [r0, #8]
    ldr.w r4, [r3, #4]              @ iota
    eor.w r9, r9, lr, ror #3        @ b121
    ror.w r9, r9, #28
    eor.w r4, r1, r4                @ A000
    eor.w r3, r5, r6, ror #22       @ b430
    ldr.w r5, [r0, #108]            @ a120
    ldr.w lr, [r0, #144]            @ a401
    ldr.w r1, [r0, #152]            @ a320
    str.n r4, [r0, #0]
    eor.w r4, lr, r12, ror #6       @ b030
    ror.w r4, r4, #11
    eor.w lr, r5, r8, ror #3        @ b230
    ror.w lr, lr, #23
    bic.w r5, r11, lr, ror #13      @ t130
    eor.w r5, r2, r5, ror #19       @ A130
    str.w r5, [r0, #128]
    bic.w r5, r2, r4                @ t430
    eor.w r6, r6, r1, ror #8        @ b221
    ror.w r6, r6, #11
    bic.w r1, r4, r3, ror #5        @ t330
    eor.w r1, r1, r11, ror #19      @ A330
    str.w r1, [r0, #144]
    bic.w r2, lr, r2                @ t030
    eor.w r1, r4, r2                @ A030
    str.n r1, [r0, #120]
    bic.w r4, r3, r11, ror #14      @ t230
    eor.w lr, lr, r4, ror #5        @ A230
    str.w lr, [r0, #136]
    eor.w lr, r5, r3, ror #5        @ A430
    ldr.n r5, [r0, #100]            @ a100
    ldr.n r1, [r0, #92]             @ a431
    ldr.n r2, [r0, #116]            @ a311
    ldr.n r3, [r0, #20]             @ a041
    ldr.w r4, [r0, #84]             @ a031
    ldr.w r11, [sp, #24]            @ d01
    str.w lr, [r0, #152]
    eor.w lr, r5, r8, ror #21       @ b021
    ror.w lr, lr, #10
    bic.w r5, r6, r9                @ t021
    eor.w r5, lr, r5                @ A021
    str.n r5, [r0, #84]
    eor.w r1, r1, r12, ror #17      @ b321
    bic.w r5, r1, r6, ror #22       @ t121
    eor.w r5, r9, r5, ror #10       @ A121
    str.n r5, [r0, #92]
    eor.w r5, r2, r10, ror #17      @ b140
    ror.w r5, r5, #14
    eor.w r2, r11, r3, ror #11      @ b421
    bic.w r3, r9, lr                @ t421
    eor.w r4, r11, r4, ror #29      @ b340
    bic.w r9, r2, r1, ror #29       @ t221
    bic.w lr, lr, r2, ror #13       @ t321
    eor.w r6, r6, r9, ror #13       @ A221
    str.n r6, [r0, #100]
    eor.w r3, r3, r2, ror #13       @ A421
    str.n r3, [r0, #116]
    eor.w r6, lr, r1, ror #10       @ A321
    ldr.w r1, [r0, #68]             @ a421
    ldr.w r9, [r0, #160]            @ a001
    ldr.w r3, [r0, #168]            @ a140
    ldr.w lr, [r0, #184]            @ a130
    ldr.w r2, [r0, #192]            @ a200
    str.w r6, [r0, #108]
    eor.w r9, r9, r11, ror #22      @ b001
    eor.w r6, r3, r8, ror #20       @ b440
    bic.w r3, r6, r4, ror #23       @ t240
    eor.w r1, r1, r12, ror #8       @ b240
    ror.w r1, r1, #3
    eor.w r3, r1, r3, ror #10       @ A240
    str.w r3, [r0, #176]
    bic.w r3, r1, r5                @ t040
    bic.w r1, r4, r1, ror #31       @ t140
    eor.w r8, lr, r8, ror #7        @ b311
    eor.w r1, r5, r1, ror #1        @ A140
    ldr.w lr, [sp, #16]             @ d20
    str.w r1, [r0, #168]
    eor.w r1, r2, lr, ror #12       @ b040
    ror.w r1, r1, #11
    bic.w r2, r1, r6, ror #10       @ t340
    eor.w r4, r2, r4, ror #1        @ A340
    str.w r4, [r0, #184]
    eor.w r4, r1, r3                @ A040
    str.w r4, [r0, #160]
    bic.w r2, r5, r1                @ t440
    eor.w r5, r2, r6, ror #10       @ A440
    ldr.n r1, [r0, #12]             @ a020
    ldr.n r3, [r0, #76]             @ a301
    ldr.n r2, [r0, #44]             @ a441
    ldr.n r4, [r0, #60]             @ a240
    ldr.w r6, [r0, #52]             @ a411
    str.w r5, [r0, #192]
    eor.w r5, r7, r1, ror #30       @ b211
    eor.w r3, r3, r10, ror #5       @ b011
    ror.w r3, r3, #8
    eor.w r2, r12, r2, ror #6       @ b401
    eor.w r1, r4, lr, ror #23       @ b411
    bic.w r4, r3, r1, ror #1        @ t311
    eor.w r4, r4, r8, ror #2        @ A311
    str.n r4, [r0, #68]
    bic.w r4, r1, r8, ror #1        @ t211
    eor.w r4, r5, r4, ror #1        @ A211
    str.n r4, [r0, #60]
    bic.w r8, r8, r5, ror #30       @ t111
    eor.w r6, r12, r6, ror #3       @ b111
    ror.w r6, r6, #21
    bic.w r12, r6, r3               @ t411
    bic.w r5, r5, r6                @ t011
    eor.w r3, r3, r5                @ A011
    str.n r3, [r0, #44]
    eor.w r4, r6, r8, ror #2        @ A111
    str.n r4, [r0, #52]
    eor.w r6, r12, r1, ror #1       @ A411
    ldr.n r1, [r0, #96]             @ a220
    ldr.n r5, [r0, #36]             @ a330
    ldr.w r3, [r0, #28]             @ a111
    ldr.w r12, [sp, #8]             @ d30
    ldr.w r8, [sp, #12]             @ d11
    str.n r6, [r0, #76]
    eor.w r4, lr, r1, ror #1        @ b201
    ror.w r4, r4, #1
    eor.w r1, r5, r12, ror #5       @ b301
    bic.w r5, r2, r1, ror #16       @ t201
    eor.w r5, r4, r5, ror #24       @ A201
    str.n r5, [r0, #20]
    eor.w r3, r3, r8, ror #11       @ b101
    bic.w r6, r4, r3                @ t001
    bic.w r5, r1, r4, ror #24       @ t101
    bic.w r4, r9, r2, ror #24       @ t301
    eor.w r6, r9, r6                @ t001
    bic.w r9, r3, r9                @ t401
    eor.w r4, r4, r1, ror #8        @ A301
    str.n r4, [r0, #28]
    eor.w r2, r9, r2, ror #24       @ A401
    ldr.n r1, [sp]                  @ p
    ldr.w r4, [r0, #4]              @ a040
    ldr.w r9, [r0, #132]            @ a210
    str.w r2, [r0, #36]
    ldr.w r2, [r1, #8]              @ iota
    eor.w r6, r6, r2                @ A001
    str.n r6, [r0, #4]
    eor.w r1, r3, r5, ror #8        @ A101
    eor.w r6, r4, r7                @ b420
    ldr.n r3, [r0, #88]             @ a321
    ldr.n r4, [r0, #80]             @ a101
    ldr.n r2, [r0, #112]            @ a341
    ldr.n r5, [r0, #104]            @ a430
    str.n r1, [r0, #12]
    eor.w r1, lr, r9, ror #11       @ b120
    ror.w r1, r1, #19
    eor.w r9, r10, r3, ror #5       @ b220
    ror.w r9, r9, #14
    eor.w r3, r8, r4, ror #9        @ b020
    bic.w r4, r1, r3                @ t420
    eor.w r10, r2, r10, ror #26     @ b431
    eor.w r4, r4, r6, ror #24       @ A420
    ldr.n r2, [sp, #4]              @ d40
    str.n r4, [r0, #112]
    eor.w r5, r5, r2, ror #17       @ b320
    bic.w r4, r3, r6, ror #24       @ t320
    eor.w r4, r4, r5, ror #10       @ A320
    str.n r4, [r0, #104]
    bic.w r4, r5, r9, ror #22       @ t120
    eor.w r4, r1, r4, ror #10       @ A120
    str.n r4, [r0, #88]
    bic.w r4, r9, r1                @ t020
    eor.w r1, r3, r4                @ A020
    str.n r1, [r0, #80]
    bic.w r5, r6, r5, ror #18       @ t220
    eor.w r5, r9, r5, ror #24       @ A220
    ldr.n r4, [r0, #48]             @ a230
    ldr.w r3, [r0, #124]            @ a021
    ldr.w r9, [r0, #156]            @ a121
    ldr.w r6, [r0, #140]            @ a030
    ldr.w r1, [r0, #196]            @ a011
    str.w r5, [r0, #96]
    eor.w r5, lr, r4, ror #5        @ b331
    eor.w lr, r11, r3, ror #10      @ b210
    eor.w r3, r9, r8, ror #5        @ b231
    ror.w r3, r3, #23
    bic.w r9, r10, r5, ror #10      @ t231
    eor.w r4, r3, r9, ror #5        @ A231
    eor.w r9, r7, r6, ror #17       @ b341
    ldr.w r6, [r0, #148]            @ a400
    ldr.w r7, [r0, #188]            @ a420
    str.w r4, [r0, #140]
    eor.w r1, r11, r1, ror #9       @ b131
    ror.w r1, r1, #4
    bic.w r11, r5, r3, ror #17      @ t131
    eor.w r6, r6, r2, ror #6        @ b031
    ror.w r6, r6, #12
    bic.w r4, r3, r1                @ t031
    eor.w r3, r6, r4                @ A031
    str.n r3, [r0, #124]
    bic.w r3, r1, r6                @ t431
    eor.w r4, r1, r11, ror #15      @ A131
    str.w r4, [r0, #132]
    eor.w r11, r3, r10, ror #5      @ A431
    str.w r11, [r0, #156]
    bic.w r3, r6, r10, ror #5       @ t331
    eor.w r11, r3, r5, ror #15      @ A331
    eor.w r4, r7, r2, ror #2        @ b241
    ldr.n r6, [sp, #20]             @ d21
    ldr.w r5, [r0, #56]             @ a131
    ldr.w r1, [r0, #172]            @ a141
    ldr.w r3, [r0, #180]            @ a310
    ldr.w r7, [r0, #164]            @ a201
    str.w r11, [r0, #148]
    eor.w r10, r8, r1, ror #4       @ b441
    bic.w r11, r10, r9, ror #13     @ t241
    eor.w r3, r3, r12, ror #5       @ b141
    ror.w r3, r3, #23
    bic.w r1, r9, r4, ror #29       @ t141
    eor.w r1, r3, r1, ror #13       @ A141
    str.w r1, [r0, #172]
    eor.w r1, r11, r4, ror #10      @ A241
    str.w r1, [r0, #180]
    eor.w r7, r6, r7, ror #26       @ b041
    bic.w r11, r4, r3, ror #22      @ t041
    bic.w r4, r3, r7                @ t441
    eor.w r1, r10, r4               @ A441
    str.w r1, [r0, #196]
    bic.w r1, r7, r10               @ t341
    eor.w r9, r1, r9, ror #13       @ A341
    str.w r9, [r0, #188]
    eor.w r7, r7, r11, ror #10      @ A041
    ldr.n r1, [r0, #64]             @ a241
    ldr.n r3, [r0, #72]             @ a410
    ldr.w r4, [r0, #40]             @ a300
    str.w r7, [r0, #164]
    eor.w r8, r8, r5, ror #13       @ b310
    eor.w r1, r6, r1, ror #14       @ b410
    bic.w r9, r1, r8, ror #10       @ t210
    eor.w r5, r9, lr, ror #20       @ A210
    str.n r5, [r0, #56]
    eor.w r6, r2, r3, ror #2        @ b110
    ror.w r6, r6, #21
    bic.w r11, r8, lr, ror #10      @ t110
    eor.w r5, r6, r11, ror #10      @ A110
    str.n r5, [r0, #48]
    bic.w r9, lr, r6, ror #12       @ t010
    eor.w r4, r12, r4, ror #9       @ b010
    ror.w r4, r4, #9
    bic.w r6, r6, r4                @ t410
    bic.w r2, r4, r1                @ t310
    eor.w r7, r4, r9, ror #20       @ A010
    str.n r7, [r0, #40]
    eor.w r5, r2, r8, ror #10       @ A310
    str.n r5, [r0, #64]
    eor.w r4, r1, r6                @ A410
    str.w r4, [r0, #72]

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
    add sp, #28
    .cfi_adjust_cfa_offset -28
    pop {r4-r11, pc}
    keccak_end KeccakF1600_StatePermute
#endif

#if defined(__linux__) && defined(__ELF__)
    .section .note.GNU-stack, "", %progbits
#endif
