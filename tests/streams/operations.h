/* Every operation of dilithium.h behind one signature, so that a test can run them all in turn.
 * It needs no heap and no stdio, and so serves the host and the boards alike. */
#ifndef OPERATIONS_H
#define OPERATIONS_H

#include <stdbool.h>
#include <string.h>

#include "dilithium.h"

#define LARGEST DILITHIUM_ML_DSA_87
#define PK_BYTES DILITHIUM_PUBLIC_KEY_BYTES(given.algorithm)
#define SK_BYTES DILITHIUM_SECRET_KEY_BYTES(given.algorithm)
#define SIGNATURE_BYTES DILITHIUM_SIGNATURE_BYTES(given.algorithm)
#define ENTRIES DILITHIUM_TABLE_MAX_ENTRIES(given.algorithm)
#define WHOLE(array) (array), sizeof(array)
#define DIGEST DILITHIUM_SHA2_512, given.message, 64, WHOLE(given.context)
#define MESSAGE WHOLE(given.message), WHOLE(given.context)
#define WORKSPACE r.workspace, r.workspace_size

typedef enum { NO_TABLE, PART_OF_A, ALL_OF_A, PUBLIC_TABLE, TABLE_KINDS } table_kind;

/* The inputs of all operations. Hashing the message takes far longer than a gap may. */
static struct {
    dilithium_algorithm algorithm;
    dilithium_public_key public_key;
    dilithium_secret_key secret_key;
    uint8_t seed[DILITHIUM_SEED_BYTES], message[5000], context[255];
    uint8_t key_hash[DILITHIUM_KEY_HASH_BYTES], mu[DILITHIUM_MU_BYTES];
    uint8_t pk[DILITHIUM_PUBLIC_KEY_BYTES(LARGEST)], sk[DILITHIUM_SECRET_KEY_BYTES(LARGEST)];
    uint8_t signature[DILITHIUM_SIGNATURE_BYTES(LARGEST)];
    uint8_t signature_of_digest[DILITHIUM_SIGNATURE_BYTES(LARGEST)];
    uint8_t tables[TABLE_KINDS - 1][DILITHIUM_PUBLIC_TABLE_BYTES(LARGEST)];
} given;

/* What an operation may write. */
typedef struct {
    uint8_t *out;
    size_t out_size;
    void *workspace;
    size_t workspace_size;
} room;

/* What the sink has received since a test last set the length to 0. */
static struct {
    uint8_t bytes[DILITHIUM_SIGNATURE_BYTES(LARGEST)];
    size_t length;
} received;

static int receive(void *user, const uint8_t *bytes, size_t length)
{
    (void)user;
    if (length > sizeof received.bytes - received.length)
        return 1;
    memcpy(received.bytes + received.length, bytes, length);
    received.length += length;
    return 0;
}

static int read_memory(void *user, uint8_t *out, size_t offset, size_t length)
{
    memcpy(out, (const uint8_t *)user + offset, length);
    return 0;
}

static const dilithium_sink sink = {receive, NULL};

static dilithium_status keygen(room r)
{
    return dilithium_keygen(given.algorithm, r.out, PK_BYTES, r.out + PK_BYTES, SK_BYTES,
                            given.seed, WORKSPACE);
}

static dilithium_status derive_public_key(room r)
{
    return dilithium_derive_public_key(r.out, r.out_size, &given.secret_key, WORKSPACE);
}

static dilithium_status sign(room r)
{
    return dilithium_sign(r.out, r.out_size, &given.secret_key, MESSAGE, DILITHIUM_DETERMINISTIC,
                          WORKSPACE);
}

static dilithium_status sign_digest(room r)
{
    return dilithium_sign_digest(r.out, r.out_size, &given.secret_key, DIGEST,
                                 DILITHIUM_DETERMINISTIC, WORKSPACE);
}

static dilithium_status sign_mu(room r)
{
    return dilithium_sign_mu(r.out, r.out_size, &given.secret_key, given.mu,
                             DILITHIUM_DETERMINISTIC, WORKSPACE);
}

static dilithium_status sign_checked(room r)
{
    return dilithium_sign_checked(r.out, r.out_size, &given.secret_key, &given.public_key, given.mu,
                                  DILITHIUM_DETERMINISTIC, WORKSPACE);
}

static dilithium_status verify(room r)
{
    return dilithium_verify(given.signature, SIGNATURE_BYTES, &given.public_key, MESSAGE,
                            WORKSPACE);
}

static dilithium_status verify_digest(room r)
{
    return dilithium_verify_digest(given.signature_of_digest, SIGNATURE_BYTES, &given.public_key,
                                   DIGEST, WORKSPACE);
}

static dilithium_status verify_mu(room r)
{
    return dilithium_verify_mu(given.signature, SIGNATURE_BYTES, &given.public_key, given.mu,
                               WORKSPACE);
}

