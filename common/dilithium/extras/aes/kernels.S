/* The assembly of an AES scheme: the usual kernels, and the software AES if that is in use. */
#include "../../backend/kernels.S"
#include "choice.h"

#ifndef AES_BY_ENGINE
#include "../../backend/aes_kernels.S"
#endif
