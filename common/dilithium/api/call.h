/* What the functions of dilithium.h share: the checks of their arguments, which FIPS 204 section
 * 3.6.2 asks for, and what they leave behind.
 *
 * A function that takes a secret checks its arguments in a `prepare_` function. That frame is gone
 * before the work starts, so it adds nothing to the stack that the call takes. */
#ifndef DILITHIUM_API_CALL_H
#define DILITHIUM_API_CALL_H

#include "../mldsa/message.h"
#include "../mldsa/plan.h"
#include "wipe_traces.h"

/* With one algorithm and one setting, most of the work in this folder folds away once it is
 * inlined. In any other build it is smaller when it exists once. */
#if defined(DILITHIUM_ONLY_ALGORITHM) && defined(DILITHIUM_ONLY_SETTING)
#define INLINE_IF_ONE_SCHEME ALWAYS_INLINE
#else
#define INLINE_IF_ONE_SCHEME NEVER_INLINE
#endif

typedef struct {
    const uint8_t *bytes;
    size_t length;
} span;

/* A call's inputs. No output may overlap the first three: the key, its table, and the struct that
 * describes them. The others are hashed before any output is written, so an output may lie over
 * them. IN_OTHER is the seed, rnd, or a signature to be verified. */
enum { IN_KEY, IN_TABLE, IN_DESCRIPTION, IN_MESSAGE, IN_CONTEXT, IN_OTHER, ALL_INPUTS };
enum { LASTING_INPUTS = IN_MESSAGE };

/* The caller's description of a key is read once, into this, so that nobody can change its length
 * or its algorithm after they have been checked. */
typedef struct {
    span in[ALL_INPUTS];
    span workspace;
    dilithium_algorithm algorithm;
} call;

ALWAYS_INLINE span span_of(const void *bytes, size_t length)
{
    const span s = {(const uint8_t *)bytes, length};
    return s;
}

ALWAYS_INLINE void begin_call(call *c, void *workspace, size_t size)
{
    memset(c, 0, sizeof *c);
    c->workspace = span_of(workspace, size);
}

/* A buffer for a result, and the size that the caller gave for it. */
typedef struct {
    uint8_t *bytes;
    size_t size;
} output;

/* What a call with an encoded secret key needs once its arguments have been checked. */
typedef struct {
    output result;
    const uint8_t *sk;
    size_t used;
} key_job;

/* ---- Pointers. ---- */

ALWAYS_INLINE bool is_null(const void *pointer)
{
    return CHECKS_POINTERS && pointer == NULL;
}

/* An empty input may be NULL. */
ALWAYS_INLINE bool is_missing(span s)
{
    return is_null(s.bytes) && s.length > 0;
}

/* Whether a buffer shares a byte with any of `count` others. Pointers into different objects can be
 * compared only as numbers. */
NEVER_INLINE bool shares_bytes(const void *bytes, size_t length, const span *others, unsigned count)
{
    for (; count > 0 && length > 0; count--, others++) {
        uintptr_t distance = address_of(others->bytes) - address_of(bytes);
        if (others->bytes != NULL && others->length > 0 &&
            (distance < length || 0 - distance < others->length))
            return true;
    }
    return false;
}

ALWAYS_INLINE bool overlaps(const void *bytes, size_t length, const span *others, unsigned count)
{
    return CHECKS_POINTERS && shares_bytes(bytes, length, others, count);
}

/* Whether `length` bytes can be written to an output. */
INLINE_IF_ONE_SCHEME bool is_usable(const call *c, const output *out, size_t length)
{
    return !is_null(out->bytes) && out->size >= length &&
           !overlaps(out->bytes, length, c->in, LASTING_INPUTS) &&
           !overlaps(out->bytes, length, &c->workspace, 1);
}

/* ---- Keys and messages. ---- */

/* Whether it is a parameter set of FIPS 204 that this build has. */
ALWAYS_INLINE bool is_ml_dsa(dilithium_algorithm algorithm)
{
    const parameters *p = parameters_of(algorithm);
    return p != NULL && p->fips;
}

INLINE_IF_ONE_SCHEME dilithium_status check_key(const call *c, bool is_secret)
{
    const parameters *p = parameters_of(c->algorithm);
    if (is_null(c->in[IN_KEY].bytes))
        return DILITHIUM_ERROR_ARGUMENT;
    if (p == NULL)
        return DILITHIUM_ERROR_ALGORITHM;
    size_t length = is_secret ? sk_bytes(p) : pk_bytes(p);
    return c->in[IN_KEY].length == length ? DILITHIUM_OK : DILITHIUM_ERROR_KEY;
}

/* The two kinds of key are different types with the same members, so each has its own reader. */

ALWAYS_INLINE dilithium_status read_secret_key(call *c, const dilithium_secret_key *key)
{
    if (key == NULL)
        return DILITHIUM_ERROR_ARGUMENT;
    c->algorithm = key->algorithm;
    c->in[IN_KEY] = span_of(key->bytes, key->length);
    c->in[IN_TABLE] = span_of(key->table, key->table_length);
    c->in[IN_DESCRIPTION] = span_of(key, sizeof *key);
    return check_key(c, true);
}

