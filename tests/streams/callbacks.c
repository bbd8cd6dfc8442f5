/* The promises of the functions that take a sink, a source or a key's hash.
 * Usage: PROMISE ALGORITHM [STEP], where STEP is the distance between the workspaces of a sweep. */
#include "../library/check.h"

#define ARGUMENT(call) CHECK((call) == DILITHIUM_ERROR_ARGUMENT)
#define WORKSPACE(call) CHECK((call) == DILITHIUM_ERROR_WORKSPACE)
#define ALGORITHM(call) CHECK((call) == DILITHIUM_ERROR_ALGORITHM)
#define FOR_SEED(setting) DILITHIUM_SEED_WORKSPACE_BYTES(f.algorithm, setting)
#define FOR_STORED(setting) DILITHIUM_VERIFY_STORED_WORKSPACE_BYTES(f.algorithm, setting)

static fixture f;
static buffer hash, mu, out;
static size_t step;

/* What the callbacks have seen. The call with the number `fails_at` or `lies_at` misbehaves. */
static struct {
    unsigned calls, fails_at, lies_at;
    size_t written, read;
    buffer expected;
} seen;

static void start(buffer expected, unsigned fails_at, unsigned lies_at)
{
    memset(&seen, 0, sizeof seen);
    seen.expected = expected;
    seen.fails_at = fails_at;
    seen.lies_at = lies_at;
}

/* Any value but 0 is a failure, and no callback follows one. */
static int next_result(void)
{
    CHECK(seen.fails_at == 0 || seen.calls < seen.fails_at);
    return ++seen.calls != seen.fails_at ? 0 : seen.calls % 2 ? 256 : -1;
}

/* A sink may get nothing but the next bytes of the true result: no part of a rejected attempt. */
static int compare(void *user, const uint8_t *bytes, size_t length)
{
    CHECK(user == &seen && length <= seen.expected.size - seen.written);
    CHECK(memcmp(bytes, seen.expected.bytes + seen.written, length) == 0);
    seen.written += length;
    return next_result();
}

/* A read that fails has still delivered the right bytes, so only its result can stop the call. */
static int read_buffer(void *user, uint8_t *into, size_t offset, size_t length)
{
    const buffer *b = user;
    CHECK(length <= 640 && offset + length <= b->size);
    memcpy(into, b->bytes + offset, length);
    seen.read += length;
    int result = next_result();
    if (seen.calls == seen.lies_at)
        into[(seen.calls * 37) % length] ^= (uint8_t)(1 << seen.calls % 8);
    return result;
}

static const dilithium_sink sink = {compare, &seen};
static dilithium_source signature, key;

static void set_up(dilithium_algorithm algorithm, unsigned number)
{
    f = fixture_from(algorithm, DILITHIUM_FAST, number);
    hash = filled(DILITHIUM_KEY_HASH_BYTES), mu = mu_of(&f), out = filled(64);
    memcpy(hash.bytes, f.sk.bytes + 64, hash.size); /* tr, as key generation has made it. */
    signature = (dilithium_source){read_buffer, &f.signature, f.signature.size};
    key = (dilithium_source){read_buffer, &f.pk, f.pk.size};
}

static dilithium_status public_key(buffer ws, unsigned fails_at)
{
    start(f.pk, fails_at, 0);
    memset(ws.bytes, FILL, ws.size);
    memset(out.bytes, FILL, out.size);
    return dilithium_seed_public_key(f.algorithm, &sink, out.bytes, f.seed.bytes, ALL(ws));
}

static dilithium_status sign(buffer ws, const uint8_t *rnd, unsigned fails_at)
{
    start(f.signature, fails_at, 0);
    memset(ws.bytes, FILL, ws.size);
    return dilithium_seed_sign(f.algorithm, &sink, f.seed.bytes, mu.bytes, rnd, ALL(ws));
}

static dilithium_status verify(buffer ws, unsigned fails_at, unsigned lies_at)
{
    start(out, fails_at, lies_at);
    return dilithium_verify_stored(f.algorithm, &signature, &key, hash.bytes, mu.bytes, ALL(ws));
}

/* Each size has another key and message, and every other one is hedged. The steps grow with the
 * size, as the plans lie further apart, and need not be multiples of 8. */
