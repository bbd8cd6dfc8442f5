/* The memory of each operation. Every value of algorithms 6, 7 and 8 lies in one of these structs,
 * in the room that follows it, or in the caller's keys and signature.
 *
 *   | the operation's struct, which ends in `op` | room |        is the caller's workspace
 *
 * `op` is an `operation` (operation.h), and has three parts:
 *
 *   op.status  The first error. fail() records an error and returns, and must_stop() asks whether
 *              there is one. The steps after an error are harmless, and nothing leaves them.
 *   op.poly    The one polynomial at 32 bits, in which each step works.
 *   op.xof     256 bytes. They hold the running hash or sampler, and 48 bytes of its output. In
 *              between, the products with c use them as scratch.
 *
 * A `poly24` is a polynomial at 24 bits, in 768 bytes. Keys and signatures are never decoded as a
 * whole. A polynomial is unpacked from its place when it is needed.
 *
 * Each struct starts as zeros. plan.h divides the room, and sets the pointers here. If there is
 * no room for something, its count is 0, or, if it has no count, its pointer is NULL. The plan
 * changes the speed, and never a result. */
#ifndef DILITHIUM_MLDSA_LAYOUT_H
#define DILITHIUM_MLDSA_LAYOUT_H

#include "../math/poly24.h"
#include "operation.h"

/* ---- The parts that the operations share. ---- */

/* c has tau coefficients of +1 or -1. Since X^256 = -1, it is a sum of tau terms X^e with e < 512.
 * They are listed by their class, which is e mod 4. c is public even in a rejected attempt, because
 * it is a hash of mu and w1, and the w1 of such an attempt says nothing about the key. */
typedef struct {
    uint8_t ends[4];        /* The terms of class r are those from ends[r - 1] up to ends[r]. */
    uint8_t terms[MAX_TAU]; /* Each is e / 4. */
} challenge;

/* The matrix A, in the NTT domain, which is public. Its entries are numbered row by row, and are of
 * four kinds, in this order:
 *
 *   tabled   The caller has computed the entry beforehand, into the key's table (table.h).
 *   kept     It is sampled once, into the room.
 *   cached   Its tail is sampled once, into the signature buffer. Its head is sampled at every use.
 *   others   All of it is sampled at every use.
 *
 * A stored coefficient has three bytes. Only signing uses A twice, so only it keeps or caches. In a
 * public key's table each row has one more entry, -NTT(t1 2^d), which is used in place of t1. */
typedef struct {
    const uint8_t *rho;
    const uint8_t *table;  /* The first entry in the key's table. */
    uint8_t *kept;         /* Whole entries, in the room. */
    uint8_t *cached_end;   /* Below it, in the signature buffer, lie the tails of entries. */
    uint8_t *candidates;   /* Sampled bytes pass through here on their way into a product. */
    uint8_t filled[MAX_K]; /* Bit j of filled[i] says that the place of entry (i, j) holds it. */
    uint8_t tabled_count, kept_count, cached_count;
    uint8_t table_columns;    /* A row of the table has l entries, or l + 1. */
    uint8_t cached_head;      /* So many coefficients of a cached entry precede its tail, */
    uint8_t longer_count;     /* except that the first few tails have 56 more. */
    uint8_t candidate_eights; /* `candidates` has room for 8 times so many coefficients. */
    bool in_verification;     /* Then all that A multiplies is public too. */
} matrix;

/* The NTT(y) and the k sums of signing's next attempt, which can share this one's pass over A. */
typedef struct {
    int32_t y_hat[N];
    poly24 rows[];
} next_attempt;

/* A product A v, where v is s1, y or z. Its rows are summed a group at a time, in the NTT domain.
 * For each column, one polynomial of v is transformed in op.poly, and is multiplied into every sum
 * of the group. There are two other ways, for the smallest and the largest workspaces:
 *
 *   `in_quarters`  The one sum lies in the last 768 bytes of op.poly, and v is transformed a
 *                  quarter at a time in the first 256.
 *   `transforms`   All of NTT(v) is kept there, and only finish_row sums a row. */
typedef struct {
    matrix *A;
    /* The sums lie in `rows`, and then in `more_rows`. One of the two may lie in the secret key or
     * in the signature buffer. */
    poly24 *rows, *more_rows;
    int32_t *transforms;
    next_attempt *next; /* If it is set, each entry of A is multiplied into that too. */
    uint8_t row_count, more_count;
    bool in_quarters;
    uint8_t first, end; /* The group at hand has the rows from `first` up to `end`. */
} matrix_product;

