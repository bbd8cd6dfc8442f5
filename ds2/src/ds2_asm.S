/* Keccak and the transforms in assembly. ds2.c uses them when compiled with DILITHIUM_ASSEMBLY. */
#ifndef DILITHIUM_ASSEMBLY
#define DILITHIUM_ASSEMBLY
#endif
#include "names.h"

#include "../../common/dilithium/dilithium_asm.S"
