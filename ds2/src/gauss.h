/* The discrete Gaussian, in integers alone. Validity depends on every bit of it.
 * Constant time assumes a constant-time 32x32->64 multiply (Cortex-M4: yes; M3 and M0: no). */
#ifndef DS2_GAUSS_H
#define DS2_GAUSS_H

#include "hash.h"
#include "tables.h"

/* A trial: | 9 bytes pick x | 2 give u and the sign | 8 are the coin |. Eight are whole lanes. */
enum { TRIAL_U = 9, TRIAL_COIN = 11, COIN_BYTES = 8, TRIAL_BYTES = 19, TRIALS_AT_ONCE = 8 };

STATIC_ASSERT(trials_fit_the_buffer, (TRIALS_AT_ONCE * TRIAL_BYTES) <= BUFFER_BYTES);

/* a b + c + d, which cannot overflow. */
ALWAYS_INLINE uint64_t multiply_add(uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
#ifdef BACKEND_MULTIPLY_ADD
    BACKEND_MULTIPLY_ADD(&c, &d, a, b);
    return (uint64_t)d << 32 | c;
#else
    return (uint64_t)a * b + c + d;
#endif
}

ALWAYS_INLINE uint32_t high_word(uint64_t x)
{
    return (uint32_t)(x >> 32);
}

/* floor(a b / 2^64), and in `below` the next word down. */
ALWAYS_INLINE uint64_t multiply_high(uint64_t a, uint64_t b, uint32_t *below)
{
    uint32_t a0 = (uint32_t)a, a1 = high_word(a), b0 = (uint32_t)b, b1 = high_word(b);
    uint64_t first = multiply_add(a0, b1, high_word((uint64_t)a0 * b0), 0);
    uint64_t second = multiply_add(a1, b0, (uint32_t)first, 0);
    *below = (uint32_t)second;
    return multiply_add(a1, b1, high_word(first), high_word(second));
}

/* The same where the low word of a is zero, in half the multiplies. */
ALWAYS_INLINE uint64_t multiply_high_short(uint32_t a1, uint64_t b)
{
    return multiply_add(a1, high_word(b), high_word((uint64_t)a1 * (uint32_t)b), 0);
}

/* About 2^63 exp(-m / 2^(2e+1)), and at most 2^63: the series for an eighth of the exponent,
 * squared three times. Requires m <= 10 * 2^(2e), so that x, the eighth times 2^64, fits. */
NEVER_INLINE uint64_t exp_scaled(uint64_t m, unsigned e)
{
    uint64_t x = m << (60 - 2 * e), p = exp_series[0];
    uint32_t below;
    if (60 - 2 * e >= 32) { /* so for r, which is most of what is sampled */
        UNROLL_8_TIMES
        for (unsigned j = 1; j < EXP_TERMS; j++)
            p = exp_series[j] - multiply_high_short(high_word(x), p);
    } else {
        UNROLL_TWICE
        for (unsigned j = 1; j < EXP_TERMS; j++)
            p = exp_series[j] - multiply_high(x, p, &below);
    }
    UNROLL_8_TIMES
    for (unsigned i = 0; i < 3; i++) {
        p = multiply_high(p, p, &below) << 1;
        p |= below >> 31;
    }
    return p;
}

/* 1 if a < b, else 0. Requires a < 2^63 and b <= 2^63. */
ALWAYS_INLINE uint32_t is_less(uint64_t a, uint64_t b)
{
    return (uint32_t)negative_mask((int32_t)high_word(a - b)) & 1;
}

/* 1 with the chance exp(-m / 2^(2e+1)), else 0. */
ALWAYS_INLINE uint32_t coin_accepts(const uint8_t coin[COIN_BYTES], uint64_t m, unsigned e)
{
    uint64_t p = exp_scaled(m, e);
    return is_less(((uint64_t)load_le(coin + 4, 4) << 32 | load_le(coin, 4)) >> 1, p);
}

/* How many thresholds the 72-bit value reaches, from a scan of them all. */
ALWAYS_INLINE uint32_t base_sample(const uint8_t *trial)
{
    const uint32_t value[3] = {trial[0], load_le(trial + 1, 4), load_le(trial + 5, 4)};
    uint32_t x = 0;
#if defined(BACKEND_ARMV7EM_KERNELS) && defined(__OPTIMIZE__)
    /* With the carry flag, which C cannot name, a threshold takes 8 cycles instead of 13. GCC
     * finds the registers for it only when it optimises. */
    const uint32_t *next = gauss_thresholds[0];
#pragma GCC unroll 19
    for (unsigned j = 0; j < THRESHOLDS; j++)
        __asm__("ldm %1!, {r0-r2}\n"
                "cmp %2, r0\n"
                "sbcs r1, %3, r1\n"
                "sbcs r2, %4, r2\n"
                "adc %0, %0, #0"
                : "+r"(x), "+&r"(next)
                : "r"(value[0]), "r"(value[1]), "r"(value[2])
                : "r0", "r1", "r2", "cc");
#else
    DO_NOT_UNROLL
    for (unsigned j = 0; j < THRESHOLDS; j++) {
        uint32_t borrow = 0;
        UNROLL_8_TIMES
        for (unsigned i = 0; i < 3; i++)
            borrow = is_less(value[i], (uint64_t)gauss_thresholds[j][i] + borrow);
        x += 1 - borrow;
    }
#endif
    return x;
}

/* Adds the value of each trial that passes to the next coefficient. Returns the one after those. */
NEVER_INLINE int32_t *add_trials(int32_t *next, const uint8_t *trial, unsigned trials, unsigned e)
{
    DO_NOT_UNROLL
    for (; trials > 0; trials--, trial += TRIAL_BYTES) {
        uint32_t x = base_sample(trial), pair = load_le(trial + TRIAL_U, 2);
        uint32_t u = pair & ((UINT32_C(1) << (e - 1)) - 1);
        int32_t size = (int32_t)((x << (e - 1)) + u), sign = negative_mask((int32_t)(pair << 16));
        uint32_t minus_zero = (uint32_t)(sign & negative_mask(size - 1));
        uint64_t m = (uint64_t)u * (u + (x << e)); /* below 9.75 * 2^(2e) */
        uint32_t passed = coin_accepts(trial + TRIAL_COIN, m, e) & ~minus_zero;
        /* Public: a trial that fails is thrown away, and says nothing about those that pass. */
        DECLASSIFY(&passed, sizeof passed);
        if (passed)
            *next++ += (size ^ sign) - sign;
    }
    return next;
}

/* Adds Gauss(e, seed, index) to poly. Each coefficient added is below 10 * 2^e in size. */
NEVER_INLINE void add_gaussian(ds2_workspace *ws, int32_t poly[N], unsigned e, const uint8_t *seed,
                               size_t seed_length, unsigned index)
{
    hash_begin(ws, TAG_GAUSS);
    hash_byte(ws, e);
    hash_bytes(ws, seed, seed_length);
    hash_byte(ws, index);
    sponge_finish(shake_of(&ws->op));
    for (int32_t *next = poly; next != poly + N;) {
        unsigned trials = smaller(TRIALS_AT_ONCE, (unsigned)(poly + N - next));
        squeeze(ws, ws->buffer, trials * TRIAL_BYTES);
        next = add_trials(next, ws->buffer, trials, e);
    }
}

#endif
