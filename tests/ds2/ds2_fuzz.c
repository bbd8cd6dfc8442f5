/* Edits what a verifier, a secure element or the central element is given, in buffers of exact
 * size. What was edited must be refused, and what was not must be accepted.
 *
 * An input is | set | target | size of a piece | change of length | fill | edits |. A fill that is
 * not 0 replaces the middle of the value, which gives coefficients at their extremes. An edit is a
 * 16-bit place and a byte to add there. */
#include <stdint.h>

/* Most of the time, and nothing in it depends on its input. */
__attribute__((no_sanitize("coverage", "address", "undefined"))) void
ds2_keccak_permute(uint64_t *state);
#include "ds2/src/ds2.c"

#include "ds2_group.h"

#ifndef SETS
#define SETS 3 /* how many of them, from the smallest */
#endif

enum { SIGNATURE, PUBLIC_KEY, SHARE, RESEALED_SHARE, KEY_PART, RESPONSE, TARGETS };
enum { AT_SET, AT_TARGET, AT_PIECE, AT_LENGTH, AT_FILL, AT_EDITS };

static const uint8_t message[] = "fuzz";

typedef struct {
    uint8_t *bytes;
    size_t length;
    bool is_edited;
} value;

static value edited(const uint8_t *original, size_t length, bool may_resize, const uint8_t *data,
                    size_t size)
{
    value v = {NULL, may_resize ? length + (size_t)(int8_t)data[AT_LENGTH] : length, false};
    v.bytes = calloc(v.length, 1);
    memcpy(v.bytes, original, v.length < length ? v.length : length);
    if (data[AT_FILL] != 0)
        memset(v.bytes + 64, data[AT_FILL], v.length - 128);
    for (size_t at = AT_EDITS; at + 3 <= size; at += 3)
        v.bytes[load_le(data + at, 2) % v.length] += data[at + 2];
    v.is_edited = v.length != length || memcmp(v.bytes, original, length) != 0;
    return v;
}

typedef ds2_status taker(ds2_workspace *ws, const uint8_t *piece, size_t length);

static ds2_status in_pieces(ds2_workspace *ws, taker *take, value v, size_t piece)
{
    ds2_status status = DS2_OK;
    for (size_t at = 0; at < v.length && status == DS2_OK; at += piece) {
        size_t length = v.length - at < piece ? v.length - at : piece;
        uint8_t *copy = memcpy(malloc(length), v.bytes + at, length);
        status = take(ws, copy, length);
        free(copy);
    }
    return status;
}

static bool verifies(group *g, value key, value signature, size_t piece)
{
    ds2_workspace *ws = g->central;
    return ds2_verify_begin(ws, g->set) == DS2_OK &&
           in_pieces(ws, ds2_verify_key, key, piece) == DS2_OK &&
           ds2_verify_context(ws, NULL, 0) == DS2_OK &&
           ds2_verify_message(ws, message, sizeof message) == DS2_OK &&
           in_pieces(ws, ds2_verify_signature, signature, piece) == DS2_OK &&
           ds2_verify_finish(ws) == DS2_OK;
}

static bool share_signs(group *g, const uint8_t *share)
{
    ds2_share_info info;
    if (ds2_share_inspect(g->member[0], &info, share) == DS2_OK)
        EXPECT(ds2_size(DS2_SIZE_SIGNATURE, info.set, info.parties) != 0 && info.party >= 1 &&
               info.party <= info.parties);
    return ds2_sign_begin(g->member[0], share, NULL, 0) == DS2_OK;
}

/* With its hashes put right, a share reaches the checks of its fields. */
static void reseal(ds2_workspace *ws, uint8_t *share)
{
    hash_of(ws, share + SHARE_CHECKSUM, CHECKSUM_BYTES, TAG_CHECKSUM, share, SHARE_CHECKSUM);
    hash_of(ws, share + DS2_CONFIRMATION_AT, DS2_CONFIRMATION_BYTES, TAG_CONFIRMATION, share,
            DS2_CONFIRMATION_AT);
}

