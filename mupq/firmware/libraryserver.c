/* Calls the functions of dilithium.h as the host asks. Requests and replies have the format of
 * vectorserver.c; dilithium_lowmem/vectors/library.py lists each function's arguments.
 *
 * As an implementation's program, it takes the library from that implementation's sign.c, and so
 * has its algorithm, setting and kernels. With LIBRARYSERVER_HOST it links with dilithium.c, and
 * gives each buffer and workspace an allocation of its exact size, for AddressSanitizer.
 *
 * A scheme has no signer from seeds. With LIBRARYSERVER_SEEDS the program has the whole library for
 * the scheme's algorithm, and serves that signer alone, in its smallest workspace. */
#ifdef LIBRARYSERVER_HOST
#include <stdlib.h>

#include "dilithium.h"
#elif defined(LIBRARYSERVER_SEEDS)
#include "library.h"
#else

#include "sign.c"

#include "dilithium/api/api.h" /* for the functions that pqm4's API does not call */
#endif

#include <stdbool.h>
#include <string.h>

#include "hal.h"
#include "server.h"
#include "wire.h"

/* Every request has these arguments; those that its function does not take are empty. */
enum { ARG_ALGORITHM, ARG_SETTING, ARG_HASH, ARG_RESULT, ARG_KEY, ARG_DATA, ARG_CONTEXT, ARG_RND };
#define ARGUMENTS (ARG_RND + 1)

typedef struct {
    uint32_t kind;
    uint8_t *bytes; /* NULL if empty */
    size_t size;    /* or the value of a number */
} request_argument;

#ifdef LIBRARYSERVER_HOST
#define setting_of(request) ((int)(request)[ARG_SETTING].size)
#define take malloc
#define give_back free
#else
#ifdef LIBRARYSERVER_SEEDS
#define SERVED_SETTING DILITHIUM_TINY
#else
#define SERVED_SETTING DILITHIUM_ONLY_SETTING
#endif
#define setting_of(request) SERVED_SETTING

/* Room for a key, a signature, ACVP's longest message and a context, beside the workspace. */
static uint64_t pool[(19 * 1024 + DILITHIUM_SIGN_WORKSPACE_BYTES(ALGORITHM, SERVED_SETTING)) / 8];
static size_t pool_used;

static void *take(size_t size)
{
    uint64_t *start = pool + pool_used;

    server_require(size <= sizeof pool - 8 * pool_used,
                   "ERROR the buffers of the request are too large");
    pool_used += (size + 7) / 8;
    return start;
}

/* All buffers go back together. */
static void give_back(void *buffer)
{
    (void)buffer;
    pool_used = 0;
}
#endif

static const uint8_t *rnd_of(const request_argument *request)
{
    return request[ARG_RND].bytes ? request[ARG_RND].bytes : DILITHIUM_DETERMINISTIC;
}

static request_argument receive_argument(void)
{
    request_argument next = {server_receive_word(), NULL, 0};

    server_require(next.kind <= KIND_OUTPUT, "ERROR unknown kind of argument");
    next.size = server_receive_word();
    if (next.kind != KIND_NUMBER) {
        server_require(server_receive_word() == 0, "ERROR this server takes no offsets");
        next.bytes = next.size > 0 ? take(next.size) : NULL;
        server_receive_string(next.bytes, next.size);
    }
    return next;
}

#define BUFFER(index) a[index].bytes, a[index].size

#if defined(LIBRARYSERVER_HOST) || defined(LIBRARYSERVER_SEEDS)
/* Moves the output's start past what it is given. */
static int append_to_output(void *user, const uint8_t *bytes, size_t length)
{
    request_argument *rest = user;

    server_require(length <= rest->size, "ERROR the sink got more than a signature");
    memcpy(rest->bytes, bytes, length);
    rest->bytes += length;
    rest->size -= length;
    return 0;
}

/* The calls that lead from a seed to the mu of a message or of a digest. */
static dilithium_status mu_from_seed(uint8_t *mu, const request_argument a[ARGUMENTS], void *memory,
                                     size_t size)
{
    const dilithium_algorithm algorithm = (int)a[ARG_ALGORITHM].size;
    const dilithium_hash hash = (int)a[ARG_HASH].size;
    uint8_t key_hash[DILITHIUM_KEY_HASH_BYTES];
    dilithium_mu_state state;
    dilithium_status status =
        dilithium_seed_public_key(algorithm, NULL, key_hash, a[ARG_KEY].bytes, memory, size);

    if (status != DILITHIUM_OK)
        return status;
    if (hash != 0)
        return dilithium_mu_of_digest(mu, algorithm, key_hash, hash, BUFFER(ARG_DATA),
                                      BUFFER(ARG_CONTEXT));
    status = dilithium_mu_init(&state, algorithm, key_hash, BUFFER(ARG_CONTEXT));
    if (status == DILITHIUM_OK)
        status = dilithium_mu_update(&state, BUFFER(ARG_DATA));
    return status == DILITHIUM_OK ? dilithium_mu_final(&state, mu) : status;
}

