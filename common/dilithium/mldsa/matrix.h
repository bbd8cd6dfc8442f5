/* The entries of A. This file alone knows whether one is tabled, kept, cached or sampled.
 *
 * The standard samples all of A before it is used (algorithm 32). Here an entry is multiplied into
 * a sum while it is sampled, and whatever part of it has a place is left there for the next use. */
#ifndef DILITHIUM_MLDSA_MATRIX_H
#define DILITHIUM_MLDSA_MATRIX_H

#include "expand_a.h"
#include "layout.h"

/* The smallest code does without the cache in the signature buffer. */
#ifdef DILITHIUM_SMALL_CODE
#define CACHES_TAILS false
#else
#define CACHES_TAILS true
#endif

#define MAY_STORE_ENTRIES (HAS_TABLE || MAY_BE_FAST || CACHES_TAILS)

/* The sum of a product that works in quarters. */
ALWAYS_INLINE poly24 *sum_in_poly(operation *op)
{
    return (poly24 *)(void *)(op->poly + QUARTER);
}

ALWAYS_INLINE unsigned tabled_count(const matrix *A)
{
    return HAS_TABLE ? A->tabled_count : 0u;
}

ALWAYS_INLINE unsigned kept_count(const matrix *A)
{
    return MAY_BE_FAST ? A->kept_count : 0u;
}

/* Whether the kernels for public data may be used, where those are others. */
ALWAYS_INLINE bool multiplies_public_data(const matrix *A)
{
    return BACKEND_HAS_PUBLIC_KERNELS && A->in_verification;
}

/* A public key's table has -NTT(t1 2^d) as its column l. */
ALWAYS_INLINE const uint8_t *tabled_entry(const matrix *A, unsigned row, unsigned column)
{
    return A->table + (row * A->table_columns + column) * ENTRY_BYTES;
}

ALWAYS_INLINE bool is_filled(const matrix *A, unsigned row, unsigned column)
{
    return A->filled[row] >> column & 1;
}

/* The part of an entry that has a place: its coefficients from `head` on. */
typedef struct {
    uint8_t *tail;
    unsigned head;
} entry_place;

/* For an entry that is not tabled. If it has no place, all of it is head. */
ALWAYS_INLINE entry_place place_of_entry(const parameters *p, const matrix *A, unsigned row,
                                         unsigned column)
{
    unsigned index = row * p->l + column - tabled_count(A);
    entry_place place = {NULL, N};
    if (index < kept_count(A)) {
        place.head = 0;
        place.tail = A->kept + index * ENTRY_BYTES;
    } else if (CACHES_TAILS && (index -= kept_count(A)) < A->cached_count) {
        unsigned more = smaller(A->cached_head, BLOCK_CANDIDATES);
        unsigned below =
            (index + 1) * (N - A->cached_head) + smaller(index + 1, A->longer_count) * more;
        place.head = A->cached_head - (index < A->longer_count ? more : 0);
        place.tail = A->cached_end - CANDIDATE_BYTES * below;
    }
    return place;
}

/* Says that the signature buffer has been overwritten up to `end`. */
NEVER_INLINE void forget_cache_before(const parameters *p, matrix *A, const uint8_t *end)
{
    FIX_PARAMETERS(p);
    unsigned first_cached = tabled_count(A) + kept_count(A);
    DO_NOT_UNROLL
    for (unsigned row = 0; row < p->k; row++) {
        DO_NOT_UNROLL
        for (unsigned column = 0; column < p->l; column++)
            if (row * p->l + column - first_cached < A->cached_count &&
                place_of_entry(p, A, row, column).tail < end)
                A->filled[row] &= (uint8_t) ~(1u << column);
    }
}

/* These two serve a plan in which each row of A is either tabled or kept. */

ALWAYS_INLINE void store_entry(operation *op, matrix *A, unsigned row, unsigned column)
{
    const parameters *p = parameters_in(op);
    if (row * p->l >= tabled_count(A) && !is_filled(A, row, column))
        rej_ntt_poly(op, place_of_entry(p, A, row, column).tail, A->rho, row, column);
    A->filled[row] |= (uint8_t)(1u << column);
}

ALWAYS_INLINE const uint8_t *stored_row(const parameters *p, const matrix *A, unsigned row)
{
    return row * p->l < tabled_count(A) ? tabled_entry(A, row, 0)
                                        : place_of_entry(p, A, row, 0).tail;
}

/* An entry of A on its way into a sum (algorithms 44 and 45). The coefficients from `from` up to
 * `to` are to be multiplied by those at the start of op->poly. That is all of them, or each quarter
 * in turn. */
typedef struct {
    poly24 *sum;
    uint8_t row, column;
    uint16_t from, to;
    /* find_entry sets the rest. */
    uint16_t at;           /* The end of the coefficients at hand. */
    entry_place place;     /* Where sampled coefficients are to be left. */
    const uint8_t *stored; /* The entry from place.head on, if that is there already. */
} entry_product;

ALWAYS_INLINE bool needs_sampler(const entry_product *x)
{
    return !MAY_STORE_ENTRIES || x->stored == NULL || x->place.head > 0;
}

