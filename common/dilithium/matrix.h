/* Rows of A v: the one routine that key generation, signing and verification are built on.
 * A is sampled from its stream into the sums, and is never held unless a setting asks for that. */
#ifndef DILITHIUM_MATRIX_H
#define DILITHIUM_MATRIX_H

#include "sample.h"
#include "transform.h"

enum { CANDIDATE_BYTES = 3, ENTRY_BYTES = CANDIDATE_BYTES * N };

/* The first test of each lets a build drop the code that it has no use for. */

STEP bool in_quarters(const workspace *ws)
{
    return SMALLEST_SETTING == DILITHIUM_TINY && ws->job.hold == HOLD_QUARTER;
}

STEP unsigned entries_tabled(const workspace *ws)
{
    return HAS_TABLE ? ws->job.tabled : 0u;
}

/* The job of key generation or verification, which have only the workspace to work in. */
STEP void start_key_job(const parameters *p, workspace *ws, const uint8_t *key,
                        const uint8_t *vector, encoding as)
{
    unsigned hold = key_hold(ws);
    ws->job.key = key;
    ws->job.vector = vector;
    ws->job.as = (uint8_t)as;
    ws->job.run =
        hold == HOLD_ROW ? ws_run(ws) : (uint8_t *)ws_slot(ws, hold == HOLD_ALL ? p->k : 0);
}

STEP bool is_rejected(const uint8_t candidate[CANDIDATE_BYTES])
{
    /* q - 1 = 7FE000: most candidates are cleared by their top byte alone. */
    return (candidate[2] & 0x7F) == 0x7F && load_le(candidate, 2) > (Q - 1) % 0x10000;
}

/* Closes the gap of the first rejected candidate. A small libc's memmove would go by bytes. */
ROUTINE void drop_rejected(uint8_t *candidates, const uint8_t *end)
{
    end -= CANDIDATE_BYTES;
    while (candidates != end && !is_rejected(candidates))
        candidates += CANDIDATE_BYTES;
    for (; FOR_SPEED && candidates + 4 <= end; candidates += 4)
        store_le(candidates, load_le(candidates + CANDIDATE_BYTES, 4), 4);
    ROLLED
    for (; candidates != end; candidates++) {
        HIDE_VALUE(candidates); /* or this becomes memmove */
        candidates[0] = candidates[CANDIDATE_BYTES];
    }
}

/* How much of v is in poly. */
STEP unsigned coefficients_held(const workspace *ws)
{
    return in_quarters(ws) ? QUARTER : N;
}

/* How many candidates fit the run once `done` of v are used. The workspace's own run is short,
 * but lies just before v, and serves only when v is needed once: so it grows over the used part.
 * Multiples of eight candidates are whole lanes. Any other run takes them all at once. */
STEP unsigned run_length(workspace *ws, const uint8_t *run, unsigned done)
{
    unsigned left = coefficients_held(ws) - done;
    return run == ws_run(ws) ? smaller(RUN_BYTES / CANDIDATE_BYTES + done, left) : left;
}

/* RejNTTPoly fused with the product: adds the stream's next coefficients, times those in poly, to
 * sum. A run that takes them all is left holding them, without the rejected candidates. */
ROUTINE void sample_and_accumulate(workspace *ws, uint32_t *sum, uint8_t *run)
{
    unsigned done = 0, left = 0; /* `left` candidates wait at the end of the run */
    uint8_t *end = run;
    do {
        uint8_t *missing = run;
        if (left == 0) {
            left = run_length(ws, run, done);
            end = run + CANDIDATE_BYTES * left;
        } else {
            drop_rejected(end - CANDIDATE_BYTES * left, end);
            missing = end - CANDIDATE_BYTES;
        }
        sampler *s = ws_sampler(ws);
        HIDE_VALUE(s); /* one register for the stream, instead of ws and an offset from it */
        sampler_fill(s, FROM_RHO, missing, end);
        ws = ws_of_sampler(s);
        DO_NOT_HOIST(left);
        unsigned did =
            MAC(sum + done / 4 * 3, end - CANDIDATE_BYTES * left, ws_poly(ws) + done, left);
        done += did;
        left -= did;
    } while (done < coefficients_held(ws));
}

