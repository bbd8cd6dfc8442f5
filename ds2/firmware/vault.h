/* The share in flash: two copies, each at the start of a sector of its own.
 *
 *   | the share of ds2.h, with its version and checksum, 184 | seal, 4 zero bytes |
 *
 * The seal is written last. It tells a copy that has decayed, which is kept, from one that a power
 * failure left unfinished, which never was a share. Either good copy serves.
 *
 * Each function ends the operation in ws, and leaves the vault describing the flash. */
#ifndef VAULT_H
#define VAULT_H

#include "ds2.h"

#define SHARE_WORDS (DS2_SHARE_BYTES / 4)

/* The values are part of the protocol. */
enum share_state {
    SHARE_NONE = 0,
    SHARE_UNSAVED = 1, /* only in RAM; the vault itself never says this */
    SHARE_UNCONFIRMED = 2,
    SHARE_CONFIRMED = 3,
    SHARE_DAMAGED = 4,
    SHARE_NEWER = 5,  /* in a format of later firmware */
    SHARE_FOREIGN = 6 /* no share, but other data in its place; kept like a damaged one */
};

struct vault {
    enum share_state state;
    uint8_t good_copies;  /* a bit for each */
    const uint8_t *share; /* in flash; NULL without a good copy */
    ds2_share_info info;  /* zero without one */
};

void vault_load(struct vault *vault, ds2_workspace *ws);

/* Fails unless the state is SHARE_NONE. */
bool vault_store(struct vault *vault, ds2_workspace *ws, const uint32_t share[SHARE_WORDS]);

/* Marks the share as confirmed for tr, and replaces a bad copy by the good one. */
bool vault_confirm(struct vault *vault, ds2_workspace *ws, const uint8_t tr[DS2_HASH_BYTES]);

/* False once any part of a confirmation has been written: that share may have signed. */
bool vault_may_discard(const struct vault *vault);

/* Erases both copies, if vault_may_discard(). */
bool vault_discard(struct vault *vault, ds2_workspace *ws);

#endif
