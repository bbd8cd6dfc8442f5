/* What the device signs: its certificate request and its token. Each piece is hashed as it is sent,
 * and the signature follows as it is made. */
#include <string.h>

#include "der.h"

/* Where a piece goes. A COSE token's signature covers other framing than the token holds. */
enum { SENT = 1, SIGNED = 2 };

typedef struct {
    const dilithium_sink *out;
    dilithium_status status; /* the first error, after which nothing more is done */
    dilithium_mu_state mu;
} writer;

static void put(writer *w, unsigned where, const void *bytes, size_t length)
{
    if (w->status == DILITHIUM_OK && (where & SIGNED))
        w->status = dilithium_mu_update(&w->mu, bytes, length);
    if (w->status == DILITHIUM_OK && (where & SENT) && w->out->write(w->out->user, bytes, length))
        w->status = DILITHIUM_ERROR_IO;
}

#define PUT(w, where, ...) \
    put(w, where, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))

static int put_piece_of_key(void *user, const uint8_t *bytes, size_t length)
{
    writer *w = user;
    put(w, SENT | SIGNED, bytes, length);
    return w->status;
}

/* Both formats sign with an empty context. Returns the name's length. */
static uint8_t begin(writer *w, const dilithium_sink *out, const identity *device)
{
    const size_t length = strlen(device->name);

    w->out = out;
    w->status = length == 0 || length > MAX_NAME_BYTES
                    ? DILITHIUM_ERROR_ARGUMENT
                    : dilithium_mu_init(&w->mu, ALGORITHM, device->key_hash, NULL, 0);
    return (uint8_t)length;
}

static dilithium_status end_with_signature(writer *w, const identity *device, const uint8_t *rnd,
                                           identity_workspace *workspace)
{
    uint8_t mu[DILITHIUM_MU_BYTES];
    dilithium_status status =
        w->status == DILITHIUM_OK ? dilithium_mu_final(&w->mu, mu) : w->status;

    if (status != DILITHIUM_OK)
        return status;
    return dilithium_seed_sign(ALGORITHM, w->out, device->seed, mu, rnd, workspace,
                               sizeof *workspace);
}

/* RFC 2986, section 4. */
dilithium_status write_request(const dilithium_sink *out, const identity *device,
                               const uint8_t *rnd, identity_workspace *workspace)
{
    static const uint8_t version[] = {INTEGER, 1, 0}, no_attributes[] = {TAG_0, 0};
    writer w;
    const dilithium_sink key_sink = {put_piece_of_key, &w};
    const uint8_t n = begin(&w, out, device);
    /* One name of one attribute, whose type is 2.5.4.3, the common name. */
    const uint8_t before_name[] = {SEQUENCE, n + 11, SET, n + 9, SEQUENCE, n + 7, OID,
                                   3,        0x55,   4,   3,     UTF8,     n};
    const size_t info = sizeof version + sizeof before_name + n + sizeof before_key + KEY_BYTES +
                        sizeof no_attributes;
    const size_t whole = LONG_HEADER_BYTES + info + sizeof before_signature + SIGNATURE_BYTES;

    PUT(&w, SENT, LONG_HEADER(SEQUENCE, whole));
    PUT(&w, SENT | SIGNED, LONG_HEADER(SEQUENCE, info));
    put(&w, SENT | SIGNED, version, sizeof version);
    put(&w, SENT | SIGNED, before_name, sizeof before_name);
    put(&w, SENT | SIGNED, device->name, n);
    put(&w, SENT | SIGNED, before_key, sizeof before_key);
    if (w.status == DILITHIUM_OK)
        w.status = dilithium_seed_public_key(ALGORITHM, &key_sink, NULL, device->seed, workspace,
                                             sizeof *workspace);
    put(&w, SENT | SIGNED, no_attributes, sizeof no_attributes);
    put(&w, SENT, before_signature, sizeof before_signature);
    return end_with_signature(&w, device, rnd, workspace);
}

/* CBOR's major types. A value below 24 is added to its type, and a larger one follows. */
enum { NEGATIVE = 0x20, BYTES = 0x40, TEXT = 0x60, ARRAY = 0x80, MAP = 0xA0, TAG = 0xC0 };
enum { IN_ONE_BYTE = 24, IN_TWO_BYTES = 25 };
enum { COSE_SIGN1 = 18, HEADER_ALG = 1, CLAIM_SUBJECT = 2, CLAIM_NONCE = 10 };
enum { COSE_ALGORITHM = -48 - LEVEL_INDEX };

/* RFC 9052, sections 4.2 and 4.4. */
dilithium_status write_token(const dilithium_sink *out, const identity *device,
                             const uint8_t nonce[NONCE_BYTES], const uint8_t *rnd,
                             identity_workspace *workspace)
{
    static const uint8_t before_nonce[] = {CLAIM_NONCE, BYTES + IN_ONE_BYTE, NONCE_BYTES};
    writer w;
    const uint8_t n = begin(&w, out, device);
    const uint8_t before_name[] = {MAP + 2, CLAIM_SUBJECT,
                                   TEXT + (n < IN_ONE_BYTE ? n : IN_ONE_BYTE), n};
    const uint8_t used = sizeof before_name - (n < IN_ONE_BYTE);

    PUT(&w, SENT, TAG + COSE_SIGN1, ARRAY + 4);
    PUT(&w, SIGNED, ARRAY + 4, TEXT + 10, 'S', 'i', 'g', 'n', 'a', 't', 'u', 'r', 'e', '1');
    PUT(&w, SENT | SIGNED, BYTES + 4, MAP + 1, HEADER_ALG, NEGATIVE + IN_ONE_BYTE,
        -1 - COSE_ALGORITHM);
    PUT(&w, SENT, MAP + 0);     /* no unprotected header */
    PUT(&w, SIGNED, BYTES + 0); /* no external data */
    PUT(&w, SENT | SIGNED, BYTES + IN_ONE_BYTE, used + n + sizeof before_nonce + NONCE_BYTES);
    put(&w, SENT | SIGNED, before_name, used);
    put(&w, SENT | SIGNED, device->name, n);
    put(&w, SENT | SIGNED, before_nonce, sizeof before_nonce);
    put(&w, SENT | SIGNED, nonce, NONCE_BYTES);
    PUT(&w, SENT, BYTES + IN_TWO_BYTES, SIGNATURE_BYTES >> 8, SIGNATURE_BYTES & 255);
    return end_with_signature(&w, device, rnd, workspace);
}
