/* The caller's buffers, their contents and their addresses.
 *
 * Each buffer is an object of exactly the size that dilithium.h asks for, so an access beyond it is
 * an alarm. A new buffer is not initialised, so reading it is one too. */
#ifndef PROOFS_BUFFERS_H
#define PROOFS_BUFFERS_H

#include <__fc_builtin.h>
#include <stdint.h>
#include <stdlib.h>

enum { MOST_BUFFERS = 12, DISTANCE_BETWEEN_BUFFERS = 1 << 28 };

static struct {
    const uint8_t *start;
    uintptr_t address;
} buffers[MOST_BUFFERS];
static unsigned buffer_count;

/* Returns a new buffer, whose address is `skew` more than a multiple of 8. */
static uint8_t *skewed_buffer(size_t size, unsigned skew)
{
    uint8_t *start = malloc(size);
    buffers[buffer_count].start = start;
    buffers[buffer_count].address = (buffer_count + 1) * (uintptr_t)DISTANCE_BETWEEN_BUFFERS + skew;
    buffer_count++;
    return start;
}

static uint8_t *new_buffer(size_t size)
{
    return skewed_buffer(size, 0);
}

/* Returns a new buffer that holds any bytes whatever. */
static uint8_t *any_bytes(size_t size)
{
    uint8_t *bytes = new_buffer(size);
    Frama_C_make_unknown((char *)bytes, size);
    return bytes;
}

/* This stands in for the library's address_of, because Frama-C gives objects no addresses. It is an
 * alarm to ask for an address in anything but these buffers. */
static uintptr_t address_in_a_buffer(const void *pointer)
{
    if (pointer == NULL)
        return 0;
    size_t offset = Frama_C_offset(pointer);
    unsigned i = 0;
    while (buffers[i].start != (const uint8_t *)pointer - offset)
        i++;
    return buffers[i].address + offset;
}

#endif
