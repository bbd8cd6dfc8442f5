/* DS2: n-out-of-n lattice signatures. The secure element and the verifier.
 *
 * EXPERIMENTAL. The parameters are unreviewed, the published proof does not cover this variant,
 * and its signatures are not ML-DSA's.
 *
 * There is no heap, no floating point and no mutable static. All state lies in a workspace that
 * the caller owns, which runs one operation at a time: beginning one wipes whatever was there.
 * Long inputs come in pieces of any size. What a party must send stays in the workspace, where
 * ds2_output() points at it. No argument may lie inside the workspace of the same call: a share or
 * random bytes that do are DS2_ERROR_ARGUMENT.
 *
 * INPUTS MUST HOLD STILL DURING A CALL. A share is checked and then read again, and a party's value
 * is hashed and then added. A bit of a share that flickers gives nothing away, but whoever can
 * choose what changes between two reads gets past those checks, and can choose the key or, if the
 * generator has failed too, obtain a share. So copy an input to RAM that only you can write, if it
 * lies in external flash, in a buffer that DMA may still be filling, or in memory that non-secure
 * code or another core can write. The workspace must always be such RAM. If an input changes
 * anyway, no memory outside the buffers is read or written.
 *
 * Any error ends the operation and wipes the workspace, which is then ready for another. */
#ifndef DS2_H
#define DS2_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define DS2_MUST_CHECK __attribute__((warn_unused_result))
#else
#define DS2_MUST_CHECK
#endif

/* A parameter set is named by its number: 44, 65 or 87. Parties count from 1. */
#define DS2_MIN_PARTIES 2
#define DS2_MAX_PARTIES 16
#define DS2_MAX_CONTEXT_BYTES 255
#define DS2_HASH_BYTES 64   /* tr, mu, h, and the hashes of key generation */
#define DS2_SEED_BYTES 32   /* rho, a party's part of it, and the seed of r */
#define DS2_RANDOM_BYTES 64 /* for key generation, and for each attempt */

/* Sizes in bytes. ds2_size() gives the same at run time. */
#define DS2_BY_SET(set, a, b, c) ((set) == 44 ? (a) : (set) == 65 ? (b) : (c))
#define DS2_PUBLIC_KEY_BYTES(set) DS2_BY_SET(set, 1313u, 1953u, 2593u)
#define DS2_KEY_PART_BYTES(set) DS2_BY_SET(set, 2944u, 4416u, 5888u) /* a party's t */
#define DS2_COMMITMENT_BYTES(set) DS2_BY_SET(set, 5888u, 8832u, 11776u)
#define DS2_RESPONSE_BYTES(set) DS2_BY_SET(set, 4896u, 7072u, 9632u)
#define DS2_SIGNATURE_BYTES(set, parties)               \
    (DS2_BY_SET(set, 32u, 48u, 64u) + 32u * (parties) + \
     DS2_BY_SET(set, 256u, 352u, 480u) * (DS2_BY_SET(set, 20u, 21u, 21u) + ((parties) > 4)))
/* For every operation and any number of parties. A larger workspace serves the smaller sets. */
#define DS2_WORKSPACE_BYTES(set) DS2_BY_SET(set, 8448u, 11520u, 14592u)

typedef enum {
    DS2_OK = 0,
    DS2_RESTART = 1,            /* not an error: every party commits afresh */
    DS2_ERROR_ARGUMENT = -1,    /* a NULL, or a set, party, length or context out of range */
    DS2_ERROR_WORKSPACE = -2,   /* too small for this set */
    DS2_ERROR_ORDER = -3,       /* not the call, round or party that comes next */
    DS2_ERROR_NO_SESSION = -4,  /* no commitment awaits a challenge: answered, or never made */
    DS2_ERROR_SHARE = -5,       /* not a share, a damaged one, or not that of this session */
    DS2_ERROR_VERSION = -6,     /* a share in a format that this library does not know */
    DS2_ERROR_UNCONFIRMED = -7, /* the owner has not confirmed the key */
    DS2_ERROR_WRONG_KEY = -8,   /* tr or the public key belongs to other shares */
    DS2_ERROR_SIGNATURE = -9,   /* not a valid signature */
    DS2_ERROR_OPENING = -10,    /* a value does not match its hash or commitment */
    DS2_ERROR_ENCODING = -11,   /* a value has the wrong length, or a coefficient of q or more */
    DS2_ERROR_NORM = -12,       /* a response is beyond its bound */
    DS2_ERROR_EQUAL_SEEDS = -13 /* two responses have the same seed */
} ds2_status;