/* Goes on after an error, as a careless caller would, and returns the first one. The state lies in
 * the workspace. */
static dilithium_status update_and_final(room r, dilithium_status opened)
{
    dilithium_status updated = dilithium_mu_update(r.workspace, WHOLE(given.message));
    dilithium_status ended = dilithium_mu_final(r.workspace, r.out);
    return opened != DILITHIUM_OK ? opened : updated != DILITHIUM_OK ? updated : ended;
}

static dilithium_status mu_init_signer(room r)
{
    return update_and_final(
        r, dilithium_mu_init_signer(r.workspace, &given.secret_key, WHOLE(given.context)));
}

static dilithium_status mu_init_verifier(room r)
{
    return update_and_final(
        r, dilithium_mu_init_verifier(r.workspace, &given.public_key, WHOLE(given.context)));
}

static dilithium_status mu_init(room r)
{
    return update_and_final(
        r, dilithium_mu_init(r.workspace, given.algorithm, given.key_hash, WHOLE(given.context)));
}

static dilithium_status mu_of_digest(room r)
{
    return dilithium_mu_of_digest(r.out, given.algorithm, given.key_hash, DIGEST);
}

static dilithium_status key_hash(room r)
{
    return dilithium_key_hash(r.out, &given.public_key);
}

static dilithium_status table_expand(room r)
{
    return dilithium_table_expand(r.out, r.out_size, &given.secret_key, WORKSPACE);
}

static dilithium_status table_check(room r)
{
    return dilithium_table_check(&given.secret_key, WORKSPACE);
}

static dilithium_status public_table_expand(room r)
{
    return dilithium_public_table_expand(r.out, r.out_size, &given.public_key, WORKSPACE);
}

static dilithium_status public_table_check(room r)
{
    return dilithium_public_table_check(&given.public_key, WORKSPACE);
}

static dilithium_status seed_public_key(room r)
{
    return dilithium_seed_public_key(given.algorithm, &sink, r.out, given.seed, WORKSPACE);
}

static dilithium_status seed_sign(room r)
{
    return dilithium_seed_sign(given.algorithm, &sink, given.seed, given.mu,
                               DILITHIUM_DETERMINISTIC, WORKSPACE);
}

static dilithium_status verify_stored(room r)
{
    const dilithium_source signature = {read_memory, given.signature, SIGNATURE_BYTES};
    const dilithium_source key = {read_memory, given.pk, PK_BYTES};
    return dilithium_verify_stored(given.algorithm, &signature, &key, given.key_hash, given.mu,
                                   WORKSPACE);
}

static dilithium_status key_hash_stored(room r)
{
    const dilithium_source key = {read_memory, given.pk, PK_BYTES};
    return dilithium_key_hash_stored(r.out, given.algorithm, &key);
}

static dilithium_status self_test(room r)
{
    return dilithium_self_test(given.algorithm, WORKSPACE);
}

static dilithium_status self_test_verifier(room r)
{
    return dilithium_self_test_verifier(given.algorithm, WORKSPACE);
}

static dilithium_status check_key_pair(room r)
{
    return dilithium_check_key_pair(&given.public_key, &given.secret_key, WORKSPACE);
}

typedef enum {
    NO_ROOM,
    STATE,
    TO_GENERATE,
    TO_SIGN,
    TO_SIGN_CHECKED,
    TO_VERIFY,
    FOR_SEED,
    FOR_STORED,
    FOR_TESTS
} room_kind;
typedef enum { NOTHING, HASH, PK, KEYS, SIGNATURE, TABLE_OF_A, TABLE_OF_PK } output_kind;

typedef struct {
    const char *name;
    dilithium_status (*run)(room);
    room_kind needs;
    output_kind gives;
    bool wipes; /* Any other operation has only public values in its workspace. */
} operation;

#define NAMED(function) #function, function
static const operation operations[] = {
    {NAMED(keygen), TO_GENERATE, KEYS, true},
    {NAMED(derive_public_key), TO_GENERATE, PK, true},
    {NAMED(sign), TO_SIGN, SIGNATURE, true},
    {NAMED(sign_digest), TO_SIGN, SIGNATURE, true},
    {NAMED(sign_mu), TO_SIGN, SIGNATURE, true},
    {NAMED(sign_checked), TO_SIGN_CHECKED, SIGNATURE, true},
    {NAMED(verify), TO_VERIFY, NOTHING, false},
    {NAMED(verify_digest), TO_VERIFY, NOTHING, false},
    {NAMED(verify_mu), TO_VERIFY, NOTHING, false},
    {NAMED(mu_init_signer), STATE, HASH, true},
    {NAMED(mu_init_verifier), STATE, HASH, true},
    {NAMED(mu_init), STATE, HASH, true},
    {NAMED(mu_of_digest), NO_ROOM, HASH, false},
    {NAMED(key_hash), NO_ROOM, HASH, false},
    {NAMED(key_hash_stored), NO_ROOM, HASH, false},
    {NAMED(table_expand), TO_GENERATE, TABLE_OF_A, false},
    {NAMED(table_check), TO_GENERATE, NOTHING, false},
    {NAMED(public_table_expand), TO_GENERATE, TABLE_OF_PK, false},
    {NAMED(public_table_check), TO_GENERATE, NOTHING, false},
    {NAMED(seed_public_key), FOR_SEED, HASH, true},
    {NAMED(seed_sign), FOR_SEED, NOTHING, true},
    {NAMED(verify_stored), FOR_STORED, NOTHING, false},
    {NAMED(self_test), FOR_TESTS, NOTHING, true},
    {NAMED(self_test_verifier), FOR_STORED, NOTHING, false},
    {NAMED(check_key_pair), FOR_TESTS, NOTHING, true},
};

