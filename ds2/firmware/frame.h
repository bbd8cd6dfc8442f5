/* Frames on the serial line, as protocol.h describes them. Nothing that passes is secret. */
#ifndef FRAME_H
#define FRAME_H

#include <stddef.h>
#include <stdint.h>

#define FRAME_CRC_BYTES 4

/* Waits for a frame and returns its length without the CRC, or 0 if it is damaged or, with its
 * CRC, longer than capacity. */
size_t frame_receive(uint8_t *buffer, size_t capacity);

/* Sends head and body as one frame. */
void frame_send(const uint8_t *head, size_t head_length, const uint8_t *body, size_t body_length);

static inline uint64_t load_le(const uint8_t *bytes, unsigned count)
{
    uint64_t value = 0;

    while (count-- > 0)
        value = value << 8 | bytes[count];
    return value;
}

/* Returns the end of what it stored. */
static inline uint8_t *store_le(uint8_t *bytes, uint64_t value, unsigned count)
{
    for (; count > 0; count--, value >>= 8)
        *bytes++ = (uint8_t)value;
    return bytes;
}

#endif
