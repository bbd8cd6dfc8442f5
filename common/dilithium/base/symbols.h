/* The names under which the library's assembly and its Keccak are linked. C and the assembler both
 * read this file. */
#ifndef DILITHIUM_BASE_SYMBOLS_H
#define DILITHIUM_BASE_SYMBOLS_H

/* A project that builds on these sources, as DS2 does, defines this with a prefix of its own. A
 * program can then link that project beside the library. */
#ifndef DILITHIUM_SYMBOL
#define DILITHIUM_SYMBOL(name) dilithium_##name
#endif

#endif
