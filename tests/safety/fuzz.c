/* A libFuzzer target: verification of hostile bytes, and signing with a malformed secret key.
 *
 *   | algorithm | setting | operation | alignments | context length | edits, 3 bytes each ... |
 *
 * Edits (a position and a value) are made to a valid key and signature, so that inputs get past
 * the first checks. Every buffer has its exact size, at the alignment that the input picks. */
#include <stdlib.h>

#include "dilithium/dilithium.c"

enum { HEADER = 5, MAX_PK = 2592, MAX_SK = 4896, MAX_SIG = 4627 };

static const dilithium_algorithm algorithms[] = {44, 65, 87, 2, 3, 5};
static const uint8_t message[] = "message";
static struct {
    uint8_t pk[MAX_PK], sk[MAX_SK], sig[MAX_SIG];
} valid[6];

static void require(bool condition)
{
    if (!condition)
        abort();
}

/* A copy that ends where its allocation does, and begins `skew` bytes into it. */
static uint8_t *place(const uint8_t *bytes, size_t length, unsigned skew)
{
    uint8_t *block = malloc(skew + length);
    require(block != NULL);
    memcpy(block + skew, bytes, length);
    return block + skew;
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    static uint64_t memory[DILITHIUM_SIGN_WORKSPACE_BYTES(87, DILITHIUM_LOWMEM) / 8];
    (void)argc, (void)argv;
    for (unsigned i = 0; i < 6; i++) {
        const uint8_t seed[32] = {(uint8_t)i};
        dilithium_secret_key key = {algorithms[i], valid[i].sk,
                                    DILITHIUM_SECRET_KEY_BYTES(algorithms[i]), NULL, 0};
        require(dilithium_keygen(algorithms[i], valid[i].pk, MAX_PK, valid[i].sk, MAX_SK, seed,
                                 memory, sizeof memory) == DILITHIUM_OK);
        require(dilithium_sign(valid[i].sig, MAX_SIG, &key, message, sizeof message, NULL, 0, NULL,
                               memory, sizeof memory) == DILITHIUM_OK);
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

static void try_verifying(unsigned which, int setting, const uint8_t *data, size_t size)
{
    dilithium_algorithm algorithm = algorithms[which];
    const parameters *p = parameters_of(algorithm);
    unsigned sig_skew = data[3] & 7, pk_skew = data[3] >> 3 & 7, context_length = data[4] & 3;
    size_t sig_length = sig_bytes(p) - (data[4] == 0xFC) + (data[4] == 0xF8 && which != 2);
    size_t memory_size = DILITHIUM_VERIFY_WORKSPACE_BYTES(algorithm, setting);
    uint8_t *sig = place(valid[which].sig, sig_length, sig_skew);
    uint8_t *pk = place(valid[which].pk, pk_bytes(p), pk_skew);
    void *memory = malloc(memory_size);

    for (size_t at = HEADER; at + 3 <= size; at += 3) {
        unsigned target = data[at + 1] >> 6;
        if (target == 0)
            edit(pk, pk_bytes(p), data + at, true);
        else if (target == 1)
            edit(sig, sig_length, data + at, true);
        else /* most of the decoding is here */
            edit(sig + sig_length - hint_bytes(p), hint_bytes(p), data + at, false);
    }
    const dilithium_public_key key = {algorithm, pk, pk_bytes(p), NULL, 0};
    dilithium_status status = dilithium_verify(sig, sig_length, &key, message, sizeof message, data,
                                               context_length, memory, memory_size);
    bool untouched = sig_length == sig_bytes(p) && context_length == 0 &&
                     memcmp(sig, valid[which].sig, sig_length) == 0 &&
                     memcmp(pk, valid[which].pk, pk_bytes(p)) == 0;
    require((status == DILITHIUM_OK) == untouched);
    free(memory), free(pk - pk_skew), free(sig - sig_skew);
}

static void try_signing(unsigned which, int setting, const uint8_t *data, size_t size)
{
    dilithium_algorithm algorithm = algorithms[which];
    const parameters *p = parameters_of(algorithm);
    unsigned sig_skew = data[3] & 7, sk_skew = data[3] >> 3 & 7;
    size_t memory_size = DILITHIUM_SIGN_WORKSPACE_BYTES(algorithm, setting);
    uint8_t *sig = place(valid[which].sig, sig_bytes(p), sig_skew);
    uint8_t *sk = place(valid[which].sk, sk_bytes(p), sk_skew);
    uint8_t *pk = place(valid[which].pk, pk_bytes(p), sig_skew);
    void *memory = malloc(memory_size);

    for (size_t at = HEADER; at + 3 <= size; at += 3)
        edit(sk, sk_bytes(p), data + at, true);
    const dilithium_secret_key key = {algorithm, sk, sk_bytes(p), NULL, 0};
    dilithium_status status =
        dilithium_sign(sig, sig_bytes(p), &key, data, size, NULL, 0, NULL, memory, memory_size);
    require(status == DILITHIUM_OK || status == DILITHIUM_ERROR_ROUNDS);
    if (dilithium_derive_public_key(pk, pk_bytes(p), &key, memory, memory_size) == DILITHIUM_OK) {
        const dilithium_public_key public_key = {algorithm, pk, pk_bytes(p), NULL, 0};
        require(dilithium_verify(sig, sig_bytes(p), &public_key, data, size, NULL, 0, memory,
                                 memory_size) == DILITHIUM_OK);
    }
    free(memory), free(pk - sig_skew), free(sk - sk_skew), free(sig - sig_skew);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size >= HEADER) /* signing is slow, so it gets one value in eight */
        (data[2] % 8 == 7 ? try_signing : try_verifying)(data[0] % 6, 1 + data[1] % 3, data, size);
    return 0;
}
