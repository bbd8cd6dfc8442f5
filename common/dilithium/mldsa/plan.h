/* The plan: how an operation divides its room, and the caller's outputs while those are still free.
 * It follows from the level, the size of the workspace and the length of the table, which are all
 * public. layout.h draws the result. Each struct has been zeroed before it is planned. */
#ifndef DILITHIUM_MLDSA_PLAN_H
#define DILITHIUM_MLDSA_PLAN_H

#include "encodings.h"
#include "matrix_product.h"

/* Memory that is yet to be given out. */
typedef struct {
    uint8_t *next;
    size_t left;
} room;

ALWAYS_INLINE void *take_from(room *r, size_t bytes)
{
    uint8_t *taken = r->next;
    r->next += bytes;
    r->left -= bytes;
    return taken;
}

/* The whole words between two addresses, which must be at least 3 bytes apart. */
ALWAYS_INLINE room words_between(uint8_t *start, const uint8_t *end)
{
    start += (0 - address_of(start)) % 4;
    const room r = {start, (size_t)(end - start) / 4 * 4};
    return r;
}

/* Returns how many things of that size fit, up to `most`. The smallest cores cannot divide. */
INLINE_FOR_SPEED unsigned how_many_fit(size_t bytes, unsigned size, unsigned most)
{
    unsigned count = 0;
    DO_NOT_UNROLL
    for (; count < most; count++, bytes -= size)
        if (bytes < size)
            break;
    return count;
}

ALWAYS_INLINE void pass_candidates_through(matrix *A, uint8_t *buffer, size_t bytes)
{
    A->candidates = buffer;
    A->candidate_eights = (uint8_t)how_many_fit(bytes, 8 * CANDIDATE_BYTES, N / 8);
}

/* Gives a product so many rows of the room. With none, it works in quarters. */
ALWAYS_INLINE void plan_product(matrix_product *product, matrix *A, operation *op, room *r,
                                unsigned rows)
{
    product->A = A;
    product->row_count = (uint8_t)(rows > 0 ? rows : 1);
    product->in_quarters = rows == 0;
    product->rows = rows > 0 ? (poly24 *)take_from(r, rows * sizeof(poly24)) : sum_in_poly(op);
}

/* ---- Key generation and verification use A once. More rows only save transforming v again. ----
 */

ALWAYS_INLINE void plan_key_generation(generator *g, room *r)
{
    unsigned rows = how_many_fit(r->left, sizeof(poly24), parameters_in(&g->op)->k);
    plan_product(&g->t, &g->A, &g->op, r, rows);
}

ALWAYS_INLINE void plan_key_generation_from_seed(seed_generator *g, room *r)
{
    matrix *A = &g->generator.A;
    A->rho = g->key.rho;
    pass_candidates_through(A, g->key.scratch.of_rows.candidates, SHAKE128);
    plan_key_generation(&g->generator, r);
}

/* The place of t1's last row is free until all of A has been sampled. If the room has all k rows,
 * so is the rest of t1. */
ALWAYS_INLINE void lend_public_key(generator *g, uint8_t *pk)
{
    const parameters *p = parameters_in(&g->op);
    unsigned rows = MAY_BE_FAST && g->t.row_count == p->k ? 3 : 1;
    room r = words_between(pk + pk_t1(p->k - rows), pk + pk_bytes(p));
    pass_candidates_through(&g->A, r.next, rows * PACKED_BYTES(T1_BITS) - 4);
}

/* Lets the group that starts at `row` begin where t0 is yet to be written, and go on in the room. A
 * row of t0 is shorter than a sum, so it reaches no sum that is still needed. The product works in
 * quarters only when neither has a place. */
ALWAYS_INLINE void lend_secret_key(generator *g, uint8_t *sk, unsigned row)
{
    const parameters *p = parameters_in(&g->op);
    matrix_product *t = &g->t;
    if (!BUILT_FOR_SPEED)
        return;
    if (row == 0 && !works_in_quarters(t))
        t->more_rows = t->rows, t->more_count = t->row_count;
    room r = words_between(sk + sk_t0(p, row), sk + sk_bytes(p));
    t->rows = (poly24 *)(void *)r.next;
    t->row_count = (uint8_t)how_many_fit(r.left, sizeof(poly24), MAX_K);
    t->in_quarters = false;
    if (MAY_BE_TINY && t->row_count + t->more_count == 0)
        plan_product(t, &g->A, &g->op, NULL, 0);
}

