/* Written by `python -m tools.keccak`; do not edit. tools/keccak/rv32.py explains the method.
 *
 * void KeccakF1600_StatePermute(uint64_t *state)
 *
 * RV32. The even bits of lane (x, y) are the word at 8 (x + 5 y), and its odd bits follow. The
 * stack frame is 64 bytes, and holds only the caller's registers. */
#include "keccakf1600.h"

#ifdef KECCAKF1600_RV32
#include "keccakf1600_rv32.inc"

/* Interleaved. They stand apart, so that the code can be execute-only. */
    .section .rodata.keccak_round_constants, "a", @progbits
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
.Lround_constants_end:

keccak_function KeccakF1600_StatePermute, KECCAKF1600_SECTION
    addi sp, sp, -64
    .cfi_def_cfa_offset 64
    sw ra, 0(sp)
    .cfi_offset ra, -64
    sw s0, 4(sp)
    .cfi_offset s0, -60
    sw s1, 8(sp)
    .cfi_offset s1, -56
    sw s2, 12(sp)
    .cfi_offset s2, -52
    sw s3, 16(sp)
    .cfi_offset s3, -48
    sw s4, 20(sp)
    .cfi_offset s4, -44
    sw s5, 24(sp)
    .cfi_offset s5, -40
    sw s6, 28(sp)
    .cfi_offset s6, -36
    sw s7, 32(sp)
    .cfi_offset s7, -32
    sw s8, 36(sp)
    .cfi_offset s8, -28
    sw s9, 40(sp)
    .cfi_offset s9, -24
    sw s10, 44(sp)
    .cfi_offset s10, -20
    sw s11, 48(sp)
    .cfi_offset s11, -16
    lw s1, 0(a0)
    lw s0, 40(a0)
    xor s1, s1, s0
    lw s0, 80(a0)
    xor s1, s1, s0
    lw s0, 120(a0)
    xor s1, s1, s0
    lw s0, 160(a0)
    not s0, s0
    sw s0, 160(a0)
    xor s1, s1, s0
    lw s2, 8(a0)
    not s2, s2
    sw s2, 8(a0)
    lw s0, 48(a0)
    xor s2, s2, s0
    lw s0, 88(a0)
    xor s2, s2, s0
    lw s0, 128(a0)
    xor s2, s2, s0
    lw s0, 168(a0)
    xor s2, s2, s0
    lw s3, 16(a0)
    not s3, s3
    sw s3, 16(a0)
    lw s0, 56(a0)
    xor s3, s3, s0
    lw s0, 96(a0)
    not s0, s0
    sw s0, 96(a0)
    xor s3, s3, s0
    lw s0, 136(a0)
    not s0, s0
    sw s0, 136(a0)
    xor s3, s3, s0
    lw s0, 176(a0)
    xor s3, s3, s0
    lw s4, 24(a0)
    lw s0, 64(a0)
    not s0, s0
    sw s0, 64(a0)
    xor s4, s4, s0
    lw s0, 104(a0)
    xor s4, s4, s0
    lw s0, 144(a0)
    xor s4, s4, s0
    lw s0, 184(a0)
    xor s4, s4, s0
    lw s5, 32(a0)
    lw s0, 72(a0)
    xor s5, s5, s0
    lw s0, 112(a0)
    xor s5, s5, s0
    lw s0, 152(a0)
    xor s5, s5, s0
    lw s0, 192(a0)
    xor s5, s5, s0
    lw s6, 4(a0)
    lw s0, 44(a0)
    xor s6, s6, s0
    lw s0, 84(a0)
    xor s6, s6, s0
    lw s0, 124(a0)
    xor s6, s6, s0
    lw s0, 164(a0)
    not s0, s0
    sw s0, 164(a0)
    xor s6, s6, s0
    lw s7, 12(a0)
    not s7, s7
    sw s7, 12(a0)
    lw s0, 52(a0)
    xor s7, s7, s0
    lw s0, 92(a0)
    xor s7, s7, s0
    lw s0, 132(a0)
    xor s7, s7, s0
    lw s0, 172(a0)
    xor s7, s7, s0
    lw s8, 20(a0)
    not s8, s8
    sw s8, 20(a0)
    lw s0, 60(a0)
    xor s8, s8, s0
    lw s0, 100(a0)
    not s0, s0
    sw s0, 100(a0)
    xor s8, s8, s0
    lw s0, 140(a0)
    not s0, s0
    sw s0, 140(a0)
    xor s8, s8, s0
    lw s0, 180(a0)
    xor s8, s8, s0
    lw s9, 28(a0)
    lw s0, 68(a0)
    not s0, s0
    sw s0, 68(a0)
    xor s9, s9, s0
    lw s0, 108(a0)
    xor s9, s9, s0
    lw s0, 148(a0)
    xor s9, s9, s0
    lw s0, 188(a0)
    xor s9, s9, s0
    lw s10, 36(a0)
    lw s0, 76(a0)
    xor s10, s10, s0
    lw s0, 116(a0)
    xor s10, s10, s0
    lw s0, 156(a0)
    xor s10, s10, s0
    lw s0, 196(a0)
    xor s10, s10, s0
    lla ra, .Lround_constants

