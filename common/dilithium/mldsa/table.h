/* A table holds what can be computed from a public key beforehand, as FIPS 204 section 3.6.3
 * allows. This file has its formats, and the checks that are made at every use. table_making.h
 * makes them.
 *
 * Both formats are little-endian, may lie at any alignment, and have the same header:
 *
 *   | "DLMA" | format | level | entries | AES | CRC-32 4 | digest 32 | rho 32 |
 *
 *   format 1, a table of A:          | header | the first entries of A, row by row |
 *   format 2, a public key's table:  | header | k rows | tr 64 | t1, as in the key | sum 4 |
 *
 * An entry is 256 coefficients below q, in 3 bytes each. A row of format 2 is l entries of A, and
 * then -NTT(t1 2^13) in the same form. `entries` counts those of A. AES is 1 for round 3.1's AES
 * variant, which gets another A from the same rho, and otherwise 0. The digest is SHAKE256 of all
 * that follows it, and the CRC also covers all that follows it. `sum` is the sum of the 32-bit
 * words from rho up to itself.
 *
 * Signing with a wrong A answers a second challenge with the same y, which gives away s1, so every
 * signature checks the CRC. Verification has no time for that. It checks the sum, which is enough
 * to notice any part that was never programmed. Neither stops a forger, who can compute both again.
 * Only table_is_right does, and after that check the table must be kept as safe as the code. */
#ifndef DILITHIUM_MLDSA_TABLE_H
#define DILITHIUM_MLDSA_TABLE_H

#include "../base/constant_time.h"
#include "../math/crc32.h"
#include "encodings.h"
#include "matrix.h"

/* Offsets. The label is the eight bytes before the CRC. */
enum {
    TABLE_FORMAT = 4,
    TABLE_CRC = 8,
    TABLE_DIGEST = TABLE_CRC + 4,
    TABLE_RHO = TABLE_DIGEST + 32,
    TABLE_ENTRIES = TABLE_RHO + SEED_BYTES,
    TABLE_SUM_BYTES = 4
};
enum { TABLE_OF_A = 1, TABLE_OF_PUBLIC_KEY = 2 };

STATIC_ASSERT(table_is_as_published, DILITHIUM_TABLE_BYTES(0) == TABLE_ENTRIES &&
                                         DILITHIUM_TABLE_BYTES(1) == TABLE_ENTRIES + ENTRY_BYTES);

ALWAYS_INLINE unsigned table_tr(const parameters *p)
{
    return TABLE_ENTRIES + p->k * (p->l + 1u) * ENTRY_BYTES;
}

ALWAYS_INLINE unsigned table_t1(const parameters *p)
{
    return table_tr(p) + MAX_TR_BYTES;
}

ALWAYS_INLINE unsigned t1_bytes(const parameters *p)
{
    return p->k * PACKED_BYTES(T1_BITS);
}

ALWAYS_INLINE unsigned public_table_bytes(const parameters *p)
{
    return table_t1(p) + t1_bytes(p) + TABLE_SUM_BYTES;
}

#define ASSERT_PUBLIC_TABLE(algorithm, k, l, ...)                                \
    STATIC_ASSERT(public_table_size_of_##algorithm,                              \
                  DILITHIUM_PUBLIC_TABLE_BYTES(algorithm) ==                     \
                      TABLE_ENTRIES + k * (l + 1) * ENTRY_BYTES + MAX_TR_BYTES + \
                          k * PACKED_BYTES(T1_BITS) + TABLE_SUM_BYTES);          \
    STATIC_ASSERT(length_tells_the_format_in_##algorithm,                        \
                  (DILITHIUM_PUBLIC_TABLE_BYTES(algorithm) - TABLE_ENTRIES) % ENTRY_BYTES != 0);
PARAMETER_SETS(ASSERT_PUBLIC_TABLE)

/* Only ML-DSA has tables of format 2. */
ALWAYS_INLINE unsigned table_format(const parameters *p, size_t length)
{
    return p->fips && length == public_table_bytes(p) ? TABLE_OF_PUBLIC_KEY : TABLE_OF_A;
}

/* Returns how many entries of A a table of that length has, or 0 if no table has that length. */
NEVER_INLINE unsigned table_entries(const parameters *p, size_t length)
{
    FIX_PARAMETERS(p);
    unsigned entries = (unsigned)p->k * p->l;
    if (table_format(p, length) == TABLE_OF_A)
        while (entries > 0 && TABLE_ENTRIES + entries * ENTRY_BYTES != length)
            entries--;
    return entries;
}

ALWAYS_INLINE void write_table_label(const parameters *p, uint8_t label[TABLE_CRC], size_t length)
{
    store_le(label, (uint32_t)'D' | 'L' << 8 | 'M' << 16 | (uint32_t)'A' << 24, 4);
    label[TABLE_FORMAT] = (uint8_t)table_format(p, length);
    label[TABLE_FORMAT + 1] = p->k == 4 ? 2 : p->k == 6 ? 3 : 5;
    label[TABLE_FORMAT + 2] = (uint8_t)table_entries(p, length);
    label[TABLE_FORMAT + 3] = SAMPLES_BY_AES;
}

