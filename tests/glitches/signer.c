/* Makes one signature, from inputs that tests/support/glitches.py has put in flash. */
#include <string.h>

#include "dilithium.h"

enum { STORED, FROM_SEED, CHECKED };

struct given {
    uint32_t way, is_hedged;
    uint8_t mu[64], rnd[32], seed[32];
    uint8_t secret_key[DILITHIUM_SECRET_KEY_BYTES(ALGORITHM)];
    uint8_t public_key[DILITHIUM_PUBLIC_KEY_BYTES(ALGORITHM)];
    uint8_t old_workspace[];
};
#define GIVEN ((const struct given *)0x80000)

/* A skip can send a store astray, which no code can prevent. Most land near the workspace, or at
 * the start of RAM. So the signature keeps its distance from both, and the tests count the runs
 * that write to a gap. */
struct {
    uint8_t first_gap[GAP_BYTES];
    uint8_t signature[DILITHIUM_SIGNATURE_BYTES(ALGORITHM)];
    uint8_t second_gap[GAP_BYTES];
    uint64_t workspace[WORKSPACE_BYTES / 8];
} memory;

static int append(void *user, const uint8_t *bytes, size_t length)
{
    uint8_t **next = user;
    if (length > (size_t)(memory.signature + sizeof memory.signature - *next))
        return 1;
    memcpy(*next, bytes, length);
    *next += length;
    return 0;
}

int main(void)
{
    const dilithium_secret_key secret_key = {
        .algorithm = ALGORITHM, .bytes = GIVEN->secret_key, .length = sizeof GIVEN->secret_key};
    const dilithium_public_key public_key = {
        .algorithm = ALGORITHM, .bytes = GIVEN->public_key, .length = sizeof GIVEN->public_key};
    const uint8_t *rnd = GIVEN->is_hedged ? GIVEN->rnd : DILITHIUM_DETERMINISTIC;
    uint8_t *next = memory.signature;
    const dilithium_sink sink = {.write = append, .user = &next};

    memset(memory.signature, 0xEE, sizeof memory.signature);
    memcpy(memory.workspace, GIVEN->old_workspace, sizeof memory.workspace);
    if (GIVEN->way == STORED)
        return dilithium_sign_mu(memory.signature, sizeof memory.signature, &secret_key, GIVEN->mu,
                                 rnd, memory.workspace, sizeof memory.workspace);
    if (GIVEN->way == FROM_SEED)
        return dilithium_seed_sign(ALGORITHM, &sink, GIVEN->seed, GIVEN->mu, rnd, memory.workspace,
                                   sizeof memory.workspace);
    return dilithium_sign_checked(memory.signature, sizeof memory.signature, &secret_key,
                                  &public_key, GIVEN->mu, rnd, memory.workspace,
                                  sizeof memory.workspace);
}