ALWAYS_INLINE void plan_verification(verifier *v, room *r)
{
    enum { FOR_A_BLOCK = SHAKE128 - STREAM_BYTES, FOR_NTT_OF_C = POLY_BYTES - QUARTER_BYTES };
    const parameters *p = parameters_in(&v->op);
    unsigned rows = !MAY_BE_TINY || r->left >= sizeof(poly24);
    v->A.in_verification = true;

    if (MAY_BE_ANY_SIZE && HAS_TABLE && v->A.tabled_count > 0 &&
        r->left >= (p->l + 1u) * (size_t)POLY_BYTES) {
        v->w.A = &v->A;
        v->w.row_count = p->k;
        v->w.transforms = (int32_t *)take_from(r, p->l * (size_t)POLY_BYTES);
        v->c_hat = (int32_t *)take_from(r, POLY_BYTES);
        return;
    }
    if (MAY_BE_FAST && r->left >= 2 * sizeof(poly24) + FOR_A_BLOCK) {
        /* One more row is of use only if it saves a group. Otherwise the candidates get its room.
         */
        unsigned most = how_many_fit(r->left - FOR_A_BLOCK, sizeof(poly24), p->k);
        unsigned groups = 1 + how_many_fit(p->k - 1u, most, MAX_K);
        rows = 1 + how_many_fit(p->k - 1u, groups, MAX_K);
    }
    size_t spare = r->left - rows * sizeof(poly24);
    if (MAY_BE_FAST && spare >= FOR_NTT_OF_C) {
        spare = FOR_NTT_OF_C;
        v->c_hat = (int32_t *)(void *)(r->next - QUARTER_BYTES);
    }
    pass_candidates_through(&v->A, (uint8_t *)take_from(r, spare) - STREAM_BYTES,
                            STREAM_BYTES + spare);
    plan_product(&v->w, &v->A, &v->op, r, rows);
}

/* ---- Signing keeps things in the order of the cycles that they save for their room:
 *
 *   It keeps               in bytes         and so does not have to
 *   rows of w, 1 to k      768 each         expand y for each group of rows, or compute w twice
 *   the next attempt       768 k + 1024     sample A for every other attempt
 *   entries of A           768 each         sample those after the first attempt
 *   y, packed              576 or 640 l     expand y again for z
 *   NTT(y)                 1024 l           reduce each product; a row is then summed in registers
 *
 * The three settings of dilithium.h are three sizes: one row; k rows; and all but the next attempt,
 * which has no use once A is kept. ---- */

/* The signature buffer is lent later. */
ALWAYS_INLINE void plan_signing(signer *s, room *r)
{
    const parameters *p = parameters_in(&s->op);
    matrix *A = &s->A;
    s->publics = &s->home.publics;
    A->rho = s->publics->rho;
    pass_candidates_through(A, s->op.xof.stream.bytes, STREAM_BYTES);
    plan_product(&s->w, A, &s->op, r, how_many_fit(r->left, sizeof(poly24), p->k));
    s->early_rows = (uint8_t)(p->k - s->w.row_count);
    if (!MAY_BE_FAST || s->early_rows > 0)
        return;

    /* The next attempt takes the room of k + 1 entries, and is wasted for half of all signatures.
     * Measured, it pays if one attempt would leave more than k + 1 entries to be sampled again,
     * beyond those for which the signature buffer has room. */
    unsigned missing = (unsigned)p->k * p->l - A->tabled_count;
    size_t next_bytes = sizeof(next_attempt) + p->k * sizeof(poly24);
    if (MAY_BE_ANY_SIZE && r->left >= next_bytes &&
        missing > how_many_fit(r->left, ENTRY_BYTES, missing) +
                      how_many_fit(sig_bytes(p), ENTRY_BYTES, MAX_K) + p->k + 1u)
        s->w.next = (next_attempt *)take_from(r, next_bytes);
    A->kept_count = (uint8_t)how_many_fit(r->left, ENTRY_BYTES, missing);
    A->kept = (uint8_t *)take_from(r, A->kept_count * (size_t)ENTRY_BYTES);

    /* What is left is less than an entry, unless all of A is at hand. Summing in registers needs
     * each row of A in one place, so a row in which the table ends is then kept whole instead. */
    size_t y_bytes = p->l * (size_t)PACKED_BYTES(p->z_bits);
    unsigned split = A->tabled_count - p->l * how_many_fit(A->tabled_count, p->l, p->k);
    if (r->left >= split * (size_t)ENTRY_BYTES + y_bytes + p->l * (size_t)POLY_BYTES) {
        A->tabled_count = (uint8_t)(A->tabled_count - split);
        A->kept_count = (uint8_t)(A->kept_count + split);
        take_from(r, split * (size_t)ENTRY_BYTES);
        s->w.transforms = (int32_t *)take_from(r, p->l * (size_t)POLY_BYTES);
    }
    if (r->left >= y_bytes) {
        s->y.kept = (uint8_t *)take_from(r, y_bytes);
        s->y.kept_count = p->l;
    }
}

/* An entry of A takes five blocks of SHAKE128, and the fifth is the shortest. So a tail of one
 * block saves the most for its bytes, and tails grow by blocks only if every entry has one. Each
 * head is four coefficients short of its blocks, in case some candidates are rejected. */
