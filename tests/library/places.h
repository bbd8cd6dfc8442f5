/* The functions of dilithium.h with each argument in a place that a test can move. */
#ifndef PLACES_H
#define PLACES_H

#include "check.h"

enum {
    WORKSPACE,
    STATE,
    PK,
    SK,
    TABLE,
    PUBLIC_TABLE,
    KEY_HASH,
    SIGNATURE,
    SIGNATURE_OF_DIGEST,
    MU_OF_DIGEST,
    SEED, /* It is also rnd. */
    MESSAGE,
    CONTEXT,
    DIGEST,
    MU,
    PLACES
};
#define BIT(place) (1u << (place))
#define TEXT (BIT(MESSAGE) | BIT(CONTEXT))
#define DIGESTED (BIT(DIGEST) | BIT(CONTEXT))
#define SIGNER (BIT(SK) | BIT(SEED))
/* dilithium.h lets an output lie over these. */
#define HASHED_FIRST (BIT(SEED) | TEXT | BIT(DIGEST) | BIT(MU))

static fixture f;
/* What each place should hold; where it is in the next call; and where it is unless it is moved. */
static buffer right[PLACES], at[PLACES], own[PLACES], arena;

#define ROOM ALL(at[WORKSPACE])
#define OF_DIGEST DILITHIUM_SHA2_256, ALL(at[DIGEST]), ALL(at[CONTEXT])
#define SECRET_KEY(...) (&(const dilithium_secret_key){f.algorithm, ALL(at[SK]), __VA_ARGS__})
#define PUBLIC_KEY(...) (&(const dilithium_public_key){f.algorithm, ALL(at[PK]), __VA_ARGS__})

static dilithium_status keygen(void)
{
    return dilithium_keygen(f.algorithm, ALL(at[PK]), ALL(at[SK]), at[SEED].bytes, ROOM);
}

static dilithium_status derive(void)
{
    return dilithium_derive_public_key(ALL(at[PK]), SECRET_KEY(NONE), ROOM);
}

static dilithium_status sign(void)
{
    return dilithium_sign(ALL(at[SIGNATURE]), SECRET_KEY(ALL(at[TABLE])), ALL(at[MESSAGE]),
                          ALL(at[CONTEXT]), at[SEED].bytes, ROOM);
}

static dilithium_status sign_digest(void)
{
    return dilithium_sign_digest(ALL(at[SIGNATURE_OF_DIGEST]), SECRET_KEY(NONE), OF_DIGEST,
                                 at[SEED].bytes, ROOM);
}

static dilithium_status sign_mu(void)
{
    return dilithium_sign_mu(ALL(at[SIGNATURE]), SECRET_KEY(NONE), at[MU].bytes, at[SEED].bytes,
                             ROOM);
}

static dilithium_status sign_checked(void)
{
    return dilithium_sign_checked(ALL(at[SIGNATURE]), SECRET_KEY(ALL(at[TABLE])), PUBLIC_KEY(NONE),
                                  at[MU].bytes, at[SEED].bytes, ROOM);
}

static dilithium_status verify(void)
{
    return dilithium_verify(ALL(at[SIGNATURE]), PUBLIC_KEY(NONE), ALL(at[MESSAGE]),
                            ALL(at[CONTEXT]), ROOM);
}

static dilithium_status verify_digest(void)
{
    return dilithium_verify_digest(ALL(at[SIGNATURE_OF_DIGEST]), PUBLIC_KEY(ALL(at[PUBLIC_TABLE])),
                                   OF_DIGEST, ROOM);
}

static dilithium_status verify_mu(void)
{
    return dilithium_verify_mu(ALL(at[SIGNATURE]), PUBLIC_KEY(NONE), at[MU].bytes, ROOM);
}

static dilithium_status expand_table(void)
{
    return dilithium_table_expand(ALL(at[TABLE]), SECRET_KEY(NONE), ROOM);
}

static dilithium_status check_table(void)
{
    return dilithium_table_check(SECRET_KEY(ALL(at[TABLE])), ROOM);
}

static dilithium_status expand_public_table(void)
{
    return dilithium_public_table_expand(ALL(at[PUBLIC_TABLE]), PUBLIC_KEY(NONE), ROOM);
}

static dilithium_status check_public_table(void)
{
    return dilithium_public_table_check(PUBLIC_KEY(ALL(at[PUBLIC_TABLE])), ROOM);
}

