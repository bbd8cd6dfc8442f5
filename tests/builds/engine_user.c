/* Ends with status 0 if the failing engine ran, and 1 if the library's own SHAKE did. */
#include "dilithium.h"

#define ALGORITHM DILITHIUM_ML_DSA_44

int main(void)
{
    static uint64_t work[DILITHIUM_KEYGEN_WORKSPACE_BYTES(ALGORITHM, DILITHIUM_LOWMEM) / 8];
    static uint8_t pk[DILITHIUM_PUBLIC_KEY_BYTES(ALGORITHM)];
    static uint8_t sk[DILITHIUM_SECRET_KEY_BYTES(ALGORITHM)];
    static const uint8_t seed[DILITHIUM_SEED_BYTES] = {0};
    return dilithium_keygen(ALGORITHM, pk, sizeof pk, sk, sizeof sk, seed, work, sizeof work) !=
           DILITHIUM_ERROR_ENGINE;
}
