/* A secure element's signing.
 *
 * One y under two challenges gives away s. So a session is closed before its challenge is looked
 * at, and each commitment draws a new y: whatever goes wrong with w, its y answers at most once.
 *
 * A commitment under one rho and a response with the s of another would give s away too. So both
 * take rho from the copy that signing began with, and never from the share.
 *
 *   secret                        until
 *   xi, s, y, its seed, the coin  for ever; all but the seed of y are wiped with each step
 *   z, r and its seed             the response is accepted; for ever if it is not
 *   which test rejected           for ever: there is one verdict, after all the work */
#ifndef DS2_SIGN_H
#define DS2_SIGN_H

#include "challenge.h"
#include "commit.h"
#include "key.h"
#include "share.h"

#define HAS_ROOM_FOR_Y(set, k) (DS2_RESPONSE_BYTES(set) + 4 * N <= 2 * (k)*POLY24_BYTES)
STATIC_ASSERT(y_fits_beside_the_response,
              HAS_ROOM_FOR_Y(44, 4) && HAS_ROOM_FOR_Y(65, 6) && HAS_ROOM_FOR_Y(87, 8));
STATIC_ASSERT(session_is_one_digest, sizeof(session) == MASK_SEED_BYTES + DS2_SEED_BYTES);

NEVER_INLINE MUST_CHECK ds2_status check_confirmed_share(ds2_workspace *ws, const uint8_t *share)
{
    ds2_status status = check_share(ws, share);
    return status != DS2_OK || is_confirmed(ws, share) ? status : DS2_ERROR_UNCONFIRMED;
}

/* The share must still be whole, and the one that signing began with. */
NEVER_INLINE MUST_CHECK ds2_status check_signer(ds2_workspace *ws, const uint8_t *share)
{
    ds2_status status = check_confirmed_share(ws, share);
    if (status == DS2_OK && bytes_differ(share, ws->held.sign.signer, SHARE_PUBLIC_BYTES))
        return DS2_ERROR_SHARE;
    return status;
}

NEVER_INLINE ds2_status start_signing(ds2_workspace *ws, const uint8_t *share,
                                      const uint8_t *context, size_t context_length)
{
    ds2_status status = check_confirmed_share(ws, share);
    if (status == DS2_OK)
        status = begin_operation(ws, share[SHARE_SET]);
    if (status != DS2_OK)
        return status;
    ws->phase = SIGN_MESSAGE;
    ws->parties = share[SHARE_PARTIES];
    ws->party = share[SHARE_PARTY];
    memcpy(ws->held.sign.signer, share, SHARE_PUBLIC_BYTES);
    return begin_message(ws, share + SHARE_TR, context, context_length);
}

ALWAYS_INLINE const uint8_t *signers_rho(const ds2_workspace *ws)
{
    return ws->held.sign.signer + SHARE_RHO;
}

ALWAYS_INLINE void add_mask_column(ds2_workspace *ws, int32_t poly[N], unsigned column)
{
    add_gaussian(ws, poly, width_bits(ws->set), ws->held.sign.open.y_seed, MASK_SEED_BYTES, column);
}

ALWAYS_INLINE void draw_session(ds2_workspace *ws, const uint8_t *xi, const uint8_t *random,
                                uint64_t counter)
{
    store_le(ws->buffer, (uint32_t)counter, 4);
    store_le(ws->buffer + 4, high_word(counter), 4);
    hash_begin(ws, TAG_SESSION);
    hash_bytes(ws, xi, DS2_SEED_BYTES);
    hash_bytes(ws, ws->buffer, sizeof counter);
    hash_bytes(ws, random, DS2_RANDOM_BYTES);
    hash_bytes(ws, ws->mu, DS2_HASH_BYTES);
    hash_end(ws, (uint8_t *)&ws->held.sign.open, sizeof(session));
}

NEVER_INLINE ds2_status sign_commit(ds2_workspace *ws, const uint8_t *share, const uint8_t *random,
                                    uint64_t counter)
{
    if (ws->phase == SIGN_MESSAGE)
        end_message(ws);
    else if (ws->phase != SIGN_READY && ws->phase != SIGN_COMMITTED)
        return DS2_ERROR_ORDER;
    ws->phase = SIGN_READY;
    ws->output_length = 0;
    ds2_status status =
        is_outside(ws, random, DS2_RANDOM_BYTES) ? check_signer(ws, share) : DS2_ERROR_ARGUMENT;
    if (status != DS2_OK)
        return status;

    draw_session(ws, share + SHARE_XI, random, counter);
    memcpy(ws->matrix_seed, signers_rho(ws), DS2_SEED_BYTES);
    clear_rows(ws, ws->op.p->k, ws->op.p->k);
    DO_NOT_UNROLL
    for (unsigned column = 0; column < columns(ws->op.p); column++) {
        clear_poly(ws);
        add_mask_column(ws, ws->op.poly, column);
        add_key_column(ws, column);
    }
    commit_to_rows(ws, ws->held.sign.open.r_seed, 1); /* |r| > Br has a chance below 2^-74 */
    clear_scratch(ws);

    /* Public: the commitment hides w for as long as r is secret. */
    DECLASSIFY(row_bytes(ws), DS2_COMMITMENT_BYTES(ws->set));
    publish(ws, row_bytes(ws), DS2_COMMITMENT_BYTES(ws->set));
    ws->phase = SIGN_COMMITTED;
    return DS2_OK;
}