static ds2_status take_from_party_2(ds2_workspace *ws, const uint8_t *piece, size_t length)
{
    return ds2_keygen_receive(ws, 4, 2, piece, length);
}

static bool key_part_is_taken(group *g, value part, size_t piece)
{
    uint8_t share[DS2_SHARE_BYTES];
    ds2_workspace *ws = g->member[0];
    EXPECT(ds2_keygen_begin(ws, g->set, MEMBERS, 1, drawn(0)) == DS2_OK);
    for (unsigned round = 1; round < 4; round++) {
        size_t length = round == 2 ? DS2_SEED_BYTES : DS2_HASH_BYTES;
        EXPECT(ds2_keygen_receive(ws, round, 2, g->sent[round - 1] + length, length) == DS2_OK);
        EXPECT(ds2_keygen_next(ws) == DS2_OK);
    }
    bool taken = in_pieces(ws, take_from_party_2, part, piece) == DS2_OK &&
                 ds2_keygen_finish(ws, share) == DS2_OK;
    EXPECT(ds2_culprits(ws) == (taken ? 0 : 2));
    return taken;
}

/* The responses are combined even if the first has failed its check. */
static bool responses_combine(group *g, const uint8_t *responses)
{
    uint8_t *signature = malloc(DS2_SIGNATURE_BYTES(g->set, MEMBERS));
    ds2_status checked = ds2_central_check(g->central, g->set, g->key, g->mu, g->h, 1, g->sent[3],
                                           g->commitments, responses);
    EXPECT((checked == DS2_OK) == !memcmp(responses, g->responses, DS2_RESPONSE_BYTES(g->set)));
    ds2_status status = ds2_central_combine(g->central, signature, g->set, g->key, g->mu, g->h,
                                            g->sent[3], responses);
    free(signature);
    return status == DS2_OK;
}

static group *signed_group(unsigned index)
{
    static const unsigned sets[] = {44, 65, 87};
    static group groups[3];
    group *g = &groups[index];
    if (g->set == 0) {
        group_generate(g, sets[index]);
        group_respond(g, message, sizeof message);
        group_combine(g);
    }
    return g;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < AT_EDITS)
        return 0;
    group *g = signed_group(data[AT_SET] % SETS);
    unsigned target = data[AT_TARGET] % TARGETS;
    size_t piece = 1 + (size_t)data[AT_PIECE] * data[AT_PIECE];
    value key = {g->key, DS2_PUBLIC_KEY_BYTES(g->set), false};
    value signature = {g->signature, DS2_SIGNATURE_BYTES(g->set, MEMBERS), false}, v;
    size_t part = DS2_KEY_PART_BYTES(g->set);

    if (target == SIGNATURE) {
        v = edited(signature.bytes, signature.length, true, data, size);
        EXPECT(verifies(g, key, v, piece) != v.is_edited);
    } else if (target == PUBLIC_KEY) {
        v = edited(key.bytes, key.length, true, data, size);
        EXPECT(verifies(g, v, signature, piece) != v.is_edited);
    } else if (target == SHARE) {
        v = edited(g->share[0], DS2_SHARE_BYTES, false, data, size);
        EXPECT(share_signs(g, v.bytes) != v.is_edited);
    } else if (target == RESEALED_SHARE) {
        v = edited(g->share[0], DS2_SHARE_BYTES, false, data, size);
        reseal(g->central, v.bytes);
        EXPECT(share_signs(g, v.bytes) || memcmp(v.bytes, g->share[0], SHARE_RHO) != 0);
    } else if (target == KEY_PART) {
        v = edited(g->sent[3] + part, part, true, data, size);
        EXPECT(key_part_is_taken(g, v, piece) != v.is_edited);
    } else { /* edits that cancel between the two responses leave the same signature */
        v = edited(g->responses, MEMBERS * DS2_RESPONSE_BYTES(g->set), false, data, size);
        EXPECT(responses_combine(g, v.bytes) || v.is_edited);
    }
    free(v.bytes);
    return 0;
}
