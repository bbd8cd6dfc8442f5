/* The body of the speed and hashing programs, which differ only in PROFILE_HASHING. */
#ifndef TIMING_H
#define TIMING_H

#include "inputs.h"
#include "scheme.h"
#include "wire.h"

#ifdef PROFILE_HASHING
unsigned long long hash_cycles;
#endif

static uint8_t pk[SCHEME_PK_BYTES], sk[SCHEME_SK_BYTES];
static uint8_t sm[SCHEME_SIG_BYTES + INPUT_MESSAGE_BYTES];

/* Dilithium signs in place, as in pqm4. Another scheme may overwrite such a message too early. */
#ifdef OTHER_ALGORITHM
#define SIGNS_IN_PLACE 0
#else
#define SIGNS_IN_PLACE 1
#endif

static void report(uint64_t cycles, const char *label, const char *hash_label)
{
    wire_value(label, cycles);
#ifdef PROFILE_HASHING
    wire_value(hash_label, hash_cycles);
    hash_cycles = 0;
#else
    (void)hash_label;
#endif
}

/* The clock is read before and after each operation and nowhere else: the host finds the operations
 * in the simulator's profile by counting those reads. */
static void time_operations(unsigned input)
{
    uint8_t message[INPUT_MESSAGE_BYTES];
    size_t smlen = 0, mlen = 0;
    uint64_t start;
    int failed = input_load(input, message, sizeof message);

    memcpy(sm, message, sizeof message);

    start = hal_get_time();
    failed |= scheme_keypair(pk, sk);
    report(hal_get_time() - start, "keypair cycles:", "keypair hash cycles:");
    failed |= scheme_prepare(pk);
#ifdef PROFILE_HASHING
    hash_cycles = 0;
#endif

    start = hal_get_time();
    failed |= scheme_sign(sm, &smlen, SIGNS_IN_PLACE ? sm : message, sizeof message, sk);
    report(hal_get_time() - start, "sign cycles:", "sign hash cycles:");
    answer_report(pk, sizeof pk, sk, sizeof sk, sm, SCHEME_SIG_BYTES);

    start = hal_get_time();
    failed |= scheme_open(sm, &mlen, sm, smlen, pk);
    report(hal_get_time() - start, "verify cycles:", "verify hash cycles:");

    if (failed || mlen != sizeof message || memcmp(sm, message, sizeof message))
        hal_send_str("ERROR Signature did not verify correctly!");
}

static void time_all_inputs(void)
{
    hal_setup(CLOCK_BENCHMARK);
    wire_begin();
    input_report();
    for (unsigned input = 0; input < input_count; input++) {
        time_operations(input);
        wire_end_iteration();
    }
    wire_end();
}

#endif