static void same_results_from_a_seed(void)
{
    unsigned n = 0;
    for (size_t size = FOR_SEED(DILITHIUM_TINY); size < FOR_SEED(DILITHIUM_FAST) + 4 * step;
         size += size < FOR_SEED(DILITHIUM_LOWMEM) ? step : 4 * step, n++) {
        set_up(f.algorithm, n);
        buffer ws = filled(size);
        const uint8_t *rnd = n % 2 ? f.message.bytes : DILITHIUM_DETERMINISTIC;
        OK(dilithium_sign_mu(ALL(f.signature), &f.secret_key, mu.bytes, rnd, ALL(f.to_sign)));
        OK(public_key(ws, 0));
        CHECK(seen.written == f.pk.size && same(out, hash) && is_wiped_as_far_as_used(ws));
        OK(sign(ws, rnd, 0));
        CHECK(seen.written == f.signature.size && is_wiped_as_far_as_used(ws));
    }
    buffer ws = filled(FOR_SEED(DILITHIUM_TINY));
    out = filled(out.size);
    OK(dilithium_seed_public_key(f.algorithm, NULL, out.bytes, f.seed.bytes, ALL(ws)));
    CHECK(same(out, hash));
    start(f.pk, 0, 0);
    OK(dilithium_seed_public_key(f.algorithm, &sink, NULL, f.seed.bytes, ALL(ws)));
    CHECK(seen.written == f.pk.size && is_wiped_as_far_as_used(ws));
}

static void same_verdicts_from_storage(void)
{
    for (size_t size = FOR_STORED(DILITHIUM_TINY); size < FOR_STORED(DILITHIUM_FAST) + step;
         size += step / 2) {
        buffer ws = filled(size);
        OK(verify(ws, 0, 0));
        CHECK(seen.read <= f.pk.size + DILITHIUM_K_(f.algorithm) * f.signature.size);
        mu.bytes[size % mu.size] ^= 1;
        CHECK(verify(ws, 0, 0) == DILITHIUM_ERROR_SIGNATURE);
        mu.bytes[size % mu.size] ^= 1;
    }
    buffer ws = filled(FOR_STORED(DILITHIUM_FAST));
    OK(verify(ws, 0, 0));
    CHECK(seen.read == f.pk.size + f.signature.size);
    for (size_t at = 0; at < hash.size; at += 21) {
        hash.bytes[at] ^= 0x80;
        CHECK(verify(ws, 0, 0) == DILITHIUM_ERROR_KEY);
        hash.bytes[at] ^= 0x80;
    }
}

static int read_in_order(void *user, uint8_t *into, size_t offset, size_t length)
{
    CHECK(offset == seen.read);
    return read_buffer(user, into, offset, length);
}

static void same_hashes(void)
{
    const dilithium_source in_order = {read_in_order, &f.pk, f.pk.size};
    start(out, 0, 0);
    OK(dilithium_key_hash_stored(out.bytes, f.algorithm, &in_order));
    CHECK(same(out, hash) && seen.read == f.pk.size);

    dilithium_mu_state state;
    buffer table = public_table_of(&f), digest = counting(48, 9);
    const dilithium_public_key keys[] = {f.public_key, {f.algorithm, ALL(f.pk), ALL(table)}};
    for (size_t i = 0; i < COUNT(keys); i++) {
        out = filled(out.size);
        OK(dilithium_key_hash(out.bytes, &keys[i]));
        CHECK(same(out, hash));
    }
    OK(dilithium_mu_init(&state, f.algorithm, hash.bytes, ALL(f.context)));
    OK(dilithium_mu_update(&state, ALL(f.message)));
    OK(dilithium_mu_final(&state, out.bytes));
    CHECK(same(out, mu));

    OK(dilithium_sign_digest(ALL(f.signature), &f.secret_key, DILITHIUM_SHA3_384, ALL(digest),
                             ALL(f.context), DILITHIUM_DETERMINISTIC, ALL(f.to_sign)));
    OK(dilithium_mu_of_digest(mu.bytes, f.algorithm, hash.bytes, DILITHIUM_SHA3_384, ALL(digest),
                              ALL(f.context)));
    OK(sign(filled(FOR_SEED(DILITHIUM_FAST)), DILITHIUM_DETERMINISTIC, 0));
    CHECK(seen.written == f.signature.size);
}

/* Runs verification once for each of its reads, with one row, with groups and with all rows. */
static void at_each_read(void (*misbehave)(buffer ws, unsigned at))
{
    const size_t sizes[] = {FOR_STORED(DILITHIUM_TINY), FOR_STORED(DILITHIUM_TINY) + 1000,
                            FOR_STORED(DILITHIUM_FAST)};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        buffer ws = filled(sizes[i]);
        OK(verify(ws, 0, 0));
        for (unsigned at = seen.calls; at > 0; at--)
            misbehave(ws, at);
    }
}

static void fail(buffer ws, unsigned at)
{
    CHECK(verify(ws, at, 0) == DILITHIUM_ERROR_IO);
}

