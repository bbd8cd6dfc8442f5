/* Keccak-f[1600] in C99 for 32-bit cores, in either byte order. keccakf1600.c takes its three
 * routines from here unless DILITHIUM_SMALL_CODE is defined; no other file includes this one.
 *
 * Lane (x, y) of FIPS 202 is two words, its even bits and its odd bits, so that a rotation of the
 * lane is one rotation of each. A round is written out by macros, which no optimisation level can
 * decline to expand. It works in place and has no array of its own. */
#ifndef KECCAKF1600_INTERLEAVED_H
#define KECCAKF1600_INTERLEAVED_H

#include "keccakf1600.h"

/* The uint64_t member lets this alias the caller's state. It is volatile, or a compiler that is
 * short of registers keeps a second state among its spills. */
typedef volatile union {
    /* cppcheck-suppress unusedStructMember */
    uint64_t whole[25];
    struct {
        uint32_t even, odd;
    } lane[25];
} keccak_lanes;

#define KECCAK_LANE(x, y) s->lane[(x) + 5 * (y)]
#define KECCAK_TURN(word, distance) ((word) << (distance) % 32 | (word) >> (32 - (distance)) % 32)

/* FIPS 202, Algorithms 5 and 6: the odd bits of each round constant, of which only the bits 2^j - 1
 * can be set. Bit 31 is kept in bit 4, and the one even bit that can be set, the lowest, in bit 2.
 */
static const uint16_t keccak_round_constants[24] = {
    0x0004, 0x0089, 0x009b, 0x8090, 0x008f, 0x8004, 0x809c, 0x0096, 0x000b, 0x000a, 0x8086, 0x8003,
    0x808f, 0x001f, 0x009e, 0x0095, 0x0091, 0x0018, 0x0083, 0x8013, 0x809c, 0x0098, 0x8004, 0x8092,
};

#define KECCAK_PARITY(x, half)                                                  \
    (KECCAK_LANE(x, 0).half ^ KECCAK_LANE(x, 1).half ^ KECCAK_LANE(x, 2).half ^ \
     KECCAK_LANE(x, 3).half ^ KECCAK_LANE(x, 4).half)

/* Algorithm 1, line 2: D[x] from the parities C of the columns on both sides. Turning a lane by 1
 * makes its even bits odd, and its odd bits, turned by 1, even. */
#define KECCAK_EFFECT(x, left, right)                                             \
    const uint32_t d##x##_even = c##left##_even ^ KECCAK_TURN(c##right##_odd, 1); \
    const uint32_t d##x##_odd = c##left##_odd ^ c##right##_even

/* One step of the walk in Algorithm 2, which is also the cycle in which pi moves the lanes. The
 * lane in hand, which rho has turned, is put down at (x, y). The lane that was there is picked up,
 * gets theta's effect, and is turned by its offset. An odd offset exchanges the halves. */
#define KECCAK_STEP(x, y, offset)                                                  \
    do {                                                                           \
        uint32_t was_even = KECCAK_LANE(x, y).even, was_odd;                       \
        KECCAK_LANE(x, y).even = even;                                             \
        was_even ^= d##x##_even;                                                   \
        was_odd = KECCAK_LANE(x, y).odd;                                           \
        KECCAK_LANE(x, y).odd = odd;                                               \
        was_odd ^= d##x##_odd;                                                     \
        even = KECCAK_TURN((offset) % 2 ? was_odd : was_even, ((offset) + 1) / 2); \
        odd = KECCAK_TURN((offset) % 2 ? was_even : was_odd, (offset) / 2);        \
    } while (0)

/* Algorithm 4 on one half of row y, with `iota` added to its first word. The results are stored,
 * and go into the next round's parities by `into`, which is = or ^=. */
