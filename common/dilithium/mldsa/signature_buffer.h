/* The signature buffer as working memory, before the signature is written to it.
 *
 *   | w1 of early rows; then c~ | sampled bytes | slots of 768, from the right | c |   at first
 *   | c~ | z                                                                 | h   |   in the end
 *
 * Others may be able to read this buffer, though nobody else may write to it. So all of the first
 * line is public: the slots cache entries of A. Only if the user has declared the buffer private do
 * the first slots hold rows of w, which are secret. */
#ifndef DILITHIUM_MLDSA_SIGNATURE_BUFFER_H
#define DILITHIUM_MLDSA_SIGNATURE_BUFFER_H

#include "workspace.h"

/* Slots are aligned, which may cost so many bytes. */
enum { ALIGNMENT_BYTES = 3 };

/* c must leave z alone. A signer with one row of its own takes every slot for rows, and must then
 * still have room for c~, and for the w1 of the rows that are not in the last group. */
#define SLOT_SPACE(algorithm, tau) \
    (DILITHIUM_SIGNATURE_BYTES(algorithm) - (1 + tau) - ALIGNMENT_BYTES)
#define ASSERT_SIGNATURE_BUFFER(algorithm, k, l, eta, tau, omega, z_bits, w1_values, lambda, fips) \
    STATIC_ASSERT(c_fits_the_place_of_h_in_##algorithm, 1 + tau <= omega + k);                     \
    STATIC_ASSERT(ctilde_is_below_the_slots_in_##algorithm,                                        \
                  2 * lambda <= SLOT_SPACE(algorithm, tau) % POLY24_BYTES);                        \
    STATIC_ASSERT(w1_is_below_the_borrowed_rows_in_##algorithm,                                    \
                  (k - 1 - SLOT_SPACE(algorithm, tau) / POLY24_BYTES) *                            \
                          PACKED_BYTES(W1_BITS(w1_values)) <=                                      \
                      SLOT_SPACE(algorithm, tau) % POLY24_BYTES);
PARAMETER_SETS(ASSERT_SIGNATURE_BUFFER)

ALWAYS_INLINE unsigned c_offset_in_signature(const parameters *p)
{
    return sig_bytes(p) - (1u + p->tau);
}

/* How many slots there are if nothing else needs room. */
ALWAYS_INLINE unsigned most_signature_slots(const parameters *p)
{
    return how_many_fit(c_offset_in_signature(p) - ALIGNMENT_BYTES, POLY24_BYTES, MAX_K);
}

ALWAYS_INLINE uint32_t *signature_slot(const parameters *p, const workspace *ws, unsigned index)
{
    uint8_t *c = ws->sig.made + c_offset_in_signature(p);
    return (uint32_t *)(void *)(c - address_of(c) % 4) - (index + 1) * POLY24_WORDS;
}

/* These three say what plan_signing has decided, as constants if the build allows one plan only. */

ALWAYS_INLINE unsigned rows_of_signer(const parameters *p, const workspace *ws)
{
    return ROWS_MAY_VARY     ? ws->plan.rows
           : MAY_BORROW_ROWS ? (unsigned)smaller(1 + most_signature_slots(p), p->k)
           : MAY_BE_TINY     ? 1u
                             : p->k;
}

/* It is asked only of a signer that may have fewer than k rows. */
ALWAYS_INLINE unsigned own_rows(const workspace *ws)
{
    return MAY_BE_ANY_SIZE ? ws->plan.own_rows : 1u;
}

ALWAYS_INLINE unsigned rows_borrowed(const parameters *p, const workspace *ws)
{
    return MAY_BORROW_ROWS ? rows_of_signer(p, ws) - own_rows(ws) : 0u;
}

/* A signer with one row of its own that borrows more leaves no slot for entries of A. */
ALWAYS_INLINE unsigned entries_cached(const workspace *ws)
{
    return MAY_BORROW_ROWS && !MAY_BE_ANY_SIZE ? 0u : ws->cached;
}

#endif