/* ---- Key generation, algorithm 6. rho, K, tr, s1, s2, t0 and t1 lie in the keys. ---- */

/* The room has the rows of t. More rows lie in the secret key, where t0 is yet to be written. */
typedef struct generator {
    matrix A;
    matrix_product t;
    uint8_t xi[SEED_BYTES];
    uint8_t rho_prime[RHO_PRIME_BYTES];
    operation op;
} generator;

/* ---- Signing, algorithm 7. K, s1, s2 and t0 lie in the secret key, and c~, z and h in the
 * signature. ---- */

/* The mask y of the present attempt. It is expanded from rho'' at every use, except that some
 * columns are kept, packed, from coefficient `head` on. */
typedef struct {
    uint8_t rho_prime_prime[RHO_PRIME_BYTES];
    uint8_t confirmation; /* Until this is CONFIRMED, every use of y fails. */
    uint8_t head, kept_count;
    uint8_t filled;   /* Bit j says that the place of column j holds this attempt's y. */
    uint16_t attempt; /* The standard's kappa is l times this. */
    uint8_t *kept;
} mask;

/* A second derivation has given the same rho''. Unlike `true`, this value is rare in the memory to
 * which a fault may send a pointer. */
enum { CONFIRMED = 0xC5 };

/* The two coefficients of a row of w0 that are largest in size. See early_rejection.h. */
typedef struct {
    uint32_t records[2];
} row_extremes;

typedef struct {
    uint8_t rho[SEED_BYTES]; /* The key's rho is read once, into this. */
    uint8_t mu[MU_BYTES];
    challenge c;
} public_values;

enum { SPARE_BYTES = 176 };

/* The rows of the last group are still at hand when c is known. The place of each holds in turn its
 * sum, the low bits w0 of w, and r0. w0 and r0 are flagged: each coefficient has one more bit,
 * which says whether its w1 is 0, for that is all that MakeHint needs of w1.
 *
 * If there is room for fewer than k rows, those before the last group are called early rows. Of an
 * early row only its extremes are kept, and it is computed a second time if the attempt gets that
 * far. The room is
 *
 *   | w.rows: 1 to k - 1 |                                          or, as far as they fit,
 *   | w.rows: k | w.next | A.kept | w.transforms | y.kept |
 *
 * Until z is written, the signature buffer holds public values:
 *
 *   with early rows   | their w1, then c~ | A.candidates | tails of A | public_values | h |
 *   without           | A.candidates, then c~ | tails of A                                |
 *   at the end        | c~ | z                                                        | h |
 *
 * The public_values lie within the last column of z, which is written after the last use of c. With
 * DILITHIUM_PRIVATE_SIGNATURE_BUFFER the caller promises that nobody else reads the buffer.
 * Then w.more_rows, which are secret, lie in it in place of the public_values. */
typedef struct signer {
    matrix A;
    matrix_product w;
    mask y;
    public_values *publics;
    row_extremes *extremes; /* There is one for each early row. */
    uint8_t early_rows;
    uint8_t column_in_poly; /* It is j + 1 while NTT(y[j]) is at hand, and otherwise 0. */

    union {
        /* The public values start here, and stay unless the signer has early rows. */
        public_values publics;
        /* Then they move to the signature buffer, and this holds the extremes and the tails of y.
         * With a private buffer they stay, and the extremes of up to two rows lie after them. With
         * a sink they stay, and the extremes lie in the signature_sink. */
        uint32_t spare[SPARE_BYTES / 4];
    } home;
    operation op;
} signer;

/* While an early row is finished, op.poly must keep a column of NTT(y) for the next group. No hash
 * is running then, so op.xof and the first row, which follows it, serve as a polynomial. That row's
 * own sum is the first to be finished. */
ALWAYS_INLINE int32_t *poly_for_early_rows(signer *s)
{
    return (int32_t *)(void *)((uint8_t *)s->w.rows - QUARTER_BYTES);
}

/* ---- Verification, algorithm 8. rho and t1 lie in the public key, and c~, z and h in the
 * signature. ---- */

/* A.candidates starts in the last 48 bytes of op.xof, and goes on into the room, which is one of
 *
 *   | A.candidates | w.rows: 0 to k |
 *   | w.transforms | c_hat |             if these fit, and a public key's table has all of A */
