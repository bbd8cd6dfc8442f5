/* A secure element's key generation. It reveals a value only when it holds every other party's hash
 * of theirs, takes no hash twice, and uses its own values in its own place. */
#ifndef DS2_KEYGEN_H
#define DS2_KEYGEN_H

#include "key.h"
#include "share.h"

enum { RHO_HASHES = 1, RHO_PARTS, KEY_HASHES, KEY_PARTS };

STATIC_ASSERT(hashes_fit_poly, (DS2_MAX_PARTIES * DS2_HASH_BYTES) <= N * sizeof(int32_t));

/* A party's hash; in round 2, once that is checked, its rho. */
ALWAYS_INLINE uint8_t *promise_of(ds2_workspace *ws, unsigned party)
{
    return (uint8_t *)ws->op.poly + (party - 1) * DS2_HASH_BYTES;
}

ALWAYS_INLINE unsigned round_bytes(const ds2_workspace *ws)
{
    return ws->round == KEY_PARTS   ? DS2_KEY_PART_BYTES(ws->set)
           : ws->round == RHO_PARTS ? DS2_SEED_BYTES
                                    : DS2_HASH_BYTES;
}

/* Each hash holds the party's number, so that nobody can pass off another's value as its own. */
NEVER_INLINE void hash_rho_part(ds2_workspace *ws, uint8_t *out, unsigned party,
                                const uint8_t *rho_part)
{
    hash_begin(ws, TAG_RHO_PART);
    hash_byte(ws, ws->parties);
    hash_byte(ws, party);
    hash_bytes(ws, rho_part, DS2_SEED_BYTES);
    hash_end(ws, out, DS2_HASH_BYTES);
}

NEVER_INLINE void begin_key_part_hash(ds2_workspace *ws, unsigned party)
{
    hash_begin(ws, TAG_KEY_PART);
    hash_bytes(ws, ws->matrix_seed, DS2_SEED_BYTES);
    hash_byte(ws, party);
}

/* Awaits the first other party after `party`. Past the last, the round is complete. */
NEVER_INLINE void await_after(ds2_workspace *ws, unsigned party)
{
    ws->sender = (uint8_t)(party + 1 == ws->party ? party + 2 : party + 1);
    ws->taken = 0;
    if (ws->round == KEY_PARTS)
        begin_key_part_hash(ws, ws->sender);
}

/* Opens the next round with this party's own value. */
NEVER_INLINE void open_round(ds2_workspace *ws, const uint8_t *own)
{
    ws->round++;
    /* Public: rho and t are, once every party is bound to its own; and so are their hashes. */
    DECLASSIFY(own, round_bytes(ws));
    publish(ws, own, round_bytes(ws));
    await_after(ws, 0);
}

NEVER_INLINE ds2_status keygen_begin(ds2_workspace *ws, unsigned set, unsigned parties,
                                     unsigned party, const uint8_t *random)
{
    if (!is_group(parties) || !is_member(party, parties) ||
        !is_outside(ws, random, DS2_RANDOM_BYTES))
        return DS2_ERROR_ARGUMENT;
    ds2_status status = begin_operation(ws, set);
    if (status != DS2_OK)
        return status;
    ws->phase = KEYGEN;
    ws->parties = (uint8_t)parties;
    ws->party = (uint8_t)party;
    memcpy(ws->held.keygen.rho_part, random, DS2_SEED_BYTES);
    memcpy(ws->held.keygen.xi, random + DS2_SEED_BYTES, DS2_SEED_BYTES);
    hash_rho_part(ws, ws->held.keygen.sent, party, ws->held.keygen.rho_part);
    clear_scratch(ws);
    open_round(ws, ws->held.keygen.sent);
    return DS2_OK;
}

/* Hashes a piece of t, and adds it to the sum. A group that is not yet whole waits in the buffer.
 */
NEVER_INLINE MUST_CHECK bool take_key_part(ds2_workspace *ws, input *in)
{
    hash_bytes(ws, in->next, in->left);
    while (in->left > 0) {
        unsigned group = ws->taken / Q_BITS;
        if (gather(ws, in, ws->buffer, ws->taken % Q_BITS, Q_BITS) &&
            !add_packed(ws->rows + ws->op.p->k, ws->buffer, group, group + 1))
            return false;
    }
    return true;
}

/* Whether the sender's rho, whole in the buffer, or its t, whole in the sponge, is as promised. */
NEVER_INLINE MUST_CHECK bool keeps_promise(ds2_workspace *ws)
{
    uint8_t *digest = ws->buffer + DS2_SEED_BYTES;
    if (ws->round == RHO_PARTS)
        hash_rho_part(ws, digest, ws->sender, ws->buffer);
    else
        hash_end(ws, digest, DS2_HASH_BYTES);
    return !bytes_differ(digest, promise_of(ws, ws->sender), DS2_HASH_BYTES);
}

