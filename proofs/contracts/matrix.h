/* Sampling A, and multiplying by it. */

/* The result is a multiple of 4. That is said by a division, because Eva learns nothing from %. */
/*@ requires 0 < count <= N && count % 4 == 0;
    requires UPDATABLE(sum, count / 4 * 3) && READABLE(a, CANDIDATE_BYTES * count);
    requires AT_MOST(v, count, TRANSFORM_OF_C_BOUND);
    requires APART(sum, count / 4 * 3, v, count);
    assigns ALL(sum, count / 4 * 3);
    ensures WRITTEN(sum, count / 4 * 3);
    ensures 0 <= \result <= count && \result == \result / 4 * 4; */
static unsigned portable_multiply_accumulate(uint32_t *sum, const uint8_t *a, const int32_t *v,
                                             unsigned count);

static void prove_portable_multiply_accumulate(void)
{
    for (unsigned count = 4; count <= N; count += 4)
        portable_multiply_accumulate(UNKNOWN(uint32_t, count / 4 * 3),
                                     UNKNOWN(uint8_t, CANDIDATE_BYTES * count),
                                     UNKNOWN(int32_t, count), count);
}

/* The last of the transforms may be that of c. */
/*@ requires 4 <= columns <= 8 && WRITABLE(out, N) && READABLE(a, columns * ENTRY_BYTES);
    requires AT_MOST(v, (columns - 1) * N, TRANSFORM_BOUND);
    requires AT_MOST(v + (columns - 1) * N, N, TRANSFORM_OF_C_BOUND);
    requires APART(out, N, v, columns * N);
    assigns ALL(out, N);
    ensures IS_24_BITS(out, N); */
static inline void multiply_row(int32_t out[N], const uint8_t *a, const int32_t *v,
                                unsigned columns);

static void prove_multiply_row(void)
{
    for (unsigned columns = 4; columns <= 8; columns++)
        multiply_row(UNKNOWN(int32_t, N), UNKNOWN(uint8_t, columns * ENTRY_BYTES),
                     UNKNOWN(int32_t, columns * N), columns);
}

/*@ requires \base_addr(candidates) == \base_addr(end);
    requires 0 < end - candidates <= ENTRY_BYTES && (end - candidates) % (4 * CANDIDATE_BYTES) == 0;
    requires UPDATABLE(candidates, end - candidates);
    assigns ALL(candidates, end - candidates);
    ensures WRITTEN(candidates, end - candidates); */
static void drop_rejected(uint8_t *candidates, const uint8_t *end);

static void prove_drop_rejected(void)
{
    for (unsigned count = 4; count <= N; count += 4) {
        uint8_t *candidates = UNKNOWN(uint8_t, CANDIDATE_BYTES * count);
        drop_rejected(candidates, candidates + CANDIDATE_BYTES * count);
    }
}

/* A next attempt is proved with the four rows of the lowest level. */
enum { NEXT_ROWS = 4, NEXT_WORDS = NEXT_ROWS * POLY24_WORDS };
#define SUM_OF(x) (&x->sum->words[0])
#define NEXT_Y(product) ((int32_t *)product->next)
#define NEXT_SUMS(product) ((uint32_t *)product->next + N)
/* These are the pieces into which the proved plans cut an entry. */
#define IS_A_PIECE(n)                                                                      \
    (n == 4 || n == 8 || n == 12 || n == 16 || n == 32 || n == 36 || n == 48 || n == 52 || \
     n == 56 || n == 64 || n == 92 || n == 104 || n == 148 || n == 204 || n == N)
#define IS_SPENT_IN_POLY(n) (n == 16 || n == 32 || n == 64 || n == 128)

/* The candidates may lie over the coefficients of op->poly that have been multiplied. */
#define IN_POLY (buffer == BYTES(POLY_OF(op)))
#define SPENT (IN_POLY ? x->at - count - x->from : 0)
#define UNSPENT (x->to - x->from - SPENT)
#define ALL_THAT_IS_USED                                                                         \
    product, x, SHAKE_OF(op), SPAN(POLY_OF(op) + SPENT, UNSPENT), SPAN(SUM_OF(x), POLY24_WORDS), \
        SPAN(buffer, CANDIDATE_BYTES *count)

