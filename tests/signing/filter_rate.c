/* Runs signing rounds with all of w at hand, and compares the filter's verdict with the full one.
 * Prints: rounds, rounds that fail the low-bits check, those the filter missed, false alarms. */
#include <stdio.h>
#include <stdlib.h>

#include "dilithium/dilithium.c"

static uint64_t memory[DILITHIUM_SIGN_WORKSPACE_BYTES(DILITHIUM_ML_DSA_87, DILITHIUM_FAST) / 8];
static uint8_t pk[2592], sk[4896], sig[4627];

/* Makes a new key, and does all that dilithium_sign does before its first attempt. */
static void begin(signer *s, dilithium_algorithm algorithm, long number)
{
    const dilithium_secret_key key = {algorithm, sk, DILITHIUM_SECRET_KEY_BYTES(algorithm), NULL,
                                      0};
    key_job job = {{sig, sizeof sig}, NULL, 0};
    uint8_t seed[SEED_BYTES] = {0};
    store_le(seed, (uint32_t)number, 4);
    if (dilithium_keygen(algorithm, pk, sizeof pk, sk, sizeof sk, seed, memory, sizeof memory) ||
        prepare_to_sign(&job, PURE, &key, NULL, 0, NULL, 0, seed, s, sizeof memory))
        exit(1);
    const signing_key encoded = encoded_key(sk);
    begin_signing(s, &encoded, seed);
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    const parameters *p = parameters_of(atoi(argv[1]));
    signer *s = (signer *)memory;
    long rounds = atol(argv[2]), failing = 0, missed = 0, false_alarms = 0;
    for (long round = 0; round < rounds; round++, advance_mask(&s->y)) {
        if (round % 1000 == 0)
            begin(s, atoi(argv[1]), round);
        const signature_output out = output_to_buffer(sig);
        commit(s, &out);
        bool fails = false, caught = false;
        for (unsigned row = 0; row < p->k; row++) {
            row_extremes extremes;
            poly24 *w0 = place_of_row(&s->w, row);
            record_extremes(&extremes, w0);
            const int32_t *cs2 = multiply_c_s(&s->op, &s->publics->c, sk + sk_s1(p, p->l + row));
            caught |= extremes_exceed(p, &extremes, cs2);
            fails |= compute_r0_and_test(p, w0, cs2);
        }
        failing += fails;
        missed += fails && !caught;
        false_alarms += caught && !fails;
    }
    printf("%ld %ld %ld %ld\n", rounds, failing, missed, false_alarms);
    return 0;
}
