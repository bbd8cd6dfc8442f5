/* A, expanded beforehand: the first strategy of Greconici, Kannwischer and Sprenkels.
 *
 * Format 1, little-endian, at any alignment:
 *
 *   | "DLMA" | 1 | level | entries | AES | CRC-32 4 | digest 32 | rho 32 | entries, 768 each |
 *
 * AES is 1 for round 3.1's AES variant, whose A is another for the same rho, and otherwise 0.
 * Entries run row by row from A[0][0], as 256 coefficients below q of 3 bytes each. The digest is
 * SHAKE256 of all that follows it, and the CRC (that of zlib) covers all that follows it.
 *
 * Signing with a wrong A answers a second challenge for the same y, which gives away s1. So every
 * signature checks the header, and the CRC against decay. Neither stops a forger, who can recompute
 * both: only table_is_right() does, and after that the table must be as safe as the code. */
#ifndef DILITHIUM_TABLE_H
#define DILITHIUM_TABLE_H

#include "kept_matrix.h"

enum {
    TABLE_CRC = 8,
    TABLE_DIGEST = TABLE_CRC + 4,
    TABLE_RHO = TABLE_DIGEST + 32,
    TABLE_ENTRIES = TABLE_RHO + SEED_BYTES
};

ROUTINE uint32_t table_crc(const uint8_t *table, size_t length)
{
#define CRC_BIT(x) ((x) >> 1 ^ ((x)&1) * UINT32_C(0xEDB88320))
#define CRC_NIBBLE(x) CRC_BIT(CRC_BIT(CRC_BIT(CRC_BIT(x))))
#define CRC_FOUR(x) CRC_NIBBLE(x), CRC_NIBBLE((x) + 1), CRC_NIBBLE((x) + 2), CRC_NIBBLE((x) + 3)
    static const uint32_t nibbles[16] = {CRC_FOUR(0u), CRC_FOUR(4u), CRC_FOUR(8u), CRC_FOUR(12u)};
    uint32_t crc = UINT32_MAX;
    ROLLED
    for (size_t at = TABLE_DIGEST; at < length; at += 4) {
        crc ^= load_le(table + at, 4);
        UNROLLED
        for (unsigned i = 0; i < 8; i++)
            crc = crc >> 4 ^ nibbles[crc & 15];
    }
    return ~crc;
}

/* Writes the first eight bytes of a table of that length. Returns its entries; 0 if none is. */
ROUTINE unsigned table_label(const parameters *p, uint8_t label[TABLE_CRC], size_t length)
{
    BIND(p);
    unsigned entries = (unsigned)p->k * p->l;
    while (entries > 0 && TABLE_ENTRIES + entries * ENTRY_BYTES != length)
        entries--;
    const uint8_t level = p->k == 4 ? 2 : p->k == 6 ? 3 : 5;
    const uint8_t bytes[TABLE_CRC] = {'D',           'L', 'M', 'A', 1, level, (uint8_t)entries,
                                      SAMPLES_BY_AES};
    memcpy(label, bytes, sizeof bytes);
    return entries;
}

/* Gives the job this table, if it is whole and belongs to the job's key. */
ROUTINE MUST_CHECK bool adopt_table(const parameters *p, workspace *ws, const uint8_t *table,
                                    size_t length)
{
    BIND(p);
    uint8_t label[TABLE_CRC];
    unsigned entries = table_label(p, label, length);
    if (table == NULL || entries == 0 || bytes_differ(table, label, sizeof label) ||
        bytes_differ(table + TABLE_RHO, ws->job.key, SEED_BYTES) ||
        load_le(table + TABLE_CRC, 4) != table_crc(table, length))
        return false;
    ws->job.table = table + TABLE_ENTRIES;
    ws->job.tabled = (uint8_t)entries;
    return true;
}

/* Puts one entry, as a table holds it, in poly. */
ROUTINE const uint8_t *table_entry(const parameters *p, workspace *ws, unsigned index)
{
    BIND(p);
    uint8_t *entry = (uint8_t *)ws_poly(ws);
    unsigned row = 0;
    for (; index >= p->l; index -= p->l)
        row++;
    expand_entry(ws, entry, row, index);
    ROLLED
    for (unsigned at = CANDIDATE_BYTES - 1; at < ENTRY_BYTES; at += CANDIDATE_BYTES)
        entry[at] &= 0x7F;
    return entry;
}

/* Puts the digest of a table in poly. */
ROUTINE const uint8_t *table_digest(workspace *ws, const uint8_t *table, size_t length)
{
    stream_start(ws_xof(ws), SHAKE256);
    stream_absorb(ws_xof(ws), table + TABLE_RHO, length - TABLE_RHO);
    ws_digest(ws, ws_xof(ws), (uint8_t *)ws_poly(ws), TABLE_RHO - TABLE_DIGEST);
    return (const uint8_t *)ws_poly(ws);
}

/* For the job's key. On an error the caller wipes the table. */
STEP dilithium_status expand_table(const parameters *p, workspace *ws, uint8_t *table,
                                   size_t length)
{
    unsigned entries = table == NULL || length < TABLE_ENTRIES ? 0 : table_label(p, table, length);
    if (entries == 0)
        return DILITHIUM_ERROR_ARGUMENT;
    memcpy(table + TABLE_RHO, ws->job.key, SEED_BYTES);
    ROLLED
    for (unsigned i = 0; i < entries; i++)
        memcpy(table + TABLE_ENTRIES + i * ENTRY_BYTES, table_entry(p, ws, i), ENTRY_BYTES);
    memcpy(table + TABLE_DIGEST, table_digest(ws, table, length), TABLE_RHO - TABLE_DIGEST);
    store_le(table + TABLE_CRC, table_crc(table, length), 4);
    return ws->job.error;
}

STEP MUST_CHECK bool table_is_right(const parameters *p, workspace *ws, const uint8_t *table,
                                    size_t length)
{
    if (!adopt_table(p, ws, table, length) ||
        bytes_differ(table + TABLE_DIGEST, table_digest(ws, table, length),
                     TABLE_RHO - TABLE_DIGEST))
        return false;
    ROLLED
    for (unsigned i = 0; i < ws->job.tabled; i++)
        if (bytes_differ(ws->job.table + i * ENTRY_BYTES, table_entry(p, ws, i), ENTRY_BYTES))
            return false;
    return true;
}

#endif
