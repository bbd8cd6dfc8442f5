/* All that differs between the two forms of signer. sign.h has the one loop that serves both.
 *
 *                 the secret key         w1 is hashed                      the signature goes
 *   INTO_BUFFER   is read where it lies  after the last group is summed    to a buffer
 *   FROM_SEED     is sampled as needed   row by row, by a second state     to a sink, at the end
 *
 * Sampling A needs the workspace's SHAKE state. With a buffer, the w1 of the early rows waits there
 * until that state is free. */
#ifndef DILITHIUM_MLDSA_SIGN_FORMS_H
#define DILITHIUM_MLDSA_SIGN_FORMS_H

#include "seed.h"
#include "sign_steps.h"

typedef enum { INTO_BUFFER, FROM_SEED } signer_form;

/* With borrowed rows the next function needs more registers than an entry point's frame can save
 * within the limit on the stack, so it then has a frame of its own. */
#ifdef DILITHIUM_PRIVATE_SIGNATURE_BUFFER
#define INLINE_UNLESS_PRIVATE NEVER_INLINE
#else
#define INLINE_UNLESS_PRIVATE ALWAYS_INLINE
#endif

/* For a buffer, in place of line 1, which would decode the key: notes where the key and the
 * signature are, and shares out the signature buffer. The plan has been made. */
INLINE_UNLESS_PRIVATE void start_signing(const parameters *p, workspace *ws, uint8_t *sig,
                                         const uint8_t *sk)
{
    FIX_PARAMETERS(p);
    ws->key = sk;
    ws->sig.made = sig;
    unsigned w1_bytes = early_rows(p, ws) * PACKED_BYTES(w1_bits(p));
    unsigned left =
        c_offset_in_signature(p) - ALIGNMENT_BYTES - w1_bytes - rows_borrowed(p, ws) * POLY24_BYTES;
    if (early_rows(p, ws) == p->k - 1u) {
        ws->cached = (uint8_t)how_many_fit(left, ENTRY_BYTES, MAX_K);
        set_growing_candidate_buffer(ws);
    } else if (MAY_BORROW_ROWS && left < GOOD_BUFFER_BYTES) {
        set_candidate_buffer(ws, ws_buffer(ws), XOF_BUFFER_BYTES);
    } else {
        ws->cached = (uint8_t)how_many_fit(left - GOOD_BUFFER_BYTES, ENTRY_BYTES, MAX_K);
        set_candidate_buffer(ws, sig + (0 - address_of(sig)) % 4 + w1_bytes,
                             left - ALIGNMENT_BYTES - ws->cached * ENTRY_BYTES);
    }
}

/* ---- The key. ---- */

ALWAYS_INLINE const uint8_t *key_k(workspace *ws, signer_form form)
{
    return form == FROM_SEED ? ws_seed_area(ws)->key.parts.s : ws->key + SK_K;
}

/* s1[index], or from l on, s2[index - l]. */
ALWAYS_INLINE const uint8_t *packed_s(const parameters *p, workspace *ws, signer_form form,
                                      unsigned index)
{
    return form == FROM_SEED ? s_from_seed(p, ws, index) : ws->key + sk_s1(p, index);
}

/* From a seed, this overwrites poly. */
ALWAYS_INLINE const uint8_t *packed_t0(const parameters *p, workspace *ws, signer_form form,
                                       unsigned row)
{
    return form == FROM_SEED ? t0_from_seed(p, ws, row) : ws->key + sk_t0(p, row);
}

/* ---- The hash of w1, and the challenge. ---- */

ALWAYS_INLINE shake_state *hash_of_w1(workspace *ws, signer_form form)
{
    return form == FROM_SEED ? &ws_seed_area(ws)->key.hashing.state : ws_shake(ws);
}

ALWAYS_INLINE void start_hash_of_w1(workspace *ws, signer_form form)
{
    shake_init(hash_of_w1(ws, form), SHAKE256);
    shake_absorb(hash_of_w1(ws, form), ws_mu(ws), MU_BYTES);
}

ALWAYS_INLINE void before_early_rows(workspace *ws, signer_form form)
{
    if (form == FROM_SEED)
        start_hash_of_w1(ws, form);
}

ALWAYS_INLINE uint8_t *place_of_early_w1(const parameters *p, workspace *ws, signer_form form,
                                         unsigned row)
{
    return form == FROM_SEED ? (uint8_t *)ws_poly(ws)
                             : ws->sig.made + row * PACKED_BYTES(w1_bits(p));
}

ALWAYS_INLINE void after_early_row(const parameters *p, workspace *ws, signer_form form,
                                   const uint8_t *w1)
{
    if (form == FROM_SEED)
        absorb_long(&ws->error, hash_of_w1(ws, form), w1, PACKED_BYTES(w1_bits(p)));
}

ALWAYS_INLINE void before_last_group(const parameters *p, workspace *ws, signer_form form)
{
    if (form == FROM_SEED)
        return;
    start_hash_of_w1(ws, form);
    if (early_rows(p, ws) > 0 && ws->error == DILITHIUM_OK)
        absorb_long(&ws->error, hash_of_w1(ws, form), ws->sig.made,
                    early_rows(p, ws) * PACKED_BYTES(w1_bits(p)));
}

ALWAYS_INLINE uint8_t *ctilde_of(workspace *ws, signer_form form)
{
    return form == FROM_SEED ? ws_seed_area(ws)->ctilde : ws->sig.made;
}

ALWAYS_INLINE uint8_t *challenge_of(const parameters *p, workspace *ws, signer_form form)
{
    return form == FROM_SEED ? ws_seed_area(ws)->c : ws->sig.made + c_offset_in_signature(p);
}

/* ---- sigEncode, algorithm 26. ---- */

/* The columns come in order. A sink gets c~ before the first. */
ALWAYS_INLINE void write_z_from_poly(const parameters *p, workspace *ws, signer_form form,
                                     unsigned column)
{
    if (form == INTO_BUFFER) {
        ws->filled = (uint8_t)entries_kept(ws); /* z is written over the cached entries. */
        bit_pack_z(p, ws->sig.made + sig_z(p, column), ws_poly(ws));
        return;
    }
    uint8_t *packed = (uint8_t *)ws_poly(ws);
    bit_pack_z(p, packed, ws_poly(ws));
    DECLASSIFY(packed, PACKED_BYTES(p->z_bits)); /* Public: it is part of the signature. */
    if (column == 0)
        write_to_sink(ws, ctilde_of(ws, form), ctilde_bytes(p));
    write_to_sink(ws, packed, PACKED_BYTES(p->z_bits));
}

ALWAYS_INLINE void write_hints(const parameters *p, workspace *ws, signer_form form)
{
    if (form == FROM_SEED) {
        write_to_sink(ws, collected_hints(p, ws), hint_bytes(p));
        return;
    }
    memcpy(ws->sig.made + sig_hints(p), collected_hints(p, ws), hint_bytes(p));
    DECLASSIFY(ws->sig.made, sig_bytes(p)); /* Public: it is the signature. */
}

#endif
