/* pqm4's testvectors program: keys and signed messages from a fixed stream of "random" bytes. */
#include <string.h>

#include "hal.h"
#include "randombytes.h"
#include "scheme.h"
#include "vectorhex.h"
#include "wire.h"

#define MAX_MESSAGE_BYTES 1024
#define MAX_SIGNED_BYTES (SCHEME_SIG_BYTES + MAX_MESSAGE_BYTES)
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define MAX_LINE_BYTES MAX(MAX_SIGNED_BYTES, MAX(SCHEME_PK_BYTES, SCHEME_SK_BYTES))

#define SURF_STATE_WORDS 12
#define SURF_OUTPUT_WORDS 8

/* Bernstein's SURF, keyed with the first 32 digits of pi as in SUPERCOP. The key's three parts
 * enter the rounds, mask the input and mask the output. */
static void surf(uint32_t output[SURF_OUTPUT_WORDS], uint32_t counter)
{
    static const uint8_t round_key[SURF_STATE_WORDS] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8};
    static const uint8_t rotations[4] = {5, 7, 9, 13};
    static const uint32_t output_mask[SURF_OUTPUT_WORDS] = {3, 3, 8, 3, 2, 7, 9, 5};
    uint32_t state[SURF_STATE_WORDS] = {9, 7, 9, 3, 2, 3, 8, 4, 6, 2, 6, 4};

    state[0] ^= counter; /* the input has 12 words, but a run never counts past the first */
    memcpy(output, output_mask, sizeof output_mask);
    for (uint32_t round = 1; round <= 32; round++) {
        for (size_t i = 0; i < SURF_STATE_WORDS; i++) {
            uint32_t previous = state[(i + SURF_STATE_WORDS - 1) % SURF_STATE_WORDS];
            unsigned by = rotations[i % 4];
            uint32_t rotated = previous << by | previous >> (32 - by);
            state[i] += ((previous ^ round_key[i]) + round * 0x9E3779B9u) ^ rotated;
        }
        if (round % 16 == 0)
            for (size_t i = 0; i < SURF_OUTPUT_WORDS; i++)
                output[i] ^= state[4 + i];
    }
}

/* The low byte of each output word, the last word of a block first. */
int randombytes(uint8_t *output, size_t length)
{
    static uint32_t block[SURF_OUTPUT_WORDS], counter;
    static size_t words_left;

    for (size_t i = 0; i < length; i++) {
        if (words_left == 0) {
            surf(block, ++counter);
            words_left = SURF_OUTPUT_WORDS;
        }
        output[i] = (uint8_t)block[--words_left];
    }
    return 0;
}

static void send_hex(const uint8_t *bytes, size_t count)
{
    static char line[2 * MAX_LINE_BYTES + 1];

    to_hex(line, bytes, count);
    hal_send_str(line);
}

/* Returns the line that reports a failure, or NULL. */
static const char *run_round(size_t message_length)
{
    static uint8_t pk[SCHEME_PK_BYTES], sk[SCHEME_SK_BYTES];
    static uint8_t message[MAX_MESSAGE_BYTES], sm[MAX_SIGNED_BYTES];
    size_t signed_length = 0, opened_length = 0;

    randombytes(message, message_length);
    if (scheme_keypair(pk, sk) != 0)
        return "ERROR: key generation failed";
    send_hex(pk, sizeof pk);
    send_hex(sk, sizeof sk);

    if (scheme_sign(sm, &signed_length, message, message_length, sk) != 0 ||
        signed_length > sizeof sm)
        return "ERROR: signing failed";
    send_hex(sm, signed_length);

    if (scheme_open(sm, &opened_length, sm, signed_length, pk) != 0)
        return "ERROR: signature verification failed";
    if (opened_length != message_length || memcmp(sm, message, message_length) != 0)
        return "ERROR: message recovery failed";
    return NULL;
}

int main(void)
{
    const char *error = NULL;

    hal_setup(CLOCK_FAST);
    wire_begin();
    for (size_t length = 0; length <= MAX_MESSAGE_BYTES && !error; length = MAX(1, 2 * length))
        error = run_round(length);
    if (error)
        hal_send_str(error);
    wire_end();
    return 0;
}