static const operation *operation_named(const char *name)
{
    for (size_t i = 0; i < sizeof operations / sizeof *operations; i++)
        if (strcmp(name, operations[i].name) == 0)
            return &operations[i];
    return NULL;
}

static size_t smallest_workspace(room_kind kind)
{
    const size_t sizes[] = {
        [STATE] = sizeof(dilithium_mu_state),
        [TO_GENERATE] = DILITHIUM_KEYGEN_WORKSPACE_BYTES(given.algorithm, DILITHIUM_TINY),
        [TO_SIGN] = DILITHIUM_SIGN_WORKSPACE_BYTES(given.algorithm, DILITHIUM_TINY),
        [TO_SIGN_CHECKED] = DILITHIUM_SIGN_CHECKED_WORKSPACE_BYTES(given.algorithm, DILITHIUM_TINY),
        [TO_VERIFY] = DILITHIUM_VERIFY_WORKSPACE_BYTES(given.algorithm, DILITHIUM_TINY),
        [FOR_SEED] = DILITHIUM_SEED_WORKSPACE_BYTES(given.algorithm, DILITHIUM_TINY),
        [FOR_STORED] = DILITHIUM_VERIFY_STORED_WORKSPACE_BYTES(given.algorithm, DILITHIUM_TINY),
        [FOR_TESTS] = DILITHIUM_SELF_TEST_WORKSPACE_BYTES(given.algorithm),
    };
    return sizes[kind];
}

static size_t table_bytes(table_kind kind)
{
    const size_t sizes[] = {
        [PART_OF_A] = DILITHIUM_TABLE_BYTES(ENTRIES / 2 + 1), /* It ends within a row. */
        [ALL_OF_A] = DILITHIUM_TABLE_BYTES(ENTRIES),
        [PUBLIC_TABLE] = DILITHIUM_PUBLIC_TABLE_BYTES(given.algorithm),
    };
    return sizes[kind];
}

static size_t output_bytes(output_kind kind)
{
    const size_t sizes[] = {
        [HASH] = DILITHIUM_MU_BYTES,          [PK] = PK_BYTES,
        [KEYS] = PK_BYTES + SK_BYTES,         [SIGNATURE] = SIGNATURE_BYTES,
        [TABLE_OF_A] = table_bytes(ALL_OF_A), [TABLE_OF_PK] = table_bytes(PUBLIC_TABLE),
    };
    return sizes[kind];
}

/* Gives the table to each key that can take it. */
static void use_table(table_kind kind)
{
    const uint8_t *table = kind == NO_TABLE ? NULL : given.tables[kind - 1];
    bool is_public = kind == PUBLIC_TABLE;
    given.secret_key =
        (dilithium_secret_key){given.algorithm, given.sk, SK_BYTES, table, table_bytes(kind)};
    given.public_key =
        (dilithium_public_key){given.algorithm, given.pk, PK_BYTES, is_public ? table : NULL,
                               is_public ? table_bytes(kind) : 0};
}

/* Makes all the inputs, in the workspace of fast signing. Returns whether that succeeded. */
static bool prepare(dilithium_algorithm algorithm, unsigned seed, void *workspace, size_t size)
{
#define INTO(out, out_size) ((room){out, out_size, workspace, size})
    given.algorithm = algorithm;
    given.seed[0] = (uint8_t)seed;
    use_table(NO_TABLE);
    if (dilithium_keygen(algorithm, WHOLE(given.pk), WHOLE(given.sk), given.seed, workspace, size))
        return false;
    for (table_kind kind = PART_OF_A; kind < TABLE_KINDS; kind++)
        if ((kind == PUBLIC_TABLE ? public_table_expand
                                  : table_expand)(INTO(given.tables[kind - 1], table_bytes(kind))))
            return false;
    return !key_hash(INTO(given.key_hash, 0)) && !mu_init(INTO(given.mu, 0)) &&
           !sign_mu(INTO(given.signature, SIGNATURE_BYTES)) &&
           !sign_digest(INTO(given.signature_of_digest, SIGNATURE_BYTES));
}

#endif