typedef enum {
    DS2_SIZE_WORKSPACE,
    DS2_SIZE_PUBLIC_KEY,
    DS2_SIZE_KEY_PART,
    DS2_SIZE_COMMITMENT,
    DS2_SIZE_RESPONSE,
    DS2_SIZE_SIGNATURE
} ds2_object;

/* Returns 0 if the object, the set or the number of parties is out of range. */
size_t ds2_size(ds2_object object, unsigned set, unsigned parties);

/* ---- The workspace ---- */

typedef struct ds2_workspace ds2_workspace;

/* Wipes the memory and makes it a workspace, at the same address. Returns NULL unless it is
 * aligned to 8 bytes and holds DS2_WORKSPACE_BYTES(44).
 *
 * Call this after every reset. Never copy, save or restore a workspace: two answers from one
 * commitment give away the share. */
DS2_MUST_CHECK ds2_workspace *ds2_init(void *memory, size_t bytes);

/* Ends the operation, if any, and wipes it. */
void ds2_abort(ds2_workspace *ws);

/* What the last step gave to be sent, or NULL and a length of 0. It is public, may be read any
 * number of times, and lasts until the next call that takes this workspace as non-const;
 * ds2_keygen_receive() leaves it in place unless it fails. */
const uint8_t *ds2_output(const ds2_workspace *ws, size_t *length);

/* Who caused the error that the last call returned: bit j - 1 for party j, or 0 if nobody. */
uint32_t ds2_culprits(const ds2_workspace *ws);

/* ---- Key generation ----
 *
 *   round   each party sends         bytes                    as the output of
 *   1       a hash of its rho        DS2_HASH_BYTES           ds2_keygen_begin
 *   2       its rho                  DS2_SEED_BYTES           ds2_keygen_next
 *   3       a hash of its t          DS2_HASH_BYTES           ds2_keygen_next
 *   4       its t                    DS2_KEY_PART_BYTES       ds2_keygen_next
 *
 * In each round, pass what every OTHER party sent to ds2_keygen_receive(), in ascending order of
 * party. Then call ds2_keygen_next(), or after round 4 ds2_keygen_finish(). */

/* A share is secret. Version 1:
 *
 *   | "DS2S" | 1 | set | parties | party | rho 32 | tr 64 | xi 32 | checksum 32 | confirmation 16 |
 *
 * The confirmation is all FF, like erased flash, until ds2_share_confirm() gives it; nothing else
 * ever changes. The checksum finds damage, and is no defence against one who can read the share. */
#define DS2_SHARE_BYTES 184
#define DS2_CONFIRMATION_AT 168
#define DS2_CONFIRMATION_BYTES 16

/* random is this party's rho, then its secret xi. It is the caller's to wipe. */
DS2_MUST_CHECK ds2_status ds2_keygen_begin(ds2_workspace *ws, unsigned set, unsigned parties,
                                           unsigned party, const uint8_t random[DS2_RANDOM_BYTES]);

/* The next piece of what `sender` sent in this round. DS2_ERROR_OPENING and DS2_ERROR_ENCODING
 * name the sender. */
DS2_MUST_CHECK ds2_status ds2_keygen_receive(ds2_workspace *ws, unsigned round, unsigned sender,
                                             const uint8_t *piece, size_t length);

/* Closes round 1, 2 or 3. If a party's value is missing, DS2_ERROR_ORDER names that party. */
DS2_MUST_CHECK ds2_status ds2_keygen_next(ds2_workspace *ws);

/* Closes round 4 likewise, and writes the share, unconfirmed. The output is the public key. */
DS2_MUST_CHECK ds2_status ds2_keygen_finish(ds2_workspace *ws, uint8_t share[DS2_SHARE_BYTES]);

/* The public part of a share. */
typedef struct {
    uint8_t set, parties, party, confirmed;
    uint8_t tr[DS2_HASH_BYTES];
} ds2_share_info;

/* Checks a share and describes it. Like the next function, it ends the operation in ws. */
DS2_MUST_CHECK ds2_status ds2_share_inspect(ds2_workspace *ws, ds2_share_info *info,
                                            const uint8_t share[DS2_SHARE_BYTES]);

