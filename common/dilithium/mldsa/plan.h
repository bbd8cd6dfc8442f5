/* The plan: what an operation keeps in RAM, and what it computes again. It follows from the level
 * and from the room that the workspace has after its common part, and never changes a result.
 *
 * Each thing that signing can keep is taken in the order of the cycles that it saves for its room:
 *
 *   It keeps               in bytes         and so does not have to
 *   rows of w, 1 to k      768 each         expand y for each group of rows, or compute w twice
 *   a second attempt       768 k + 1024     sample A for every other attempt
 *   entries of A           768 each         sample those after the first attempt
 *   y, packed              576 or 640 l     expand y again for z
 *   NTT(y)                 1024 l           reduce each product; a row is then summed in registers
 *
 * The three settings of dilithium.h are three sizes: one row; k rows; and all but a second attempt,
 * which has no use once A is kept. */
#ifndef DILITHIUM_MLDSA_PLAN_H
#define DILITHIUM_MLDSA_PLAN_H

#include "../math/poly24.h"
#include "encodings.h"

enum {
    POLY_BYTES = 4 * N,
    QUARTER_BYTES = 4 * QUARTER,
    ENTRY_BYTES = POLY24_BYTES,
    /* A signer with fewer than k rows needs a place for the extremes, and later for the hints. */
    EXTREMES_BYTES = (MAX_HINT_BYTES + 7) / 8 * 8,
    /* Sampled bytes pass through a buffer. One that is smaller than a block of SHAKE128 is slow. */
    GOOD_BUFFER_BYTES = 168
};

/* How much of the vector v, which is s1, y or z, is at hand at once. */
typedef enum { A_QUARTER_OF_V, ONE_POLY_OF_V, ALL_OF_V_PACKED, ALL_OF_V_TRANSFORMED } vector_part;

typedef struct plan {
    uint8_t rows;       /* So many rows of A v are summed in one pass over v. They are a group. */
    uint8_t first_rows; /* The first group is the short one, if `rows` does not divide k. */
    uint8_t own_rows;   /* So many lie in the workspace, and any others in the signature buffer. */
    uint8_t attempts;   /* So many share one pass over A: 1 or 2. */
    uint8_t tabled;     /* The first entries of A, row by row, come from a table. */
    uint8_t kept;       /* The next are kept in the workspace. */
    uint8_t vector;     /* It is a vector_part. */
} plan;

/* What no plan of this build can have is a constant, so that the code for it folds away. */
#define MAY_BE_TINY (SMALLEST_SETTING == DILITHIUM_TINY)
#define MAY_BE_FAST (LARGEST_SETTING == DILITHIUM_FAST)
#define MAY_BE_ANY_SIZE (SMALLEST_SETTING != LARGEST_SETTING)
#define MAY_BORROW_ROWS (MAY_BE_TINY && SIGNATURE_BUFFER_IS_PRIVATE)
/* A signer from a seed has no signature buffer, and so cannot borrow rows as others do. */
#define ROWS_MAY_VARY (MAY_BE_TINY && (MAY_BE_ANY_SIZE || (MAY_BORROW_ROWS && HAS_SEED_SIGNER)))

/* Returns how many things of that size fit the room, up to `most`. It does not divide, since the
 * smallest cores cannot. */
INLINE_FOR_SPEED unsigned how_many_fit(size_t room, unsigned size, unsigned most)
{
    unsigned count = 0;
    for (; count < most && room >= size; room -= size)
        count++;
    return count;
}

ALWAYS_INLINE unsigned rows_of_first_group(const parameters *p, unsigned rows)
{
    return p->k - rows * how_many_fit(p->k - 1u, rows, MAX_K);
}

ALWAYS_INLINE void plan_groups(plan *out, const parameters *p, unsigned rows)
{
    out->rows = (uint8_t)rows;
    out->first_rows = (uint8_t)rows_of_first_group(p, rows);
}

ALWAYS_INLINE unsigned second_attempt_bytes(const parameters *p)
{
    return POLY_BYTES + p->k * (unsigned)POLY24_BYTES;
}

/* Plans signing, and returns how much of the room it uses. `tabled` entries of A are in a table,
 * and the signature buffer has room for `slots` polynomials of 768 bytes. The room is at least
 * that of the smallest setting. */
