/* c s by the sparse schoolbook method, four coefficients to an addition.
 *
 * The key stores u = eta - s, which lies in [0, 2 eta], and u' = eta + s is the same for -s. A term
 * of c times s is s rotated, and negated where it has passed X^256. With one byte a coefficient,
 * that is a window of 256 bytes in the table | u | u' | u |. The tau windows add up to
 * beta - c s.
 *
 * The bytes of a word can be added together as long as none carries, which holds for fewer than
 * 128 / eta terms. For eta = 2 that is all of them, and for eta = 4 the terms are summed in two
 * halves. The addresses depend on c alone, which is public. */
#ifndef DILITHIUM_MLDSA_PRODUCTS_SPARSE_H
#define DILITHIUM_MLDSA_PRODUCTS_SPARSE_H

#include "../sampling.h"

#define ASSERT_NO_CARRY(algorithm, k, l, eta, tau, ...) \
    STATIC_ASSERT(no_byte_carries_in_##algorithm, (eta == 2 ? tau : (tau + 1) / 2) * 2 * eta < 256);
PARAMETER_SETS(ASSERT_NO_CARRY)

ALWAYS_INLINE const uint8_t *sparse_window(const uint8_t *table, const uint8_t *c, unsigned term)
{
    return table + (challenge_is_negative(c, term) ? N : 2 * N) - challenge_position(c, term);
}

/* Adds the windows of four terms to sums. Loads that follow one another are pipelined, so this is
 * quicker than four passes. */
NEVER_INLINE void add_four_windows(uint32_t sums[N / 4], const uint8_t *table, const uint8_t *c,
                                   unsigned term)
{
    const uint8_t *w0 = sparse_window(table, c, term), *w1 = sparse_window(table, c, term + 1);
    const uint8_t *w2 = sparse_window(table, c, term + 2), *w3 = sparse_window(table, c, term + 3);
    DO_NOT_UNROLL
    for (const uint32_t *end = sums + N / 4; sums != end; sums += 8) {
        /* Each sum is stored after the next one's loads, since a load waits for a store before it.
         */
        uint32_t last = 0;
        UNROLL_8_TIMES
        for (unsigned i = 0; i < 8; i++, w0 += 4, w1 += 4, w2 += 4, w3 += 4) {
            BACKEND_ALIGN_LOADS();
            uint32_t a = load_le(w0, 4), b = load_le(w1, 4), x = load_le(w2, 4), y = load_le(w3, 4);
            uint32_t sum = sums[i];
            if (i > 0)
                sums[i - 1] = last;
            SCHEDULING_BARRIER();
            last = sum + a + b + x + y;
            DO_NOT_HOIST(last);
        }
        sums[7] = last;
    }
}

/* Sets sums to the sum of the windows of the terms from `term` up to `end`. */
NEVER_INLINE void sparse_sum(uint32_t sums[N / 4], const uint8_t *table, const uint8_t *c,
                             unsigned term, unsigned end)
{
    clear_words(sums, N);
    for (; BUILT_FOR_SPEED && term + 4 <= end; term += 4)
        add_four_windows(sums, table, c, term);
    DO_NOT_UNROLL
    for (; term < end; term++) {
        const uint8_t *window = sparse_window(table, c, term);
        DO_NOT_UNROLL
        for (uint32_t *sum = sums; sum != sums + N / 4; sum += 2, window += 8) {
            sum[0] += load_le(window, 4);
            sum[1] += load_le(window + 4, 4);
        }
    }
}

/* Writes c s to the last 1,024 bytes of scratch. Until then, scratch holds
 *
 *   | the second half's sums 256 | the table 768 | the first half's sums 256 | */
NEVER_INLINE void multiply_c_s_sparse(const parameters *p, uint32_t scratch[SCRATCH_WORDS],
                                      const uint8_t *c, const uint8_t *packed)
{
    FIX_PARAMETERS(p);
    uint32_t *first = scratch + SCRATCH_WORDS - N / 4, *second = scratch;
    uint8_t *table = (uint8_t *)(scratch + QUARTER);
    unsigned bits = eta_bits(p), tau = p->tau, split = p->eta == 2 ? tau : tau / 2;

    /* Four fields at a time are spread to the four bytes of a word. */
    DO_NOT_UNROLL
    for (uint8_t *u = table; u != table + N; packed += bits) {
        uint32_t eight = load_le(packed, bits);
        UNROLL_8_TIMES
        for (unsigned half = 0; half < 2; half++, u += 4) {
            uint32_t x = eight >> 4 * bits * half & ((1u << 4 * bits) - 1);
            x = (x | x << (16 - 2 * bits)) & ((1u << 2 * bits) - 1) * 0x00010001;
            x = (x | x << (8 - bits)) & ((1u << bits) - 1) * 0x01010101;
            store_le(u, x, 4);
            store_le(u + N, p->eta * UINT32_C(0x02020202) - x, 4);
            store_le(u + 2 * N, x, 4);
        }
    }
    sparse_sum(first, table, c, 0, split);
    if (split < tau)
        sparse_sum(second, table, c, split, tau);

    /* The result is written over the first half's sums, but reaches none before it is read. */
    int32_t *poly = (int32_t *)scratch + QUARTER;
    DO_NOT_UNROLL
    for (unsigned at = 0; at < N; at += 4) {
        uint32_t low = first[at / 4], high = split < tau ? second[at / 4] : 0;
        UNROLL_8_TIMES
        for (unsigned i = 0; i < 4; i++)
            poly[at + i] = beta(p) - (int32_t)((low >> 8 * i & 0xFF) + (high >> 8 * i & 0xFF));
    }
}

#endif
