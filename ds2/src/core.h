/* What DS2 takes from the Dilithium core: Keccak, the arithmetic kernels, the samplers of s and c,
 * the sparse product and wiping. */
#ifndef DS2_CORE_H
#define DS2_CORE_H

#if defined(DILITHIUM_ONLY_ALGORITHM) || defined(DILITHIUM_LINKED_SHAKE)
#error "DS2 chooses its set at run time, and hashes with its own Keccak, which cannot fail"
#endif

#undef DILITHIUM_YIELD          /* DS2's steps cannot be cancelled. */
#define DILITHIUM_STACK_OF_DS2_ /* See backend/stack_depth.h there. */

#include "../../common/dilithium/api/wipe_traces.h"
#include "../../common/dilithium/math/ntt.h"
#include "../../common/dilithium/math/packing.h"
#include "../../common/dilithium/math/rounding.h"
#include "../../common/dilithium/mldsa/matrix.h"
#include "../../common/dilithium/mldsa/sparse_product.h"

#endif