static void lie(buffer ws, unsigned at)
{
    dilithium_status status = verify(ws, 0, at);
    CHECK(status == DILITHIUM_ERROR_SIGNATURE || status == DILITHIUM_ERROR_KEY);
}

static void failing_source(void)
{
    at_each_read(fail);
}

static void lying_source(void)
{
    at_each_read(lie);
}

static void failing_sink(void)
{
    for (int setting = DILITHIUM_TINY; setting <= DILITHIUM_FAST; setting++) {
        buffer ws = filled(FOR_SEED(setting));
        OK(public_key(ws, 0));
        for (unsigned at = seen.calls; at > 0; at--) {
            CHECK(public_key(ws, at) == DILITHIUM_ERROR_IO);
            CHECK(is_wiped_as_far_as_used(ws) && is_all(ALL(out), 0));
        }
        OK(sign(ws, DILITHIUM_DETERMINISTIC, 0));
        for (unsigned at = seen.calls; at > 0; at--) {
            CHECK(sign(ws, DILITHIUM_DETERMINISTIC, at) == DILITHIUM_ERROR_IO);
            CHECK(is_wiped_as_far_as_used(ws));
        }
    }
}

static const dilithium_algorithm not_ml_dsa[] = {0, -44, 45, DILITHIUM_ROUND3_2,
                                                 DILITHIUM_ROUND3_5};

/* The call must be refused in that way, and must zero `out`. */
#define ZEROES(refusal, call) \
    (memset(out.bytes, FILL, out.size), refusal(call), CHECK(is_all(ALL(out), 0)))

static void bad_arguments_with_a_seed(void)
{
    const dilithium_algorithm a = f.algorithm;
    const dilithium_sink no_function = {NULL, &seen};
    const uint8_t *seed = f.seed.bytes;
    const size_t least = FOR_SEED(DILITHIUM_TINY);
    buffer ws = filled(least + 8);
    const buffer bad[] = {
        {NULL, least}, {ws.bytes, least - 1}, {ws.bytes + 4, least}, {ws.bytes, 0}};
    start(f.pk, 0, 0);
    for (size_t i = 0; i < COUNT(bad); i++) {
        ZEROES(WORKSPACE, dilithium_seed_public_key(a, &sink, out.bytes, seed, ALL(bad[i])));
        WORKSPACE(
            dilithium_seed_sign(a, &sink, seed, mu.bytes, DILITHIUM_DETERMINISTIC, ALL(bad[i])));
    }
    CHECK(is_all(ALL(ws), FILL));
    for (size_t i = 0; i < COUNT(not_ml_dsa); i++) {
        ZEROES(ALGORITHM,
               dilithium_seed_public_key(not_ml_dsa[i], &sink, out.bytes, seed, ALL(ws)));
        ALGORITHM(dilithium_seed_sign(not_ml_dsa[i], &sink, seed, mu.bytes, DILITHIUM_DETERMINISTIC,
                                      ALL(ws)));
    }
    ZEROES(ARGUMENT, dilithium_seed_public_key(a, &no_function, out.bytes, seed, ALL(ws)));
    ZEROES(ARGUMENT, dilithium_seed_public_key(a, &sink, out.bytes, NULL, ALL(ws)));
    ZEROES(ARGUMENT, dilithium_seed_public_key(a, &sink, out.bytes, ws.bytes, ALL(ws)));
    ARGUMENT(dilithium_seed_public_key(a, NULL, NULL, seed, ALL(ws)));
    ARGUMENT(dilithium_seed_public_key(a, &sink, ws.bytes + 1000, seed, ALL(ws)));
    ARGUMENT(dilithium_seed_sign(a, NULL, seed, mu.bytes, DILITHIUM_DETERMINISTIC, ALL(ws)));
    ARGUMENT(
        dilithium_seed_sign(a, &no_function, seed, mu.bytes, DILITHIUM_DETERMINISTIC, ALL(ws)));
    ARGUMENT(dilithium_seed_sign(a, &sink, NULL, mu.bytes, DILITHIUM_DETERMINISTIC, ALL(ws)));
    ARGUMENT(dilithium_seed_sign(a, &sink, seed, NULL, DILITHIUM_DETERMINISTIC, ALL(ws)));
    ARGUMENT(dilithium_seed_sign(a, &sink, ws.bytes, mu.bytes, DILITHIUM_DETERMINISTIC, ALL(ws)));
    ARGUMENT(dilithium_seed_sign(a, &sink, seed, ws.bytes, DILITHIUM_DETERMINISTIC, ALL(ws)));
    ARGUMENT(dilithium_seed_sign(a, &sink, seed, mu.bytes, ws.bytes, ALL(ws)));
    ARGUMENT(dilithium_seed_sign(a, &sink, seed, mu.bytes, NULL, ALL(ws)));
    CHECK(seen.calls == 0);
}

