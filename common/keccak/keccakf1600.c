/* Keccak-f[1600] in portable C99, for either byte order. The form in this file serves 64-bit cores
 * and DILITHIUM_SMALL_CODE, and is the twin of all the others. Lane (x, y) of FIPS 202 is
 * state[x + 5 y]. It works in place, with five lanes of scratch. */
#include "keccakf1600.h"

/* The permutation goes in the user's section, if there is one. Inlined, it would leave it. */
#ifdef DILITHIUM_KECCAK_SECTION
#define KECCAK_QUOTE(name) #name
#define KECCAK_NAME_OF(macro) KECCAK_QUOTE(macro)
#define KECCAKF1600_PLACED \
    __attribute__((section(KECCAK_NAME_OF(DILITHIUM_KECCAK_SECTION)), noinline, flatten))
#else
#define KECCAKF1600_PLACED
#endif

/* Unrolled, every index and rotation is a constant. Builds for size keep the loops, and move bytes
 * one at a time. */
#if defined(__OPTIMIZE_SIZE__) || defined(DILITHIUM_SMALL_CODE)
#define KECCAK_FOR_SPEED 0
#else
#define KECCAK_FOR_SPEED 1
#endif
#if !defined(__OPTIMIZE__) || !(__GNUC__ >= 8 || __clang_major__ >= 13)
#define KECCAK_UNROLL
#elif KECCAK_FOR_SPEED
#define KECCAK_UNROLL _Pragma("GCC unroll 24")
#else
#define KECCAK_UNROLL _Pragma("GCC unroll 1")
#endif

#ifndef KECCAKF1600_WORD_BITS
#define KECCAKF1600_WORD_BITS (UINTPTR_MAX > 0xffffffffu ? 64 : 32)
#endif

#if defined(KECCAKF1600_ARMV7M) || defined(KECCAKF1600_SMALL_ARMV7M) || \
    defined(KECCAKF1600_ARMV6M) || defined(KECCAKF1600_RV32)
/* The assembly has all three routines. */
#elif KECCAKF1600_WORD_BITS == 32 && !defined(DILITHIUM_SMALL_CODE)
#include "keccakf1600_interleaved.h"
#else

#define KECCAK_ROUNDS 24

/* A lane is one or two of the machine's words, the low one first in either byte order, so no shift
 * needs the compiler's library. Two are volatile, or a compiler that is short of registers keeps a
 * second state among its spills. */
#if KECCAKF1600_WORD_BITS == 64
#define KECCAK_BITS 64u
#define KECCAK_IN_MEMORY
typedef uint64_t keccak_word;
#else
#define KECCAK_BITS 32u
#define KECCAK_IN_MEMORY volatile
typedef uint32_t keccak_word;
#endif
#define KECCAK_WORDS (64 / KECCAK_BITS)
#define KECCAK_WORD_BYTES (KECCAK_BITS / 8)

/* The uint64_t member lets this alias the caller's state. */
typedef KECCAK_IN_MEMORY union {
    /* cppcheck-suppress unusedStructMember */
    uint64_t lane[25];
    keccak_word word[25 * KECCAK_WORDS];
} keccak_words;

#define KECCAK_ROW (5 * KECCAK_WORDS)

/* FIPS 202, Algorithms 5 and 6. Only the bits 2^j - 1 of a round constant can be set, so bits 31
 * and 63 are kept in bits 2 and 4. */
static const uint16_t keccak_round_constants[KECCAK_ROUNDS] = {
    0x0001, 0x8082, 0x809a, 0x8014, 0x808b, 0x0005, 0x8095, 0x8019, 0x008a, 0x0088, 0x800d, 0x000e,
    0x808f, 0x009b, 0x8099, 0x8013, 0x8012, 0x0090, 0x800a, 0x001e, 0x8095, 0x8090, 0x0005, 0x801c,
};

/* FIPS 202, Algorithms 2 and 3: pi takes lane 1 through all the others but lane 0, and rho turns
 * the lane that makes step t by (t + 1) (t + 2) / 2. */
static const uint8_t keccak_pi_cycle[24] = {
    10, 7, 11, 17, 18, 3, 5, 16, 8, 21, 24, 4, 15, 23, 19, 13, 12, 2, 20, 14, 22, 9, 6, 1,
};

/* A word of a lane turned left by less than a word. `below` is the lane's other word, if any. */
static inline keccak_word keccak_turn(keccak_word word, keccak_word below, unsigned int distance)
{
    return word << distance | below >> 1 >> (KECCAK_BITS - 1 - distance);
}

static inline void keccak_theta(keccak_words *s, KECCAK_IN_MEMORY keccak_word *parity)
{
    KECCAK_UNROLL
    for (unsigned int i = 0; i < KECCAK_ROW; i++)
        parity[i] = s->word[i] ^ s->word[i + KECCAK_ROW] ^ s->word[i + 2 * KECCAK_ROW] ^
                    s->word[i + 3 * KECCAK_ROW] ^ s->word[i + 4 * KECCAK_ROW];
    KECCAK_UNROLL
    for (unsigned int i = 0; i < KECCAK_ROW; i++) {
        const unsigned int left = i < KECCAK_WORDS ? i + 4 * KECCAK_WORDS : i - KECCAK_WORDS;
        const unsigned int right = i < 4 * KECCAK_WORDS ? i + KECCAK_WORDS : i - 4 * KECCAK_WORDS;
        const keccak_word effect =
            parity[left] ^ keccak_turn(parity[right], parity[right ^ (KECCAK_WORDS - 1)], 1);
        KECCAK_UNROLL
        for (unsigned int y = 0; y < 5; y++)
            s->word[i + y * KECCAK_ROW] ^= effect;
    }
}

