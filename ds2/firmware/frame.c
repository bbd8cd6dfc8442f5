#include "frame.h"

#include "../../common/dilithium/math/crc32.h"
#include "board.h"

enum { END = 0xC0, ESCAPE = 0xDB, ESCAPED_END = 0xDC, ESCAPED_ESCAPE = 0xDD };

static uint32_t crc32(uint32_t crc, const uint8_t *bytes, size_t length)
{
    crc = ~crc;
    for (size_t i = 0; i < length; i++)
        crc = crc32_update(crc, bytes[i], 1);
    return ~crc;
}

size_t frame_receive(uint8_t *buffer, size_t capacity)
{
    size_t length = 0;
    bool damaged = false, escaped = false;
    uint8_t byte;

    do {
        byte = board_receive();
    } while (byte == END);

    for (; byte != END; byte = board_receive()) {
        if (escaped) {
            damaged |= byte != ESCAPED_END && byte != ESCAPED_ESCAPE;
            byte = byte == ESCAPED_END ? END : ESCAPE;
            escaped = false;
        } else if (byte == ESCAPE) {
            escaped = true;
            continue;
        }
        if (length < capacity)
            buffer[length++] = byte;
        else
            damaged = true;
    }
    if (damaged || escaped || length < FRAME_CRC_BYTES)
        return 0;
    length -= FRAME_CRC_BYTES;
    return crc32(0, buffer, length) == load_le(buffer + length, FRAME_CRC_BYTES) ? length : 0;
}

static void send_escaped(const uint8_t *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] == END || bytes[i] == ESCAPE) {
            board_send(ESCAPE);
            board_send(bytes[i] == END ? ESCAPED_END : ESCAPED_ESCAPE);
        } else {
            board_send(bytes[i]);
        }
    }
}

void frame_send(const uint8_t *head, size_t head_length, const uint8_t *body, size_t body_length)
{
    uint8_t crc[FRAME_CRC_BYTES];

    store_le(crc, crc32(crc32(0, head, head_length), body, body_length), sizeof crc);
    board_send(END);
    send_escaped(head, head_length);
    send_escaped(body, body_length);
    send_escaped(crc, sizeof crc);
    board_send(END);
}
