/* Calls the pqm4 API as the host asks, with scripted randomness and guarded buffers, so that one
 * image runs any number of vectors. dilithium_lowmem/vectors/protocol.py is the other end.
 *
 * Input is binary: a word is 32 bits, little-endian; a string is a word of length, then the bytes.
 *   request   string function (an empty one ends the run), string random, word random_failure,
 *             word count, that many arguments
 *   argument  NUMBER value | INPUT size offset string | OUTPUT size offset string | SAME_AS index
 * A buffer starts at `offset` modulo 8 and holds the string, then FILL. The size_t * of a function
 * is not among its arguments.
 *
 * Output is lines between pqm4's markers; every number is 8 hex digits.
 *   algorithm NAME PK SK SIG   once: CRYPTO_ALGNAME and the three sizes
 *   draw SIZE                  randombytes was called
 *   output                     opens each OUTPUT in turn; lines of `data HEX` give all of it
 *   damaged INDEX              that buffer's guards changed, or it did and is an INPUT
 *   length VALUE               the function stored this through its size_t *
 *   return STATUS              ends the reply
 */
#include <stdbool.h>
#include <string.h>

#include "hal.h"
#include "randombytes.h"
#include "scheme.h"
#include "server.h"
#include "wire.h"

/* Guards show stray writes everywhere; on the host, AddressSanitizer shows stray reads too. */
#ifdef VECTORSERVER_ASAN
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#endif

/* pqm4's api.h has no macro for the version, but no secret key size occurs in both. */
#define HAS_CONTEXT (SCHEME_SK_BYTES == 2560 || SCHEME_SK_BYTES == 4032 || SCHEME_SK_BYTES == 4896)

/* Holds ML-DSA-87's secret key and signature with ACVP's longest message (8 KiB) and a context. */
#define ARENA_BYTES (20 * 1024)
#define GUARD_BYTES 64
#define ALIGNMENT 8
#define FILL 0xA5
#define MAX_ARGUMENTS 8
#define GREETING "algorithm " NAMESPACED(CRYPTO_ALGNAME)
#define LENGTH_UNSET ((size_t)0xA5A5A5A5u)

typedef struct {
    uint32_t kind;
    uint8_t *bytes;
    size_t size; /* or the value of a KIND_NUMBER */
    uint32_t checksum;
} argument;

static uint8_t arena[ARENA_BYTES] __attribute__((aligned(ALIGNMENT)));

static struct {
    uint8_t bytes[64];
    size_t size, used;
    int failure;
} script;

/* A failure still fills the output, as a generator may that breaks down half-way. */
int randombytes(uint8_t *output, size_t length)
{
    server_send_number("draw", length);
    if (length > script.size - script.used) {
        memset(output, 0x3C, length);
        return script.failure;
    }
    memcpy(output, script.bytes + script.used, length);
    script.used += length;
    return 0;
}

/* FNV-1a, under which a change of any one byte shows. */
static uint32_t checksum(const argument *buffer)
{
    uint32_t hash = 2166136261u;

    for (size_t i = 0; i < buffer->size; i++)
        hash = (hash ^ buffer->bytes[i]) * 16777619u;
    return hash;
}

/* Places a buffer, with a guard on each side, after the first `used` bytes of the arena.
 * Returns the new count. */
