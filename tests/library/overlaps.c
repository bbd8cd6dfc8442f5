/* Lays each argument of each function over each other one, at many offsets. Every call must give
 * the right result or DILITHIUM_ERROR_ARGUMENT, and a refusal must leave the key whole.
 * Usage: overlaps ALGORITHM SETTING STRIDE */
#include "check.h"

enum { WORKSPACE, PK, SK, SIGNATURE, SEED, MESSAGE, CONTEXT, TABLE, MU, STATE, PLACES };
#define BIT(place) (1u << (place))

static fixture f;
static buffer right[PLACES], at[PLACES], own[PLACES], arena;

static dilithium_secret_key secret_key(bool with_table)
{
    dilithium_secret_key key = {.algorithm = f.algorithm, .bytes = at[SK].bytes};
    key.length = at[SK].size;
    key.table = with_table ? at[TABLE].bytes : NULL;
    key.table_length = with_table ? at[TABLE].size : 0;
    return key;
}

static dilithium_status keygen(void)
{
    return dilithium_keygen(f.algorithm, ALL(at[PK]), ALL(at[SK]), at[SEED].bytes,
                            ALL(at[WORKSPACE]));
}

static dilithium_status derive(void)
{
    const dilithium_secret_key key = secret_key(false);
    return dilithium_derive_public_key(ALL(at[PK]), &key, ALL(at[WORKSPACE]));
}

static dilithium_status sign(void)
{
    const dilithium_secret_key key = secret_key(true);
    return dilithium_sign(ALL(at[SIGNATURE]), &key, ALL(at[MESSAGE]), ALL(at[CONTEXT]),
                          at[SEED].bytes, ALL(at[WORKSPACE]));
}

static dilithium_status sign_mu(void)
{
    const dilithium_secret_key key = secret_key(false);
    return dilithium_sign_mu(ALL(at[SIGNATURE]), &key, at[MU].bytes, at[SEED].bytes,
                             ALL(at[WORKSPACE]));
}

static dilithium_status verify(void)
{
    const dilithium_public_key key = {
        .algorithm = f.algorithm, .bytes = at[PK].bytes, .length = at[PK].size};
    return dilithium_verify(ALL(at[SIGNATURE]), &key, ALL(at[MESSAGE]), ALL(at[CONTEXT]),
                            ALL(at[WORKSPACE]));
}

static dilithium_status verify_mu(void)
{
    const dilithium_public_key key = {
        .algorithm = f.algorithm, .bytes = at[PK].bytes, .length = at[PK].size};
    return dilithium_verify_mu(ALL(at[SIGNATURE]), &key, at[MU].bytes, ALL(at[WORKSPACE]));
}

static dilithium_status expand_table(void)
{
    const dilithium_secret_key key = secret_key(false);
    return dilithium_table_expand(ALL(at[TABLE]), &key, ALL(at[WORKSPACE]));
}

static dilithium_status check_table(void)
{
    const dilithium_secret_key key = secret_key(true);
    return dilithium_table_check(&key, ALL(at[WORKSPACE]));
}

static dilithium_status pieces(void)
{
    const dilithium_secret_key key = secret_key(false);
    dilithium_mu_state *state = (dilithium_mu_state *)(void *)at[STATE].bytes;
    dilithium_status status = dilithium_mu_init_signer(state, &key, ALL(at[CONTEXT]));
    if (status == DILITHIUM_OK)
        status = dilithium_mu_update(state, ALL(at[MESSAGE]));
    return status == DILITHIUM_OK ? dilithium_mu_final(state, at[MU].bytes) : status;
}

typedef struct {
    dilithium_status (*call)(void);
    const buffer *room;
    unsigned room_place, inputs, outputs;
} operation;

/* Runs with `second` so many bytes after the start of `first`, which is aligned. */
static dilithium_status run(const operation *op, unsigned first, unsigned second, long offset)
{
    memcpy(at, own, sizeof at);
    at[WORKSPACE].size = op->room->size;
    at[first].bytes = arena.bytes + arena.size / 2;
    at[second].bytes = at[first].bytes + offset;
    for (unsigned place = 0; place < PLACES; place++)
        if (op->outputs & BIT(place))
            memset(at[place].bytes, FILL, at[place].size);
    for (unsigned place = 0; place < PLACES; place++)
        if (op->inputs & BIT(place))
            memcpy(at[place].bytes, ALL(right[place]));

    dilithium_status status = op->call();
    for (unsigned place = 0; place < PLACES; place++) {
        bool is_key = op->inputs & BIT(place) & (BIT(PK) | BIT(SK) | BIT(TABLE));
        bool is_result = status == DILITHIUM_OK && op->outputs & BIT(place);
        if ((status != DILITHIUM_OK && status != DILITHIUM_ERROR_ARGUMENT) ||
            ((is_result || (is_key && op->call != pieces)) && !same(at[place], right[place]))) {
            fprintf(stderr, "%u at %ld of %u: status %d, place %u\n", second, offset, first, status,
                    place);
            exit(1);
        }
    }
    return status;
}

