/* Runs signing rounds with all of w at hand, and compares the filter's verdict with the full one.
 * Prints: rounds, rounds that fail the low-bits check, those the filter missed, false alarms. */
#include <stdio.h>
#include <stdlib.h>

#include "dilithium/keygen.h"
#include "dilithium/sign.h"

int main(int argc, char **argv)
{
    static uint8_t pk[2592], sk[4896], sig[4627];
    if (argc != 3)
        return 2;
    const parameters *p = parameters_of(atoi(argv[1]));
    static uint64_t memory[DILITHIUM_SIGN_WORKSPACE_BYTES(DILITHIUM_ML_DSA_87, DILITHIUM_FAST) / 8];
    workspace *ws = (workspace *)(memory + SIGN_STATE_BYTES / 8);
    long rounds = atol(argv[2]), failing = 0, missed = 0, false_alarms = 0;
    for (long round = 0; round < rounds; round++) {
        if (round % 1000 == 0) { /* a new key */
            uint8_t seed[SEED_BYTES] = {0};
            store_le(seed, (uint32_t)round, 4);
            ws_begin(ws, HOLD_ALL);
            expand_seed(p, ws, sk, seed);
            complete_keys(p, ws, pk, sk);
            ws_begin(ws, HOLD_MATRIX);
            sign_begin(p, ws, sig, sk);
            derive_mask_seed(p, ws, seed);
            keep_matrix(p, ws);
        }
        commit(p, ws);
        ws->job.nonce += p->l;
        bool fails = false, caught = false;
        for (unsigned row = 0; row < p->k; row++) {
            uint8_t notes[ROW_NOTE_BYTES];
            slot_load(ws_poly(ws), ws_slot(ws, row));
            note_extremes(notes, ws_poly(ws));
            multiply_s2(p, ws, row);
            caught |= extremes_exceed(notes, ws_poly(ws), gamma2(p) - beta(p));
            fails |= low_bits_exceed(p, ws_slot(ws, row), ws_poly(ws));
        }
        failing += fails;
        missed += fails && !caught;
        false_alarms += caught && !fails;
    }
    printf("%ld %ld %ld %ld\n", rounds, failing, missed, false_alarms);
    return 0;
}
