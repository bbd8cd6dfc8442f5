/* Runs signing rounds with all of w at hand, and compares the filter's verdict with the full one.
 * Prints: rounds, rounds that fail the low-bits check, those the filter missed, false alarms. */
#include <stdio.h>
#include <stdlib.h>

#include "dilithium/mldsa/keygen.h"
#include "dilithium/mldsa/sign.h"

int main(int argc, char **argv)
{
    static uint8_t pk[2592], sk[4896], sig[4627];
    if (argc != 3)
        return 2;
    const parameters *p = parameters_of(atoi(argv[1]));
    static uint64_t memory[DILITHIUM_SIGN_WORKSPACE_BYTES(DILITHIUM_ML_DSA_87, DILITHIUM_FAST) / 8];
    workspace *ws = (workspace *)(memory + SIGN_SEEDS_BYTES / 8);
    const size_t room = sizeof memory - SIGN_SEEDS_BYTES - DILITHIUM_COMMON_WORK_;
    long rounds = atol(argv[2]), failing = 0, missed = 0, false_alarms = 0;
    for (long round = 0; round < rounds; round++) {
        if (round % 1000 == 0) { /* a new key */
            uint8_t seed[SEED_BYTES] = {0};
            store_le(seed, (uint32_t)round, 4);
            reset_workspace(ws);
            place_candidate_buffer(ws, false, plan_one_product(&ws->plan, p, room));
            expand_seed(p, ws, sk, seed);
            complete_keys(p, ws, pk, sk);
            reset_workspace(ws);
            plan_signing(&ws->plan, p, room, 0, most_signature_slots(p));
            start_signing(p, ws, sig, sk);
            derive_rho_prime_prime(p, ws, INTO_BUFFER, seed);
            expand_a_beforehand(p, ws);
        }
        commit(p, ws, INTO_BUFFER);
        ws->kappa += p->l;
        bool fails = false, caught = false;
        for (unsigned row = 0; row < p->k; row++) {
            uint8_t extremes[ROW_EXTREMES_BYTES];
            poly24_load(ws_poly(ws), ws_row(ws, row));
            record_extremes(extremes, ws_poly(ws));
            multiply_c_s_into_poly(p, ws, challenge_of(p, ws, INTO_BUFFER),
                                   packed_s(p, ws, INTO_BUFFER, p->l + row));
            caught |= extremes_exceed(extremes, ws_poly(ws), gamma2(p) - beta(p));
            fails |= update_r0_and_test(p, ws_row(ws, row), ws_poly(ws));
        }
        failing += fails;
        missed += fails && !caught;
        false_alarms += caught && !fails;
    }
    printf("%ld %ld %ld %ld\n", rounds, failing, missed, false_alarms);
    return 0;
}
