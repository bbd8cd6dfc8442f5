/* The three functions of keccakf1600.c, under the names that xof/own_keccak.h gives them, and the
 * start of a sampler. */

/*@ requires UPDATABLE(state, 25);
    assigns ALL(state, 25);
    ensures WRITTEN(state, 25); */
void dilithium_keccak_permute(uint64_t *state);

static void prove_dilithium_keccak_permute(void)
{
    dilithium_keccak_permute(UNKNOWN(uint64_t, 25));
}

/* A case is a length, and every offset from which that length fits and which has one remainder
 * modulo the size of a lane. */
#define CALL_ON_EACH_PART_OF_A_BLOCK(function)                                                   \
    for (unsigned skip = 0; skip < 8; skip++)                                                    \
        for (unsigned length = 0; skip + length <= SHAKE128; length++) {                         \
            uint64_t *state = UNKNOWN(uint64_t, 25);                                             \
            uint8_t *data = UNKNOWN(uint8_t, length);                                            \
            function(state, data, skip + 8 * ANY_UP_TO((SHAKE128 - skip - length) / 8), length); \
            delete_object(state);                                                                \
            delete_object(data);                                                                 \
        }

/*@ requires offset + length <= SHAKE128;
    requires UPDATABLE(state, 25) && READABLE(data, length);
    assigns ALL(state, 25);
    ensures WRITTEN(state, 25); */
void dilithium_keccak_xor_bytes(uint64_t *state, const unsigned char *data, unsigned int offset,
                                unsigned int length);

static void prove_dilithium_keccak_xor_bytes(void)
{
    CALL_ON_EACH_PART_OF_A_BLOCK(dilithium_keccak_xor_bytes);
}

/*@ requires offset + length <= SHAKE128;
    requires READABLE(state, 25) && WRITABLE(data, length);
    assigns ALL(data, length);
    ensures BYTES_WRITTEN(data, length); */
void dilithium_keccak_extract_bytes(uint64_t *state, unsigned char *data, unsigned int offset,
                                    unsigned int length);

static void prove_dilithium_keccak_extract_bytes(void)
{
    CALL_ON_EACH_PART_OF_A_BLOCK(dilithium_keccak_extract_bytes);
}

#define SEED_OF(rate) (rate == SHAKE128 ? SEED_BYTES : RHO_PRIME_BYTES)

/*@ requires (rate == SHAKE128 || rate == SHAKE256) && \valid(s) && READABLE(seed, SEED_OF(rate));
    requires \separated(s, SPAN(seed, SEED_OF(rate)));
    assigns STATE_BYTES(s);
    ensures IS_SQUEEZING(s, rate); */
static void shake_open_sampler(shake_state *s, shake_rate rate, const uint8_t *seed,
                               unsigned index);

static void prove_shake_open_sampler(void)
{
    for (unsigned is_for_a = 0; is_for_a < 2; is_for_a++) {
        shake_rate rate = is_for_a ? SHAKE128 : SHAKE256;
        shake_open_sampler(UNKNOWN(shake_state, 1), rate, UNKNOWN(uint8_t, SEED_OF(rate)),
                           ANY_UP_TO(UINT_MAX));
    }
}
