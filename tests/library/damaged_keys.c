/* No signature is made with a damaged rho or s1.
 * Usage: damaged_keys PROMISE ALGORITHM SETTING STRIDE */
#include "check.h"

enum { RHO_BITS = 256 };

static fixture f;
static buffer out, mu;
static unsigned stride;

static void flip(size_t bit)
{
    f.sk.bytes[bit / 8] ^= (uint8_t)(1u << bit % 8);
}

/* The library calls this between its steps. It flips a bit of the key at one of those calls. */
static unsigned long closes, close_that_flips;

int dilithium_shake_close(dilithium_shake *state)
{
    (void)state;
    if (++closes == close_that_flips)
        flip(closes % RHO_BITS);
    return 0;
}

/* The functions that take an expanded key take turns. */
static dilithium_status sign_by(unsigned turn)
{
    const dilithium_secret_key *key = &f.secret_key;
    const uint8_t *rnd = turn / 4 % 2 ? f.seed.bytes : DILITHIUM_DETERMINISTIC;
    memset(out.bytes, FILL, out.size);
    if (turn % 4 == 1)
        return dilithium_sign_mu(ALL(out), key, mu.bytes, rnd, ALL(f.to_sign));
    if (turn % 4 == 2)
        return dilithium_sign_checked(ALL(out), key, &f.public_key, mu.bytes, rnd,
                                      ALL(f.to_sign_checked));
    if (turn % 4 == 3 && f.algorithm > DILITHIUM_ROUND3_5)
        return dilithium_sign_digest(ALL(out), key, DILITHIUM_SHA2_512, ALL(mu), NONE, rnd,
                                     ALL(f.to_sign));
    return dilithium_sign(ALL(out), key, ALL(f.message), ALL(f.context), rnd, ALL(f.to_sign));
}

/* Flips each bit of rho and s1 in turn, and prints how many. A table is made after the flip, so
 * that only the check of the key can refuse it. */
static void flip_each_bit(size_t entries)
{
    const size_t s1 = 8 * (f.algorithm > DILITHIUM_ROUND3_5 ? 128 : 96);
    const size_t s1_bits = 256 * DILITHIUM_BY_LEVEL_(f.algorithm, 4u * 3, 5u * 4, 7u * 3);
    const buffer table = filled(DILITHIUM_TABLE_BYTES(entries));
    unsigned count = 0;
    if (entries > 0)
        f.secret_key.table = table.bytes, f.secret_key.table_length = table.size;
    for (size_t i = 0; i < RHO_BITS + s1_bits; i += stride) {
        const size_t bit = i < RHO_BITS ? i : i - RHO_BITS + s1;
        flip(bit);
        if (entries > 0 && i < RHO_BITS + stride)
            OK(dilithium_table_expand(ALL(table), &f.secret_key, ALL(f.to_generate)));
        CHECK(sign_by(count++) == DILITHIUM_ERROR_KEY);
        CHECK(is_all(ALL(out), 0));
        flip(bit);
    }
    CHECK(sign_by(0) == DILITHIUM_OK && same(out, f.signature));
    printf("%u\n", count);
}

static void without_a_table(void)
{
    flip_each_bit(0);
}

static void with_a_short_table(void)
{
    flip_each_bit(2);
}

static void with_a_whole_table(void)
{
    flip_each_bit(DILITHIUM_TABLE_MAX_ENTRIES(f.algorithm));
}

/* A bit of rho decays, or recovers, at each step of signing in turn. */
static void flicker(void)
{
    closes = 0;
    OK(sign_by(0));
    const unsigned long steps = closes;
    CHECK(steps > 10);
    for (unsigned long step = 1; step <= steps; step += stride)
        for (unsigned recovers = 0; recovers < 2; recovers++) {
            const buffer good = at_offset(f.sk, 0);
            if (recovers)
                flip(step % RHO_BITS);
            closes = 0, close_that_flips = step;
            dilithium_status status = sign_by(0);
            CHECK(status == DILITHIUM_OK ? same(out, f.signature) : status == DILITHIUM_ERROR_KEY);
            memcpy(f.sk.bytes, ALL(good));
        }
}

int main(int argc, char **argv)
{
    static const promise promises[] = {
        {"without_a_table", without_a_table},
        {"with_a_short_table", with_a_short_table},
        {"with_a_whole_table", with_a_whole_table},
        {"flicker", flicker},
    };
    CHECK(argc == 5);
    f = fixture_of(atoi(argv[2]), atoi(argv[3]));
    stride = (unsigned)atoi(argv[4]);
    out = filled(f.signature.size), mu = mu_of(&f);
    return keep_promise(argv[1], promises, COUNT(promises));
}
