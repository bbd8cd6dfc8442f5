#ifndef API_H
#define API_H

#define CRYPTO_ALGNAME "Dilithium2-AES"
#define DILITHIUM_LEVEL 2
#define DILITHIUM_FIPS204 0
#include "../../../common/dilithium/pqm4/api.h"

#endif
