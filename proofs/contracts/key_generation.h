/* What key generation adds to the steps that verification has too. */

#define PACKED_S(p) PACKED_BYTES(p->eta_bits)

/*@ requires IS_A_SET(p) && WRITABLE(packed, PACKED_S(p)) && READABLE(rho_prime, RHO_PRIME_BYTES);
    requires WRITABLE(SHAKE_OF(ws), sizeof(shake_state)) && \initialized(&ws->error);
    requires WRITABLE(scratch, EXPAND_S_SCRATCH_BYTES);
    requires \separated(SPAN(BYTES(ws), sizeof(workspace) + sizeof(shake_state)),
                        SPAN(packed, PACKED_S(p)), SPAN(rho_prime, RHO_PRIME_BYTES),
                        SPAN(scratch, EXPAND_S_SCRATCH_BYTES));
    assigns ALL(SHAKE_OF(ws), sizeof(shake_state)), ALL(packed, PACKED_S(p)),
            ALL(scratch, EXPAND_S_SCRATCH_BYTES);
    ensures WRITTEN(packed, PACKED_S(p)); */
static inline void rej_bounded_poly_from(const parameters *p, workspace *ws, uint8_t *packed,
                                         const uint8_t *rho_prime, unsigned index,
                                         uint8_t scratch[EXPAND_S_SCRATCH_BYTES]);

static void prove_rej_bounded_poly_from(void)
{
    const parameters *with_eta_2[] = {sets[0], sets[2], sets[3], sets[5]};
    const parameters *with_eta_4[] = {sets[1], sets[4]};
    for (unsigned eta = 2; eta <= 4; eta += 2) {
        const parameters *p = eta == 2 ? with_eta_2[ANY_UP_TO(3)] : with_eta_4[ANY_UP_TO(1)];
        UNKNOWN(workspace, ws, PLENTY);
        UNKNOWN(uint8_t, packed, PLENTY);
        UNKNOWN(uint8_t, rho_prime, PLENTY);
        UNKNOWN(uint8_t, scratch, PLENTY);
        rej_bounded_poly_from(p, ws, packed, rho_prime, ANY_UP_TO(UINT_MAX), scratch);
    }
}

/*@ requires IS_A_SET(p) && WRITABLE(sum, N) && AT_MOST(sum, N, INVERSE_BOUND);
    requires READABLE(in, PACKED_S(p)) && APART(sum, N, in, PACKED_S(p));
    assigns ALL(sum, N);
    ensures AT_MOST(sum, N, Q - 1); */
static void unpack_and_add_s(const parameters *p, int32_t sum[N], const uint8_t *in);

static void prove_unpack_and_add_s(void)
{
    FOR_EACH_LEVEL (p) {
        UNKNOWN(int32_t, sum, PLENTY);
        UNKNOWN(uint8_t, in, PLENTY);
        unpack_and_add_s(p, sum, in);
    }
}

#define T1_BYTES PACKED_BYTES(T1_BITS)
#define T0_BYTES PACKED_BYTES(D)

/*@ requires WRITABLE(t, N) && AT_MOST(t, N, Q - 1);
    requires WRITABLE(t1_packed, T1_BYTES) && APART(t1_packed, T1_BYTES, t, N);
    requires WRITABLE(t0_packed, T0_BYTES);
    requires t0_packed == BYTES(t) || APART(t0_packed, T0_BYTES, t, N);
    requires t0_packed == t1_packed || APART(t0_packed, T0_BYTES, t1_packed, T1_BYTES);
    assigns ALL(t, N), ALL(t1_packed, T1_BYTES), ALL(t0_packed, T0_BYTES);
    ensures WRITTEN(t1_packed, T1_BYTES) && WRITTEN(t0_packed, T0_BYTES); */
static void power2round_and_pack(uint8_t *t1_packed, uint8_t *t0_packed, int32_t t[N]);

static void prove_power2round_and_pack(void)
{
    for (unsigned overlap = 0; overlap < 3; overlap++) {
        UNKNOWN(int32_t, t, PLENTY);
        UNKNOWN(uint8_t, t1, PLENTY);
        UNKNOWN(uint8_t, t0, PLENTY);
        power2round_and_pack(t1, overlap == 0 ? t0 : overlap == 1 ? t1 : (uint8_t *)t, t);
    }
}
