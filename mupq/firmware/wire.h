/* pqm4's wire format. Keep '#', '+', "OK" and "ERROR" out of all other text: hosts count them. */
#ifndef WIRE_H
#define WIRE_H

#include <stdint.h>
#include <string.h>

#include "hal.h"

static inline void wire_end_iteration(void)
{
    hal_send_str("+");
}

static inline void wire_end(void)
{
    hal_send_str("#");
}

/* FNV-1a, which finds accidents and resists no attacker. firmware/parse.py computes the same. */
#define WIRE_DIGEST_START 2166136261u
#define WIRE_DIGEST_PRIME 16777619u

static inline uint32_t wire_digest(uint32_t digest, const void *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        digest = (digest ^ ((const uint8_t *)bytes)[i]) * WIRE_DIGEST_PRIME;
    return digest;
}

/* Sends a line that ends in eight zeros, with the word in their place. */
static inline void wire_send_word(char *line, uint32_t word)
{
    for (char *digit = line + strlen(line); word; word >>= 4)
        *--digit = "0123456789abcdef"[word & 15];
    hal_send_str(line);
}

/* Sends a label and a decimal number, a line each. Returns the digest of their characters. */
static inline uint32_t wire_number(const char *label, uint64_t value)
{
    char text[sizeof "18446744073709551615"];
    char *digit = text + sizeof text - 1;

    *digit = '\0';
    do {
        *--digit = (char)('0' + value % 10);
        value /= 10;
    } while (value);
    hal_send_str(label);
    hal_send_str(digit);
    return wire_digest(wire_digest(WIRE_DIGEST_START, label, strlen(label)), digit, strlen(digit));
}

/* A figure, and then a line by which our hosts notice a damaged digit. pqm4's skip that line. Out
 * of line, so that none of this is scheduled into the time that it reports. */
static __attribute__((noinline, unused)) void wire_value(const char *label, uint64_t value)
{
    char check[] = "check 00000000";

    wire_send_word(check, wire_number(label, value));
}

#ifdef MUPQ

extern const uint32_t hal_vectors[], __data_load[];

/* FNV-1a over the words of the image's code and constants; run/image.py computes the same. It comes
 * before the start marker, where pqm4's hosts ignore it, and after an empty line, which takes the
 * damage if the receiver is still finding the frame. */
static inline void wire_build_id(void)
{
    char line[] = "\nbuild 00000000";
    size_t words = ((uintptr_t)__data_load - (uintptr_t)hal_vectors) / sizeof(uint32_t);
    uint32_t id = WIRE_DIGEST_START;

    for (size_t i = 0; i < words; i++)
        id = (id ^ hal_vectors[i]) * WIRE_DIGEST_PRIME;
    wire_send_word(line, id);
}

/* A board's UART holds one byte and has no flow control, so any work between two reads could lose
 * input. Every read of a program therefore asks for its bytes, and the host sends only those. */
static inline void wire_receive(void *out, size_t length)
{
    if (length) {
        wire_number("send bytes:", length); /* The host answers at once, so no line may follow. */
        hal_receive(out, length);
    }
}
#define hal_receive wire_receive

#else
#define wire_build_id() ((void)0) /* a host program is no image */
#endif

static inline void wire_begin(void)
{
    wire_build_id();
    hal_send_str("==========================");
}

#endif
