/* A stand-in for a hash engine, which keeps its states outside the library's, holds the library to
 * the order of calls, and fails on demand. Usage: engine ALGORITHM SETTING STRIDE
 *
 * Prints the signature, then fails every STRIDEth call of each operation in turn. */
#include "check.h"
#include "keccakf1600.h"

#define SLOTS 2 /* what dilithium.h asks for */

static struct slot {
    const dilithium_shake *owner; /* NULL if free */
    enum { ABSORBING, SQUEEZING, FAILED } phase;
    uint64_t lanes[25];
    unsigned rate, at;
} slots[SLOTS];

static unsigned long calls, failing_call;

/* If `watched` is set: that buffer as the failing call saw it, and as the last call did. */
static buffer watched, at_failure, at_last_call;
static unsigned rate_at_failure;

static struct slot *slot_of(const dilithium_shake *owner)
{
    for (size_t i = 0; i < SLOTS; i++)
        if (slots[i].owner == owner)
            return &slots[i];
    return NULL;
}

/* An engine's codes are its own: this one's low bytes are zero. */
static int outcome(struct slot *s)
{
    if (watched.size > 0)
        memcpy(at_last_call.bytes, ALL(watched));
    if (++calls != failing_call)
        return 0;
    if (watched.size > 0)
        memcpy(at_failure.bytes, ALL(watched));
    rate_at_failure = s->rate;
    s->phase = FAILED;
    return calls % 2 ? -0x10000 : 0x10000;
}

/* Moves bytes in or out. The library's state becomes noise, as it may with an engine. */
static void transfer(dilithium_shake *state, struct slot *s, const uint8_t *in, uint8_t *out,
                     size_t length)
{
    for (size_t done = 0, step; done < length; done += step) {
        step = length - done < s->rate - s->at ? length - done : s->rate - s->at;
        if (in != NULL)
            KeccakF1600_StateXORBytes(s->lanes, in + done, s->at, step);
        else
            KeccakF1600_StateExtractBytes(s->lanes, out + done, s->at, step);
        s->at = (s->at + step) % s->rate;
        if (s->at == 0)
            KeccakF1600_StatePermute(s->lanes);
    }
    memset(state->lanes, FILL, sizeof state->lanes);
    state->rate = state->used = 0xFFFF;
}

int dilithium_shake_start(dilithium_shake *state, unsigned strength)
{
    struct slot *s = slot_of(NULL);
    CHECK(s != NULL && slot_of(state) == NULL && (strength == 128 || strength == 256));
    *s = (struct slot){.owner = state, .phase = ABSORBING, .rate = 200 - strength / 4};
    return outcome(s);
}

int dilithium_shake_absorb(dilithium_shake *state, const uint8_t *in, size_t length)
{
    struct slot *s = slot_of(state);
    CHECK(s != NULL && s->phase == ABSORBING && in != NULL);
    transfer(state, s, in, NULL, length);
    return outcome(s);
}

int dilithium_shake_finish(dilithium_shake *state)
{
    struct slot *s = slot_of(state);
    CHECK(s != NULL && s->phase == ABSORBING);
    KeccakF1600_StateXORBytes(s->lanes, (const uint8_t[]){0x1F}, s->at, 1);
    KeccakF1600_StateXORBytes(s->lanes, (const uint8_t[]){0x80}, s->rate - 1, 1);
    KeccakF1600_StatePermute(s->lanes);
    s->at = 0;
    s->phase = SQUEEZING;
    return outcome(s);
}

int dilithium_shake_squeeze(dilithium_shake *state, uint8_t *out, size_t length)
{
    struct slot *s = slot_of(state);
    CHECK(s != NULL && s->phase == SQUEEZING);
    transfer(state, s, NULL, out, length);
    return outcome(s);
}

int dilithium_shake_close(dilithium_shake *state)
{
    struct slot *s = slot_of(state);
    CHECK(s != NULL);
    s->owner = NULL;
    return outcome(s);
}

static fixture f;
static buffer out, mu, table, public_table;

static dilithium_status keygen(void)
{
    out.size = f.pk.size + f.sk.size;
    return dilithium_keygen(f.algorithm, out.bytes, f.pk.size, out.bytes + f.pk.size, f.sk.size,
                            f.seed.bytes, ALL(f.to_generate));
}

static dilithium_status derive(void)
{
    out.size = f.pk.size;
    return dilithium_derive_public_key(ALL(out), &f.secret_key, ALL(f.to_generate));
}

static dilithium_status sign(void)
{
    out.size = f.signature.size;
    dilithium_status status = dilithium_sign(ALL(out), &f.secret_key, ALL(f.message),
                                             ALL(f.context), f.seed.bytes, ALL(f.to_sign));
    CHECK(is_all(ALL(f.to_sign), 0));
    return status;
}

static dilithium_status sign_checked(void)
{
    out.size = f.signature.size;
    dilithium_status status = dilithium_sign_checked(
        ALL(out), &f.secret_key, &f.public_key, mu.bytes, f.seed.bytes, ALL(f.to_sign_checked));
    CHECK(is_all(ALL(f.to_sign_checked), 0));
    return status;
}

static dilithium_status verify(void)
{
    out.size = 0;
    return dilithium_verify(ALL(f.signature), &f.public_key, ALL(f.message), ALL(f.context),
                            ALL(f.to_verify));
}

/* As a careful caller, it stops at the first error: that must have closed the state. */
static dilithium_status pieces(void)
{
    dilithium_mu_state state;
    out.size = 0;
    dilithium_status status = dilithium_mu_init_verifier(&state, &f.public_key, ALL(f.context));
    if (status == DILITHIUM_OK)
        status = dilithium_mu_update(&state, ALL(f.message));
    if (status != DILITHIUM_OK)
        return status;
    out.size = DILITHIUM_MU_BYTES;
    return dilithium_mu_final(&state, out.bytes);
}