ALWAYS_INLINE bool samples_next(const entry_product *x)
{
    return x->at < x->to && (!MAY_STORE_ENTRIES || x->at < x->place.head || x->stored == NULL);
}

NEVER_INLINE void find_entry(const parameters *p, const matrix *A, entry_product *x)
{
    FIX_PARAMETERS(p);
    x->at = x->from;
    if (x->row * p->l + x->column < (int)tabled_count(A)) {
        x->place.head = 0;
        x->stored = tabled_entry(A, x->row, x->column);
        return;
    }
    x->place = place_of_entry(p, A, x->row, x->column);
    x->stored = is_filled(A, x->row, x->column) ? x->place.tail : NULL;
}

ALWAYS_INLINE next_attempt *next_of(const matrix_product *product)
{
    return MAY_BE_ANY_SIZE ? product->next : NULL;
}

/* Multiplies candidates into the `count` coefficients of the sum before x->at, and into those of
 * the next attempt if there is one. Like the kernel, it stops before a rejected candidate. It
 * returns how many are left. */
ALWAYS_INLINE unsigned accumulate(operation *op, const matrix_product *product,
                                  const entry_product *x, const uint8_t *candidates, unsigned count)
{
    uint32_t *sum = x->sum->words + (x->at - count) / 4 * 3;
    const int32_t *v_hat = op->poly + (x->at - count - x->from);
    unsigned done = multiplies_public_data(product->A)
                        ? multiply_accumulate_public(sum, candidates, v_hat, count)
                        : multiply_accumulate(sum, candidates, v_hat, count);
    unsigned at = x->at - count, left = count - done;
    DO_NOT_HOIST(left); /* This leaves one value to keep across the call, and not two. */
    if (next_of(product) != NULL && done > 0)
        multiply_accumulate(product->next->rows[x->row].words + at / 4 * 3, candidates,
                            product->next->y_hat + at, done);
    return left;
}

/* The same for all of the open sampler's next `count` coefficients, which are left in `buffer`. */
ALWAYS_INLINE void sample_and_accumulate(operation *op, const matrix_product *product,
                                         const entry_product *x, uint8_t *buffer, unsigned count)
{
    uint8_t *end = buffer + CANDIDATE_BYTES * count;
    for (uint8_t *missing = buffer;; missing = end - CANDIDATE_BYTES) {
        read_sampler(op, FROM_RHO, missing, (unsigned)(end - missing));
        count = accumulate(op, product, x, end - CANDIDATE_BYTES * count, count);
        if (count == 0)
            break;
        drop_rejected(end - CANDIDATE_BYTES * count, end);
    }
}

/* Verification may have little room for candidates. But the last row of its group is the last use
 * of op->poly, so there the coefficients that have been multiplied give way to as many of them. */
ALWAYS_INLINE bool samples_into_poly(const matrix_product *product, const entry_product *x)
{
    return BUILT_FOR_SPEED && x->row + 1 == product->end;
}

/* Chooses the next piece of the entry to be sampled: moves x->at to its end, and returns where its
 * candidates are to lie. A tail goes to its place, and a head through the matrix's buffer. */
ALWAYS_INLINE uint8_t *next_piece(operation *op, const matrix_product *product, entry_product *x)
{
    const matrix *A = product->A;
    unsigned start = x->at, spent = start - x->from, count = 8u * A->candidate_eights;
    uint8_t *buffer = A->candidates;
    if (MAY_STORE_ENTRIES && start >= x->place.head) {
        x->at = x->to;
        return x->place.tail + CANDIDATE_BYTES * (start - x->place.head);
    }
    if (spent > count && A->in_verification && samples_into_poly(product, x)) {
        buffer = (uint8_t *)op->poly;
        count = spent;
    }
    x->at = (uint16_t)smaller(smaller(x->place.head, start + count), x->to);
    return buffer;
}

ALWAYS_INLINE void accumulate_entry(operation *op, const matrix_product *product, entry_product *x)
{
    find_entry(parameters_in(op), product->A, x);
    if (needs_sampler(x) && x->from == 0)
        open_entry(op, product->A->rho, x->row, x->column);
    while (samples_next(x)) {
        unsigned start = x->at;
        uint8_t *buffer = next_piece(op, product, x);
        sample_and_accumulate(op, product, x, buffer, x->at - start);
    }
    if (MAY_STORE_ENTRIES && x->at < x->to) {
        const uint8_t *stored = x->stored + CANDIDATE_BYTES * (x->at - x->place.head);
        unsigned count = (unsigned)x->to - x->at;
        x->at = x->to;
        /* No stored coefficient is q or more, unless it has been damaged. */
        if (accumulate(op, product, x, stored, count) > 0)
            fail(&op->status, DILITHIUM_ERROR_TABLE);
    }
    if (needs_sampler(x) && x->to == N) {
        close_sampler(op);
        if (MAY_STORE_ENTRIES)
            product->A->filled[x->row] |= (uint8_t)((x->place.tail != NULL) << x->column);
    }
}

#endif
