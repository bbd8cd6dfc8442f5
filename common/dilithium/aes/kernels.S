/* The assembly of an AES scheme: the core's kernels, and the software AES if that is in use. */
#include "../kernels.S"
#include "choice.h"

#ifdef AES_IN_ASSEMBLY
#include "thumb2/sliced.inc"
#include "thumb2/tabled.inc"
#endif
