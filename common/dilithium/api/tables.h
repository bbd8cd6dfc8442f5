/* Making and checking a table. Nothing that these read is secret, so nothing is wiped. */
#ifndef DILITHIUM_API_TABLES_H
#define DILITHIUM_API_TABLES_H

#include "../mldsa/table_making.h"
#include "operation.h"

/* `status` is that of reading the key. A secret key makes format 1, and a public key format 2. */
INLINE_IF_ONE_SCHEME dilithium_status begin_table(operation *op, dilithium_status status,
                                                  const checked_key *key, key_kind kind,
                                                  const uint8_t *table, size_t table_length,
                                                  given_room *room)
{
    if (status != DILITHIUM_OK)
        return status;
    avoid(room, key->bytes, key->length);
    avoid(room, table, table_length);
    status = begin_operation(op, key->algorithm, TO_GENERATE, room);
    if (status != DILITHIUM_OK)
        return status;
    op->ws->key = key->bytes; /* Of a secret key only rho, at its start, is read. */
    return kind == PUBLIC_KEY && !op->p->fips ? DILITHIUM_ERROR_ALGORITHM : DILITHIUM_OK;
}

ALWAYS_INLINE bool has_length_for(const parameters *p, key_kind kind, const uint8_t *table,
                                  size_t length)
{
    return table != NULL && table_entries(p, length) > 0 &&
           (table_format(p, length) == TABLE_OF_PUBLIC_KEY) == (kind == PUBLIC_KEY);
}

INLINE_IF_ONE_SCHEME dilithium_status expand_table_for(dilithium_status status, checked_key *key,
                                                       key_kind kind, uint8_t *table, size_t length,
                                                       given_room *room)
{
    operation op;
    key->table = NULL; /* The key may already point at the table that is to be written. */
    status = begin_table(&op, status, key, kind, table, length, room);
    if (status == DILITHIUM_OK)
        status = has_length_for(op.p, kind, table, length) && !overlaps_key(table, length, key)
                     ? expand_table(op.p, op.ws, table, length)
                     : DILITHIUM_ERROR_ARGUMENT;
    if (status != DILITHIUM_OK)
        wipe_output_beside_key(table, length, key);
    return status;
}

DILITHIUM_API dilithium_status dilithium_table_expand(uint8_t *table, size_t table_length,
                                                      const dilithium_secret_key *given,
                                                      void *memory, size_t memory_size)
{
    checked_key key = {0, NULL, 0, NULL, 0};
    given_room room = room_of(memory, memory_size);
    dilithium_status status = read_secret_key(&key, given);
    return expand_table_for(status, &key, SECRET_KEY, table, table_length, &room);
}

DILITHIUM_API dilithium_status dilithium_public_table_expand(uint8_t *table, size_t table_length,
                                                             const dilithium_public_key *given,
                                                             void *memory, size_t memory_size)
{
    checked_key key = {0, NULL, 0, NULL, 0};
    given_room room = room_of(memory, memory_size);
    dilithium_status status = read_public_key(&key, given);
    return expand_table_for(status, &key, PUBLIC_KEY, table, table_length, &room);
}

DILITHIUM_API dilithium_status dilithium_table_check(const dilithium_secret_key *given,
                                                     void *memory, size_t memory_size)
{
    operation op;
    checked_key key = {0, NULL, 0, NULL, 0};
    given_room room = room_of(memory, memory_size);
    dilithium_status status = read_secret_key(&key, given);
    status = begin_table(&op, status, &key, SECRET_KEY, key.table, key.table_length, &room);
    if (status != DILITHIUM_OK)
        return status;
    bool right =
        table_suits_secret_key(op.p, &op.ws->error, key.bytes, key.table, key.table_length) &&
        table_is_right(op.p, op.ws, key.table, key.table_length);
    return status_of_verdict(op.ws, right, DILITHIUM_ERROR_TABLE);
}

DILITHIUM_API dilithium_status dilithium_public_table_check(const dilithium_public_key *given,
                                                            void *memory, size_t memory_size)
{
    operation op;
    checked_key key = {0, NULL, 0, NULL, 0};
    given_room room = room_of(memory, memory_size);
    dilithium_status status = read_public_key(&key, given);
    status = begin_table(&op, status, &key, PUBLIC_KEY, key.table, key.table_length, &room);
    if (status != DILITHIUM_OK)
        return status;
    bool right =
        table_suits_public_key(op.p, &op.ws->error, key.bytes, key.table, key.table_length) &&
        table_is_right(op.p, op.ws, key.table, key.table_length);
    return status_of_verdict(op.ws, right, DILITHIUM_ERROR_TABLE);
}

#endif
