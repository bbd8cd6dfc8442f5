/* Bytes into and out of the bit-interleaved Keccak state, for RV32.
 *
 * Branches depend on the offset, the length and the alignment of the data alone, and no access is
 * unaligned. The routines take no stack, and clear the registers that held data.
 *
 * In both, a0 walks the lanes and a1 the data, a2 is the offset within a lane, a3 the length that is
 * left, and a7 is 8. A lane is in a4 and a5: its low and high words, or its even and odd bits. */
#include "keccakf1600.h"

#ifdef KECCAKF1600_RV32
#include "keccakf1600_rv32.inc"

#ifdef __riscv_zbkb
.macro load_masks
.endm

/* a4 = the low halves of a4 and a5; a5 = their high halves */
.macro swap_halves
    srli t0, a4, 16
    pack a4, a4, a5
    srli a5, a5, 16
    pack a5, t0, a5
.endm

.macro interleave
    unzip a4, a4
    unzip a5, a5
    swap_halves
.endm

.macro deinterleave
    swap_halves
    zip a4, a4
    zip a5, a5
.endm
#else
.macro load_masks
    li t2, 0x55555555
    li t3, 0x33333333
    li t4, 0x0f0f0f0f
    li t5, 0x00ff00ff
    li t6, 0x0000ffff
.endm

/* Swaps the bits of a5 under mask with those of a4 that are `distance` places higher.
 *
 * Bit 2 i + h of a lane is bit i of its word h. Each swap exchanges the index h with one bit of i.
 * All five, lowest first, give the low and high words; the reverse order undoes that. */
.macro swap_bits distance, mask
    srli t0, a4, \distance
    xor t0, t0, a5
    and t0, t0, \mask
    xor a5, a5, t0
    slli t0, t0, \distance
    xor a4, a4, t0
.endm

.macro interleave
    swap_bits 16, t6
    swap_bits 8, t5
    swap_bits 4, t4
    swap_bits 2, t3
    swap_bits 1, t2
.endm

.macro deinterleave
    swap_bits 1, t2
    swap_bits 2, t3
    swap_bits 4, t4
    swap_bits 8, t5
    swap_bits 16, t6
.endm
#endif

.macro begin_bytes
    beqz a3, 9f
    add a0, a0, a2
    andi a2, a2, 7
    sub a0, a0, a2
    li a7, 8
    load_masks
.endm

/* Goes to `label` unless the next eight bytes are a whole lane. */
.macro unless_whole_lane label
    bnez a2, \label
    bltu a3, a7, \label
.endm

/* Counts one byte of a part of a lane, and goes to `label` if that part has more. */
.macro next_byte label
    addi a1, a1, 1
    addi a3, a3, -1
    addi a2, a2, 1
    andi a2, a2, 7
    beqz a3, 8f
    bnez a2, \label
8:
.endm

.macro end_bytes
9:  .irp register, a4, a5, t0, t1
    li \register, 0
    .endr
    ret
.endm

/* void KeccakF1600_StateExtractBytes(uint64_t *state, unsigned char *data, unsigned int offset,
 *                                    unsigned int length) */
keccak_function KeccakF1600_StateExtractBytes
    begin_bytes
1:  lw a4, 0(a0)
    lw a5, 4(a0)
    addi a0, a0, 8
    deinterleave
    unless_whole_lane 4f
    andi t0, a1, 3
    bnez t0, 3f
    sw a4, 0(a1)
    sw a5, 4(a1)
2:  addi a1, a1, 8
    addi a3, a3, -8
    bnez a3, 1b
    end_bytes

3:  .irp byte, 0, 1, 2, 3
    sb a4, \byte(a1)
    sb a5, \byte + 4(a1)
    srli a4, a4, 8
    srli a5, a5, 8
    .endr
    j 2b

4:  andi t0, a2, 4
    beqz t0, 5f
    mv a4, a5
5:  slli t0, a2, 3 /* a shift takes only the low five bits of its distance */
    srl t0, a4, t0
    sb t0, 0(a1)
    next_byte 4b
    bnez a3, 1b
    j 9b
    keccak_end KeccakF1600_StateExtractBytes

/* void KeccakF1600_StateXORBytes(uint64_t *state, const unsigned char *data, unsigned int offset,
 *                                unsigned int length) */
keccak_function KeccakF1600_StateXORBytes
    begin_bytes
1:  unless_whole_lane 5f
    andi t0, a1, 3
    bnez t0, 4f
    lw a4, 0(a1)
    lw a5, 4(a1)
2:  addi a1, a1, 8
    addi a3, a3, -8
3:  interleave
    lw t0, 0(a0)
    lw t1, 4(a0)
    xor a4, a4, t0
    xor a5, a5, t1
    sw a4, 0(a0)
    sw a5, 4(a0)
    addi a0, a0, 8
    bnez a3, 1b
    end_bytes

4:  lbu a4, 0(a1)
    lbu a5, 4(a1)
    .irp byte, 1, 2, 3
    lbu t0, \byte(a1)
    lbu t1, \byte + 4(a1)
    slli t0, t0, 8 * \byte
    slli t1, t1, 8 * \byte
    or a4, a4, t0
    or a5, a5, t1
    .endr
    j 2b

5:  li a4, 0
    li a5, 0
6:  lbu t0, 0(a1)
    slli t1, a2, 3
    sll t0, t0, t1
    andi t1, a2, 4
    bnez t1, 7f
    or a4, a4, t0
    li t0, 0
7:  or a5, a5, t0
    next_byte 6b
    j 3b
    keccak_end KeccakF1600_StateXORBytes
#endif

#if defined(__linux__) && defined(__ELF__)
    .section .note.GNU-stack, "", %progbits
#endif
