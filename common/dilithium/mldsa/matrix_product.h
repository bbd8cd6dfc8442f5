/* NTT^-1(A o NTT(v)), which is algorithm 6 line 5, algorithm 7 line 12 and algorithm 8 line 9.
 * layout.h describes the type. Each of the three operations uses it in this way:
 *
 *   for each row
 *       if (needs_group(product, row))
 *           begin_group, and then add_column or add_packed_column for each column of v
 *       finish_row */
#ifndef DILITHIUM_MLDSA_MATRIX_PRODUCT_H
#define DILITHIUM_MLDSA_MATRIX_PRODUCT_H

#include "../math/multiply_row.h"
#include "matrix.h"
#include "ntt_in_quarters.h"

ALWAYS_INLINE bool works_in_quarters(const matrix_product *product)
{
    return MAY_BE_TINY && product->in_quarters;
}

ALWAYS_INLINE bool keeps_transforms(const matrix_product *product)
{
    return MAY_BE_FAST && product->transforms != NULL;
}

/* The place of a row of the group at hand. */
INLINE_FOR_SPEED poly24 *place_of_row(const matrix_product *product, unsigned row)
{
    unsigned index = row - product->first;
    return index < product->row_count ? product->rows + index
                                      : product->more_rows + (index - product->row_count);
}

/* The rows must be asked for in order, starting from 0. */
ALWAYS_INLINE bool needs_group(const matrix_product *product, unsigned row)
{
    return row == 0 || row == product->end;
}

/* Starts a group with as many of the rows from `first` up to `end` as there are places for. */
NEVER_INLINE void begin_group(matrix_product *product, unsigned first, unsigned end)
{
    unsigned places = (unsigned)product->row_count + product->more_count;
    product->first = (uint8_t)first;
    product->end = (uint8_t)smaller(first + places, end);
    for (unsigned row = first; row < product->end && !keeps_transforms(product); row++)
        clear_words(place_of_row(product, row), sizeof(poly24));
}

/* Where v[column] is to be transformed. */
ALWAYS_INLINE int32_t *place_of_column(operation *op, const matrix_product *product,
                                       unsigned column)
{
    return keeps_transforms(product) ? product->transforms + column * N : op->poly;
}

ALWAYS_INLINE void transform(const matrix *A, int32_t v[N])
{
    if (multiplies_public_data(A))
        ntt_of_public(v);
    else
        ntt(v);
}

/* Adds A[row][column] o NTT(v[column]) to each row of the group, for one quarter of the
 * coefficients or for WHOLE. That transform lies in op->poly, and stays except in verification. */
enum { WHOLE = 4 };

NEVER_INLINE void accumulate_column(operation *op, matrix_product *product, unsigned column,
                                    unsigned part)
{
    entry_product x;
    MEMORY_BARRIER(&x); /* Otherwise the compiler keeps a second copy of its fields in the frame. */
    x.column = (uint8_t)column;
    x.from = (uint16_t)(part == WHOLE ? 0 : part * QUARTER);
    x.to = (uint16_t)(part == WHOLE ? N : x.from + QUARTER);
    for (x.row = product->first; x.row < product->end; x.row++) {
        x.sum = place_of_row(product, x.row);
        accumulate_entry(op, product, &x);
        if (must_stop(&op->status))
            return;
    }
}

NEVER_INLINE void store_column(operation *op, const matrix_product *product, unsigned column)
{
    for (unsigned row = product->first; row < product->end && !must_stop(&op->status); row++)
        store_entry(op, product->A, row, column);
}

/* Adds a column to the group, once its transform lies in its place. If all transforms are kept, it
 * only sees to the entries of A, and leaves the products to finish_row. */
ALWAYS_INLINE void add_column(operation *op, matrix_product *product, unsigned column)
{
    if (keeps_transforms(product))
        store_column(op, product, column);
    else
        accumulate_column(op, product, column, WHOLE);
}

/* The sampler stays open from one quarter to the next, so all four run even after an error. */
ALWAYS_INLINE void add_column_in_quarters(operation *op, matrix_product *product, unsigned column,
                                          encoding as, const uint8_t *packed)
{
    for (unsigned part = 0; part < 4; part++) {
        ntt_quarter_of_packed(op, as, packed, part);
        accumulate_column(op, product, column, part);
    }
}

/* Transforms a packed v[column], and adds it to the group. Unless the product works in quarters,
 * `packed` may be the last bytes of op->poly. */
ALWAYS_INLINE void add_packed_column(operation *op, matrix_product *product, unsigned column,
                                     encoding as, const uint8_t *packed)
{
    if (works_in_quarters(product)) {
        add_column_in_quarters(op, product, column, as, packed);
        return;
    }
    int32_t *v = place_of_column(op, product, column);
    bit_unpack(parameters_in(op), as, v, packed, N);
    transform(product->A, v);
    add_column(op, product, column);
}

/* Writes NTT^-1 of a sum to `out`, with |out[i]| < 0.66 q. The sum may be the end of `out`. */
ALWAYS_INLINE void finish_sum(int32_t out[N], const poly24 *sum)
{
    poly24_load(out, sum->words);
    inverse_ntt(out);
}

/* Writes the sum of a row of the group to `out`. If verification keeps its transforms, the last is
 * NTT(c), and belongs to column l of its table. */
NEVER_INLINE void load_row(operation *op, int32_t out[N], matrix_product *product, unsigned row)
{
    const parameters *p = parameters_in(op);
    if (must_stop(&op->status)) /* An entry or a transform may be missing. */
        clear_words(out, POLY_BYTES);
    else if (keeps_transforms(product))
        multiply_row(out, stored_row(p, product->A, row), product->transforms,
                     p->l + (unsigned)(HAS_TABLE && product->A->in_verification));
    else
        poly24_load(out, place_of_row(product, row)->words);
}

/* Writes NTT^-1 of a row of the group to `out`, in the same range as finish_sum does. */
ALWAYS_INLINE void finish_row(operation *op, int32_t out[N], matrix_product *product, unsigned row)
{
    load_row(op, out, product, row);
    if (multiplies_public_data(product->A))
        inverse_ntt_of_public(out);
    else
        inverse_ntt(out);
}

#endif
