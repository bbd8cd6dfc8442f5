/* SampleInBall, and the products with c that verification needs. */

/*@ requires IS_SQUEEZING(s, SHAKE256) && UPDATABLE(positions, POSITION_BYTES);
    requires UPDATABLE(used, 1) && *used <= POSITION_BYTES && i < N;
    requires \separated(s, SPAN(positions, POSITION_BYTES), used);
    assigns STATE_BYTES(s), ALL(positions, POSITION_BYTES), *used;
    ensures IS_SQUEEZING(s, SHAKE256) && WRITTEN(positions, POSITION_BYTES);
    ensures WRITTEN(used, 1) && *used <= POSITION_BYTES && \result < N; */
static inline unsigned sample_position(shake_state *s, uint8_t positions[POSITION_BYTES],
                                       unsigned *used, unsigned i);

static void prove_sample_position(void)
{
    sample_position(UNKNOWN(shake_state, 1), UNKNOWN(uint8_t, POSITION_BYTES), UNKNOWN(unsigned, 1),
                    ANY_UP_TO(N - 1));
}

/*@ requires IS_AN_OPERATION(op) && READABLE(ctilde, op->p->ctilde_bytes);
    requires \valid(c) && WRITABLE(dense, N);
    requires \separated(&op->status, &op->p, SPAN(XOF_OF(op), QUARTER), c, SPAN(dense, N),
                        SPAN(ctilde, op->p->ctilde_bytes));
    assigns ALL(BYTES(c), sizeof(challenge)), ALL(dense, N), ALL(XOF_OF(op), QUARTER);
    ensures IS_A_CHALLENGE(c); */
static void sample_in_ball(operation *op, challenge *c, const uint8_t *ctilde, uint8_t dense[N]);

static void prove_sample_in_ball(void)
{
    FOR_EACH_SET (p)
        sample_in_ball(unknown_operation(p), UNKNOWN(challenge, 1),
                       UNKNOWN(uint8_t, p->ctilde_bytes), UNKNOWN(uint8_t, N));
}

/*@ requires UPDATABLE(sum, POLY24_WORDS / 4);
    requires AT_MOST(x, QUARTER, TRANSFORM_BOUND) && AT_MOST(y, QUARTER, TRANSFORM_OF_C_BOUND);
    requires APART(sum, POLY24_WORDS / 4, x, QUARTER) && APART(sum, POLY24_WORDS / 4, y, QUARTER);
    assigns ALL(sum, POLY24_WORDS / 4);
    ensures WRITTEN(sum, POLY24_WORDS / 4); */
static void accumulate_quarters(uint32_t *sum, const int32_t x[QUARTER], const int32_t y[QUARTER]);

static void prove_accumulate_quarters(void)
{
    accumulate_quarters(UNKNOWN(uint32_t, POLY24_WORDS / 4), UNKNOWN(int32_t, QUARTER),
                        UNKNOWN(int32_t, QUARTER));
}

#define T1_BYTES PACKED_BYTES(T1_BITS)

/*@ requires WRITABLE(w, N) && AT_MOST(w, N, INVERSE_BOUND) && \valid(scratch);
    requires IS_A_CHALLENGE(c) && READABLE(t1, T1_BYTES) && \separated(SPAN(w, N), scratch, c);
    requires APART(t1, T1_BYTES, w, N);
    requires APART(t1, T1_BYTES, scratch, 1) || t1 + T1_BYTES == BYTES(scratch + 1);
    assigns ALL(w, N), ALL(BYTES(scratch), POLY24_BYTES);
    ensures AT_MOST(w, N, INVERSE_BOUND); */
static void subtract_c_t1_sparse(int32_t w[N], poly24 *scratch, const challenge *c,
                                 const uint8_t *t1);

static void prove_subtract_c_t1_sparse(void)
{
    poly24 *both = UNKNOWN(poly24, 1);
    subtract_c_t1_sparse(UNKNOWN(int32_t, N), UNKNOWN(poly24, 1), UNKNOWN(challenge, 1),
                         UNKNOWN(uint8_t, T1_BYTES));
    subtract_c_t1_sparse(UNKNOWN(int32_t, N), both, UNKNOWN(challenge, 1),
                         BYTES(both + 1) - T1_BYTES);
}
