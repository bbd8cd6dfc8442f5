/* How a call begins and ends: the choice of a setting for the caller's workspace, and wiping. */
#ifndef DILITHIUM_API_OPERATION_H
#define DILITHIUM_API_OPERATION_H

#include "../mldsa/workspace.h"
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
} operation;

/* Fills in *op, and lays out the workspace of the fastest setting that fits the caller's memory. */
INLINE_IF_ONE_SCHEME dilithium_status begin_operation(operation *op, dilithium_algorithm algorithm,
                                                      purpose use, void *memory, size_t size)
{
    op->p = parameters_of(algorithm);
    if (op->p == NULL)
        return DILITHIUM_ERROR_ALGORITHM;
    int setting = LARGEST_SETTING;
    while ((op->used = workspace_bytes(algorithm, use, setting)) > size)
        if (setting-- == SMALLEST_SETTING)
            return DILITHIUM_ERROR_WORKSPACE;
    if (memory == NULL || (uintptr_t)memory % 8 != 0)
        return DILITHIUM_ERROR_WORKSPACE;

    unsigned mode = use == TO_SIGN ? SIGN_MODE(setting) : KEY_MODE(setting);
    size_t seeds = use == TO_GENERATE      ? KEYGEN_SEEDS_BYTES
                   : use == TO_VERIFY      ? VERIFY_SEEDS_BYTES
                   : mode >= MODE_ALL_ROWS ? SIGN_SEEDS_BYTES
                                           : ONE_ROW_SEEDS_BYTES;
    op->ws = (workspace *)(void *)((uint8_t *)memory + seeds);
    reset_workspace(op->ws, mode);
    return DILITHIUM_OK;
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

#endif