ALWAYS_INLINE size_t plan_signing(plan *out, const parameters *p, size_t room, unsigned tabled,
                                  unsigned slots)
{
    size_t left = room, all_rows = p->k * (size_t)POLY24_BYTES;
    out->attempts = 1;
    out->tabled = (uint8_t)tabled;
    out->vector = ONE_POLY_OF_V;
    if (MAY_BE_TINY && (!MAY_BE_ANY_SIZE || room < all_rows)) {
        unsigned own = how_many_fit(room - EXTREMES_BYTES, POLY24_BYTES, p->k);
        out->own_rows = (uint8_t)own;
        plan_groups(out, p, MAY_BORROW_ROWS ? smaller(own + slots, p->k) : own);
        return own * POLY24_BYTES + EXTREMES_BYTES;
    }
    out->rows = out->first_rows = out->own_rows = p->k;
    left -= all_rows;
    if (!MAY_BE_FAST)
        return all_rows;

    /* A second attempt takes the room of k + 1 entries, and is wasted for half of all signatures.
     * Measured, it pays if one attempt would leave more than k + 1 entries to be sampled again. */
    unsigned missing = p->k * p->l - tabled;
    if (MAY_BE_ANY_SIZE && left >= second_attempt_bytes(p) &&
        missing > how_many_fit(left, ENTRY_BYTES, missing) + slots + p->k + 1u) {
        out->attempts = 2;
        left -= second_attempt_bytes(p);
    }
    out->kept = (uint8_t)how_many_fit(left, ENTRY_BYTES, missing);
    left -= out->kept * (size_t)ENTRY_BYTES;

    /* What is left is less than an entry, unless all of A is at hand. */
    size_t y_bytes = p->l * (size_t)PACKED_BYTES(p->z_bits);
    if (left >= y_bytes) {
        out->vector = ALL_OF_V_PACKED;
        left -= y_bytes;
        /* Summing in registers needs each row of A in one place, so a row that the table ends in is
         * kept whole instead. */
        unsigned split = tabled - p->l * how_many_fit(tabled, p->l, p->k);
        size_t more = p->l * (size_t)POLY_BYTES + split * (size_t)ENTRY_BYTES;
        if (left >= more) {
            out->vector = ALL_OF_V_TRANSFORMED;
            out->tabled = (uint8_t)(tabled - split);
            out->kept = (uint8_t)(missing + split);
            left -= more;
        }
    }
    return room - left;
}

/* Plans key generation or verification with room for at least one row, and returns how much of the
 * room it uses. These use A once, so all that they can save is transforming v again for each group
 * of rows. Whatever is used beyond the rows is the buffer for sampled bytes. */
ALWAYS_INLINE size_t plan_whole_rows(plan *out, const parameters *p, size_t room)
{
    out->rows = out->first_rows = out->own_rows = out->attempts = 1;
    out->vector = ONE_POLY_OF_V;
    if (!MAY_BE_FAST || room < 2 * POLY24_BYTES + GOOD_BUFFER_BYTES)
        return POLY24_BYTES;

    /* One more row is of use only if it saves a group. Otherwise its room serves the buffer. */
    unsigned most = how_many_fit(room - GOOD_BUFFER_BYTES, POLY24_BYTES, p->k);
    unsigned groups = 1 + how_many_fit(p->k - 1u, most, MAX_K);
    unsigned rows = 1 + how_many_fit(p->k - 1u, groups, MAX_K);
    plan_groups(out, p, rows);
    out->own_rows = (uint8_t)rows;
    size_t all = (rows + 1) * (size_t)POLY24_BYTES;
    return room < all ? room / 8 * 8 : all;
}

/* The same for any room, down to a quarter of a polynomial. */
ALWAYS_INLINE size_t plan_one_product(plan *out, const parameters *p, size_t room)
{
    size_t used = plan_whole_rows(out, p, room);
    if (!MAY_BE_TINY || (MAY_BE_ANY_SIZE && room >= POLY24_BYTES))
        return used;
    out->vector = A_QUARTER_OF_V;
    return QUARTER_BYTES;
}

/* Extends such a plan for verification with a public key's table, which has all of A. If there is
 * room for NTT(z) and NTT(c), each is computed once. */
ALWAYS_INLINE void extend_plan_for_table(plan *out, const parameters *p, size_t room)
{
    out->tabled = (uint8_t)(p->k * p->l);
    if (MAY_BE_ANY_SIZE && room >= (p->l + 1u) * (size_t)POLY_BYTES) {
        out->vector = ALL_OF_V_TRANSFORMED;
        out->rows = out->first_rows = p->k;
    }
}

#endif
