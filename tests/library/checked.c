/* What is particular to dilithium_sign_checked. Usage: checked PROMISE ALGORITHM SETTING */
#include "check.h"

static fixture f;
static buffer out, mu;
static uint8_t scribble = FILL;
static unsigned yields;

/* The buffer must be as the last yield left it, and is then overwritten again. */
int on_yield(void)
{
    CHECK(is_all(ALL(out), scribble));
    if (out.size > 0)
        memset(out.bytes, ++scribble, out.size);
    yields++;
    return 0;
}

static dilithium_status sign_checked(buffer into, const dilithium_public_key *pk,
                                     const uint8_t *rnd)
{
    memset(into.bytes, scribble, into.size);
    memset(f.to_sign_checked.bytes, FILL, f.to_sign_checked.size);
    out = into, yields = 0;
    dilithium_status status =
        dilithium_sign_checked(ALL(out), &f.secret_key, pk, mu.bytes, rnd, ALL(f.to_sign_checked));
    out.size = 0;
    CHECK(yields == 0 || is_wiped_as_far_as_used(f.to_sign_checked));
    CHECK(status == DILITHIUM_OK || is_all(ALL(into), 0));
    return status;
}

static void gives_the_bytes_of_dilithium_sign(void)
{
    const buffer expected = filled(f.signature.size);
    for (unsigned turn = 0; turn < 3; turn++) {
        const uint8_t *rnd = turn == 0 ? DILITHIUM_DETERMINISTIC : f.message.bytes + turn;
        const buffer found = at_offset(expected, turn);
        OK(dilithium_sign(ALL(expected), &f.secret_key, ALL(f.message), ALL(f.context), rnd,
                          ALL(f.to_sign)));
        OK(sign_checked(found, &f.public_key, rnd));
        CHECK(same(found, expected) && yields > 20);
    }
}

static void same_bytes(void)
{
    gives_the_bytes_of_dilithium_sign();
    buffer table = filled(DILITHIUM_TABLE_BYTES(DILITHIUM_L_(f.algorithm) + 1));
    OK(dilithium_table_expand(ALL(table), &f.secret_key, ALL(f.to_generate)));
    f.secret_key.table = table.bytes, f.secret_key.table_length = table.size;
    gives_the_bytes_of_dilithium_sign();
    if (f.algorithm <= DILITHIUM_ROUND3_5)
        return;
    table = public_table_of(&f);
    f.secret_key.table = f.public_key.table = table.bytes;
    f.secret_key.table_length = f.public_key.table_length = table.size;
    gives_the_bytes_of_dilithium_sign();
}

static dilithium_status with_damage(uint8_t *byte)
{
    const buffer found = filled(f.signature.size);
    *byte ^= 1;
    dilithium_status status = sign_checked(found, &f.public_key, DILITHIUM_DETERMINISTIC);
    *byte ^= 1;
    if (status == DILITHIUM_OK)
        OK(dilithium_verify_mu(ALL(found), &f.public_key, mu.bytes, ALL(f.to_verify)));
    return status;
}

/* One bit is flipped. With a later row of s2 or t0 the signature would often still verify. */
static void damaged_keys(void)
{
    enum { K = 32, T0_ROW = 416, T1_ROW = 320 };
    const size_t k = DILITHIUM_K_(f.algorithm),
                 s_row = f.algorithm == 65 || f.algorithm == 3 ? 128 : 96;
    uint8_t *t0 = f.sk.bytes + f.sk.size - k * T0_ROW, *s2 = t0 - k * s_row;

    uint8_t *checked_first[] = {f.sk.bytes, s2 - 1, s2, t0, t0 + T0_ROW - 1};
    for (size_t i = 0; i < COUNT(checked_first); i++)
        CHECK(with_damage(checked_first[i]) == DILITHIUM_ERROR_KEY);
    OK(with_damage(f.sk.bytes + K)); /* Any K is that of some key. */
    CHECK(with_damage(f.pk.bytes) == DILITHIUM_ERROR_FAULT);
    for (size_t row = 1; row < k; row += k - 2) {
        CHECK(with_damage(t0 + row * T0_ROW) == DILITHIUM_ERROR_FAULT);
        CHECK(with_damage(f.pk.bytes + 32 + row * T1_ROW) == DILITHIUM_ERROR_FAULT);
        CHECK(with_damage(s2 + row * s_row) == DILITHIUM_ERROR_FAULT);
    }
}

static void other_public_keys(void)
{
    const fixture other = fixture_from(f.algorithm, f.setting, 1);
    const buffer found = filled(f.signature.size);
    dilithium_public_key pk = f.public_key;
    CHECK(sign_checked(found, &other.public_key, f.seed.bytes) == DILITHIUM_ERROR_FAULT);

    /* Both versions of a level have public keys of the same length. */
    pk.algorithm = f.algorithm > DILITHIUM_ROUND3_5 ? DILITHIUM_BY_LEVEL_(f.algorithm, 2, 3, 5)
                                                    : DILITHIUM_BY_LEVEL_(f.algorithm, 44, 65, 87);
    CHECK(sign_checked(found, &pk, f.seed.bytes) == DILITHIUM_ERROR_KEY);
    if (f.algorithm <= DILITHIUM_ROUND3_5)
        return;
    const buffer table = public_table_of(&other);
    pk = (dilithium_public_key){f.algorithm, ALL(f.pk), ALL(table)};
    CHECK(sign_checked(found, &pk, f.seed.bytes) == DILITHIUM_ERROR_TABLE);
}

int main(int argc, char **argv)
{
    static const promise promises[] = {
        {"same_bytes", same_bytes},
        {"damaged_keys", damaged_keys},
        {"other_public_keys", other_public_keys},
    };
    CHECK(argc == 4);
    f = fixture_of(atoi(argv[2]), atoi(argv[3]));
    mu = mu_of(&f);
    return keep_promise(argv[1], promises, COUNT(promises));
}
