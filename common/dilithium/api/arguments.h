/* The checks of pointers and keys that the functions of dilithium.h share. FIPS 204 section 3.6.2
 * asks for the checks of length. */
#ifndef DILITHIUM_API_ARGUMENTS_H
#define DILITHIUM_API_ARGUMENTS_H

#include "../mldsa/encodings.h"
#include "overlap.h"

/* With one algorithm and one setting, most of the work in this folder folds away once it is
 * inlined. In any other build it is smaller when it exists once. */
#if defined(DILITHIUM_ONLY_ALGORITHM) && defined(DILITHIUM_ONLY_SETTING)
#define INLINE_IF_ONE_SCHEME ALWAYS_INLINE
#else
#define INLINE_IF_ONE_SCHEME NEVER_INLINE
#endif

ALWAYS_INLINE bool is_null(const void *pointer)
{
    return CHECKS_POINTERS && pointer == NULL;
}

/* An empty input may be NULL. */
ALWAYS_INLINE bool is_missing(const void *bytes, size_t length)
{
    return is_null(bytes) && length > 0;
}

/* Whether it is a parameter set of FIPS 204 that this build has. */
ALWAYS_INLINE bool is_ml_dsa(dilithium_algorithm algorithm)
{
    const parameters *p = parameters_of(algorithm);
    return p != NULL && p->fips;
}

/* A key whose description has been checked. The caller's struct is read once, into this, so that
 * nobody can change its length or its algorithm after the check. */
typedef struct {
    dilithium_algorithm algorithm;
    const uint8_t *bytes;
    size_t length;
    const uint8_t *table;
    size_t table_length;
} checked_key;

typedef enum { PUBLIC_KEY, SECRET_KEY, HASH_OF_KEY } key_kind;

INLINE_IF_ONE_SCHEME dilithium_status check_key(const checked_key *key, key_kind kind)
{
    if (is_null(key->bytes))
        return DILITHIUM_ERROR_ARGUMENT;
    const parameters *p = parameters_of(key->algorithm);
    if (p == NULL)
        return DILITHIUM_ERROR_ALGORITHM;
    size_t length = kind == SECRET_KEY ? sk_bytes(p) : pk_bytes(p);
    return key->length == length ? DILITHIUM_OK : DILITHIUM_ERROR_KEY;
}

ALWAYS_INLINE dilithium_status read_secret_key(checked_key *key, const dilithium_secret_key *given)
{
    if (given == NULL)
        return DILITHIUM_ERROR_ARGUMENT;
    const checked_key copy = {given->algorithm, given->bytes, given->length, given->table,
                              given->table_length};
    *key = copy;
    return check_key(key, SECRET_KEY);
}

ALWAYS_INLINE dilithium_status read_public_key(checked_key *key, const dilithium_public_key *given)
{
    if (given == NULL)
        return DILITHIUM_ERROR_ARGUMENT;
    const checked_key copy = {given->algorithm, given->bytes, given->length, given->table,
                              given->table_length};
    *key = copy;
    return check_key(key, PUBLIC_KEY);
}

/* A build without tables ignores one, which changes the speed and not the result. */
ALWAYS_INLINE bool has_table(const checked_key *key)
{
    return HAS_TABLE && (key->table != NULL || key->table_length > 0);
}

/* Whether an output would overwrite part of the key or of its table. */
INLINE_IF_ONE_SCHEME bool overlaps_key(const void *output, size_t length, const checked_key *key)
{
    return overlap(output, length, key->bytes, key->length) ||
           (HAS_TABLE && overlap(output, length, key->table, key->table_length));
}

#endif
