/* The steps of signing. A row in the 24-bit form may hold any values, and c any bytes. */

#define PACKED_W1(p) PACKED_BYTES(p->w1_bits)
#define PACKED_Z(p, count) (count / 8 * p->z_bits)
/* These hold for any bytes of a secret key, valid or not. */
#define C_S_BOUND (1 << 10)
#define C_T0_BOUND (4 * MAX_TAU * T0_BOUND)
#define Z_BOUND (1 << 20)

/*@ requires IS_A_SET(p) && CAN_BE_DECOMPOSED(p, w);
    requires WRITABLE(low_bits, POLY24_WORDS) && WRITABLE(w1_encoded, PACKED_W1(p));
    requires APART(low_bits, POLY24_WORDS, w, N);
    requires APART(low_bits, POLY24_WORDS, w1_encoded, PACKED_W1(p));
    requires w1_encoded == BYTES(w) || APART(w1_encoded, PACKED_W1(p), w, N);
    assigns ALL(w1_encoded, PACKED_W1(p)), ALL(low_bits, POLY24_WORDS);
    ensures WRITTEN(w1_encoded, PACKED_W1(p)) && WRITTEN(low_bits, POLY24_WORDS); */
static void decompose_row(const parameters *p, uint8_t *w1_encoded, uint32_t *low_bits,
                          const int32_t w[N]);

static void prove_decompose_row(void)
{
    FOR_EACH_LEVEL (p) {
        for (unsigned in_place = 0; in_place < 2; in_place++) {
            UNKNOWN(int32_t, w, PLENTY);
            UNKNOWN(uint8_t, w1, PLENTY);
            UNKNOWN(uint32_t, low_bits, PLENTY);
            decompose_row(p, in_place ? (uint8_t *)w : w1, low_bits, w);
        }
    }
}

/*@ requires IS_24_BITS(flagged, N) && WRITABLE(extremes, ROW_EXTREMES_BYTES);
    requires APART(extremes, ROW_EXTREMES_BYTES, flagged, N);
    assigns ALL(extremes, ROW_EXTREMES_BYTES);
    ensures WRITTEN(extremes, ROW_EXTREMES_BYTES); */
static void record_extremes(uint8_t extremes[ROW_EXTREMES_BYTES], const int32_t flagged[N]);

static void prove_record_extremes(void)
{
    UNKNOWN(uint8_t, extremes, PLENTY);
    UNKNOWN(int32_t, flagged, PLENTY);
    record_extremes(extremes, flagged);
}

/*@ requires READABLE(extremes, ROW_EXTREMES_BYTES) && AT_MOST(cs2, N, C_S_BOUND);
    requires 0 <= bound <= Q && APART(extremes, ROW_EXTREMES_BYTES, cs2, N);
    assigns \nothing;
    ensures IS_BOOL(\result); */
static bool extremes_exceed(const uint8_t extremes[ROW_EXTREMES_BYTES], const int32_t cs2[N],
                            int32_t bound);

static void prove_extremes_exceed(void)
{
    UNKNOWN(uint8_t, extremes, PLENTY);
    UNKNOWN(int32_t, cs2, PLENTY);
    extremes_exceed(extremes, cs2, (int32_t)ANY_UP_TO(Q));
}

/*@ requires IS_A_SET(p) && READABLE(c, CHALLENGE_OF(p)) && READABLE(packed, PACKED_S(p));
    requires WRITABLE(scratch, SCRATCH_WORDS) && APART(scratch, SCRATCH_WORDS, c, CHALLENGE_OF(p));
    requires APART(scratch, SCRATCH_WORDS, packed, PACKED_S(p));
    assigns ALL(scratch, SCRATCH_WORDS);
    ensures AT_MOST((int32_t *)scratch + QUARTER, N, C_S_BOUND); */
static void multiply_c_s_sparse(const parameters *p, uint32_t scratch[SCRATCH_WORDS],
                                const uint8_t *c, const uint8_t *packed);

static void prove_multiply_c_s_sparse(void)
{
    FOR_EACH_LEVEL (p) {
        UNKNOWN(uint32_t, scratch, PLENTY);
        UNKNOWN(uint8_t, c, PLENTY);
        UNKNOWN(uint8_t, packed, PLENTY);
        multiply_c_s_sparse(p, scratch, c, packed);
    }
}

