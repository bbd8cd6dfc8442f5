/* The workspace, and how operations begin and end in it.
 *
 *   | struct ds2_workspace | 2k rows of 768 bytes |
 *
 *   op.xof   The only sponge. Between calls it holds the hash of what is arriving in pieces.
 *   op.poly  The one polynomial at 32 bits. Between the rounds of key generation it holds the other
 *            parties' hashes.
 *   rows     committing:      | top k rows of the commitment | bottom k |, then packed in place
 *            responding:      | the response ...                   | y, 1024 bytes |
 *            key generation:  | own t, packed; later the public key | the sum of all t |
 *            verifying:       | the public key, until r is due      | bottom k | */
#ifndef DS2_STATE_H
#define DS2_STATE_H

#include "sets.h"

/* A share answers only in SIGN_COMMITTED, which no flipped bit makes of another value. */
typedef enum {
    IDLE,
    KEYGEN,
    SIGN_MESSAGE,
    SIGN_READY, /* mu is known, and no session is open */
    VERIFY_KEY,
    VERIFY_MESSAGE,
    VERIFY_SIGNATURE,
    SIGN_COMMITTED = 0x5A
} phase;

enum {
    BUFFER_BYTES = SHAKE128,
    SHARE_PUBLIC_BYTES = 8 + DS2_SEED_BYTES + DS2_HASH_BYTES,
    MASK_SEED_BYTES = 64
};

/* All that is secret between commitment and response. */
typedef struct {
    uint8_t y_seed[MASK_SEED_BYTES];
    uint8_t r_seed[DS2_SEED_BYTES];
} session;

struct ds2_workspace {
    uint16_t capacity; /* the only field that outlives an operation */
    uint16_t culprits;
    uint16_t output_at, output_length;
    uint16_t taken; /* bytes so far of the value that is arriving in pieces */
    uint8_t phase, refusal;
    uint8_t set, parties, party;
    uint8_t round, sender; /* whose value key generation expects */
    uint64_t z_norm;       /* squared, of the signature so far */

    uint8_t matrix_seed[DS2_SEED_BYTES]; /* of the matrix in hand: rho for A, kappa for K */
    uint8_t mu[DS2_HASH_BYTES];
    challenge c;
    union {
        struct {
            uint8_t rho_part[DS2_SEED_BYTES], xi[DS2_SEED_BYTES];
            uint8_t sent[DS2_HASH_BYTES];
        } keygen;
        struct {
            uint8_t signer[SHARE_PUBLIC_BYTES];
            session open;
        } sign;
        uint8_t r_seeds[DS2_MAX_PARTIES * DS2_SEED_BYTES]; /* of the signature */
    } held;

    /* The core's functions work in this. Its status stays DILITHIUM_OK, since DS2's Keccak cannot
     * fail. From op.poly up to the rows is scratch. */
    operation op;
    uint8_t buffer[BUFFER_BYTES]; /* a stream's next bytes, a digest, or a few packed values */
    union {
        uint8_t s_seed[RHO_PRIME_BYTES];
        uint8_t ctilde[MAX_CTILDE_BYTES];
    } last;
    poly24 rows[];
};

enum { SCRATCH_AT = offsetof(ds2_workspace, op.poly), ROWS_AT = offsetof(ds2_workspace, rows) };

#define FITS(set, k) (ROWS_AT + 2 * (k) * sizeof(poly24) <= DS2_WORKSPACE_BYTES(set))
STATIC_ASSERT(sizes_are_as_published, FITS(44, 4) && FITS(65, 6) && FITS(87, 8));
STATIC_ASSERT(scratch_is_whole_words, SCRATCH_AT % 8 == 0 && ROWS_AT % 8 == 0);

ALWAYS_INLINE uint8_t *row_bytes(ds2_workspace *ws)
{
    return (uint8_t *)ws->rows;
}

ALWAYS_INLINE void clear_poly(ds2_workspace *ws)
{
    clear_words(ws->op.poly, sizeof ws->op.poly);
}

ALWAYS_INLINE void clear_rows(ds2_workspace *ws, unsigned first, unsigned count)
{
    clear_words(ws->rows + first, count * sizeof(poly24));
}

ALWAYS_INLINE void clear_scratch(ds2_workspace *ws)
{
    clear_words((uint8_t *)ws + SCRATCH_AT, ROWS_AT - SCRATCH_AT);
}

/* Makes bytes of the workspace the output. Each caller says why they may be sent. */
ALWAYS_INLINE void publish(ds2_workspace *ws, const uint8_t *bytes, size_t length)
{
    ws->output_at = (uint16_t)(bytes - (const uint8_t *)ws);
    ws->output_length = (uint16_t)length;
}

