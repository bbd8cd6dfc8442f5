/* A libFuzzer target: verification of hostile bytes in memory and in storage, signing with a
 * malformed secret key, and signing from any seed.
 *
 *   | algorithm | call | table | alignments | context length | workspace 2 | edits, 3 bytes each |
 *
 * Edits (a position and a value) are made to a valid key, signature and table, so that inputs get
 * past the first checks. Every buffer has its exact size, at the alignment that the input picks.
 * The workspace has any size from the call's smallest on, and so any plan. */
#include <stdlib.h>

#include "dilithium/dilithium.c"

enum { ALGORITHM, CALL, TABLE, ALIGNMENTS, CONTEXT, EXTRA, HEADER = EXTRA + 2 };
enum { MAX_PK = 2592, MAX_SK = 4896, MAX_SIG = 4627, ML_DSA_LEVELS = 3 };

static const dilithium_algorithm algorithms[] = {44, 65, 87, 2, 3, 5};
static const uint8_t message[] = "message";
static uint64_t ample[DILITHIUM_SIGN_WORKSPACE_BYTES(87, DILITHIUM_FAST) / 8];
static struct {
    uint8_t pk[MAX_PK], sk[MAX_SK], sig[MAX_SIG];
    /* The rest is for ML-DSA only. */
    uint8_t table[DILITHIUM_PUBLIC_TABLE_BYTES(87)], mu[DILITHIUM_MU_BYTES];
} valid[6];

static void require(bool condition)
{
    if (!condition)
        abort();
}

/* A buffer that ends where its allocation does, and begins `skew` bytes into it. */
typedef struct {
    uint8_t *bytes;
    size_t length;
    unsigned skew;
} buffer;

/* It is a copy of `bytes`, unless that is NULL. */
static buffer place(const uint8_t *bytes, size_t length, unsigned skew)
{
    uint8_t *block = malloc(skew + length);
    require(block != NULL);
    if (bytes != NULL)
        memcpy(block + skew, bytes, length);
    return (buffer){block + skew, length, skew};
}

static void release(buffer b)
{
    free(b.bytes - b.skew);
}

static buffer place_workspace(size_t smallest, const uint8_t *data)
{
    return place(NULL, smallest + 8 * (load_le(data + EXTRA, 2) % 8192), 0);
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    (void)argc, (void)argv;
    for (unsigned i = 0; i < 6; i++) {
        const parameters *p = parameters_of(algorithms[i]);
        const uint8_t seed[32] = {(uint8_t)i};
        const dilithium_secret_key key = {algorithms[i], valid[i].sk, sk_bytes(p), NULL, 0};
        const dilithium_public_key public_key = {algorithms[i], valid[i].pk, pk_bytes(p), NULL, 0};
        dilithium_mu_state state;
        require(dilithium_keygen(algorithms[i], valid[i].pk, MAX_PK, valid[i].sk, MAX_SK, seed,
                                 ample, sizeof ample) == DILITHIUM_OK);
        require(dilithium_sign(valid[i].sig, MAX_SIG, &key, message, sizeof message, NULL, 0,
                               DILITHIUM_DETERMINISTIC, ample, sizeof ample) == DILITHIUM_OK);
        if (p->fips)
            require(dilithium_public_table_expand(valid[i].table, public_table_bytes(p),
                                                  &public_key, ample, sizeof ample) == 0 &&
                    dilithium_mu_init_signer(&state, &key, NULL, 0) == 0 &&
                    dilithium_mu_update(&state, message, sizeof message) == 0 &&
                    dilithium_mu_final(&state, valid[i].mu) == 0);
    }
    return 0;
}

/* Where `in_runs`, a value with its top bit set fills a run of 64 bytes. */
static void edit(uint8_t *bytes, size_t length, const uint8_t *edit3, bool in_runs)
{
    size_t at = load_le(edit3, 2) % length;
    size_t run = in_runs && edit3[2] & 0x80 ? 64 : 1;
    memset(bytes + at, edit3[2], run < length - at ? run : length - at);
}

static int read_buffer(void *user, uint8_t *out, size_t offset, size_t length)
{
    const buffer *stored = user;
    require(length <= 640 && offset <= stored->length && length <= stored->length - offset);
    memcpy(out, stored->bytes + offset, length);
    return 0;
}

