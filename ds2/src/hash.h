/* H(tag, ...): SHAKE256 of a tag byte and the arguments, in the workspace's sponge. */
#ifndef DS2_HASH_H
#define DS2_HASH_H

#include "state.h"

typedef enum {
    TAG_RHO_PART,    /* parties, party, its rho */
    TAG_RHO,         /* every party's rho */
    TAG_SECRET,      /* set, parties, party, rho, xi */
    TAG_KEY_PART,    /* rho, party, its t */
    TAG_PUBLIC_KEY,  /* set, the public key */
    TAG_KAPPA,       /* mu */
    TAG_CHALLENGE,   /* mu, h */
    TAG_GAUSS,       /* e, seed, index */
    TAG_MESSAGE,     /* tr, the context's length, context, message */
    TAG_COMMITMENT,  /* the sum of the commitments */
    TAG_SESSION,     /* xi, counter, random, mu */
    TAG_COIN,        /* the seed of y */
    TAG_CHECKSUM,    /* a share, up to its checksum */
    TAG_CONFIRMATION /* a share, up to its confirmation */
} hash_tag;

ALWAYS_INLINE void hash_bytes(ds2_workspace *ws, const uint8_t *bytes, size_t length)
{
    sponge_absorb(shake_of(&ws->op), bytes, length);
}

NEVER_INLINE void hash_byte(ds2_workspace *ws, unsigned value)
{
    uint8_t byte = (uint8_t)value;
    hash_bytes(ws, &byte, 1);
}

NEVER_INLINE void hash_begin(ds2_workspace *ws, hash_tag tag)
{
    sponge_init(shake_of(&ws->op), SHAKE256);
    hash_byte(ws, tag);
}

/* The next bytes of a finished hash, or of any other stream in the sponge. */
NEVER_INLINE void squeeze(ds2_workspace *ws, uint8_t *out, unsigned length)
{
    sponge_squeeze_until(shake_of(&ws->op), out, out + length);
}

NEVER_INLINE void hash_end(ds2_workspace *ws, uint8_t *out, unsigned length)
{
    sponge_finish(shake_of(&ws->op));
    squeeze(ws, out, length);
}

/* A whole hash of one argument. out may be that argument. */
NEVER_INLINE void hash_of(ds2_workspace *ws, uint8_t *out, unsigned out_length, hash_tag tag,
                          const uint8_t *bytes, size_t length)
{
    hash_begin(ws, tag);
    hash_bytes(ws, bytes, length);
    hash_end(ws, out, out_length);
}

NEVER_INLINE void hash_public_key(ds2_workspace *ws, uint8_t tr[DS2_HASH_BYTES], const uint8_t *key)
{
    hash_begin(ws, TAG_PUBLIC_KEY);
    hash_byte(ws, ws->set);
    hash_bytes(ws, key, DS2_PUBLIC_KEY_BYTES(ws->set));
    hash_end(ws, tr, DS2_HASH_BYTES);
}

/* Hashes what precedes the message in mu. */
NEVER_INLINE MUST_CHECK ds2_status begin_message(ds2_workspace *ws,
                                                 const uint8_t tr[DS2_HASH_BYTES],
                                                 const uint8_t *context, size_t length)
{
    if (is_absent(context, length) || length > DS2_MAX_CONTEXT_BYTES)
        return DS2_ERROR_ARGUMENT;
    hash_begin(ws, TAG_MESSAGE);
    hash_bytes(ws, tr, DS2_HASH_BYTES);
    hash_byte(ws, (unsigned)length);
    hash_bytes(ws, context, length);
    return DS2_OK;
}

NEVER_INLINE MUST_CHECK ds2_status continue_message(ds2_workspace *ws, phase expected,
                                                    const uint8_t *piece, size_t length)
{
    if (ws->phase != expected)
        return DS2_ERROR_ORDER;
    if (is_absent(piece, length))
        return DS2_ERROR_ARGUMENT;
    hash_bytes(ws, piece, length);
    return DS2_OK;
}

ALWAYS_INLINE void end_message(ds2_workspace *ws)
{
    hash_end(ws, ws->mu, DS2_HASH_BYTES);
}

#endif
