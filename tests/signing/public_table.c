/* What dilithium.h promises of a public key's table. Usage: public_table PROMISE ALGORITHM */
#include "../library/check.h"

static fixture f;
static buffer table, out;

#define SUBJECT ALL(f.message), ALL(f.context)
#define REFUSED(call) CHECK((call) == DILITHIUM_ERROR_TABLE)

static dilithium_status verify_with(buffer t)
{
    const dilithium_public_key key = {f.algorithm, ALL(f.pk), ALL(t)};
    return dilithium_verify(ALL(f.signature), &key, SUBJECT, ALL(f.to_verify));
}

static dilithium_status check(buffer t)
{
    const dilithium_public_key key = {f.algorithm, ALL(f.pk), ALL(t)};
    return dilithium_public_table_check(&key, ALL(f.to_generate));
}

static dilithium_status sign_with(buffer t)
{
    const dilithium_secret_key key = {f.algorithm, ALL(f.sk), ALL(t)};
    return dilithium_sign(ALL(out), &key, SUBJECT, DILITHIUM_DETERMINISTIC, ALL(f.to_sign));
}

/* Every function that takes a key gives this status with the table, and the right result if any. */
static void every_function_gives(dilithium_status expected, buffer t)
{
    const dilithium_public_key pk = {f.algorithm, ALL(f.pk), ALL(t)};
    const dilithium_secret_key sk = {f.algorithm, ALL(f.sk), ALL(t)};
    const dilithium_hash hash = DILITHIUM_SHA2_256;
    buffer mu = filled(DILITHIUM_MU_BYTES), key_hash = filled(DILITHIUM_KEY_HASH_BYTES);
    dilithium_mu_state state;

    CHECK(check(t) == expected && verify_with(t) == expected);
    CHECK(dilithium_table_check(&sk, ALL(f.to_generate)) == expected && sign_with(t) == expected);
    CHECK(expected == DILITHIUM_OK ? same(out, f.signature) : is_all(ALL(out), 0));
    CHECK(dilithium_key_hash(key_hash.bytes, &pk) == expected);
    CHECK(expected == DILITHIUM_OK ? memcmp(f.sk.bytes + 64, ALL(key_hash)) == 0
                                   : is_all(ALL(key_hash), 0));

    CHECK(dilithium_mu_init_verifier(&state, &pk, ALL(f.context)) == expected);
    if (expected == DILITHIUM_OK) {
        OK(dilithium_mu_update(&state, ALL(f.message)));
        OK(dilithium_mu_final(&state, mu.bytes));
    }
    CHECK(dilithium_verify_mu(ALL(f.signature), &pk, mu.bytes, ALL(f.to_verify)) == expected);
    OK(dilithium_sign_digest(ALL(out), &f.secret_key, hash, ALL(f.seed), NONE,
                             DILITHIUM_DETERMINISTIC, ALL(f.to_sign)));
    CHECK(dilithium_verify_digest(ALL(out), &pk, hash, ALL(f.seed), NONE, ALL(f.to_verify)) ==
          expected);
}

static void own_key(void)
{
    every_function_gives(DILITHIUM_OK, table);
    every_function_gives(DILITHIUM_OK, at_offset(table, 1));
}

/* Each key differs from ours in one bit: of rho, or with the same rho, at an end of a row of t1. */
static void other_keys(void)
{
    const size_t row = 320;
    for (size_t end = DILITHIUM_SEED_BYTES; end <= f.pk.size; end += row)
        for (size_t at = end - 1; at <= end && at < f.pk.size; at++) {
            f.pk.bytes[at] ^= 1;
            buffer other = public_table_of(&f);
            f.pk.bytes[at] ^= 1;
            every_function_gives(DILITHIUM_ERROR_TABLE, other);
        }
}

