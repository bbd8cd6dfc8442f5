/* The HAL sends only lines of text, so a signature goes down the UART as one byte a line. */
#ifndef SEND_HEX_H
#define SEND_HEX_H

#include "hal.h"

static void send_hex(const uint8_t *bytes, size_t length)
{
    static const char digits[] = "0123456789abcdef";

    for (size_t i = 0; i < length; i++) {
        const char line[] = {digits[bytes[i] >> 4], digits[bytes[i] & 15], '\0'};
        hal_send_str(line);
    }
}

#endif
