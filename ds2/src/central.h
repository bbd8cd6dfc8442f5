/* The central element's arithmetic. Everything here is public, and may be hostile. */
#ifndef DS2_CENTRAL_ARITHMETIC_H
#define DS2_CENTRAL_ARITHMETIC_H

#include "../include/ds2_central.h"
#include "key.h"
#include "verify.h"

NEVER_INLINE MUST_CHECK ds2_status begin_for_group(ds2_workspace *ws, unsigned set,
                                                   unsigned parties)
{
    ds2_status status = is_group(parties) ? begin_operation(ws, set) : DS2_ERROR_ARGUMENT;
    ws->parties = (uint8_t)parties;
    return status;
}

/* Begins with rho, mu and the challenge of one attempt. */
NEVER_INLINE MUST_CHECK ds2_status begin_for_attempt(ds2_workspace *ws, unsigned set,
                                                     const uint8_t *key, const uint8_t *mu,
                                                     const uint8_t *h)
{
    if (key == NULL || mu == NULL || h == NULL)
        return DS2_ERROR_ARGUMENT;
    ds2_status status = begin_for_group(ws, set, key[0]);
    if (status != DS2_OK)
        return status;
    memcpy(ws->matrix_seed, key + PK_RHO, DS2_SEED_BYTES);
    memcpy(ws->mu, mu, DS2_HASH_BYTES);
    derive_challenge(ws, h);
    return DS2_OK;
}

/* Adds every party's value to the rows from `first` to the last. */
NEVER_INLINE MUST_CHECK ds2_status add_list(ds2_workspace *ws, unsigned first, const uint8_t *list)
{
    unsigned rows = 2u * ws->op.p->k - first;
    if (list == NULL)
        return DS2_ERROR_ARGUMENT;
    for (unsigned party = 1; party <= ws->parties; party++, list += rows * ROW_BYTES)
        if (!add_packed(ws->rows + first, list, 0, rows * GROUPS))
            return blame(ws, party, DS2_ERROR_ENCODING);
    return DS2_OK;
}

NEVER_INLINE ds2_status central_public_key(ds2_workspace *ws, unsigned set, unsigned parties,
                                           const uint8_t *rhos, const uint8_t *key_parts)
{
    ds2_status status = rhos == NULL ? DS2_ERROR_ARGUMENT : begin_for_group(ws, set, parties);
    if (status == DS2_OK)
        status = add_list(ws, ws->op.p->k, key_parts);
    if (status != DS2_OK)
        return status;
    hash_of(ws, ws->matrix_seed, DS2_SEED_BYTES, TAG_RHO, rhos, parties * DS2_SEED_BYTES);
    encode_public_key(ws);
    publish(ws, row_bytes(ws), DS2_PUBLIC_KEY_BYTES(set));
    return DS2_OK;
}

NEVER_INLINE ds2_status central_key_hash(ds2_workspace *ws, unsigned set, const uint8_t *key)
{
    ds2_status status = key == NULL ? DS2_ERROR_ARGUMENT : begin_for_group(ws, set, key[0]);
    if (status != DS2_OK)
        return status;
    hash_public_key(ws, ws->buffer, key);
    publish(ws, ws->buffer, DS2_HASH_BYTES);
    return DS2_OK;
}

NEVER_INLINE ds2_status central_message_hash(ds2_workspace *ws, const uint8_t *tr,
                                             const uint8_t *context, size_t context_length,
                                             const uint8_t *message, size_t message_length)
{
    if (tr == NULL || is_absent(message, message_length))
        return DS2_ERROR_ARGUMENT;
    end_operation(ws);
    ds2_status status = begin_message(ws, tr, context, context_length);
    if (status != DS2_OK)
        return status;
    hash_bytes(ws, message, message_length);
    end_message(ws);
    publish(ws, ws->mu, DS2_HASH_BYTES);
    return DS2_OK;
}

NEVER_INLINE ds2_status central_challenge(ds2_workspace *ws, unsigned set, unsigned parties,
                                          const uint8_t *commitments)
{
    ds2_status status = begin_for_group(ws, set, parties);
    if (status == DS2_OK)
        status = add_list(ws, 0, commitments);
    if (status != DS2_OK)
        return status;
    pack_rows(ws, PLAIN_SUM);
    hash_commitment(ws, ws->buffer);
    publish(ws, ws->buffer, DS2_HASH_BYTES);
    return DS2_OK;
}