/* Something that is written lies under anything else. Two inputs cannot share bytes. */
static void try_all_pairs(const operation *op, long stride)
{
    unsigned written = op->outputs | BIT(op->room_place), refused = 0;
    for (unsigned first = 0; first < PLACES; first++)
        for (unsigned second = 0; second < PLACES; second++) {
            if (!(written & BIT(first)) || !((op->inputs | op->outputs) & BIT(second)) ||
                first == second || right[second].size == 0)
                continue;
            long end = (long)(first == WORKSPACE ? op->room->size : right[first].size);
            long start = -(long)right[second].size;
            CHECK(run(op, first, second, start) == DILITHIUM_OK); /* They only touch. */
            CHECK(run(op, first, second, end) == DILITHIUM_OK);
            refused += run(op, first, second, start + 1) != DILITHIUM_OK;
            refused += run(op, first, second, end - 1) != DILITHIUM_OK;
            for (long offset = 0; offset < end; offset += stride + offset / 2)
                refused += run(op, first, second, offset) != DILITHIUM_OK;
        }
    CHECK(refused > 0);
}

int main(int argc, char **argv)
{
    CHECK(argc == 4);
    f = fixture_of(atoi(argv[1]), atoi(argv[2]));
    right[WORKSPACE] = f.to_sign, right[PK] = f.pk, right[SK] = f.sk, right[SEED] = f.seed;
    right[SIGNATURE] = f.signature, right[MESSAGE] = f.message, right[CONTEXT] = f.context;
    right[TABLE] = filled(DILITHIUM_TABLE_BYTES(1)), right[MU] = filled(DILITHIUM_MU_BYTES);
    right[STATE] = filled(sizeof(dilithium_mu_state));
    memcpy(at, right, sizeof at);
    OK(expand_table());
    OK(pieces());
    OK(sign());
    for (unsigned place = 0; place < PLACES; place++)
        own[place] = filled(right[place].size);
    arena = filled(4 * (f.to_sign.size + 8192));

    const unsigned text = BIT(MESSAGE) | BIT(CONTEXT), signer = BIT(SK) | BIT(SEED);
    const operation operations[] = {
        {keygen, &f.to_generate, WORKSPACE, BIT(SEED), BIT(PK) | BIT(SK)},
        {sign, &f.to_sign, WORKSPACE, signer | BIT(TABLE) | text, BIT(SIGNATURE)},
        {sign_mu, &f.to_sign, WORKSPACE, signer | BIT(MU), BIT(SIGNATURE)},
        {derive, &f.to_generate, WORKSPACE, BIT(SK), BIT(PK)},
        {verify, &f.to_verify, WORKSPACE, BIT(PK) | BIT(SIGNATURE) | text, 0},
        {verify_mu, &f.to_verify, WORKSPACE, BIT(PK) | BIT(SIGNATURE) | BIT(MU), 0},
        {expand_table, &f.to_generate, WORKSPACE, BIT(SK), BIT(TABLE)},
        {check_table, &f.to_generate, WORKSPACE, BIT(SK) | BIT(TABLE), 0},
        {pieces, &f.to_sign, STATE, BIT(SK) | text, BIT(MU)},
    };
    for (size_t i = 0; i < COUNT(operations); i++)
        try_all_pairs(&operations[i], atol(argv[3]));

    /* What must go on working, and not merely be refused. */
    OK(run(&operations[0], SK, SEED, 0));
    OK(run(&operations[0], WORKSPACE, SEED, (long)f.to_generate.size - DILITHIUM_SEED_BYTES));
    OK(run(&operations[1], SIGNATURE, MESSAGE, 0));
    OK(run(&operations[1], SIGNATURE, SEED, 100));
    OK(run(&operations[2], SIGNATURE, MU, 0));
    run(&operations[0], WORKSPACE, SEED, 72);
    return 0;
}
