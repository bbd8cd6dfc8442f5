/* Making and checking a table of A. Nothing that these read is secret, so nothing is wiped. */
#ifndef DILITHIUM_API_TABLES_H
#define DILITHIUM_API_TABLES_H

#include "../mldsa/table.h"
#include "operation.h"

ALWAYS_INLINE dilithium_status begin_table(operation *op, const dilithium_secret_key *key,
                                           void *memory, size_t memory_size)
{
    dilithium_status status = check_secret_key(key);
    if (status == DILITHIUM_OK)
        status = begin_operation(op, key->algorithm, TO_GENERATE, memory, memory_size);
    if (status == DILITHIUM_OK)
        op->ws->key = key->bytes; /* Only rho, at its start, is read. */
    return status;
}

DILITHIUM_API dilithium_status dilithium_table_expand(uint8_t *table, size_t table_length,
                                                      const dilithium_secret_key *key, void *memory,
                                                      size_t memory_size)
{
    operation op;
    dilithium_status status = begin_table(&op, key, memory, memory_size);
    if (status == DILITHIUM_OK)
        status = expand_table(op.p, op.ws, table, table_length);
    if (status != DILITHIUM_OK)
        wipe_output(table, table_length);
    return status;
}

DILITHIUM_API dilithium_status dilithium_table_check(const dilithium_secret_key *key, void *memory,
                                                     size_t memory_size)
{
    operation op;
    dilithium_status status = begin_table(&op, key, memory, memory_size);
    if (status != DILITHIUM_OK)
        return status;
    bool right = table_is_right(op.p, op.ws, key->table, key->table_length);
    return status_of_verdict(op.ws, right, DILITHIUM_ERROR_TABLE);
}

#endif
