/* benchmarks.py --whole-job: the public key and a signature from a seed, and verification from
 * storage. The library has neither a key nor the signature in its RAM. Arrays stand in for the
 * storage, so the cycles include a memcpy of each piece, and no wait for a bus. */
#include "inputs.h"
#include "library.h"

#ifdef DILITHIUM_WORKSPACE_BYTES
#define SEED_WORKSPACE_BYTES (DILITHIUM_WORKSPACE_BYTES / 8 * 8)
#define STORED_WORKSPACE_BYTES SEED_WORKSPACE_BYTES
#else
#define SEED_WORKSPACE_BYTES DILITHIUM_SEED_WORKSPACE_BYTES(ALGORITHM, DILITHIUM_TINY)
#define STORED_WORKSPACE_BYTES DILITHIUM_VERIFY_STORED_WORKSPACE_BYTES(ALGORITHM, DILITHIUM_TINY)
#endif

static union {
    uint64_t seed[SEED_WORKSPACE_BYTES / 8];
    uint64_t stored[STORED_WORKSPACE_BYTES / 8];
} job_workspace;

static uint8_t stored_key[DILITHIUM_PUBLIC_KEY_BYTES(ALGORITHM)];
static uint8_t stored_signature[DILITHIUM_SIGNATURE_BYTES(ALGORITHM)];
static uint8_t job_seed[DILITHIUM_SEED_BYTES], job_message[INPUT_MESSAGE_BYTES];
static uint8_t job_key_hash[DILITHIUM_KEY_HASH_BYTES], job_mu[DILITHIUM_MU_BYTES];

static uint8_t *next_written;

static int write_storage(void *user, const uint8_t *bytes, size_t length)
{
    (void)user;
    memcpy(next_written, bytes, length);
    next_written += length;
    return 0;
}

static int read_storage(void *user, uint8_t *out, size_t offset, size_t length)
{
    memcpy(out, (const uint8_t *)user + offset, length);
    return 0;
}

static const dilithium_sink storage_sink = {write_storage, NULL};
static const dilithium_source key_source = {read_storage, stored_key, sizeof stored_key};
static const dilithium_source signature_source = {read_storage, stored_signature,
                                                  sizeof stored_signature};

/* The peers' figures include hashing the message, so ours do. Not inlined, so that the state has
 * left the stack before the next call. */
__attribute__((noinline)) static dilithium_status hash_job_message(void)
{
    dilithium_mu_state state;
    dilithium_status status = dilithium_mu_init(&state, ALGORITHM, job_key_hash, NULL, 0);
    if (status == DILITHIUM_OK)
        status = dilithium_mu_update(&state, job_message, sizeof job_message);
    return status == DILITHIUM_OK ? dilithium_mu_final(&state, job_mu) : status;
}

static void measure_job(void)
{
    next_written = stored_key;
    MEASURE("keypair", dilithium_seed_public_key(ALGORITHM, &storage_sink, job_key_hash, job_seed,
                                                 &job_workspace, SEED_WORKSPACE_BYTES));
    wire_value("keypair workspace bytes:", SEED_WORKSPACE_BYTES);

    next_written = stored_signature;
    MEASURE("sign", hash_job_message()
                        ?: dilithium_seed_sign(ALGORITHM, &storage_sink, job_seed, job_mu,
                                               DILITHIUM_DETERMINISTIC, &job_workspace,
                                               SEED_WORKSPACE_BYTES));
    wire_value("sign workspace bytes:", SEED_WORKSPACE_BYTES);

    MEASURE("verify",
            hash_job_message()
                ?: dilithium_verify_stored(ALGORITHM, &signature_source, &key_source, job_key_hash,
                                           job_mu, &job_workspace, STORED_WORKSPACE_BYTES));
    wire_value("verify workspace bytes:", STORED_WORKSPACE_BYTES);
    answer_report(stored_key, sizeof stored_key, NULL, 0, stored_signature,
                  sizeof stored_signature);
}

int main(void)
{
    hal_setup(CLOCK_BENCHMARK);
    wire_begin();
    input_report();
    for (unsigned input = 0; input < input_count; input++) {
        if (input_load(input, job_message, sizeof job_message) ||
            randombytes(job_seed, sizeof job_seed))
            hal_send_str("ERROR The generator failed!");
        measure_job();
        wire_end_iteration();
    }
    wire_end();
    return 0;
}