/*@ requires \valid(op) && IS_SQUEEZING(SHAKE_OF(op), SHAKE128);
    requires READABLE(&product->A, 1) && READABLE(&product->next, 1);
    requires READABLE(&x->sum, 1) && READABLE(&x->row, 1);
    requires READABLE(&x->from, 1) && READABLE(&x->to, 1) && READABLE(&x->at, 1);
    requires (x->from == 0 && x->to == N) ||
             (x->from % QUARTER == 0 && x->to == x->from + QUARTER && product->next == \null);
    requires (IN_POLY || IS_A_PIECE(count)) && x->at % 4 == 0;
    requires x->from + count <= x->at <= x->to <= N;
    requires UPDATABLE(SUM_OF(x), POLY24_WORDS) && WRITABLE(buffer, CANDIDATE_BYTES * count);
    requires IN_POLY ==>
        product->next == \null && IS_SPENT_IN_POLY(SPENT) && count == SPENT;
    requires AT_MOST(POLY_OF(op) + SPENT, UNSPENT, TRANSFORM_BOUND) && \separated(ALL_THAT_IS_USED);
    requires product->next != \null ==>
        x->row < NEXT_ROWS && AT_MOST(NEXT_Y(product), N, TRANSFORM_BOUND) &&
        UPDATABLE(NEXT_SUMS(product), NEXT_WORDS) &&
        \separated(ALL_THAT_IS_USED, SPAN(NEXT_Y(product), N + NEXT_WORDS));
    assigns STATE_BYTES(SHAKE_OF(op)), ALL(buffer, CANDIDATE_BYTES * count);
    assigns ALL(SUM_OF(x), POLY24_WORDS);
    assigns ALL(product->next == \null ? SUM_OF(x) : NEXT_SUMS(product),
                (product->next == \null ? POLY24_WORDS : NEXT_WORDS));
    ensures IS_SQUEEZING(SHAKE_OF(op), SHAKE128) && WRITTEN(buffer, CANDIDATE_BYTES * count);
    ensures WRITTEN(SUM_OF(x), POLY24_WORDS);
    ensures product->next != \null ==> WRITTEN(NEXT_SUMS(product), NEXT_WORDS); */
static inline void sample_and_accumulate(operation *op, const matrix_product *product,
                                         const entry_product *x, uint8_t *buffer, unsigned count);

static void sample_piece(unsigned from, unsigned to, unsigned at, unsigned count, bool has_next,
                         bool in_poly)
{
    operation *op = UNKNOWN(operation, 1);
    matrix_product *product = UNKNOWN(matrix_product, 1);
    entry_product *x = UNKNOWN(entry_product, 1);
    product->next = has_next ? (next_attempt *)UNKNOWN(int32_t, N + NEXT_WORDS) : NULL;
    x->sum = UNKNOWN(poly24, 1);
    x->from = (uint16_t)from;
    x->to = (uint16_t)to;
    x->at = (uint16_t)at;
    sample_and_accumulate(op, product, x,
                          in_poly ? BYTES(op->poly) : UNKNOWN(uint8_t, CANDIDATE_BYTES * count),
                          count);
}

/* A case of the first kind has every x->at that its count allows. */
static void sample_within(unsigned from, unsigned to, bool has_next)
{
    for (unsigned count = 4; from + count <= to; count += 4)
        if (IS_A_PIECE(count))
            sample_piece(from, to, from + count + 4 * ANY_UP_TO((to - from - count) / 4), count,
                         has_next, false);
    for (unsigned spent = 16; !has_next && from + 2 * spent <= to; spent *= 2)
        sample_piece(from, to, from + 2 * spent, spent, false, true);
}

static void prove_sample_and_accumulate(void)
{
    for (unsigned from = 0; from < N; from += QUARTER)
        sample_within(from, from + QUARTER, false);
    sample_within(0, N, false);
    sample_within(0, N, true);
}

/*@ requires IS_AN_OPERATION(op) && READABLE(rho, SEED_BYTES) && WRITABLE(entry, ENTRY_BYTES);
    requires \separated(&op->status, SHAKE_OF(op), SPAN(entry, ENTRY_BYTES), SPAN(rho, SEED_BYTES));
    assigns STATE_BYTES(SHAKE_OF(op)), ALL(entry, ENTRY_BYTES);
    ensures WRITTEN(entry, ENTRY_BYTES); */
static void rej_ntt_poly(operation *op, uint8_t entry[ENTRY_BYTES], const uint8_t *rho,
                         unsigned row, unsigned column);

static void prove_rej_ntt_poly(void)
{
    rej_ntt_poly(unknown_operation(ANY_SET), UNKNOWN(uint8_t, ENTRY_BYTES),
                 UNKNOWN(uint8_t, SEED_BYTES), ANY_UP_TO(UINT_MAX), ANY_UP_TO(UINT_MAX));
}
