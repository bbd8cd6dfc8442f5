/* DS2's building blocks, for tests and benchmarks. They run the code that signing runs. Those that
 * take a workspace are whole operations on it. */
#ifndef DS2_BLOCKS_H
#define DS2_BLOCKS_H

#include "ds2.h"

#ifdef __cplusplus
extern "C" {
#endif

/* About 2^63 exp(-m / 2^(2e+1)). Returns 0 unless 13 <= e <= 16 and m <= 10 * 2^(2e). */
uint64_t ds2_block_exp(uint64_t m, unsigned e);

/* Polynomial number `index`, below 256, of width 2^e, for 13 <= e <= 16. */
DS2_MUST_CHECK ds2_status ds2_block_gauss(ds2_workspace *ws, int32_t poly[256], unsigned e,
                                          const uint8_t *seed, size_t seed_length, unsigned index);

/* RejNTTPoly(seed | column | row), in [0, q): an entry of A or of the commitment key. The time
 * includes its product with a polynomial, from which the sampler is inseparable. */
DS2_MUST_CHECK ds2_status ds2_block_uniform(ds2_workspace *ws, int32_t poly[256],
                                            const uint8_t seed[DS2_SEED_BYTES], unsigned row,
                                            unsigned column);

/* Outputs Commit(w, r) under the key of mu, where r is the sum of the expansions of 1 to 16 seeds.
 * w is k polynomials, in the coefficient domain, with |w[i]| <= q; NULL stands for zero. */
DS2_MUST_CHECK ds2_status ds2_block_commit(ds2_workspace *ws, unsigned set,
                                           const uint8_t mu[DS2_HASH_BYTES], const int32_t *w,
                                           const uint8_t *seeds, unsigned seed_count);

#ifdef __cplusplus
}
#endif
#endif
