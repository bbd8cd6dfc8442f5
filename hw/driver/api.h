/* The pqm4 API on the accelerator. It makes the same promises as the software's. */
#ifndef API_H
#define API_H

#define CRYPTO_ALGNAME "ML-DSA-87"
#define DILITHIUM_LEVEL 5
#define DILITHIUM_FIPS204 1
#include "../../common/dilithium/pqm4/api.h"

#endif
