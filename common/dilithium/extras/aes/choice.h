/* Which AES a build uses. C and the assembler both read this file. A platform with an engine
 * defines DILITHIUM_AES_ENGINE, and DILITHIUM_SOFTWARE_AES overrules that. */
#ifndef DILITHIUM_AES_CHOICE_H
#define DILITHIUM_AES_CHOICE_H

#if defined(DILITHIUM_AES_ENGINE) && !defined(DILITHIUM_SOFTWARE_AES)
#define AES_BY_ENGINE
#endif

#endif