static dilithium_status sign_from_seed(const char *name, const request_argument a[ARGUMENTS],
                                       void *memory, size_t size)
{
    request_argument rest = a[ARG_RESULT];
    const dilithium_sink sink = {append_to_output, &rest};
    const bool is_mu_given = strstr(name, "_mu") != NULL;
    const uint8_t *rnd = rnd_of(a);
    uint8_t mu[DILITHIUM_MU_BYTES];
    dilithium_status status = is_mu_given ? DILITHIUM_OK : mu_from_seed(mu, a, memory, size);

    if (status != DILITHIUM_OK)
        return status;
    return dilithium_seed_sign((int)a[ARG_ALGORITHM].size, &sink, a[ARG_KEY].bytes,
                               is_mu_given ? a[ARG_DATA].bytes : mu, rnd, memory, size);
}
#endif

#ifdef LIBRARYSERVER_SEEDS
#define dispatch sign_from_seed
#else
static dilithium_status dispatch(const char *name, const request_argument a[ARGUMENTS],
                                 void *memory, size_t size)
{
    const dilithium_algorithm algorithm = (int)a[ARG_ALGORITHM].size;
    const dilithium_hash hash = (int)a[ARG_HASH].size;
    const dilithium_public_key pk = {algorithm, BUFFER(ARG_KEY), NULL, 0};
    const dilithium_secret_key sk = {algorithm, BUFFER(ARG_KEY), NULL, 0};
    const uint8_t *data = a[ARG_DATA].bytes, *rnd = rnd_of(a);

#ifdef LIBRARYSERVER_HOST
    if (strstr(name, "dilithium_seed_sign"))
        return sign_from_seed(name, a, memory, size);
#endif
    if (strcmp(name, "dilithium_keygen") == 0)
        return dilithium_keygen(algorithm, BUFFER(ARG_RESULT), BUFFER(ARG_KEY), data, memory, size);
    if (strcmp(name, "dilithium_sign") == 0)
        return dilithium_sign(BUFFER(ARG_RESULT), &sk, BUFFER(ARG_DATA), BUFFER(ARG_CONTEXT), rnd,
                              memory, size);
    if (strcmp(name, "dilithium_sign_digest") == 0)
        return dilithium_sign_digest(BUFFER(ARG_RESULT), &sk, hash, BUFFER(ARG_DATA),
                                     BUFFER(ARG_CONTEXT), rnd, memory, size);
    if (strcmp(name, "dilithium_sign_mu") == 0)
        return dilithium_sign_mu(BUFFER(ARG_RESULT), &sk, data, rnd, memory, size);
    if (strcmp(name, "dilithium_verify") == 0)
        return dilithium_verify(BUFFER(ARG_RESULT), &pk, BUFFER(ARG_DATA), BUFFER(ARG_CONTEXT),
                                memory, size);
    if (strcmp(name, "dilithium_verify_digest") == 0)
        return dilithium_verify_digest(BUFFER(ARG_RESULT), &pk, hash, BUFFER(ARG_DATA),
                                       BUFFER(ARG_CONTEXT), memory, size);
    server_require(strcmp(name, "dilithium_verify_mu") == 0,
                   "ERROR the server has no such function");
    return dilithium_verify_mu(BUFFER(ARG_RESULT), &pk, data, memory, size);
}
#endif

static size_t workspace_for(const char *name, dilithium_algorithm algorithm, int setting)
{
    if (strstr(name, "seed"))
        return DILITHIUM_SEED_WORKSPACE_BYTES(algorithm, setting);
    return strstr(name, "sign")     ? DILITHIUM_SIGN_WORKSPACE_BYTES(algorithm, setting)
           : strstr(name, "verify") ? DILITHIUM_VERIFY_WORKSPACE_BYTES(algorithm, setting)
                                    : DILITHIUM_KEYGEN_WORKSPACE_BYTES(algorithm, setting);
}

/* Returns false once the host has no more requests. */
static bool serve(void)
{
    char name[32] = "";
    request_argument a[ARGUMENTS];

    if (server_receive_string(name, sizeof name - 1) == 0)
        return false;
    server_require(server_receive_word() == 0, "ERROR the library draws no randomness");
    server_receive_word(); /* how that would fail */
    server_require(server_receive_word() == ARGUMENTS,
                   "ERROR the request has the wrong number of arguments");
    for (size_t i = 0; i < ARGUMENTS; i++)
        a[i] = receive_argument();

    size_t size = workspace_for(name, (int)a[ARG_ALGORITHM].size, setting_of(a));
    void *memory = take(size);
    dilithium_status status = dispatch(name, a, memory, size);

    for (size_t i = 0; i < ARGUMENTS; i++) {
        if (a[i].kind == KIND_OUTPUT)
            server_send_output(a[i].bytes, a[i].size);
        give_back(a[i].bytes);
    }
    give_back(memory);
    server_send_number("return", (uint32_t)status);
    return true;
}

int main(void)
{
    hal_setup(CLOCK_FAST);
    wire_begin();
    hal_send_str("algorithm any");
    while (serve())
        ;
    wire_end();
    return 0;
}
