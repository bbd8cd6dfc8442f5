/* Runs RV32's assembly beside its twins in C. It prints each routine's instructions, and the name
 * of any that differs from its twin. Every comparison takes in the bytes around the result too. */
#define DILITHIUM_ASSEMBLY
#include "calls.h"
#include "dilithium/math/multiply_accumulate.h"
#include "dilithium/math/ntt.h"

#define DILITHIUM_SMALL_CODE /* From here on, KeccakF1600_* is the C on plain lanes. */
#include "keccak/keccakf1600.c"

typedef void bytes_routine(uint64_t *, unsigned char *, unsigned, unsigned);
bytes_routine dilithium_keccak_xor_bytes, dilithium_keccak_extract_bytes;
void dilithium_keccak_permute(uint64_t *state);
unsigned twin_mac(uint32_t *sum, const uint8_t *a, const int32_t *v, unsigned count);

enum { MARGIN = 4, TRIALS = 40 };

static union {
    uint64_t lanes[MARGIN + 25 + MARGIN];
    int32_t poly[MARGIN + N + MARGIN];
    uint32_t words[MARGIN + N + MARGIN];
} ours, theirs;
static int32_t v[N];
static uint8_t bytes[3 * N + 8] __attribute__((aligned(4))), other_bytes[sizeof bytes];

static uint32_t random_word(void)
{
    static uint32_t x = 1;
    x ^= x << 13, x ^= x >> 17, x ^= x << 5;
    return x;
}

/* The first trials have only the two extremes, in patterns that make sums or differences pile up.
 */
static int32_t coefficient(unsigned trial, unsigned i, int32_t bound)
{
    if (trial < 20)
        return __builtin_parity(i & 1u << trial / 2) ^ trial % 2 ? bound : -bound;
    return (int32_t)(random_word() % (2 * (uint32_t)bound + 1)) - bound;
}

static void fill(unsigned trial, int32_t bound)
{
    for (unsigned i = 0; i < MARGIN + N + MARGIN; i++)
        ours.poly[i] = theirs.poly[i] = coefficient(trial, i - MARGIN, bound);
}

static void expect(const char *routine, bool is_equal)
{
    if (!is_equal) {
        send_word(routine, 0);
        hal_exit(1);
    }
}

static void compare(const char *routine)
{
    expect(routine, memcmp(&ours, &theirs, sizeof ours) == 0);
}

static void compare_transforms(unsigned trial)
{
    int32_t *a = ours.poly + MARGIN, *b = theirs.poly + MARGIN;
    fill(trial, Q);
    ntt(a);
    portable_ntt_top(b, ntt_roots + TOP_ROOTS);
    for (unsigned i = 0; i < 4; i++)
        portable_ntt_quarter(b + i * QUARTER,
                             ntt_roots + FIRST_QUARTER_ROOTS + i * ROOTS_PER_QUARTER);
    compare("ntt");
    fill(trial, PERCENT_OF_Q(60) - 1);
    inverse_ntt(a);
    portable_inverse_ntt(b, ntt_roots + sizeof ntt_roots / sizeof ntt_roots[0]);
    compare("inverse_ntt");
}

/* The candidate at `rejected` is q or more, unless that lies beyond them all. */
static void compare_mac(unsigned trial, unsigned skew, unsigned count, unsigned rejected)
{
    fill(trial, INT32_MAX);
    for (unsigned i = 0; i < count; i++) {
        uint32_t a = trial < 20 ? (Q - 1) * (i / 4 % 2) : random_word() % Q;
        a = i == rejected ? Q + trial % 2 * (CANDIDATE_MASK - Q) : a;
        store_le(bytes + skew + 3 * i, a | random_word() << 23, 3);
        v[i] = coefficient(trial, i, PERCENT_OF_Q(520));
    }
    unsigned done = multiply_accumulate(ours.words + MARGIN, bytes + skew, v, count);
    expect("mac", done == twin_mac(theirs.words + MARGIN, bytes + skew, v, count));
    expect("mac", done == smaller(count, rejected / 4 * 4));
    compare("mac");
}

/* The two states have different layouts, so they are compared through their bytes. */
static void compare_keccak(unsigned offset, unsigned length, unsigned skew)
{
    uint64_t *a = ours.lanes + MARGIN, *b = theirs.lanes + MARGIN;
    for (unsigned i = 0; i < 216; i++)
        bytes[i] = other_bytes[i] = (uint8_t)random_word();
    dilithium_keccak_xor_bytes(a, bytes + skew, offset, length);
    KeccakF1600_StateXORBytes(b, bytes + skew, offset, length);
    if (length % 8 == 0) {
        dilithium_keccak_permute(a);
        KeccakF1600_StatePermute(b);
    }
    dilithium_keccak_extract_bytes(a, bytes + 4 + skew, offset, length);
    KeccakF1600_StateExtractBytes(b, other_bytes + 4 + skew, offset, length);
    expect("keccak", memcmp(bytes, other_bytes, 216) == 0);
    dilithium_keccak_extract_bytes(a, bytes, 0, 200);
    expect("keccak", memcmp(bytes, b, 200) == 0);
    expect("keccak", (a[-1] | a[25]) == 0);
}

#define COUNT(name, call)                                                        \
    do {                                                                         \
        uint64_t start = hal_get_time();                                         \
        uint64_t before = hal_get_time();                                        \
        call;                                                                    \
        send_word(name, (uint32_t)(hal_get_time() - before - (before - start))); \
    } while (0)

int main(void)
{
    hal_setup(CLOCK_BENCHMARK);
    for (unsigned skew = 0; skew < 4; skew++) {
        for (unsigned offset = 16; offset < 24; offset++)
            for (unsigned length = 0; length < 27; length++)
                compare_keccak(offset, length, skew);
        for (unsigned offset = 0; offset <= 200; offset += 5)
            compare_keccak(offset, 200 - offset, skew);
    }
    for (unsigned trial = 0; trial < TRIALS; trial++) {
        compare_transforms(trial);
        compare_mac(trial, trial / 2 % 4, N, N);
        for (unsigned rejected = 0; rejected <= 8; rejected++)
            compare_mac(trial, trial / 2 % 4, 8, rejected);
    }

    memset(bytes, 0, sizeof bytes);
    COUNT("permute", dilithium_keccak_permute(ours.lanes));
    COUNT("extract", dilithium_keccak_extract_bytes(ours.lanes, bytes, 0, 168));
    COUNT("ntt", ntt(ours.poly));
    COUNT("inverse_ntt", inverse_ntt(ours.poly));
    memset(bytes, 0, sizeof bytes);
    COUNT("mac", multiply_accumulate(ours.words, bytes, v, N));
    return 0;
}
