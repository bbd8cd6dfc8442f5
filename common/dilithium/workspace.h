/* All the memory of an operation. Sizes are in bytes.
 *
 *   | state | job 32 | xof 208 | run 48 | poly 1024 | tail, by setting |
 *                    |    spare 256     |
 *                    |         scratch 1280         |
 *
 *   state    key generation:  | rho' 64 |
 *            signing:         | with one row held: notes 88 | mu 64 | rho' 64 |
 *            verification:    | the sponge that hashes w1 208 |
 *   job      what to multiply A by, and where A's bytes go; larger where pointers are
 *   xof      the state of whichever hash or sampler is running; AES in software takes 80 more
 *            before it
 *   run      a few bytes of its output
 *   poly     the one polynomial at 32 bits: v_j, a finished row, a product with c
 *   spare    a quarter of c's transform, while no sampler is running
 *   scratch  for c s, whose result ends up in poly
 *
 *   HOLD_MATRIX   tail: | k slots of 768 | y, packed | A, k l entries of 768 | y's l transforms |
 *   HOLD_ALL      tail: | k slots of 768 | outside signing: a run of 768 |
 *   HOLD_ROW      tail: | 1 slot of 768 |
 *   HOLD_QUARTER  poly: | a quarter of v_j 256 | the row's sum 768 |
 *                 tail: | a run of 256 | signing only: the sponge that hashes w1 208 |
 *                       and in signing, once a row is finished, | 1 slot of 768 |
 *
 * A slot holds a row of A v while it is summed, then the low part of that row. Signing also parks
 * public values in the signature buffer; sign.h draws that.
 *
 * A `workspace` points at the job, and the state lies below it, so that everything has the same
 * offset in every operation. dilithium.h adds up the sizes. */
#ifndef DILITHIUM_WORKSPACE_H
#define DILITHIUM_WORKSPACE_H

#include "slot.h"
#include "stream.h"

enum {
    RUN_BYTES = 48,
    SPARE_WORDS = QUARTER,
    SCRATCH_WORDS = SPARE_WORDS + N,
    QUARTER_BYTES = 4 * QUARTER,
    KEYGEN_STATE_BYTES = WIDE_SEED_BYTES,
    SIGN_STATE_BYTES = 2 * WIDE_SEED_BYTES,
    ONE_ROW_STATE_BYTES = SIGN_STATE_BYTES + (MAX_HINT_BYTES + 7) / 8 * 8,
    VERIFY_STATE_BYTES = sizeof(stream)
};

/* The product A v in hand. Entries of A are numbered row by row: the first `tabled` come from
 * the table, the next `cached` are kept in the cache, and the rest pass through the run. */
typedef struct {
    const uint8_t *key;    /* public or secret: both begin with rho */
    const uint8_t *vector; /* v, packed; or NULL for y, which is then expanded from `nonce` on */
    const uint8_t *table;
    uint8_t *cache;
    uint8_t *run;
    uint8_t *sig; /* the signature being made */
    uint16_t nonce;
    uint8_t as;   /* the encoding of v */
    uint8_t hold; /* HOLD_... */
    uint8_t tabled;
    uint8_t cached;
    bool cache_filled;
    int8_t error; /* sticky: a stream, the table or the multiplier has failed */
} matrix_job;

typedef struct {
    matrix_job job;
#if DILITHIUM_SAMPLER_EXTRA_ > 0
    uint32_t sampler_start[DILITHIUM_SAMPLER_EXTRA_ / 4];
#endif
    uint32_t area[];
} workspace;

typedef char sampler_fits[sizeof(sampler) <= DILITHIUM_SAMPLER_EXTRA_ + sizeof(stream) ? 1 : -1];
typedef char run_ends_at_poly[sizeof(stream) + RUN_BYTES == 4 * SPARE_WORDS ? 1 : -1];
typedef char
    head_is_as_published[sizeof(workspace) + 4 * SCRATCH_WORDS == DILITHIUM_HEAD_ ? 1 : -1];

/* An address in the workspace is one addition. Left to itself, the compiler computes each once
 * for a whole function and keeps it in the frame, which costs more stack than the limits leave. */