#define KECCAK_CHI(y, half, iota, into)                                          \
    do {                                                                         \
        const uint32_t b0 = KECCAK_LANE(0, y).half, b1 = KECCAK_LANE(1, y).half; \
        const uint32_t b2 = KECCAK_LANE(2, y).half, b3 = KECCAK_LANE(3, y).half; \
        const uint32_t b4 = KECCAK_LANE(4, y).half;                              \
        KECCAK_RESULT(4, y, half, into, b4 ^ (~b0 & b1));                        \
        KECCAK_RESULT(3, y, half, into, b3 ^ (~b4 & b0));                        \
        KECCAK_RESULT(2, y, half, into, b2 ^ (~b3 & b4));                        \
        KECCAK_RESULT(1, y, half, into, b1 ^ (~b2 & b3));                        \
        KECCAK_RESULT(0, y, half, into, b0 ^ (~b1 & b2) ^ (iota));               \
    } while (0)

/* Has a sum computed here and now. Clang would put it off, and spill all of its terms meanwhile. So
 * would GCC for RISC-V. */
#if defined(__clang__) || (defined(__GNUC__) && defined(__riscv))
#define KECCAK_SETTLE(sum) __asm__ volatile("" : "+r"(sum))
#else
#define KECCAK_SETTLE(sum) (void)0
#endif

