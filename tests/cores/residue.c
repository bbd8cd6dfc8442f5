/* Makes each call that takes a secret, and prints what it left in RAM and in the registers. The
 * test runs this twice, on unrelated secrets: whatever differs between the runs is residue.
 *
 * To cover another function, write a step that calls it and add a line to STEPS. Put whatever it
 * returns to its caller into `own`. The input is the algorithm's number in one byte, `secrets`, the
 * number of sizes in one byte, and the sizes. Each is a word that says how many bytes a workspace
 * has beyond the call's smallest. */
#include <string.h>

#include "calls.h"

#define LARGEST DILITHIUM_ML_DSA_87
#define TABLE_ENTRIES 3
#define SIGNATURE_ROOM 4632 /* What dilithium_sign_checked needs beyond the others. */

/* The caller's own data. These may depend on the secrets, and no other RAM may. */
static struct {
    struct {
        uint8_t seed[DILITHIUM_SEED_BYTES], rnd[DILITHIUM_RND_BYTES];
    } secrets;
    uint8_t pk[DILITHIUM_PUBLIC_KEY_BYTES(LARGEST)], sk[DILITHIUM_SECRET_KEY_BYTES(LARGEST)];
    uint8_t damaged_sk[DILITHIUM_SECRET_KEY_BYTES(LARGEST)];
    uint8_t signature[DILITHIUM_SIGNATURE_BYTES(LARGEST)];
    uint8_t table[DILITHIUM_TABLE_BYTES(TABLE_ENTRIES)];
    uint8_t key_hash[DILITHIUM_KEY_HASH_BYTES];
} own;

static uint64_t
    workspace[(DILITHIUM_SEED_WORKSPACE_BYTES(LARGEST, DILITHIUM_FAST) + SIGNATURE_ROOM) / 8];
static uint64_t stack[8192 / 8] __attribute__((aligned(16)));
uint8_t output_of_a_failure[DILITHIUM_PUBLIC_KEY_BYTES(LARGEST)]; /* Planted code names it too. */

static const uint8_t message[DILITHIUM_MU_BYTES] = "It also serves as a digest, and as mu.";
static dilithium_secret_key key, key_with_table, damaged_key;
static size_t for_keys, for_signing, for_seeds; /* how much of the workspace a call is given */

static dilithium_status keygen(void)
{
    return dilithium_keygen(key.algorithm, own.pk, sizeof own.pk, own.sk, sizeof own.sk,
                            own.secrets.seed, workspace, for_keys);
}

static dilithium_status derive_public_key(void)
{
    return dilithium_derive_public_key(own.pk, sizeof own.pk, &key, workspace, for_keys);
}

static dilithium_status derive_from_damaged_key(void)
{
    return dilithium_derive_public_key(output_of_a_failure, sizeof output_of_a_failure,
                                       &damaged_key, workspace, for_keys);
}

static dilithium_status sign(void)
{
    return dilithium_sign(own.signature, sizeof own.signature, &key, message, sizeof message, NULL,
                          0, own.secrets.rnd, workspace, for_signing);
}

static dilithium_status sign_digest(void)
{
    return dilithium_sign_digest(own.signature, sizeof own.signature, &key, DILITHIUM_SHA2_512,
                                 message, sizeof message, NULL, 0, own.secrets.rnd, workspace,
                                 for_signing);
}

static dilithium_status sign_mu_with_table(void)
{
    return dilithium_sign_mu(own.signature, sizeof own.signature, &key_with_table, message,
                             DILITHIUM_DETERMINISTIC, workspace, for_signing);
}

static dilithium_status sign_checked(void)
{
    const dilithium_public_key public_key = {.algorithm = key.algorithm,
                                             .bytes = own.pk,
                                             .length = DILITHIUM_PUBLIC_KEY_BYTES(key.algorithm)};
    size_t more = DILITHIUM_SIGN_CHECKED_WORKSPACE_BYTES(key.algorithm, DILITHIUM_TINY) -
                  DILITHIUM_SIGN_WORKSPACE_BYTES(key.algorithm, DILITHIUM_TINY);

    return dilithium_sign_checked(own.signature, sizeof own.signature, &key, &public_key, message,
                                  own.secrets.rnd, workspace, for_signing + more);
}

/* `user` points to the place of the next byte. */
static int receive(void *user, const uint8_t *bytes, size_t length)
{
    uint8_t **next = user;

    memcpy(*next, bytes, length);
    *next += length;
    return 0;
}

static int refuse(void *user, const uint8_t *bytes, size_t length)
{
    (void)user, (void)bytes, (void)length;
    return 1;
}

static dilithium_status seed_public_key(void)
{
    uint8_t *next = own.pk;
    const dilithium_sink sink = {receive, &next};

    return dilithium_seed_public_key(key.algorithm, &sink, own.key_hash, own.secrets.seed,
                                     workspace, for_seeds);
}

static dilithium_status seed_sign_to(int (*write)(void *, const uint8_t *, size_t))
{
    uint8_t *next = own.signature;
    const dilithium_sink sink = {write, &next};

    return dilithium_seed_sign(key.algorithm, &sink, own.secrets.seed, message, own.secrets.rnd,
                               workspace, for_seeds);
}