static dilithium_status check_key_pair(void)
{
    return dilithium_check_key_pair(PUBLIC_KEY(NONE), SECRET_KEY(ALL(at[TABLE])), ROOM);
}

static dilithium_status key_hash(void)
{
    return dilithium_key_hash(at[KEY_HASH].bytes, PUBLIC_KEY(NONE));
}

static dilithium_status mu_of_digest(void)
{
    return dilithium_mu_of_digest(at[MU_OF_DIGEST].bytes, f.algorithm, at[KEY_HASH].bytes,
                                  OF_DIGEST);
}

#define THE_STATE ((dilithium_mu_state *)(void *)at[STATE].bytes)

static dilithium_status update_and_final(dilithium_status status)
{
    if (status == DILITHIUM_OK)
        status = dilithium_mu_update(THE_STATE, ALL(at[MESSAGE]));
    return status == DILITHIUM_OK ? dilithium_mu_final(THE_STATE, at[MU].bytes) : status;
}

static dilithium_status pieces_for_signer(void)
{
    return update_and_final(
        dilithium_mu_init_signer(THE_STATE, SECRET_KEY(NONE), ALL(at[CONTEXT])));
}

static dilithium_status pieces_for_verifier(void)
{
    return update_and_final(
        dilithium_mu_init_verifier(THE_STATE, PUBLIC_KEY(NONE), ALL(at[CONTEXT])));
}

static dilithium_status pieces_from_hash(void)
{
    return update_and_final(
        dilithium_mu_init(THE_STATE, f.algorithm, at[KEY_HASH].bytes, ALL(at[CONTEXT])));
}

static dilithium_status seed_public_key(void)
{
    return dilithium_seed_public_key(f.algorithm, NULL, at[KEY_HASH].bytes, at[SEED].bytes, ROOM);
}

static int compare_with_signature(void *offset, const uint8_t *bytes, size_t length)
{
    CHECK(memcmp(bytes, right[SIGNATURE].bytes + *(size_t *)offset, length) == 0);
    *(size_t *)offset += length;
    return 0;
}

static dilithium_status seed_sign(void)
{
    const dilithium_sink sink = {compare_with_signature, &(size_t){0}};
    return dilithium_seed_sign(f.algorithm, &sink, at[SEED].bytes, at[MU].bytes, at[SEED].bytes,
                               ROOM);
}

static int read_memory(void *user, uint8_t *out, size_t offset, size_t length)
{
    memcpy(out, (const uint8_t *)user + offset, length);
    return 0;
}

static dilithium_status verify_stored(void)
{
    const dilithium_source signature = {read_memory, ALL(right[SIGNATURE])};
    const dilithium_source key = {read_memory, ALL(right[PK])};
    return dilithium_verify_stored(f.algorithm, &signature, &key, at[KEY_HASH].bytes, at[MU].bytes,
                                   ROOM);
}

typedef struct {
    const char *name;
    dilithium_status (*call)(void);
    const buffer *room; /* The workspace or the state, if the call takes one. */
    unsigned inputs, outputs;
} operation;

static buffer for_a_seed, for_storage;

