/* All the memory of an operation. Sizes are in bytes, for a 32-bit core.
 *
 *   | seeds | struct workspace 32 | SHAKE state 208 | buffer 48 | poly 1024 | rows, by mode |
 *                                 |         quarter 256         |
 *                                 |               scratch 1280              |
 *
 *   seeds    In key generation:  | rho' 64 |
 *            In signing:         | with one row, its extremes 88 | mu 64 | rho'' 64 |
 *            In verification:    | the SHAKE state that hashes w1 208 |
 *   SHAKE    The state of whichever hash or sampler is running. AES in software needs 80 bytes
 *            more, which lie before it.
 *   buffer   A few bytes that have been squeezed from that state.
 *   poly     The only polynomial at 32 bits. In turn it is a polynomial of v, a finished row of A v
 *            and a product with c. A function that leaves its result here has `poly` in its name.
 *   quarter  Another use of the 256 bytes before poly, while no hash or sampler is running: for 64
 *            coefficients, or for a few bytes on their way to a hash.
 *   scratch  Another use of both, for the product c s, whose result ends up in poly.
 *
 * A row is a 24-bit polynomial. It holds a row of A v while that is summed, and in signing then
 * holds the row's low bits. What follows poly depends on the mode:
 *
 *   MODE_KEPT_MATRIX  | k rows | y, packed | A, as k l entries of 768 | NTT(y), l times 1024 |
 *   MODE_ALL_ROWS     | k rows | outside signing, 768 for the candidates of one entry of A |
 *   MODE_ONE_ROW      | 1 row |
 *   MODE_QUARTERS     | 256 for candidates | in signing, the SHAKE state that hashes w1 208 |
 *                     In signing these become | 1 row | once the row is finished. Until then it is
 *                     summed inside poly, as | a quarter of a polynomial of v 256 | the row 768 |.
 *
 * Signing also keeps public values in the signature buffer, which sign.h draws.
 *
 * The seeds lie below the struct, so that everything else has the same offset from it in every
 * operation. dilithium.h adds up the sizes, and the assertions here hold it to this drawing. */
#ifndef DILITHIUM_MLDSA_WORKSPACE_H
#define DILITHIUM_MLDSA_WORKSPACE_H

#include "../math/poly24.h"
#include "../xof/sampler.h"
#include "modes.h"

enum {
    QUARTER_BYTES = 4 * QUARTER,
    XOF_BUFFER_BYTES = QUARTER_BYTES - sizeof(shake_state),
    SCRATCH_WORDS = QUARTER + N,
    /* The sizes of the seeds. The extremes' place later holds the hints, which are longer. */
    KEYGEN_SEEDS_BYTES = RHO_PRIME_BYTES,
    SIGN_SEEDS_BYTES = MU_BYTES + RHO_PRIME_BYTES,
    ONE_ROW_SEEDS_BYTES = SIGN_SEEDS_BYTES + (MAX_HINT_BYTES + 7) / 8 * 8,
    VERIFY_SEEDS_BYTES = sizeof(shake_state)
};

/* These fields are here, and not in arguments, to keep the stack frames small.
 *
 * Entries of A are numbered row by row. The first `tabled` of them are read from the table, the
 * next `cached` are kept from one attempt to the next, and the rest are sampled whenever needed. */
typedef struct {
    const uint8_t *key;    /* The public or the secret key. Both begin with rho. */
    const uint8_t *vector; /* v, packed. It is NULL for a y that is expanded when needed. */
    const uint8_t *table;
    uint8_t *cache;
    uint8_t *candidates; /* Where the bytes of an entry of A go while it is being sampled. */
    uint8_t *sig;        /* The signature that is being made. */
    uint16_t kappa;
    uint8_t vector_encoding;
    uint8_t mode;
    uint8_t tabled;
    uint8_t cached;
    bool cache_filled;
    int8_t error; /* Set when an engine, the table or a multiplier fails, and never cleared. */
#if DILITHIUM_SAMPLER_EXTRA_ > 0
    uint32_t sampler_start[DILITHIUM_SAMPLER_EXTRA_ / 4];
#endif
    uint32_t scratch[];
} workspace;

enum { WORKSPACE_FIELDS_BYTES = sizeof(workspace) - DILITHIUM_SAMPLER_EXTRA_ };

STATIC_ASSERT(sampler_fits, sizeof(sampler) <= DILITHIUM_SAMPLER_EXTRA_ + sizeof(shake_state));
STATIC_ASSERT(common_part_is_as_published,
              sizeof(workspace) + 4 * SCRATCH_WORDS == DILITHIUM_COMMON_WORK_);
STATIC_ASSERT(seeds_of_each_operation_are_as_published,
              KEYGEN_SEEDS_BYTES == DILITHIUM_KEYGEN_SEEDS_ &&
                  SIGN_SEEDS_BYTES == DILITHIUM_SIGN_SEEDS_ &&
                  ONE_ROW_SEEDS_BYTES == DILITHIUM_SIGN_SEEDS_ + DILITHIUM_EXTREMES_ &&
                  VERIFY_SEEDS_BYTES == DILITHIUM_VERIFY_SEEDS_);