ALWAYS_INLINE const uint8_t *seed_of(const ds2_workspace *ws, const uint8_t *responses,
                                     unsigned party)
{
    return responses + party * DS2_RESPONSE_BYTES(ws->set) - DS2_SEED_BYTES;
}

/* Puts in op.poly the sum of that polynomial of z, over so many responses. */
NEVER_INLINE void sum_responses(ds2_workspace *ws, const uint8_t *responses, unsigned count,
                                unsigned column)
{
    unsigned bits = response_bits(ws->set);
    clear_poly(ws);
    for (; count > 0; count--, responses += DS2_RESPONSE_BYTES(ws->set))
        add_signed(ws->op.poly, responses + column * PACKED_BYTES(bits), GROUPS, bits);
}

/* Whether Commit([A | I] z - c t, r) is the commitment, for a short z and r. */
NEVER_INLINE MUST_CHECK ds2_status check_opening(ds2_workspace *ws, const uint8_t *key_part,
                                                 const uint8_t *commitment, const uint8_t *response)
{
    const parameters *p = ws->op.p;
    if (!add_packed(ws->rows, key_part, 0, p->k * GROUPS)) /* only for its range */
        return DS2_ERROR_ENCODING;
    for (unsigned column = 0; column < columns(p); column++) {
        sum_responses(ws, response, 1, column);
        ws->z_norm += poly_norm(ws->op.poly);
        if (column >= p->l)
            subtract_product(ws->op.poly, &ws->c, key_part + (column - p->l) * ROW_BYTES, Q_BITS);
        add_key_column(ws, column);
    }
    if (ws->z_norm > response_bound(ws->set) ||
        commit_to_rows(ws, seed_of(ws, response, 1), 1) > randomness_bound(p, 1))
        return DS2_ERROR_NORM;
    return bytes_differ(row_bytes(ws), commitment, DS2_COMMITMENT_BYTES(ws->set))
               ? DS2_ERROR_OPENING
               : DS2_OK;
}

NEVER_INLINE ds2_status central_check(ds2_workspace *ws, unsigned set, const uint8_t *key,
                                      const uint8_t *mu, const uint8_t *h, unsigned party,
                                      const uint8_t *key_part, const uint8_t *commitment,
                                      const uint8_t *response)
{
    ds2_status status = begin_for_attempt(ws, set, key, mu, h);
    if (status != DS2_OK)
        return status;
    if (!is_member(party, ws->parties) || key_part == NULL || commitment == NULL ||
        response == NULL)
        return DS2_ERROR_ARGUMENT;
    status = check_opening(ws, key_part, commitment, response);
    return status == DS2_OK ? DS2_OK : blame(ws, party, status);
}

/* Each seed goes after those that are smaller. */
NEVER_INLINE MUST_CHECK ds2_status sort_seeds(ds2_workspace *ws, uint8_t *out,
                                              const uint8_t *responses)
{
    for (unsigned party = 1; party <= ws->parties; party++) {
        const uint8_t *seed = seed_of(ws, responses, party);
        unsigned place = 0;
        for (unsigned other = 1; other <= ws->parties; other++) {
            if (other == party) /* So the place is in bounds, even if a seed changes meanwhile. */
                continue;
            int order = memcmp(seed_of(ws, responses, other), seed, DS2_SEED_BYTES);
            place += order < 0;
            if (order == 0)
                ws->culprits |= party_bit(party);
        }
        memcpy(out + place * DS2_SEED_BYTES, seed, DS2_SEED_BYTES);
    }
    return ws->culprits == 0 ? DS2_OK : DS2_ERROR_EQUAL_SEEDS;
}

/* poly -= c t0, from that row of the sum of all t. */
NEVER_INLINE void subtract_low_product(int32_t poly[N], const challenge *c, const poly24 *row)
{
    const uint32_t *sum = row->words;
    for (unsigned at = 0; at < N; at += 4, sum += 3) {
        int32_t t[4], t0;
        poly24_get4(t, sum);
        for (unsigned i = 0; i < 4; i++) {
            power2round(&t0, t[i]);
            subtract_term(poly, c, t0, at + i);
        }
    }
}

