/* The assembly of the software AES, for a back end that declares it; nothing otherwise. */
#include "backend.h"

#ifdef BACKEND_THUMB2_AES_KERNELS
#include "arm/aes_sliced.inc"
#include "arm/aes_tabled.inc"
#endif
