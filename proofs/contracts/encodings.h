/* What reads the bytes of a key, a signature or a table, and what turns w into w1. */

#define PACKED_PART(p, as, count) (count / 8 * BITS_OF(p, as))

/*@ requires IS_A_SET(p) && 0 <= as <= ENCODING_MINUS_T1 && (count == QUARTER || count == N);
    requires WRITABLE(out, count) && READABLE(in, PACKED_PART(p, as, count));
    requires APART(out, count, in, PACKED_PART(p, as, count)) ||
             (count == N && in + PACKED_PART(p, as, N) == BYTES(out + N));
    assigns ALL(out, count);
    ensures AT_MOST(out, count, UNPACKED_BOUND(as)); */
static void bit_unpack(const parameters *p, encoding as, int32_t *out, const uint8_t *in,
                       unsigned count);

static void prove_bit_unpack(void)
{
    FOR_EACH_LEVEL (p) {
        for (encoding as = ENCODING_S; as <= ENCODING_MINUS_T1; as++) {
            for (unsigned count = QUARTER; count <= N; count *= 4) {
                UNKNOWN(int32_t, out, PLENTY);
                UNKNOWN(uint8_t, in, PLENTY);
                bit_unpack(p, as, out, in, count);
            }
            UNKNOWN(int32_t, both, PLENTY);
            bit_unpack(p, as, both, (uint8_t *)(both + N) - PACKED_BYTES(encoding_bits(p, as)), N);
        }
    }
}

/*@ requires AT_MOST(poly, N, 1 << 30) && 0 <= bound <= Q;
    assigns \nothing;
    ensures IS_BOOL(\result); */
static bool poly_exceeds(const int32_t poly[N], int32_t bound);

static void prove_poly_exceeds(void)
{
    UNKNOWN(int32_t, poly, PLENTY);
    poly_exceeds(poly, (int32_t)ANY_UP_TO(Q));
}

/*@ requires IS_A_SET(p) && READABLE(hints, HINT_BYTES_OF(p));
    assigns \nothing;
    ensures IS_BOOL(\result); */
static inline bool hints_are_canonical(const parameters *p, const uint8_t *hints);

static void prove_hints_are_canonical(void)
{
    FOR_EACH_LEVEL (p) {
        UNKNOWN(uint8_t, hints, PLENTY);
        hints_are_canonical(p, hints);
    }
}

/* It holds for any hints, canonical or not. */
/*@ requires IS_A_SET(p) && row < p->k && READABLE(hints, HINT_BYTES_OF(p));
    requires WRITABLE(w, N) && CAN_BE_DECOMPOSED(p, w) && APART(w, N, hints, HINT_BYTES_OF(p));
    assigns ALL(w, N);
    ensures CAN_BE_DECOMPOSED(p, w); */
static inline void use_hints_of_row(const parameters *p, int32_t w[N], const uint8_t *hints,
                                    unsigned row);

static void prove_use_hints_of_row(void)
{
    FOR_EACH_LEVEL (p) {
        for (unsigned row = 0; row < p->k; row++) {
            UNKNOWN(int32_t, w, PLENTY);
            UNKNOWN(uint8_t, hints, PLENTY);
            use_hints_of_row(p, w, hints, row);
        }
    }
}

/*@ requires IS_A_SET(p) && CAN_BE_DECOMPOSED(p, w);
    requires w1_encoded == BYTES(w) && WRITABLE(w1_encoded, POLY_BYTES);
    assigns ALL(w1_encoded, PACKED_BYTES(p->w1_bits));
    ensures WRITTEN(w1_encoded, PACKED_BYTES(p->w1_bits)); */
static void encode_high_bits(const parameters *p, uint8_t *w1_encoded, const int32_t w[N]);

static void prove_encode_high_bits(void)
{
    FOR_EACH_LEVEL (p) {
        UNKNOWN(int32_t, w, PLENTY);
        encode_high_bits(p, (uint8_t *)w, w);
    }
}

/*@ requires length == TABLE_CRC || length == SEED_BYTES || length == MAX_TR_BYTES ||
             length == 4 * PACKED_BYTES(T1_BITS) || length == 6 * PACKED_BYTES(T1_BITS) ||
             length == 8 * PACKED_BYTES(T1_BITS);
    requires READABLE(a, length) && READABLE(b, length);
    assigns \nothing;
    ensures IS_BOOL(\result); */
static bool words_differ(const uint8_t *a, const uint8_t *b, size_t length);

static void prove_words_differ(void)
{
    enum { ROW = PACKED_BYTES(T1_BITS) };
    const size_t lengths[] = {TABLE_CRC, SEED_BYTES, MAX_TR_BYTES, 4 * ROW, 6 * ROW, 8 * ROW};
    for (unsigned i = 0; i < sizeof lengths / sizeof lengths[0]; i++) {
        UNKNOWN(uint8_t, a, PLENTY);
        UNKNOWN(uint8_t, b, PLENTY);
        words_differ(a, b, lengths[i]);
    }
}

/*@ requires length == DILITHIUM_PUBLIC_TABLE_BYTES(44) ||
             length == DILITHIUM_PUBLIC_TABLE_BYTES(65) ||
             length == DILITHIUM_PUBLIC_TABLE_BYTES(87);
    requires READABLE(table, length);
    assigns \nothing; */
static uint32_t table_sum(int8_t *error, const uint8_t *table, size_t length);

static void prove_table_sum(void)
{
    FOR_EACH_SET (p) {
        UNKNOWN(int8_t, error, 1);
        UNKNOWN(uint8_t, table, PLENTY);
        table_sum(error, table, public_table_bytes(p));
    }
}