/* Yields once in 1 KiB, at a multiple of 32 bytes. A cancelled sum or CRC is of no use. */
ALWAYS_INLINE bool must_stop_at(dilithium_status *status, size_t offset)
{
    return YIELDS && offset % 1024 == 32 && must_stop(status);
}

NEVER_INLINE uint32_t table_crc(dilithium_status *status, const uint8_t *table, size_t length)
{
    uint32_t crc = CRC32_START;
    DO_NOT_UNROLL
    for (size_t at = TABLE_DIGEST; at < length; at += 4) {
        if (must_stop_at(status, at))
            break;
        crc = crc32_update(crc, load_le(table + at, 4), 4);
    }
    return ~crc;
}

/* The sum of a table of format 2. It covers a multiple of 32 bytes. */
NEVER_INLINE uint32_t table_sum(dilithium_status *status, const uint8_t *table, size_t length)
{
    uint32_t sum = 0;
    const uint8_t *end = table + length - TABLE_SUM_BYTES;
    DO_NOT_UNROLL
    for (table += TABLE_RHO; table != end; table += 32) {
        if (must_stop_at(status, (size_t)(end - table)))
            break;
        UNROLL_8_TIMES
        for (unsigned at = 0; at < 32; at += 4)
            sum += load_le(table + at, 4);
    }
    return sum;
}

/* Compares public bytes, a multiple of 8, several times faster than bytes_differ. */
NEVER_INLINE bool words_differ(const uint8_t *a, const uint8_t *b, size_t length)
{
    uint32_t difference = 0;
    DO_NOT_UNROLL
    for (const uint8_t *end = a + length; a != end; a += 8, b += 8)
        difference |= (load_le(a, 4) ^ load_le(b, 4)) | (load_le(a + 4, 4) ^ load_le(b + 4, 4));
    return difference != 0;
}

/* Whether a table has a possible length, the label for that, and this rho. */
NEVER_INLINE MUST_CHECK bool table_has_header_for(const parameters *p, const uint8_t *rho,
                                                  const uint8_t *table, size_t length)
{
    FIX_PARAMETERS(p);
    uint8_t label[TABLE_CRC];
    write_table_label(p, label, length);
    return table != NULL && table_entries(p, length) > 0 &&
           !words_differ(table, label, sizeof label) &&
           !words_differ(table + TABLE_RHO, rho, SEED_BYTES);
}

/* Whether every coefficient of A in a table is below q. */
ALWAYS_INLINE bool table_is_reduced(const parameters *p, dilithium_status *status,
                                    const uint8_t *table, size_t length)
{
    const uint8_t *end = table + (table_format(p, length) == TABLE_OF_A ? length : table_tr(p));
    for (table += TABLE_ENTRIES; table != end && !must_stop(status); table += ENTRY_BYTES)
        if (find_rejected(table, table + ENTRY_BYTES) != table + ENTRY_BYTES)
            return false;
    return true;
}

/* Whether signing may use a table of either format with the secret key that has this rho and tr. */
NEVER_INLINE MUST_CHECK bool table_suits_secret_key(const parameters *p, dilithium_status *status,
                                                    const uint8_t *rho, const uint8_t *tr,
                                                    const uint8_t *table, size_t length)
{
    FIX_PARAMETERS(p);
    return table_has_header_for(p, rho, table, length) &&
           (table_format(p, length) == TABLE_OF_A ||
            !words_differ(table + table_tr(p), tr, MAX_TR_BYTES)) &&
           load_le(table + TABLE_CRC, 4) == table_crc(status, table, length) &&
           table_is_reduced(p, status, table, length);
}

/* Whether verification may use a table with this public key. Comparing all of the key with its copy
 * costs a small part of what hashing it would. */
NEVER_INLINE MUST_CHECK bool table_suits_public_key(const parameters *p, dilithium_status *status,
                                                    const uint8_t *pk, const uint8_t *table,
                                                    size_t length)
{
    FIX_PARAMETERS(p);
    return table_format(p, length) == TABLE_OF_PUBLIC_KEY &&
           table_has_header_for(p, pk, table, length) &&
           !words_differ(table + table_t1(p), pk + pk_t1(0), t1_bytes(p)) &&
           load_le(table + length - TABLE_SUM_BYTES, 4) == table_sum(status, table, length);
}

/* Makes A read its first entries from a table that has been checked. */
ALWAYS_INLINE void use_table(const parameters *p, matrix *A, const uint8_t *table, size_t length)
{
    A->table = table + TABLE_ENTRIES;
    A->tabled_count = (uint8_t)table_entries(p, length);
    A->table_columns = (uint8_t)(p->l + (table_format(p, length) == TABLE_OF_PUBLIC_KEY));
}

#endif