NEVER_INLINE void end_operation(ds2_workspace *ws)
{
    uint16_t capacity = ws->capacity;
    clear_words(ws, capacity);
    ws->capacity = capacity;
}

NEVER_INLINE MUST_CHECK ds2_status choose_set(ds2_workspace *ws, unsigned set)
{
    if (!is_set(set))
        return DS2_ERROR_ARGUMENT;
    if (ws->capacity < DS2_WORKSPACE_BYTES(set))
        return DS2_ERROR_WORKSPACE;
    ws->set = (uint8_t)set;
    ws->op.p = ring_of(set);
    return DS2_OK;
}

ALWAYS_INLINE MUST_CHECK ds2_status begin_operation(ds2_workspace *ws, unsigned set)
{
    end_operation(ws);
    return choose_set(ws, set);
}

ALWAYS_INLINE uint16_t party_bit(unsigned party)
{
    return (uint16_t)(1u << (party - 1));
}

ALWAYS_INLINE ds2_status blame(ds2_workspace *ws, unsigned party, ds2_status error)
{
    ws->culprits = party_bit(party);
    return error;
}

/* A step has returned `status`. After an error, only its explanation is left. */
NEVER_INLINE ds2_status settle(ds2_workspace *ws, ds2_status status)
{
    if (status < DS2_OK && ws != NULL) {
        uint16_t culprits = ws->culprits;
        uint8_t refusal = ws->refusal;
        end_operation(ws);
        ws->culprits = culprits;
        ws->refusal = refusal;
    }
    return status;
}

/* Whether a step can run. It starts with nobody blamed. */
ALWAYS_INLINE bool enter(ds2_workspace *ws)
{
    if (ws == NULL)
        return false;
    ws->culprits = 0;
    ws->refusal = DS2_NOT_REFUSED;
    return true;
}

/* wipe_traces() reaches the frames below its caller's, so this has no frame of its own. */
ALWAYS_INLINE ds2_status leave_no_trace(ds2_status status)
{
    wipe_traces();
    return status;
}

/* The body of an entry point, around a call of a NEVER_INLINE. */
#define PUBLIC_STEP(ws, call) settle(ws, enter(ws) ? (call) : DS2_ERROR_ARGUMENT)
#define SECRET_STEP(ws, call) leave_no_trace(PUBLIC_STEP(ws, call))

/* Bytes that the caller has given. */
typedef struct {
    const uint8_t *next;
    size_t left;
} input;

ALWAYS_INLINE bool is_absent(const void *bytes, size_t length)
{
    return bytes == NULL && length > 0;
}

/* Whether a secret argument is there, and clear of the workspace. Inside it, a seed would be wiped
 * before it was read, and a share after it was written. */
ALWAYS_INLINE bool is_outside(const ds2_workspace *ws, const void *bytes, size_t length)
{
    return bytes != NULL && (uintptr_t)bytes - (uintptr_t)ws >= ws->capacity &&
           (uintptr_t)ws - (uintptr_t)bytes >= length;
}

/* Moves input to `to`, which already holds `have` of its `want` bytes, and counts it as taken.
 * Returns whether `to` is now full. Requires in->left > 0. */
NEVER_INLINE bool gather(ds2_workspace *ws, input *in, uint8_t *to, unsigned have, unsigned want)
{
    size_t count = in->left < want - have ? in->left : want - have;
    memcpy(to + have, in->next, count);
    in->next += count;
    in->left -= count;
    ws->taken = (uint16_t)(ws->taken + count);
    return have + count == want;
}

ds2_workspace *ds2_init(void *memory, size_t bytes)
{
    if (memory == NULL || (uintptr_t)memory % 8 != 0 || bytes < DS2_WORKSPACE_BYTES(44))
        return NULL;
    ds2_workspace *ws = (ds2_workspace *)memory;
    wipe(memory, bytes);
    ws->capacity = bytes >= DS2_WORKSPACE_BYTES(87)   ? DS2_WORKSPACE_BYTES(87)
                   : bytes >= DS2_WORKSPACE_BYTES(65) ? DS2_WORKSPACE_BYTES(65)
                                                      : DS2_WORKSPACE_BYTES(44);
    return ws;
}

void ds2_abort(ds2_workspace *ws)
{
    if (ws != NULL)
        end_operation(ws);
}

const uint8_t *ds2_output(const ds2_workspace *ws, size_t *length)
{
    size_t available = ws == NULL ? 0 : ws->output_length;
    if (length != NULL)
        *length = available;
    return available == 0 ? NULL : (const uint8_t *)ws + ws->output_at;
}

uint32_t ds2_culprits(const ds2_workspace *ws)
{
    return ws == NULL ? 0 : ws->culprits;
}

#endif
