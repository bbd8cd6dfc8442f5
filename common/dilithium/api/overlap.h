/* Refusing buffers that overlap in a way that would give a wrong result.
 *
 *   - An output may not overlap a key or another output. It may overlap the seed, rnd, the message
 *     and the context, which are all hashed before any output is written.
 *   - Keys, tables, signatures and outputs are in use throughout a call. If one lies inside the
 *     caller's workspace, the call keeps to the room before it.
 *   - The inputs that are hashed first need only stay clear of the part of the workspace that is
 *     written until then.
 *
 * A call that is refused for an overlap leaves the key as it was. */
#ifndef DILITHIUM_API_OVERLAP_H
#define DILITHIUM_API_OVERLAP_H

#include "../base/options.h"

/* Returns how many bytes at the start of `room` come before any byte of the buffer, up to `size`.
 * Pointers into different objects can be compared only as integers. */
NEVER_INLINE size_t bytes_before(const void *room, size_t size, const void *buffer, size_t length)
{
    uintptr_t distance = address_of(buffer) - address_of(room);
    if (buffer == NULL || length == 0)
        return size;
    if (0 - distance < length) /* The room starts inside the buffer. */
        return 0;
    return distance < size ? (size_t)distance : size;
}

/* pqm4's API keeps its workspace on the stack and forbids overlaps, so it has no checks. */

ALWAYS_INLINE size_t room_before(const void *room, size_t size, const void *buffer, size_t length)
{
    return CHECKS_POINTERS ? bytes_before(room, size, buffer, length) : size;
}

ALWAYS_INLINE bool overlap(const void *a, size_t a_length, const void *b, size_t b_length)
{
    return room_before(a, a_length, b, b_length) != a_length;
}

#endif
