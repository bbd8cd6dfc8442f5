/* Loops that are safe only because their variables move in step, for any number of turns. WP proves
 * these contracts by induction, from the invariants in invariants.txt. */

/*@ requires bytes % 8 == 0 && bytes <= INT32_MAX && WRITABLE(WORDS(memory), bytes / 4);
    assigns ALL(WORDS(memory), bytes / 4);
    ensures BETWEEN(WORDS(memory), bytes / 4, 0, 0); */
static void clear_words(void *memory, size_t bytes);

#define SPONGE_IS_VALID(lanes, rate, used) \
    (UPDATABLE(lanes, 25) && \valid_read(rate) && \initialized(rate) && \valid(used) &&     \
     \initialized(used) && \separated(SPAN(lanes, 25), rate, used) && 0 < *rate <= SHAKE128)

/*@ requires SPONGE_IS_VALID(lanes, rate, used) && *used < *rate;
    requires READABLE(in, length) && \separated(SPAN(in, length), SPAN(lanes, 25));
    assigns ALL(lanes, 25), *used;
    ensures WRITTEN(lanes, 25) && *used < *rate; */
static inline void absorb_into_lanes(uint64_t *lanes, const uint16_t *rate, uint16_t *used,
                                     const uint8_t *in, size_t length);

/*@ requires SPONGE_IS_VALID(lanes, rate, used) && *used <= *rate;
    requires \base_addr(out) == \base_addr(end) && 0 <= end - out <= INT32_MAX;
    requires WRITABLE(out, end - out);
    requires \separated(SPAN(out, end - out), SPAN(lanes, 25), rate, used);
    assigns ALL(lanes, 25), *used, ALL(out, end - out);
    ensures WRITTEN(lanes, 25) && *used <= *rate && BYTES_WRITTEN(out, end - out); */
static inline void squeeze_from_lanes(uint64_t *lanes, const uint16_t *rate, uint16_t *used,
                                      uint8_t *out, const uint8_t *end);

/* It holds for any bytes in hints, even if their counts are not in order. */
/*@ requires \valid_read(p) && \initialized(&p->omega) && \initialized(&p->k);
    requires row < p->k && count <= N;
    requires \valid_read(SPAN(positions, N)) && BYTES_WRITTEN(positions, N);
    requires WRITABLE(hints, HINT_BYTES_OF(p)) && BYTES_WRITTEN(hints, HINT_BYTES_OF(p));
    requires \separated(SPAN(hints, HINT_BYTES_OF(p)), SPAN(positions, N), p);
    assigns ALL(hints, HINT_BYTES_OF(p));
    ensures IS_BOOL(\result) && BYTES_WRITTEN(hints, HINT_BYTES_OF(p)); */
static inline bool insert_hints_of_row(const parameters *p, uint8_t *hints, unsigned row,
                                       const uint8_t *positions, unsigned count);
