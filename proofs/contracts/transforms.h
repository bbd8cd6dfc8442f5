/* The NTT, its inverse, and the 24-bit form in which their sums are kept. */

/*@ requires WRITABLE(poly, N) && AT_MOST(poly, N, Q);
    assigns ALL(poly, N);
    ensures AT_MOST(poly, N, TRANSFORM_BOUND); */
static void ntt(int32_t poly[N]);

static void prove_ntt(void)
{
    UNKNOWN(int32_t, poly, PLENTY);
    list_the_factors();
    ntt(poly);
}

/* It takes any 24-bit values, so nothing need be known of a sum that was kept in that form. */
/*@ requires WRITABLE(poly, N) && IS_24_BITS(poly, N);
    assigns ALL(poly, N);
    ensures AT_MOST(poly, N, INVERSE_BOUND); */
static inline void inverse_ntt(int32_t poly[N]);

static void prove_inverse_ntt(void)
{
    UNKNOWN(int32_t, poly, PLENTY);
    list_the_factors();
    inverse_ntt(poly);
}

/*@ requires IS_A_SET(p) && 0 <= as <= ENCODING_MINUS_T1 && part < 4;
    requires READABLE(packed, PACKED_BYTES(BITS_OF(p, as)));
    requires WRITABLE(POLY_OF(ws), QUARTER) && WRITABLE(ws->candidates, QUARTER_BYTES);
    requires \separated(SPAN(BYTES(ws), sizeof(workspace)), SPAN(POLY_OF(ws), QUARTER),
                        SPAN(ws->candidates, QUARTER_BYTES),
                        SPAN(packed, PACKED_BYTES(BITS_OF(p, as))));
    assigns ALL(POLY_OF(ws), QUARTER), ALL(ws->candidates, QUARTER_BYTES);
    ensures AT_MOST(POLY_OF(ws), QUARTER, TRANSFORM_BOUND); */
static void ntt_quarter_into_poly(const parameters *p, workspace *ws, encoding as,
                                  const uint8_t *packed, unsigned part);

static void prove_ntt_quarter_into_poly(void)
{
    list_the_factors();
    FOR_EACH_LEVEL (p) {
        for (encoding as = ENCODING_S; as <= ENCODING_MINUS_T1; as++) {
            for (unsigned part = 0; part < 4; part++) {
                UNKNOWN(workspace, ws, PLENTY);
                UNKNOWN(uint8_t, packed, PLENTY);
                UNKNOWN(uint8_t, buffer, PLENTY);
                ws->candidates = buffer;
                ntt_quarter_into_poly(p, ws, as, packed, part);
            }
        }
    }
}

/*@ requires WRITABLE(out, N) && READABLE(in, POLY24_WORDS);
    requires APART(out, N, in, POLY24_WORDS) || in == (uint32_t *)out + QUARTER;
    assigns ALL(out, N);
    ensures IS_24_BITS(out, N); */
static void poly24_load(int32_t out[N], const uint32_t *in);

static void prove_poly24_load(void)
{
    UNKNOWN(int32_t, out, PLENTY);
    UNKNOWN(uint32_t, in, PLENTY);
    UNKNOWN(int32_t, both, PLENTY);
    poly24_load(out, in);
    poly24_load(both, (uint32_t *)both + QUARTER);
}

/*@ requires count == QUARTER && WRITABLE(out, POLY24_WORDS / 4) && READABLE(in, QUARTER);
    requires APART(out, POLY24_WORDS / 4, in, QUARTER);
    assigns ALL(out, POLY24_WORDS / 4);
    ensures WRITTEN(out, POLY24_WORDS / 4); */
static void poly24_store(uint32_t *out, const int32_t *in, unsigned count);

static void prove_poly24_store(void)
{
    UNKNOWN(uint32_t, out, PLENTY);
    UNKNOWN(int32_t, in, PLENTY);
    poly24_store(out, in, QUARTER);
}
