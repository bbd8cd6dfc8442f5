/* Signs a host's challenge with ML-DSA-87, on a part with 4 KiB of RAM. The key is a seed of 32
 * bytes. The signature is larger than the RAM, and goes down the UART as it is made. */
#include "dilithium.h"
#include "hal.h"
#include "seed.h" /* from key_to_c.py --seed; it is const, so it stays in flash */
#include "send_hex.h"

#define ALGORITHM DILITHIUM_ML_DSA_87

/* Keeps these signatures from being taken for others by the same key. */
static const uint8_t context[] = "challenge";

/* The message is hashed while no other call is running, so the two share their memory. */
static union {
    struct {
        uint8_t challenge[32];
        dilithium_mu_state state;
    } hashing;
    uint64_t workspace[DILITHIUM_SEED_WORKSPACE_BYTES(ALGORITHM, DILITHIUM_TINY) / 8];
} ram;

static int write_to_uart(void *user, const uint8_t *bytes, size_t length)
{
    (void)user;
    send_hex(bytes, length);
    return 0;
}

static const dilithium_sink uart = {write_to_uart, NULL};

/* Receives the challenge, and computes its mu. */
static dilithium_status hash_challenge(uint8_t *mu, const uint8_t *key_hash)
{
    dilithium_mu_state *state = &ram.hashing.state;
    uint8_t *challenge = ram.hashing.challenge;

    hal_receive(challenge, sizeof ram.hashing.challenge);
    dilithium_status status =
        dilithium_mu_init(state, ALGORITHM, key_hash, context, sizeof context - 1);
    if (status == DILITHIUM_OK)
        status = dilithium_mu_update(state, challenge, sizeof ram.hashing.challenge);
    return status == DILITHIUM_OK ? dilithium_mu_final(state, mu) : status;
}

int main(void)
{
    uint8_t key_hash[DILITHIUM_KEY_HASH_BYTES], mu[DILITHIUM_MU_BYTES];

    hal_setup(CLOCK_FAST);

    /* A product can compute the hash once, and keep it beside the seed. */
    dilithium_status status = dilithium_seed_public_key(ALGORITHM, NULL, key_hash, seed,
                                                        ram.workspace, sizeof ram.workspace);
    if (status == DILITHIUM_OK)
        status = hash_challenge(mu, key_hash);

    /* This example draws no randomness. If your part can, pass 32 fresh bytes in place of
     * DILITHIUM_DETERMINISTIC: that makes fault and side-channel attacks harder. */
    if (status == DILITHIUM_OK)
        status = dilithium_seed_sign(ALGORITHM, &uart, seed, mu, DILITHIUM_DETERMINISTIC,
                                     ram.workspace, sizeof ram.workspace);
    if (status != DILITHIUM_OK)
        hal_send_str("signing failed");
    return status != DILITHIUM_OK;
}
