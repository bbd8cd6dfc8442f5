/* The promises of dilithium.h. Usage: contract PROMISE ALGORITHM SETTING */
#include "check.h"

static fixture f;
static buffer out, out_pk, out_sk, mu, table;

/* The call fails with that error, and zeroes the buffer. */
#define FAILS(error, b, call)                     \
    do {                                          \
        memset((b).bytes, FILL, (b).size);        \
        CHECK((call) == DILITHIUM_ERROR_##error); \
        CHECK(is_all(ALL(b), 0));                 \
    } while (0)
#define REFUSES(error, call) CHECK((call) == DILITHIUM_ERROR_##error)
#define SUBJECT ALL(f.message), ALL(f.context)

static bool is_ml_dsa(void)
{
    return f.algorithm > DILITHIUM_ROUND3_5;
}

static dilithium_status sign_with(const dilithium_secret_key *key)
{
    return dilithium_sign(ALL(out), key, SUBJECT, DILITHIUM_DETERMINISTIC, ALL(f.to_sign));
}

static dilithium_status sign_checked_with(const dilithium_secret_key *sk,
                                          const dilithium_public_key *pk, buffer workspace)
{
    return dilithium_sign_checked(ALL(out), sk, pk, mu.bytes, DILITHIUM_DETERMINISTIC,
                                  ALL(workspace));
}

static dilithium_status verify_with(const dilithium_public_key *key, buffer signature)
{
    return dilithium_verify(ALL(signature), key, SUBJECT, ALL(f.to_verify));
}

static dilithium_status derive_with(const dilithium_secret_key *key)
{
    return dilithium_derive_public_key(ALL(out_pk), key, ALL(f.to_generate));
}

static void refuse_workspaces(buffer generate, buffer sign, buffer verify)
{
    const dilithium_secret_key *sk = &f.secret_key;
    const dilithium_public_key *pk = &f.public_key;
    const dilithium_hash hash = DILITHIUM_SHA2_512;

    FAILS(WORKSPACE, out_sk,
          dilithium_keygen(f.algorithm, ALL(out_pk), ALL(out_sk), f.seed.bytes, ALL(generate)));
    CHECK(is_all(ALL(out_pk), 0));
    FAILS(WORKSPACE, out_pk, dilithium_derive_public_key(ALL(out_pk), sk, ALL(generate)));
    FAILS(WORKSPACE, table, dilithium_table_expand(ALL(table), sk, ALL(generate)));
    REFUSES(WORKSPACE, dilithium_table_check(sk, ALL(generate)));
    FAILS(WORKSPACE, out,
          dilithium_sign(ALL(out), sk, SUBJECT, DILITHIUM_DETERMINISTIC, ALL(sign)));
    FAILS(WORKSPACE, out,
          dilithium_sign_digest(ALL(out), sk, hash, ALL(mu), NONE, DILITHIUM_DETERMINISTIC,
                                ALL(sign)));
    FAILS(WORKSPACE, out,
          dilithium_sign_mu(ALL(out), sk, mu.bytes, DILITHIUM_DETERMINISTIC, ALL(sign)));
    const size_t beside_signing = f.to_sign_checked.size - f.to_sign.size;
    buffer checked = sign.bytes == NULL || sign.size > f.to_sign.size
                         ? sign
                         : filled(sign.size + beside_signing);
    FAILS(WORKSPACE, out, sign_checked_with(sk, pk, checked));
    REFUSES(WORKSPACE, dilithium_verify(ALL(f.signature), pk, SUBJECT, ALL(verify)));
    REFUSES(WORKSPACE,
            dilithium_verify_digest(ALL(f.signature), pk, hash, ALL(mu), NONE, ALL(verify)));
    REFUSES(WORKSPACE, dilithium_verify_mu(ALL(f.signature), pk, mu.bytes, ALL(verify)));
}

static void workspaces(void)
{
    buffer generate = filled(f.to_generate.size - 1), sign = filled(f.to_sign.size - 1),
           verify = filled(f.to_verify.size - 1), large = filled(70000);

    CHECK((f.to_generate.size | f.to_sign.size | f.to_verify.size) % 8 == 0);
    if (f.setting == DILITHIUM_TINY) {
        refuse_workspaces(generate, sign, verify);
    } else { /* one byte short is the setting below */
        OK(dilithium_keygen(f.algorithm, ALL(out_pk), ALL(out_sk), f.seed.bytes, ALL(generate)));
        OK(dilithium_sign(ALL(out), &f.secret_key, SUBJECT, DILITHIUM_DETERMINISTIC, ALL(sign)));
        OK(dilithium_verify(ALL(out), &f.public_key, SUBJECT, ALL(verify)));
        CHECK(same(out_pk, f.pk) && same(out_sk, f.sk) && same(out, f.signature));
    }
    for (size_t offset = 1; offset < 8; offset++) {
        buffer odd = {large.bytes + offset, large.size - offset};
        refuse_workspaces(odd, odd, odd);
    }
    buffer null = {NULL, large.size}, empty = {large.bytes, 0};
    refuse_workspaces(null, null, null);
    refuse_workspaces(empty, empty, empty);
    CHECK(is_all(ALL(large), FILL));
}

#define WIPES(workspace, status, call)                     \
    do {                                                   \
        memset((workspace).bytes, FILL, (workspace).size); \
        CHECK((call) == (status));                         \
        CHECK(is_all(ALL(workspace), 0));                  \
    } while (0)

static void wiping(void)
{
    const dilithium_secret_key *sk = &f.secret_key;

    WIPES(f.to_generate, DILITHIUM_OK,
          dilithium_keygen(f.algorithm, ALL(out_pk), ALL(out_sk), mu.bytes, ALL(f.to_generate)));
    WIPES(f.to_generate, DILITHIUM_OK, derive_with(sk));
    WIPES(f.to_sign, DILITHIUM_OK, sign_with(sk));
    WIPES(f.to_sign, DILITHIUM_OK,
          dilithium_sign_mu(ALL(out), sk, mu.bytes, f.seed.bytes, ALL(f.to_sign)));
    WIPES(f.to_sign_checked, DILITHIUM_OK, sign_checked_with(sk, &f.public_key, f.to_sign_checked));
    memset(f.to_sign.bytes, FILL, f.to_sign.size);
    dilithium_status status = dilithium_sign_digest(ALL(out), sk, DILITHIUM_SHA3_512, ALL(mu), NONE,
                                                    DILITHIUM_DETERMINISTIC, ALL(f.to_sign));
    if (is_ml_dsa())
        CHECK(status == DILITHIUM_OK && is_all(ALL(f.to_sign), 0));
    else
        CHECK(status == DILITHIUM_ERROR_ALGORITHM && is_wiped_as_far_as_used(f.to_sign));
    f.sk.bytes[f.sk.size - 1] ^= 1;
    WIPES(f.to_generate, DILITHIUM_ERROR_KEY, derive_with(sk));
    f.sk.bytes[0] ^= 1;
    WIPES(f.to_sign, DILITHIUM_ERROR_KEY, sign_with(sk));
}

#define REFUSES_SECRET_KEY(error, key)                                                            \
    do {                                                                                          \
        dilithium_mu_state state;                                                                 \
        FAILS(error, out, sign_with(key));                                                        \
        FAILS(                                                                                    \
            error, out,                                                                           \
            dilithium_sign_mu(ALL(out), key, mu.bytes, DILITHIUM_DETERMINISTIC, ALL(f.to_sign))); \
        FAILS(error, out, sign_checked_with(key, &f.public_key, f.to_sign_checked));              \
        FAILS(error, out_pk, derive_with(key));                                                   \
        FAILS(error, table, dilithium_table_expand(ALL(table), key, ALL(f.to_generate)));         \
        REFUSES(error, dilithium_table_check(key, ALL(f.to_generate)));                           \
        REFUSES(error, dilithium_mu_init_signer(&state, key, NONE));                              \
        REFUSES(STATE, dilithium_mu_update(&state, NONE));                                        \
    } while (0)

#define REFUSES_PUBLIC_KEY(error, key)                                                          \
    do {                                                                                        \
        dilithium_mu_state state;                                                               \
        REFUSES(error, verify_with(key, f.signature));                                          \
        FAILS(error, out, sign_checked_with(&f.secret_key, key, f.to_sign_checked));            \
        REFUSES(error, dilithium_verify_mu(ALL(f.signature), key, mu.bytes, ALL(f.to_verify))); \
        REFUSES(error, dilithium_mu_init_verifier(&state, key, NONE));                          \
        REFUSES(STATE, dilithium_mu_update(&state, NONE));                                      \
    } while (0)

static void bad_keys(void)
{
    static const int unknown[] = {0, 1, 4, 6, 43, 88, -44, 256 + 44, 65536 + 2};

    for (size_t i = 0; i < COUNT(unknown); i++) {
        const dilithium_secret_key sk = {unknown[i], ALL(f.sk), NONE};
        const dilithium_public_key pk = {unknown[i], ALL(f.pk), NULL, 0};
        REFUSES_SECRET_KEY(ALGORITHM, &sk);
        REFUSES_PUBLIC_KEY(ALGORITHM, &pk);
        FAILS(ALGORITHM, out_sk,
              dilithium_keygen(unknown[i], ALL(out_pk), ALL(out_sk), mu.bytes, ALL(f.to_generate)));
    }
    for (int change = -1; change <= 1; change += 2) {
        const dilithium_secret_key sk = {f.algorithm, f.sk.bytes, f.sk.size + change, NONE};
        const dilithium_public_key pk = {f.algorithm, f.pk.bytes, f.pk.size + change, NULL, 0};
        REFUSES_SECRET_KEY(KEY, &sk);
        REFUSES_PUBLIC_KEY(KEY, &pk);
    }
    const dilithium_secret_key no_sk = {f.algorithm, NULL, f.sk.size, NONE};
    const dilithium_public_key no_pk = {f.algorithm, NULL, f.pk.size, NULL, 0};
    REFUSES_SECRET_KEY(ARGUMENT, &no_sk);
    REFUSES_PUBLIC_KEY(ARGUMENT, &no_pk);
    REFUSES_SECRET_KEY(ARGUMENT, NULL);
    REFUSES_PUBLIC_KEY(ARGUMENT, NULL);
}

static void bad_buffers(void)
{
    const dilithium_secret_key *sk = &f.secret_key;
    const dilithium_public_key *pk = &f.public_key;
    const buffer w = f.to_generate, s = f.to_sign, v = f.to_verify, seed = f.seed;
    buffer short_pk = filled(f.pk.size - 1), short_sk = filled(f.sk.size - 1),
           cut = filled(out.size - 1), roomy = filled(out.size + 1);
    const int a = f.algorithm;

    FAILS(ARGUMENT, short_pk, dilithium_keygen(a, ALL(short_pk), ALL(out_sk), seed.bytes, ALL(w)));
    FAILS(ARGUMENT, short_sk, dilithium_keygen(a, ALL(out_pk), ALL(short_sk), seed.bytes, ALL(w)));
    FAILS(ARGUMENT, out_sk, dilithium_keygen(a, NULL, f.pk.size, ALL(out_sk), seed.bytes, ALL(w)));
    FAILS(ARGUMENT, out_pk, dilithium_keygen(a, ALL(out_pk), NULL, f.sk.size, seed.bytes, ALL(w)));
    FAILS(ARGUMENT, out_sk, dilithium_keygen(a, ALL(out_pk), ALL(out_sk), NULL, ALL(w)));
    FAILS(ARGUMENT, short_pk, dilithium_derive_public_key(ALL(short_pk), sk, ALL(w)));
    REFUSES(ARGUMENT, dilithium_derive_public_key(NULL, f.pk.size, sk, ALL(w)));

    FAILS(ARGUMENT, cut, dilithium_sign(ALL(cut), sk, SUBJECT, DILITHIUM_DETERMINISTIC, ALL(s)));
    REFUSES(ARGUMENT, dilithium_sign(NULL, out.size, sk, SUBJECT, DILITHIUM_DETERMINISTIC, ALL(s)));
    FAILS(ARGUMENT, out,
          dilithium_sign(ALL(out), sk, NULL, 1, NONE, DILITHIUM_DETERMINISTIC, ALL(s)));
    FAILS(ARGUMENT, out,
          dilithium_sign(ALL(out), sk, NONE, NULL, 1, DILITHIUM_DETERMINISTIC, ALL(s)));
    FAILS(ARGUMENT, out, dilithium_sign_mu(ALL(out), sk, NULL, DILITHIUM_DETERMINISTIC, ALL(s)));
    const buffer c = f.to_sign_checked;
    FAILS(ARGUMENT, cut, dilithium_sign_checked(ALL(cut), sk, pk, mu.bytes, seed.bytes, ALL(c)));
    REFUSES(ARGUMENT, dilithium_sign_checked(NULL, out.size, sk, pk, mu.bytes, seed.bytes, ALL(c)));
    FAILS(ARGUMENT, out, dilithium_sign_checked(ALL(out), sk, pk, NULL, seed.bytes, ALL(c)));
    REFUSES(ARGUMENT, dilithium_verify(NULL, out.size, pk, SUBJECT, ALL(v)));
    REFUSES(ARGUMENT, dilithium_verify(ALL(f.signature), pk, NULL, 1, NONE, ALL(v)));
    REFUSES(ARGUMENT, dilithium_verify(ALL(f.signature), pk, NONE, NULL, 1, ALL(v)));
    REFUSES(ARGUMENT, dilithium_verify_mu(ALL(f.signature), pk, NULL, ALL(v)));

    /* An output may have room to spare, but a signature to verify has one length. */
    OK(dilithium_sign(ALL(roomy), sk, SUBJECT, DILITHIUM_DETERMINISTIC, ALL(s)));
    CHECK(memcmp(roomy.bytes, ALL(f.signature)) == 0 && roomy.bytes[out.size] == FILL);
    memcpy(cut.bytes, roomy.bytes, cut.size);
    REFUSES(SIGNATURE, verify_with(pk, roomy));
    REFUSES(SIGNATURE, verify_with(pk, cut));
    REFUSES(SIGNATURE, verify_with(pk, (buffer){NONE}));
}

static void bad_contexts(void)
{
    const size_t limit = is_ml_dsa() ? 255 : 0, lengths[] = {limit + 1, 256, 257, 65536};
    dilithium_mu_state state;

    for (size_t i = 0; i < COUNT(lengths); i++) {
        buffer c = filled(lengths[i]);
        FAILS(CONTEXT, out,
              dilithium_sign(ALL(out), &f.secret_key, NONE, ALL(c), DILITHIUM_DETERMINISTIC,
                             ALL(f.to_sign)));
        REFUSES(CONTEXT,
                dilithium_verify(ALL(f.signature), &f.public_key, NONE, ALL(c), ALL(f.to_verify)));
        REFUSES(CONTEXT, dilithium_mu_init_signer(&state, &f.secret_key, ALL(c)));
        REFUSES(CONTEXT, dilithium_mu_init_verifier(&state, &f.public_key, ALL(c)));
    }
}

static void bad_digests(void)
{
    static const size_t right[] = {0, 32, 48, 64, 28, 28, 32, 28, 32, 48, 64, 32, 64, 0};
    static const size_t lengths[] = {0, 20, 28, 31, 32, 48, 64, 65};

    for (int hash = 0; hash < (int)COUNT(right); hash++)
        for (size_t i = 0; i < COUNT(lengths); i++) {
            buffer digest = filled(lengths[i]);
            if (is_ml_dsa() && digest.size > 0 && digest.size == right[hash])
                continue;
            dilithium_status error =
                is_ml_dsa() ? DILITHIUM_ERROR_ARGUMENT : DILITHIUM_ERROR_ALGORITHM;
            memset(out.bytes, FILL, out.size);
            CHECK(dilithium_sign_digest(ALL(out), &f.secret_key, hash, ALL(digest), NONE,
                                        DILITHIUM_DETERMINISTIC, ALL(f.to_sign)) == error);
            CHECK(is_all(ALL(out), 0));
            CHECK(dilithium_verify_digest(ALL(f.signature), &f.public_key, hash, ALL(digest), NONE,
                                          ALL(f.to_verify)) == error);
        }
}

/* A generator that returns NULL when it fails must not turn hedging off. */
static void null_rnd(void)
{
    const dilithium_secret_key *sk = &f.secret_key;
    const buffer s = f.to_sign;

    FAILS(ARGUMENT, out, dilithium_sign(ALL(out), sk, SUBJECT, NULL, ALL(s)));
    FAILS(ARGUMENT, out,
          dilithium_sign_digest(ALL(out), sk, DILITHIUM_SHA2_512, ALL(mu), NONE, NULL, ALL(s)));
    FAILS(ARGUMENT, out, dilithium_sign_mu(ALL(out), sk, mu.bytes, NULL, ALL(s)));
    FAILS(ARGUMENT, out,
          dilithium_sign_checked(ALL(out), sk, &f.public_key, mu.bytes, NULL,
                                 ALL(f.to_sign_checked)));
}

static void arguments(void)
{
    null_rnd();
    bad_keys();
    bad_buffers();
    bad_contexts();
    bad_digests();
}

static void hedging(void)
{
    buffer other = filled(out.size);

    OK(dilithium_sign(ALL(out), &f.secret_key, SUBJECT, f.seed.bytes, ALL(f.to_sign)));
    f.seed.bytes[DILITHIUM_RND_BYTES - 1] ^= 0x80;
    OK(dilithium_sign(ALL(other), &f.secret_key, SUBJECT, f.seed.bytes, ALL(f.to_sign)));
    CHECK(!same(out, other) && !same(out, f.signature));
    OK(verify_with(&f.public_key, out));
    OK(verify_with(&f.public_key, other));
    OK(sign_with(&f.secret_key));
    CHECK(same(out, f.signature));

    /* For ML-DSA deterministic signing is hedged signing with zeros. Round 3.1 hashes no rnd. */
    memset(f.seed.bytes, 0, f.seed.size);
    OK(dilithium_sign(ALL(out), &f.secret_key, SUBJECT, f.seed.bytes, ALL(f.to_sign)));
    CHECK(same(out, f.signature) == is_ml_dsa());
}

static void alignment(void)
{
    for (size_t offset = 1; offset < 4; offset++) {
        buffer pk = at_offset(out_pk, offset), sk = at_offset(out_sk, offset),
               signature = at_offset(out, offset), message = at_offset(f.message, offset);
        const dilithium_secret_key secret_key = {f.algorithm, ALL(sk), NONE};
        const dilithium_public_key public_key = {f.algorithm, ALL(pk), NULL, 0};

        OK(dilithium_keygen(f.algorithm, ALL(pk), ALL(sk), at_offset(f.seed, offset).bytes,
                            ALL(f.to_generate)));
        OK(dilithium_sign(ALL(signature), &secret_key, ALL(message), ALL(f.context),
                          DILITHIUM_DETERMINISTIC, ALL(f.to_sign)));
        OK(verify_with(&public_key, signature));
        CHECK(same(pk, f.pk) && same(sk, f.sk) && same(signature, f.signature));
    }
}

#define T0_ROW_BYTES 416

static size_t t0_start(void)
{
    return f.sk.size - T0_ROW_BYTES * DILITHIUM_BY_LEVEL_(f.algorithm, 4u, 6u, 8u);
}

static void derivation(void)
{
    const size_t s1 = is_ml_dsa() ? 128 : 96, t0 = t0_start();
    const size_t s2 = s1 + DILITHIUM_BY_LEVEL_(f.algorithm, 4u * 96, 5u * 128, 7u * 96);
    const size_t ends[] = {0, 31, 64, s1 - 1, s1, s2 - 1, s2, t0 - 1, t0, f.sk.size - 1};

    OK(derive_with(&f.secret_key));
    CHECK(same(out_pk, f.pk));
    for (size_t i = 0; i < COUNT(ends); i++) { /* of rho, tr, s1, s2 and t0 */
        f.sk.bytes[ends[i]] ^= i % 2 ? 0x80 : 1;
        FAILS(KEY, out_pk, derive_with(&f.secret_key));
        f.sk.bytes[ends[i]] ^= i % 2 ? 0x80 : 1;
    }
    f.sk.bytes[32] ^= 1; /* nothing follows from K */
    OK(derive_with(&f.secret_key));
}

/* Moves the first coefficient of s2 and that of t0 together. The key stays consistent, so only the
 * check of the range can refuse it. */
static void digits(void)
{
    const unsigned eta = DILITHIUM_BY_LEVEL_(f.algorithm, 2u, 4u, 2u), top = eta == 2 ? 7 : 15;
    uint8_t *t0 = f.sk.bytes + t0_start();
    uint8_t *s2 = t0 - DILITHIUM_BY_LEVEL_(f.algorithm, 4u * 96, 6u * 128, 8u * 96);
    const unsigned base = ((t0[0] | t0[1] << 8) & 0x1FFF) - (*s2 & top);

    CHECK(base < 0x2000 - top); /* t1 stays as it is */
    for (unsigned digit = 0; digit <= top; digit++) {
        *s2 = (uint8_t)((*s2 & ~top) | digit);
        t0[0] = (uint8_t)(base + digit);
        t0[1] = (uint8_t)((t0[1] & 0xE0) | (base + digit) >> 8);
        CHECK(derive_with(&f.secret_key) ==
              (digit <= 2 * eta ? DILITHIUM_OK : DILITHIUM_ERROR_KEY));
    }
}

/* With every coefficient of t0 at one end of its range or the other, most of ML-DSA-44's rounds
 * have too many hints. Row 0 stays, or the check of the key would refuse it. About one message in a
 * hundred then fails all 1,000 rounds, and this is one. */
static void rounds(void)
{
    uint8_t *t0 = f.sk.bytes + t0_start() + T0_ROW_BYTES;

    memset(t0, 0, 3 * T0_ROW_BYTES);
    for (unsigned bit = 0; bit < 3 * T0_ROW_BYTES * 8; bit++)
        t0[bit / 8] |= (uint8_t)((f.pk.bytes[bit / 13] & 1) << bit % 8);
    f.message.bytes[0] = 104, f.message.bytes[1] = 0;
    FAILS(ROUNDS, out, sign_with(&f.secret_key));
    CHECK(is_all(ALL(f.to_sign), 0));
}

static void pieces(void)
{
    dilithium_mu_state signer, verifier, state;
    buffer again = filled(mu.size);

    OK(dilithium_mu_init_signer(&signer, &f.secret_key, ALL(f.context)));
    OK(dilithium_mu_init_verifier(&verifier, &f.public_key, ALL(f.context)));
    for (size_t i = 0; i < f.message.size; i++)
        OK(dilithium_mu_update(&verifier, f.message.bytes + i, 1));
    OK(dilithium_mu_final(&verifier, mu.bytes));
    OK(dilithium_sign_mu(ALL(out), &f.secret_key, mu.bytes, DILITHIUM_DETERMINISTIC,
                         ALL(f.to_sign)));
    CHECK(same(out, f.signature));
    OK(dilithium_verify_mu(ALL(out), &f.public_key, mu.bytes, ALL(f.to_verify)));

    for (size_t split = 0; split <= f.message.size; split++) {
        OK(dilithium_mu_init_signer(&state, &f.secret_key, ALL(f.context)));
        OK(dilithium_mu_update(&state, f.message.bytes, split));
        OK(dilithium_mu_update(&state, NONE));
        OK(dilithium_mu_update(&state, f.message.bytes + split, f.message.size - split));
        OK(dilithium_mu_final(&state, again.bytes));
        CHECK(same(again, mu));
    }
    mu.bytes[mu.size - 1] ^= 1;
    REFUSES(SIGNATURE, dilithium_verify_mu(ALL(out), &f.public_key, mu.bytes, ALL(f.to_verify)));

    REFUSES(STATE, dilithium_mu_update(&state, ALL(f.message))); /* after final */
    FAILS(STATE, mu, dilithium_mu_final(&state, mu.bytes));
    memset(&state, FILL, sizeof state); /* before init */
    REFUSES(STATE, dilithium_mu_update(&state, ALL(f.message)));
    FAILS(STATE, mu, dilithium_mu_final(&state, mu.bytes));
    REFUSES(ARGUMENT, dilithium_mu_update(&signer, NULL, 1));
    FAILS(STATE, mu, dilithium_mu_final(&signer, mu.bytes));
    OK(dilithium_mu_init_signer(&state, &f.secret_key, NONE));
    REFUSES(ARGUMENT, dilithium_mu_final(&state, NULL));
    REFUSES(STATE, dilithium_mu_update(&state, NONE));
    REFUSES(ARGUMENT, dilithium_mu_init_signer(NULL, &f.secret_key, NONE));
    REFUSES(ARGUMENT, dilithium_mu_init_verifier(NULL, &f.public_key, NONE));
    REFUSES(ARGUMENT, dilithium_mu_update(NULL, NONE));
    FAILS(ARGUMENT, mu, dilithium_mu_final(NULL, mu.bytes));
}

static void refuse_table(const uint8_t *bytes, size_t length)
{
    const dilithium_secret_key key = {f.algorithm, ALL(f.sk), bytes, length};
    FAILS(TABLE, out, sign_with(&key));
    FAILS(TABLE, out, sign_checked_with(&key, &f.public_key, f.to_sign_checked));
    REFUSES(TABLE, dilithium_table_check(&key, ALL(f.to_generate)));
}

static void tables(void)
{
    const size_t most = DILITHIUM_TABLE_MAX_ENTRIES(f.algorithm), entries[] = {1, 9, most};
    const size_t wrong[] = {1, DILITHIUM_TABLE_BYTES(0), DILITHIUM_TABLE_BYTES(1) - 1,
                            DILITHIUM_TABLE_BYTES(1) + 1, DILITHIUM_TABLE_BYTES(most + 1)};

    for (size_t i = 0; i < COUNT(entries); i++) {
        table = at_offset(filled(DILITHIUM_TABLE_BYTES(entries[i])), i);
        const dilithium_secret_key key = {f.algorithm, ALL(f.sk), ALL(table)};
        OK(dilithium_table_expand(ALL(table), &f.secret_key, ALL(f.to_generate)));
        OK(dilithium_table_check(&key, ALL(f.to_generate)));
        OK(sign_with(&key));
        CHECK(same(out, f.signature));
    }
    for (size_t at = 0; at < table.size; at += at < 76 ? 3 : 4093) {
        table.bytes[at] ^= 1;
        refuse_table(ALL(table));
        table.bytes[at] ^= 1;
    }
    refuse_table(table.bytes, DILITHIUM_TABLE_BYTES(most - 1));
    refuse_table(table.bytes, 0);
    refuse_table(NULL, table.size);
    for (size_t i = 0; i < COUNT(wrong); i++) {
        buffer b = filled(wrong[i]);
        FAILS(ARGUMENT, b, dilithium_table_expand(ALL(b), &f.secret_key, ALL(f.to_generate)));
        refuse_table(ALL(b));
    }
    REFUSES(ARGUMENT, dilithium_table_expand(NULL, table.size, &f.secret_key, ALL(f.to_generate)));
    f.sk.bytes[0] ^= 1; /* another key */
    refuse_table(ALL(table));
}

int main(int argc, char **argv)
{
    static const promise promises[] = {
        {"workspaces", workspaces}, {"wiping", wiping},       {"arguments", arguments},
        {"hedging", hedging},       {"alignment", alignment}, {"derivation", derivation},
        {"digits", digits},         {"rounds", rounds},       {"pieces", pieces},
        {"tables", tables},
    };

    CHECK(argc == 4);
    f = fixture_of(atoi(argv[2]), atoi(argv[3]));
    out = filled(f.signature.size);
    out_pk = filled(f.pk.size);
    out_sk = filled(f.sk.size);
    mu = filled(DILITHIUM_MU_BYTES);
    table = filled(DILITHIUM_TABLE_BYTES(1));
    return keep_promise(argv[1], promises, COUNT(promises));
}