/* Gives the bytes to store at DS2_CONFIRMATION_AT, if tr is the share's; else DS2_ERROR_WRONG_KEY.
 * tr must come from the owner, who has computed it from the public key and seen every party show
 * it. Otherwise the central element could have played all the others. */
DS2_MUST_CHECK ds2_status ds2_share_confirm(ds2_workspace *ws,
                                            uint8_t confirmation[DS2_CONFIRMATION_BYTES],
                                            const uint8_t share[DS2_SHARE_BYTES],
                                            const uint8_t tr[DS2_HASH_BYTES]);

/* ---- Signing ----
 *
 *   ds2_sign_begin -> ds2_sign_update ... -> ds2_sign_commit -> ds2_sign_respond
 *                                                  ^------ next attempt ------'
 *
 * The message is hashed once, and serves every attempt until the operation ends. The workspace
 * keeps no copy of the share's secret, so each step that needs it checks it again. */

DS2_MUST_CHECK ds2_status ds2_sign_begin(ds2_workspace *ws, const uint8_t share[DS2_SHARE_BYTES],
                                         const uint8_t *context, size_t context_length);

DS2_MUST_CHECK ds2_status ds2_sign_update(ds2_workspace *ws, const uint8_t *piece, size_t length);

/* Opens a session, in place of any that is open. The output is the commitment.
 * random must be fresh, and is the caller's to wipe. counter must never have been used with this
 * share: reserve it in non-volatile memory first. Either alone keeps the mask from repeating. */
DS2_MUST_CHECK ds2_status ds2_sign_commit(ds2_workspace *ws, const uint8_t share[DS2_SHARE_BYTES],
                                          const uint8_t random[DS2_RANDOM_BYTES], uint64_t counter);

/* Answers the challenge h, and closes the session whatever the outcome.
 *   DS2_OK                the output is the response
 *   DS2_RESTART           normal, about one call in six; there is no output
 *   DS2_ERROR_NO_SESSION  nothing was open */
DS2_MUST_CHECK ds2_status ds2_sign_respond(ds2_workspace *ws, const uint8_t share[DS2_SHARE_BYTES],
                                           const uint8_t h[DS2_HASH_BYTES]);

/* ---- Verification ----
 *
 * Everything here is public. Time grows with the number of parties; RAM does not. A public key or
 * a signature that is malformed, or of the wrong length, gives DS2_ERROR_SIGNATURE. */

DS2_MUST_CHECK ds2_status ds2_verify(ds2_workspace *ws, unsigned set, const uint8_t *public_key,
                                     size_t public_key_length, const uint8_t *context,
                                     size_t context_length, const uint8_t *message,
                                     size_t message_length, const uint8_t *signature,
                                     size_t signature_length);

/* The same in pieces, so that no input need be in RAM. Call these in order; key, message and
 * signature any number of times, and the context once even if it is empty. Only DS2_OK from
 * ds2_verify_finish() means that the signature is valid. */
DS2_MUST_CHECK ds2_status ds2_verify_begin(ds2_workspace *ws, unsigned set);
DS2_MUST_CHECK ds2_status ds2_verify_key(ds2_workspace *ws, const uint8_t *piece, size_t length);
DS2_MUST_CHECK ds2_status ds2_verify_context(ds2_workspace *ws, const uint8_t *context,
                                             size_t length);
DS2_MUST_CHECK ds2_status ds2_verify_message(ds2_workspace *ws, const uint8_t *piece,
                                             size_t length);
DS2_MUST_CHECK ds2_status ds2_verify_signature(ds2_workspace *ws, const uint8_t *piece,
                                               size_t length);
DS2_MUST_CHECK ds2_status ds2_verify_finish(ds2_workspace *ws);

/* In the order in which they are checked. */
typedef enum {
    DS2_NOT_REFUSED,
    DS2_REFUSED_KEY_LENGTH,
    DS2_REFUSED_PARTIES,    /* the key's number of parties is out of range */
    DS2_REFUSED_LENGTH,     /* of the signature */
    DS2_REFUSED_SEED_ORDER, /* the seeds do not strictly ascend */
    DS2_REFUSED_Z_NORM,
    DS2_REFUSED_R_NORM,
    DS2_REFUSED_CHALLENGE /* well formed, but not for this key, context and message */
} ds2_refusal;

/* Why the last call returned DS2_ERROR_SIGNATURE. */
ds2_refusal ds2_why_refused(const ds2_workspace *ws);

#ifdef __cplusplus
}
#endif
#endif
