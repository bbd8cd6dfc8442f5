/* Making and checking a table. Of a secret key these read only rho and tr, so nothing is wiped. */
#ifndef DILITHIUM_API_TABLES_H
#define DILITHIUM_API_TABLES_H

#include "../mldsa/table_making.h"
#include "keys.h"

/* `status` is that of reading the key. Only ML-DSA has a public key's table. */
ALWAYS_INLINE dilithium_status begin_table(const call *c, dilithium_status status, unsigned format,
                                           generator *g)
{
    size_t used;
    if (status == DILITHIUM_OK)
        status = begin_generator(c, g, &used);
    if (status == DILITHIUM_OK && format == TABLE_OF_PUBLIC_KEY && !is_ml_dsa(c->algorithm))
        return DILITHIUM_ERROR_ALGORITHM;
    return status;
}

INLINE_IF_ONE_SCHEME dilithium_status expand_table_of(call *c, dilithium_status status,
                                                      unsigned format, generator *g, uint8_t *table,
                                                      size_t length)
{
    c->in[IN_TABLE] = span_of(NULL, 0); /* The key may already point at the table to be written. */
    status = begin_table(c, status, format, g);
    if (status == DILITHIUM_OK) {
        const parameters *p = parameters_in(&g->op);
        const output out = {table, length};
        if (table != NULL && is_usable(c, &out, length) && table_entries(p, length) > 0 &&
            table_format(p, length) == format)
            expand_table(&g->op, table, length, c->in[IN_KEY].bytes);
        else
            g->op.status = DILITHIUM_ERROR_ARGUMENT;
        status = g->op.status;
    }
    if (status != DILITHIUM_OK && table != NULL)
        wipe_unwritten(c, table, length);
    return status;
}

/* `format` is that which the key would make. A secret key takes a table of either. */
INLINE_IF_ONE_SCHEME dilithium_status check_table_of(const call *c, dilithium_status status,
                                                     unsigned format, generator *g)
{
    status = begin_table(c, status, format, g);
    if (status != DILITHIUM_OK)
        return status;
    operation *op = &g->op;
    const parameters *p = parameters_in(op);
    const uint8_t *key = c->in[IN_KEY].bytes;
    const span table = c->in[IN_TABLE];
    bool suits =
        format == TABLE_OF_A
            ? table_suits_secret_key(p, &op->status, key, key + SK_TR, table.bytes, table.length)
            : table_suits_public_key(p, &op->status, key, table.bytes, table.length);
    if (!suits || !table_is_right(op, table.bytes, table.length, key))
        fail(&op->status, DILITHIUM_ERROR_TABLE);
    return op->status;
}

DILITHIUM_API dilithium_status dilithium_table_expand(uint8_t *table, size_t table_length,
                                                      const dilithium_secret_key *key,
                                                      void *workspace, size_t workspace_size)
{
    call c;
    begin_call(&c, workspace, workspace_size);
    return expand_table_of(&c, read_secret_key(&c, key), TABLE_OF_A, (generator *)workspace, table,
                           table_length);
}

DILITHIUM_API dilithium_status dilithium_public_table_expand(uint8_t *table, size_t table_length,
                                                             const dilithium_public_key *key,
                                                             void *workspace, size_t workspace_size)
{
    call c;
    begin_call(&c, workspace, workspace_size);
    return expand_table_of(&c, read_public_key(&c, key), TABLE_OF_PUBLIC_KEY,
                           (generator *)workspace, table, table_length);
}

DILITHIUM_API dilithium_status dilithium_table_check(const dilithium_secret_key *key,
                                                     void *workspace, size_t workspace_size)
{
    call c;
    begin_call(&c, workspace, workspace_size);
    return check_table_of(&c, read_secret_key(&c, key), TABLE_OF_A, (generator *)workspace);
}

DILITHIUM_API dilithium_status dilithium_public_table_check(const dilithium_public_key *key,
                                                            void *workspace, size_t workspace_size)
{
    call c;
    begin_call(&c, workspace, workspace_size);
    return check_table_of(&c, read_public_key(&c, key), TABLE_OF_PUBLIC_KEY,
                          (generator *)workspace);
}

#endif
