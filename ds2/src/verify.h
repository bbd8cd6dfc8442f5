/* The verifier. It takes a signature, | c~ | z | the seeds of r |, as it arrives, and keeps of z
 * only its product with the key. Everything here is public. */
#ifndef DS2_VERIFY_H
#define DS2_VERIFY_H

#include "challenge.h"
#include "commit.h"

ALWAYS_INLINE ds2_status refuse(ds2_workspace *ws, ds2_refusal reason)
{
    ws->refusal = (uint8_t)reason;
    return DS2_ERROR_SIGNATURE;
}

NEVER_INLINE ds2_status verify_begin(ds2_workspace *ws, unsigned set)
{
    ds2_status status = begin_operation(ws, set);
    ws->phase = VERIFY_KEY;
    return status;
}

NEVER_INLINE ds2_status verify_key(ds2_workspace *ws, const uint8_t *piece, size_t length)
{
    if (ws->phase != VERIFY_KEY)
        return DS2_ERROR_ORDER;
    if (is_absent(piece, length))
        return DS2_ERROR_ARGUMENT;
    if (length > DS2_PUBLIC_KEY_BYTES(ws->set) - ws->taken)
        return refuse(ws, DS2_REFUSED_KEY_LENGTH);
    input in = {piece, length};
    if (length > 0)
        gather(ws, &in, row_bytes(ws), ws->taken, DS2_PUBLIC_KEY_BYTES(ws->set));
    return DS2_OK;
}

NEVER_INLINE MUST_CHECK ds2_status end_key(ds2_workspace *ws)
{
    const uint8_t *key = row_bytes(ws);
    if (ws->taken != DS2_PUBLIC_KEY_BYTES(ws->set))
        return refuse(ws, DS2_REFUSED_KEY_LENGTH);
    if (!is_group(key[0]))
        return refuse(ws, DS2_REFUSED_PARTIES);
    ws->parties = key[0];
    memcpy(ws->matrix_seed, key + PK_RHO, DS2_SEED_BYTES);
    ws->taken = 0;
    return DS2_OK;
}

NEVER_INLINE ds2_status verify_context(ds2_workspace *ws, const uint8_t *context, size_t length)
{
    ds2_status status = ws->phase == VERIFY_KEY ? end_key(ws) : DS2_ERROR_ORDER;
    if (status != DS2_OK)
        return status;
    ws->phase = VERIFY_MESSAGE;
    hash_public_key(ws, ws->buffer, row_bytes(ws));
    return begin_message(ws, ws->buffer, context, length);
}

/* Adds what the polynomial of z in op.poly gives to w = [A | I] z - c t1 2^13, and clears it. */
NEVER_INLINE void verify_column(ds2_workspace *ws, unsigned column)
{
    const uint8_t *t1 = row_bytes(ws) + PK_T1;
    ws->z_norm += poly_norm(ws->op.poly);
    if (column >= ws->op.p->l)
        subtract_product(ws->op.poly, &ws->c, t1 + (column - ws->op.p->l) * PACKED_BYTES(T1_BITS),
                         T1_BITS);
    add_key_column(ws, column);
    clear_poly(ws);
}

/* Takes input up to the end of c~, of a group of z, or of the seeds. */
ALWAYS_INLINE void take_signature(ds2_workspace *ws, input *in)
{
    unsigned bits = signature_bits(ws->set, ws->parties), z_at = ctilde_bytes(ws->op.p);
    unsigned seeds_at = z_at + columns(ws->op.p) * PACKED_BYTES(bits), at = ws->taken;
    if (at < z_at) {
        if (gather(ws, in, ws->last.ctilde, at, z_at)) {
            expand_challenge(ws);
            clear_poly(ws);
        }
    } else if (at >= seeds_at) {
        gather(ws, in, ws->held.r_seeds, at - seeds_at, ws->parties * DS2_SEED_BYTES);
    } else if (gather(ws, in, ws->buffer, (at - z_at) % bits, bits)) {
        unsigned group = (at - z_at) / bits;
        add_signed(ws->op.poly + group % GROUPS * GROUP, ws->buffer, 1, bits);
        if (group % GROUPS == GROUPS - 1)
            verify_column(ws, group / GROUPS);
    }
}