ALWAYS_INLINE void cache_entries_in(const parameters *p, matrix *A, const room *r)
{
    unsigned missing = p->k * p->l - tabled_count(A) - kept_count(A);
    unsigned head = 4 * BLOCK_CANDIDATES - 4;
    size_t left = r->left;
    A->cached_end = r->next + left;
    A->cached_count = (uint8_t)how_many_fit(left, CANDIDATE_BYTES * (N - head), missing);
    left -= A->cached_count * CANDIDATE_BYTES * (N - head);
    DO_NOT_UNROLL
    for (unsigned more; (more = smaller(head, BLOCK_CANDIDATES)) > 0; head -= more) {
        unsigned longer = how_many_fit(left, CANDIDATE_BYTES * more, missing);
        if (longer < missing) {
            A->longer_count = (uint8_t)longer;
            break;
        }
        left -= missing * CANDIDATE_BYTES * more;
    }
    A->cached_head = (uint8_t)head;
}

/* A column of y takes five blocks of SHAKE256, and the fifth has only 32 or 96 bytes. Keeping
 * those, and the few before them that make whole coefficients, saves a fifth of each expansion. */
ALWAYS_INLINE void keep_tails_of_y_in(const parameters *p, mask *y, const room *r)
{
    y->head = (uint8_t)(8 * how_many_fit(4 * SHAKE256, p->z_bits, N / 8));
    y->kept_count = (uint8_t)how_many_fit(r->left, (N - y->head) / 8u * p->z_bits, p->l);
    y->kept = r->next;
}

/* Lends the signer its signature buffer. With all the rows in the room, A is not used again once c~
 * is known, so the places of c~ and h serve too. */
NEVER_INLINE void lend_signature_buffer(signer *s, uint8_t *signature, bool is_private)
{
    const parameters *p = parameters_in(&s->op);
    room r = words_between(signature + ctilde_bytes(p), signature + sig_hints(p));
    room spare = {(uint8_t *)s->home.spare, SPARE_BYTES};
#ifdef DILITHIUM_PQM4_API_ONLY_ /* It has no checked signer, so one of the two plans can go. */
    is_private = SIGNATURE_BUFFER_IS_PRIVATE;
#endif

    if (MAY_BE_TINY && s->early_rows > 0 && is_private) {
        s->w.more_count = (uint8_t)how_many_fit(r.left, sizeof(poly24), s->early_rows);
        s->early_rows = (uint8_t)(s->early_rows - s->w.more_count);
        r.left -= s->w.more_count * sizeof(poly24);
        s->w.more_rows = (poly24 *)(void *)(r.next + r.left);
        take_from(&spare, sizeof(public_values));
        s->extremes = (row_extremes *)(void *)spare.next;
    } else if (MAY_BE_TINY && s->early_rows > 0) {
        /* They lie within the last column of z, which is written after the last use of c. */
        r.left -= sizeof(public_values);
        s->publics = (public_values *)memcpy(r.next + r.left, s->publics, sizeof(public_values));
        s->A.rho = s->publics->rho;
        s->extremes = (row_extremes *)take_from(&spare, s->early_rows * sizeof(row_extremes));
        keep_tails_of_y_in(p, &s->y, &spare);
    } else {
        r = words_between(signature, signature + sig_bytes(p));
    }
    if (MAY_BE_TINY && s->early_rows > 0)
        r = words_between(signature + s->early_rows * PACKED_BYTES(w1_bits(p)), r.next + r.left);
    if (r.left >= SHAKE128)
        pass_candidates_through(&s->A, (uint8_t *)take_from(&r, SHAKE128), SHAKE128);
    if (CACHES_TAILS)
        cache_entries_in(p, &s->A, &r);
}

/* A signer from a seed has no signature buffer. What would lie there lies with its key and its
 * sink, and nothing is cached. */
ALWAYS_INLINE void lend_seed_areas(signer *s, seed_key *key, signature_sink *output)
{
    s->A.rho = key->rho;
    s->extremes = output->held.extremes;
    plan_product(&key->t, &s->A, &s->op, NULL, 0);
    pass_candidates_through(&s->A, key->scratch.of_rows.candidates, SHAKE128);
}

/* Whatever its alignment, a private buffer leaves at most two early rows, and room for their w1. */
#define LENDABLE(l, z_bits) ((l)*PACKED_BYTES(z_bits))
#define EARLY_IF_PRIVATE(k, bytes) ((k)-1 - (bytes) / POLY24_BYTES)
#define W1_FITS(k, bytes, w1_values)                                  \
    (EARLY_IF_PRIVATE(k, bytes) * PACKED_BYTES(W1_BITS(w1_values)) <= \
     CTILDE_BYTES(16, false) + (bytes) % POLY24_BYTES)
#define ASSERT_PRIVATE_BUFFER(algorithm, k, l, eta, tau, omega, z_bits, w1_values, ...) \
    STATIC_ASSERT(private_buffer_suffices_in_##algorithm,                               \
                  EARLY_IF_PRIVATE(k, LENDABLE(l, z_bits) - 4) <= 2 &&                  \
                      W1_FITS(k, LENDABLE(l, z_bits), w1_values) &&                     \
                      W1_FITS(k, LENDABLE(l, z_bits) - 4, w1_values));
PARAMETER_SETS(ASSERT_PRIVATE_BUFFER)

#endif
