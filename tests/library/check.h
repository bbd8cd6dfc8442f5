/* What the C tests of the library share. Every buffer is an allocation of its exact size, so that
 * AddressSanitizer sees an access beyond it; none is freed, since each test is a short process. */
#ifndef CHECK_H
#define CHECK_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "dilithium.h"

#define FILL 0xA5
#define COUNT(array) (sizeof(array) / sizeof *(array))
#define ALL(b) (b).bytes, (b).size
#define NONE NULL, 0

#define CHECK(condition) \
    ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), exit(1)))
#define OK(call) CHECK((call) == DILITHIUM_OK)

typedef struct {
    uint8_t *bytes;
    size_t size;
} buffer;

static inline buffer filled(size_t size)
{
    buffer b = {malloc(size), size};
    memset(b.bytes, FILL, size);
    return b;
}

static inline buffer counting(size_t size, unsigned first)
{
    buffer b = filled(size);
    for (size_t i = 0; i < size; i++)
        b.bytes[i] = (uint8_t)(first + i);
    return b;
}

/* A copy that starts so many bytes after an aligned address. */
static inline buffer at_offset(buffer b, size_t offset)
{
    buffer moved = {filled(b.size + offset).bytes + offset, b.size};
    memcpy(moved.bytes, ALL(b));
    return moved;
}

static inline bool is_all(const uint8_t *bytes, size_t size, uint8_t value)
{
    return size == 0 || (bytes[0] == value && memcmp(bytes, bytes + 1, size - 1) == 0);
}

/* Whether a call has zeroed the start of a filled workspace, and has left the rest alone. */
static inline bool is_wiped_as_far_as_used(buffer workspace)
{
    size_t used = 0;
    while (used < workspace.size && workspace.bytes[used] == 0)
        used++;
    return used >= DILITHIUM_OPERATION_ &&
           is_all(workspace.bytes + used, workspace.size - used, FILL);
}

static inline bool same(buffer a, buffer b)
{
    return a.size == b.size && memcmp(a.bytes, b.bytes, a.size) == 0;
}

/* One algorithm in one setting: workspaces, keys, and the deterministic signature of a message. */
typedef struct {
    dilithium_algorithm algorithm;
    int setting;
    buffer to_generate, to_sign, to_sign_checked, to_verify, seed, pk, sk, message, context,
        signature;
    dilithium_public_key public_key;
    dilithium_secret_key secret_key;
} fixture;

/* Each number gives another key and another message. */
static inline fixture fixture_from(dilithium_algorithm algorithm, int setting, unsigned number)
{
    fixture f = {
        .algorithm = algorithm,
        .setting = setting,
        .to_generate = filled(DILITHIUM_KEYGEN_WORKSPACE_BYTES(algorithm, setting)),
        .to_sign = filled(DILITHIUM_SIGN_WORKSPACE_BYTES(algorithm, setting)),
        .to_sign_checked = filled(DILITHIUM_SIGN_CHECKED_WORKSPACE_BYTES(algorithm, setting)),
        .to_verify = filled(DILITHIUM_VERIFY_WORKSPACE_BYTES(algorithm, setting)),
        .seed = counting(DILITHIUM_SEED_BYTES, number),
        .pk = filled(DILITHIUM_PUBLIC_KEY_BYTES(algorithm)),
        .sk = filled(DILITHIUM_SECRET_KEY_BYTES(algorithm)),
        .message = counting(300, number + 1),
        .context = counting(algorithm > DILITHIUM_ROUND3_5 ? 7 : 0, 2),
        .signature = filled(DILITHIUM_SIGNATURE_BYTES(algorithm)),
    };
    f.public_key = (dilithium_public_key){algorithm, ALL(f.pk), NONE};
    f.secret_key = (dilithium_secret_key){algorithm, ALL(f.sk), NONE};
    OK(dilithium_keygen(algorithm, ALL(f.pk), ALL(f.sk), f.seed.bytes, ALL(f.to_generate)));
    OK(dilithium_sign(ALL(f.signature), &f.secret_key, ALL(f.message), ALL(f.context),
                      DILITHIUM_DETERMINISTIC, ALL(f.to_sign)));
    return f;
}

static inline fixture fixture_of(dilithium_algorithm algorithm, int setting)
{
    return fixture_from(algorithm, setting, 0);
}

static inline buffer public_table_of(const fixture *f)
{
    buffer table = filled(DILITHIUM_PUBLIC_TABLE_BYTES(f->algorithm));
    OK(dilithium_public_table_expand(ALL(table), &f->public_key, ALL(f->to_generate)));
    return table;
}

static inline buffer mu_of(const fixture *f)
{
    buffer mu = filled(DILITHIUM_MU_BYTES);
    dilithium_mu_state state;
    OK(dilithium_mu_init_signer(&state, &f->secret_key, ALL(f->context)));
    OK(dilithium_mu_update(&state, ALL(f->message)));
    OK(dilithium_mu_final(&state, mu.bytes));
    return mu;
}

typedef struct {
    const char *name;
    void (*test)(void);
} promise;

/* Runs the test of that name, and returns the program's exit status. */
static inline int keep_promise(const char *name, const promise *promises, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(name, promises[i].name) == 0) {
            promises[i].test();
            return 0;
        }
    return 2;
}

#endif
