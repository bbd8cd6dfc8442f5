/* The library, as one translation unit. With DILITHIUM_ASSEMBLY it also needs dilithium_asm.S.
 * README.md, beside this file in the source tree, gives an order in which to read it. */
#include "xof/own_keccak.h"

#define DILITHIUM_LINKED_SHAKE
#include "api/api.h"

#include "../keccak/keccakf1600.c"