#define NAMED(function) #function, function
static const operation operations[] = {
    {NAMED(keygen), &f.to_generate, BIT(SEED), BIT(PK) | BIT(SK)},
    {NAMED(derive), &f.to_generate, BIT(SK), BIT(PK)},
    {NAMED(sign), &f.to_sign, SIGNER | BIT(TABLE) | TEXT, BIT(SIGNATURE)},
    {NAMED(sign_mu), &f.to_sign, SIGNER | BIT(MU), BIT(SIGNATURE)},
    {NAMED(sign_checked), &f.to_sign_checked, SIGNER | BIT(TABLE) | BIT(PK) | BIT(MU),
     BIT(SIGNATURE)},
    {NAMED(verify), &f.to_verify, BIT(PK) | BIT(SIGNATURE) | TEXT, 0},
    {NAMED(verify_mu), &f.to_verify, BIT(PK) | BIT(SIGNATURE) | BIT(MU), 0},
    {NAMED(expand_table), &f.to_generate, BIT(SK), BIT(TABLE)},
    {NAMED(check_table), &f.to_generate, BIT(SK) | BIT(TABLE), 0},
    {NAMED(check_key_pair), &f.to_sign_checked, BIT(PK) | BIT(SK) | BIT(TABLE), 0},
    {NAMED(pieces_for_signer), &right[STATE], BIT(SK) | TEXT, BIT(MU)},
    {NAMED(pieces_for_verifier), &right[STATE], BIT(PK) | TEXT, BIT(MU)},
    /* The rest are for ML-DSA only. */
    {NAMED(pieces_from_hash), &right[STATE], BIT(KEY_HASH) | TEXT, BIT(MU)},
    {NAMED(sign_digest), &f.to_sign, SIGNER | DIGESTED, BIT(SIGNATURE_OF_DIGEST)},
    {NAMED(verify_digest), &f.to_verify,
     BIT(PK) | BIT(PUBLIC_TABLE) | BIT(SIGNATURE_OF_DIGEST) | DIGESTED, 0},
    {NAMED(expand_public_table), &f.to_generate, BIT(PK), BIT(PUBLIC_TABLE)},
    {NAMED(check_public_table), &f.to_generate, BIT(PK) | BIT(PUBLIC_TABLE), 0},
    {NAMED(key_hash), NULL, BIT(PK), BIT(KEY_HASH)},
    {NAMED(mu_of_digest), NULL, BIT(KEY_HASH) | DIGESTED, BIT(MU_OF_DIGEST)},
    {NAMED(seed_public_key), &for_a_seed, BIT(SEED), BIT(KEY_HASH)},
    {NAMED(seed_sign), &for_a_seed, BIT(SEED) | BIT(MU), 0},
    {NAMED(verify_stored), &for_storage, BIT(KEY_HASH) | BIT(MU), 0},
};

static bool is_in_pieces(const operation *op)
{
    return op->room == &right[STATE];
}

/* Fills `right`, and returns the end of the operations that the algorithm has. */
static const operation *set_up(dilithium_algorithm algorithm, int setting)
{
    f = fixture_of(algorithm, setting);
    for_a_seed = filled(DILITHIUM_SEED_WORKSPACE_BYTES(algorithm, setting));
    for_storage = filled(DILITHIUM_VERIFY_STORED_WORKSPACE_BYTES(algorithm, setting));
    right[WORKSPACE] = f.to_sign_checked, right[STATE] = filled(sizeof(dilithium_mu_state));
    right[PK] = f.pk, right[SK] = f.sk, right[SEED] = f.seed, right[DIGEST] = counting(32, 9);
    right[MESSAGE] = f.message, right[CONTEXT] = f.context, right[MU] = mu_of(&f);
    right[SIGNATURE] = f.signature, right[SIGNATURE_OF_DIGEST] = filled(f.signature.size);
    right[TABLE] = filled(DILITHIUM_TABLE_BYTES(1));
    right[PUBLIC_TABLE] = filled(DILITHIUM_PUBLIC_TABLE_BYTES(algorithm));
    right[KEY_HASH] = filled(DILITHIUM_KEY_HASH_BYTES);
    right[MU_OF_DIGEST] = filled(DILITHIUM_MU_BYTES);
    for (unsigned place = 0; place < PLACES; place++)
        own[place] = filled(right[place].size);
    arena = filled(4 * (right[WORKSPACE].size + right[PUBLIC_TABLE].size) / 16 * 16);

    memcpy(at, right, sizeof at);
    OK(expand_table());
    OK(sign());
    const operation *end = operations;
    while (end->call != pieces_from_hash)
        end++;
    if (algorithm <= DILITHIUM_ROUND3_5)
        return end;
    OK(expand_public_table());
    OK(key_hash());
    OK(sign_digest());
    OK(mu_of_digest());
    return operations + COUNT(operations);
}

/* Puts `second` so many bytes after the start of `first`, which is aligned. */
static void lay_out(const operation *op, unsigned first, unsigned second, long offset)
{
    memcpy(at, own, sizeof at);
    at[WORKSPACE].size = op->room == NULL ? 0 : op->room->size;
    at[first].bytes = arena.bytes + arena.size / 2;
    at[second].bytes = at[first].bytes + offset;
    for (unsigned place = 0; place < PLACES; place++)
        if (op->outputs & BIT(place))
            memset(at[place].bytes, FILL, at[place].size);
    for (unsigned place = 0; place < PLACES; place++)
        if (op->inputs & BIT(place))
            memcpy(at[place].bytes, ALL(right[place]));
}

static bool are_right(unsigned places)
{
    for (unsigned place = 0; place < PLACES; place++)
        if (places & BIT(place) && memcmp(at[place].bytes, ALL(right[place])) != 0)
            return false;
    return true;
}

#endif
