/* Runs operations on secrets under Valgrind, which reports a branch or an address that depends on a
 * byte marked undefined. Each takes four arguments: the algorithm, the call, the entries of its
 * table, and the bytes that its workspace has beyond the smallest. */
#include <stdio.h>
#include <stdlib.h>
#include <valgrind/memcheck.h>

#define DECLASSIFY(bytes, length) (void)VALGRIND_MAKE_MEM_DEFINED(bytes, length)
#ifdef WITH_AES_SAMPLERS
#include "dilithium/extras/aes/sampler.h"
#endif
#include "dilithium/dilithium.c"

#define SECRET(bytes, length) (void)VALGRIND_MAKE_MEM_UNDEFINED(bytes, length)
#define MUST_BE_PUBLIC(bytes, length) (void)VALGRIND_CHECK_MEM_IS_DEFINED(bytes, length)

static uint64_t memory[DILITHIUM_SEED_WORKSPACE_BYTES(87, DILITHIUM_FAST) / 4];
static uint8_t pk[DILITHIUM_PUBLIC_KEY_BYTES(87)], sk[DILITHIUM_SECRET_KEY_BYTES(87)];
static uint8_t seed[DILITHIUM_SEED_BYTES], rnd[DILITHIUM_RND_BYTES];
static dilithium_secret_key key;

static void require(bool condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "%s\n", what);
        exit(2);
    }
}

/* Guards against a check that passes because the marks were lost on the way. */
static bool is_secret(const uint8_t *byte)
{
    uint8_t undefined = 0;
    return VALGRIND_GET_VBITS(byte, &undefined, 1) == 1 && undefined != 0;
}

#ifdef DILITHIUM_YIELD
int DILITHIUM_YIELD(void)
{
    return 0;
}
#endif

static void generate(dilithium_algorithm algorithm, size_t extra)
{
    const parameters *p = parameters_of(algorithm);
    size_t size = DILITHIUM_KEYGEN_WORKSPACE_BYTES(algorithm, DILITHIUM_TINY) + extra;
    key = (dilithium_secret_key){algorithm, sk, sk_bytes(p), NULL, 0};
    require(dilithium_keygen(algorithm, pk, sizeof pk, sk, sizeof sk, seed, memory, size) == 0,
            "key generation failed");
    MUST_BE_PUBLIC(pk, pk_bytes(p));
    require(is_secret(sk + SK_K) && is_secret(sk + sk_s1(p, 0)) && is_secret(sk + sk_s1(p, p->l)) &&
                is_secret(sk + sk_t0(p, 0)),
            "the key is not marked secret: is this running under Valgrind?");
    require(dilithium_derive_public_key(pk, sizeof pk, &key, memory, size) == 0, "no public key");
}

/* A table of all of A is the public key's, if the algorithm has such tables. */
static void give_table(dilithium_secret_key *signer, unsigned entries)
{
    static uint8_t table[DILITHIUM_PUBLIC_TABLE_BYTES(87)];
    const parameters *p = parameters_of(key.algorithm);
    const dilithium_public_key public_key = {key.algorithm, pk, pk_bytes(p), NULL, 0};
    bool is_public = p->fips && entries == DILITHIUM_TABLE_MAX_ENTRIES(key.algorithm);
    size_t length = is_public ? public_table_bytes(p) : DILITHIUM_TABLE_BYTES(entries);
    require((is_public
                 ? dilithium_public_table_expand(table, length, &public_key, memory, sizeof memory)
                 : dilithium_table_expand(table, length, &key, memory, sizeof memory)) == 0,
            "no table");
    signer->table = table;
    signer->table_length = length;
}

/* Signing is hedged without a table, and deterministic with one. */
static void sign(unsigned entries, size_t extra)
{
    static uint8_t sig[DILITHIUM_SIGNATURE_BYTES(87)];
    size_t size = DILITHIUM_SIGN_WORKSPACE_BYTES(key.algorithm, DILITHIUM_TINY) + extra;
    dilithium_secret_key signer = key;
    if (entries > 0)
        give_table(&signer, entries);
    require(dilithium_sign(sig, sizeof sig, &signer, (const uint8_t *)&extra, sizeof extra, NULL, 0,
                           entries > 0 ? DILITHIUM_DETERMINISTIC : rnd, memory, size) == 0,
            "signing failed");
    MUST_BE_PUBLIC(sig, DILITHIUM_SIGNATURE_BYTES(key.algorithm));
}

static void sign_checked(size_t extra)
{
    static uint8_t sig[DILITHIUM_SIGNATURE_BYTES(87)];
    const uint8_t mu[DILITHIUM_MU_BYTES] = {(uint8_t)(extra >> 8)};
    const dilithium_public_key public_key = {key.algorithm, pk,
                                             DILITHIUM_PUBLIC_KEY_BYTES(key.algorithm), NULL, 0};
    size_t size = DILITHIUM_SIGN_CHECKED_WORKSPACE_BYTES(key.algorithm, DILITHIUM_TINY) + extra;
    require(dilithium_sign_checked(sig, sizeof sig, &key, &public_key, mu, rnd, memory, size) == 0,
            "checked signing failed");
    MUST_BE_PUBLIC(sig, DILITHIUM_SIGNATURE_BYTES(key.algorithm));
}

static int receive(void *received, const uint8_t *bytes, size_t length)
{
    MUST_BE_PUBLIC(bytes, length);
    *(size_t *)received += length;
    return 0;
}

static void use_seed(bool signs, size_t extra)
{
    uint8_t hash[DILITHIUM_KEY_HASH_BYTES], mu[DILITHIUM_MU_BYTES] = {(uint8_t)(extra >> 8)};
    size_t size = DILITHIUM_SEED_WORKSPACE_BYTES(key.algorithm, DILITHIUM_TINY) + extra;
    size_t received = 0;
    const dilithium_sink sink = {receive, &received};
    if (signs) {
        require(dilithium_seed_sign(key.algorithm, &sink, seed, mu, rnd, memory, size) == 0 &&
                    received == DILITHIUM_SIGNATURE_BYTES(key.algorithm),
                "signing from the seed failed");
        return;
    }
    require(dilithium_seed_public_key(key.algorithm, &sink, hash, seed, memory, size) == 0 &&
                received == DILITHIUM_PUBLIC_KEY_BYTES(key.algorithm),
            "no public key from the seed");
    MUST_BE_PUBLIC(hash, sizeof hash);
}

int main(int argc, char **argv)
{
    SECRET(seed, sizeof seed);
    SECRET(rnd, sizeof rnd);
    require(argc > 1 && argc % 4 == 1, "the arguments do not come in fours");
    for (char **next = argv + 1; *next != NULL; next += 4) {
        dilithium_algorithm algorithm = atoi(next[0]);
        const char *call = next[1];
        size_t extra = (size_t)atoi(next[3]);
        if (strcmp(call, "keygen") == 0 || algorithm != key.algorithm)
            generate(algorithm, extra);
        if (strcmp(call, "sign") == 0)
            sign((unsigned)atoi(next[2]), extra);
        else if (strcmp(call, "sign_checked") == 0)
            sign_checked(extra);
        else if (strcmp(call, "keygen") != 0)
            use_seed(strcmp(call, "seed_sign") == 0, extra);
    }
    return 0;
}
