/* The checks of pointers and keys that the functions of dilithium.h share. FIPS 204 section 3.6.2
 * asks for the checks of length. */
#ifndef DILITHIUM_API_ARGUMENTS_H
#define DILITHIUM_API_ARGUMENTS_H

#include "../mldsa/encodings.h"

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

INLINE_IF_ONE_SCHEME dilithium_status check_secret_key(const dilithium_secret_key *key)
{
    if (key == NULL || is_null(key->bytes))
        return DILITHIUM_ERROR_ARGUMENT;
    const parameters *p = parameters_of(key->algorithm);
    if (p == NULL)
        return DILITHIUM_ERROR_ALGORITHM;
    return key->length == sk_bytes(p) ? DILITHIUM_OK : DILITHIUM_ERROR_KEY;
}

INLINE_IF_ONE_SCHEME dilithium_status check_public_key(const dilithium_public_key *key)
{
    if (key == NULL || is_null(key->bytes))
        return DILITHIUM_ERROR_ARGUMENT;
    const parameters *p = parameters_of(key->algorithm);
    if (p == NULL)
        return DILITHIUM_ERROR_ALGORITHM;
    return key->length == pk_bytes(p) ? DILITHIUM_OK : DILITHIUM_ERROR_KEY;
}

#endif
