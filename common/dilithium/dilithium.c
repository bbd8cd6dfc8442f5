/* The library, as one translation unit. With DILITHIUM_ASSEMBLY it also needs dilithium_asm.S.
 * README.md, beside this file in the source tree, gives an order in which to read it. */
#if defined(__GNUC__) && !defined(DILITHIUM_API)
/* Each function wipes the stack below its own frame, so it must not become part of a caller. */
#define DILITHIUM_API __attribute__((noinline, warn_unused_result))
#endif

#include "xof/own_keccak.h"

#define DILITHIUM_LINKED_SHAKE
#include "api/api.h"

#include "../keccak/keccakf1600.c"