NEVER_INLINE MUST_CHECK ds2_status assemble(ds2_workspace *ws, uint8_t *signature,
                                            const uint8_t *key, const uint8_t *key_parts,
                                            const uint8_t *responses)
{
    const parameters *p = ws->op.p;
    unsigned bits = signature_bits(ws->set, ws->parties);
    uint8_t *z = signature + ctilde_bytes(p);

    ds2_status status = add_list(ws, p->k, key_parts);
    if (status == DS2_OK)
        status = sort_seeds(ws, z + columns(p) * PACKED_BYTES(bits), responses);
    if (status != DS2_OK)
        return status;
    encode_public_key(ws);
    if (bytes_differ(row_bytes(ws), key, DS2_PUBLIC_KEY_BYTES(ws->set)))
        return DS2_ERROR_WRONG_KEY;

    memcpy(signature, ws->last.ctilde, ctilde_bytes(p));
    for (unsigned column = 0; column < columns(p); column++) {
        sum_responses(ws, responses, ws->parties, column);
        if (column >= p->l)
            subtract_low_product(ws->op.poly, &ws->c, &ws->rows[p->k + column - p->l]);
        if (!poly_fits(ws->op.poly, bits))
            return DS2_RESTART;
        write_poly(z + column * PACKED_BYTES(bits), ws->op.poly, bits);
    }
    return DS2_OK;
}

/* assemble() leaves the key, rho and mu where the verifier has them when a signature is due. */
NEVER_INLINE MUST_CHECK ds2_status verify_assembled(ds2_workspace *ws, const uint8_t *signature,
                                                    size_t length)
{
    clear_rows(ws, ws->op.p->k, ws->op.p->k);
    ws->phase = VERIFY_SIGNATURE;
    ds2_status status = verify_signature(ws, signature, length);
    if (status == DS2_OK)
        status = verify_finish(ws);
    /* Parts that keep to their bounds need not add up to a sum that keeps to its own. */
    bool is_long = ws->refusal == DS2_REFUSED_Z_NORM || ws->refusal == DS2_REFUSED_R_NORM;
    return is_long ? DS2_RESTART : status;
}

NEVER_INLINE ds2_status central_combine(ds2_workspace *ws, uint8_t *signature, unsigned set,
                                        const uint8_t *key, const uint8_t *mu, const uint8_t *h,
                                        const uint8_t *key_parts, const uint8_t *responses)
{
    if (signature == NULL || responses == NULL)
        return DS2_ERROR_ARGUMENT;
    ds2_status status = begin_for_attempt(ws, set, key, mu, h);
    if (status != DS2_OK)
        return status;
    size_t length = DS2_SIGNATURE_BYTES(set, ws->parties);
    status = assemble(ws, signature, key, key_parts, responses);
    if (status == DS2_OK)
        status = verify_assembled(ws, signature, length);
    if (status != DS2_OK)
        memset(signature, 0, length);
    ws->phase = IDLE;
    return status;
}

ds2_status ds2_central_public_key(ds2_workspace *ws, unsigned set, unsigned parties,
                                  const uint8_t *rhos, const uint8_t *key_parts)
{
    return PUBLIC_STEP(ws, central_public_key(ws, set, parties, rhos, key_parts));
}

ds2_status ds2_central_key_hash(ds2_workspace *ws, unsigned set, const uint8_t *public_key)
{
    return PUBLIC_STEP(ws, central_key_hash(ws, set, public_key));
}

ds2_status ds2_central_message_hash(ds2_workspace *ws, const uint8_t tr[DS2_HASH_BYTES],
                                    const uint8_t *context, size_t context_length,
                                    const uint8_t *message, size_t message_length)
{
    return PUBLIC_STEP(
        ws, central_message_hash(ws, tr, context, context_length, message, message_length));
}

ds2_status ds2_central_challenge(ds2_workspace *ws, unsigned set, unsigned parties,
                                 const uint8_t *commitments)
{
    return PUBLIC_STEP(ws, central_challenge(ws, set, parties, commitments));
}

ds2_status ds2_central_check(ds2_workspace *ws, unsigned set, const uint8_t *public_key,
                             const uint8_t mu[DS2_HASH_BYTES], const uint8_t h[DS2_HASH_BYTES],
                             unsigned party, const uint8_t *key_part, const uint8_t *commitment,
                             const uint8_t *response)
{
    return PUBLIC_STEP(
        ws, central_check(ws, set, public_key, mu, h, party, key_part, commitment, response));
}

ds2_status ds2_central_combine(ds2_workspace *ws, uint8_t *signature, unsigned set,
                               const uint8_t *public_key, const uint8_t mu[DS2_HASH_BYTES],
                               const uint8_t h[DS2_HASH_BYTES], const uint8_t *key_parts,
                               const uint8_t *responses)
{
    return PUBLIC_STEP(
        ws, central_combine(ws, signature, set, public_key, mu, h, key_parts, responses));
}

#endif
