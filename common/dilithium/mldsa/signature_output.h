/* Where a signature goes: sigEncode, algorithm 26. This file alone knows whether that is a buffer
 * or a sink. Nothing reaches either after an error.
 *
 *              w1 is hashed                        z is written
 *   a buffer   after the last group is summed      as soon as it is known to be harmless
 *   a sink     row by row, by a second state       once the attempt is accepted
 *
 * Sampling A needs the operation's hash state. With a buffer, the w1 of the early rows waits there
 * until that state is free. */
#ifndef DILITHIUM_MLDSA_SIGNATURE_OUTPUT_H
#define DILITHIUM_MLDSA_SIGNATURE_OUTPUT_H

#include "../base/constant_time.h"
#include "../math/packing.h"
#include "encodings.h"
#include "matrix.h"

/* Every function that takes this is inlined, as for a signing_key. */
typedef struct {
    bool is_sink;
    uint8_t *buffer;
    seed_signer *owner; /* It has the sink, and the places that a buffer would give. */
} signature_output;

ALWAYS_INLINE signature_output output_to_buffer(uint8_t *signature)
{
    const signature_output out = {false, signature, NULL};
    return out;
}

ALWAYS_INLINE signature_output output_to_sink(seed_signer *owner)
{
    const signature_output out = {true, NULL, owner};
    return out;
}

/* Everything that reaches a sink is public. One without a function takes nothing. */
NEVER_INLINE void write_to_sink(operation *op, const dilithium_sink *sink, const uint8_t *bytes,
                                size_t length)
{
    if (!must_stop(&op->status) && sink->write != NULL &&
        sink->write(sink->user, bytes, length) != 0)
        fail(&op->status, DILITHIUM_ERROR_IO);
}

ALWAYS_INLINE unsigned early_rows(const signer *s)
{
    return MAY_BE_TINY ? s->early_rows : 0u;
}

ALWAYS_INLINE uint8_t *place_of_ctilde(const signature_output *out)
{
    return out->is_sink ? out->owner->output.ctilde : out->buffer;
}

ALWAYS_INLINE uint8_t *place_of_hints(const parameters *p, const signature_output *out)
{
    return out->is_sink ? out->owner->output.held.hints : out->buffer + sig_hints(p);
}

/* ---- The hash of algorithm 7 line 15, up to the last group of rows. ---- */

ALWAYS_INLINE shake_state *hash_of_w1(signer *s, const signature_output *out)
{
    return out->is_sink ? &out->owner->key.scratch.of_rows.w1_hash : shake_of(&s->op);
}

ALWAYS_INLINE void start_hash_of_w1(signer *s, const signature_output *out)
{
    shake_init(hash_of_w1(s, out), SHAKE256);
    shake_absorb(hash_of_w1(s, out), s->publics->mu, MU_BYTES);
}

ALWAYS_INLINE void begin_early_w1(signer *s, const signature_output *out)
{
    if (out->is_sink)
        start_hash_of_w1(s, out);
}

ALWAYS_INLINE uint8_t *place_of_early_w1(const parameters *p, const signature_output *out,
                                         unsigned row)
{
    return out->is_sink ? out->owner->key.scratch.of_rows.candidates
                        : out->buffer + row * PACKED_BYTES(w1_bits(p));
}

ALWAYS_INLINE void take_early_w1(signer *s, const signature_output *out)
{
    const parameters *p = parameters_in(&s->op);
    if (out->is_sink)
        absorb_long(&s->op.status, hash_of_w1(s, out), place_of_early_w1(p, out, 0),
                    PACKED_BYTES(w1_bits(p)));
}

/* Returns an open hash that has absorbed mu and the w1 of the early rows. */
ALWAYS_INLINE shake_state *end_early_w1(signer *s, const signature_output *out)
{
    if (!out->is_sink)
        start_hash_of_w1(s, out);
    if (!out->is_sink && early_rows(s) > 0)
        absorb_long(&s->op.status, hash_of_w1(s, out), out->buffer,
                    early_rows(s) * PACKED_BYTES(w1_bits(parameters_in(&s->op))));
    return hash_of_w1(s, out);
}

/* ---- z and h. ---- */

/* A buffer can take z while it is tested, if all of r0 has passed by then and no row of w lies in
 * its way. What a sink has received cannot be taken back. */
ALWAYS_INLINE bool takes_z_at_once(const signer *s, const signature_output *out)
{
    return !out->is_sink && (!MAY_BE_TINY || s->w.row_count == parameters_in(&s->op)->k);
}

/* The last column of z reaches every tail of A that lies in the place of h. */
STATIC_ASSERT(tails_are_longer_than_h,
              MAX_HINT_BYTES < CANDIDATE_BYTES * (N - 4 * BLOCK_CANDIDATES));

/* The columns come in order, and a sink gets c~ before the first. It overwrites z. */
ALWAYS_INLINE void output_z(signer *s, const signature_output *out, int32_t z[N], unsigned column)
{
    const parameters *p = parameters_in(&s->op);
    uint8_t *packed = out->is_sink ? (uint8_t *)z : out->buffer + sig_z(p, column);
    bit_pack_z(p, packed, z);
    /* Public: it has passed its test, and so is uniform in its range. */
    DECLASSIFY(packed, PACKED_BYTES(p->z_bits));
    if (out->is_sink && column == 0)
        write_to_sink(&s->op, &out->owner->output.sink, place_of_ctilde(out), ctilde_bytes(p));
    if (out->is_sink)
        write_to_sink(&s->op, &out->owner->output.sink, packed, PACKED_BYTES(p->z_bits));
    else if (CACHES_TAILS)
        forget_cache_before(p, &s->A, packed + PACKED_BYTES(p->z_bits));
}

/* In a buffer, h is in its place already. */
ALWAYS_INLINE void output_hints(signer *s, const signature_output *out)
{
    const parameters *p = parameters_in(&s->op);
    if (out->is_sink)
        write_to_sink(&s->op, &out->owner->output.sink, place_of_hints(p, out), hint_bytes(p));
}

#endif
