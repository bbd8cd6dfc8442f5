/* Making a table, and checking every byte of one. Both run through the same parts, so that they
 * cannot disagree. table.h gives the formats. Everything here is public. */
#ifndef DILITHIUM_MLDSA_TABLE_MAKING_H
#define DILITHIUM_MLDSA_TABLE_MAKING_H

#include "../math/ntt.h"
#include "../math/packing.h"
#include "table.h"

/* A table that is being written, or being compared with what would be written. */
typedef struct {
    const uint8_t *bytes;
    uint8_t *writable; /* The same address, or NULL to compare. */
    size_t length;
    bool differs;
} table_in_hand;

NEVER_INLINE void put_table_part(table_in_hand *table, size_t at, const void *part, size_t length)
{
    if (table->writable != NULL)
        memcpy(table->writable + at, part, length);
    else
        table->differs |= bytes_differ(table->bytes + at, (const uint8_t *)part, length);
}

/* Writes one entry to op->poly, in the form that a table has. Column l is -NTT(t1 2^13), from the
 * copy of t1 in the table. */
NEVER_INLINE void table_entry(operation *op, const uint8_t *rho, const uint8_t *table, unsigned row,
                              unsigned column)
{
    const parameters *p = parameters_in(op);
    int32_t *poly = op->poly;
    uint8_t *entry = (uint8_t *)poly;
    if (column < p->l) {
        rej_ntt_poly(op, entry, rho, row, column);
        DO_NOT_UNROLL
        for (unsigned at = CANDIDATE_BYTES - 1; at < ENTRY_BYTES; at += CANDIDATE_BYTES)
            entry[at] &= 0x7F;
    } else {
        bit_unpack(p, ENCODING_MINUS_T1, poly, table + table_t1(p) + row * PACKED_BYTES(T1_BITS),
                   N);
        ntt(poly);
        DO_NOT_UNROLL
        for (unsigned i = 0; i < N; i++)
            store_le(entry + CANDIDATE_BYTES * i, (uint32_t)lift(reduce(poly[i])), CANDIDATE_BYTES);
    }
}

/* Goes through all of a table for this rho, but for the copy of t1, from
 * which the rest of format 2 follows. The length must be one that a table can have. */
NEVER_INLINE void put_table(operation *op, const uint8_t *rho, table_in_hand *table)
{
    const parameters *p = parameters_in(op);
    uint8_t *part = (uint8_t *)op->poly;
    size_t length = table->length, at = TABLE_ENTRIES;
    bool is_public = table_format(p, length) == TABLE_OF_PUBLIC_KEY;

    put_table_part(table, TABLE_RHO, rho, SEED_BYTES);
    for (unsigned row = 0; row < p->k; row++)
        for (unsigned column = 0;
             column < p->l + (unsigned)is_public && at < length && !must_stop(&op->status);
             column++) {
            table_entry(op, rho, table->bytes, row, column);
            put_table_part(table, at, part, ENTRY_BYTES);
            at += ENTRY_BYTES;
        }
    if (must_stop(&op->status))
        return;
    if (is_public) {
        shake_init(shake_of(op), SHAKE256); /* tr = H(rho | t1), algorithm 8 line 6. */
        shake_absorb(shake_of(op), rho, SEED_BYTES);
        absorb_long(&op->status, shake_of(op), table->bytes + table_t1(p), t1_bytes(p));
        finish_hash(&op->status, shake_of(op), part, MAX_TR_BYTES);
        put_table_part(table, table_tr(p), part, MAX_TR_BYTES);
        store_le(part, table_sum(&op->status, table->bytes, length), TABLE_SUM_BYTES);
        put_table_part(table, length - TABLE_SUM_BYTES, part, TABLE_SUM_BYTES);
    }
    shake_init(shake_of(op), SHAKE256);
    absorb_long(&op->status, shake_of(op), table->bytes + TABLE_RHO, length - TABLE_RHO);
    finish_hash(&op->status, shake_of(op), part, TABLE_RHO - TABLE_DIGEST);
    put_table_part(table, TABLE_DIGEST, part, TABLE_RHO - TABLE_DIGEST);
    write_table_label(p, part, length);
    store_le(part + TABLE_CRC, table_crc(&op->status, table->bytes, length), 4);
    put_table_part(table, 0, part, TABLE_DIGEST);
}

/* Writes a table for a key, which for format 2 is the public one. Both keys begin with rho. */
ALWAYS_INLINE void expand_table(operation *op, uint8_t *bytes, size_t length, const uint8_t *key)
{
    const parameters *p = parameters_in(op);
    table_in_hand table = {bytes, bytes, length, false};
    if (table_format(p, length) == TABLE_OF_PUBLIC_KEY)
        memcpy(bytes + table_t1(p), key + pk_t1(0), t1_bytes(p));
    put_table(op, key, &table);
}

/* Returns whether every byte of a table is what expand_table would write. The table must suit the
 * key, which ties its copy of t1 to that key: directly, or for a secret key through tr. */
ALWAYS_INLINE MUST_CHECK bool table_is_right(operation *op, const uint8_t *bytes, size_t length,
                                             const uint8_t *key)
{
    table_in_hand table = {bytes, NULL, length, false};
    put_table(op, key, &table);
    return !table.differs;
}

#endif