/* Puts the transform of v_column in poly. */
STEP void load_column(const parameters *p, workspace *ws, unsigned column)
{
    unsigned length = PACKED_BYTES(encoding_bits(p, (encoding)ws->job.as));
    uint8_t *expanded = (uint8_t *)(ws_poly(ws) + N) - length;
    if (ws->job.vector == NULL)
        sample_mask(p, ws, expanded, ws->job.nonce + column);
    unpack(p, (encoding)ws->job.as, ws_poly(ws),
           ws->job.vector == NULL ? expanded : ws->job.vector + column * length, N);
    ntt(ws_poly(ws));
}

/* Puts a quarter of that transform at the start of poly. */
ROUTINE void load_quarter(const parameters *p, workspace *ws, unsigned column, unsigned part)
{
    BIND(p);
    encoding as = (encoding)ws->job.as;
    ntt_quarter_of(p, ws, as, ws->job.vector + column * PACKED_BYTES(encoding_bits(p, as)), part);
}

/* Adds A[row][column] v_column to sum. Unless it works in quarters, poly holds v_column. */
STEP void accumulate_entry(const parameters *p, workspace *ws, uint32_t *sum, unsigned row,
                           unsigned column)
{
    unsigned index = row * p->l + column;
    unsigned count = coefficients_held(ws), tabled = entries_tabled(ws);
    const uint8_t *known = NULL;
    uint8_t *run = ws->job.run;

    if (index < tabled) {
        known = ws->job.table + index * ENTRY_BYTES;
    } else if (index - tabled < ws->job.cached) {
        run = ws->job.cache + (index - tabled) * ENTRY_BYTES;
        known = ws->job.cache_filled ? run : NULL;
    }
    if (known == NULL)
        sampler_open(ws_sampler(ws), FROM_RHO, ws->job.key, row << 8 | column);
    ROLLED
    for (unsigned at = 0; at < N; at += count, sum += count / 4 * 3) {
        if (in_quarters(ws))
            load_quarter(p, ws, column, at / QUARTER);
        if (known == NULL)
            sample_and_accumulate(ws, sum, run);
        else if (MAC(sum, known + CANDIDATE_BYTES * at, ws_poly(ws), count) != count)
            ws->job.error = DILITHIUM_ERROR_TABLE; /* no true entry has a coefficient >= q */
    }
    if (known == NULL)
        ws_close_sampler(ws);
}

/* Adds the rows of A v from first_row on, as many as the job holds, to their sums. */
ROUTINE void matrix_accumulate(const parameters *p, workspace *ws, unsigned first_row)
{
    BIND(p);
    ROLLED
    for (unsigned column = 0; column < p->l; column++) {
        if (!in_quarters(ws))
            load_column(p, ws, column);
        ROLLED
        for (unsigned i = 0; i < rows_held(p, ws->job.hold); i++)
            accumulate_entry(p, ws, ws_sum(ws, ws->job.hold, i), first_row + i, column);
    }
}

/* Which of the sums is the row's. The rows held are computed together when this is 0. */
STEP unsigned sum_index(unsigned hold, unsigned row)
{
    return hold == HOLD_ALL ? row : 0;
}

STEP void clear_sums(const parameters *p, workspace *ws, unsigned hold)
{
    clear_words(ws_sum(ws, hold, 0), rows_held(p, hold) * SLOT_BYTES);
}

/* Brings a row's sum out of the NTT domain into poly, with |poly[i]| < 0.66 q. */
STEP void finish_row(workspace *ws, unsigned hold, unsigned row)
{
    slot_load(ws_poly(ws), ws_sum(ws, hold, sum_index(hold, row)));
    inverse_ntt(ws_poly(ws));
}

/* Puts one row of A v in poly. Rows are asked for in order, from 0. */
STEP void matrix_row(const parameters *p, workspace *ws, unsigned hold, unsigned row)
{
    if (sum_index(hold, row) == 0) {
        clear_sums(p, ws, hold);
        matrix_accumulate(p, ws, row);
    }
    finish_row(ws, hold, row);
}

#endif