static dilithium_status expand_table(void)
{
    out.size = table.size;
    return dilithium_table_expand(ALL(out), &f.secret_key, ALL(f.to_generate));
}

static dilithium_status check_table(void)
{
    const dilithium_secret_key key = {f.algorithm, ALL(f.sk), ALL(table)};
    out.size = 0;
    return dilithium_table_check(&key, ALL(f.to_generate));
}

static dilithium_status expand_public_table(void)
{
    out.size = public_table.size;
    return dilithium_public_table_expand(ALL(out), &f.public_key, ALL(f.to_generate));
}

static dilithium_status check_public_table(void)
{
    out.size = 0;
    return dilithium_public_table_check(&f.public_key, ALL(f.to_generate));
}

static unsigned long calls_of(dilithium_status (*operation)(void))
{
    calls = failing_call = 0;
    OK(operation());
    CHECK(slots[0].owner == NULL && slots[1].owner == NULL);
    return calls;
}

static void fail_each_call(const char *name, dilithium_status (*operation)(void), unsigned stride)
{
    const unsigned long total = calls_of(operation);

    for (failing_call = 1; failing_call <= total; failing_call += total > 100 ? stride : 1) {
        calls = 0;
        memset(out.bytes, FILL, out.size);
        dilithium_status status = operation();
        if (status != DILITHIUM_ERROR_ENGINE)
            fprintf(stderr, "%s gave %d at call %lu of %lu\n", name, status, failing_call, total);
        CHECK(status == DILITHIUM_ERROR_ENGINE);
        CHECK(is_all(ALL(out), 0));
        CHECK(slots[0].owner == NULL && slots[1].owner == NULL);
    }
    printf("%s %lu\n", name, total);
}

/* The time is quadratic in the calls, so this picks an rnd that takes two rounds. */
static void choose_short_signing(void)
{
    unsigned long counts[32], least = -1ul;

    for (uint8_t i = 0; i < COUNT(counts); i++) {
        f.seed.bytes[0] = i;
        counts[i] = calls_of(sign);
        least = counts[i] < least ? counts[i] : least;
    }
    for (uint8_t i = 0; i < COUNT(counts); i++)
        if (counts[i] > least + 20 && counts[i] < counts[f.seed.bytes[0]])
            f.seed.bytes[0] = i;
}

/* A damaged key ends signing just before its first attempt. */
static unsigned long calls_before_the_attempts(void)
{
    calls = failing_call = 0;
    f.sk.bytes[0] ^= 1;
    CHECK(sign() == DILITHIUM_ERROR_KEY);
    f.sk.bytes[0] ^= 1;
    return calls;
}

/* The engine fails within an entry of A, in the first attempt. Whatever is written to the signature
 * buffer after that must be the same for two different y. */
static void check_that_y_stays_in_the_workspace(void)
{
    const unsigned long first = calls_before_the_attempts() + 1;
    unsigned tried = 0;
    watched = (buffer){out.bytes, f.signature.size};
    buffer before[2] = {filled(watched.size), filled(watched.size)};
    buffer after[2] = {filled(watched.size), filled(watched.size)};

    for (failing_call = first; failing_call < first + 100; failing_call++) {
        for (unsigned run = 0; run < 2; run++) {
            calls = 0, at_failure = before[run], at_last_call = after[run];
            f.seed.bytes[1]++;
            memset(watched.bytes, FILL, watched.size);
            CHECK(sign() == DILITHIUM_ERROR_ENGINE);
        }
        if (rate_at_failure != 168)
            continue;
        tried++;
        for (size_t i = 0; i < watched.size; i++)
            CHECK(after[0].bytes[i] == after[1].bytes[i] ||
                  (after[0].bytes[i] == before[0].bytes[i] &&
                   after[1].bytes[i] == before[1].bytes[i]));
    }
    CHECK(tried > 20);
    watched.size = 0;
}

int main(int argc, char **argv)
{
    CHECK(argc == 4);
    const unsigned stride = (unsigned)atoi(argv[3]);
    f = fixture_of(atoi(argv[1]), atoi(argv[2]));
    out = filled(DILITHIUM_PUBLIC_TABLE_BYTES(f.algorithm)); /* the largest output */
    table = filled(DILITHIUM_TABLE_BYTES(2));
    OK(dilithium_table_expand(ALL(table), &f.secret_key, ALL(f.to_generate)));
    for (size_t i = 0; i < f.signature.size; i++)
        printf("%02x", f.signature.bytes[i]);
    printf("\n");

    mu = mu_of(&f);
    choose_short_signing();
    fail_each_call("keygen", keygen, stride);
    fail_each_call("derive", derive, stride);
    fail_each_call("sign", sign, stride);
    fail_each_call("sign_checked", sign_checked, 2 * stride + 1);
    fail_each_call("verify", verify, stride);
    fail_each_call("pieces", pieces, stride);
    fail_each_call("expand_table", expand_table, stride);
    fail_each_call("check_table", check_table, stride);
    if (f.algorithm > DILITHIUM_ROUND3_5) {
        failing_call = 0;
        public_table = public_table_of(&f);
        f.public_key.table = public_table.bytes, f.public_key.table_length = public_table.size;
        fail_each_call("expand_public_table", expand_public_table, stride);
        fail_each_call("check_public_table", check_public_table, stride);
        fail_each_call("verify_by_table", verify, stride);
    }
#ifndef DILITHIUM_PRIVATE_SIGNATURE_BUFFER
    check_that_y_stays_in_the_workspace();
#else
    (void)check_that_y_stays_in_the_workspace;
#endif
    return 0;
}
