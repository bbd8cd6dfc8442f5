/* An honest group in one process, for the C programs that check the library. Include ds2.c first.
 *
 * A checker may define SECRET, which marks what each party draws, and MUST_BE_PUBLIC, which sees
 * all that a party sends. */
#ifndef DS2_GROUP_H
#define DS2_GROUP_H

#include <stdio.h>
#include <stdlib.h>

#ifndef SECRET
#define SECRET(bytes, length) ((void)0)
#define MUST_BE_PUBLIC(bytes, length) ((void)0)
#endif

enum { MEMBERS = 2 };

typedef struct {
    unsigned set, attempts;
    ds2_workspace *central, *member[MEMBERS];
    uint8_t share[MEMBERS][DS2_SHARE_BYTES];
    uint8_t sent[4][MEMBERS * DS2_KEY_PART_BYTES(87)]; /* the list of each round */
    uint8_t key[DS2_PUBLIC_KEY_BYTES(87)], tr[DS2_HASH_BYTES];
    uint8_t mu[DS2_HASH_BYTES], h[DS2_HASH_BYTES];
    uint8_t commitments[MEMBERS * DS2_COMMITMENT_BYTES(87)];
    uint8_t responses[MEMBERS * DS2_RESPONSE_BYTES(87)];
    uint8_t signature[DS2_SIGNATURE_BYTES(87, MEMBERS)];
} group;

#define EXPECT(condition)  \
    ((condition) ? (void)0 \
                 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), abort()))

/* On the heap and of the exact size, where a stray access shows. */
static ds2_workspace *new_workspace(unsigned set)
{
    ds2_workspace *ws = ds2_init(malloc(DS2_WORKSPACE_BYTES(set)), DS2_WORKSPACE_BYTES(set));
    EXPECT(ws != NULL);
    return ws;
}

/* Copies the output to that place of a list, and returns its length. */
static size_t collect(const ds2_workspace *ws, uint8_t *list, unsigned place)
{
    size_t length;
    const uint8_t *output = ds2_output(ws, &length);
    EXPECT(output != NULL);
    MUST_BE_PUBLIC(output, length);
    memcpy(list + place * length, output, length);
    return length;
}

static const uint8_t *drawn(unsigned member)
{
    static uint8_t random[DS2_RANDOM_BYTES];
    memset(random, (int)member + 1, sizeof random);
    SECRET(random, sizeof random);
    return random;
}

static void group_generate(group *g, unsigned set)
{
    g->set = set;
    g->attempts = 0;
    g->central = new_workspace(set);
    for (unsigned i = 0; i < MEMBERS; i++) {
        g->member[i] = new_workspace(set);
        EXPECT(ds2_keygen_begin(g->member[i], set, MEMBERS, i + 1, drawn(i)) == DS2_OK);
    }
    for (unsigned round = 1; round <= 4; round++) {
        uint8_t *list = g->sent[round - 1];
        size_t length = 0;
        for (unsigned i = 0; i < MEMBERS; i++)
            length = collect(g->member[i], list, i);
        for (unsigned i = 0; i < MEMBERS; i++) {
            ds2_workspace *ws = g->member[i];
            for (unsigned j = 0; j < MEMBERS; j++)
                EXPECT(j == i ||
                       ds2_keygen_receive(ws, round, j + 1, list + j * length, length) == DS2_OK);
            EXPECT((round < 4 ? ds2_keygen_next(ws) : ds2_keygen_finish(ws, g->share[i])) ==
                   DS2_OK);
        }
    }
    collect(g->member[0], g->key, 0);
    EXPECT(ds2_central_key_hash(g->central, set, g->key) == DS2_OK);
    collect(g->central, g->tr, 0);
    for (unsigned i = 0; i < MEMBERS; i++) {
        ds2_share_info info;
        uint8_t *share = g->share[i];
        EXPECT(ds2_share_confirm(g->member[i], share + DS2_CONFIRMATION_AT, share, g->tr) ==
               DS2_OK);
        EXPECT(ds2_share_inspect(g->member[i], &info, share) == DS2_OK && info.confirmed);
        MUST_BE_PUBLIC(&info, sizeof info);
    }
}

static bool group_attempt(group *g)
{
    unsigned answers = 0;
    g->attempts++;
    for (unsigned i = 0; i < MEMBERS; i++) {
        EXPECT(ds2_sign_commit(g->member[i], g->share[i], drawn(i), g->attempts) == DS2_OK);
        collect(g->member[i], g->commitments, i);
    }
    EXPECT(ds2_central_challenge(g->central, g->set, MEMBERS, g->commitments) == DS2_OK);
    collect(g->central, g->h, 0);
    for (unsigned i = 0; i < MEMBERS; i++) {
        ds2_status status = ds2_sign_respond(g->member[i], g->share[i], g->h);
        EXPECT(status == DS2_OK || status == DS2_RESTART);
        if (status == DS2_OK)
            collect(g->member[i], g->responses, answers++);
    }
    return answers == MEMBERS;
}

/* Leaves accepted responses to the message, under an empty context. */
static void group_respond(group *g, const uint8_t *message, size_t length)
{
    EXPECT(ds2_central_message_hash(g->central, g->tr, NULL, 0, message, length) == DS2_OK);
    collect(g->central, g->mu, 0);
    for (unsigned i = 0; i < MEMBERS; i++) {
        EXPECT(ds2_sign_begin(g->member[i], g->share[i], NULL, 0) == DS2_OK);
        EXPECT(ds2_sign_update(g->member[i], message, length) == DS2_OK);
    }
    while (!group_attempt(g))
        EXPECT(g->attempts < 100);
}

static void group_combine(group *g)
{
    EXPECT(ds2_central_combine(g->central, g->signature, g->set, g->key, g->mu, g->h, g->sent[3],
                               g->responses) == DS2_OK);
}

#endif
