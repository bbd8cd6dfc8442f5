/* The library on a bare big-endian core, for which the toolchain has no C library. */
#include "dilithium.h"

#if !defined(__ARM_BIG_ENDIAN)
#error "this is to be built with -mbig-endian"
#endif

void *memcpy(void *to, const void *from, size_t length)
{
    for (size_t i = 0; i < length; i++)
        ((volatile uint8_t *)to)[i] = ((const uint8_t *)from)[i];
    return to;
}

void *memset(void *to, int value, size_t length)
{
    for (size_t i = 0; i < length; i++)
        ((volatile uint8_t *)to)[i] = (uint8_t)value;
    return to;
}

static uint64_t workspace[DILITHIUM_SIGN_WORKSPACE_BYTES(DILITHIUM_ML_DSA_87, DILITHIUM_FAST) / 8];
static uint8_t table[DILITHIUM_TABLE_BYTES(2)];

static dilithium_status verify_by_table(dilithium_public_key key, uint8_t *signature, size_t size,
                                        const uint8_t *message, size_t workspace_size)
{
    key.table = signature + size;
    key.table_length = DILITHIUM_PUBLIC_TABLE_BYTES(key.algorithm);
    return dilithium_public_table_expand(signature + size, key.table_length, &key, workspace,
                                         sizeof workspace) ||
           dilithium_verify(signature, size, &key, message, DILITHIUM_SEED_BYTES, NULL, 0,
                            workspace, workspace_size);
}

/* `io` holds a seed, which is also the message. pk, sk, the signature and, for ML-DSA, the public
 * key's table are put behind it. */
dilithium_status exercise(dilithium_algorithm a, int setting, uint8_t *io)
{
    const size_t pk_size = DILITHIUM_PUBLIC_KEY_BYTES(a), sk_size = DILITHIUM_SECRET_KEY_BYTES(a);
    const size_t size = DILITHIUM_SIGNATURE_BYTES(a);
    uint8_t *pk = io + DILITHIUM_SEED_BYTES, *sk = pk + pk_size, *signature = sk + sk_size;
    const dilithium_public_key public_key = {a, pk, pk_size, NULL, 0};
    const dilithium_secret_key secret_key = {a, sk, sk_size, table, sizeof table};

    return dilithium_keygen(a, pk, pk_size, sk, sk_size, io, workspace,
                            DILITHIUM_KEYGEN_WORKSPACE_BYTES(a, setting)) ||
           dilithium_table_expand(table, sizeof table, &secret_key, workspace, sizeof workspace) ||
           dilithium_sign(signature, size, &secret_key, io, DILITHIUM_SEED_BYTES, NULL, 0,
                          DILITHIUM_DETERMINISTIC, workspace,
                          DILITHIUM_SIGN_WORKSPACE_BYTES(a, setting)) ||
           dilithium_verify(signature, size, &public_key, io, DILITHIUM_SEED_BYTES, NULL, 0,
                            workspace, DILITHIUM_VERIFY_WORKSPACE_BYTES(a, setting)) ||
           (a > DILITHIUM_ROUND3_5 && verify_by_table(public_key, signature, size, io,
                                                      DILITHIUM_SIGN_WORKSPACE_BYTES(a, setting)));
}