/* An input anywhere in the workspace is refused, and kept. The hash may be written over the seed.
 */
static void overlaps_with_a_seed(void)
{
    buffer ws = filled(FOR_SEED(DILITHIUM_LOWMEM));
    for (size_t at = 0; at + mu.size <= ws.size; at += 397) {
        const buffer input = at % 2 ? f.seed : mu;
        const uint8_t *inside = memcpy(ws.bytes + at, ALL(input));
        start(f.signature, 0, 0);
        ARGUMENT(dilithium_seed_sign(f.algorithm, &sink, at % 2 ? inside : f.seed.bytes,
                                     at % 2 ? mu.bytes : inside, DILITHIUM_DETERMINISTIC, ALL(ws)));
        CHECK(seen.calls == 0 && memcmp(inside, ALL(input)) == 0);
    }
    memcpy(out.bytes, ALL(f.seed));
    start(f.pk, 2, 0);
    CHECK(dilithium_seed_public_key(f.algorithm, &sink, out.bytes, out.bytes, ALL(ws)) ==
          DILITHIUM_ERROR_IO);
    CHECK(memcmp(out.bytes, ALL(f.seed)) == 0);
    OK(dilithium_seed_public_key(f.algorithm, NULL, out.bytes, out.bytes, ALL(ws)));
    CHECK(same(out, hash));
}

static void bad_arguments_with_storage(void)
{
#define VERIFY(algorithm, signature, key, hash, mu, ws) \
    dilithium_verify_stored(algorithm, signature, key, hash, mu, ALL(ws))
    const dilithium_algorithm a = f.algorithm;
    const size_t least = FOR_STORED(DILITHIUM_TINY);
    buffer ws = filled(least + 8);
    const buffer bad[] = {
        {NULL, least}, {ws.bytes, least - 1}, {ws.bytes + 4, least}, {ws.bytes, 0}};
    start(out, 0, 0);
    for (size_t i = 0; i < COUNT(bad); i++)
        WORKSPACE(VERIFY(a, &signature, &key, hash.bytes, mu.bytes, bad[i]));
    for (size_t i = 0; i < COUNT(not_ml_dsa); i++)
        ALGORITHM(VERIFY(not_ml_dsa[i], &signature, &key, hash.bytes, mu.bytes, ws));
    ARGUMENT(VERIFY(a, NULL, &key, hash.bytes, mu.bytes, ws));
    ARGUMENT(VERIFY(a, &signature, NULL, hash.bytes, mu.bytes, ws));
    ARGUMENT(VERIFY(a, &signature, &key, NULL, mu.bytes, ws));
    ARGUMENT(VERIFY(a, &signature, &key, hash.bytes, NULL, ws));
    ARGUMENT(VERIFY(a, &signature, &key, ws.bytes + least - 1, mu.bytes, ws));
    ARGUMENT(VERIFY(a, &signature, &key, hash.bytes, ws.bytes, ws));

    dilithium_source *sources[] = {&signature, &key};
    for (size_t i = 0; i < COUNT(sources); i++) {
        const dilithium_source good = *sources[i];
        const size_t lengths[] = {0, good.length - 1, good.length + 1, SIZE_MAX};
        for (size_t j = 0; j < COUNT(lengths); j++) {
            sources[i]->length = lengths[j];
            CHECK(VERIFY(a, &signature, &key, hash.bytes, mu.bytes, ws) ==
                  (i == 0 ? DILITHIUM_ERROR_SIGNATURE : DILITHIUM_ERROR_KEY));
        }
        *sources[i] = (dilithium_source){NULL, good.user, good.length};
        ARGUMENT(VERIFY(a, &signature, &key, hash.bytes, mu.bytes, ws));
        *sources[i] = good;
    }
    CHECK(seen.calls == 0);
}

