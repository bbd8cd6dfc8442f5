/* The library's assembly for the core that this is built for; nothing, if it has none.
 * dilithium.c uses it when compiled with DILITHIUM_ASSEMBLY. */
#ifndef DILITHIUM_ASSEMBLY
#define DILITHIUM_ASSEMBLY
#endif
#include "xof/own_keccak.h"

#include "../keccak/keccakf1600_bytes_armv6m.S"
#include "../keccak/keccakf1600_bytes_armv7m.S"
#include "../keccak/keccakf1600_bytes_rv32.S"
#include "../keccak/keccakf1600_permute_armv6m.S"
#include "../keccak/keccakf1600_permute_armv7m.S"
#include "../keccak/keccakf1600_permute_rv32.S"
#include "../keccak/keccakf1600_small_armv7m.S"
#include "backend/kernels.S"