NEVER_INLINE ds2_status verify_signature(ds2_workspace *ws, const uint8_t *piece, size_t length)
{
    if (ws->phase == VERIFY_MESSAGE)
        end_message(ws);
    else if (ws->phase != VERIFY_SIGNATURE)
        return DS2_ERROR_ORDER;
    ws->phase = VERIFY_SIGNATURE;
    if (is_absent(piece, length))
        return DS2_ERROR_ARGUMENT;
    if (length > DS2_SIGNATURE_BYTES(ws->set, ws->parties) - ws->taken)
        return refuse(ws, DS2_REFUSED_LENGTH);
    for (input in = {piece, length}; in.left > 0;)
        take_signature(ws, &in);
    return DS2_OK;
}

NEVER_INLINE ds2_status verify_finish(ds2_workspace *ws)
{
    const uint8_t *seeds = ws->held.r_seeds;
    if (ws->phase != VERIFY_MESSAGE && ws->phase != VERIFY_SIGNATURE)
        return DS2_ERROR_ORDER;
    if (ws->taken != DS2_SIGNATURE_BYTES(ws->set, ws->parties))
        return refuse(ws, DS2_REFUSED_LENGTH);
    /* In any other order they would make a second signature of the same message. */
    for (unsigned at = DS2_SEED_BYTES; at < ws->parties * DS2_SEED_BYTES; at += DS2_SEED_BYTES)
        if (memcmp(seeds + at - DS2_SEED_BYTES, seeds + at, DS2_SEED_BYTES) >= 0)
            return refuse(ws, DS2_REFUSED_SEED_ORDER);
    if (ws->z_norm > signature_bound(ws->set, ws->parties))
        return refuse(ws, DS2_REFUSED_Z_NORM);
    if (commit_to_rows(ws, seeds, ws->parties) > randomness_bound(ws->op.p, ws->parties))
        return refuse(ws, DS2_REFUSED_R_NORM);

    hash_commitment(ws, ws->buffer);
    hash_challenge(ws, ws->buffer, ws->buffer);
    if (bytes_differ(ws->buffer, ws->last.ctilde, ctilde_bytes(ws->op.p)))
        return refuse(ws, DS2_REFUSED_CHALLENGE);
    end_operation(ws);
    return DS2_OK;
}

ds2_status ds2_verify_begin(ds2_workspace *ws, unsigned set)
{
    return PUBLIC_STEP(ws, verify_begin(ws, set));
}

ds2_status ds2_verify_key(ds2_workspace *ws, const uint8_t *piece, size_t length)
{
    return PUBLIC_STEP(ws, verify_key(ws, piece, length));
}

ds2_status ds2_verify_context(ds2_workspace *ws, const uint8_t *context, size_t length)
{
    return PUBLIC_STEP(ws, verify_context(ws, context, length));
}

ds2_status ds2_verify_message(ds2_workspace *ws, const uint8_t *piece, size_t length)
{
    return PUBLIC_STEP(ws, continue_message(ws, VERIFY_MESSAGE, piece, length));
}

ds2_status ds2_verify_signature(ds2_workspace *ws, const uint8_t *piece, size_t length)
{
    return PUBLIC_STEP(ws, verify_signature(ws, piece, length));
}

ds2_status ds2_verify_finish(ds2_workspace *ws)
{
    return PUBLIC_STEP(ws, verify_finish(ws));
}

ds2_status ds2_verify(ds2_workspace *ws, unsigned set, const uint8_t *public_key,
                      size_t public_key_length, const uint8_t *context, size_t context_length,
                      const uint8_t *message, size_t message_length, const uint8_t *signature,
                      size_t signature_length)
{
    ds2_status status = ds2_verify_begin(ws, set);
    if (status == DS2_OK)
        status = ds2_verify_key(ws, public_key, public_key_length);
    if (status == DS2_OK)
        status = ds2_verify_context(ws, context, context_length);
    if (status == DS2_OK)
        status = ds2_verify_message(ws, message, message_length);
    if (status == DS2_OK)
        status = ds2_verify_signature(ws, signature, signature_length);
    return status == DS2_OK ? ds2_verify_finish(ws) : status;
}

ds2_refusal ds2_why_refused(const ds2_workspace *ws)
{
    return ws == NULL ? DS2_NOT_REFUSED : (ds2_refusal)ws->refusal;
}

#endif
