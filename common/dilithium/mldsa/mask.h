/* The mask y: ExpandMask, algorithm 34. layout.h describes the type. The bytes of its line 4 are
 * the packed form of a polynomial of y, and are secret. */
#ifndef DILITHIUM_MLDSA_MASK_H
#define DILITHIUM_MLDSA_MASK_H

#include "../math/packing.h"
#include "layout.h"

/* The part of a column that is kept: its coefficients from `head` on. */
typedef struct {
    uint8_t *tail;
    unsigned head;
} column_place;

/* The first and the last column are expanded least often (see sum_group_of_w), so column 0 is the
 * last to get a place. */
ALWAYS_INLINE column_place place_of_mask(const parameters *p, const mask *y, unsigned column)
{
    unsigned index = column == 0 ? p->l - 1u : column - 1;
    column_place place = {NULL, N};
    if ((MAY_BE_TINY || MAY_BE_FAST) && index < y->kept_count) {
        place.head = y->head;
        place.tail = y->kept + index * ((N - place.head) / 8 * p->z_bits);
    }
    return place;
}

/* Lines 2 and 3. kappa is computed afresh from the number of the attempt, so that no single fault
 * can make two attempts share a polynomial. */
ALWAYS_INLINE void open_mask(operation *op, const mask *y, unsigned column)
{
    if (y->confirmation != CONFIRMED)
        fail(&op->status, DILITHIUM_ERROR_FAULT);
    open_sampler(op, FROM_SECRET, y->rho_prime_prime, y->attempt * parameters_in(op)->l + column);
}

/* Writes y[column] to `out`. The columns from l on are those of the next attempt, which only a plan
 * that keeps no column asks for. */
NEVER_INLINE void expand_mask(operation *op, int32_t out[N], mask *y, unsigned column)
{
    const parameters *p = parameters_in(op);
    const column_place place = place_of_mask(p, y, column);
    unsigned head_bytes = place.head / 8 * p->z_bits;
    uint8_t *head = (uint8_t *)(out + N) - head_bytes;

    open_mask(op, y, column);
    read_sampler(op, FROM_SECRET, head, head_bytes);
    if (place.tail != NULL && !(y->filled >> column & 1)) {
        read_sampler(op, FROM_SECRET, place.tail, PACKED_BYTES(p->z_bits) - head_bytes);
        y->filled |= (uint8_t)(1u << column);
    }
    close_sampler(op);
    bit_unpack(p, ENCODING_Z, out, head, place.head);
    if (place.tail != NULL)
        bit_unpack(p, ENCODING_Z, out + place.head, place.tail, N - place.head);
}

/* Adds y[column] to `sum`. expand_mask has been called for this column in this attempt. There is no
 * room for a whole packed polynomial now, so the head is expanded 16 coefficients at a time. */
NEVER_INLINE void add_mask(operation *op, int32_t sum[N], const mask *y, unsigned column)
{
    const parameters *p = parameters_in(op);
    const column_place place = place_of_mask(p, y, column);
    if (place.tail != NULL)
        unpack_and_add_z(p, sum + place.head, place.tail, N - place.head);
    if (place.head == 0)
        return;
    open_mask(op, y, column);
    for (unsigned at = 0; at < place.head; at += 16) {
        unsigned count = smaller(place.head - at, 16);
        read_sampler(op, FROM_SECRET, op->xof.stream.bytes, count / 8 * p->z_bits);
        unpack_and_add_z(p, sum + at, op->xof.stream.bytes, count);
    }
    close_sampler(op);
}

/* Algorithm 7 line 31. */
ALWAYS_INLINE void advance_mask(mask *y)
{
    y->attempt++;
    y->filled = 0;
}

#endif
