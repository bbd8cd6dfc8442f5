/* The rounding, reduction and packing functions on all their inputs, against FIPS 204's own
 * definitions written with division. Prints the first mismatch and fails. */
#include <stdio.h>
#include <stdlib.h>

#include "dilithium/mldsa/keygen.h"

#define EXPECT(condition, input)                                          \
    do {                                                                  \
        if (!(condition)) {                                               \
            printf("%s: %ld: %s\n", __func__, (long)(input), #condition); \
            exit(1);                                                      \
        }                                                                 \
    } while (0)

static int32_t mod(int32_t x, int32_t m)
{
    return (x % m + m) % m;
}

/* In (-m/2, m/2]. */
static int32_t centred(int32_t x, int32_t m)
{
    x = mod(x, m);
    return x > m / 2 ? x - m : x;
}

/* Algorithm 36. */
static int32_t high_bits(int32_t *r0, int32_t r, int32_t alpha)
{
    r = mod(r, Q);
    *r0 = centred(r, alpha);
    if (r - *r0 != Q - 1)
        return (r - *r0) / alpha;
    --*r0;
    return 0;
}

static void check_lift_and_power2round(void)
{
    for (int32_t t = -Q; t < Q; t++) {
        int32_t t0, t1 = power2round(&t0, t);
        EXPECT(lift(t) == mod(t, Q), t);
        EXPECT(t0 == centred(mod(t, Q), 1 << D) && t1 == (mod(t, Q) - t0) / (1 << D), t);
    }
}

static void check_decompose_and_use_hint(const parameters *p)
{
    int32_t alpha = 2 * gamma2(p), limit = Q - gamma2(p);
    for (int32_t w = 1 - limit; w < limit; w++) {
        int32_t r0, r1 = high_bits(&r0, w, alpha), w0, w1 = decompose(p, &w0, w);
        EXPECT(w1 == r1 && w0 == r0, w);
        EXPECT(flag_low_bits(w0, w1) == 2 * r0 + (r1 == 0), w);
        int32_t hinted = use_hint(p, w); /* algorithm 40 */
        EXPECT(abs(hinted) < limit, w);
        EXPECT(decompose(p, &w0, hinted) == mod(r0 > 0 ? r1 + 1 : r1 - 1, p->w1_values), w);
    }
}

/* Algorithm 39: a hint is a change of the high part. |r0| and |c t0| are each below gamma2. */
static void check_make_hint(const parameters *p)
{
    int32_t alpha = 2 * gamma2(p), unused;
    for (int32_t w1 = 0; w1 < p->w1_values; w1++)
        for (int32_t low = -alpha; low <= alpha; low++)
            EXPECT(make_hint(p, flag_low_bits(low, w1)) ==
                       (high_bits(&unused, w1 * alpha + low, alpha) != w1),
                   low);
}

/* reduce() subtracts the same multiple of q throughout each span of 2^23, so its result rises by
 * one with its input there: `step` 1 shows that, and the two ends of each span then show the rest.
 */
static void check_reduce(int32_t step)
{
    const int64_t half = 1 << 22, limit = (INT64_C(1) << 31) - half;
    for (int64_t start = -limit; start < limit; start += 2 * half) {
        int32_t offset = (int32_t)(start - reduce((int32_t)start));
        EXPECT(offset % Q == 0, start);
        for (int64_t i = 0; i < 2 * half; i += i + step < 2 * half ? step : 1) {
            int32_t a = (int32_t)(start + i), r = reduce(a);
            EXPECT(r == a - offset && abs(r) <= half + abs(a) / 1024 + 4096, a);
        }
    }
}

static void check_slots(void)
{
    for (int32_t x = -(1 << 23); x < 1 << 23; x++) {
        int32_t in[4] = {x, ~x, x ^ 0x555555, x ^ 0x2AAAAA}, out[4];
        uint32_t words[3];
        poly24_put4(words, in);
        poly24_get4(out, words);
        EXPECT(memcmp(in, out, sizeof in) == 0, x);
    }
}

/* Every field value in each of a group's eight places, against algorithm 17 bit by bit. */
static void check_packing(const parameters *p, encoding as)
{
    unsigned bits = encoding_bits(p, as), scale = as == ENCODING_MINUS_T1 ? D : 0;
    int32_t bias = encoding_bias(p, as);
    for (uint32_t value = 0; value < 1u << bits; value++) {
        uint8_t expected[MAX_FIELD_BITS] = {0}, packed[MAX_FIELD_BITS] = {0};
        int32_t in[8], scaled[8], out[8];
        for (unsigned i = 0; i < 8; i++) {
            uint32_t field = (value ^ i * 0x9E3779B9) % (1u << bits);
            in[i] = bias - (int32_t)field;
            scaled[i] = bias - (int32_t)(field << scale);
            for (unsigned bit = 0, at = i * bits; bit < bits; bit++, at++)
                expected[at / 8] |= (uint8_t)((field >> bit & 1) << at % 8);
        }
        pack_fields(packed, in, 8, bits, bias);
        bit_unpack(p, as, out, expected, 8);
        EXPECT(memcmp(packed, expected, sizeof packed) == 0, value);
        EXPECT(memcmp(out, scaled, sizeof out) == 0, value);
    }
}

static void check_candidates(void)
{
    for (uint32_t bytes = 0; bytes < 1 << 24; bytes++) {
        uint8_t candidate[3];
        store_le(candidate, bytes, 3);
        EXPECT(is_rejected(candidate) == (bytes % (1 << 23) >= Q), bytes);
    }
}

static void check_roots(void)
{
    for (size_t i = 0; i < sizeof ntt_roots / sizeof ntt_roots[0]; i++)
        for (int32_t sign = -1; sign <= 1; sign += 2) {
            factor z = factor_of(sign * ntt_roots[i]);
            EXPECT(llabs((int64_t)z.ratio * Q - z.value * (INT64_C(1) << 32)) <= Q / 2, i);
        }
}

int main(int argc, char **argv)
{
    const parameters *two = parameters_of(44), *three = parameters_of(65);
    check_roots();
    check_lift_and_power2round();
    check_decompose_and_use_hint(two), check_decompose_and_use_hint(three);
    check_make_hint(two), check_make_hint(three);
    check_slots();
    check_candidates();
    for (encoding as = ENCODING_S; as <= ENCODING_MINUS_T1; as++)
        check_packing(two, as), check_packing(three, as);
    check_reduce(argc > 1 ? atoi(argv[1]) : 1);
    puts("all agree");
    return 0;
}
