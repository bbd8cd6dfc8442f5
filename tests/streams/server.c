/* Runs the functions that take a seed, a source or a key's hash, on requests from standard input.
 *
 * A request is a function's name, an algorithm, a number and its inputs, each as a line. An input
 * is in hexadecimal. The reply is one line: a status, and any outputs in hexadecimal. */
#include "../library/check.h"

static dilithium_algorithm algorithm;
static size_t number; /* The hash of a digest, or by how much the workspace is above the least. */

static buffer input(void)
{
    static char line[20000];
    CHECK(fgets(line, sizeof line, stdin));
    buffer b = filled(strlen(line) / 2);
    for (size_t i = 0; i < b.size; i++)
        b.bytes[i] = (uint8_t)strtoul((char[]){line[2 * i], line[2 * i + 1], 0}, NULL, 16);
    return b;
}

static void output(buffer b)
{
    putchar(' ');
    for (size_t i = 0; i < b.size; i++)
        printf("%02x", b.bytes[i]);
}

static int append(void *user, const uint8_t *bytes, size_t length)
{
    buffer *b = user;
    b->bytes = realloc(b->bytes, b->size + length);
    memcpy(b->bytes + b->size, bytes, length);
    b->size += length;
    return 0;
}

static buffer for_seed(void)
{
    return filled(DILITHIUM_SEED_WORKSPACE_BYTES(algorithm, DILITHIUM_TINY) + number);
}

static void seed_public_key(void)
{
    buffer seed = input(), pk = {NONE}, hash = filled(DILITHIUM_KEY_HASH_BYTES), ws = for_seed();
    const dilithium_sink sink = {append, &pk};
    printf("%d", dilithium_seed_public_key(algorithm, &sink, hash.bytes, seed.bytes, ALL(ws)));
    output(pk);
    output(hash);
}

static void seed_sign(void)
{
    buffer seed = input(), mu = input(), signature = {NONE}, ws = for_seed();
    const dilithium_sink sink = {append, &signature};
    printf("%d", dilithium_seed_sign(algorithm, &sink, seed.bytes, mu.bytes,
                                     DILITHIUM_DETERMINISTIC, ALL(ws)));
    output(signature);
}

static void derive_public_key(void)
{
    buffer sk = input(), pk = filled(DILITHIUM_PUBLIC_KEY_BYTES(algorithm)), ws = for_seed();
    const dilithium_secret_key key = {algorithm, ALL(sk), NONE};
    printf("%d", dilithium_derive_public_key(ALL(pk), &key, ALL(ws)));
    output(pk);
}

static void key_hash(void)
{
    buffer pk = input(), hash = filled(DILITHIUM_KEY_HASH_BYTES);
    const dilithium_public_key key = {algorithm, ALL(pk), NONE};
    printf("%d", dilithium_key_hash(hash.bytes, &key));
    output(hash);
}

/* Of a message in two pieces if the number is 0, and otherwise of a digest. */
static void mu(void)
{
    buffer hash = input(), data = input(), context = input(), out = filled(DILITHIUM_MU_BYTES);
    if (number == 0) {
        dilithium_mu_state state;
        size_t first = data.size / 3;
        OK(dilithium_mu_init(&state, algorithm, hash.bytes, ALL(context)));
        OK(dilithium_mu_update(&state, data.bytes, first));
        OK(dilithium_mu_update(&state, data.bytes + first, data.size - first));
        printf("%d", dilithium_mu_final(&state, out.bytes));
    } else {
        printf("%d", dilithium_mu_of_digest(out.bytes, algorithm, hash.bytes, (int)number,
                                            ALL(data), ALL(context)));
    }
    output(out);
}

/* A source has two versions. Each read at which they differ takes the next of these choices. */
static bool choices[24];
static unsigned choices_made;

static int read_either(void *user, uint8_t *out, size_t offset, size_t length)
{
    const buffer *versions = user;
    CHECK(length <= 640 && offset + length <= versions->size);
    if (memcmp(versions[0].bytes + offset, versions[1].bytes + offset, length) != 0) {
        CHECK(choices_made < COUNT(choices));
        versions += choices[choices_made++];
    }
    memcpy(out, versions->bytes + offset, length);
    return 0;
}

/* Moves on, depth first, and returns false when all sequences of choices have been tried. */
static bool next_choices(void)
{
    while (choices_made > 0 && choices[choices_made - 1])
        choices[--choices_made] = false;
    if (choices_made == 0)
        return false;
    choices[choices_made - 1] = true;
    choices_made = 0;
    return true;
}

/* Verifies with every way to mix the versions. The status is OK if any of them is accepted. */
static void verify_stored(void)
{
    buffer hash = input(), mu = input(), signatures[2], keys[2];
    for (unsigned version = 0; version < 2; version++) {
        signatures[version] = input();
        keys[version] = input();
    }
    buffer ws = filled(DILITHIUM_VERIFY_STORED_WORKSPACE_BYTES(algorithm, DILITHIUM_TINY) + number);
    const dilithium_source signature = {read_either, signatures, signatures->size};
    const dilithium_source key = {read_either, keys, keys->size};
    dilithium_status status;
    memset(choices, 0, sizeof choices);
    choices_made = 0;
    do
        status =
            dilithium_verify_stored(algorithm, &signature, &key, hash.bytes, mu.bytes, ALL(ws));
    while (status != DILITHIUM_OK && next_choices());
    printf("%d", status);
}

int main(void)
{
    static const promise functions[] = {
        {"seed_public_key", seed_public_key},
        {"seed_sign", seed_sign},
        {"derive_public_key", derive_public_key},
        {"key_hash", key_hash},
        {"mu", mu},
        {"verify_stored", verify_stored},
    };
    char name[32];
    while (scanf("%31s %d %zu", name, &algorithm, &number) == 3 && getchar() == '\n') {
        CHECK(keep_promise(name, functions, COUNT(functions)) == 0);
        putchar('\n');
    }
    return 0;
}