/* What the verdict on z = y + v, with v = c s, depends on. The norms are squared, and below 2^51.
 */
typedef struct {
    uint64_t v_norm, y_norm, z_norm;
    uint32_t too_wide; /* 1 if a coefficient of z reaches 8 sigma */
} measures;

/* Packs one polynomial of z in its place in the response, and measures it. */
NEVER_INLINE void respond_column(ds2_workspace *ws, measures *m, unsigned column)
{
    int32_t *poly = ws->op.poly, *y = (int32_t *)(void *)(ws->rows + 2u * ws->op.p->k) - N;
    unsigned bits = response_bits(ws->set);

    expand_secret(ws, column);
    multiply_c_s_sparse(ws->op.p, poly, ws->op.xof.quarter, &ws->c, ws->buffer);
    m->v_norm += poly_norm(poly);

    clear_words(y, N * sizeof *y);
    add_mask_column(ws, y, column);
    m->y_norm += poly_norm(y);

    DO_NOT_UNROLL
    for (unsigned i = 0; i < N; i++)
        poly[i] += y[i];
    m->z_norm += poly_norm(poly);
    m->too_wide |= poly_exceeds(poly, INT32_C(1) << (bits - 1));
    write_poly(row_bytes(ws) + column * PACKED_BYTES(bits), poly, bits);
}

/* max(0, a - b), for values below 2^63. */
ALWAYS_INLINE uint64_t excess(uint64_t a, uint64_t b)
{
    uint32_t keep = is_less(a, b) - 1;
    return (a - b) & ((uint64_t)keep << 32 | keep);
}

/* 1 with the chance exp(-a / 2 sigma^2), if z and v keep to their bounds; else 0. Here
 * a = 2 <z, v> - |v|^2 + 24 sigma T + T^2, whose first two terms are |z|^2 - |y|^2. */
NEVER_INLINE uint32_t accepts(ds2_workspace *ws, const measures *m)
{
    unsigned e = width_bits(ws->set);
    uint64_t t = shift_bound(ws->set);
    uint64_t a = excess(m->z_norm + (24 * t << e) + t * t, m->y_norm);
    a -= excess(a, UINT64_C(10) << 2 * e); /* only beyond the bounds; keeps Exp in its range */

    hash_of(ws, ws->buffer, COIN_BYTES, TAG_COIN, ws->held.sign.open.y_seed, MASK_SEED_BYTES);
    uint32_t beyond =
        m->too_wide | is_less(t * t, m->v_norm) | is_less(response_bound(ws->set), m->z_norm);
    return coin_accepts(ws->buffer, a, e) & ~beyond;
}

NEVER_INLINE ds2_status sign_respond(ds2_workspace *ws, const uint8_t *share, const uint8_t *h)
{
    if (ws->phase != SIGN_COMMITTED)
        return DS2_ERROR_NO_SESSION;
    ws->phase = SIGN_READY;
    ws->output_length = 0;
    ds2_status status = h == NULL ? DS2_ERROR_ARGUMENT : check_signer(ws, share);
    if (status != DS2_OK)
        return status;

    measures m = {0, 0, 0, 0};
    derive_challenge(ws, h);
    derive_secret_seed(ws, signers_rho(ws), share + SHARE_XI);
    DO_NOT_UNROLL
    for (unsigned column = 0; column < columns(ws->op.p); column++)
        respond_column(ws, &m, column);
    uint32_t accepted = accepts(ws, &m);
    /* Public: its chance is the same for every share, and this y is never used again. */
    DECLASSIFY(&accepted, sizeof accepted);

    uint8_t *response = row_bytes(ws);
    unsigned length = accepted ? DS2_RESPONSE_BYTES(ws->set) : 0;
    if (accepted)
        memcpy(response + length - DS2_SEED_BYTES, ws->held.sign.open.r_seed, DS2_SEED_BYTES);
    clear_words(response + length, 2u * ws->op.p->k * POLY24_BYTES - length);
    wipe(&ws->held.sign.open, sizeof(session));
    clear_scratch(ws);

    /* Public: an accepted z is distributed independently of s. */
    DECLASSIFY(response, length);
    publish(ws, response, length);
    return accepted ? DS2_OK : DS2_RESTART;
}

ds2_status ds2_sign_begin(ds2_workspace *ws, const uint8_t share[DS2_SHARE_BYTES],
                          const uint8_t *context, size_t context_length)
{
    return SECRET_STEP(ws, start_signing(ws, share, context, context_length));
}

ds2_status ds2_sign_update(ds2_workspace *ws, const uint8_t *piece, size_t length)
{
    return PUBLIC_STEP(ws, continue_message(ws, SIGN_MESSAGE, piece, length));
}

ds2_status ds2_sign_commit(ds2_workspace *ws, const uint8_t share[DS2_SHARE_BYTES],
                           const uint8_t random[DS2_RANDOM_BYTES], uint64_t counter)
{
    return SECRET_STEP(ws, sign_commit(ws, share, random, counter));
}

ds2_status ds2_sign_respond(ds2_workspace *ws, const uint8_t share[DS2_SHARE_BYTES],
                            const uint8_t h[DS2_HASH_BYTES])
{
    return SECRET_STEP(ws, sign_respond(ws, share, h));
}

#endif
