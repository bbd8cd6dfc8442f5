/* Runs every operation on secrets under Valgrind, which reports a branch or an address that depends
 * on a byte marked undefined. Arguments: the algorithms. */
#include <stdio.h>
#include <stdlib.h>
#include <valgrind/memcheck.h>

#define DECLASSIFY(bytes, length) (void)VALGRIND_MAKE_MEM_DEFINED(bytes, length)
#ifdef WITH_AES_SAMPLERS
#include "dilithium/xof/aes/sampler.h"
#endif
#include "dilithium/dilithium.c"

#define SECRET(bytes, length) (void)VALGRIND_MAKE_MEM_UNDEFINED(bytes, length)
#define MUST_BE_PUBLIC(bytes, length) (void)VALGRIND_CHECK_MEM_IS_DEFINED(bytes, length)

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

static void exercise(dilithium_algorithm algorithm, int setting)
{
    static uint64_t memory[DILITHIUM_SIGN_WORKSPACE_BYTES(87, DILITHIUM_FAST) / 8];
    static uint8_t pk[DILITHIUM_PUBLIC_KEY_BYTES(87)], sk[DILITHIUM_SECRET_KEY_BYTES(87)];
    static uint8_t sig[DILITHIUM_SIGNATURE_BYTES(87)], table[DILITHIUM_TABLE_BYTES(2)];
    const parameters *p = parameters_of(algorithm);
    size_t for_keys = DILITHIUM_KEYGEN_WORKSPACE_BYTES(algorithm, setting);
    size_t for_signing = DILITHIUM_SIGN_WORKSPACE_BYTES(algorithm, setting);
    uint8_t seed[32] = {(uint8_t)setting}, rnd[32] = {0};
    dilithium_secret_key key = {algorithm, sk, sk_bytes(p), NULL, 0};

    SECRET(seed, sizeof seed);
    require(dilithium_keygen(algorithm, pk, sizeof pk, sk, sizeof sk, seed, memory, for_keys) == 0,
            "key generation failed");
    MUST_BE_PUBLIC(pk, pk_bytes(p));
    require(is_secret(sk + SK_K) && is_secret(sk + sk_s1(p, 0)) && is_secret(sk + sk_s2(p, 0)) &&
                is_secret(sk + sk_t0(p, 0)),
            "the key is not marked secret: is this running under Valgrind?");
    require(dilithium_derive_public_key(pk, sizeof pk, &key, memory, for_keys) == 0,
            "no public key");

    for (uint8_t message = 0; message < 2; message++) { /* hedged, then with a table */
        SECRET(rnd, sizeof rnd);
        require(dilithium_sign(sig, sizeof sig, &key, &message, 1, NULL, 0, message ? NULL : rnd,
                               memory, for_signing) == 0,
                "signing failed");
        MUST_BE_PUBLIC(sig, sig_bytes(p));
        require(dilithium_table_expand(table, sizeof table, &key, memory, for_keys) == 0,
                "no table");
        key.table = table;
        key.table_length = sizeof table;
    }
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++)
        for (int setting = DILITHIUM_TINY; setting <= DILITHIUM_FAST; setting++)
            exercise(atoi(argv[i]), setting);
    return 0;
}
