/* For the simulator: signs `mu` in one setting. The test calls these functions one by one. */
#include "dilithium.h"

#define LARGEST DILITHIUM_ML_DSA_87

uint8_t seed[DILITHIUM_SEED_BYTES], mu[DILITHIUM_MU_BYTES];
uint8_t signature[DILITHIUM_SIGNATURE_BYTES(LARGEST)];
static uint8_t sk[DILITHIUM_SECRET_KEY_BYTES(LARGEST)];
static uint64_t workspace[DILITHIUM_SEED_WORKSPACE_BYTES(LARGEST, DILITHIUM_FAST) / 8];

/* The public key is not needed, and goes to the place of the signature. */
dilithium_status make_key(dilithium_algorithm algorithm)
{
    return dilithium_keygen(algorithm, signature, sizeof signature, sk, sizeof sk, seed, workspace,
                            sizeof workspace);
}

dilithium_status sign_with_key(dilithium_algorithm algorithm, int setting)
{
    const dilithium_secret_key key = {algorithm, sk, DILITHIUM_SECRET_KEY_BYTES(algorithm), NULL,
                                      0};
    return dilithium_sign_mu(signature, sizeof signature, &key, mu, DILITHIUM_DETERMINISTIC,
                             workspace, DILITHIUM_SIGN_WORKSPACE_BYTES(algorithm, setting));
}

static int discard(void *user, const uint8_t *bytes, size_t length)
{
    (void)user, (void)bytes, (void)length;
    return 0;
}

dilithium_status sign_with_seed(dilithium_algorithm algorithm, int setting)
{
    const dilithium_sink sink = {discard, NULL};
    return dilithium_seed_sign(algorithm, &sink, seed, mu, DILITHIUM_DETERMINISTIC, workspace,
                               DILITHIUM_SEED_WORKSPACE_BYTES(algorithm, setting));
}

int main(void)
{
    return 0;
}
