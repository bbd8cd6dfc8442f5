/* A table holds the first entries of A, expanded beforehand, as FIPS 204 section 3.6.3 allows. It
 * is the first strategy of Greconici, Kannwischer and Sprenkels.
 *
 * Format 1 is little-endian, and may lie at any alignment:
 *
 *   | "DLMA" | 1 | level | entries | AES | CRC-32 4 | digest 32 | rho 32 | entries, 768 each |
 *
 * AES is 1 for round 3.1's AES variant, which gets another A from the same rho, and otherwise 0.
 * Entries run row by row from A[0][0], each as 256 coefficients below q in 3 bytes. The digest is
 * SHAKE256 of all that follows it, and the CRC also covers all that follows it.
 *
 * Signing with a wrong A answers a second challenge with the same y, which gives away s1. So every
 * signature checks the header, and checks the CRC against decay. Neither stops a forger, who can
 * compute both again. Only table_is_right does, and after that check the table must be kept as safe
 * as the code. */
#ifndef DILITHIUM_MLDSA_TABLE_H
#define DILITHIUM_MLDSA_TABLE_H

#include "../base/constant_time.h"
#include "../math/crc32.h"
#include "expand_a.h"

/* Offsets. The label is the eight bytes before the CRC. */
enum {
    TABLE_CRC = 8,
    TABLE_DIGEST = TABLE_CRC + 4,
    TABLE_RHO = TABLE_DIGEST + 32,
    TABLE_ENTRIES = TABLE_RHO + SEED_BYTES
};
STATIC_ASSERT(table_is_as_published, DILITHIUM_TABLE_BYTES(0) == TABLE_ENTRIES &&
                                         DILITHIUM_TABLE_BYTES(1) == TABLE_ENTRIES + ENTRY_BYTES);

NEVER_INLINE uint32_t table_crc(const uint8_t *table, size_t length)
{
    uint32_t crc = CRC32_START;
    DO_NOT_UNROLL
    for (size_t at = TABLE_DIGEST; at < length; at += 4)
        crc = crc32_update(crc, load_le(table + at, 4), 4);
    return ~crc;
}

/* Writes the label that a table of that length must have. Returns its number of entries, or 0 if no
 * table has that length. */
NEVER_INLINE unsigned write_table_label(const parameters *p, uint8_t label[TABLE_CRC],
                                        size_t length)
{
    FIX_PARAMETERS(p);
    unsigned entries = (unsigned)p->k * p->l;
    while (entries > 0 && TABLE_ENTRIES + entries * ENTRY_BYTES != length)
        entries--;
    const uint8_t level = p->k == 4 ? 2 : p->k == 6 ? 3 : 5;
    const uint8_t bytes[TABLE_CRC] = {'D',           'L', 'M', 'A', 1, level, (uint8_t)entries,
                                      SAMPLES_BY_AES};
    memcpy(label, bytes, sizeof bytes);
    return entries;
}

/* Makes the workspace use this table, if it is undamaged and belongs to the workspace's key.
 * Returns whether it did. */
NEVER_INLINE MUST_CHECK bool adopt_table(const parameters *p, workspace *ws, const uint8_t *table,
                                         size_t length)
{
    FIX_PARAMETERS(p);
    uint8_t label[TABLE_CRC];
    unsigned entries = write_table_label(p, label, length);
    if (table == NULL || entries == 0 || bytes_differ(table, label, sizeof label) ||
        bytes_differ(table + TABLE_RHO, ws->key, SEED_BYTES) ||
        load_le(table + TABLE_CRC, 4) != table_crc(table, length))
        return false;
    ws->table = table + TABLE_ENTRIES;
    ws->tabled = (uint8_t)entries;
    return true;
}

/* Samples one entry into poly, in the form that a table has, and returns its address. */
NEVER_INLINE const uint8_t *table_entry_into_poly(const parameters *p, workspace *ws,
                                                  unsigned index)
{
    FIX_PARAMETERS(p);
    uint8_t *entry = (uint8_t *)ws_poly(ws);
    unsigned row = 0;
    for (; index >= p->l; index -= p->l) /* A division would need libgcc on the smallest cores. */
        row++;
    rej_ntt_poly(ws, entry, row, index);
    DO_NOT_UNROLL
    for (unsigned at = CANDIDATE_BYTES - 1; at < ENTRY_BYTES; at += CANDIDATE_BYTES)
        entry[at] &= 0x7F;
    return entry;
}

/* Writes the digest of a table to poly, and returns its address. */
NEVER_INLINE const uint8_t *table_digest_into_poly(workspace *ws, const uint8_t *table,
                                                   size_t length)
{
    shake_init(ws_shake(ws), SHAKE256);
    shake_absorb(ws_shake(ws), table + TABLE_RHO, length - TABLE_RHO);
    finish_hash(ws, ws_shake(ws), (uint8_t *)ws_poly(ws), TABLE_RHO - TABLE_DIGEST);
    return (const uint8_t *)ws_poly(ws);
}

/* Writes a table for the workspace's key. After an error the caller wipes it. */
ALWAYS_INLINE dilithium_status expand_table(const parameters *p, workspace *ws, uint8_t *table,
                                            size_t length)
{
    unsigned entries =
        table == NULL || length < TABLE_ENTRIES ? 0 : write_table_label(p, table, length);
    if (entries == 0)
        return DILITHIUM_ERROR_ARGUMENT;
    memcpy(table + TABLE_RHO, ws->key, SEED_BYTES);
    DO_NOT_UNROLL
    for (unsigned i = 0; i < entries; i++)
        memcpy(table + TABLE_ENTRIES + i * ENTRY_BYTES, table_entry_into_poly(p, ws, i),
               ENTRY_BYTES);
    memcpy(table + TABLE_DIGEST, table_digest_into_poly(ws, table, length),
           TABLE_RHO - TABLE_DIGEST);
    store_le(table + TABLE_CRC, table_crc(table, length), 4);
    return ws->error;
}

/* Returns whether every byte of a table is what expand_table would write. Overwrites poly. */
ALWAYS_INLINE MUST_CHECK bool table_is_right(const parameters *p, workspace *ws,
                                             const uint8_t *table, size_t length)
{
    if (!adopt_table(p, ws, table, length) ||
        bytes_differ(table + TABLE_DIGEST, table_digest_into_poly(ws, table, length),
                     TABLE_RHO - TABLE_DIGEST))
        return false;
    DO_NOT_UNROLL
    for (unsigned i = 0; i < ws->tabled; i++)
        if (bytes_differ(ws->table + i * ENTRY_BYTES, table_entry_into_poly(p, ws, i), ENTRY_BYTES))
            return false;
    return true;
}

#endif
