/* ML-DSA.Verify_internal, algorithm 8. layout.h has the memory, which is a `verifier` here called
 * v. Everything here is public.
 *
 * Lines 1, 2 and 5 are not run beforehand. `in` gives a part of the signature or the key when it is
 * asked, and v->A samples an entry when it is used. The caller has checked both lengths, and has
 * run lines 6 and 7. The standard computes all of w1' and then hashes it. Here each row is hashed
 * as soon as it is known. */
#ifndef DILITHIUM_MLDSA_VERIFY_H
#define DILITHIUM_MLDSA_VERIFY_H

#include "checksum.h"
#include "hints.h"
#include "products.h"
#include "signed_input.h"

/* The product A o NTT(z) of line 9, into v->w, for as many rows from `first` on as fit. The first
 * group also tests the norm of z, which the standard leaves to line 13.
 *
 * From storage, the product never works in quarters. If there are several groups, input_z also
 * hashes z in op.xof, and fails unless each pass gives the digest of the first. */
ALWAYS_INLINE void sum_group_of_a_z(verifier *v, const signed_input *in, unsigned first)
{
    operation *op = &v->op;
    const parameters *p = parameters_in(op);
    begin_group(&v->w, first, p->k);
    for (unsigned column = 0; column < p->l && !must_stop(&op->status); column++) {
        /* It is packed, and lies in the signature; or has been read to the end of op.poly. */
        const uint8_t *z = input_z(op, in, &v->w, column);
        /* add_packed_column transforms it in op.poly, and multiplies it into each sum of the group.
         * If v->w.transforms is set, it only transforms it, into that. */
        if (first == 0 && packed_z_exceeds(p, z))
            fail(&op->status, DILITHIUM_ERROR_SIGNATURE);
        else
            add_packed_column(op, &v->w, column, ENCODING_Z, z);
    }
}

/* Line 10 for one row, w1' = UseHint(h, w'_Approx), which is encoded in the place of w'_Approx; and
 * that row's part of line 12. */
NEVER_INLINE void hash_row_of_w1(verifier *v, unsigned row, int32_t w_approx[N], const uint8_t *h)
{
    const parameters *p = parameters_in(&v->op);
    uint8_t *w1 = (uint8_t *)w_approx;
    use_hints_of_row(p, w_approx, h, row);
    encode_high_bits(p, w1, w_approx);
    absorb_long(&v->op.status, &v->w1_hash, w1, PACKED_BYTES(w1_bits(p)));
}

/* The signature is valid if the operation's status is still DILITHIUM_OK afterwards. mu is absorbed
 * first, so it may lie in op.poly. This adds to the `checksum` of checksum.h, unless that is NULL.
 * It is compiled once for each kind of input that a program uses. */
ALWAYS_INLINE void verify_internal(verifier *v, const signed_input *in, const uint8_t *mu,
                                   uint32_t *checksum)
{
    operation *op = &v->op;
    const parameters *p = parameters_in(op);
    shake_init(&v->w1_hash, SHAKE256); /* Line 12 begins: c~' = H(mu | w1Encode(w1')). */
    shake_absorb(&v->w1_hash, mu, MU_BYTES);

    open_input(op, in); /* From storage, it reads rho, c~ and h into their copies. */
    v->A.rho = input_rho(in);
    const uint8_t *h = input_hints(p, in);
    if (!hints_are_canonical(p, h)) /* Line 3. */
        fail(&op->status, DILITHIUM_ERROR_SIGNATURE);
    sample_in_ball(op, &v->c, input_ctilde(in), (uint8_t *)op->poly); /* Line 8. */

    for (unsigned row = 0; row < p->k; row++) {
        if (needs_group(&v->w, row))
            sum_group_of_a_z(v, in, row);
        if (must_stop(&op->status))
            break;
        /* Line 9: this row of w'_Approx = A z - c t1 2^d comes to lie in op.poly. The row of t1 is
         * packed, and lies in the key; or is read to the end of op.poly or of the row's place.
         * Usually the second step transforms t1 in op.poly, and subtracts its product with NTT(c)
         * from the row's sum; it computes v->c_hat with the first row of each group. With the
         * narrow multiplier, the first step may finish A z in op.poly, and the second then needs no
         * NTT. */
        uint8_t *room_for_t1 = begin_row_minus_c_t1(v, row);
        const uint8_t *t1 = input_t1(op, in, row, room_for_t1);
        int32_t *w_approx = finish_row_minus_c_t1(v, row, t1);
        if (checksum != NULL)
            *checksum += checksum_of_verifier(p, w_approx, h, row);
        hash_row_of_w1(v, row, w_approx, h);
    }
    close_input(op, in); /* From storage, it fails unless the key that was read has the hash tr. */

    uint8_t *ctilde_prime = (uint8_t *)op->poly;
    finish_hash(&op->status, &v->w1_hash, ctilde_prime, ctilde_bytes(p)); /* Line 12. */
    if (bytes_differ(ctilde_prime, input_ctilde(in), ctilde_bytes(p)))    /* Line 13. */
        fail(&op->status, DILITHIUM_ERROR_SIGNATURE);
}

#endif
