/* Making and checking a table of A. Nothing that these read is secret, so nothing is wiped. */
#ifndef DILITHIUM_API_TABLES_H
#define DILITHIUM_API_TABLES_H

#include "../mldsa/table.h"
#include "operation.h"

ALWAYS_INLINE dilithium_status begin_table(operation *op, const checked_key *key,
                                           const uint8_t *table, size_t table_length, void *memory,
                                           size_t memory_size)
{
    given_room room = room_of(memory, memory_size);
    avoid(&room, key->bytes, key->length);
    avoid(&room, table, table_length);
    dilithium_status status = begin_operation(op, key->algorithm, TO_GENERATE, &room);
    if (status == DILITHIUM_OK)
        op->ws->key = key->bytes; /* Only rho, at its start, is read. */
    return status;
}

DILITHIUM_API dilithium_status dilithium_table_expand(uint8_t *table, size_t table_length,
                                                      const dilithium_secret_key *given,
                                                      void *memory, size_t memory_size)
{
    operation op;
    checked_key key = {0, NULL, 0, NULL, 0};
    dilithium_status status = read_secret_key(&key, given);
    key.table = NULL; /* The key may already point at the table that is to be written. */
    if (status == DILITHIUM_OK)
        status = begin_table(&op, &key, table, table_length, memory, memory_size);
    if (status == DILITHIUM_OK)
        status = overlaps_key(table, table_length, &key)
                     ? DILITHIUM_ERROR_ARGUMENT
                     : expand_table(op.p, op.ws, table, table_length);
    if (status != DILITHIUM_OK)
        wipe_output_beside_key(table, table_length, &key);
    return status;
}

DILITHIUM_API dilithium_status dilithium_table_check(const dilithium_secret_key *given,
                                                     void *memory, size_t memory_size)
{
    operation op;
    checked_key key;
    dilithium_status status = read_secret_key(&key, given);
    if (status == DILITHIUM_OK)
        status = begin_table(&op, &key, key.table, key.table_length, memory, memory_size);
    if (status != DILITHIUM_OK)
        return status;
    bool right = table_is_right(op.p, op.ws, key.table, key.table_length);
    return status_of_verdict(op.ws, right, DILITHIUM_ERROR_TABLE);
}

#endif