static void try_verifying(unsigned which, bool is_stored, const uint8_t *data, size_t size)
{
    dilithium_algorithm algorithm = algorithms[which];
    const parameters *p = parameters_of(algorithm);
    unsigned context_length = is_stored ? 0 : data[CONTEXT] & 3;
    size_t sig_length =
        sig_bytes(p) - (data[CONTEXT] == 0xFC) + (data[CONTEXT] == 0xF8 && which != 2);
    bool uses_table = p->fips && !is_stored && data[TABLE] != 0;
    buffer sig = place(valid[which].sig, sig_length, data[ALIGNMENTS] & 7);
    buffer pk = place(valid[which].pk, pk_bytes(p), data[ALIGNMENTS] >> 3 & 7);
    buffer table = place(valid[which].table, uses_table ? public_table_bytes(p) : 0, sig.skew);
    buffer memory = place_workspace(
        is_stored ? DILITHIUM_VERIFY_STORED_WORKSPACE_BYTES(algorithm, DILITHIUM_TINY)
                  : DILITHIUM_VERIFY_WORKSPACE_BYTES(algorithm, DILITHIUM_TINY),
        data);

    for (size_t at = HEADER; at + 3 <= size; at += 3) {
        unsigned target = data[at + 1] >> 6;
        if (target == 0)
            edit(pk.bytes, pk.length, data + at, true);
        else if (target == 1)
            edit(sig.bytes, sig.length, data + at, true);
        else if (target == 2 && uses_table)
            edit(table.bytes, table.length, data + at, true);
        else /* most of the decoding is here */
            edit(sig.bytes + sig.length - hint_bytes(p), hint_bytes(p), data + at, false);
    }
    const dilithium_public_key key = {algorithm, pk.bytes, pk.length,
                                      uses_table ? table.bytes : NULL, table.length};
    const dilithium_source stored_sig = {read_buffer, &sig, sig.length};
    const dilithium_source stored_key = {read_buffer, &pk, pk.length};
    dilithium_status status =
        is_stored
            ? dilithium_verify_stored(algorithm, &stored_sig, &stored_key, valid[which].sk + SK_TR,
                                      valid[which].mu, memory.bytes, memory.length)
            : dilithium_verify(sig.bytes, sig.length, &key, message, sizeof message, data,
                               context_length, memory.bytes, memory.length);
    bool untouched = sig.length == sig_bytes(p) && context_length == 0 &&
                     memcmp(sig.bytes, valid[which].sig, sig.length) == 0 &&
                     memcmp(pk.bytes, valid[which].pk, pk.length) == 0;
    if (memcmp(table.bytes, valid[which].table, table.length) == 0)
        require((status == DILITHIUM_OK) == untouched);
    else /* Verification need not notice all damage to a table, but the check must. */
        require(memcmp(pk.bytes, valid[which].pk, pk.length) != 0 ||
                dilithium_public_table_check(&key, ample, sizeof ample) == DILITHIUM_ERROR_TABLE);
    release(memory), release(table), release(pk), release(sig);
}

/* Gives a key the first row of t0 that its other parts lead to, as a forger of keys could. Signing
 * then accepts it, whatever those parts are. */
static void pass_the_check_of_the_key(dilithium_algorithm algorithm, uint8_t *sk)
{
    static uint8_t pk[MAX_PK];
    generator *g = (generator *)ample;
    size_t used;
    call c;
    begin_call(&c, ample, sizeof ample);
    c.algorithm = algorithm;
    require(begin_generator(&c, g, &used) == DILITHIUM_OK);
    start_public_key(g, pk, sk);
    int32_t *t = row_of_t_from(&g->op, &g->t, sk, 0);
    power2round_row(NULL, t);
    bit_pack_t0(sk + sk_t0(g->op.p, 0), t);
}

