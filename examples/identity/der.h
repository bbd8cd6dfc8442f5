/* The bytes of DER that come before an ML-DSA key and a signature, as RFC 9881 has them. */
#ifndef DER_H
#define DER_H

#include "identity.h"

enum { INTEGER = 2, BIT_STRING = 3, OID = 6, UTF8 = 12, SEQUENCE = 0x30, SET = 0x31, TAG_0 = 0xA0 };

/* The header of an element of 256 to 65,535 bytes. */
#define LONG_HEADER(tag, length) (tag), 0x82, (uint8_t)((length) >> 8), (uint8_t)(length)
#define LONG_HEADER_BYTES 4

/* 2.16.840.1.101.3.4.3.17, 18 or 19, without parameters. */
#define ALGORITHM_ID SEQUENCE, 11, OID, 9, 0x60, 0x86, 0x48, 1, 0x65, 3, 4, 3, 17 + LEVEL_INDEX
#define BEFORE_BITS(bytes) ALGORITHM_ID, LONG_HEADER(BIT_STRING, 1 + (bytes)), 0

static const uint8_t before_signature[] = {BEFORE_BITS(SIGNATURE_BYTES)};
static const uint8_t before_key[] = {LONG_HEADER(SEQUENCE, sizeof before_signature + KEY_BYTES),
                                     BEFORE_BITS(KEY_BYTES)};

#endif
