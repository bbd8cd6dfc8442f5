/* The "signature" is SHAKE256(key, message), repeated. fault.h picks a deliberate defect. */
#include <string.h>

#include "api.h"
#include "fips202.h"
#include "randombytes.h"

enum fault {
    NONE,
    IGNORES_MESSAGE,
    IGNORES_LAST_MESSAGE_BYTE,
    IGNORES_KEY,
    IGNORES_CHALLENGE,
    IGNORES_ONE_POLYNOMIAL,
    IGNORES_HINT_PADDING,
    IGNORES_LAST_BYTE,
    ACCEPTS_SHORT,
    LOSES_MESSAGE,
    OVERRUNS_KEY,
    REJECTS_ALL,
    CRASHES
};

#include "fault.h"

#define TAG_BYTES 32
#define MAX_MESSAGE_BYTES 64
#define SIGNING_FRAME_BYTES 4000

static void make_tag(uint8_t *tag, const uint8_t *key, const uint8_t *m, size_t mlen)
{
    uint8_t input[CRYPTO_SECRETKEYBYTES + MAX_MESSAGE_BYTES] = {0};

    if (FAULT != IGNORES_KEY)
        memcpy(input, key, CRYPTO_SECRETKEYBYTES);
    if (FAULT != IGNORES_MESSAGE)
        memcpy(input + CRYPTO_SECRETKEYBYTES, m, mlen - (FAULT == IGNORES_LAST_MESSAGE_BYTE));
    shake256(tag, TAG_BYTES, input, sizeof input);
}

static int ignored(size_t i)
{
    return (FAULT == IGNORES_CHALLENGE && i < 32) ||
           (FAULT == IGNORES_ONE_POLYNOMIAL && i >= 608 && i < 1184) ||
           (FAULT == IGNORES_HINT_PADDING && i >= 2408 && i < 2416) ||
           (FAULT == IGNORES_LAST_BYTE && i == CRYPTO_BYTES - 1);
}

int crypto_sign_keypair(uint8_t *pk, uint8_t *sk)
{
    int status = randombytes(sk, CRYPTO_SECRETKEYBYTES);

    memcpy(pk, sk, CRYPTO_PUBLICKEYBYTES);
    if (FAULT == OVERRUNS_KEY)
        pk[CRYPTO_PUBLICKEYBYTES] = 0;
    if (FAULT == CRASHES)
        __builtin_trap();
    return status;
}

/* Tests can predict the stack, and the time: one more hash for each unit of the key's and the
 * message's first bytes, modulo 8, and of what randombytes gives. */
int crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *sk)
{
    volatile uint8_t frame[SIGNING_FRAME_BYTES];
    uint8_t tag[TAG_BYTES], rnd;
    int status = randombytes(&rnd, 1);

    for (int extra = (sk[0] + m[0] + rnd) % 8; extra >= 0; extra--)
        make_tag(tag, sk, m, mlen);
    memmove(sm + CRYPTO_BYTES, m, mlen);
    for (size_t i = 0; i < CRYPTO_BYTES; i++) {
        frame[i] = tag[i % TAG_BYTES];
        sm[i] = frame[i];
    }
    *smlen = CRYPTO_BYTES + mlen;
    return status;
}

int crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen, const uint8_t *pk)
{
    uint8_t tag[TAG_BYTES];

    if (smlen < CRYPTO_BYTES)
        return FAULT == ACCEPTS_SHORT ? 0 : -1;
    *mlen = smlen - CRYPTO_BYTES;
    make_tag(tag, pk, sm + CRYPTO_BYTES, *mlen);
    for (size_t i = 0; i < CRYPTO_BYTES; i++)
        if (sm[i] != tag[i % TAG_BYTES] && !ignored(i))
            return -1;
    if (FAULT != LOSES_MESSAGE)
        memmove(m, sm + CRYPTO_BYTES, *mlen);
    return FAULT == REJECTS_ALL ? -1 : 0;
}