#define KECCAK_RESULT(x, y, half, into, value) \
    do {                                       \
        const uint32_t result = (value);       \
        KECCAK_LANE(x, y).half = result;       \
        c##x##_##half into result;             \
        KECCAK_SETTLE(c##x##_##half);          \
    } while (0)

#define KECCAK_CHI_OF_ALL_ROWS(half, iota) \
    do {                                   \
        KECCAK_CHI(0, half, iota, =);      \
        KECCAK_CHI(1, half, 0, ^=);        \
        KECCAK_CHI(2, half, 0, ^=);        \
        KECCAK_CHI(3, half, 0, ^=);        \
        KECCAK_CHI(4, half, 0, ^=);        \
    } while (0)

KECCAKF1600_PLACED void KeccakF1600_StatePermute(uint64_t *state)
{
    keccak_lanes *const s = (keccak_lanes *)state;
    uint32_t c0_even = KECCAK_PARITY(0, even), c0_odd = KECCAK_PARITY(0, odd);
    uint32_t c1_even = KECCAK_PARITY(1, even), c1_odd = KECCAK_PARITY(1, odd);
    uint32_t c2_even = KECCAK_PARITY(2, even), c2_odd = KECCAK_PARITY(2, odd);
    uint32_t c3_even = KECCAK_PARITY(3, even), c3_odd = KECCAK_PARITY(3, odd);
    uint32_t c4_even = KECCAK_PARITY(4, even), c4_odd = KECCAK_PARITY(4, odd);

    for (unsigned int round = 0; round < 24; round++) {
        KECCAK_EFFECT(0, 4, 1);
        KECCAK_EFFECT(1, 0, 2);
        KECCAK_EFFECT(2, 1, 3);
        KECCAK_EFFECT(3, 2, 4);
        KECCAK_EFFECT(4, 3, 0);

        /* Lane (0, 0) neither moves nor turns. The walk starts empty-handed, and its end fills the
         * place where it began. */
        uint32_t even = 0, odd = 0;
        KECCAK_LANE(0, 0).even ^= d0_even;
        KECCAK_LANE(0, 0).odd ^= d0_odd;
        KECCAK_STEP(1, 0, 1);
        KECCAK_STEP(0, 2, 3);
        KECCAK_STEP(2, 1, 6);
        KECCAK_STEP(1, 2, 10);
        KECCAK_STEP(2, 3, 15);
        KECCAK_STEP(3, 3, 21);
        KECCAK_STEP(3, 0, 28);
        KECCAK_STEP(0, 1, 36);
        KECCAK_STEP(1, 3, 45);
        KECCAK_STEP(3, 1, 55);
        KECCAK_STEP(1, 4, 2);
        KECCAK_STEP(4, 4, 14);
        KECCAK_STEP(4, 0, 27);
        KECCAK_STEP(0, 3, 41);
        KECCAK_STEP(3, 4, 56);
        KECCAK_STEP(4, 3, 8);
        KECCAK_STEP(3, 2, 25);
        KECCAK_STEP(2, 2, 43);
        KECCAK_STEP(2, 0, 62);
        KECCAK_STEP(0, 4, 18);
        KECCAK_STEP(4, 2, 39);
        KECCAK_STEP(2, 4, 61);
        KECCAK_STEP(4, 1, 20);
        KECCAK_STEP(1, 1, 44);
        KECCAK_LANE(1, 0).even = even;
        KECCAK_LANE(1, 0).odd = odd;

        const uint32_t packed = keccak_round_constants[round];
        KECCAK_CHI_OF_ALL_ROWS(odd, (packed & 0x808b) | packed >> 4 << 31);
        KECCAK_CHI_OF_ALL_ROWS(even, packed >> 2 & 1);
    }
}

/* Swaps the bits of b under mask with those of a that are `distance` places higher.
 *
 * Bit 2 i + h of a lane is bit i of its half h. Each swap exchanges the index h with one bit of i.
 * All five, lowest first, turn the halves into the low and high words; the reverse order undoes
 * that. */
#define KECCAK_SWAP(a, b, distance, mask)                               \
    do {                                                                \
        const uint32_t difference = ((a) >> (distance) ^ (b)) & (mask); \
        (b) ^= difference;                                              \
        (a) ^= difference << (distance);                                \
    } while (0)

#define KECCAK_READ_WORD(bytes)                                            \
    ((bytes)[0] | (uint32_t)(bytes)[1] << 8 | (uint32_t)(bytes)[2] << 16 | \
     (uint32_t)(bytes)[3] << 24)

#define KECCAK_WRITE_WORD(bytes, word)              \
    do {                                            \
        (bytes)[0] = (unsigned char)(word);         \
        (bytes)[1] = (unsigned char)((word) >> 8);  \
        (bytes)[2] = (unsigned char)((word) >> 16); \
        (bytes)[3] = (unsigned char)((word) >> 24); \
    } while (0)

/* Far less is absorbed than squeezed, so this is where a build for size saves its bytes. */
void KeccakF1600_StateXORBytes(uint64_t *state, const unsigned char *data, unsigned int offset,
                               unsigned int length)
{
    keccak_lanes *const s = (keccak_lanes *)state;
    const unsigned int end = offset + length;
    while (offset < end) {
        const unsigned int at = offset / 8;
        uint32_t low = 0, high = 0;
        if (KECCAK_FOR_SPEED && offset % 8 == 0 && end - offset >= 8) {
            low = KECCAK_READ_WORD(data);
            high = KECCAK_READ_WORD(data + 4);
            data += 8;
            offset += 8;
        } else {
            do {
                const uint32_t byte = (uint32_t)*data++ << 8 * (offset % 4);
                if (offset % 8 < 4)
                    low |= byte;
                else
                    high |= byte;
            } while (++offset < end && offset % 8 != 0);
        }
        uint32_t bits = 0x0000ffff; /* Then 0x00ff00ff, and so on down to 0x55555555. */
        KECCAK_UNROLL
        for (unsigned int distance = 16; distance > 0; distance /= 2, bits ^= bits << distance)
            KECCAK_SWAP(low, high, distance, bits);
        s->lane[at].even ^= low;
        s->lane[at].odd ^= high;
    }
}

/* cppcheck-suppress constParameter ; pqm4 fixes the signature */
void KeccakF1600_StateExtractBytes(uint64_t *state, unsigned char *data, unsigned int offset,
                                   unsigned int length)
{
    const keccak_lanes *const s = (const keccak_lanes *)state;
    const unsigned int end = offset + length;
    while (offset < end) {
        uint32_t low = s->lane[offset / 8].even, high = s->lane[offset / 8].odd;
        KECCAK_SWAP(low, high, 1, 0x55555555);
        KECCAK_SWAP(low, high, 2, 0x33333333);
        KECCAK_SWAP(low, high, 4, 0x0f0f0f0f);
        KECCAK_SWAP(low, high, 8, 0x00ff00ff);
        KECCAK_SWAP(low, high, 16, 0x0000ffff);
        if (offset % 8 == 0 && end - offset >= 8) {
            KECCAK_WRITE_WORD(data, low);
            KECCAK_WRITE_WORD(data + 4, high);
            data += 8;
            offset += 8;
        } else {
            do
                *data++ = (unsigned char)((offset % 8 < 4 ? low : high) >> 8 * (offset % 4));
            while (++offset < end && offset % 8 != 0);
        }
    }
}

#endif
