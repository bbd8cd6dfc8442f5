/* Products with c by its list of terms, several coefficients to an addition. The addresses depend
 * on c alone, which is public.
 *
 * A word holds four or two coefficients as its digits, in base 2^8 or 2^16. Adding or negating
 * words then adds or negates all their digits at once. A sum starts with every digit at half the
 * base, so that its digits can be read back as long as none has moved by that much.
 *
 * Multiplying by X^(4 m) moves whole words, and negates those that pass the end. So it only selects
 * a window of the table | u | -u | u |. What remains of a term is X^r, for its class r. */
#ifndef DILITHIUM_MLDSA_SPARSE_PRODUCT_H
#define DILITHIUM_MLDSA_SPARSE_PRODUCT_H

#include "../math/add_windows.h"
#include "../math/field.h"
#include "sampling.h"

/* ---- c s, with digits of 8 bits. For eta = 4 the terms are summed in two halves. ---- */

enum { S_WORDS = WINDOW_WORDS };
#define HALF_OF_EACH_BYTE UINT32_C(0x80808080)

#define ASSERT_DIGITS_HOLD(algorithm, k, l, eta, tau, ...) \
    STATIC_ASSERT(digits_hold_c_s_in_##algorithm, (eta == 2 ? tau : (tau + 1) / 2) * eta < 128);
PARAMETER_SETS(ASSERT_DIGITS_HOLD)

/* Adds the windows of the terms from `term` up to `end`, several in each pass over the sums. */
NEVER_INLINE void add_terms(uint32_t sums[S_WORDS], const uint32_t *table, const challenge *c,
                            unsigned term, unsigned end)
{
    const uint32_t *windows[MAX_WINDOWS];
    DO_NOT_UNROLL
    for (unsigned count = 0; term < end;) {
        windows[count++] = table + 2 * S_WORDS - shift_of_term(c, term++);
        if (count == MAX_WINDOWS || term == end) {
            add_windows(sums, windows, count);
            count = 0;
        }
    }
}

NEVER_INLINE void multiply_by_x(uint32_t sums[S_WORDS])
{
    uint32_t below = (0 - (sums[S_WORDS - 1] >> 24)) << 24; /* The top digit comes back negated. */
    UNROLL_8_TIMES
    for (unsigned i = 0; i < S_WORDS; i++) {
        uint32_t word = sums[i];
        sums[i] = word << 8 | below >> 24;
        below = word;
    }
}

/* Sums the terms from `first` up to `end`, by Horner's rule over their classes. */
ALWAYS_INLINE void sum_terms(uint32_t sums[S_WORDS], const uint32_t *table, const challenge *c,
                             unsigned first, unsigned end)
{
    UNROLL_8_TIMES
    for (unsigned i = 0; i < S_WORDS; i++)
        sums[i] = HALF_OF_EACH_BYTE;
    for (unsigned r = 3, term = end;; r--) {
        unsigned start = r == 0 ? 0 : smaller(end_of_class(c, r - 1), term);
        start = start < first ? first : start;
        add_terms(sums, table, c, start, term);
        term = start;
        if (r == 0)
            return;
        if (term < end)
            multiply_by_x(sums);
    }
}

/* Writes c s to `out`, for a packed s. Until then, `out` holds the table and the first half's sums,
 * and `spare` the second half's. */
NEVER_INLINE void multiply_c_s_sparse(const parameters *p, int32_t out[N], int32_t spare[QUARTER],
                                      const challenge *c, const uint8_t *packed)
{
    FIX_PARAMETERS(p);
    uint32_t *table = (uint32_t *)out, *first = table + 3 * S_WORDS, *second = (uint32_t *)spare;
    unsigned bits = eta_bits(p), split = p->eta == 2 ? p->tau : p->tau / 2u;
    MEMORY_BARRIER(spare);

    /* The key stores eta - s. Four of its fields at a time are spread to the bytes of a word. */
    DO_NOT_UNROLL
    for (uint32_t *u = table; u != table + S_WORDS; packed += bits) {
        uint32_t eight = load_le(packed, bits);
        UNROLL_8_TIMES
        for (unsigned half = 0; half < 2; half++, u++) {
            uint32_t x = eight >> 4 * bits * half & ((1u << 4 * bits) - 1);
            x = (x | x << (16 - 2 * bits)) & ((1u << 2 * bits) - 1) * 0x00010001;
            x = (x | x << (8 - bits)) & ((1u << bits) - 1) * 0x01010101;
            u[0] = u[2 * S_WORDS] = p->eta * UINT32_C(0x01010101) - x;
            u[S_WORDS] = 0 - u[0];
        }
    }
    DO_NOT_UNROLL
    for (unsigned from = 0, to = split; from < p->tau; from = to, to = p->tau)
        sum_terms(from == 0 ? first : second, table, c, from, to);

    /* The result is written over the first half's sums, but reaches none before it is read. */
    UNROLL_TWICE
    for (unsigned at = 0; at < N; at += 4) {
        uint32_t low = first[at / 4] ^ HALF_OF_EACH_BYTE;
        uint32_t high = split < p->tau ? second[at / 4] ^ HALF_OF_EACH_BYTE : 0;
        UNROLL_8_TIMES
        for (unsigned i = 0; i < 4; i++)
            out[at + i] =
                ((int32_t)(low << (24 - 8 * i)) >> 24) + ((int32_t)(high << (24 - 8 * i)) >> 24);
    }
}

/* ---- c t1, with digits of 16 bits, which hold 32 terms. There is no room for -t1, so a window of
 * that is subtracted instead. ---- */

enum { T1_WORDS = N / 2, T1_TERMS = 32, T1_BLOCK_WORDS = 4 };
STATIC_ASSERT(two_sums_hold_any_class, MAX_TAU <= 2 * T1_TERMS);

/* Subtracts X^r t1 2^d, times the sum of X^(4 m) over the given terms, from w. */
NEVER_INLINE void subtract_windows(int32_t w[N], const uint32_t *table, const uint8_t *first,
                                   const uint8_t *end, unsigned r)
{
    DO_NOT_UNROLL
    for (unsigned block = 0; block < T1_WORDS; block += T1_BLOCK_WORDS) {
        uint32_t x[T1_BLOCK_WORDS] = {0x80008000, 0x80008000, 0x80008000, 0x80008000};
        DO_NOT_UNROLL
        for (const uint8_t *term = first; term < end; term++) {
            unsigned at = block - 2u * *term;
            const uint32_t *window = table + at % T1_WORDS;
            if (at & T1_WORDS)
                x[0] -= window[0], x[1] -= window[1], x[2] -= window[2], x[3] -= window[3];
            else
                x[0] += window[0], x[1] += window[1], x[2] += window[2], x[3] += window[3];
        }
        UNROLL_8_TIMES
        for (unsigned i = 0; i < 2 * T1_BLOCK_WORDS; i++) {
            int32_t product = ((int32_t)(x[i / 2] >> 16 * (i % 2) & 0xFFFF) - 0x8000) * (1 << D);
            unsigned at = 2 * block + r + i;
            if (i + 4 <= 2 * T1_BLOCK_WORDS || at < N)
                w[at] -= product;
            else
                w[at - N] += product;
        }
    }
}

/* Subtracts c t1 2^d, which is below 2^29 in size, from w, and reduces the result. The packed t1
 * may be the last bytes of `scratch`. */
NEVER_INLINE void subtract_c_t1_sparse(int32_t w[N], poly24 *scratch, const challenge *c,
                                       const uint8_t *t1)
{
    uint32_t *table = scratch->words;
    DO_NOT_UNROLL
    for (unsigned i = 0; i < T1_WORDS; i += 2, t1 += 5) {
        uint32_t low = load_le(t1, 4), high = low >> 20 | (uint32_t)t1[4] << 12;
        table[i] = (low & 0x3FF) | (low << 6 & 0x3FF0000);
        table[i + 1] = (high & 0x3FF) | (high << 6 & 0x3FF0000);
    }
    for (unsigned i = 0; i < T1_BLOCK_WORDS; i++)
        table[T1_WORDS + i] = 0 - table[i];

    DO_NOT_UNROLL
    for (unsigned r = 0, term = 0; r < 4; r++) {
        unsigned end = end_of_class(c, r);
        if (term + T1_TERMS < end) { /* At most one class is this long. */
            subtract_windows(w, table, c->terms + term, c->terms + term + T1_TERMS, r);
            term += T1_TERMS;
        }
        if (term < end) {
            subtract_windows(w, table, c->terms + term, c->terms + end, r);
            term = end;
        }
    }
    UNROLL_TWICE
    for (unsigned i = 0; i < N; i++)
        w[i] = reduce(w[i]);
}

#endif
