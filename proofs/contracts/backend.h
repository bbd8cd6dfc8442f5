/* Two functions that differ from one build to the next. Their contracts keep that difference from
 * the proofs of their callers, which then need not run again. */

/* Two of the builds have BACKEND_UNALIGNED_WORDS, which ARMv7-M sets. */
/*@ requires 1 <= length <= 4 && WRITABLE(out, length);
    assigns ALL(out, length);
    ensures WRITTEN(out, length); */
static inline void store_le(uint8_t *out, uint32_t x, unsigned length);

static void prove_store_le(void)
{
    for (unsigned length = 1; length <= 4; length++)
        store_le(UNKNOWN(uint8_t, length), ANY_UP_TO(UINT32_MAX), length);
}

/*@ assigns \nothing; */
static void wipe_traces(void);

static void prove_wipe_traces(void)
{
    wipe_traces();
}
