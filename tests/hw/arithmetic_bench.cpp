// Sweeps Z_q through the arithmetic units at full rate, and compares with FIPS 204's definitions.
// The argument is the stride of the sweeps that multiply; rounding always sees every input.

#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "Varithmetic_bench.h"

namespace
{

constexpr int64_t Q = 8380417, GAMMA1 = 1 << 19, GAMMA2 = (Q - 1) / 32, BETA = 120;
constexpr int ROUNDING_CYCLES = 3, BUTTERFLY_CYCLES = 9;

Varithmetic_bench *bench;
int64_t checks;

int64_t mod(int64_t x, int64_t m = Q)
{
    return (x % m + m) % m;
}
int64_t centred(int64_t x, int64_t m)
{
    return mod(x, m) > m / 2 ? mod(x, m) - m : mod(x, m);
}

struct Parts {
    int64_t high, low;
};

Parts decompose(int64_t r)
{
    int64_t low = centred(r, 2 * GAMMA2);
    return r - low == Q - 1 ? Parts{0, low - 1} : Parts{(r - low) / (2 * GAMMA2), low};
}

// A fixed value in [0, q) that looks unrelated to n.
int64_t scrambled(uint64_t n)
{
    return (n * n * 0x9e3779b97f4a7c15u >> 20) % Q;
}

void expect(const char *what, int64_t input, int64_t got, int64_t wanted)
{
    checks++;
    if (got != wanted) {
        std::printf("%s at %lld: %lld, not %lld\n", what, (long long)input, (long long)got,
                    (long long)wanted);
        std::exit(1);
    }
}

void tick()
{
    bench->clk = 0;
    bench->eval();
    bench->clk = 1;
    bench->eval();
}

// A neighbour that is sometimes across a boundary of the high bits.
int64_t addend_of(int64_t r)
{
    return mod(r + scrambled(r) % (2 * GAMMA2) - GAMMA2);
}

void check_rounding(int64_t r, bool hint)
{
    Parts parts = decompose(r);
    int64_t small = centred(r, Q), t0 = centred(r, 1 << 13);
    bool large = std::abs(small) >= GAMMA1 - BETA;

    expect("t0", r, bench->t0, (1 << 12) - t0);
    expect("t1", r, bench->t1, (r - t0) >> 13);
    expect("w1", r, bench->w1, parts.high);
    expect("UseHint", r, bench->used_hint, mod(parts.high + hint * (parts.low > 0 ? 1 : -1), 16));
    expect("MakeHint", r, bench->made_hint, parts.high != decompose(addend_of(r)).high);
    expect("r0's bound", r, bench->r0_too_large, std::abs(parts.low) >= GAMMA2 - BETA);
    expect("z's bound", r, bench->z_too_large, large);
    expect("z's bound in packing", r, bench->packed_z_too_large, large);
    if (!large)
        expect("z", r, bench->z, GAMMA1 - small);
    if (std::abs(small) <= 2)
        expect("s", r, bench->s, 2 - small);
}

void check_split(int64_t u)
{
    int64_t low = mod(centred(u, Q) + 512, 1024) - 512, high = (centred(u, Q) - low) / 1024;
    if (-512 <= high && high < 512) {
        expect("the low digit", u, bench->low, mod(low));
        expect("the high digit", u, bench->high, mod(high));
    }
}

void sweep_rounding(bool (*hint_of)(int64_t))
{
    for (int64_t n = -BUTTERFLY_CYCLES; n < Q + ROUNDING_CYCLES - 1; n++) {
        bench->r = mod(n);
        bench->addend = addend_of(mod(n + BUTTERFLY_CYCLES));
        bench->hint = hint_of(n + BUTTERFLY_CYCLES);
        tick();
        check_split(mod(n));
        if (int64_t r = n - (ROUNDING_CYCLES - 1); r >= 0)
            check_rounding(r, hint_of(r));
    }
}

// b runs down from q - 1, where the largest products are.
void sweep_butterfly(bool inverse, int64_t stride, int64_t (*factor_of)(int64_t))
{
    auto a_of = [](int64_t b) { return b % 4 == 0 ? 0 : b % 4 == 1 ? Q - 1 : scrambled(b + 1); };
    bench->inverse = inverse;
    for (int64_t n = 0; n < Q / stride + BUTTERFLY_CYCLES; n++) {
        int64_t b = mod(-1 - n * stride);
        bench->a = a_of(b);
        bench->b = b;
        bench->w = factor_of(b);
        tick();
        if (n < BUTTERFLY_CYCLES - 1)
            continue;
        b = mod(b + (BUTTERFLY_CYCLES - 1) * stride);
        int64_t a = a_of(b), w = factor_of(b);
        expect("the sum", b, bench->sum, mod(inverse ? a + b : a + b * w));
        expect("the difference", b, bench->difference, mod(inverse ? (a - b) * w : a - b * w));
    }
}

} // namespace

int main(int argc, char **argv)
{
    int64_t stride = argc > 1 ? std::atoi(argv[1]) : 1;
    bench = new Varithmetic_bench;

    // Without a hint UseHint is HighBits, so most inputs get one; q - 1 and all multiples of gamma2
    // do. The full run gives one to every input.
    sweep_rounding([](int64_t r) { return r % 32 != 5; });
    if (stride == 1)
        sweep_rounding([](int64_t r) { return r % 32 == 5; });

    for (bool inverse : {false, true}) {
        sweep_butterfly(inverse, stride, [](int64_t) { return Q - 1; });
        sweep_butterfly(inverse, stride, [](int64_t b) { return b; });
        sweep_butterfly(inverse, stride, [](int64_t b) { return scrambled(b); });
        // Products just below 2^33 take the reduction past 2 q, which random ones hardly ever do.
        sweep_butterfly(inverse, stride,
                        [](int64_t b) { return ((int64_t{1} << 33) - 1) / (b + !b) % Q; });
    }
    std::printf("%lld checks passed\n", (long long)checks);
}
