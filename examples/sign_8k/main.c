/* Signs a host's challenge with ML-DSA-87, on a part with 8 KiB of RAM. */
#include "dilithium.h"
#include "hal.h"
#include "secret_key.h" /* from key_to_c.py; it is const, so it stays in flash */
#include "send_hex.h"

#define ALGORITHM DILITHIUM_ML_DSA_87

static const dilithium_secret_key key = {
    .algorithm = ALGORITHM, .bytes = secret_key, .length = sizeof secret_key};

/* Keeps these signatures from being taken for others by the same key. */
static const uint8_t context[] = "challenge";

static uint8_t signature[DILITHIUM_SIGNATURE_BYTES(ALGORITHM)];
static uint64_t workspace[DILITHIUM_SIGN_WORKSPACE_BYTES(ALGORITHM, DILITHIUM_TINY) / 8];

int main(void)
{
    uint8_t challenge[32];

    hal_setup(CLOCK_FAST);
    hal_receive(challenge, sizeof challenge);

    /* This part has no random generator. If yours has one, pass 32 fresh bytes in place of
     * DILITHIUM_DETERMINISTIC: that makes fault and side-channel attacks harder. */
    if (dilithium_sign(signature, sizeof signature, &key, challenge, sizeof challenge, context,
                       sizeof context - 1, DILITHIUM_DETERMINISTIC, workspace,
                       sizeof workspace) != DILITHIUM_OK) {
        hal_send_str("signing failed");
        return 1;
    }
    send_hex(signature, sizeof signature);
    return 0;
}
