/* Which AES a build uses. Read by C and by the assembler. A platform with an engine defines
 * DILITHIUM_AES_ENGINE, and DILITHIUM_SOFTWARE_AES overrules it. */
#ifndef DILITHIUM_AES_CHOICE_H
#define DILITHIUM_AES_CHOICE_H

#include "../target.h"

#if defined(DILITHIUM_AES_ENGINE) && !defined(DILITHIUM_SOFTWARE_AES)
#define AES_BY_ENGINE
#elif defined(DILITHIUM_KERNELS_ARMV7EM) || defined(DILITHIUM_KERNELS_ARMV7M)
#define AES_IN_ASSEMBLY
#endif

#endif
