/* The scheme under test, under names that do not depend on its namespace. */
#ifndef SCHEME_H
#define SCHEME_H

#include "hal.h"
#include "randombytes.h"

/* An api.h may declare randombytes with NIST's types, which must not meet our declaration. */
#pragma push_macro("randombytes")
#undef randombytes
#include "api.h"
#pragma pop_macro("randombytes")

/* What a scheme's assert calls. The C library's own needs a heap and files. */
void __assert_func(const char *file, int line, const char *function, const char *condition);
void __assert_func(const char *file, int line, const char *function, const char *condition)
{
    (void)line;
    (void)function;
    (void)condition;
    hal_send_str("ERROR An assertion failed, in this file:");
    hal_send_str(file);
    __builtin_trap();
}

#ifdef OTHER_ALGORITHM
/* GCC's form of a printf of one plain line. The line is dropped: the host would misread it. */
int puts(const char *line);
__attribute__((weak)) int puts(const char *line)
{
    (void)line;
    return 0;
}
#endif

/* An empty namespace pastes nothing, so api.h may then define these names as any expression. */
#define PASTE_TOKENS(prefix, name) prefix##name
#define PASTE(prefix, name) PASTE_TOKENS(prefix, name)
#define NAMESPACED(name) PASTE(MUPQ_NAMESPACE, name)

#define SCHEME_PK_BYTES NAMESPACED(CRYPTO_PUBLICKEYBYTES)
#define SCHEME_SK_BYTES NAMESPACED(CRYPTO_SECRETKEYBYTES)
#define SCHEME_SIG_BYTES NAMESPACED(CRYPTO_BYTES)

#define scheme_keypair NAMESPACED(crypto_sign_keypair)
#define scheme_open NAMESPACED(crypto_sign_open)

#ifndef BENCHMARK_TABLE_ENTRIES
#define scheme_sign NAMESPACED(crypto_sign)
#define scheme_prepare(pk) 0
#else
/* benchmarks.py --table: signing takes A from a table, which is made outside the measurement. */
#include <string.h>

static uint8_t matrix_table[CRYPTO_TABLE_BYTES(BENCHMARK_TABLE_ENTRIES < CRYPTO_TABLE_MAX_ENTRIES
                                                   ? BENCHMARK_TABLE_ENTRIES
                                                   : CRYPTO_TABLE_MAX_ENTRIES)];

#define scheme_prepare(pk) crypto_sign_expand_table(matrix_table, sizeof matrix_table, pk)

static inline int scheme_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen,
                              const uint8_t *sk)
{
    memmove(sm + CRYPTO_BYTES, m, mlen);
    int status = crypto_sign_signature_table(sm, smlen, sm + CRYPTO_BYTES, mlen, NULL, 0, sk,
                                             matrix_table, sizeof matrix_table);
    *smlen += mlen;
    return status;
}
#endif

#endif
