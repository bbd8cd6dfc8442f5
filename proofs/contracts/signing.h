/* The steps of signing. A row in the 24-bit form may hold any values, and c any bytes. */

/* These hold for any bytes of a secret key, valid or not. */
#define C_S_BOUND (1 << 10)
#define Z_BOUND (1 << 20)
#define WORDS_OF(row) (&row->words[0])

/*@ requires IS_A_SET(p) && CAN_BE_DECOMPOSED(p, w);
    requires \valid(low_bits) && WRITABLE(w1_encoded, PACKED_W1(p));
    requires APART(low_bits, 1, w1_encoded, PACKED_W1(p));
    requires w1_encoded == BYTES(w) || APART(w1_encoded, PACKED_W1(p), w, N);
    requires BYTES(low_bits) == BYTES(w) || APART(low_bits, 1, w, N);
    assigns ALL(w1_encoded, PACKED_W1(p)), ALL(WORDS_OF(low_bits), POLY24_WORDS);
    ensures WRITTEN(w1_encoded, PACKED_W1(p)) && WRITTEN(WORDS_OF(low_bits), POLY24_WORDS); */
static void decompose_row(const parameters *p, uint8_t *w1_encoded, poly24 *low_bits,
                          const int32_t w[N]);

static void prove_decompose_row(void)
{
    FOR_EACH_GAMMA (p) {
        for (unsigned overlap = 0; overlap < 3; overlap++) {
            int32_t *w = UNKNOWN(int32_t, N);
            decompose_row(p, overlap == 1 ? BYTES(w) : UNKNOWN(uint8_t, PACKED_W1(p)),
                          overlap == 2 ? (poly24 *)w : UNKNOWN(poly24, 1), w);
        }
    }
}

/*@ requires READABLE(WORDS_OF(low_bits), POLY24_WORDS) && \valid(extremes);
    requires \separated(extremes, low_bits);
    assigns ALL(extremes->records, 2);
    ensures WRITTEN(&extremes->records[0], 2); */
static void record_extremes(row_extremes *extremes, const poly24 *low_bits);

static void prove_record_extremes(void)
{
    record_extremes(UNKNOWN(row_extremes, 1), UNKNOWN(poly24, 1));
}

/*@ requires IS_A_SET(p) && READABLE(&extremes->records[0], 2) && AT_MOST(cs2, N, C_S_BOUND);
    assigns \nothing;
    ensures IS_BOOL(\result); */
static bool extremes_exceed(const parameters *p, const row_extremes *extremes,
                            const int32_t cs2[N]);

static void prove_extremes_exceed(void)
{
    extremes_exceed(ANY_SET, UNKNOWN(row_extremes, 1), UNKNOWN(int32_t, N));
}

/*@ requires IS_A_SET(p) && IS_A_CHALLENGE(c) && READABLE(packed, PACKED_S(p));
    requires WRITABLE(out, N) && WRITABLE(spare, QUARTER);
    requires \separated(SPAN(out, N), SPAN(spare, QUARTER), c, SPAN(packed, PACKED_S(p)));
    assigns ALL(out, N), ALL(spare, QUARTER);
    ensures AT_MOST(out, N, C_S_BOUND); */
static void multiply_c_s_sparse(const parameters *p, int32_t out[N], int32_t spare[QUARTER],
                                const challenge *c, const uint8_t *packed);

static void prove_multiply_c_s_sparse(void)
{
    FOR_EACH_LEVEL (p)
        multiply_c_s_sparse(p, UNKNOWN(int32_t, N), UNKNOWN(int32_t, QUARTER),
                            UNKNOWN(challenge, 1), UNKNOWN(uint8_t, PACKED_S(p)));
}

/*@ requires IS_A_SET(p) && UPDATABLE(WORDS_OF(w0), POLY24_WORDS) && AT_MOST(cs2, N, C_S_BOUND);
    requires APART(w0, 1, cs2, N);
    assigns ALL(WORDS_OF(w0), POLY24_WORDS);
    ensures IS_BOOL(\result) && WRITTEN(WORDS_OF(w0), POLY24_WORDS); */
static bool compute_r0_and_test(const parameters *p, poly24 *w0, const int32_t cs2[N]);

static void prove_compute_r0_and_test(void)
{
    compute_r0_and_test(ANY_SET, UNKNOWN(poly24, 1), UNKNOWN(int32_t, N));
}

/*@ requires IS_A_SET(p) && (count == 8 || count == 16 || count == 40 || count == N);
    requires READABLE(in, PACKED_Z(p, count)) && APART(sum, count, in, PACKED_Z(p, count));
    requires WRITABLE(sum, count) && AT_MOST(sum, count, C_S_BOUND);
    assigns ALL(sum, count);
    ensures AT_MOST(sum, count, Z_BOUND); */