STEP workspace *afresh(workspace *ws)
{
    DO_NOT_HOIST(ws);
    return ws;
}

STEP uint8_t *ws_seed(workspace *ws)
{
    return (uint8_t *)afresh(ws) - KEYGEN_STATE_BYTES;
}

STEP uint8_t *ws_mu(workspace *ws)
{
    return (uint8_t *)afresh(ws) - SIGN_STATE_BYTES;
}

/* The extremes of w0, and later the hints. */
STEP uint8_t *ws_notes(workspace *ws)
{
    return (uint8_t *)afresh(ws) - ONE_ROW_STATE_BYTES;
}

STEP stream *ws_commitment(workspace *ws)
{
    return (stream *)(void *)((uint8_t *)afresh(ws) - VERIFY_STATE_BYTES);
}

/* Every use of these words as a sponge or as `spare` begins with a barrier, which orders it after
 * the accesses of the other type. */
STEP stream *ws_xof(workspace *ws)
{
    return (stream *)(void *)afresh(ws)->area;
}

STEP sampler *ws_sampler(workspace *ws)
{
    return (sampler *)(void *)((uint8_t *)afresh(ws) + sizeof(matrix_job));
}

STEP workspace *ws_of_sampler(sampler *s)
{
    return (workspace *)(void *)((uint8_t *)s - sizeof(matrix_job));
}

STEP uint8_t *ws_run(workspace *ws)
{
    return (uint8_t *)afresh(ws)->area + sizeof(stream);
}

STEP int32_t *ws_spare(workspace *ws)
{
    return (int32_t *)afresh(ws)->area;
}

STEP int32_t *ws_poly(workspace *ws)
{
    return (int32_t *)afresh(ws)->area + SPARE_WORDS;
}

/* Slot 0 is the start of the tail. */
STEP uint32_t *ws_slot(workspace *ws, unsigned index)
{
    return afresh(ws)->area + SCRATCH_WORDS + index * SLOT_WORDS;
}

/* The job's hold, which is a constant in a build of one setting. */
STEP unsigned key_hold(const workspace *ws)
{
    return SMALLEST_SETTING == LARGEST_SETTING ? KEY_HOLD(SMALLEST_SETTING) : ws->job.hold;
}

STEP unsigned sign_hold(const workspace *ws)
{
    return SMALLEST_SETTING == LARGEST_SETTING ? SIGN_HOLD(SMALLEST_SETTING) : ws->job.hold;
}

STEP unsigned rows_held(const parameters *p, unsigned hold)
{
    return LARGEST_SETTING > DILITHIUM_TINY && hold >= HOLD_ALL ? p->k : 1u;
}

/* Where the index-th of the rows held is summed. */
STEP uint32_t *ws_sum(workspace *ws, unsigned hold, unsigned index)
{
    return hold == HOLD_QUARTER ? afresh(ws)->area + SPARE_WORDS + QUARTER : ws_slot(ws, index);
}

/* Opens an operation. */
STEP void ws_begin(workspace *ws, unsigned hold)
{
    clear_words(&ws->job, sizeof ws->job);
    ws->job.hold = (uint8_t)hold;
}

/* The job's error if it has one, since a verdict means nothing then; else `otherwise` on false. */
STEP dilithium_status first_error(const workspace *ws, bool verdict, dilithium_status otherwise)
{
    return ws->job.error != DILITHIUM_OK ? ws->job.error : verdict ? DILITHIUM_OK : otherwise;
}

STEP void ws_close(workspace *ws, stream *s)
{
    if (stream_close(s))
        ws->job.error = DILITHIUM_ERROR_ENGINE;
}

STEP void ws_close_sampler(workspace *ws)
{
    if (sampler_close(ws_sampler(ws)))
        ws->job.error = DILITHIUM_ERROR_ENGINE;
}

/* Finishes a hash, reads its first bytes and closes it. */
STEP void ws_digest(workspace *ws, stream *s, uint8_t *out, unsigned length)
{
    stream_finish(s);
    stream_read(s, out, length);
    ws_close(ws, s);
}

#endif
