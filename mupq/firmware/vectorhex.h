/* Hexadecimal text for the programs that print keys and signatures. */
#ifndef VECTORHEX_H
#define VECTORHEX_H

#include <stddef.h>
#include <stdint.h>

/* Writes 2 * count lower-case digits and a NUL. Not constant time: for test keys only. */
static inline void to_hex(char *text, const uint8_t *bytes, size_t count)
{
    static const char digits[] = "0123456789abcdef";

    for (size_t i = 0; i < count; i++) {
        text[2 * i] = digits[bytes[i] >> 4];
        text[2 * i + 1] = digits[bytes[i] & 15];
    }
    text[2 * count] = '\0';
}

#endif
