/* Sampling A, and multiplying by it. */

/* The result is a multiple of 4. That is said by a division, because Eva learns nothing from %. */
/*@ requires 0 < count <= N && count % 4 == 0;
    requires UPDATABLE(sum, count / 4 * 3) && READABLE(a, CANDIDATE_BYTES * count);
    requires AT_MOST(v, count, TRANSFORM_OF_C_BOUND);
    requires APART(sum, count / 4 * 3, v, count);
    assigns ALL(sum, count / 4 * 3);
    ensures WRITTEN(sum, count / 4 * 3);
    ensures 0 <= \result <= count && \result == \result / 4 * 4; */
static unsigned portable_multiply_accumulate(uint32_t *sum, const uint8_t *a, const int32_t *v,
                                             unsigned count);

static void prove_portable_multiply_accumulate(void)
{
    for (unsigned count = 4; count <= N; count += 4) {
        UNKNOWN(uint32_t, sum, PLENTY);
        UNKNOWN(uint8_t, a, PLENTY);
        UNKNOWN(int32_t, v, PLENTY);
        portable_multiply_accumulate(sum, a, v, count);
    }
}

/* The last of the transforms may be that of c. */
/*@ requires 4 <= columns <= 8 && WRITABLE(out, N) && READABLE(a, columns * ENTRY_BYTES);
    requires AT_MOST(v, (columns - 1) * N, TRANSFORM_BOUND);
    requires AT_MOST(v + (columns - 1) * N, N, TRANSFORM_OF_C_BOUND);
    requires APART(out, N, v, columns * N);
    assigns ALL(out, N);
    ensures IS_24_BITS(out, N); */
static inline void multiply_row(int32_t out[N], const uint8_t *a, const int32_t *v,
                                unsigned columns);

static void prove_multiply_row(void)
{
    for (unsigned columns = 4; columns <= 8; columns++) {
        UNKNOWN(int32_t, out, PLENTY);
        UNKNOWN(uint8_t, a, PLENTY);
        UNKNOWN(int32_t, v, PLENTY);
        multiply_row(out, a, v, columns);
    }
}

/*@ requires \base_addr(candidates) == \base_addr(end);
    requires 0 < end - candidates <= ENTRY_BYTES && (end - candidates) % (4 * CANDIDATE_BYTES) == 0;
    requires UPDATABLE(candidates, end - candidates);
    assigns ALL(candidates, end - candidates);
    ensures WRITTEN(candidates, end - candidates); */
static void drop_rejected(uint8_t *candidates, const uint8_t *end);

static void prove_drop_rejected(void)
{
    for (unsigned count = 4; count <= N; count += 4) {
        UNKNOWN(uint8_t, candidates, PLENTY);
        drop_rejected(candidates, candidates + CANDIDATE_BYTES * count);
    }
}

#define SAMPLER_IS_OPEN(ws) IS_SQUEEZING((shake_state *)SHAKE_OF(ws), SHAKE128)

/* The buffer that grows takes at most 128 candidates at a time. */
#define CANDIDATES_AT_ONCE(ws, count)                              \
    (ws->candidate_eights == 0          ? 128                      \
     : 8 * ws->candidate_eights < count ? 8 * ws->candidate_eights \
                                        : count)
#define DESTINATION(ws, place) (place == \null ? ws->candidates : place)
#define DESTINATION_BYTES(ws, place, count) \
    (place == \null ? CANDIDATE_BYTES * CANDIDATES_AT_ONCE(ws, count) : ENTRY_BYTES)
#define UP_TO_POLY(ws, count) SPAN(BYTES(ws), sizeof(workspace) + QUARTER_BYTES + 4 * count)

/*@ requires (count == N || (count == QUARTER && place == \null)) && ws->plan.attempts == 1;
    requires SAMPLER_IS_OPEN(ws) && UPDATABLE(sum, count / 4 * 3);
    requires AT_MOST(POLY_OF(ws), count, TRANSFORM_BOUND);
    requires ws->candidate_eights <= N / 8;
    requires WRITABLE(DESTINATION(ws, place), DESTINATION_BYTES(ws, place, count));
    requires \separated(UP_TO_POLY(ws, count), SPAN(sum, count / 4 * 3));
    requires place == \null && ws->candidate_eights == 0
        ? ws->candidates == BUFFER_OF(ws) && count == N
        : \separated(UP_TO_POLY(ws, count), SPAN(sum, count / 4 * 3),
                     SPAN(DESTINATION(ws, place), DESTINATION_BYTES(ws, place, count)));
    assigns ALL(SHAKE_OF(ws), sizeof(shake_state)), ALL(sum, count / 4 * 3),
            ALL(DESTINATION(ws, place), DESTINATION_BYTES(ws, place, count));
    ensures SAMPLER_IS_OPEN(ws) && WRITTEN(sum, count / 4 * 3);
    ensures place != \null ==> WRITTEN(place, ENTRY_BYTES); */
static void sample_and_accumulate(workspace *ws, uint32_t *sum, uint8_t *place, unsigned count);

static void sample_with(unsigned eights, bool has_place, unsigned count)
{
    UNKNOWN(workspace, ws, PLENTY);
    UNKNOWN(uint32_t, sum, PLENTY);
    UNKNOWN(uint8_t, buffer, PLENTY);
    ws->plan.attempts = 1;
    ws->candidate_eights = (uint8_t)eights;
    if (!has_place)
        ws->candidates = eights == 0 ? ws_buffer(ws) : buffer;
    sample_and_accumulate(ws, sum, has_place ? buffer : NULL, count);
}

static void prove_sample_and_accumulate(void)
{
    sample_with(ANY_UP_TO(N / 8), true, N);
    sample_with(0, false, N);
    for (unsigned eights = 1; eights <= N / 8; eights++)
        sample_with(eights, false, N);
    for (unsigned eights = 1; eights < QUARTER / 8; eights++)
        sample_with(eights, false, QUARTER);
    sample_with(QUARTER / 8 + ANY_UP_TO((N - QUARTER) / 8), false, QUARTER);
}

/*@ requires WRITABLE(SHAKE_OF(ws), sizeof(shake_state)) && \initialized(&ws->error);
    requires READABLE(ws->key, SEED_BYTES) && WRITABLE(entry, ENTRY_BYTES);
    requires \separated(UP_TO_POLY(ws, 0), SPAN(entry, ENTRY_BYTES), SPAN(ws->key, SEED_BYTES));
    assigns ALL(SHAKE_OF(ws), sizeof(shake_state)), ALL(entry, ENTRY_BYTES);
    ensures WRITTEN(entry, ENTRY_BYTES); */
static void rej_ntt_poly(workspace *ws, uint8_t entry[ENTRY_BYTES], unsigned row, unsigned column);

static void prove_rej_ntt_poly(void)
{
    UNKNOWN(workspace, ws, PLENTY);
    UNKNOWN(uint8_t, rho, PLENTY);
    UNKNOWN(uint8_t, entry, PLENTY);
    ws->key = rho;
    rej_ntt_poly(ws, entry, ANY_UP_TO(UINT_MAX), ANY_UP_TO(UINT_MAX));
}
