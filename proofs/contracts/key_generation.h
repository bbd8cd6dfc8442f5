/* What key generation adds to the steps that verification has too. */

#define PACKED_S(p) PACKED_BYTES(p->eta_bits)

/*@ requires IS_AN_OPERATION(op) && WRITABLE(packed, PACKED_S(op->p));
    requires READABLE(rho_prime, RHO_PRIME_BYTES) && WRITABLE(scratch, EXPAND_S_SCRATCH_BYTES);
    requires \separated(&op->status, &op->p, SHAKE_OF(op), SPAN(packed, PACKED_S(op->p)),
                        SPAN(rho_prime, RHO_PRIME_BYTES), SPAN(scratch, EXPAND_S_SCRATCH_BYTES));
    assigns STATE_BYTES(SHAKE_OF(op)), ALL(packed, PACKED_S(op->p)),
            ALL(scratch, EXPAND_S_SCRATCH_BYTES);
    ensures WRITTEN(packed, PACKED_S(op->p)); */
static void rej_bounded_poly(operation *op, uint8_t *packed, const uint8_t *rho_prime,
                             unsigned index, uint8_t *scratch);

static void prove_rej_bounded_poly(void)
{
    FOR_EACH_ETA (p)
        rej_bounded_poly(unknown_operation(p), UNKNOWN(uint8_t, PACKED_S(p)),
                         UNKNOWN(uint8_t, RHO_PRIME_BYTES), ANY_UP_TO(UINT_MAX),
                         UNKNOWN(uint8_t, EXPAND_S_SCRATCH_BYTES));
}

/*@ requires IS_A_SET(p) && WRITABLE(sum, N) && AT_MOST(sum, N, INVERSE_BOUND);
    requires READABLE(in, PACKED_S(p)) && APART(sum, N, in, PACKED_S(p));
    assigns ALL(sum, N);
    ensures AT_MOST(sum, N, Q - 1); */
static void unpack_and_add_s(const parameters *p, int32_t sum[N], const uint8_t *in);

static void prove_unpack_and_add_s(void)
{
    FOR_EACH_ETA (p)
        unpack_and_add_s(p, UNKNOWN(int32_t, N), UNKNOWN(uint8_t, PACKED_S(p)));
}

#define T0_BYTES PACKED_BYTES(D)
#define T1_OR_T(t1_packed, t) (t1_packed == \null ? BYTES(t) : t1_packed)

/*@ requires WRITABLE(t, N) && AT_MOST(t, N, Q - 1) && WRITABLE(T1_OR_T(t1_packed, t), T1_BYTES);
    requires T1_OR_T(t1_packed, t) == BYTES(t) || APART(t1_packed, T1_BYTES, t, N);
    assigns ALL(t, N), ALL(T1_OR_T(t1_packed, t), T1_BYTES);
    ensures WRITTEN(T1_OR_T(t1_packed, t), T1_BYTES);
    ensures t1_packed != BYTES(t) ==> AT_MOST(t, N, Q); */
static void power2round_row(uint8_t *t1_packed, int32_t t[N]);

static void prove_power2round_row(void)
{
    int32_t *both = UNKNOWN(int32_t, N);
    power2round_row(NULL, UNKNOWN(int32_t, N));
    power2round_row(UNKNOWN(uint8_t, T1_BYTES), UNKNOWN(int32_t, N));
    power2round_row(BYTES(both), both);
}

/*@ requires AT_MOST(t0, N, Q) && WRITABLE(out, T0_BYTES);
    requires out == BYTES(t0) || APART(out, T0_BYTES, t0, N);
    assigns ALL(out, T0_BYTES);
    ensures WRITTEN(out, T0_BYTES); */
static void bit_pack_t0(uint8_t *out, const int32_t t0[N]);

static void prove_bit_pack_t0(void)
{
    int32_t *both = UNKNOWN(int32_t, N);
    bit_pack_t0(UNKNOWN(uint8_t, T0_BYTES), UNKNOWN(int32_t, N));
    bit_pack_t0(BYTES(both), both);
}
