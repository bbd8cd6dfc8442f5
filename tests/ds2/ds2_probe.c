/* The DS2 library, with a way in to the cases that no seed within reach leads to: the far end of
 * the sampler's table, the bounds of the rejection step, and a long r. */
#include "ds2/src/names.h"

#include "ds2/src/sets.h"

/* Unless it is zero, the library takes this for its bound on |r|^2. */
uint64_t probe_r_bound;

void probe_bounds(uint64_t out[7], unsigned set, unsigned parties)
{
    out[0] = width_bits(set);
    out[1] = shift_bound(set);
    out[2] = response_bound(set);
    out[3] = signature_bound(set, parties);
    out[4] = randomness_bound(ring_of(set), parties);
    out[5] = signature_bits(set, parties);
    out[6] = R_COLUMNS_PER_K * ring_of(set)->k;
}

#define randomness_bound(p, parties) (probe_r_bound ? probe_r_bound : randomness_bound(p, parties))

#include "ds2/src/ds2.c"

/* Returns whether the trial passed. */
int probe_trial(int32_t *value, const uint8_t trial[TRIAL_BYTES], unsigned e)
{
    *value = 0;
    return add_trials(value, trial, 1, e) != value;
}

/* The verdict on these squared norms of v, y and z, with the coin of y_seed. */
int probe_verdict(ds2_workspace *ws, unsigned set, const uint8_t y_seed[MASK_SEED_BYTES],
                  const uint64_t norms[3], uint32_t too_wide)
{
    measures m = {.v_norm = norms[0], .y_norm = norms[1], .z_norm = norms[2], .too_wide = too_wide};
    if (begin_operation(ws, set) != DS2_OK)
        return -1;
    memcpy(ws->held.sign.open.y_seed, y_seed, MASK_SEED_BYTES);
    return (int)accepts(ws, &m);
}
