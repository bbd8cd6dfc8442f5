/* Stack use of key generation, signing and verification. Keys and messages are not counted. */
#include "inputs.h"
#include "scheme.h"
#include "wire.h"

#define MESSAGE_BYTES 32

static uint8_t pk[SCHEME_PK_BYTES], sk[SCHEME_SK_BYTES];
static uint8_t message[MESSAGE_BYTES], sm[SCHEME_SIG_BYTES + MESSAGE_BYTES];

/* This file is compiled without LTO: inlined here, an operation's frame would lie above the painted
 * area and go uncounted. */
int main(void)
{
    size_t smlen = 0, mlen = 0;

    hal_setup(CLOCK_FAST);
    wire_begin();
    input_report();
    int failed = input_load(0, message, sizeof message);

    hal_spraystack();
    failed |= scheme_keypair(pk, sk);
    wire_value("keypair stack usage:", hal_checkstack());
    failed |= scheme_prepare(pk);

    hal_spraystack();
    failed |= scheme_sign(sm, &smlen, message, sizeof message, sk);
    wire_value("sign stack usage:", hal_checkstack());
    answer_report(pk, sizeof pk, sk, sizeof sk, sm, SCHEME_SIG_BYTES);

    hal_spraystack();
    failed |= scheme_open(sm, &mlen, sm, smlen, pk);
    wire_value("verify stack usage:", hal_checkstack());

    if (failed || mlen != sizeof message || memcmp(sm, message, sizeof message))
        hal_send_str("ERROR Signature did not verify correctly!");
    else
        hal_send_str("Signature valid!");
    wire_end();
    return 0;
}