typedef struct verifier {
    matrix A;
    matrix_product w;
    /* NTT(c). In the first case it lies over op.xof and the candidates. If those are too short,
     * this is NULL, and a quarter of NTT(c) is computed in op.xof for each use. */
    int32_t *c_hat;
    challenge c;
    shake_state w1_hash;
    operation op;
} verifier;

/* ---- What is added if the keys and the signature are not in memory. ---- */

enum { EXPAND_S_SCRATCH_BYTES = SHAKE256 + N + 8, MAX_W1_BYTES = PACKED_BYTES(6) };

/* A secret key that is only its seed. Each polynomial is sampled again when it is needed. */
typedef struct {
    matrix_product t; /* In signing it works in quarters, because w has all the rows. */
    const uint8_t *xi;
    uint8_t rho[SEED_BYTES], rho_prime[RHO_PRIME_BYTES];
    uint8_t s[PACKED_BYTES(4)]; /* The polynomial of s1 or s2 that was last asked for, packed. */
    union {
        uint8_t of_expand_s[EXPAND_S_SCRATCH_BYTES];
        /* While A is sampled; and in signing, while w1 is hashed, when no s is asked for. */
        struct {
            uint8_t candidates[MAX_W1_BYTES]; /* Between the rows, it holds a row of w1. */
            shake_state w1_hash;
        } of_rows;
    } scratch;
} seed_key;

/* A signature that goes to a sink. c~ and h wait here until an attempt is accepted. */
typedef struct {
    dilithium_sink sink;
    uint8_t ctilde[MAX_CTILDE_BYTES];
    union {
        row_extremes extremes[MAX_K];      /* These are needed until they have been tested, */
        uint8_t hints[MAX_HINT_BYTES + 4]; /* and these from then on. */
    } held;
} signature_sink;

typedef struct {
    seed_key key;
    signature_sink output;
    struct signer signer;
} seed_signer;

typedef struct {
    seed_key key;
    dilithium_sink sink;
    shake_state key_hash;
    struct generator generator;
} seed_generator;

/* A signature and a public key in storage. signed_input.h says why each part is here. */
typedef struct {
    dilithium_source signature, key;
    shake_state key_hash;
    uint8_t rho[SEED_BYTES], ctilde[MAX_CTILDE_BYTES], hints[MAX_HINT_BYTES + 4];
    uint8_t digest_of_z[MAX_CTILDE_BYTES], digest_of_first_z[MAX_CTILDE_BYTES];
} stored_input;

typedef struct {
    stored_input input;
    struct verifier verifier;
} stored_verifier;

/* ---- dilithium.h gives the sizes. ---- */

/* Packing would misalign the hash states and the polynomials. */
STATIC_ASSERT(leave_out_fpack_struct, sizeof(matrix_product) % sizeof(void *) == 0);

#define ASSERT_SIZE(type, published, last)                            \
    STATIC_ASSERT(type##_is_as_published, sizeof(type) == published); \
    STATIC_ASSERT(room_adjoins_##type, offsetof(type, last) + sizeof(operation) == sizeof(type))
ASSERT_SIZE(generator, DILITHIUM_GENERATOR_, op);
ASSERT_SIZE(signer, DILITHIUM_SIGNER_, op);
ASSERT_SIZE(verifier, DILITHIUM_VERIFIER_, op);
ASSERT_SIZE(seed_signer, DILITHIUM_SEED_AREA_ + DILITHIUM_SIGNER_, signer.op);
ASSERT_SIZE(stored_verifier, DILITHIUM_STORED_AREA_ + DILITHIUM_VERIFIER_, verifier.op);
STATIC_ASSERT(seed_generator_fits, sizeof(seed_generator) <= sizeof(seed_signer));
STATIC_ASSERT(two_extremes_fit_beside_the_public_values,
              sizeof(public_values) + 2 * sizeof(row_extremes) <= SPARE_BYTES);

/* dilithium.h names three sizes of workspace, its settings. In signing, DILITHIUM_TINY has one row,
 * DILITHIUM_LOWMEM has k, and DILITHIUM_FAST keeps everything. A build of one setting leaves out
 * the code for the others. So some fields are read through a function of the same name, such as
 * early_rows, which in such a build returns a constant. */
#define MAY_BE_TINY (SMALLEST_SETTING == DILITHIUM_TINY)
#define MAY_BE_FAST (LARGEST_SETTING == DILITHIUM_FAST)
#define MAY_BE_ANY_SIZE (SMALLEST_SETTING != LARGEST_SETTING)

#endif