.Lkeccak_rounds:
    /* Round 4 i + 0 */
    turn s11, s7, 1, s0
    xor s11, s11, s5
    xor t2, s10, s2
    turn a6, s8, 1, s0
    xor a6, a6, s1
    xor t3, s6, s3
    turn a7, s9, 1, s0
    xor a7, a7, s2
    xor t4, s7, s4
    turn t0, s10, 1, s0
    xor t0, t0, s3
    xor t5, s8, s5
    turn t1, s6, 1, s0
    xor t1, t1, s4
    xor t6, s9, s1
    lw a1, 0(a0)
    xor a1, a1, s11
    lw a2, 48(a0)
    xor a2, a2, a6
    turn a2, a2, 22, s0
    lw a3, 100(a0)
    xor a3, a3, t4
    turn a3, a3, 22, s0
    lw a4, 148(a0)
    xor a4, a4, t5
    turn a4, a4, 11, s0
    lw a5, 192(a0)
    xor a5, a5, t1
    turn a5, a5, 7, s0
    or s1, a2, a3
    xor s1, s1, a1
    lw s0, 0(ra)
    xor s1, s1, s0
    sw s1, 0(a0)
    or_not s2, a4, a3
    xor s2, s2, a2
    sw s2, 48(a0)
    and s3, a4, a5
    xor s3, s3, a3
    sw s3, 100(a0)
    or s4, a5, a1
    xor s4, s4, a4
    sw s4, 148(a0)
    and s5, a1, a2
    xor s5, s5, a5
    sw s5, 192(a0)
    lw a1, 4(a0)
    xor a1, a1, t2
    lw a2, 52(a0)
    xor a2, a2, t3
    turn a2, a2, 22, s0
    lw a3, 96(a0)
    xor a3, a3, a7
    turn a3, a3, 21, s0
    lw a4, 144(a0)
    xor a4, a4, t0
    turn a4, a4, 10, s0
    lw a5, 196(a0)
    xor a5, a5, t6
    turn a5, a5, 7, s0
    or s6, a2, a3
    xor s6, s6, a1
    lw s0, 4(ra)
    xor s6, s6, s0
    sw s6, 4(a0)
    or_not s7, a4, a3
    xor s7, s7, a2
    sw s7, 52(a0)
    and s8, a4, a5
    xor s8, s8, a3
    sw s8, 96(a0)
    or s9, a5, a1
    xor s9, s9, a4
    sw s9, 144(a0)
    and s10, a1, a2
    xor s10, s10, a5
    sw s10, 196(a0)
    lw a1, 24(a0)
    xor a1, a1, t0
    turn a1, a1, 14, s0
    lw a2, 72(a0)
    xor a2, a2, t1
    turn a2, a2, 10, s0
    lw a3, 84(a0)
    xor a3, a3, t2
    turn a3, a3, 2, s0
    lw a4, 132(a0)
    xor a4, a4, t3
    turn a4, a4, 23, s0
    lw a5, 180(a0)
    xor a5, a5, t4
    turn a5, a5, 31, s0
    or s0, a2, a3
    xor s0, s0, a1
    sw s0, 84(a0)
    xor s1, s1, s0
    and s0, a3, a4
    xor s0, s0, a2
    sw s0, 132(a0)
    xor s2, s2, s0
    or_not s0, a4, a5
    xor s0, s0, a3
    sw s0, 180(a0)
    xor s3, s3, s0
    or s0, a5, a1
    xor s0, s0, a4
    sw s0, 24(a0)
    xor s4, s4, s0
    and s0, a1, a2
    xor s0, s0, a5
    sw s0, 72(a0)
    xor s5, s5, s0
    lw a1, 28(a0)
    xor a1, a1, t5
    turn a1, a1, 14, s0
    lw a2, 76(a0)
    xor a2, a2, t6
    turn a2, a2, 10, s0
    lw a3, 80(a0)
    xor a3, a3, s11
    turn a3, a3, 1, s0
    lw a4, 128(a0)
    xor a4, a4, a6
    turn a4, a4, 22, s0
    lw a5, 176(a0)
    xor a5, a5, a7
    turn a5, a5, 30, s0
    or s0, a2, a3
    xor s0, s0, a1
    sw s0, 80(a0)
    xor s6, s6, s0
    and s0, a3, a4
    xor s0, s0, a2
    sw s0, 128(a0)
    xor s7, s7, s0
    or_not s0, a4, a5
    xor s0, s0, a3
    sw s0, 176(a0)
    xor s8, s8, s0
    or s0, a5, a1
    xor s0, s0, a4
    sw s0, 28(a0)
    xor s9, s9, s0
    and s0, a1, a2
    xor s0, s0, a5
    sw s0, 76(a0)
    xor s10, s10, s0
    lw a1, 12(a0)
    xor a1, a1, t3
    turn a1, a1, 1, s0
    lw a2, 56(a0)
    xor a2, a2, a7
    turn a2, a2, 3, s0
    lw a3, 108(a0)
    xor a3, a3, t5
    turn a3, a3, 13, s0
    lw a4, 152(a0)
    xor a4, a4, t1
    turn a4, a4, 4, s0
    lw a5, 160(a0)
    xor a5, a5, s11
    turn a5, a5, 9, s0
    or s0, a2, a3
    xor s0, s0, a1
    sw s0, 160(a0)
    xor s1, s1, s0
    and s0, a3, a4
    xor s0, s0, a2
    sw s0, 12(a0)
    xor s2, s2, s0
    and_not s0, a5, a4
    xor s0, s0, a3
    sw s0, 56(a0)
    xor s3, s3, s0
    or s0, a5, a1
    xor_not s0, s0, a4
    sw s0, 108(a0)
    xor s4, s4, s0
    and s0, a1, a2
    xor s0, s0, a5
    sw s0, 152(a0)
    xor s5, s5, s0
    lw a1, 8(a0)
    xor a1, a1, a6
    lw a2, 60(a0)
    xor a2, a2, t4
    turn a2, a2, 3, s0
    lw a3, 104(a0)
    xor a3, a3, t0
    turn a3, a3, 12, s0
    lw a4, 156(a0)
    xor a4, a4, t6
    turn a4, a4, 4, s0
    lw a5, 164(a0)
    xor a5, a5, t2
    turn a5, a5, 9, s0
    or s0, a2, a3
    xor s0, s0, a1
    sw s0, 164(a0)
    xor s6, s6, s0
    and s0, a3, a4
    xor s0, s0, a2
    sw s0, 8(a0)
    xor s7, s7, s0
    and_not s0, a5, a4
    xor s0, s0, a3
    sw s0, 60(a0)
    xor s8, s8, s0
    or s0, a5, a1
    xor_not s0, s0, a4
    sw s0, 104(a0)
    xor s9, s9, s0
    and s0, a1, a2
    xor s0, s0, a5
    sw s0, 156(a0)
    xor s10, s10, s0
    lw a1, 36(a0)
    xor a1, a1, t6
    turn a1, a1, 14, s0
    lw a2, 40(a0)
    xor a2, a2, s11
    turn a2, a2, 18, s0
    lw a3, 88(a0)
    xor a3, a3, a6
    turn a3, a3, 5, s0
    lw a4, 140(a0)
    xor a4, a4, t4
    turn a4, a4, 8, s0
    lw a5, 184(a0)
    xor a5, a5, t0
    turn a5, a5, 28, s0
    and s0, a2, a3
    xor s0, s0, a1
    sw s0, 40(a0)
    xor s1, s1, s0
    or s0, a3, a4
    xor s0, s0, a2
    sw s0, 88(a0)
    xor s2, s2, s0
    or_not s0, a5, a4
    xor s0, s0, a3
    sw s0, 140(a0)
    xor s3, s3, s0
    and s0, a5, a1
    xor_not s0, s0, a4
    sw s0, 184(a0)
    xor s4, s4, s0
    or s0, a1, a2
    xor s0, s0, a5
    sw s0, 36(a0)
    xor s5, s5, s0
    lw a1, 32(a0)
    xor a1, a1, t1
    turn a1, a1, 13, s0
    lw a2, 44(a0)
    xor a2, a2, t2
    turn a2, a2, 18, s0
    lw a3, 92(a0)
    xor a3, a3, t3
    turn a3, a3, 5, s0
    lw a4, 136(a0)
    xor a4, a4, a7
    turn a4, a4, 7, s0
    lw a5, 188(a0)
    xor a5, a5, t5
    turn a5, a5, 28, s0
    and s0, a2, a3
    xor s0, s0, a1
    sw s0, 44(a0)
    xor s6, s6, s0
    or s0, a3, a4
    xor s0, s0, a2
    sw s0, 92(a0)
    xor s7, s7, s0
    or_not s0, a5, a4
    xor s0, s0, a3
    sw s0, 136(a0)
    xor s8, s8, s0
    and s0, a5, a1
    xor_not s0, s0, a4
    sw s0, 188(a0)
    xor s9, s9, s0
    or s0, a1, a2
    xor s0, s0, a5
    sw s0, 32(a0)
    xor s10, s10, s0
    lw a1, 16(a0)
    xor a1, a1, a7
    turn a1, a1, 31, s0
    lw a2, 68(a0)
    xor a2, a2, t5
    turn a2, a2, 28, s0
    lw a3, 116(a0)
    xor a3, a3, t6
    turn a3, a3, 20, s0
    lw a4, 124(a0)
    xor a4, a4, t2
    turn a4, a4, 21, s0
    lw a5, 168(a0)
    xor a5, a5, a6
    turn a5, a5, 1, s0
    and_not s0, a3, a2
    xor s0, s0, a1
    sw s0, 124(a0)
    xor s1, s1, s0
    or s0, a3, a4
    xor_not s0, s0, a2
    sw s0, 168(a0)
    xor s2, s2, s0
    and s0, a4, a5
    xor s0, s0, a3
    sw s0, 16(a0)
    xor s3, s3, s0
    or s0, a5, a1
    xor s0, s0, a4
    sw s0, 68(a0)
    xor s4, s4, s0
    and s0, a1, a2
    xor s0, s0, a5
    sw s0, 116(a0)
    xor s5, s5, s0
    lw a1, 20(a0)
    xor a1, a1, t4
    turn a1, a1, 31, s0
    lw a2, 64(a0)
    xor a2, a2, t0
    turn a2, a2, 27, s0
    lw a3, 112(a0)
    xor a3, a3, t1
    turn a3, a3, 19, s0
    lw a4, 120(a0)
    xor a4, a4, s11
    turn a4, a4, 20, s0
    lw a5, 172(a0)
    xor a5, a5, t3
    turn a5, a5, 1, s0
    and_not s0, a3, a2
    xor s0, s0, a1
    sw s0, 120(a0)
    xor s6, s6, s0
    or s0, a3, a4
    xor_not s0, s0, a2
    sw s0, 172(a0)
    xor s7, s7, s0
    and s0, a4, a5
    xor s0, s0, a3
    sw s0, 20(a0)
    xor s8, s8, s0
    or s0, a5, a1
    xor s0, s0, a4
    sw s0, 64(a0)
    xor s9, s9, s0
    and s0, a1, a2
    xor s0, s0, a5
    sw s0, 112(a0)
    xor s10, s10, s0
    /* Round 4 i + 1 */
    turn s11, s7, 1, s0
    xor s11, s11, s5
    xor t2, s10, s2
    turn a6, s8, 1, s0
    xor a6, a6, s1
    xor t3, s6, s3
    turn a7, s9, 1, s0
    xor a7, a7, s2
    xor t4, s7, s4
    turn t0, s10, 1, s0
    xor t0, t0, s3
    xor t5, s8, s5
    turn t1, s6, 1, s0
    xor t1, t1, s4
    xor t6, s9, s1
    lw a1, 0(a0)
    xor a1, a1, s11
    lw a2, 132(a0)
    xor a2, a2, a6
    turn a2, a2, 22, s0
    lw a3, 60(a0)
    xor a3, a3, t4
    turn a3, a3, 22, s0
    lw a4, 188(a0)
    xor a4, a4, t5
    turn a4, a4, 11, s0
    lw a5, 116(a0)
    xor a5, a5, t1
    turn a5, a5, 7, s0
    or s1, a2, a3
    xor s1, s1, a1
    lw s0, 8(ra)
    xor s1, s1, s0
    sw s1, 0(a0)
    or_not s2, a4, a3
    xor s2, s2, a2
    sw s2, 132(a0)
    and s3, a4, a5
    xor s3, s3, a3
    sw s3, 60(a0)
    or s4, a5, a1
    xor s4, s4, a4
    sw s4, 188(a0)
    and s5, a1, a2
    xor s5, s5, a5
    sw s5, 116(a0)
    lw a1, 4(a0)
    xor a1, a1, t2
    lw a2, 128(a0)
    xor a2, a2, t3
    turn a2, a2, 22, s0
    lw a3, 56(a0)
    xor a3, a3, a7
    turn a3, a3, 21, s0
    lw a4, 184(a0)
    xor a4, a4, t0
    turn a4, a4, 10, s0
    lw a5, 112(a0)
    xor a5, a5, t6
    turn a5, a5, 7, s0
    or s6, a2, a3
    xor s6, s6, a1
    lw s0, 12(ra)
    xor s6, s6, s0
    sw s6, 4(a0)
    or_not s7, a4, a3
    xor s7, s7, a2
    sw s7, 128(a0)
    and s8, a4, a5
    xor s8, s8, a3
    sw s8, 56(a0)
    or s9, a5, a1
    xor s9, s9, a4
    sw s9, 184(a0)
    and s10, a1, a2
    xor s10, s10, a5
    sw s10, 112(a0)
    lw a1, 148(a0)
    xor a1, a1, t0
    turn a1, a1, 14, s0
    lw a2, 72(a0)
    xor a2, a2, t1
    turn a2, a2, 10, s0
    lw a3, 164(a0)
    xor a3, a3, t2
    turn a3, a3, 2, s0
    lw a4, 92(a0)
    xor a4, a4, t3
    turn a4, a4, 23, s0
    lw a5, 20(a0)
    xor a5, a5, t4
    turn a5, a5, 31, s0
    or s0, a2, a3
    xor s0, s0, a1
    sw s0, 164(a0)
    xor s1, s1, s0
    and s0, a3, a4
    xor s0, s0, a2
    sw s0, 92(a0)
    xor s2, s2, s0
    or_not s0, a4, a5
    xor s0, s0, a3
    sw s0, 20(a0)
    xor s3, s3, s0
    or s0, a5, a1
    xor s0, s0, a4
    sw s0, 148(a0)
    xor s4, s4, s0
    and s0, a1, a2
    xor s0, s0, a5
    sw s0, 72(a0)
    xor s5, s5, s0
    lw a1, 144(a0)
    xor a1, a1, t5
    turn a1, a1, 14, s0
    lw a2, 76(a0)
    xor a2, a2, t6
    turn a2, a2, 10, s0
    lw a3, 160(a0)
    xor a3, a3, s11
    turn a3, a3, 1, s0
    lw a4, 88(a0)
    xor a4, a4, a6
    turn a4, a4, 22, s0
    lw a5, 16(a0)
    xor a5, a5, a7
    turn a5, a5, 30, s0
    or s0, a2, a3
    xor s0, s0, a1
    sw s0, 160(a0)
    xor s6, s6, s0
    and s0, a3, a4
    xor s0, s0, a2
    sw s0, 88(a0)
    xor s7, s7, s0
    or_not s0, a4, a5
    xor s0, s0, a3
    sw s0, 16(a0)
    xor s8, s8, s0
    or s0, a5, a1
    xor s0, s0, a4
    sw s0, 144(a0)
    xor s9, s9, s0
    and s0, a1, a2
    xor s0, s0, a5
    sw s0, 76(a0)
    xor s10, s10, s0
    lw a1, 52(a0)
    xor a1, a1, t3
    turn a1, a1, 1, s0
    lw a2, 180(a0)
    xor a2, a2, a7
    turn a2, a2, 3, s0
    lw a3, 104(a0)
    xor a3, a3, t5
    turn a3, a3, 13, s0
    lw a4, 36(a0)
    xor a4, a4, t1
    turn a4, a4, 4, s0
    lw a5, 124(a0)
    xor a5, a5, s11
    turn a5, a5, 9, s0
    or s0, a2, a3
    xor s0, s0, a1
    sw s0, 124(a0)
    xor s1, s1, s0
    and s0, a3, a4
    xor s0, s0, a2
    sw s0, 52(a0)
    xor s2, s2, s0
    and_not s0, a5, a4
    xor s0, s0, a3
    sw s0, 180(a0)
    xor s3, s3, s0
    or s0, a5, a1
    xor_not s0, s0, a4
    sw s0, 104(a0)
    xor s4, s4, s0
    and s0, a1, a2
    xor s0, s0, a5
    sw s0, 36(a0)
    xor s5, s5, s0
    lw a1, 48(a0)
    xor a1, a1, a6
    lw a2, 176(a0)
    xor a2, a2, t4
    turn a2, a2, 3, s0
    lw a3, 108(a0)
    xor a3, a3, t0
    turn a3, a3, 12, s0
    lw a4, 32(a0)
    xor a4, a4, t6
    turn a4, a4, 4, s0
    lw a5, 120(a0)
    xor a5, a5, t2
    turn a5, a5, 9, s0
    or s0, a2, a3
    xor s0, s0, a1
    sw s0, 120(a0)
    xor s6, s6, s0
    and s0, a3, a4
    xor s0, s0, a2
    sw s0, 48(a0)
    xor s7, s7, s0
    and_not s0, a5, a4
    xor s0, s0, a3
    sw s0, 176(a0)
    xor s8, s8, s0
    or s0, a5, a1
    xor_not s0, s0, a4
    sw s0, 108(a0)
    xor s9, s9, s0
    and s0, a1, a2
    xor s0, s0, a5
    sw s0, 32(a0)
    xor s10, s10, s0
    lw a1, 196(a0)
    xor a1, a1, t6
    turn a1, a1, 14, s0
    lw a2, 84(a0)
    xor a2, a2, s11
    turn a2, a2, 18, s0
    lw a3, 12(a0)
    xor a3, a3, a6
    turn a3, a3, 5, s0
    lw a4, 136(a0)
    xor a4, a4, t4
    turn a4, a4, 8, s0
    lw a5, 68(a0)
    xor a5, a5, t0
    turn a5, a5, 28, s0
    and s0, a2, a3
    xor s0, s0, a1
    sw s0, 84(a0)
    xor s1, s1, s0
    or s0, a3, a4
    xor s0, s0, a2
    sw s0, 12(a0)
    xor s2, s2, s0
    or_not s0, a5, a4
    xor s0, s0, a3
    sw s0, 136(a0)
    xor s3, s3, s0
    and s0, a5, a1
    xor_not s0, s0, a4
    sw s0, 68(a0)
    xor s4, s4, s0
    or s0, a1, a2
    xor s0, s0, a5
    sw s0, 196(a0)
    xor s5, s5, s0
    lw a1, 192(a0)
    xor a1, a1, t1
    turn a1, a1, 13, s0
    lw a2, 80(a0)
    xor a2, a2, t2
    turn a2, a2, 18, s0
    lw a3, 8(a0)
    xor a3, a3, t3
    turn a3, a3, 5, s0
    lw a4, 140(a0)
    xor a4, a4, a7
    turn a4, a4, 7, s0
    lw a5, 64(a0)
    xor a5, a5, t5
    turn a5, a5, 28, s0
    and s0, a2, a3
    xor s0, s0, a1
    sw s0, 80(a0)
    xor s6, s6, s0
    or s0, a3, a4
    xor s0, s0, a2
    sw s0, 8(a0)
    xor s7, s7, s0
    or_not s0, a5, a4
    xor s0, s0, a3
    sw s0, 140(a0)
    xor s8, s8, s0
    and s0, a5, a1
    xor_not s0, s0, a4
    sw s0, 64(a0)
    xor s9, s9, s0
    or s0, a1, a2
    xor s0, s0, a5
    sw s0, 192(a0)
    xor s10, s10, s0
    lw a1, 100(a0)
    xor a1, a1, a7
    turn a1, a1, 31, s0
    lw a2, 28(a0)
    xor a2, a2, t5
    turn a2, a2, 28, s0
    lw a3, 156(a0)
    xor a3, a3, t6
    turn a3, a3, 20, s0
    lw a4, 44(a0)
    xor a4, a4, t2
    turn a4, a4, 21, s0
    lw a5, 168(a0)
    xor a5, a5, a6
    turn a5, a5, 1, s0
    and_not s0, a3, a2
    xor s0, s0, a1
    sw s0, 44(a0)
    xor s1, s1, s0
    or s0, a3, a4
    xor_not s0, s0, a2
    sw s0, 168(a0)
    xor s2, s2, s0
    and s0, a4, a5
    xor s0, s0, a3
    sw s0, 100(a0)
    xor s3, s3, s0
    or s0, a5, a1
    xor s0, s0, a4
    sw s0, 28(a0)
    xor s4, s4, s0
    and s0, a1, a2
    xor s0, s0, a5
    sw s0, 156(a0)
    xor s5, s5, s0
    lw a1, 96(a0)
    xor a1, a1, t4
    turn a1, a1, 31, s0
    lw a2, 24(a0)
    xor a2, a2, t0
    turn a2, a2, 27, s0
    lw a3, 152(a0)
    xor a3, a3, t1
    turn a3, a3, 19, s0
    lw a4, 40(a0)
    xor a4, a4, s11
    turn a4, a4, 20, s0
    lw a5, 172(a0)
    xor a5, a5, t3
    turn a5, a5, 1, s0
    and_not s0, a3, a2
    xor s0, s0, a1
    sw s0, 40(a0)
    xor s6, s6, s0
    or s0, a3, a4
    xor_not s0, s0, a2
    sw s0, 172(a0)
    xor s7, s7, s0
    and s0, a4, a5
    xor s0, s0, a3
    sw s0, 96(a0)
    xor s8, s8, s0
    or s0, a5, a1
    xor s0, s0, a4
    sw s0, 24(a0)
    xor s9, s9, s0
    and s0, a1, a2
    xor s0, s0, a5
    sw s0, 152(a0)
    xor s10, s10, s0
    /* Round 4 i + 2 */
    turn s11, s7, 1, s0
    xor s11, s11, s5
    xor t2, s10, s2
    turn a6, s8, 1, s0
    xor a6, a6, s1
    xor t3, s6, s3
    turn a7, s9, 1, s0
    xor a7, a7, s2
    xor t4, s7, s4
    turn t0, s10, 1, s0
    xor t0, t0, s3
    xor t5, s8, s5
    turn t1, s6, 1, s0
    xor t1, t1, s4
    xor t6, s9, s1
    lw a1, 0(a0)
    xor a1, a1, s11
    lw a2, 92(a0)
    xor a2, a2, a6
    turn a2, a2, 22, s0
    lw a3, 176(a0)
    xor a3, a3, t4
    turn a3, a3, 22, s0
    lw a4, 64(a0)
    xor a4, a4, t5
    turn a4, a4, 11, s0
    lw a5, 156(a0)
    xor a5, a5, t1
    turn a5, a5, 7, s0
    or s1, a2, a3
    xor s1, s1, a1
    lw s0, 16(ra)
    xor s1, s1, s0
    sw s1, 0(a0)
    or_not s2, a4, a3
    xor s2, s2, a2
    sw s2, 92(a0)
    and s3, a4, a5
    xor s3, s3, a3
    sw s3, 176(a0)
    or s4, a5, a1
    xor s4, s4, a4
    sw s4, 64(a0)
    and s5, a1, a2
    xor s5, s5, a5
    sw s5, 156(a0)
    lw a1, 4(a0)
    xor a1, a1, t2
    lw a2, 88(a0)
    xor a2, a2, t3
    turn a2, a2, 22, s0
    lw a3, 180(a0)
    xor a3, a3, a7
    turn a3, a3, 21, s0
    lw a4, 68(a0)
    xor a4, a4, t0
    turn a4, a4, 10, s0
    lw a5, 152(a0)
    xor a5, a5, t6
    turn a5, a5, 7, s0
    or s6, a2, a3
    xor s6, s6, a1
    lw s0, 20(ra)
    xor s6, s6, s0
    sw s6, 4(a0)
    or_not s7, a4, a3
    xor s7, s7, a2
    sw s7, 88(a0)
    and s8, a4, a5
    xor s8, s8, a3
    sw s8, 180(a0)
    or s9, a5, a1
    xor s9, s9, a4
    sw s9, 68(a0)
    and s10, a1, a2
    xor s10, s10, a5
    sw s10, 152(a0)
    lw a1, 188(a0)
    xor a1, a1, t0
    turn a1, a1, 14, s0
    lw a2, 72(a0)
    xor a2, a2, t1
    turn a2, a2, 10, s0
    lw a3, 120(a0)
    xor a3, a3, t2
    turn a3, a3, 2, s0
    lw a4, 8(a0)
    xor a4, a4, t3
    turn a4, a4, 23, s0
    lw a5, 96(a0)
    xor a5, a5, t4
    turn a5, a5, 31, s0
    or s0, a2, a3
    xor s0, s0, a1
    sw s0, 120(a0)
    xor s1, s1, s0
    and s0, a3, a4
    xor s0, s0, a2
    sw s0, 8(a0)
    xor s2, s2, s0
    or_not s0, a4, a5
    xor s0, s0, a3
    sw s0, 96(a0)
    xor s3, s3, s0
    or s0, a5, a1
    xor s0, s0, a4
    sw s0, 188(a0)
    xor s4, s4, s0
    and s0, a1, a2
    xor s0, s0, a5
    sw s0, 72(a0)
    xor s5, s5, s0
    lw a1, 184(a0)
    xor a1, a1, t5
    turn a1, a1, 14, s0
    lw a2, 76(a0)
    xor a2, a2, t6
    turn a2, a2, 10, s0
    lw a3, 124(a0)
    xor a3, a3, s11
    turn a3, a3, 1, s0
    lw a4, 12(a0)
    xor a4, a4, a6
    turn a4, a4, 22, s0
    lw a5, 100(a0)
    xor a5, a5, a7
    turn a5, a5, 30, s0
    or s0, a2, a3
    xor s0, s0, a1
    sw s0, 124(a0)
    xor s6, s6, s0
    and s0, a3, a4
    xor s0, s0, a2
    sw s0, 12(a0)
    xor s7, s7, s0
    or_not s0, a4, a5
    xor s0, s0, a3
    sw s0, 100(a0)
    xor s8, s8, s0
    or s0, a5, a1
    xor s0, s0, a4
    sw s0, 184(a0)
    xor s9, s9, s0
    and s0, a1, a2
    xor s0, s0, a5
    sw s0, 76(a0)
    xor s10, s10, s0
    lw a1, 128(a0)
    xor a1, a1, t3
    turn a1, a1, 1, s0
    lw a2, 20(a0)
    xor a2, a2, a7
    turn a2, a2, 3, s0
    lw a3, 108(a0)
    xor a3, a3, t5
    turn a3, a3, 13, s0
    lw a4, 196(a0)
    xor a4, a4, t1
    turn a4, a4, 4, s0
    lw a5, 44(a0)
    xor a5, a5, s11
    turn a5, a5, 9, s0
    or s0, a2, a3
    xor s0, s0, a1
    sw s0, 44(a0)
    xor s1, s1, s0
    and s0, a3, a4
    xor s0, s0, a2
    sw s0, 128(a0)
    xor s2, s2, s0
    and_not s0, a5, a4
    xor s0, s0, a3
    sw s0, 20(a0)
    xor s3, s3, s0
    or s0, a5, a1
    xor_not s0, s0, a4
    sw s0, 108(a0)
    xor s4, s4, s0
    and s0, a1, a2
    xor s0, s0, a5
    sw s0, 196(a0)
    xor s5, s5, s0
    lw a1, 132(a0)
    xor a1, a1, a6
    lw a2, 16(a0)
    xor a2, a2, t4
    turn a2, a2, 3, s0
    lw a3, 104(a0)
    xor a3, a3, t0
    turn a3, a3, 12, s0
    lw a4, 192(a0)
    xor a4, a4, t6
    turn a4, a4, 4, s0
    lw a5, 40(a0)
    xor a5, a5, t2
    turn a5, a5, 9, s0
    or s0, a2, a3
    xor s0, s0, a1
    sw s0, 40(a0)
    xor s6, s6, s0
    and s0, a3, a4
    xor s0, s0, a2
    sw s0, 132(a0)
    xor s7, s7, s0
    and_not s0, a5, a4
    xor s0, s0, a3
    sw s0, 16(a0)
    xor s8, s8, s0
    or s0, a5, a1
    xor_not s0, s0, a4
    sw s0, 104(a0)
    xor s9, s9, s0
    and s0, a1, a2
    xor s0, s0, a5
    sw s0, 192(a0)
    xor s10, s10, s0
    lw a1, 112(a0)
    xor a1, a1, t6
    turn a1, a1, 14, s0
    lw a2, 164(a0)
    xor a2, a2, s11
    turn a2, a2, 18, s0
    lw a3, 52(a0)
    xor a3, a3, a6
    turn a3, a3, 5, s0
    lw a4, 140(a0)
    xor a4, a4, t4
    turn a4, a4, 8, s0
    lw a5, 28(a0)
    xor a5, a5, t0
    turn a5, a5, 28, s0
    and s0, a2, a3
    xor s0, s0, a1
    sw s0, 164(a0)
    xor s1, s1, s0
    or s0, a3, a4
    xor s0, s0, a2
    sw s0, 52(a0)
    xor s2, s2, s0
    or_not s0, a5, a4
    xor s0, s0, a3
    sw s0, 140(a0)
    xor s3, s3, s0
    and s0, a5, a1
    xor_not s0, s0, a4
    sw s0, 28(a0)
    xor s4, s4, s0
    or s0, a1, a2
    xor s0, s0, a5
    sw s0, 112(a0)
    xor s5, s5, s0
    lw a1, 116(a0)
    xor a1, a1, t1
    turn a1, a1, 13, s0
    lw a2, 160(a0)
    xor a2, a2, t2
    turn a2, a2, 18, s0
    lw a3, 48(a0)
    xor a3, a3, t3
    turn a3, a3, 5, s0
    lw a4, 136(a0)
    xor a4, a4, a7
    turn a4, a4, 7, s0
    lw a5, 24(a0)
    xor a5, a5, t5
    turn a5, a5, 28, s0
    and s0, a2, a3
    xor s0, s0, a1
    sw s0, 160(a0)
    xor s6, s6, s0
    or s0, a3, a4
    xor s0, s0, a2
    sw s0, 48(a0)
    xor s7, s7, s0
    or_not s0, a5, a4
    xor s0, s0, a3
    sw s0, 136(a0)
    xor s8, s8, s0
    and s0, a5, a1
    xor_not s0, s0, a4
    sw s0, 24(a0)
    xor s9, s9, s0
    or s0, a1, a2
    xor s0, s0, a5
    sw s0, 116(a0)
    xor s10, s10, s0
    lw a1, 60(a0)
    xor a1, a1, a7
    turn a1, a1, 31, s0
    lw a2, 144(a0)
    xor a2, a2, t5
    turn a2, a2, 28, s0
    lw a3, 32(a0)
    xor a3, a3, t6
    turn a3, a3, 20, s0
    lw a4, 80(a0)
    xor a4, a4, t2
    turn a4, a4, 21, s0
    lw a5, 168(a0)
    xor a5, a5, a6
    turn a5, a5, 1, s0
    and_not s0, a3, a2
    xor s0, s0, a1
    sw s0, 80(a0)
    xor s1, s1, s0
    or s0, a3, a4
    xor_not s0, s0, a2
    sw s0, 168(a0)
    xor s2, s2, s0
    and s0, a4, a5
    xor s0, s0, a3
    sw s0, 60(a0)
    xor s3, s3, s0
    or s0, a5, a1
    xor s0, s0, a4
    sw s0, 144(a0)
    xor s4, s4, s0
    and s0, a1, a2
    xor s0, s0, a5
    sw s0, 32(a0)
    xor s5, s5, s0
    lw a1, 56(a0)
    xor a1, a1, t4
    turn a1, a1, 31, s0
    lw a2, 148(a0)
    xor a2, a2, t0
    turn a2, a2, 27, s0
    lw a3, 36(a0)
    xor a3, a3, t1
    turn a3, a3, 19, s0
    lw a4, 84(a0)
    xor a4, a4, s11
    turn a4, a4, 20, s0
    lw a5, 172(a0)
    xor a5, a5, t3
    turn a5, a5, 1, s0
    and_not s0, a3, a2
    xor s0, s0, a1
    sw s0, 84(a0)
    xor s6, s6, s0
    or s0, a3, a4
    xor_not s0, s0, a2
    sw s0, 172(a0)
    xor s7, s7, s0
    and s0, a4, a5
    xor s0, s0, a3
    sw s0, 56(a0)
    xor s8, s8, s0
    or s0, a5, a1
    xor s0, s0, a4
    sw s0, 148(a0)
    xor s9, s9, s0
    and s0, a1, a2
    xor s0, s0, a5
    sw s0, 36(a0)
    xor s10, s10, s0
    /* Round 4 i + 3 */
    turn s11, s7, 1, s0
    xor s11, s11, s5
    xor t2, s10, s2
    turn a6, s8, 1, s0
    xor a6, a6, s1
    xor t3, s6, s3
    turn a7, s9, 1, s0
    xor a7, a7, s2
    xor t4, s7, s4
    turn t0, s10, 1, s0
    xor t0, t0, s3
    xor t5, s8, s5
    turn t1, s6, 1, s0
    xor t1, t1, s4
    xor t6, s9, s1
    lw a1, 0(a0)
    xor a1, a1, s11
    lw a2, 8(a0)
    xor a2, a2, a6
    turn a2, a2, 22, s0
    lw a3, 16(a0)
    xor a3, a3, t4
    turn a3, a3, 22, s0
    lw a4, 24(a0)
    xor a4, a4, t5
    turn a4, a4, 11, s0
    lw a5, 32(a0)
    xor a5, a5, t1
    turn a5, a5, 7, s0
    or s1, a2, a3
    xor s1, s1, a1
    lw s0, 24(ra)
    xor s1, s1, s0
    sw s1, 0(a0)
    or_not s2, a4, a3
    xor s2, s2, a2
    sw s2, 8(a0)
    and s3, a4, a5
    xor s3, s3, a3
    sw s3, 16(a0)
    or s4, a5, a1
    xor s4, s4, a4
    sw s4, 24(a0)
    and s5, a1, a2
    xor s5, s5, a5
    sw s5, 32(a0)
    lw a1, 4(a0)
    xor a1, a1, t2
    lw a2, 12(a0)
    xor a2, a2, t3
    turn a2, a2, 22, s0
    lw a3, 20(a0)
    xor a3, a3, a7
    turn a3, a3, 21, s0
    lw a4, 28(a0)
    xor a4, a4, t0
    turn a4, a4, 10, s0
    lw a5, 36(a0)
    xor a5, a5, t6
    turn a5, a5, 7, s0
    or s6, a2, a3
    xor s6, s6, a1
    lw s0, 28(ra)
    xor s6, s6, s0
    sw s6, 4(a0)
    or_not s7, a4, a3
    xor s7, s7, a2
    sw s7, 12(a0)
    and s8, a4, a5
    xor s8, s8, a3
    sw s8, 20(a0)
    or s9, a5, a1
    xor s9, s9, a4
    sw s9, 28(a0)
    and s10, a1, a2
    xor s10, s10, a5
    sw s10, 36(a0)
    lw a1, 64(a0)
    xor a1, a1, t0
    turn a1, a1, 14, s0
    lw a2, 72(a0)
    xor a2, a2, t1
    turn a2, a2, 10, s0
    lw a3, 40(a0)
    xor a3, a3, t2
    turn a3, a3, 2, s0
    lw a4, 48(a0)
    xor a4, a4, t3
    turn a4, a4, 23, s0
    lw a5, 56(a0)
    xor a5, a5, t4
    turn a5, a5, 31, s0
    or s0, a2, a3
    xor s0, s0, a1
    sw s0, 40(a0)
    xor s1, s1, s0
    and s0, a3, a4
    xor s0, s0, a2
    sw s0, 48(a0)
    xor s2, s2, s0
    or_not s0, a4, a5
    xor s0, s0, a3
    sw s0, 56(a0)
    xor s3, s3, s0
    or s0, a5, a1
    xor s0, s0, a4
    sw s0, 64(a0)
    xor s4, s4, s0
    and s0, a1, a2
    xor s0, s0, a5
    sw s0, 72(a0)
    xor s5, s5, s0
    lw a1, 68(a0)
    xor a1, a1, t5
    turn a1, a1, 14, s0
    lw a2, 76(a0)
    xor a2, a2, t6
    turn a2, a2, 10, s0
    lw a3, 44(a0)
    xor a3, a3, s11
    turn a3, a3, 1, s0
    lw a4, 52(a0)
    xor a4, a4, a6
    turn a4, a4, 22, s0
    lw a5, 60(a0)
    xor a5, a5, a7
    turn a5, a5, 30, s0
    or s0, a2, a3
    xor s0, s0, a1
    sw s0, 44(a0)
    xor s6, s6, s0
    and s0, a3, a4
    xor s0, s0, a2
    sw s0, 52(a0)
    xor s7, s7, s0
    or_not s0, a4, a5
    xor s0, s0, a3
    sw s0, 60(a0)
    xor s8, s8, s0
    or s0, a5, a1
    xor s0, s0, a4
    sw s0, 68(a0)
    xor s9, s9, s0
    and s0, a1, a2
    xor s0, s0, a5
    sw s0, 76(a0)
    xor s10, s10, s0
    lw a1, 88(a0)
    xor a1, a1, t3
    turn a1, a1, 1, s0
    lw a2, 96(a0)
    xor a2, a2, a7
    turn a2, a2, 3, s0
    lw a3, 104(a0)
    xor a3, a3, t5
    turn a3, a3, 13, s0
    lw a4, 112(a0)
    xor a4, a4, t1
    turn a4, a4, 4, s0
    lw a5, 80(a0)
    xor a5, a5, s11
    turn a5, a5, 9, s0
    or s0, a2, a3
    xor s0, s0, a1
    sw s0, 80(a0)
    xor s1, s1, s0
    and s0, a3, a4
    xor s0, s0, a2
    sw s0, 88(a0)
    xor s2, s2, s0
    and_not s0, a5, a4
    xor s0, s0, a3
    sw s0, 96(a0)
    xor s3, s3, s0
    or s0, a5, a1
    xor_not s0, s0, a4
    sw s0, 104(a0)
    xor s4, s4, s0
    and s0, a1, a2
    xor s0, s0, a5
    sw s0, 112(a0)
    xor s5, s5, s0
    lw a1, 92(a0)
    xor a1, a1, a6
    lw a2, 100(a0)
    xor a2, a2, t4
    turn a2, a2, 3, s0
    lw a3, 108(a0)
    xor a3, a3, t0
    turn a3, a3, 12, s0
    lw a4, 116(a0)
    xor a4, a4, t6
    turn a4, a4, 4, s0
    lw a5, 84(a0)
    xor a5, a5, t2
    turn a5, a5, 9, s0
    or s0, a2, a3
    xor s0, s0, a1
    sw s0, 84(a0)
    xor s6, s6, s0
    and s0, a3, a4
    xor s0, s0, a2
    sw s0, 92(a0)
    xor s7, s7, s0
    and_not s0, a5, a4
    xor s0, s0, a3
    sw s0, 100(a0)
    xor s8, s8, s0
    or s0, a5, a1
    xor_not s0, s0, a4
    sw s0, 108(a0)
    xor s9, s9, s0
    and s0, a1, a2
    xor s0, s0, a5
    sw s0, 116(a0)
    xor s10, s10, s0
    lw a1, 152(a0)
    xor a1, a1, t6
    turn a1, a1, 14, s0
    lw a2, 120(a0)
    xor a2, a2, s11
    turn a2, a2, 18, s0
    lw a3, 128(a0)
    xor a3, a3, a6
    turn a3, a3, 5, s0
    lw a4, 136(a0)
    xor a4, a4, t4
    turn a4, a4, 8, s0
    lw a5, 144(a0)
    xor a5, a5, t0
    turn a5, a5, 28, s0
    and s0, a2, a3
    xor s0, s0, a1
    sw s0, 120(a0)
    xor s1, s1, s0
    or s0, a3, a4
    xor s0, s0, a2
    sw s0, 128(a0)
    xor s2, s2, s0
    or_not s0, a5, a4
    xor s0, s0, a3
    sw s0, 136(a0)
    xor s3, s3, s0
    and s0, a5, a1
    xor_not s0, s0, a4
    sw s0, 144(a0)
    xor s4, s4, s0
    or s0, a1, a2
    xor s0, s0, a5
    sw s0, 152(a0)
    xor s5, s5, s0
    lw a1, 156(a0)
    xor a1, a1, t1
    turn a1, a1, 13, s0
    lw a2, 124(a0)
    xor a2, a2, t2
    turn a2, a2, 18, s0
    lw a3, 132(a0)
    xor a3, a3, t3
    turn a3, a3, 5, s0
    lw a4, 140(a0)
    xor a4, a4, a7
    turn a4, a4, 7, s0
    lw a5, 148(a0)
    xor a5, a5, t5
    turn a5, a5, 28, s0
    and s0, a2, a3
    xor s0, s0, a1
    sw s0, 124(a0)
    xor s6, s6, s0
    or s0, a3, a4
    xor s0, s0, a2
    sw s0, 132(a0)
    xor s7, s7, s0
    or_not s0, a5, a4
    xor s0, s0, a3
    sw s0, 140(a0)
    xor s8, s8, s0
    and s0, a5, a1
    xor_not s0, s0, a4
    sw s0, 148(a0)
    xor s9, s9, s0
    or s0, a1, a2
    xor s0, s0, a5
    sw s0, 156(a0)
    xor s10, s10, s0
    lw a1, 176(a0)
    xor a1, a1, a7
    turn a1, a1, 31, s0
    lw a2, 184(a0)
    xor a2, a2, t5
    turn a2, a2, 28, s0
    lw a3, 192(a0)
    xor a3, a3, t6
    turn a3, a3, 20, s0
    lw a4, 160(a0)
    xor a4, a4, t2
    turn a4, a4, 21, s0
    lw a5, 168(a0)
    xor a5, a5, a6
    turn a5, a5, 1, s0
    and_not s0, a3, a2
    xor s0, s0, a1
    sw s0, 160(a0)
    xor s1, s1, s0
    or s0, a3, a4
    xor_not s0, s0, a2
    sw s0, 168(a0)
    xor s2, s2, s0
    and s0, a4, a5
    xor s0, s0, a3
    sw s0, 176(a0)
    xor s3, s3, s0
    or s0, a5, a1
    xor s0, s0, a4
    sw s0, 184(a0)
    xor s4, s4, s0
    and s0, a1, a2
    xor s0, s0, a5
    sw s0, 192(a0)
    xor s5, s5, s0
    lw a1, 180(a0)
    xor a1, a1, t4
    turn a1, a1, 31, s0
    lw a2, 188(a0)
    xor a2, a2, t0
    turn a2, a2, 27, s0
    lw a3, 196(a0)
    xor a3, a3, t1
    turn a3, a3, 19, s0
    lw a4, 164(a0)
    xor a4, a4, s11
    turn a4, a4, 20, s0
    lw a5, 172(a0)
    xor a5, a5, t3
    turn a5, a5, 1, s0
    and_not s0, a3, a2
    xor s0, s0, a1
    sw s0, 164(a0)
    xor s6, s6, s0
    or s0, a3, a4
    xor_not s0, s0, a2
    sw s0, 172(a0)
    xor s7, s7, s0
    and s0, a4, a5
    xor s0, s0, a3
    sw s0, 180(a0)
    xor s8, s8, s0
    or s0, a5, a1
    xor s0, s0, a4
    sw s0, 188(a0)
    xor s9, s9, s0
    and s0, a1, a2
    xor s0, s0, a5
    sw s0, 196(a0)
    xor s10, s10, s0
    addi ra, ra, 32
    lla s0, .Lround_constants_end
    beq ra, s0, 1f
    j .Lkeccak_rounds
    1:

    lw s0, 160(a0)
    not s0, s0
    sw s0, 160(a0)
    lw s0, 8(a0)
    not s0, s0
    sw s0, 8(a0)
    lw s0, 16(a0)
    not s0, s0
    sw s0, 16(a0)
    lw s0, 96(a0)
    not s0, s0
    sw s0, 96(a0)
    lw s0, 136(a0)
    not s0, s0
    sw s0, 136(a0)
    lw s0, 64(a0)
    not s0, s0
    sw s0, 64(a0)
    lw s0, 164(a0)
    not s0, s0
    sw s0, 164(a0)
    lw s0, 12(a0)
    not s0, s0
    sw s0, 12(a0)
    lw s0, 20(a0)
    not s0, s0
    sw s0, 20(a0)
    lw s0, 100(a0)
    not s0, s0
    sw s0, 100(a0)
    lw s0, 140(a0)
    not s0, s0
    sw s0, 140(a0)
    lw s0, 68(a0)
    not s0, s0
    sw s0, 68(a0)
    li a1, 0
    li a2, 0
    li a3, 0
    li a4, 0
    li a5, 0
    li a6, 0
    li a7, 0
    li t0, 0
    li t1, 0
    li t2, 0
    li t3, 0
    li t4, 0
    li t5, 0
    li t6, 0
    lw ra, 0(sp)
    lw s0, 4(sp)
    lw s1, 8(sp)
    lw s2, 12(sp)
    lw s3, 16(sp)
    lw s4, 20(sp)
    lw s5, 24(sp)
    lw s6, 28(sp)
    lw s7, 32(sp)
    lw s8, 36(sp)
    lw s9, 40(sp)
    lw s10, 44(sp)
    lw s11, 48(sp)
    .cfi_restore ra
    .cfi_restore s0
    .cfi_restore s1
    .cfi_restore s2
    .cfi_restore s3
    .cfi_restore s4
    .cfi_restore s5
    .cfi_restore s6
    .cfi_restore s7
    .cfi_restore s8
    .cfi_restore s9
    .cfi_restore s10
    .cfi_restore s11
    addi sp, sp, 64
    .cfi_def_cfa_offset 0
    ret
    keccak_end KeccakF1600_StatePermute
#endif

#if defined(__linux__) && defined(__ELF__)
    .section .note.GNU-stack, "", %progbits
#endif
