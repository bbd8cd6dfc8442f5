/* The caller's buffers, their contents and their addresses.
 *
 * Each buffer is an object of exactly the size that dilithium.h asks for, so an access beyond it is
 * an alarm. A new buffer is not initialised, so reading it is one too. */
#ifndef PROOFS_BUFFERS_H
#define PROOFS_BUFFERS_H

#include <__fc_builtin.h>
#include <stdint.h>
#include <stdlib.h>

enum { MOST_BUFFERS = 14, DISTANCE_BETWEEN_BUFFERS = 1 << 28 };

static struct {
    const uint8_t *start;
    uintptr_t address;
} buffers[MOST_BUFFERS];
static unsigned buffer_count;

/* An object of no bytes is the end of another, since malloc(0) need not give one. */
static uint8_t *new_object(size_t size)
{
    uint8_t *start = malloc(size == 0 ? 1 : size);
    return start + (size == 0);
}

/* Every object that is left slows the analysis, so a proof of many cases deletes its own. */
static void delete_object(void *object)
{
    free((uint8_t *)object - Frama_C_offset(object));
}

/* Gives an object an address of its own, which is `skew` more than a multiple of 8. */
static void give_an_address(const void *object, unsigned skew)
{
    size_t offset = Frama_C_offset(object);
    buffers[buffer_count].start = (const uint8_t *)object - offset;
    buffers[buffer_count].address =
        (buffer_count + 1) * (uintptr_t)DISTANCE_BETWEEN_BUFFERS + skew - offset;
    buffer_count++;
}

static uint8_t *skewed_buffer(size_t size, unsigned skew)
{
    uint8_t *start = new_object(size);
    give_an_address(start, skew);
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
    if (size > 0)
        Frama_C_make_unknown((char *)bytes, size);
    return bytes;
}

/* This stands in for the library's address_of, because Frama-C gives objects no addresses. It is an
 * alarm to ask for an address in an object that has been given none. */
static uintptr_t address_in_a_buffer(const void *pointer)
{
    if (pointer == NULL)
        return 0;
    size_t offset = Frama_C_offset(pointer);
    const uint8_t *start = (const uint8_t *)pointer - offset;
    unsigned i = 0;
    while (start != buffers[i].start)
        i++;
    return buffers[i].address + offset;
}

#endif
