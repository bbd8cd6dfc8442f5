/* The NTT, its inverse, and the 24-bit form in which their sums are kept. */

/* Only the proofs of other contracts use this one, so its bounds can be those of the build's
 * multiplier. It has two pairs of them, and a proof chooses by this variable. */
static bool transforms_c;
#define PERCENT(wide, narrow) (Q / 100 * (BACKEND_NARROW_MULTIPLY ? narrow : wide))
#define INTO_QUARTER_BOUND (transforms_c ? MAX_TAU * POWER_BOUND : PERCENT(210, 410))
#define OUT_OF_QUARTER_BOUND (transforms_c ? TRANSFORM_OF_C_BOUND : PERCENT(520, 1590))

/*@ requires part < 4 && WRITABLE(quarter, QUARTER);
    requires AT_MOST(quarter, QUARTER, INTO_QUARTER_BOUND);
    assigns ALL(quarter, QUARTER);
    ensures AT_MOST(quarter, QUARTER, OUT_OF_QUARTER_BOUND); */
static inline void ntt_quarter(int32_t quarter[QUARTER], unsigned part);

static void prove_ntt_quarter(void)
{
    list_the_factors();
    for (unsigned each = 0; each < 8; each++) {
        transforms_c = each >= 4;
        ntt_quarter(UNKNOWN(int32_t, QUARTER), each % 4);
    }
}

/*@ requires WRITABLE(poly, N) && AT_MOST(poly, N, Q);
    assigns ALL(poly, N);
    ensures AT_MOST(poly, N, TRANSFORM_BOUND); */
static void ntt(int32_t poly[N]);

static void prove_ntt(void)
{
    list_the_factors();
    ntt(UNKNOWN(int32_t, N));
}

/* It takes any 24-bit values, so nothing need be known of a sum that was kept in that form. */
/*@ requires WRITABLE(poly, N) && IS_24_BITS(poly, N);
    assigns ALL(poly, N);
    ensures AT_MOST(poly, N, INVERSE_BOUND); */
static inline void inverse_ntt(int32_t poly[N]);

static void prove_inverse_ntt(void)
{
    list_the_factors();
    inverse_ntt(UNKNOWN(int32_t, N));
}

/*@ requires IS_AN_OPERATION(op) && part < 4;
    requires as == ENCODING_S || as == ENCODING_Z || as == ENCODING_MINUS_T1;
    requires READABLE(packed, PACKED_PART(op->p, as, N));
    requires APART(POLY_OF(op), QUARTER, packed, PACKED_PART(op->p, as, N));
    assigns ALL(POLY_OF(op), QUARTER);
    ensures AT_MOST(POLY_OF(op), QUARTER, TRANSFORM_BOUND); */
static inline void ntt_quarter_of_packed(operation *op, encoding as, const uint8_t *packed,
                                         unsigned part);

static void transform_each_quarter(const parameters *p, encoding as)
{
    for (unsigned part = 0; part < 4; part++)
        ntt_quarter_of_packed(unknown_operation(p), as, UNKNOWN(uint8_t, PACKED_PART(p, as, N)),
                              part);
}

static void prove_ntt_quarter_of_packed(void)
{
    list_the_factors();
    FOR_EACH_ETA (p)
        transform_each_quarter(p, ENCODING_S);
    FOR_EACH_GAMMA (p)
        transform_each_quarter(p, ENCODING_Z);
    transform_each_quarter(ANY_SET, ENCODING_MINUS_T1);
}

/*@ requires WRITABLE(out, N) && READABLE(in, POLY24_WORDS);
    requires APART(out, N, in, POLY24_WORDS) || in == (uint32_t *)out + QUARTER;
    assigns ALL(out, N);
    ensures IS_24_BITS(out, N); */
static void poly24_load(int32_t out[N], const uint32_t *in);

static void prove_poly24_load(void)
{
    int32_t *both = UNKNOWN(int32_t, N);
    poly24_load(UNKNOWN(int32_t, N), UNKNOWN(uint32_t, POLY24_WORDS));
    poly24_load(both, (uint32_t *)both + QUARTER);
}

/*@ requires part < 4 && IS_A_CHALLENGE(c);
    requires WRITABLE(c_hat, QUARTER) && APART(c_hat, QUARTER, c, 1);
    assigns ALL(c_hat, QUARTER);
    ensures AT_MOST(c_hat, QUARTER, TRANSFORM_OF_C_BOUND); */
static void ntt_quarter_of_c(int32_t c_hat[QUARTER], const challenge *c, unsigned part);

static void prove_ntt_quarter_of_c(void)
{
    list_the_factors();
    transforms_c = true;
    for (unsigned part = 0; part < 4; part++)
        ntt_quarter_of_c(UNKNOWN(int32_t, QUARTER), UNKNOWN(challenge, 1), part);
}
