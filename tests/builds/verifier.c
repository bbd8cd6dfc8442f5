/* A verifier as a boot loader has it, for a test to call. */
#include "dilithium.h"

#define ALGORITHM DILITHIUM_ML_DSA_44

static uint64_t work[DILITHIUM_VERIFY_WORKSPACE_BYTES(ALGORITHM, DILITHIUM_LOWMEM) / 8];

int verify(const uint8_t *signature, const uint8_t *pk, const uint8_t *message, size_t length)
{
    const dilithium_public_key key = {
        .algorithm = ALGORITHM, .bytes = pk, .length = DILITHIUM_PUBLIC_KEY_BYTES(ALGORITHM)};
    return dilithium_verify(signature, DILITHIUM_SIGNATURE_BYTES(ALGORITHM), &key, message, length,
                            NULL, 0, work, sizeof work);
}

int main(void)
{
    return 0;
}
