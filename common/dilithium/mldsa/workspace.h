/* All the memory of an operation. Sizes are in bytes, for a 32-bit core.
 *
 *   | the operation's own | struct workspace 32 | SHAKE state 208 | buffer 48 | poly 1024 | room |
 *                                               |         quarter 256         |
 *                                               |               scratch 1280              |
 *
 *   own      In key generation rho', in signing mu and rho'', and in verification the SHAKE state
 *            that hashes w1. They lie below the struct, so that everything else has the same offset
 *            from it in every operation.
 *   SHAKE    The state of whichever hash or sampler is running. AES in software needs 80 bytes
 *            more, which lie before it.
 *   buffer   A few bytes that have been squeezed from that state.
 *   poly     A polynomial at 32 bits. In turn it is a polynomial of v, a finished row of A v and a
 *            product with c. A function that leaves its result here has `poly` in its name.
 *   quarter  Another use of the 256 bytes before poly, while no hash or sampler is running.
 *   scratch  Another use of both, for the product c s, whose result ends up in poly.
 *   room     What the plan lays out. It starts with the rows, which are 24-bit polynomials. sign.h
 *            draws it for signing. In key generation and verification it is one of
 *
 *              | 256 for sampled bytes |   and the row is summed in the last 768 bytes of poly
 *              | 1 row |
 *              | 2 to k rows | up to 768 for sampled bytes |
 *              | NTT(z), l times 1024 | NTT(c) 1024 |   with a public key's table
 *
 * dilithium.h adds up the sizes, and the assertions here hold it to this drawing. */
#ifndef DILITHIUM_MLDSA_WORKSPACE_H
#define DILITHIUM_MLDSA_WORKSPACE_H

#include "plan.h"
#include "yield.h"

enum {
    XOF_BUFFER_BYTES = QUARTER_BYTES - sizeof(shake_state),
    SCRATCH_WORDS = QUARTER + N,
    /* What each operation has below the struct. */
    KEYGEN_SEEDS_BYTES = RHO_PRIME_BYTES,
    SIGN_SEEDS_BYTES = MU_BYTES + RHO_PRIME_BYTES,
    VERIFY_SEEDS_BYTES = sizeof(shake_state)
};

/* These fields are here, and not in arguments, to keep the stack frames small. */
typedef struct {
    const uint8_t *key; /* The public or the secret key. Both begin with rho. */
    union {
        uint8_t *made;
        const uint8_t *given;
    } sig;
    const uint8_t *table; /* Its first entry. */
    uint8_t *candidates;  /* The buffer for the sampled bytes of an entry of A that is not kept. */
    struct plan plan;
    uint8_t candidate_eights; /* That buffer's size, in eights of candidates. See expand_a.h. */
    uint8_t table_columns;    /* How many entries a row of the table has: l, or l + 1. */
    uint8_t cached; /* So many entries after the kept ones have a place in the signature buffer. */
    uint8_t filled; /* So many of the kept and the cached entries are in their places now. */
    bool second_is_waiting; /* The last pass over A has summed w for the present attempt too. */
    uint16_t kappa;
    int8_t error; /* Set when anything fails, or the caller cancels; and never cleared. */
#if DILITHIUM_SAMPLER_EXTRA_ > 0
    uint32_t sampler_start[DILITHIUM_SAMPLER_EXTRA_ / 4];
#endif
    uint32_t scratch[];
} workspace;

enum { WORKSPACE_FIELDS_BYTES = sizeof(workspace) - DILITHIUM_SAMPLER_EXTRA_ };

STATIC_ASSERT(sampler_fits, sizeof(sampler) <= DILITHIUM_SAMPLER_EXTRA_ + sizeof(shake_state));
STATIC_ASSERT(common_part_is_as_published,
              sizeof(workspace) + 4 * SCRATCH_WORDS == DILITHIUM_COMMON_WORK_);
STATIC_ASSERT(parts_of_each_operation_are_as_published,
              KEYGEN_SEEDS_BYTES == DILITHIUM_KEYGEN_SEEDS_ &&
                  SIGN_SEEDS_BYTES == DILITHIUM_SIGN_SEEDS_ &&
                  EXTREMES_BYTES == DILITHIUM_EXTREMES_ &&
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

/* ---- The plan, as far as this build leaves it to run time. ---- */

ALWAYS_INLINE unsigned attempts_per_pass(const workspace *ws)
{
    return MAY_BE_ANY_SIZE ? ws->plan.attempts : 1u;
}

/* The second attempt has its own poly and rows, so many words after those of the first. */
ALWAYS_INLINE unsigned second_attempt_offset(const workspace *ws)
{
    return N + ws->plan.rows * (unsigned)POLY24_WORDS;
}

ALWAYS_INLINE unsigned entries_tabled(const workspace *ws)
{
    return HAS_TABLE ? ws->plan.tabled : 0u;
}

ALWAYS_INLINE unsigned entries_kept(const workspace *ws)
{
    return MAY_BE_FAST ? ws->plan.kept : 0u;
}

/* For key generation and verification. Signing never works in quarters. */
ALWAYS_INLINE bool works_in_quarters(const workspace *ws)
{
    return MAY_BE_TINY && (!MAY_BE_ANY_SIZE || ws->plan.vector == A_QUARTER_OF_V);
}

/* For the same two: how many rows are in the group that starts at row `first`. */
ALWAYS_INLINE unsigned rows_in_group(const workspace *ws, unsigned first)
{
    return !MAY_BE_FAST ? 1u : first == 0 ? ws->plan.first_rows : ws->plan.rows;
}

/* ---- Beginnings and ends. ---- */

/* Clears the fields for a new operation. */
ALWAYS_INLINE void reset_workspace(workspace *ws)
{
    clear_words(ws, WORKSPACE_FIELDS_BYTES);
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
    if (shake_close(s) && ws->error == DILITHIUM_OK)
        ws->error = DILITHIUM_ERROR_ENGINE;
}

ALWAYS_INLINE void close_sampler(workspace *ws)
{
    if (sampler_close(ws_sampler(ws)) && ws->error == DILITHIUM_OK)
        ws->error = DILITHIUM_ERROR_ENGINE;
}

/* Reads from the open sampler, and yields before each block. */
ALWAYS_INLINE void read_sampler(workspace *ws, seed_kind kind, uint8_t *out, unsigned length)
{
    uint8_t *last =
        YIELDS ? sample_all_but_the_last_block(&ws->error, ws_sampler(ws), kind, out, out + length)
               : out;
    sampler_read(ws_sampler(ws), kind, last, length - (unsigned)(last - out));
}

/* Ends the input of a hash, writes its first `length` bytes to out, and closes it. */
ALWAYS_INLINE void finish_hash(workspace *ws, shake_state *s, uint8_t *out, unsigned length)
{
    shake_finish(s);
    shake_squeeze(s, out, length);
    close_shake(ws, s);
}

#endif