static void try_signing(unsigned which, const uint8_t *data, size_t size)
{
    dilithium_algorithm algorithm = algorithms[which];
    const parameters *p = parameters_of(algorithm);
    unsigned entries = data[TABLE] % (DILITHIUM_TABLE_MAX_ENTRIES(algorithm) + 1);
    buffer sig = place(valid[which].sig, sig_bytes(p), data[ALIGNMENTS] & 7);
    buffer sk = place(valid[which].sk, sk_bytes(p), data[ALIGNMENTS] >> 3 & 7);
    buffer pk = place(valid[which].pk, pk_bytes(p), sig.skew);
    buffer table = place(NULL, DILITHIUM_TABLE_BYTES(entries), sk.skew);
    buffer memory =
        place_workspace(DILITHIUM_SIGN_WORKSPACE_BYTES(algorithm, DILITHIUM_TINY), data);

    for (size_t at = HEADER; at + 3 <= size; at += 3)
        edit(sk.bytes, sk.length, data + at, true);
    const buffer edited = place(sk.bytes, sk.length, 0);
    pass_the_check_of_the_key(algorithm, sk.bytes);
    bool is_refused = data[CONTEXT] % 4 == 3 && memcmp(sk.bytes, edited.bytes, sk.length) != 0;
    if (is_refused)
        memcpy(sk.bytes, edited.bytes, sk.length);
    dilithium_secret_key key = {algorithm, sk.bytes, sk.length, NULL, 0};
    if (entries > 0) {
        require(dilithium_table_expand(table.bytes, table.length, &key, ample, sizeof ample) == 0);
        key.table = table.bytes;
        key.table_length = table.length;
    }
    dilithium_status status = dilithium_sign(sig.bytes, sig.length, &key, data, size, NULL, 0,
                                             DILITHIUM_DETERMINISTIC, memory.bytes, memory.length);
    require(is_refused ? status == DILITHIUM_ERROR_KEY
                       : status == DILITHIUM_OK || status == DILITHIUM_ERROR_ROUNDS);
    if (dilithium_derive_public_key(pk.bytes, pk.length, &key, memory.bytes, memory.length) == 0) {
        const dilithium_public_key public_key = {algorithm, pk.bytes, pk.length, NULL, 0};
        require(dilithium_verify(sig.bytes, sig.length, &public_key, data, size, NULL, 0,
                                 memory.bytes, memory.length) == DILITHIUM_OK);
    }
    release(memory), release(table), release(pk), release(edited), release(sk), release(sig);
}

/* A sink that must receive the next bytes of a buffer, and takes them off it. */
static int expect(void *user, const uint8_t *bytes, size_t length)
{
    buffer *rest = user;
    require(length <= rest->length && memcmp(bytes, rest->bytes, length) == 0);
    rest->bytes += length;
    rest->length -= length;
    return 0;
}

/* The seed is the end of the input. The result must be that of the key which it expands to. */
static void try_seed(unsigned which, bool signs, const uint8_t *data, size_t size)
{
    static uint8_t pk[MAX_PK], sk[MAX_SK], sig[MAX_SIG];
    dilithium_algorithm algorithm = algorithms[which];
    const parameters *p = parameters_of(algorithm);
    const dilithium_secret_key key = {algorithm, sk, sk_bytes(p), NULL, 0};
    buffer seed = place(valid[which].pk, DILITHIUM_SEED_BYTES, data[ALIGNMENTS] & 7);
    buffer mu = place(valid[which].mu, DILITHIUM_MU_BYTES, data[ALIGNMENTS] >> 3 & 7);
    buffer hash = place(NULL, DILITHIUM_KEY_HASH_BYTES, mu.skew);
    buffer memory =
        place_workspace(DILITHIUM_SEED_WORKSPACE_BYTES(algorithm, DILITHIUM_TINY), data);
    buffer rest = {signs ? sig : pk, signs ? sig_bytes(p) : pk_bytes(p), 0};
    const dilithium_sink sink = {expect, &rest};

    size_t given = smaller((unsigned)size, DILITHIUM_SEED_BYTES);
    memcpy(seed.bytes, data + size - given, given);
    require(dilithium_keygen(algorithm, pk, MAX_PK, sk, MAX_SK, seed.bytes, ample, sizeof ample) ==
            DILITHIUM_OK);
    if (signs)
        require(dilithium_sign_mu(sig, MAX_SIG, &key, mu.bytes, DILITHIUM_DETERMINISTIC, ample,
                                  sizeof ample) == 0 &&
                dilithium_seed_sign(algorithm, &sink, seed.bytes, mu.bytes, DILITHIUM_DETERMINISTIC,
                                    memory.bytes, memory.length) == 0);
    else
        require(dilithium_seed_public_key(algorithm, &sink, hash.bytes, seed.bytes, memory.bytes,
                                          memory.length) == 0 &&
                memcmp(hash.bytes, sk + SK_TR, hash.length) == 0);
    require(rest.length == 0);
    release(memory), release(hash), release(mu), release(seed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < HEADER)
        return 0;
    unsigned call = data[CALL] % 16, which = data[ALGORITHM] % 6;
    if (call >= 14) /* Signing is slow, so it gets few of the values. */
        try_signing(which, data, size);
    else if (call >= 12)
        try_seed(which % ML_DSA_LEVELS, call == 13, data, size);
    else if (call >= 8)
        try_verifying(which % ML_DSA_LEVELS, true, data, size);
    else
        try_verifying(which, false, data, size);
    return 0;
}
