/* The DS2 library, as one translation unit. With DILITHIUM_ASSEMBLY it also needs ds2_asm.S.
 *
 *   core.h, sets.h, state.h    what comes from Dilithium; the parameters; the workspace
 *   hash.h, encoding.h         H, and packed polynomials
 *   gauss.h, tables.h          Exp and Gauss
 *   rows.h, commit.h           sums of products, and the commitment made of them
 *   challenge.h, key.h         c and products with it; s, t and the public key
 *   share.h, keygen.h, sign.h  the secure element
 *   verify.h, central.h        the verifier, and the central element's arithmetic
 *   blocks.h                   the parts, for tests and benchmarks */
#include "names.h"

#include "blocks.h"
#include "central.h"
#include "keygen.h"
#include "sign.h"
#include "verify.h"

#include "../../common/keccak/keccakf1600.c"
