/* Reads the requests and writes the replies of vectorserver.c and libraryserver.c. The first of
 * them describes the format. */
#ifndef SERVER_H
#define SERVER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "hal.h"
#include "vectorhex.h"
#include "wire.h"

#define SERVER_LINE_BYTES 128      /* of an output, on each `data` line */
#define SERVER_NUMBER_CHARACTERS 9 /* a space and 8 hex digits */

/* The kinds of argument. */
enum { KIND_NUMBER, KIND_INPUT, KIND_OUTPUT, KIND_SAME_AS };

/* Unless the condition holds, prints the error and ends the program. */
static inline void server_require(bool condition, const char *error)
{
    if (!condition) {
        hal_send_str(error);
        hal_exit(1);
    }
}

static inline uint32_t server_receive_word(void)
{
    uint8_t b[4];

    hal_receive(b, sizeof b);
    return b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
}

/* Returns the string's length. `bytes` may be NULL if `capacity` is 0. */
static inline size_t server_receive_string(void *bytes, size_t capacity)
{
    size_t size = server_receive_word();

    server_require(size <= capacity, "ERROR a string in the request is too long");
    if (size > 0)
        hal_receive(bytes, size);
    return size;
}

/* `line` needs room for SERVER_NUMBER_CHARACTERS more. */
static inline void server_append_number(char *line, uint32_t value)
{
    const uint8_t bytes[4] = {(uint8_t)(value >> 24), (uint8_t)(value >> 16), (uint8_t)(value >> 8),
                              (uint8_t)value};
    char *end = line + strlen(line);

    *end = ' ';
    to_hex(end + 1, bytes, sizeof bytes);
}

/* No label is longer than "damaged". */
static inline void server_send_number(const char *label, uint32_t value)
{
    char line[sizeof "damaged" + SERVER_NUMBER_CHARACTERS];

    strcpy(line, label);
    server_append_number(line, value);
    hal_send_str(line);
}

static inline void server_send_output(const uint8_t *bytes, size_t size)
{
    char line[sizeof "data " + 2 * SERVER_LINE_BYTES] = "data ";

    hal_send_str("output");
    for (size_t done = 0; done < size; done += SERVER_LINE_BYTES) {
        size_t left = size - done;
        to_hex(line + strlen("data "), bytes + done,
               left < SERVER_LINE_BYTES ? left : SERVER_LINE_BYTES);
        hal_send_str(line);
    }
}

#endif
