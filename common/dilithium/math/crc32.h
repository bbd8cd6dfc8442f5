/* The CRC-32 of zlib and Ethernet, four bits at a time. It detects damage, and not tampering. Its
 * addresses depend on the data, which must be public. */
#ifndef DILITHIUM_MATH_CRC32_H
#define DILITHIUM_MATH_CRC32_H

#include "../base/compiler.h"

/* A CRC starts from this value, and is complemented at the end. */
#define CRC32_START UINT32_MAX

/* Takes in so many bytes, from 1 to 4, which are given as a little-endian word. */
ALWAYS_INLINE uint32_t crc32_update(uint32_t crc, uint32_t word, unsigned bytes)
{
#define CRC_BIT(x) ((x) >> 1 ^ ((x)&1) * UINT32_C(0xEDB88320))
#define CRC_NIBBLE(x) CRC_BIT(CRC_BIT(CRC_BIT(CRC_BIT(x))))
#define CRC_FOUR(x) CRC_NIBBLE(x), CRC_NIBBLE((x) + 1), CRC_NIBBLE((x) + 2), CRC_NIBBLE((x) + 3)
    static const uint32_t nibbles[16] = {CRC_FOUR(0u), CRC_FOUR(4u), CRC_FOUR(8u), CRC_FOUR(12u)};
    crc ^= word;
    UNROLL_8_TIMES
    for (unsigned i = 0; i < 2 * bytes; i++)
        crc = crc >> 4 ^ nibbles[crc & 15];
    return crc;
}

#endif
