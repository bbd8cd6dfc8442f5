/* A user's program, in C or C++. It returns 0 if the library gives what expected.h says. */
#include <string.h>

#include "dilithium.h"
#include "expected.h"

#define ALGORITHM DILITHIUM_ML_DSA_44

static uint8_t pk[DILITHIUM_PUBLIC_KEY_BYTES(ALGORITHM)], sk[DILITHIUM_SECRET_KEY_BYTES(ALGORITHM)];
static uint8_t signature[DILITHIUM_SIGNATURE_BYTES(ALGORITHM)];
static uint64_t workspace[DILITHIUM_SIGN_WORKSPACE_BYTES(ALGORITHM, DILITHIUM_LOWMEM) / 8];
#define WORKSPACE workspace, sizeof workspace

int main(void)
{
    const uint8_t seed[DILITHIUM_SEED_BYTES] = {0}, message[] = {'h', 'i'};
    const dilithium_public_key verifier = {ALGORITHM, pk, sizeof pk, NULL, 0};
    const dilithium_secret_key signer = {ALGORITHM, sk, sizeof sk, NULL, 0};

    if (dilithium_keygen(ALGORITHM, pk, sizeof pk, sk, sizeof sk, seed, WORKSPACE) != DILITHIUM_OK)
        return 1;
    if (dilithium_sign(signature, sizeof signature, &signer, message, 2, NULL, 0,
                       DILITHIUM_DETERMINISTIC, WORKSPACE) != DILITHIUM_OK ||
        memcmp(signature, expected, sizeof signature) != 0)
        return 2;
    if (dilithium_verify(signature, sizeof signature, &verifier, message, 2, NULL, 0, WORKSPACE) !=
        DILITHIUM_OK)
        return 3;
    if (dilithium_verify(signature, sizeof signature, &verifier, message, 1, NULL, 0, WORKSPACE) !=
        DILITHIUM_ERROR_SIGNATURE)
        return 4;
#ifdef FIXED /* to this algorithm, and to a setting that needs more than the tiny workspace */
    if (dilithium_keygen(DILITHIUM_ROUND3_2, pk, sizeof pk, sk, sizeof sk, seed, WORKSPACE) !=
        DILITHIUM_ERROR_ALGORITHM)
        return 5;
    if (dilithium_keygen(ALGORITHM, pk, sizeof pk, sk, sizeof sk, seed, workspace,
                         DILITHIUM_KEYGEN_WORKSPACE_BYTES(ALGORITHM, DILITHIUM_TINY)) !=
        DILITHIUM_ERROR_WORKSPACE)
        return 6;
#endif
    return 0;
}
