/* Bytes into and out of the bit-interleaved Keccak state, for ARMv7-M.
 *
 * Bit 2 i + h of a lane is bit i of its word h. Exchanging the index h with each bit of i in turn,
 * lowest first, gives the lane's low and high words; the reverse order interleaves them again.
 * Branches and IT blocks depend on the offset and the length alone. Each routine takes 20 bytes of
 * stack, and clears the caller-saved registers that held data. */
#include "keccakf1600.h"

#ifdef KECCAKF1600_ARMV7M
#include "keccakf1600_function.inc"

state   .req r0
data    .req r1
offset  .req r2
length  .req r3
scratch .req r12

/* Swaps the bits of b under mask with those of a that are `distance` places higher. */
.macro swap_bits a, b, distance, mask
    eor.w scratch, \b, \a, lsr #\distance
    and.w scratch, scratch, #\mask
    eor.w \b, \b, scratch
    eor.w \a, \a, scratch, lsl #\distance
.endm

/* low = the low halves of a and b; b = their high halves. Destroys a. */
.macro swap_halves low, a, b
#ifdef __ARM_FEATURE_DSP
    pkhbt \low, \a, \b, lsl #16
    pkhtb \b, \b, \a, asr #16
#else
    mov.w \low, \a
    bfi \low, \b, #16, #16
    lsr.w \a, \a, #16
    bfi \b, \a, #0, #16
#endif
.endm

/* The lane's low word goes to scratch, and its high word to odd. Destroys even. */
.macro deinterleave even, odd
    swap_bits \even, \odd, 1, 0x55555555
    swap_bits \even, \odd, 2, 0x33333333
    swap_bits \even, \odd, 4, 0x0f0f0f0f
    swap_bits \even, \odd, 8, 0x00ff00ff
    swap_halves scratch, \even, \odd
.endm

