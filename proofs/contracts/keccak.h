/* The three functions of keccakf1600.c, under the names that xof/own_keccak.h gives them, and the
 * start of a sampler. */

/*@ requires UPDATABLE(state, 25);
    assigns ALL(state, 25);
    ensures WRITTEN(state, 25); */
void dilithium_keccak_permute(uint64_t *state);

static void prove_dilithium_keccak_permute(void)
{
    UNKNOWN(uint64_t, state, PLENTY);
    dilithium_keccak_permute(state);
}

/* A case is a length, and every offset from which that length fits. A build for speed moves whole
 * words where it can, so its cases also fix the offset modulo the size of a word. */
#define STEP (KECCAK_FOR_SPEED ? KECCAK_WORD_BYTES : 1)
#define FOR_EACH_PART_OF_A_BLOCK(skip, length)   \
    for (unsigned skip = 0; skip < STEP; skip++) \
        for (unsigned length = 0; skip + length <= SHAKE128; length++)
#define ANY_OFFSET(skip, length) (skip + STEP * ANY_UP_TO((SHAKE128 - skip - length) / STEP))

/*@ requires offset + length <= SHAKE128;
    requires UPDATABLE(state, 25) && READABLE(data, length);
    assigns ALL(state, 25);
    ensures WRITTEN(state, 25); */
void dilithium_keccak_xor_bytes(uint64_t *state, const unsigned char *data, unsigned int offset,
                                unsigned int length);

static void prove_dilithium_keccak_xor_bytes(void)
{
    FOR_EACH_PART_OF_A_BLOCK (skip, length) {
        UNKNOWN(uint64_t, state, PLENTY);
        UNKNOWN(uint8_t, data, PLENTY);
        dilithium_keccak_xor_bytes(state, data, ANY_OFFSET(skip, length), length);
    }
}

/*@ requires offset + length <= SHAKE128;
    requires READABLE(state, 25) && WRITABLE(data, length);
    assigns ALL(data, length);
    ensures BYTES_WRITTEN(data, length); */
void dilithium_keccak_extract_bytes(uint64_t *state, unsigned char *data, unsigned int offset,
                                    unsigned int length);

static void prove_dilithium_keccak_extract_bytes(void)
{
    FOR_EACH_PART_OF_A_BLOCK (skip, length) {
        UNKNOWN(uint64_t, state, PLENTY);
        UNKNOWN(uint8_t, data, PLENTY);
        dilithium_keccak_extract_bytes(state, data, ANY_OFFSET(skip, length), length);
    }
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
        UNKNOWN(shake_state, s, PLENTY);
        UNKNOWN(uint8_t, seed, PLENTY);
        shake_open_sampler(s, is_for_a ? SHAKE128 : SHAKE256, seed, ANY_UP_TO(UINT_MAX));
    }
}