/* Where a lane is one word, low and high are both that word. */
static inline void keccak_rho_pi(keccak_words *s)
{
    keccak_word low = s->word[KECCAK_WORDS], high = s->word[2 * KECCAK_WORDS - 1];
    unsigned int distance = 0;
    KECCAK_UNROLL
    for (unsigned int t = 0; t < 24; t++) {
        const unsigned int to = keccak_pi_cycle[t] * KECCAK_WORDS;
        const keccak_word next_low = s->word[to], next_high = s->word[to + KECCAK_WORDS - 1];
        distance += t + 1;
        const unsigned int swap = distance / KECCAK_BITS % KECCAK_WORDS;
        s->word[to + swap] = keccak_turn(low, high, distance % KECCAK_BITS);
        s->word[to + KECCAK_WORDS - 1 - swap] = keccak_turn(high, low, distance % KECCAK_BITS);
        low = next_low;
        high = next_high;
    }
}

static inline void keccak_chi(keccak_words *s)
{
    KECCAK_UNROLL
    for (unsigned int part = 0; part < 5 * KECCAK_WORDS; part++) {
        const unsigned int i = part / KECCAK_WORDS * KECCAK_ROW + part % KECCAK_WORDS;
        const keccak_word b0 = s->word[i], b1 = s->word[i + KECCAK_WORDS];
        const keccak_word b2 = s->word[i + 2 * KECCAK_WORDS], b3 = s->word[i + 3 * KECCAK_WORDS];
        const keccak_word b4 = s->word[i + 4 * KECCAK_WORDS];
        s->word[i + 4 * KECCAK_WORDS] = b4 ^ (~b0 & b1);
        s->word[i + 3 * KECCAK_WORDS] = b3 ^ (~b4 & b0);
        s->word[i + 2 * KECCAK_WORDS] = b2 ^ (~b3 & b4);
        s->word[i + KECCAK_WORDS] = b1 ^ (~b2 & b3);
        s->word[i] = b0 ^ (~b1 & b2);
    }
}

KECCAKF1600_PLACED void KeccakF1600_StatePermute(uint64_t *state)
{
    keccak_words *const s = (keccak_words *)state;
    KECCAK_IN_MEMORY keccak_word parity[KECCAK_ROW];

    for (unsigned int round = 0; round < KECCAK_ROUNDS; round++) {
        keccak_theta(s, parity);
        keccak_rho_pi(s);
        keccak_chi(s);
        const uint32_t packed = keccak_round_constants[round];
        s->word[0] ^= (packed & 0x808b) | packed >> 2 << 31;
        s->word[KECCAK_WORDS - 1] ^= (keccak_word)(packed >> 4) << (KECCAK_BITS - 1);
    }
    KECCAK_UNROLL
    for (unsigned int i = 0; i < KECCAK_ROW; i++)
        ((volatile keccak_word *)parity)[i] = 0;
}

/* In both routines, compilers turn the bytes of a whole word into one access where they may. */
void KeccakF1600_StateXORBytes(uint64_t *state, const unsigned char *data, unsigned int offset,
                               unsigned int length)
{
    keccak_words *const s = (keccak_words *)state;
    const unsigned int end = offset + length;
    while (offset < end) {
        const unsigned int at = offset / KECCAK_WORD_BYTES, skip = offset % KECCAK_WORD_BYTES;
        if (KECCAK_FOR_SPEED && skip == 0 && end - offset >= KECCAK_WORD_BYTES) {
            keccak_word word = 0;
            KECCAK_UNROLL
            for (unsigned int i = 0; i < KECCAK_WORD_BYTES; i++)
                word |= (keccak_word)data[i] << 8 * i;
            s->word[at] ^= word;
            data += KECCAK_WORD_BYTES;
            offset += KECCAK_WORD_BYTES;
        } else {
            s->word[at] ^= (keccak_word)*data++ << 8 * skip;
            offset++;
        }
    }
}

/* cppcheck-suppress constParameter ; pqm4 fixes the signature */
void KeccakF1600_StateExtractBytes(uint64_t *state, unsigned char *data, unsigned int offset,
                                   unsigned int length)
{
    const keccak_words *const s = (const keccak_words *)state;
    const unsigned int end = offset + length;
    while (offset < end) {
        const keccak_word word = s->word[offset / KECCAK_WORD_BYTES];
        const unsigned int skip = offset % KECCAK_WORD_BYTES;
        if (KECCAK_FOR_SPEED && skip == 0 && end - offset >= KECCAK_WORD_BYTES) {
            KECCAK_UNROLL
            for (unsigned int i = 0; i < KECCAK_WORD_BYTES; i++)
                data[i] = (unsigned char)(word >> 8 * i);
            data += KECCAK_WORD_BYTES;
            offset += KECCAK_WORD_BYTES;
        } else {
            *data++ = (unsigned char)(word >> 8 * skip);
            offset++;
        }
    }
}

#endif
