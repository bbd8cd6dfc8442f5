/* What reads the bytes of a key, a signature or a table, and what turns w into w1. */

#define PACKED_PART(p, as, count) (count / 8 * BITS_OF(p, as))
#define PACKED_Z(p, count) (count / 8 * p->z_bits)
#define PACKED_W1(p) PACKED_BYTES(p->w1_bits)

/* A column of y is unpacked in two parts: a head, from the end of the output, and a tail. */
#define HEAD_OF_Y(p) (p->z_bits == 18 ? 240 : 216)
#define LIES_AT_THE_END(in, bytes, out) (in + bytes == BYTES(out + N))

/*@ requires IS_A_SET(p) && 0 <= as <= ENCODING_MINUS_T1;
    requires WRITABLE(out, count) && READABLE(in, PACKED_PART(p, as, count));
    requires (count == N || (as == ENCODING_Z && (count == 0 || count == N - HEAD_OF_Y(p)))) &&
                 APART(out, count, in, PACKED_PART(p, as, count)) ||
             (count == N || (as == ENCODING_Z && count == HEAD_OF_Y(p))) &&
                 LIES_AT_THE_END(in, PACKED_PART(p, as, count), out);
    assigns ALL(out, count);
    ensures AT_MOST(out, count, UNPACKED_BOUND(as)); */
static void bit_unpack(const parameters *p, encoding as, int32_t *out, const uint8_t *in,
                       unsigned count);

static void unpack_apart(const parameters *p, encoding as, unsigned count)
{
    bit_unpack(p, as, UNKNOWN(int32_t, count), UNKNOWN(uint8_t, PACKED_PART(p, as, count)), count);
}

static void unpack_in_place(const parameters *p, encoding as, unsigned count)
{
    int32_t *both = UNKNOWN(int32_t, N);
    bit_unpack(p, as, both, BYTES(both + N) - PACKED_PART(p, as, count), count);
}

static void unpack_whole(const parameters *p, encoding as)
{
    unpack_apart(p, as, N);
    unpack_in_place(p, as, N);
}

static void prove_bit_unpack(void)
{
    FOR_EACH_ETA (p)
        unpack_whole(p, ENCODING_S);
    FOR_EACH_GAMMA (p) {
        unpack_whole(p, ENCODING_Z);
        unpack_in_place(p, ENCODING_Z, HEAD_OF_Y(p));
        unpack_apart(p, ENCODING_Z, N - HEAD_OF_Y(p));
        unpack_apart(p, ENCODING_Z, 0);
    }
    unpack_whole(ANY_SET, ENCODING_T0);
    unpack_whole(ANY_SET, ENCODING_MINUS_T1);
}

/*@ requires IS_A_SET(p) && READABLE(packed, PACKED_Z(p, N));
    assigns \nothing;
    ensures IS_BOOL(\result); */
static bool packed_z_exceeds(const parameters *p, const uint8_t *packed);

static void prove_packed_z_exceeds(void)
{
    FOR_EACH_GAMMA (p)
        packed_z_exceeds(p, UNKNOWN(uint8_t, PACKED_Z(p, N)));
}

/*@ requires AT_MOST(poly, N, 1 << 30) && 0 <= bound <= Q;
    assigns \nothing;
    ensures IS_BOOL(\result); */
static bool poly_exceeds(const int32_t poly[N], int32_t bound);

static void prove_poly_exceeds(void)
{
    poly_exceeds(UNKNOWN(int32_t, N), (int32_t)ANY_UP_TO(Q));
}

/*@ requires IS_A_SET(p) && READABLE(hints, HINT_BYTES_OF(p));
    assigns \nothing;
    ensures IS_BOOL(\result); */
static bool hints_are_canonical(const parameters *p, const uint8_t *hints);

static void prove_hints_are_canonical(void)
{
    FOR_EACH_LEVEL (p)
        hints_are_canonical(p, UNKNOWN(uint8_t, HINT_BYTES_OF(p)));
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
    FOR_EACH_LEVEL (p)
        use_hints_of_row(p, UNKNOWN(int32_t, N), UNKNOWN(uint8_t, HINT_BYTES_OF(p)),
                         ANY_UP_TO(p->k - 1u));
}

/*@ requires IS_A_SET(p) && CAN_BE_DECOMPOSED(p, w);
    requires w1_encoded == BYTES(w) && WRITABLE(w1_encoded, POLY_BYTES);
    assigns ALL(w1_encoded, PACKED_W1(p));
    ensures WRITTEN(w1_encoded, PACKED_W1(p)); */
static void encode_high_bits(const parameters *p, uint8_t *w1_encoded, const int32_t w[N]);

static void prove_encode_high_bits(void)
{
    FOR_EACH_GAMMA (p) {
        int32_t *w = UNKNOWN(int32_t, N);
        encode_high_bits(p, BYTES(w), w);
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
    for (unsigned i = 0; i < sizeof lengths / sizeof lengths[0]; i++)
        words_differ(UNKNOWN(uint8_t, lengths[i]), UNKNOWN(uint8_t, lengths[i]), lengths[i]);
}

/*@ requires length == DILITHIUM_PUBLIC_TABLE_BYTES(44) ||
             length == DILITHIUM_PUBLIC_TABLE_BYTES(65) ||
             length == DILITHIUM_PUBLIC_TABLE_BYTES(87);
    requires READABLE(table, length);
    assigns \nothing; */
static uint32_t table_sum(dilithium_status *status, const uint8_t *table, size_t length);

static void prove_table_sum(void)
{
    FOR_EACH_LEVEL (p)
        table_sum(NULL, UNKNOWN(uint8_t, public_table_bytes(p)), public_table_bytes(p));
}

/* Signing with a table is proved for ML-DSA-44. */
/*@ requires p == sets[0] && READABLE(status, 1) && READABLE(table, length);
    requires length == DILITHIUM_PUBLIC_TABLE_BYTES(44) ||
             (DILITHIUM_TABLE_BYTES(1) <= length <= DILITHIUM_TABLE_BYTES(16) &&
              (length - TABLE_ENTRIES) % ENTRY_BYTES == 0);
    assigns \nothing;
    ensures IS_BOOL(\result); */
static inline bool table_is_reduced(const parameters *p, dilithium_status *status,
                                    const uint8_t *table, size_t length);

static void prove_table_is_reduced(void)
{
    for (unsigned entries = 0; entries <= 16; entries++) {
        size_t length = entries > 0 ? DILITHIUM_TABLE_BYTES(entries) : public_table_bytes(sets[0]);
        table_is_reduced(sets[0], UNKNOWN(dilithium_status, 1), UNKNOWN(uint8_t, length), length);
    }
}
