/* Makes each call that takes a secret twice, on unrelated secrets, under trace_plugin.c. The second
 * run is given the values that the first declassified, so any other difference between them is a
 * leak. The input is the algorithm's number and the setting, a byte each. */
#include <string.h>

#include "calls.h"
#include "trace_markers.h"

#define LARGEST DILITHIUM_ML_DSA_87
#define MARKER __attribute__((noipa))

static uint8_t algorithm, setting;
static uint8_t seed[DILITHIUM_SEED_BYTES], rnd[DILITHIUM_RND_BYTES];
static uint8_t pk[DILITHIUM_PUBLIC_KEY_BYTES(LARGEST)], sk[DILITHIUM_SECRET_KEY_BYTES(LARGEST)];
static uint8_t secret_keys[2][sizeof sk], signature[DILITHIUM_SIGNATURE_BYTES(LARGEST)];
static uint64_t workspace[2 * DILITHIUM_SEED_WORKSPACE_BYTES(LARGEST, DILITHIUM_FAST) / 8];
static const uint8_t mu[DILITHIUM_MU_BYTES] = "It also serves as a message.";

static uint8_t declassified[1 << 20];
static size_t declassified_bytes;
static int is_replaying;

MARKER void first_run(void)
{
    is_replaying = 0, declassified_bytes = 0;
}

MARKER void second_run(void)
{
    is_replaying = 1, declassified_bytes = 0;
}

MARKER void end_of_run(void)
{
}

MARKER void record_or_replay(const volatile void *bytes, size_t length)
{
    volatile uint8_t *byte = (volatile uint8_t *)bytes;
    for (; length > 0; length--, byte++, declassified_bytes++) {
        if (declassified_bytes == sizeof declassified)
            hal_exit(1);
        if (is_replaying)
            *byte = declassified[declassified_bytes];
        else
            declassified[declassified_bytes] = *byte;
    }
}

static int discard(void *user, const uint8_t *bytes, size_t length)
{
    (void)user, (void)bytes, (void)length;
    return 0;
}

static const dilithium_sink sink = {discard, NULL};
static dilithium_secret_key key;

static dilithium_status keygen(void)
{
    return dilithium_keygen(algorithm, pk, sizeof pk, sk, sizeof sk, seed, workspace,
                            DILITHIUM_KEYGEN_WORKSPACE_BYTES(algorithm, setting));
}

static dilithium_status derive(void)
{
    return dilithium_derive_public_key(pk, sizeof pk, &key, workspace,
                                       DILITHIUM_KEYGEN_WORKSPACE_BYTES(algorithm, setting));
}

static dilithium_status sign(void)
{
    return dilithium_sign(signature, sizeof signature, &key, mu, sizeof mu, NULL, 0, rnd, workspace,
                          DILITHIUM_SIGN_WORKSPACE_BYTES(algorithm, setting));
}

static dilithium_status sign_checked(void)
{
    const dilithium_public_key public_key = {
        .algorithm = algorithm, .bytes = pk, .length = DILITHIUM_PUBLIC_KEY_BYTES(algorithm)};
    return dilithium_sign_checked(signature, sizeof signature, &key, &public_key, mu, rnd,
                                  workspace,
                                  DILITHIUM_SIGN_CHECKED_WORKSPACE_BYTES(algorithm, setting));
}

static dilithium_status seed_public_key(void)
{
    return dilithium_seed_public_key(algorithm, &sink, signature, seed, workspace,
                                     DILITHIUM_SEED_WORKSPACE_BYTES(algorithm, setting));
}

static dilithium_status seed_sign(void)
{
    return dilithium_seed_sign(algorithm, &sink, seed, mu, rnd, workspace,
                               DILITHIUM_SEED_WORKSPACE_BYTES(algorithm, setting));
}

/* Both runs must start and end at the same instructions. */
MARKER static dilithium_status run(void (*begin)(void), dilithium_status (*call)(void))
{
    begin();
    dilithium_status status = call();
    end_of_run();
    return status;
}

/* The two key generations leave two secret keys with one rho and one tr, for the other calls. */
static void run_twice(const char *name, dilithium_status (*call)(void))
{
    for (int i = 0; i < 2; i++) {
        memset(seed, i ? 0xFF : 0x5A, sizeof seed);
        memset(rnd, i ? 0xA5 : 0x01, sizeof rnd);
        memcpy(sk, secret_keys[i], sizeof sk);
        if (run(i ? second_run : first_run, call) != DILITHIUM_OK && i == 0)
            hal_exit(1);
        memcpy(secret_keys[i], sk, sizeof sk);
    }
    send_word(name, declassified_bytes);
}

int main(void)
{
    hal_setup(CLOCK_BENCHMARK);
    hal_receive(&algorithm, 1);
    hal_receive(&setting, 1);
    key.algorithm = algorithm;
    key.bytes = sk;
    key.length = DILITHIUM_SECRET_KEY_BYTES(algorithm);

    run_twice("keygen", keygen);
    send_word("keys differ", memcmp(secret_keys[0] + 128, secret_keys[1] + 128, 96) != 0);
    run_twice("derive", derive);
    run_twice("sign", sign);
    run_twice("sign_checked", sign_checked);
    run_twice("seed_public_key", seed_public_key);
    run_twice("seed_sign", seed_sign);
    return 0;
}
