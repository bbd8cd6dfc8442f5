/* SampleInBall, and the products with c that verification needs. */

#define CHALLENGE_OF(p) (1 + p->tau)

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
    UNKNOWN(shake_state, s, PLENTY);
    UNKNOWN(uint8_t, positions, PLENTY);
    UNKNOWN(unsigned, used, PLENTY);
    sample_position(s, positions, used, ANY_UP_TO(N - 1));
}

/*@ requires IS_A_SET(p) && READABLE(ctilde, p->ctilde_bytes);
    requires WRITABLE(c, CHALLENGE_OF(p)) && WRITABLE(listed_at, N);
    requires WRITABLE(SHAKE_OF(ws), QUARTER_BYTES) && \initialized(&ws->error);
    requires \separated(SPAN(c, CHALLENGE_OF(p)), SPAN(listed_at, N), SPAN(ctilde, p->ctilde_bytes),
                        SPAN(BYTES(ws), sizeof(workspace) + QUARTER_BYTES));
    assigns ALL(c, CHALLENGE_OF(p)), ALL(listed_at, N), ALL(SHAKE_OF(ws), QUARTER_BYTES);
    ensures WRITTEN(c, CHALLENGE_OF(p)); */
static void sample_in_ball(const parameters *p, workspace *ws, uint8_t *c, const uint8_t *ctilde,
                           uint8_t listed_at[N]);

static void prove_sample_in_ball(void)
{
    FOR_EACH_SET (p) {
        UNKNOWN(workspace, ws, PLENTY);
        UNKNOWN(uint8_t, c, PLENTY);
        UNKNOWN(uint8_t, ctilde, PLENTY);
        UNKNOWN(uint8_t, listed_at, PLENTY);
        sample_in_ball(p, ws, c, ctilde, listed_at);
    }
}

/*@ requires IS_A_SET(p) && part < 4 && READABLE(c, CHALLENGE_OF(p));
    requires WRITABLE(c_hat, QUARTER) && APART(c_hat, QUARTER, c, CHALLENGE_OF(p));
    assigns ALL(c_hat, QUARTER);
    ensures AT_MOST(c_hat, QUARTER, TRANSFORM_OF_C_BOUND); */
static void ntt_quarter_of_c(const parameters *p, int32_t c_hat[QUARTER], const uint8_t *c,
                             unsigned part);

static void prove_ntt_quarter_of_c(void)
{
    list_the_factors();
    FOR_EACH_LEVEL (p) {
        for (unsigned part = 0; part < 4; part++) {
            UNKNOWN(int32_t, c_hat, PLENTY);
            UNKNOWN(uint8_t, c, PLENTY);
            ntt_quarter_of_c(p, c_hat, c, part);
        }
    }
}

/*@ requires IS_A_SET(p) && READABLE(c, CHALLENGE_OF(p)) && READABLE(t1, PACKED_BYTES(T1_BITS));
    requires WRITABLE(QUARTER_OF(ws), SCRATCH_WORDS) && AT_MOST(POLY_OF(ws), N, INVERSE_BOUND);
    requires APART(QUARTER_OF(ws), SCRATCH_WORDS, c, CHALLENGE_OF(p));
    requires APART(QUARTER_OF(ws), SCRATCH_WORDS, t1, PACKED_BYTES(T1_BITS));
    assigns ALL(QUARTER_OF(ws), SCRATCH_WORDS);
    ensures CAN_BE_DECOMPOSED(p, POLY_OF(ws)); */
static inline void subtract_c_t1_from_poly(const parameters *p, workspace *ws, const uint8_t *c,
                                           const uint8_t *t1);

static void prove_subtract_c_t1_from_poly(void)
{
    FOR_EACH_LEVEL (p) {
        UNKNOWN(workspace, ws, PLENTY);
        UNKNOWN(uint8_t, c, PLENTY);
        UNKNOWN(uint8_t, t1, PLENTY);
        subtract_c_t1_from_poly(p, ws, c, t1);
    }
}