/*@ requires IS_A_SET(p) && UPDATABLE(low_bits, POLY24_WORDS) && AT_MOST(cs2, N, C_S_BOUND);
    requires APART(low_bits, POLY24_WORDS, cs2, N);
    assigns ALL(low_bits, POLY24_WORDS);
    ensures IS_BOOL(\result) && WRITTEN(low_bits, POLY24_WORDS); */
static bool update_r0_and_test(const parameters *p, uint32_t *low_bits, const int32_t cs2[N]);

static void prove_update_r0_and_test(void)
{
    FOR_EACH_LEVEL (p) {
        UNKNOWN(uint32_t, low_bits, PLENTY);
        UNKNOWN(int32_t, cs2, PLENTY);
        update_r0_and_test(p, low_bits, cs2);
    }
}

/*@ requires IS_A_SET(p) && (count == 16 || count == N) && READABLE(in, PACKED_Z(p, count));
    requires WRITABLE(sum, count) && AT_MOST(sum, count, C_S_BOUND);
    requires APART(sum, count, in, PACKED_Z(p, count));
    assigns ALL(sum, count);
    ensures AT_MOST(sum, count, Z_BOUND); */
static void unpack_and_add_z(const parameters *p, int32_t *sum, const uint8_t *in, unsigned count);

static void prove_unpack_and_add_z(void)
{
    FOR_EACH_LEVEL (p) {
        for (unsigned count = 16; count <= N; count *= 16) {
            UNKNOWN(int32_t, sum, PLENTY);
            UNKNOWN(uint8_t, in, PLENTY);
            unpack_and_add_z(p, sum, in, count);
        }
    }
}

/*@ requires IS_A_SET(p) && AT_MOST(z, N, Z_BOUND) && WRITABLE(out, PACKED_Z(p, N));
    requires out == BYTES(z) || APART(out, PACKED_Z(p, N), z, N);
    assigns ALL(out, PACKED_Z(p, N));
    ensures WRITTEN(out, PACKED_Z(p, N)); */
static void bit_pack_z(const parameters *p, uint8_t *out, const int32_t z[N]);

static void prove_bit_pack_z(void)
{
    FOR_EACH_LEVEL (p) {
        for (unsigned in_place = 0; in_place < 2; in_place++) {
            UNKNOWN(int32_t, z, PLENTY);
            UNKNOWN(uint8_t, out, PLENTY);
            bit_pack_z(p, in_place ? (uint8_t *)z : out, z);
        }
    }
}

/*@ requires !by_ntt && IS_A_SET(p) && READABLE(c, CHALLENGE_OF(p)) && READABLE(packed, T0_BYTES);
    requires WRITABLE(QUARTER_OF(ws), SCRATCH_WORDS);
    requires APART(QUARTER_OF(ws), SCRATCH_WORDS, c, CHALLENGE_OF(p));
    requires APART(QUARTER_OF(ws), SCRATCH_WORDS, packed, T0_BYTES);
    assigns ALL(QUARTER_OF(ws), SCRATCH_WORDS);
    ensures AT_MOST(POLY_OF(ws), N, C_T0_BOUND); */
static inline void multiply_c_t0_into_poly(bool by_ntt, const parameters *p, workspace *ws,
                                           const uint8_t *c, const uint8_t *packed);

static void prove_multiply_c_t0_into_poly(void)
{
    FOR_EACH_LEVEL (p) {
        UNKNOWN(workspace, ws, PLENTY);
        UNKNOWN(uint8_t, c, PLENTY);
        UNKNOWN(uint8_t, packed, PLENTY);
        multiply_c_t0_into_poly(false, p, ws, c, packed);
    }
}

/*@ requires IS_A_SET(p) && READABLE(low_bits, POLY24_WORDS) && AT_MOST(ct0, N, C_T0_BOUND);
    requires positions == BYTES(ct0) && WRITABLE(positions, POLY_BYTES);
    requires APART(low_bits, POLY24_WORDS, ct0, N);
    assigns ALL(positions, N);
    ensures WRITTEN(positions, N) && \result <= N; */
static unsigned make_hints_of_row(const parameters *p, uint8_t *positions, const uint32_t *low_bits,
                                  const int32_t ct0[N]);

static void prove_make_hints_of_row(void)
{
    FOR_EACH_LEVEL (p) {
        UNKNOWN(int32_t, ct0, PLENTY);
        UNKNOWN(uint32_t, low_bits, PLENTY);
        make_hints_of_row(p, (uint8_t *)ct0, low_bits, ct0);
    }
}
