/* The stored form of a share, which ds2.h draws. */
#ifndef DS2_SHARE_H
#define DS2_SHARE_H

#include "hash.h"

enum {
    SHARE_VERSION = 4,
    SHARE_SET,
    SHARE_PARTIES,
    SHARE_PARTY,
    SHARE_RHO,
    SHARE_TR = SHARE_RHO + DS2_SEED_BYTES,
    SHARE_XI = SHARE_TR + DS2_HASH_BYTES,
    SHARE_CHECKSUM = SHARE_XI + DS2_SEED_BYTES,
    CHECKSUM_BYTES = 32
};

STATIC_ASSERT(share_is_as_published,
              SHARE_CHECKSUM + CHECKSUM_BYTES == DS2_CONFIRMATION_AT &&
                  DS2_CONFIRMATION_AT + DS2_CONFIRMATION_BYTES == DS2_SHARE_BYTES &&
                  SHARE_XI - SHARE_PUBLIC_BYTES == 0);

static const uint8_t share_header[SHARE_SET] = {'D', 'S', '2', 'S', 1};

/* From rho as the matrix_seed, and the public key in the top rows. */
NEVER_INLINE void write_share(ds2_workspace *ws, uint8_t share[DS2_SHARE_BYTES], const uint8_t *xi)
{
    memcpy(share, share_header, sizeof share_header);
    share[SHARE_SET] = ws->set;
    share[SHARE_PARTIES] = ws->parties;
    share[SHARE_PARTY] = ws->party;
    memcpy(share + SHARE_RHO, ws->matrix_seed, DS2_SEED_BYTES);
    hash_public_key(ws, share + SHARE_TR, row_bytes(ws));
    memcpy(share + SHARE_XI, xi, DS2_SEED_BYTES);
    hash_of(ws, share + SHARE_CHECKSUM, CHECKSUM_BYTES, TAG_CHECKSUM, share, SHARE_CHECKSUM);
    memset(share + DS2_CONFIRMATION_AT, 0xFF, DS2_CONFIRMATION_BYTES);
}

/* Whether the `length` bytes at `at` are the hash of all before them. */
NEVER_INLINE bool is_sealed(ds2_workspace *ws, const uint8_t *share, hash_tag tag, unsigned at,
                            unsigned length)
{
    hash_of(ws, ws->buffer, length, tag, share, at);
    bool differs = bytes_differ(ws->buffer, share + at, length);
    /* Public: it is the result of the check. */
    DECLASSIFY(&differs, sizeof differs);
    return !differs;
}

/* A confirmation whose writing was cut short counts as none. */
ALWAYS_INLINE bool is_confirmed(ds2_workspace *ws, const uint8_t *share)
{
    return is_sealed(ws, share, TAG_CONFIRMATION, DS2_CONFIRMATION_AT, DS2_CONFIRMATION_BYTES);
}

/* Leaves xi in the sponge, for the caller to wipe. */
NEVER_INLINE MUST_CHECK ds2_status check_share(ds2_workspace *ws, const uint8_t *share)
{
    if (!is_outside(ws, share, DS2_SHARE_BYTES))
        return DS2_ERROR_ARGUMENT;
    if (bytes_differ(share, share_header, SHARE_VERSION))
        return DS2_ERROR_SHARE;
    if (share[SHARE_VERSION] != share_header[SHARE_VERSION])
        return DS2_ERROR_VERSION;
    bool in_range = is_set(share[SHARE_SET]) && is_group(share[SHARE_PARTIES]) &&
                    is_member(share[SHARE_PARTY], share[SHARE_PARTIES]);
    return in_range && is_sealed(ws, share, TAG_CHECKSUM, SHARE_CHECKSUM, CHECKSUM_BYTES)
               ? DS2_OK
               : DS2_ERROR_SHARE;
}

NEVER_INLINE ds2_status inspect_share(ds2_workspace *ws, ds2_share_info *info, const uint8_t *share)
{
    if (info == NULL)
        return DS2_ERROR_ARGUMENT;
    memset(info, 0, sizeof *info);
    ds2_status status = check_share(ws, share);
    if (status != DS2_OK)
        return status;
    info->set = share[SHARE_SET];
    info->parties = share[SHARE_PARTIES];
    info->party = share[SHARE_PARTY];
    info->confirmed = is_confirmed(ws, share);
    memcpy(info->tr, share + SHARE_TR, DS2_HASH_BYTES);
    end_operation(ws);
    return DS2_OK;
}

NEVER_INLINE ds2_status confirm_share(ds2_workspace *ws, uint8_t *confirmation,
                                      const uint8_t *share, const uint8_t *tr)
{
    if (confirmation == NULL || tr == NULL)
        return DS2_ERROR_ARGUMENT;
    ds2_status status = check_share(ws, share);
    if (status != DS2_OK)
        return status;
    if (bytes_differ(tr, share + SHARE_TR, DS2_HASH_BYTES))
        return DS2_ERROR_WRONG_KEY;
    hash_of(ws, confirmation, DS2_CONFIRMATION_BYTES, TAG_CONFIRMATION, share, DS2_CONFIRMATION_AT);
    end_operation(ws);
    return DS2_OK;
}

ds2_status ds2_share_inspect(ds2_workspace *ws, ds2_share_info *info,
                             const uint8_t share[DS2_SHARE_BYTES])
{
    return SECRET_STEP(ws, inspect_share(ws, info, share));
}

ds2_status ds2_share_confirm(ds2_workspace *ws, uint8_t confirmation[DS2_CONFIRMATION_BYTES],
                             const uint8_t share[DS2_SHARE_BYTES], const uint8_t tr[DS2_HASH_BYTES])
{
    return SECRET_STEP(ws, confirm_share(ws, confirmation, share, tr));
}

#endif
