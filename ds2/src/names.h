/* What DS2 takes from common/ goes by names of its own, so that a program can link it beside the
 * Dilithium library. Read by C and by the assembler. */
#ifndef DS2_NAMES_H
#define DS2_NAMES_H

#define DILITHIUM_SYMBOL(name) ds2_##name
#include "../../common/dilithium/xof/own_keccak.h"

#endif