static void unpack_and_add_z(const parameters *p, int32_t *sum, const uint8_t *in, unsigned count);

static void prove_unpack_and_add_z(void)
{
    const unsigned counts[] = {8, 16, 40, N};
    FOR_EACH_GAMMA (p)
        for (unsigned i = 0; i < sizeof counts / sizeof counts[0]; i++)
            unpack_and_add_z(p, UNKNOWN(int32_t, counts[i]),
                             UNKNOWN(uint8_t, PACKED_Z(p, counts[i])), counts[i]);
}

/*@ requires IS_A_SET(p) && AT_MOST(z, N, Z_BOUND) && WRITABLE(out, PACKED_Z(p, N));
    requires out == BYTES(z) || APART(out, PACKED_Z(p, N), z, N);
    assigns ALL(out, PACKED_Z(p, N));
    ensures WRITTEN(out, PACKED_Z(p, N)); */
static void bit_pack_z(const parameters *p, uint8_t *out, const int32_t z[N]);

static void prove_bit_pack_z(void)
{
    FOR_EACH_GAMMA (p) {
        int32_t *both = UNKNOWN(int32_t, N);
        bit_pack_z(p, UNKNOWN(uint8_t, PACKED_Z(p, N)), UNKNOWN(int32_t, N));
        bit_pack_z(p, BYTES(both), both);
    }
}

/*@ requires IS_AN_OPERATION(op) && t0 == POLY_OF(op) && AT_MOST(t0, N, Q);
    requires IS_A_CHALLENGE(c) && \separated(op, c);
    requires c_hat != \null ==> AT_MOST(c_hat, N, TRANSFORM_OF_C_BOUND) && APART(c_hat, N, op, 1);
    assigns ALL(t0, N), ALL(XOF_OF(op), QUARTER);
    assigns \result \from t0;
    ensures \result == t0 && AT_MOST(t0, N, INVERSE_BOUND); */
static int32_t *multiply_c_t0(operation *op, int32_t t0[N], const challenge *c,
                              const int32_t *c_hat);

static void prove_multiply_c_t0(void)
{
    list_the_factors();
    for (unsigned has_c_hat = 0; has_c_hat < 2; has_c_hat++) {
        operation *op = unknown_operation(ANY_SET);
        multiply_c_t0(op, op->poly, UNKNOWN(challenge, 1), has_c_hat ? UNKNOWN(int32_t, N) : NULL);
    }
}

/*@ requires IS_A_SET(p) && READABLE(WORDS_OF(r0), POLY24_WORDS) && AT_MOST(ct0, N, INVERSE_BOUND);
    requires positions == BYTES(ct0) && WRITABLE(positions, POLY_BYTES) && APART(r0, 1, ct0, N);
    assigns ALL(positions, N);
    ensures WRITTEN(positions, N) && \result <= N; */
static unsigned make_hints_of_row(const parameters *p, uint8_t *positions, const poly24 *r0,
                                  const int32_t ct0[N]);

static void prove_make_hints_of_row(void)
{
    int32_t *ct0 = UNKNOWN(int32_t, N);
    make_hints_of_row(ANY_SET, BYTES(ct0), UNKNOWN(poly24, 1), ct0);
}

/* It forgets the number of the attempt, so that Eva covers all attempts after the first at once. */
/*@ requires UPDATABLE(&y->attempt, 1) && \valid(&y->filled);
    assigns y->attempt, y->filled;
    ensures WRITTEN(&y->attempt, 1) && BETWEEN(&y->filled, 1, 0, 0); */
static inline void advance_mask(mask *y);

static void prove_advance_mask(void)
{
    advance_mask(UNKNOWN(mask, 1));
}

/*@ requires READABLE(WORDS_OF(r0), POLY24_WORDS) && AT_MOST(ct0, N, INVERSE_BOUND);
    assigns \nothing; */
static uint32_t checksum_of_signer(const poly24 *r0, const int32_t ct0[N]);

static void prove_checksum_of_signer(void)
{
    checksum_of_signer(UNKNOWN(poly24, 1), UNKNOWN(int32_t, N));
}

/*@ requires IS_A_SET(p) && row < p->k && READABLE(hints, HINT_BYTES_OF(p));
    requires CAN_BE_DECOMPOSED(p, w_approx);
    assigns \nothing; */
static uint32_t checksum_of_verifier(const parameters *p, const int32_t w_approx[N],
                                     const uint8_t *hints, unsigned row);

static void prove_checksum_of_verifier(void)
{
    FOR_EACH_LEVEL (p)
        checksum_of_verifier(p, UNKNOWN(int32_t, N), UNKNOWN(uint8_t, HINT_BYTES_OF(p)),
                             ANY_UP_TO(p->k - 1u));
}