static size_t receive_buffer(argument *buffer, size_t used)
{
    buffer->size = server_receive_word();
    size_t offset = server_receive_word() % ALIGNMENT;
    size_t start = (used + GUARD_BYTES + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT + offset;
    size_t end = start + buffer->size + GUARD_BYTES;

    server_require(buffer->size <= ARENA_BYTES && end <= ARENA_BYTES,
                   "ERROR the buffers of the request exceed 20 KiB");
    memset(arena + used, FILL, end - used);
    buffer->bytes = arena + start;
    server_receive_string(buffer->bytes, buffer->size);
    buffer->checksum = checksum(buffer);
    return end;
}

static void receive_arguments(argument arguments[MAX_ARGUMENTS])
{
    size_t count = server_receive_word(), used = 0;

    server_require(count <= MAX_ARGUMENTS, "ERROR the request has too many arguments");
    for (size_t i = 0; i < count; i++) {
        argument *next = &arguments[i];

        next->kind = server_receive_word();
        if (next->kind == KIND_NUMBER) {
            next->size = server_receive_word();
        } else if (next->kind == KIND_SAME_AS) {
            size_t index = server_receive_word();
            server_require(index < i, "ERROR the request refers to a later argument");
            next->bytes = arguments[index].bytes;
        } else {
            server_require(next->kind == KIND_INPUT || next->kind == KIND_OUTPUT,
                           "ERROR unknown kind of argument");
            used = receive_buffer(next, used);
        }
    }
}

static bool is_buffer(const argument *a)
{
    return a->kind == KIND_INPUT || a->kind == KIND_OUTPUT;
}

static bool is_damaged(const argument *buffer)
{
    const uint8_t *before = buffer->bytes - GUARD_BYTES, *after = buffer->bytes + buffer->size;

    for (size_t i = 0; i < GUARD_BYTES; i++)
        if (before[i] != FILL || after[i] != FILL)
            return true;
    return buffer->kind == KIND_INPUT && checksum(buffer) != buffer->checksum;
}

static int call(const char *name, const argument a[MAX_ARGUMENTS], size_t *length)
{
    if (strcmp(name, "crypto_sign_keypair") == 0)
        return scheme_keypair(a[0].bytes, a[1].bytes);
    if (strcmp(name, "crypto_sign") == 0)
        return scheme_sign(a[0].bytes, length, a[1].bytes, a[2].size, a[3].bytes);
    if (strcmp(name, "crypto_sign_open") == 0)
        return scheme_open(a[0].bytes, length, a[1].bytes, a[2].size, a[3].bytes);
    if (strcmp(name, "crypto_sign_signature") == 0)
        return NAMESPACED(crypto_sign_signature)(a[0].bytes, length, a[1].bytes, a[2].size,
                                                 a[3].bytes);
    if (strcmp(name, "crypto_sign_verify") == 0)
        return NAMESPACED(crypto_sign_verify)(a[0].bytes, a[1].size, a[2].bytes, a[3].size,
                                              a[4].bytes);
#if HAS_CONTEXT
    if (strcmp(name, "crypto_sign_ctx") == 0)
        return NAMESPACED(crypto_sign_ctx)(a[0].bytes, length, a[1].bytes, a[2].size, a[3].bytes,
                                           a[4].size, a[5].bytes);
    if (strcmp(name, "crypto_sign_open_ctx") == 0)
        return NAMESPACED(crypto_sign_open_ctx)(a[0].bytes, length, a[1].bytes, a[2].size,
                                                a[3].bytes, a[4].size, a[5].bytes);
    if (strcmp(name, "crypto_sign_signature_ctx") == 0)
        return NAMESPACED(crypto_sign_signature_ctx)(a[0].bytes, length, a[1].bytes, a[2].size,
                                                     a[3].bytes, a[4].size, a[5].bytes);
    if (strcmp(name, "crypto_sign_verify_ctx") == 0)
        return NAMESPACED(crypto_sign_verify_ctx)(a[0].bytes, a[1].size, a[2].bytes, a[3].size,
                                                  a[4].bytes, a[5].size, a[6].bytes);
#endif
    server_require(false, "ERROR the implementation has no such function");
    return -1;
}

/* Returns false once the host has no more requests. */
static bool serve(void)
{
    char name[48] = "";
    argument arguments[MAX_ARGUMENTS] = {0};
    size_t length = LENGTH_UNSET;

    if (server_receive_string(name, sizeof name - 1) == 0)
        return false;
    script.size = server_receive_string(script.bytes, sizeof script.bytes);
    script.used = 0;
    script.failure = (int32_t)server_receive_word();
    receive_arguments(arguments);

    ASAN_POISON_MEMORY_REGION(arena, sizeof arena);
    for (size_t i = 0; i < MAX_ARGUMENTS; i++)
        if (is_buffer(&arguments[i]))
            ASAN_UNPOISON_MEMORY_REGION(arguments[i].bytes, arguments[i].size);
    int status = call(name, arguments, &length);
    ASAN_UNPOISON_MEMORY_REGION(arena, sizeof arena);

    for (size_t i = 0; i < MAX_ARGUMENTS; i++) {
        if (arguments[i].kind == KIND_OUTPUT)
            server_send_output(arguments[i].bytes, arguments[i].size);
        if (is_buffer(&arguments[i]) && is_damaged(&arguments[i]))
            server_send_number("damaged", i);
    }
    if (length != LENGTH_UNSET)
        server_send_number("length", length);
    server_send_number("return", (uint32_t)status);
    return true;
}

int main(void)
{
    char greeting[sizeof GREETING + 3 * SERVER_NUMBER_CHARACTERS] = GREETING;

    hal_setup(CLOCK_FAST);
    wire_begin();
    server_append_number(greeting, SCHEME_PK_BYTES);
    server_append_number(greeting, SCHEME_SK_BYTES);
    server_append_number(greeting, SCHEME_SIG_BYTES);
    hal_send_str(greeting);
    while (serve())
        ;
    wire_end();
    return 0;
}
