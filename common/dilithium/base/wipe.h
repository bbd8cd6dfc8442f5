/* Zeroing memory in a way that no compiler removes, as FIPS 204 section 3.6.3 asks for secrets.
 * api/wipe_traces.h does the same for the stack and the registers. */
#ifndef DILITHIUM_BASE_WIPE_H
#define DILITHIUM_BASE_WIPE_H

#include "compiler.h"

/* Zeroes a buffer of any length and alignment, even when nothing reads it afterwards. */
ALWAYS_INLINE void wipe(void *buffer, size_t length)
{
#if defined(__GNUC__)
    memset(buffer, 0, length);
    MEMORY_BARRIER(buffer);
#else
    void *(*volatile set)(void *, int, size_t) = memset;
    set(buffer, 0, length);
#endif
}

/* A wipe does not yield, so a build that yields needs the quick loop for a large workspace. */
#ifdef DILITHIUM_YIELD
#define CLEARS_QUICKLY 1
#else
#define CLEARS_QUICKLY BUILT_FOR_SPEED
#endif

#if defined(__GNUC__)
typedef volatile uint32_t __attribute__((may_alias)) any_word;
#else
typedef volatile uint32_t any_word;
#endif

/* Zeroes word-aligned memory whose length is a multiple of 8, faster than a small C library would.
 * It is never optimised away, so it serves to wipe. No access moves across it, so the memory may be
 * used as one type before it and as another after it. */
NEVER_INLINE void clear_words(void *memory, size_t bytes)
{
    any_word *word = (any_word *)memory, *end = word + bytes / 4;
    MEMORY_BARRIER(word);
    for (; CLEARS_QUICKLY && end - word >= 10; word += 10) {
        word[0] = 0, word[1] = 0, word[2] = 0, word[3] = 0, word[4] = 0;
        word[5] = 0, word[6] = 0, word[7] = 0, word[8] = 0, word[9] = 0;
    }
    DO_NOT_UNROLL
    for (; word != end; word += 2)
        word[0] = 0, word[1] = 0;
    MEMORY_BARRIER(word);
}

#endif