ALWAYS_INLINE dilithium_status read_public_key(call *c, const dilithium_public_key *key)
{
    if (key == NULL)
        return DILITHIUM_ERROR_ARGUMENT;
    c->algorithm = key->algorithm;
    c->in[IN_KEY] = span_of(key->bytes, key->length);
    c->in[IN_TABLE] = span_of(key->table, key->table_length);
    c->in[IN_DESCRIPTION] = span_of(key, sizeof *key);
    return check_key(c, false);
}

/* A build without tables ignores one, which changes the speed and not the result. */
ALWAYS_INLINE bool has_table(const call *c)
{
    return HAS_TABLE && (c->in[IN_TABLE].bytes != NULL || c->in[IN_TABLE].length > 0);
}

/* What IN_MESSAGE is: the message itself, which is PURE; a digest by some dilithium_hash; or mu. */
enum { UNKNOWN_HASH = -1, AS_MU = -2 };

ALWAYS_INLINE int as_digest(dilithium_hash hash)
{
    return hash >= DILITHIUM_SHA2_256 && hash <= DILITHIUM_SHAKE_256 ? hash : UNKNOWN_HASH;
}

INLINE_IF_ONE_SCHEME dilithium_status check_message(const call *c, const parameters *p, int form)
{
    /* The length of each digest, in the order of the constants of dilithium_hash. */
    static const uint8_t digest_bytes[] = {32, 48, 64, 28, 28, 32, 28, 32, 48, 64, 32, 64};
    FIX_PARAMETERS(p);
    if (is_missing(c->in[IN_MESSAGE]) || is_missing(c->in[IN_CONTEXT]))
        return DILITHIUM_ERROR_ARGUMENT;
    /* Line 1 of algorithms 2 to 5. Round 3.1 has neither contexts nor digests. */
    if (c->in[IN_CONTEXT].length > (p->fips ? (unsigned)MAX_CONTEXT_BYTES : 0u))
        return DILITHIUM_ERROR_CONTEXT;
    if (form == PURE || form == AS_MU)
        return DILITHIUM_OK;
    if (!p->fips)
        return DILITHIUM_ERROR_ALGORITHM;
    return form != UNKNOWN_HASH && c->in[IN_MESSAGE].length == digest_bytes[form - 1]
               ? DILITHIUM_OK
               : DILITHIUM_ERROR_ARGUMENT;
}

/* Writes mu = H(tr | M', 64) for a message or a digest that has been checked. mu may be tr. */
ALWAYS_INLINE void hash_message(const call *c, const parameters *p, dilithium_status *status,
                                shake_state *hash, uint8_t *mu, const uint8_t *tr, int form)
{
    start_mu(p, hash, tr, form, c->in[IN_CONTEXT].bytes, c->in[IN_CONTEXT].length);
    absorb_long(status, hash, c->in[IN_MESSAGE].bytes, c->in[IN_MESSAGE].length);
    finish_hash(status, hash, mu, MU_BYTES);
}

/* ---- The workspace. ---- */

INLINE_IF_ONE_SCHEME dilithium_status check_workspace(const call *c, size_t least)
{
    const span w = c->workspace;
    if (w.bytes == NULL || address_of(w.bytes) % 8 != 0 || w.length < least)
        return DILITHIUM_ERROR_WORKSPACE;
    return overlaps(w.bytes, w.length, c->in, ALL_INPUTS) ? DILITHIUM_ERROR_ARGUMENT : DILITHIUM_OK;
}

/* Zeroes the struct at the start of a workspace that has been checked, up to its operation's poly.
 * Returns the room after it. A build of one setting uses no more than `least` in all. */
ALWAYS_INLINE room begin_operation(const call *c, void *workspace, operation *op, size_t least)
{
    const uint8_t *start = (const uint8_t *)workspace;
    size_t size = MAY_BE_ANY_SIZE ? c->workspace.length / 8 * 8 : least;
    clear_words(workspace, (size_t)((const uint8_t *)op->poly - start));
    op->p = parameters_of(c->algorithm);
    const room r = {(uint8_t *)(op + 1), size - (size_t)((const uint8_t *)(op + 1) - start)};
    return r;
}

/* How much of the workspace the struct and the plan use. */
ALWAYS_INLINE size_t bytes_used(const void *workspace, const room *r)
{
    return (size_t)(r->next - (const uint8_t *)workspace);
}

/* ---- The end of a call. ---- */

/* If an input lies in an output, a second try after an error must not find zeros there. So this
 * sets the size to 0, and wipe_output then zeroes only the bytes that the call has written. */
ALWAYS_INLINE void spare_inputs(const call *c, output *out)
{
    if (is_null(out->bytes) || overlaps(out->bytes, out->size, c->in, ALL_INPUTS))
        out->size = 0;
}

INLINE_IF_ONE_SCHEME void wipe_output(const output *out, size_t written)
{
    size_t length = out->size > written ? out->size : written;
    if (length > 0)
        wipe(out->bytes, length);
}

/* Both at once, for a call that has written nothing. */
INLINE_IF_ONE_SCHEME void wipe_unwritten(const call *c, void *bytes, size_t size)
{
    output out = {(uint8_t *)bytes, size};
    spare_inputs(c, &out);
    wipe_output(&out, 0);
}

/* Ends a call that took a secret. It must be inlined, because wipe_traces reaches only the frames
 * below that of its own caller. */
ALWAYS_INLINE void wipe_workspace_and_traces(void *workspace, size_t used)
{
    if (used > 0)
        clear_words(workspace, used);
    wipe_traces();
}

#endif
