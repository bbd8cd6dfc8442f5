/* The randomness and the messages of a benchmark.
 *
 * benchmarks.py defines FIXED_INPUTS, so that every build meets the same rejections. They are
 * compiled in, so that a board needs only its transmit line. Without them, the platform's generator
 * supplies MUPQ_ITERATIONS inputs, as in pqm4. */
#ifndef INPUTS_H
#define INPUTS_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "randombytes.h"
#include "wire.h"

#define INPUT_SEED_BYTES 32
#define INPUT_MESSAGE_BYTES 59

#ifdef FIXED_INPUTS

/* Word-aligned, so that copying a seed takes the same time wherever it lies in the table. */
struct __attribute__((aligned(4))) input {
    uint8_t seed[INPUT_SEED_BYTES];
    uint8_t message[INPUT_MESSAGE_BYTES];
};

static const struct input input_table[] = FIXED_INPUTS;

/* Volatile, so that the code, and with it each input's cycle count, is the same for any number. */
static const struct input *const volatile fixed_inputs = input_table;
static const volatile unsigned input_count = sizeof input_table / sizeof input_table[0];

static const uint8_t *unread_seed;

#ifdef OTHER_ALGORITHM
/* Such a scheme may draw until it likes the result, so zeros would not do. These bytes depend only
 * on the seed. They are not for cryptography, and no time spent here counts as hashing. */
static void fill_after_seed(uint8_t *out, size_t length)
{
    static uint32_t counter;
    for (size_t i = 0; unread_seed && i < INPUT_SEED_BYTES; i++)
        counter = (i ? counter * 257 : 0) + unread_seed[i];
    for (size_t i = 0; i < length; i++) {
        uint32_t mixed = counter += 2654435769u; /* 2^32 over the golden ratio */
        mixed = (mixed ^ mixed >> 16) * 2654435769u;
        mixed = (mixed ^ mixed >> 16) * 2654435769u;
        out[i] = (uint8_t)(mixed >> 24);
    }
}
#else
#define fill_after_seed(out, length) memset(out, 0, length) /* Signing is deterministic. */
#endif

/* Replaces the platform's generator. Key generation's first draw starts with the seed. */
int randombytes(uint8_t *out, size_t length)
{
    fill_after_seed(out, length);
    if (unread_seed)
        memcpy(out, unread_seed, length < INPUT_SEED_BYTES ? length : INPUT_SEED_BYTES);
    unread_seed = NULL;
    return 0;
}

/* Call before key generation. Requires length <= INPUT_MESSAGE_BYTES. Returns 0 on success. */
static inline int input_load(unsigned index, uint8_t *message, size_t length)
{
    unread_seed = fixed_inputs[index].seed;
    memcpy(message, fixed_inputs[index].message, length);
    return 0;
}

/* Tells the host which inputs this image holds. */
static inline void input_report(void)
{
    uint32_t digest = WIRE_DIGEST_START;
    for (unsigned index = 0; index < input_count; index++)
        digest = wire_digest(digest, &fixed_inputs[index], INPUT_SEED_BYTES + INPUT_MESSAGE_BYTES);
    wire_value("inputs:", digest);
}

/* Tells the host what came of an input: bench/answers.py knows what should have. Without a secret
 * key, its length is 0. */
static __attribute__((noinline, unused)) void answer_report(const uint8_t *pk, size_t pk_bytes,
                                                            const uint8_t *sk, size_t sk_bytes,
                                                            const uint8_t *signature,
                                                            size_t signature_bytes)
{
    wire_value("answer bytes:", pk_bytes + sk_bytes + signature_bytes);
    wire_value("public key digest:", wire_digest(WIRE_DIGEST_START, pk, pk_bytes));
    if (sk_bytes)
        wire_value("secret key digest:", wire_digest(WIRE_DIGEST_START, sk, sk_bytes));
    wire_value("signature digest:", wire_digest(WIRE_DIGEST_START, signature, signature_bytes));
}

#else

/* Nobody knows the answers to these inputs. */
#define input_report() ((void)0)
#define answer_report(...) ((void)0)

static const unsigned input_count = MUPQ_ITERATIONS;

static inline int input_load(unsigned index, uint8_t *message, size_t length)
{
    (void)index;
    return randombytes(message, length);
}

#endif
#endif
