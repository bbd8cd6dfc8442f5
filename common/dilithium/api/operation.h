/* How a call begins and ends: laying out the caller's workspace, and wiping. */
#ifndef DILITHIUM_API_OPERATION_H
#define DILITHIUM_API_OPERATION_H

#include "../mldsa/matrix.h"
#include "arguments.h"
#include "wipe_traces.h"

typedef enum { TO_GENERATE, TO_SIGN, TO_VERIFY } purpose;

INLINE_FOR_SPEED size_t workspace_bytes(dilithium_algorithm algorithm, purpose use, int setting)
{
    return use == TO_SIGN     ? DILITHIUM_SIGN_WORKSPACE_BYTES(algorithm, setting)
           : use == TO_VERIFY ? DILITHIUM_VERIFY_WORKSPACE_BYTES(algorithm, setting)
                              : DILITHIUM_KEYGEN_WORKSPACE_BYTES(algorithm, setting);
}

/* A call in progress. */
typedef struct {
    const parameters *p;
    workspace *ws; /* It is NULL until the operation has begun. */
    size_t used;   /* How many bytes of the caller's memory it uses. */
    size_t room;   /* How many more its plan may use. */
} operation;

/* clang-format off */
#define NOT_BEGUN {NULL, NULL, 0, 0}
/* clang-format on */

/* The caller's workspace, and how much of it lies before any buffer that the call uses. */
typedef struct {
    void *memory;
    size_t size;
    size_t free;
} given_room;

ALWAYS_INLINE given_room room_of(void *memory, size_t size)
{
    const given_room room = {memory, size, size};
    return room;
}

/* Keeps the call's work away from a buffer that it uses throughout. */
INLINE_IF_ONE_SCHEME void avoid(given_room *room, const void *buffer, size_t length)
{
    room->free = room_before(room->memory, room->free, buffer, length);
}

ALWAYS_INLINE void avoid_key(given_room *room, const checked_key *key)
{
    avoid(room, key->bytes, key->length);
    if (HAS_TABLE)
        avoid(room, key->table, key->table_length);
}

/* No more than this is written at the start of a workspace before the first inputs are hashed.
 * Verification tests z before that, in poly. */
enum {
    WRITTEN_BEFORE_HASHING = SIGN_SEEDS_BYTES + sizeof(workspace) + QUARTER_BYTES,
    WRITTEN_BEFORE_VERIFIER_HASHES = VERIFY_SEEDS_BYTES + DILITHIUM_COMMON_WORK_
};

/* For an input that is hashed once, when only so many bytes of the workspace have been written. */
INLINE_IF_ONE_SCHEME void avoid_at_first(given_room *room, size_t written, const void *input,
                                         size_t length)
{
    if (overlap(room->memory, written, input, length))
        room->free = 0;
}

/* Fills in *op, and lays out the part of the workspace that every plan has. The operation has `own`
 * bytes below the struct, and needs `least` in all. A build of one setting uses no more. */
ALWAYS_INLINE dilithium_status begin_in_room(operation *op, dilithium_algorithm algorithm,
                                             const given_room *room, size_t own, size_t least)
{
    if (room->memory == NULL || address_of(room->memory) % 8 != 0 || room->size < least)
        return DILITHIUM_ERROR_WORKSPACE;
    if (room->free < least)
        return DILITHIUM_ERROR_ARGUMENT;
    op->p = parameters_of(algorithm);
    op->ws = (workspace *)(void *)((uint8_t *)room->memory + own);
    op->used = own + DILITHIUM_COMMON_WORK_;
    op->room = (MAY_BE_ANY_SIZE ? room->free : least) - op->used;
    reset_workspace(op->ws);
    return DILITHIUM_OK;
}

INLINE_IF_ONE_SCHEME dilithium_status begin_operation(operation *op, dilithium_algorithm algorithm,
                                                      purpose use, const given_room *room)
{
    size_t own = use == TO_GENERATE ? KEYGEN_SEEDS_BYTES
                 : use == TO_VERIFY ? VERIFY_SEEDS_BYTES
                                    : SIGN_SEEDS_BYTES;
    return begin_in_room(op, algorithm, room, own,
                         workspace_bytes(algorithm, use, SMALLEST_SETTING));
}

/* Plans key generation, or verification without a table. */
INLINE_IF_ONE_SCHEME void plan_for_one_product(operation *op)
{
    size_t used = plan_one_product(&op->ws->plan, op->p, op->room);
    place_candidate_buffer(op->ws, works_in_quarters(op->ws), used);
    op->used += used;
}

/* The same for an operation that never works in quarters. */
NEVER_INLINE void plan_for_whole_rows(operation *op)
{
    size_t used = plan_whole_rows(&op->ws->plan, op->p, op->room);
    place_candidate_buffer(op->ws, false, used);
    op->used += used;
}

/* Ends a call that took a secret, whether or not its operation began. It must be inlined, because
 * wipe_traces reaches only the frames below that of its own caller. */
ALWAYS_INLINE void wipe_workspace_and_traces(const operation *op, void *memory)
{
    if (op->ws != NULL)
        clear_words(memory, op->used);
    wipe_traces();
}

/* Zeroes an output of a call that has failed. */
ALWAYS_INLINE void wipe_output(void *output, size_t size)
{
    if (!is_null(output))
        wipe(output, size);
}

/* The same for a call that takes a key. A caller's mistake must not destroy the key, so an output
 * that overlaps it stays as it is. */
ALWAYS_INLINE void wipe_output_beside_key(void *output, size_t size, const checked_key *key)
{
    if (!overlaps_key(output, size, key))
        wipe_output(output, size);
}

#endif
