/* What DS2 takes from the Dilithium core: Keccak, the arithmetic kernels, the samplers of s and c,
 * the sparse product and wiping. */
#ifndef DS2_CORE_H
#define DS2_CORE_H

#if defined(DILITHIUM_ONLY_ALGORITHM) || defined(DILITHIUM_LINKED_SHAKE)
#error "DS2 chooses its set at run time, and hashes with its own Keccak, which cannot fail"
#endif

/* Covers the deepest chain of frames below an entry point; tests/ds2/ computes that chain. */
#if !defined(DILITHIUM_STACK_WIPE_BYTES) && defined(__arm__) && defined(__OPTIMIZE__)
#define DILITHIUM_STACK_WIPE_BYTES 416
#endif

#include "../../common/dilithium/matrix.h"
#include "../../common/dilithium/product/sparse.h"
#include "../../common/dilithium/rounding.h"
#include "../../common/dilithium/wipe.h"

#endif