/* Returns ws. An address in the workspace costs one addition, but the compiler would compute each
 * address once for a whole function and keep it in the frame. That takes more stack than the limits
 * leave, and this prevents it. */
ALWAYS_INLINE workspace *recomputed(workspace *ws)
{
    DO_NOT_HOIST(ws);
    return ws;
}

/* rho' in key generation, and rho'' in signing. */
ALWAYS_INLINE uint8_t *ws_rho_prime(workspace *ws)
{
    return (uint8_t *)recomputed(ws) - KEYGEN_SEEDS_BYTES;
}

ALWAYS_INLINE uint8_t *ws_mu(workspace *ws)
{
    return (uint8_t *)recomputed(ws) - SIGN_SEEDS_BYTES;
}

/* The largest low bits of each row, as early_rejection.h records them; and later the hints. */
ALWAYS_INLINE uint8_t *ws_extremes(workspace *ws)
{
    return (uint8_t *)recomputed(ws) - ONE_ROW_SEEDS_BYTES;
}

ALWAYS_INLINE shake_state *ws_w1_shake(workspace *ws)
{
    return (shake_state *)(void *)((uint8_t *)recomputed(ws) - VERIFY_SEEDS_BYTES);
}

/* These words serve as a SHAKE state and as `quarter` in turn. Each such use begins with a memory
 * barrier, which orders it after the accesses that had the other type. */
ALWAYS_INLINE shake_state *ws_shake(workspace *ws)
{
    return (shake_state *)(void *)recomputed(ws)->scratch;
}

ALWAYS_INLINE sampler *ws_sampler(workspace *ws)
{
    return (sampler *)(void *)((uint8_t *)recomputed(ws) + WORKSPACE_FIELDS_BYTES);
}

ALWAYS_INLINE workspace *ws_of_sampler(sampler *s)
{
    return (workspace *)(void *)((uint8_t *)s - WORKSPACE_FIELDS_BYTES);
}

ALWAYS_INLINE uint8_t *ws_buffer(workspace *ws)
{
    return (uint8_t *)recomputed(ws)->scratch + sizeof(shake_state);
}

ALWAYS_INLINE int32_t *ws_quarter(workspace *ws)
{
    return (int32_t *)recomputed(ws)->scratch;
}

ALWAYS_INLINE int32_t *ws_poly(workspace *ws)
{
    return (int32_t *)recomputed(ws)->scratch + QUARTER;
}

/* Row 0 starts where poly ends. */
ALWAYS_INLINE uint32_t *ws_row(workspace *ws, unsigned index)
{
    return recomputed(ws)->scratch + SCRATCH_WORDS + index * POLY24_WORDS;
}

/* The mode of key generation or verification, and that of signing. Each is a constant in a build of
 * one setting. */

ALWAYS_INLINE unsigned key_mode(const workspace *ws)
{
    return SMALLEST_SETTING == LARGEST_SETTING ? KEY_MODE(SMALLEST_SETTING) : ws->mode;
}

ALWAYS_INLINE unsigned sign_mode(const workspace *ws)
{
    return SMALLEST_SETTING == LARGEST_SETTING ? SIGN_MODE(SMALLEST_SETTING) : ws->mode;
}

ALWAYS_INLINE unsigned rows_at_once(const parameters *p, unsigned mode)
{
    return LARGEST_SETTING > DILITHIUM_TINY && mode >= MODE_ALL_ROWS ? p->k : 1u;
}

/* Where the index-th of those rows is summed. */
ALWAYS_INLINE uint32_t *ws_sum(workspace *ws, unsigned mode, unsigned index)
{
    return mode == MODE_QUARTERS ? recomputed(ws)->scratch + QUARTER + QUARTER : ws_row(ws, index);
}

/* Clears the fields for a new operation. */
ALWAYS_INLINE void reset_workspace(workspace *ws, unsigned mode)
{
    clear_words(ws, WORKSPACE_FIELDS_BYTES);
    ws->mode = (uint8_t)mode;
}

/* Returns the status of an operation that ends in a verdict: DILITHIUM_OK if that is true, and
 * `otherwise` if it is false. After an error the verdict means nothing, and the error is returned.
 */
ALWAYS_INLINE dilithium_status status_of_verdict(const workspace *ws, bool verdict,
                                                 dilithium_status otherwise)
{
    return ws->error != DILITHIUM_OK ? ws->error : verdict ? DILITHIUM_OK : otherwise;
}

/* Closing a hash or a sampler is the point at which its failure is recorded. */

ALWAYS_INLINE void close_shake(workspace *ws, shake_state *s)
{
    if (shake_close(s))
        ws->error = DILITHIUM_ERROR_ENGINE;
}

ALWAYS_INLINE void close_sampler(workspace *ws)
{
    if (sampler_close(ws_sampler(ws)))
        ws->error = DILITHIUM_ERROR_ENGINE;
}

/* Ends the input of a hash, writes its first `length` bytes to out, and closes it. */
ALWAYS_INLINE void finish_hash(workspace *ws, shake_state *s, uint8_t *out, unsigned length)
{
    shake_finish(s);
    shake_squeeze(s, out, length);
    close_shake(ws, s);
}

#endif
