/* Round 3.1's AES variant, which is not part of FIPS 204. Otherwise as dilithium5-lowmem/asm. */
#include "api.h"
#include "randombytes.h" /* This precedes the library's base/own_names.h. */

#define DILITHIUM_ONLY_SETTING DILITHIUM_LOWMEM
#define DILITHIUM_ASSEMBLY
#include "../../../common/dilithium/extras/aes/sampler.h"

#include "../../../common/dilithium/pqm4/scheme.h"
