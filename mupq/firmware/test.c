/* The functional test: 15 signatures that must verify, then 15 keys under which one must not.
 *
 * A host wants exactly 30 "OK", so the checks that pqm4 does not make speak only when they fail. */
#include <string.h>

#include "randombytes.h"
#include "scheme.h"
#include "wire.h"

#define ROUNDS 15
#define MESSAGE_BYTES 32
#define SIGNED_BYTES (SCHEME_SIG_BYTES + MESSAGE_BYTES)

/* A Dilithium signature starts with a challenge and ends with hints, both short beside z. */
#define HEAD_BYTES (SCHEME_SIG_BYTES > 128 ? 32 : SCHEME_SIG_BYTES / 4)
#define TAIL_BYTES (SCHEME_SIG_BYTES > 128 ? 84 : SCHEME_SIG_BYTES / 4)

#define GUARD_BYTES 8
#define GUARDED(size)                \
    struct {                         \
        uint8_t before[GUARD_BYTES]; \
        uint8_t bytes[size];         \
        uint8_t after[GUARD_BYTES];  \
    }
#define GUARDS_OF(buffer) (buffer).before, (buffer).after

static GUARDED(SCHEME_PK_BYTES) pk;
static GUARDED(SCHEME_SK_BYTES) sk;
static GUARDED(MESSAGE_BYTES) message;
static GUARDED(SIGNED_BYTES) sm;
static GUARDED(SIGNED_BYTES) opened;
static size_t smlen;

static uint8_t *const guards[] = {GUARDS_OF(pk), GUARDS_OF(sk), GUARDS_OF(message), GUARDS_OF(sm),
                                  GUARDS_OF(opened)};
static const uint8_t canary[GUARD_BYTES] = {0x9e, 0x37, 0x79, 0xb9, 0x7f, 0x4a, 0x7c, 0x15};
#define GUARD_COUNT (sizeof guards / sizeof guards[0])

static void require(int holds, const char *error)
{
    if (!holds)
        hal_send_str(error);
}

static void set_guards(void)
{
    for (size_t i = 0; i < GUARD_COUNT; i++)
        memcpy(guards[i], canary, GUARD_BYTES);
}

static void check_guards(void)
{
    for (size_t i = 0; i < GUARD_COUNT; i++)
        require(!memcmp(guards[i], canary, GUARD_BYTES), "ERROR canary overwritten");
}

/* Opens a copy of sm's first `length` bytes in place. */
static int opens(size_t length, size_t *mlen)
{
    memcpy(opened.bytes, sm.bytes, SIGNED_BYTES);
    return scheme_open(opened.bytes, mlen, opened.bytes, length, pk.bytes) == 0;
}

/* Flips one bit in sm[start, start + length). The rounds step evenly from first byte to last. */
static void reject_altered(size_t start, size_t length, unsigned round, const char *error)
{
    uint8_t *byte = &sm.bytes[start + (length - 1) * round / (ROUNDS - 1)];
    uint8_t bit = (uint8_t)(1u << round % 8);
    size_t mlen;

    *byte ^= bit;
    require(!opens(smlen, &mlen), error);
    *byte ^= bit;
}

static void reject_forgeries(unsigned round)
{
    static const char altered[] = "ERROR An altered signature was accepted!";
    size_t signature = smlen - MESSAGE_BYTES, mlen;

    reject_altered(0, HEAD_BYTES, round, altered);
    reject_altered(HEAD_BYTES, signature - HEAD_BYTES - TAIL_BYTES, round, altered);
    reject_altered(signature - TAIL_BYTES, TAIL_BYTES, round, altered);
    reject_altered(signature, MESSAGE_BYTES, round, "ERROR An altered message was accepted!");
    require(!opens(signature - 1 - round, &mlen), "ERROR A truncated signature was accepted!");
}

static void make_keypair(void)
{
    require(scheme_keypair(pk.bytes, sk.bytes) == 0, "ERROR Key generation failed!");
    hal_send_str("crypto_sign_keypair DONE.");
}

static void test_valid_signature(unsigned round)
{
    size_t mlen = 0;

    make_keypair();
    require(randombytes(message.bytes, MESSAGE_BYTES) == 0, "ERROR randombytes failed!");
    if (scheme_sign(sm.bytes, &smlen, message.bytes, MESSAGE_BYTES, sk.bytes) != 0 ||
        smlen > SIGNED_BYTES || smlen <= HEAD_BYTES + TAIL_BYTES + MESSAGE_BYTES) {
        hal_send_str("ERROR Signing failed!");
        smlen = 0;
        return;
    }
    hal_send_str("crypto_sign DONE.");

    int valid = opens(smlen, &mlen);
    hal_send_str("crypto_sign_open DONE.");
    if (!valid)
        hal_send_str("ERROR Signature did not verify correctly!");
    else if (mlen != MESSAGE_BYTES || memcmp(opened.bytes, message.bytes, MESSAGE_BYTES))
        hal_send_str("ERROR The message was not recovered!");
    else
        hal_send_str("OK Signature did verify correctly!");
    reject_forgeries(round);
}

/* The last signature is kept: signing again would take most of the time and show nothing new. */
static void test_wrong_key(void)
{
    size_t mlen;

    make_keypair();
    if (opens(smlen, &mlen))
        hal_send_str("ERROR Signature did verify correctly under wrong public key!");
    else
        hal_send_str("OK Signature did not verify correctly under wrong public key!");
}

int main(void)
{
    hal_setup(CLOCK_FAST);
    wire_begin();
    for (unsigned round = 0; round < 2 * ROUNDS; round++) {
        set_guards();
        if (round < ROUNDS)
            test_valid_signature(round);
        else
            test_wrong_key();
        check_guards();
        wire_end_iteration();
    }
    wire_end();
    return 0;
}
