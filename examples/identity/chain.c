/* Checks the signatures of X.509 certificates (RFC 5280) in a storage that may answer differently
 * at every read. So the signed part of each is read once, in order: the same bytes are parsed,
 * hashed for the issuer's signature and, for the key, hashed for the next certificate. */
#include <stdbool.h>
#include <string.h>

#include "der.h"

typedef struct {
    const dilithium_source *storage;
    size_t at;
    dilithium_status status; /* the first error, after which nothing more is read */
    dilithium_mu_state *mu;  /* hashes what is read, unless it is NULL */
} reader;

typedef struct {
    size_t key_at, signature_at;
    uint8_t key_hash[DILITHIUM_KEY_HASH_BYTES], mu[DILITHIUM_MU_BYTES];
} certificate;

static bool is_good(const reader *r)
{
    return r->status == DILITHIUM_OK;
}

static void require(reader *r, bool condition)
{
    if (is_good(r) && !condition)
        r->status = DILITHIUM_ERROR_SIGNATURE;
}

static void take(reader *r, uint8_t *out, size_t length)
{
    require(r, r->at <= r->storage->length && length <= r->storage->length - r->at);
    if (is_good(r) && r->storage->read(r->storage->user, out, r->at, length) != 0)
        r->status = DILITHIUM_ERROR_IO;
    if (is_good(r) && r->mu != NULL)
        r->status = dilithium_mu_update(r->mu, out, length);
    r->at += length;
}

static uint8_t take_byte(reader *r)
{
    uint8_t byte = 0;
    take(r, &byte, 1);
    return byte;
}

static void expect(reader *r, const uint8_t *bytes, size_t length)
{
    while (length-- > 0)
        require(r, take_byte(r) == *bytes++);
}

/* Takes the header of an element of less than 64 KiB, and returns where that element ends. */
static size_t enter(reader *r, uint8_t tag)
{
    require(r, take_byte(r) == tag);
    size_t length = take_byte(r);
    if (length == 0x81) {
        length = take_byte(r);
    } else if (length >= 0x80) {
        require(r, length == 0x82);
        length = (size_t)take_byte(r) << 8;
        length |= take_byte(r);
    }
    return r->at + length;
}

static void take_until(reader *r, size_t end)
{
    uint8_t piece[32];

    require(r, r->at <= end);
    while (is_good(r) && r->at < end)
        take(r, piece, end - r->at < sizeof piece ? end - r->at : sizeof piece);
}

/* A key or a signature, as a source for the library. */
typedef struct {
    reader *r;
    size_t start;
} part;

static int read_in_order(void *user, uint8_t *out, size_t offset, size_t length)
{
    const part *p = user;
    require(p->r, p->start + offset == p->r->at);
    take(p->r, out, length);
    return p->r->status;
}

static int read_anywhere(void *user, uint8_t *out, size_t offset, size_t length)
{
    const part *p = user;
    return p->r->storage->read(p->r->storage->user, out, p->start + offset, length);
}

static void take_key(reader *r, certificate *c)
{
    expect(r, before_key, sizeof before_key);
    c->key_at = r->at;
    part key = {r, r->at};
    const dilithium_source source = {read_in_order, &key, KEY_BYTES};
    const dilithium_status status = dilithium_key_hash_stored(c->key_hash, ALGORITHM, &source);
    if (is_good(r))
        r->status = status;
}

static void take_certificate(reader *r, certificate *c, const uint8_t *issuer_hash)
{
    static const uint8_t version_3[] = {TAG_0, 3, INTEGER, 1, 2}, algorithm[] = {ALGORITHM_ID};
    dilithium_mu_state mu;

    const size_t end = enter(r, SEQUENCE);
    if (is_good(r))
        r->status = dilithium_mu_init(&mu, ALGORITHM, issuer_hash, NULL, 0);
    r->mu = &mu;
    const size_t end_of_signed = enter(r, SEQUENCE);
    expect(r, version_3, sizeof version_3);
    take_until(r, enter(r, INTEGER)); /* the serial number */
    expect(r, algorithm, sizeof algorithm);
    take_until(r, enter(r, SEQUENCE)); /* the issuer */
    take_until(r, enter(r, SEQUENCE)); /* the validity */
    take_until(r, enter(r, SEQUENCE)); /* the subject */
    take_key(r, c);
    take_until(r, end_of_signed); /* the extensions */
    r->mu = NULL;
    if (is_good(r))
        r->status = dilithium_mu_final(&mu, c->mu);

    expect(r, before_signature, sizeof before_signature);
    c->signature_at = r->at;
    r->at += SIGNATURE_BYTES;
    require(r, r->at == end && end <= r->storage->length);
}

dilithium_status check_chain(uint8_t last_hash[DILITHIUM_KEY_HASH_BYTES],
                             const dilithium_source *storage, unsigned length,
                             const uint8_t root_hash[DILITHIUM_KEY_HASH_BYTES],
                             identity_workspace *workspace)
{
    reader r = {storage, 0, length >= 2 ? DILITHIUM_OK : DILITHIUM_ERROR_ARGUMENT, NULL};
    certificate c;
    part key = {&r, 0}, signature = {&r, 0};
    const dilithium_source of_key = {read_anywhere, &key, KEY_BYTES};
    const dilithium_source of_signature = {read_anywhere, &signature, SIGNATURE_BYTES};

    /* The root's certificate only shows where its key lies. root_hash vouches for that key. */
    take_certificate(&r, &c, root_hash);
    memcpy(last_hash, root_hash, DILITHIUM_KEY_HASH_BYTES);
    for (unsigned i = 1; i < length && is_good(&r); i++) {
        key.start = c.key_at;
        take_certificate(&r, &c, last_hash);
        signature.start = c.signature_at;
        if (is_good(&r))
            r.status = dilithium_verify_stored(ALGORITHM, &of_signature, &of_key, last_hash, c.mu,
                                               workspace, sizeof *workspace);
        memcpy(last_hash, c.key_hash, DILITHIUM_KEY_HASH_BYTES);
    }
    if (!is_good(&r))
        memset(last_hash, 0, DILITHIUM_KEY_HASH_BYTES);
    return r.status;
}