static void other_lengths(void)
{
    const size_t of_a = DILITHIUM_TABLE_BYTES(DILITHIUM_TABLE_MAX_ENTRIES(f.algorithm));
    const size_t lengths[] = {0, 1, of_a, table.size - 4, table.size - 1, table.size + 1};

    for (size_t i = 0; i < COUNT(lengths); i++) {
        buffer t = filled(lengths[i]);
        memcpy(t.bytes, table.bytes, t.size < table.size ? t.size : table.size);
        every_function_gives(DILITHIUM_ERROR_TABLE, t);
        CHECK(dilithium_public_table_expand(ALL(t), &f.public_key, ALL(f.to_generate)) ==
              DILITHIUM_ERROR_ARGUMENT);
        CHECK(is_all(ALL(t), 0));
    }
    every_function_gives(DILITHIUM_ERROR_TABLE, (buffer){NULL, table.size});
    REFUSED(check((buffer){NONE}));

    buffer format_1 = filled(of_a);
    OK(dilithium_table_expand(ALL(format_1), &f.secret_key, ALL(f.to_generate)));
    REFUSED(verify_with(format_1));
    REFUSED(check(format_1));
}

/* Programming stops after every byte in turn. Signing's check is slower, and is tried less often.
 */
static void stop_programming(uint8_t erased, bool downwards)
{
    buffer flash = filled(table.size);
    memset(flash.bytes, erased, flash.size);
    for (size_t done = 0; done < flash.size; done++) {
        const size_t at = downwards ? flash.size - 1 - done : done;
        if (flash.bytes[at] == table.bytes[at])
            continue;
        REFUSED(verify_with(flash));
        if (done % 61 == 0 || flash.size - done <= 8)
            REFUSED(sign_with(flash));
        flash.bytes[at] = table.bytes[at];
    }
    OK(verify_with(flash));
}

static void leave_out_each_page(uint8_t erased)
{
    enum { PAGE = 256 };
    buffer flash = at_offset(table, 0);
    for (size_t at = 0; at < flash.size; at += PAGE) {
        const size_t length = flash.size - at < PAGE ? flash.size - at : PAGE;
        memset(flash.bytes + at, erased, length);
        REFUSED(verify_with(flash));
        REFUSED(sign_with(flash));
        memcpy(flash.bytes + at, table.bytes + at, length);
    }
}

/* Most flash is erased to ones, but some to zeros. */
static void half_programmed(void)
{
    for (unsigned erased = 0; erased <= 0xFF; erased += 0xFF) {
        stop_programming((uint8_t)erased, false);
        stop_programming((uint8_t)erased, true);
        leave_out_each_page((uint8_t)erased);
    }
}

/* One bit of every byte of the header and the sum, and of a sample between them. Then two words
 * change places, which leaves the sum as it was. */
static void damage(void)
{
    const size_t header = DILITHIUM_TABLE_BYTES(0);
    for (size_t at = 0; at < table.size; at++) {
        if (at >= header && at < table.size - 4 && at % 59 != 0)
            continue;
        table.bytes[at] ^= (uint8_t)(1u << at % 8);
        REFUSED(check(table));
        table.bytes[at] ^= (uint8_t)(1u << at % 8);
    }
    for (size_t at = header; at + 8 < table.size; at += 768) {
        buffer swapped = at_offset(table, 0);
        memcpy(swapped.bytes + at, table.bytes + at + 4, 4);
        memcpy(swapped.bytes + at + 4, table.bytes + at, 4);
        REFUSED(check(swapped));
    }
}

int main(int argc, char **argv)
{
    static const promise promises[] = {
        {"own_key", own_key},
        {"other_keys", other_keys},
        {"other_lengths", other_lengths},
        {"damage", damage},
        {"half_programmed", half_programmed},
    };

    CHECK(argc == 3);
    f = fixture_of(atoi(argv[2]), DILITHIUM_LOWMEM);
    table = public_table_of(&f);
    out = filled(f.signature.size);
    return keep_promise(argv[1], promises, COUNT(promises));
}