/* XORs the lane in r4 (low) and r5 (high) into the one loaded in r6 and r7, and stores it. */
.macro absorb_lane
    swap_halves r2, r4, r5
    swap_bits r2, r5, 8, 0x00ff00ff
    swap_bits r2, r5, 4, 0x0f0f0f0f
    swap_bits r2, r5, 2, 0x33333333
    swap_bits r2, r5, 1, 0x55555555
    eor.w r6, r6, r2
    eor.w r7, r7, r5
    str.w r7, [state, #4]
    str.w r6, [state], #8
.endm

/* Accesses of `size` bytes at data + at, at any alignment. They keep the flags. Under
 * -mno-unaligned-access they go byte by byte; then put destroys its register, and get scratch. */
#ifdef __ARM_FEATURE_UNALIGNED
.macro put size, value, at
    .if \size == 4
    str.w \value, [data, #\at]
    .else
    strh.w \value, [data, #\at]
    .endif
.endm

.macro get size, value, at
    .if \size == 4
    ldr.w \value, [data, #\at]
    .else
    ldrh.w \value, [data, #\at]
    .endif
.endm
#else
.macro put size, value, at
    .set .Lbyte, 0
    .rept \size
    strb.w \value, [data, #\at + .Lbyte]
    ror.w \value, \value, #8
    .set .Lbyte, .Lbyte + 1
    .endr
.endm

.macro get size, value, at
    ldrb.w \value, [data, #\at]
    .set .Lbyte, 1
    .rept \size - 1
    ldrb.w scratch, [data, #\at + .Lbyte]
    orr.w \value, \value, scratch, lsl #8 * .Lbyte
    .set .Lbyte, .Lbyte + 1
    .endr
.endm
#endif

/* Stores a lane at data + at. */
.macro extract_lane even, odd, at
    deinterleave \even, \odd
    put 4, scratch, \at
    put 4, \odd, (\at + 4)
.endm

/* For a part of a lane that starts at byte `offset` of it: count = its 0 to 7 bytes, which come off
 * the length, and offset becomes a number of bits. */
.macro measure_part count
    rsb \count, offset, #8
    cmp \count, length
    it hi
    movhi \count, length
    subs length, length, \count
    lsls offset, offset, #3
.endm

/* Stores the first count mod 8 bytes of high:low and advances data. Destroys all three, and r7. */
.macro put_part count, low, high
    lsls \count, \count, #30 /* C = bit 2, N = bit 1 */
    bcc 1f
    put 4, \low, 0
    add.w data, data, #4
    mov \low, \high
1:  bpl 2f
    lsr.w r7, \low, #16
    put 2, \low, 0
    adds data, #2
    mov \low, r7
2:  lsls \count, \count, #1
    bpl 3f
    strb \low, [data], #1
3:
.endm

.macro return_from_extract
    movs r2, #0
    mov scratch, r2
    mov lr, r2
    pop {r4-r7, pc}
.endm

/* void KeccakF1600_StateExtractBytes(uint64_t *state, unsigned char *data, unsigned int offset,
 *                                    unsigned int length) */
keccak_function KeccakF1600_StateExtractBytes
    push {r4-r7, lr}
    keccak_pushed 0, lr, r7, r6, r5, r4
    add state, offset
    ands offset, offset, #7
    bne.w .Lextract_head
.Lextract_lanes:
    subs length, #24
    blo .Lextract_rest
    .balign 4
.Lextract_three:
    ldm.w state!, {r2, r4-r7, lr}
    extract_lane r2, r4, 0
    extract_lane r5, r6, 8
    extract_lane r7, lr, 16
    adds data, #24
    subs length, #24
    bhs.w .Lextract_three
.Lextract_rest:
    adds length, #24
    bne .Lextract_one
    return_from_extract

    .balign 4
.Lextract_one: /* 1 to 23 bytes are left */
    ldm state!, {r4, r5}
    subs length, #8
    deinterleave r4, r5
    blo.w .Lextract_tail
    put 4, scratch, 0
    put 4, r5, 4
    add.w data, data, #8
    bne .Lextract_one
    return_from_extract

.Lextract_tail:
    put_part length, scratch, r5
    return_from_extract

.Lextract_head:
    subs state, state, offset
    measure_part r6
    ldm state!, {r4, r5}
    deinterleave r4, r5
    /* r5:r4 = the lane >> offset. A shift by a negative register, like one by 32, gives 0. */
    lsr r4, scratch, offset
    rsb r7, offset, #32
    lsl r7, r5, r7
    orrs r4, r7
    sub r7, offset, #32
    lsr r7, r5, r7
    orrs r4, r7
    lsrs r5, offset
    put_part r6, r4, r5
    b .Lextract_lanes
    keccak_end KeccakF1600_StateExtractBytes

/* void KeccakF1600_StateXORBytes(uint64_t *state, const unsigned char *data, unsigned int offset,
 *                                unsigned int length) */
keccak_function KeccakF1600_StateXORBytes
    push {r4-r7, lr}
    keccak_pushed 0, lr, r7, r6, r5, r4
    add state, offset
    ands offset, offset, #7
    bne.w .Lxor_head
.Lxor_lanes:
    subs length, #8
    blo .Lxor_rest
    .balign 4
.Lxor_one:
    get 4, r4, 0
    get 4, r5, 4
    ldr r6, [state]
    ldr r7, [state, #4]
    absorb_lane
    adds data, #8
    subs length, #8
    bhs .Lxor_one
.Lxor_rest:
    adds length, #8
    bne .Lxor_tail
.Lxor_done:
    movs r2, #0
    mov scratch, r2
    pop {r4-r7, pc}

.Lxor_tail:
    movs offset, #0
.Lxor_head:
    subs state, state, offset
    measure_part r6
    /* Gather the bytes in r5:r4, last first. */
    movs r4, #0
    movs r5, #0
    add lr, data, r6
    lsls r7, r6, #31 /* N = bit 0 of the count, C = bit 1 */
    bpl 1f
    ldrb r4, [lr, #-1]
1:  bcc 2f
    and r7, r6, #4
    add data, r7
    get 2, r5, 0
    subs data, data, r7
    orr r4, r5, r4, lsl #16
    movs r5, #0
2:  lsls r7, r6, #30
    bcc 3f
    mov r5, r4
    get 4, r4, 0
3:  mov data, lr
    /* r5:r4 <<= offset. A shift by a negative register, like one by 32, gives 0. */
    lsls r5, offset
    rsb r7, offset, #32
    lsr r7, r4, r7
    orrs r5, r7
    sub r7, offset, #32
    lsl r7, r4, r7
    orrs r5, r7
    lsl.w r4, r4, offset /* wide, so that the 32-bit instructions after the loads are aligned */
    ldr r6, [state]
    ldr r7, [state, #4]
    absorb_lane
    cmp length, #0
    beq .Lxor_done
    b .Lxor_lanes
    keccak_end KeccakF1600_StateXORBytes

/* The library assembles its kernels in the same unit. */
    .irp name, state, data, offset, length, scratch
    .unreq \name
    .endr
    .irp name, swap_bits, swap_halves, deinterleave, absorb_lane, put, get, extract_lane
    .purgem \name
    .endr
    .irp name, measure_part, put_part, return_from_extract
    .purgem \name
    .endr
#endif

#if defined(__linux__) && defined(__ELF__)
    .section .note.GNU-stack, "", %progbits
#endif