static void bad_arguments_with_a_hash(void)
{
#define CONTEXT(call) CHECK((call) == DILITHIUM_ERROR_CONTEXT)
#define KEY(call) CHECK((call) == DILITHIUM_ERROR_KEY)
#define IO(call) CHECK((call) == DILITHIUM_ERROR_IO)
#define SHA2_512 DILITHIUM_SHA2_512, ALL(mu)
    const dilithium_algorithm a = f.algorithm;
    const dilithium_public_key short_key = {a, f.pk.bytes, f.pk.size - 1, NONE};
    const dilithium_public_key round_3 = {DILITHIUM_ROUND3_2, f.pk.bytes, 1312, NONE};
    dilithium_mu_state state;
    ZEROES(ARGUMENT, dilithium_key_hash(out.bytes, NULL));
    ZEROES(KEY, dilithium_key_hash(out.bytes, &short_key));
    ZEROES(ALGORITHM, dilithium_key_hash(out.bytes, &round_3));
    ARGUMENT(dilithium_key_hash(NULL, &f.public_key));
    buffer before = at_offset(f.pk, 0);
    ARGUMENT(dilithium_key_hash(f.pk.bytes + 5, &f.public_key));
    CHECK(same(f.pk, before));

    const dilithium_source short_source = {read_buffer, &f.pk, f.pk.size - 1};
    const dilithium_source no_function = {NULL, &f.pk, f.pk.size};
    ZEROES(KEY, dilithium_key_hash_stored(out.bytes, a, &short_source));
    ZEROES(ARGUMENT, dilithium_key_hash_stored(out.bytes, a, &no_function));
    ZEROES(ARGUMENT, dilithium_key_hash_stored(out.bytes, a, NULL));
    ZEROES(ALGORITHM, dilithium_key_hash_stored(out.bytes, DILITHIUM_ROUND3_2, &key));
    ARGUMENT(dilithium_key_hash_stored(NULL, a, &key));
    start(out, 0, 0);
    OK(dilithium_key_hash_stored(out.bytes, a, &key));
    for (unsigned fails_at = seen.calls; fails_at > 0; fails_at--) {
        start(out, fails_at, 0);
        ZEROES(IO, dilithium_key_hash_stored(out.bytes, a, &key));
    }

    for (size_t i = 0; i < COUNT(not_ml_dsa); i++) {
        ALGORITHM(dilithium_mu_init(&state, not_ml_dsa[i], hash.bytes, NONE));
        ZEROES(ALGORITHM,
               dilithium_mu_of_digest(out.bytes, not_ml_dsa[i], hash.bytes, SHA2_512, NONE));
    }
    ARGUMENT(dilithium_mu_init(NULL, a, hash.bytes, NONE));
    ARGUMENT(dilithium_mu_init(&state, a, NULL, NONE));
    ARGUMENT(dilithium_mu_init(&state, a, hash.bytes, NULL, 1));
    OK(dilithium_mu_init(&state, a, hash.bytes, f.message.bytes, 255));
    CONTEXT(dilithium_mu_init(&state, a, hash.bytes, f.message.bytes, 256));
    CHECK(dilithium_mu_final(&state, out.bytes) == DILITHIUM_ERROR_STATE);

    ARGUMENT(dilithium_mu_of_digest(NULL, a, hash.bytes, SHA2_512, NONE));
#define OF_DIGEST(...) dilithium_mu_of_digest(out.bytes, a, __VA_ARGS__)
    ZEROES(ARGUMENT, OF_DIGEST(NULL, SHA2_512, NONE));
    ZEROES(ARGUMENT, OF_DIGEST(hash.bytes, 0, ALL(mu), NONE));
    ZEROES(ARGUMENT, OF_DIGEST(hash.bytes, DILITHIUM_SHAKE_256 + 1, ALL(mu), NONE));
    ZEROES(ARGUMENT, OF_DIGEST(hash.bytes, DILITHIUM_SHA2_256, ALL(mu), NONE));
    ZEROES(ARGUMENT, OF_DIGEST(hash.bytes, DILITHIUM_SHA2_512, NULL, 64, NONE));
    ZEROES(ARGUMENT, OF_DIGEST(hash.bytes, SHA2_512, NULL, 1));
    ZEROES(CONTEXT, OF_DIGEST(hash.bytes, SHA2_512, f.message.bytes, 256));
}

int main(int argc, char **argv)
{
    static const promise promises[] = {
        {"same_results_from_a_seed", same_results_from_a_seed},
        {"same_verdicts_from_storage", same_verdicts_from_storage},
        {"same_hashes", same_hashes},
        {"failing_source", failing_source},
        {"lying_source", lying_source},
        {"failing_sink", failing_sink},
        {"bad_arguments_with_a_seed", bad_arguments_with_a_seed},
        {"overlaps_with_a_seed", overlaps_with_a_seed},
        {"bad_arguments_with_storage", bad_arguments_with_storage},
        {"bad_arguments_with_a_hash", bad_arguments_with_a_hash},
    };
    CHECK(argc >= 3);
    step = argc > 3 ? (size_t)atoi(argv[3]) : 0;
    set_up(atoi(argv[2]), 0);
    return keep_promise(argv[1], promises, COUNT(promises));
}