NEVER_INLINE ds2_status keygen_receive(ds2_workspace *ws, unsigned round, unsigned sender,
                                       const uint8_t *piece, size_t length)
{
    if (ws->phase != KEYGEN || round != ws->round)
        return DS2_ERROR_ORDER;
    if (!is_member(sender, ws->parties) || sender == ws->party || is_absent(piece, length))
        return DS2_ERROR_ARGUMENT;
    if (sender != ws->sender) /* one has sent too much, or the other too little */
        return blame(ws, smaller(sender, ws->sender), DS2_ERROR_ORDER);
    if (length > round_bytes(ws) - ws->taken)
        return blame(ws, sender, DS2_ERROR_ENCODING);
    if (length == 0)
        return DS2_OK;

    input in = {piece, length};
    if (round != KEY_PARTS)
        gather(ws, &in, round == RHO_PARTS ? ws->buffer : promise_of(ws, sender), ws->taken,
               round_bytes(ws));
    else if (!take_key_part(ws, &in))
        return blame(ws, sender, DS2_ERROR_ENCODING);
    if (ws->taken < round_bytes(ws))
        return DS2_OK;

    if ((round == RHO_PARTS || round == KEY_PARTS) && !keeps_promise(ws))
        return blame(ws, sender, DS2_ERROR_OPENING);
    if (round == RHO_PARTS)
        memcpy(promise_of(ws, sender), ws->buffer, DS2_SEED_BYTES);
    await_after(ws, sender);
    return DS2_OK;
}

ALWAYS_INLINE MUST_CHECK ds2_status close_round(ds2_workspace *ws, bool is_last)
{
    if (ws->phase != KEYGEN || (ws->round == KEY_PARTS) != is_last)
        return DS2_ERROR_ORDER;
    return ws->sender > ws->parties ? DS2_OK : blame(ws, ws->sender, DS2_ERROR_ORDER);
}

/* From everyone's part of rho to the hash of this party's t. */
ALWAYS_INLINE void promise_key_part(ds2_workspace *ws)
{
    hash_begin(ws, TAG_RHO);
    for (unsigned party = 1; party <= ws->parties; party++)
        hash_bytes(ws, party == ws->party ? ws->held.keygen.rho_part : promise_of(ws, party),
                   DS2_SEED_BYTES);
    hash_end(ws, ws->matrix_seed, DS2_SEED_BYTES);

    compute_key_part(ws, ws->held.keygen.xi);
    begin_key_part_hash(ws, ws->party);
    hash_bytes(ws, row_bytes(ws), DS2_KEY_PART_BYTES(ws->set));
    hash_end(ws, ws->held.keygen.sent, DS2_HASH_BYTES);
    clear_scratch(ws);
}

NEVER_INLINE ds2_status keygen_next(ds2_workspace *ws)
{
    ds2_status status = close_round(ws, false);
    if (status != DS2_OK)
        return status;
    if (ws->round == RHO_HASHES) {
        open_round(ws, ws->held.keygen.rho_part);
    } else if (ws->round == RHO_PARTS) {
        promise_key_part(ws);
        open_round(ws, ws->held.keygen.sent);
    } else {
        /* Public: this is t once more, unpacked. */
        DECLASSIFY(ws->rows + ws->op.p->k, ws->op.p->k * POLY24_BYTES);
        open_round(ws, row_bytes(ws));
    }
    return DS2_OK;
}

NEVER_INLINE ds2_status keygen_finish(ds2_workspace *ws, uint8_t *share)
{
    ds2_status status =
        is_outside(ws, share, DS2_SHARE_BYTES) ? close_round(ws, true) : DS2_ERROR_ARGUMENT;
    if (status != DS2_OK)
        return status;
    encode_public_key(ws);
    write_share(ws, share, ws->held.keygen.xi);
    unsigned length = DS2_PUBLIC_KEY_BYTES(ws->set);
    wipe(row_bytes(ws) + length, 2u * ws->op.p->k * POLY24_BYTES - length);
    wipe(&ws->held, sizeof ws->held);
    clear_scratch(ws);
    ws->phase = IDLE;
    publish(ws, row_bytes(ws), length);
    return DS2_OK;
}

ds2_status ds2_keygen_begin(ds2_workspace *ws, unsigned set, unsigned parties, unsigned party,
                            const uint8_t random[DS2_RANDOM_BYTES])
{
    return SECRET_STEP(ws, keygen_begin(ws, set, parties, party, random));
}

ds2_status ds2_keygen_receive(ds2_workspace *ws, unsigned round, unsigned sender,
                              const uint8_t *piece, size_t length)
{
    return SECRET_STEP(ws, keygen_receive(ws, round, sender, piece, length));
}

ds2_status ds2_keygen_next(ds2_workspace *ws)
{
    return SECRET_STEP(ws, keygen_next(ws));
}

ds2_status ds2_keygen_finish(ds2_workspace *ws, uint8_t share[DS2_SHARE_BYTES])
{
    return SECRET_STEP(ws, keygen_finish(ws, share));
}

#endif