static dilithium_status seed_sign(void)
{
    return seed_sign_to(receive);
}

static dilithium_status seed_sign_to_failing_sink(void)
{
    return seed_sign_to(refuse);
}

#ifdef LEAVE_BEHIND /* An instruction that puts its operand, a word of the seed, somewhere. */
static dilithium_status planted(void)
{
    uint32_t secret;

    memcpy(&secret, own.secrets.seed, sizeof secret);
    __asm__ volatile(LEAVE_BEHIND : : "r"(secret));
    return DILITHIUM_OK;
}
#endif

typedef struct {
    const char *name;
    dilithium_status (*call)(void);
    dilithium_status expected;
} step;

/* Key generation comes first, since the others use its key. */
static const step STEPS[] = {
    {"keygen", keygen, DILITHIUM_OK},
#ifdef LEAVE_BEHIND
    {"planted", planted, DILITHIUM_OK},
#else
    {"derive_public_key", derive_public_key, DILITHIUM_OK},
    {"derive_public_key of a damaged key", derive_from_damaged_key, DILITHIUM_ERROR_KEY},
    {"sign", sign, DILITHIUM_OK},
    {"sign_digest", sign_digest, DILITHIUM_OK},
    {"sign_mu with a table", sign_mu_with_table, DILITHIUM_OK},
    {"sign_checked", sign_checked, DILITHIUM_OK},
    {"seed_public_key", seed_public_key, DILITHIUM_OK},
    {"seed_sign", seed_sign, DILITHIUM_OK},
    {"seed_sign to a failing sink", seed_sign_to_failing_sink, DILITHIUM_ERROR_IO},
#endif
};

static void require(int condition, const char *otherwise)
{
    if (!condition) {
        hal_send_str(otherwise);
        hal_exit(1);
    }
}

/* The RAM above the limit is this program's own stack, on which no step runs. */
static uint32_t digest_of_static_data(void)
{
    extern const uint8_t __ram_start[], __stack_limit[];
    const uint8_t *own_end = (const uint8_t *)(&own + 1);

    return digest(__ram_start, (uintptr_t)&own - (uintptr_t)__ram_start) ^
           digest(own_end, (uintptr_t)__stack_limit - (uintptr_t)own_end);
}

static void run(const step *next)
{
    memset(workspace, 0x5A, sizeof workspace);
    memset(stack, 0x5A, sizeof stack);
    dilithium_status status = call_and_record(next->call, stack + sizeof stack / 8);

    hal_send_str(next->name);
    require(status == next->expected, "ERROR the call's status is wrong");
    require(stack[0] == UINT64_C(0x5A5A5A5A5A5A5A5A), "ERROR the stack is too small");
    send_word("own", digest(own.pk, sizeof own.pk));
    send_word("workspace", digest(workspace, sizeof workspace));
    send_word("stack", digest(stack, sizeof stack));
    for (size_t i = 0; i < RECORD_WORDS; i++) {
        const char label[] = {'r', (char)('0' + i / 10), (char)('0' + i % 10), '\0'};
        if (recorded_registers[i] != 0)
            send_word(label, recorded_registers[i]);
    }

    /* What has been reported is cleared, so that it is not reported again as other RAM. */
    memset(workspace, 0, sizeof workspace);
    memset(stack, 0, sizeof stack);
    memset(recorded_registers, 0, sizeof recorded_registers);
    send_word("other RAM", digest_of_static_data());
}

static void derive_the_other_keys(void)
{
    key_with_table = damaged_key = key;
    key_with_table.table = own.table;
    key_with_table.table_length = sizeof own.table;
    require(dilithium_table_expand(own.table, sizeof own.table, &key, workspace, for_keys) ==
                DILITHIUM_OK,
            "ERROR no table was made");

    memcpy(own.damaged_sk, own.sk, key.length);
    own.damaged_sk[key.length - 1] ^= 1;
    damaged_key.bytes = own.damaged_sk;
}

int main(void)
{
    uint8_t algorithm, sizes;

    hal_setup(CLOCK_FAST);
    hal_receive(&algorithm, 1);
    hal_receive(&own.secrets, sizeof own.secrets);
    key.algorithm = algorithm;
    key.bytes = own.sk;
    key.length = DILITHIUM_SECRET_KEY_BYTES(algorithm);

    for (hal_receive(&sizes, 1); sizes > 0; sizes--) {
        uint32_t extra;
        hal_receive(&extra, sizeof extra);
        for_keys = DILITHIUM_KEYGEN_WORKSPACE_BYTES(algorithm, DILITHIUM_TINY) + extra;
        for_signing = DILITHIUM_SIGN_WORKSPACE_BYTES(algorithm, DILITHIUM_TINY) + extra;
        for_seeds = DILITHIUM_SEED_WORKSPACE_BYTES(algorithm, DILITHIUM_TINY) + extra;
        require(for_seeds + SIGNATURE_ROOM <= sizeof workspace, "ERROR the workspace is too small");
        run(&STEPS[0]);
        derive_the_other_keys();
        for (size_t i = 1; i < sizeof STEPS / sizeof STEPS[0]; i++)
            run(&STEPS[i]);
    }
    return 0;
}
