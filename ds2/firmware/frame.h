/* Frames on the serial line, as protocol.h describes them. Nothing that passes is secret. */
#ifndef FRAME_H
#define FRAME_H

#include <stddef.h>
#include <stdint.h>

#include "../../common/dilithium/backend/little_endian.h"

#define FRAME_CRC_BYTES 4

/* Waits for a frame and returns its length without the CRC, or 0 if it is damaged or, with its
 * CRC, longer than capacity. */
size_t frame_receive(uint8_t *buffer, size_t capacity);

/* Sends head and body as one frame. */
void frame_send(const uint8_t *head, size_t head_length, const uint8_t *body, size_t body_length);

#endif
