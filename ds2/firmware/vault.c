#include "vault.h"

#include "flash.h"

#define CONFIRMATION_AT (DS2_CONFIRMATION_AT / 4)
#define CONFIRMATION_WORDS (DS2_CONFIRMATION_BYTES / 4)
#define SEAL_AT SHARE_WORDS

static const uint32_t seal = 0;

/* Whether this was a share once, and not what an earlier program left in the sector. Half of the
 * format's name is enough, so that decay does not make a share pass for such data. */
static bool resembles_share(const uint8_t *share)
{
    static const uint8_t name[] = {'D', 'S', '2', 'S'};
    size_t letters = 0;

    for (size_t i = 0; i < sizeof name; i++)
        letters += share[i] == name[i];
    return letters >= sizeof name / 2;
}

void vault_load(struct vault *vault, ds2_workspace *ws)
{
    bool sealed = false, ours = false, newer = false;

    *vault = (struct vault){.state = SHARE_NONE};
    for (enum sector copy = SECTOR_SHARE_0; copy <= SECTOR_SHARE_1; copy++) {
        const uint8_t *share = (const uint8_t *)board_sector(copy);
        ds2_share_info info = {0};
        ds2_status status = ds2_share_inspect(ws, &info, share);

        if (status == DS2_OK) {
            vault->good_copies |= 1u << copy;
            if (!vault->info.confirmed) {
                vault->share = share;
                vault->info = info;
            }
        } else if (!flash_is_blank(copy, SEAL_AT, 1)) {
            sealed = true;
            ours |= resembles_share(share);
            newer |= status == DS2_ERROR_VERSION;
        }
    }
    if (vault->share)
        vault->state = vault->info.confirmed ? SHARE_CONFIRMED : SHARE_UNCONFIRMED;
    else if (ours)
        vault->state = newer ? SHARE_NEWER : SHARE_DAMAGED;
    else if (sealed)
        vault->state = SHARE_FOREIGN;
}

/* It erases even a sector that looks blank, which an interrupted erase may have left weak. */
static bool write_copy(enum sector copy, const uint32_t share[SHARE_WORDS])
{
    return board_erase(copy) && flash_is_blank(copy, 0, SEAL_AT + 1) &&
           flash_write(copy, 0, share, CONFIRMATION_AT) && flash_write(copy, SEAL_AT, &seal, 1);
}

bool vault_store(struct vault *vault, ds2_workspace *ws, const uint32_t share[SHARE_WORDS])
{
    bool done = vault->state == SHARE_NONE && write_copy(SECTOR_SHARE_0, share) &&
                write_copy(SECTOR_SHARE_1, share);

    vault_load(vault, ws);
    return done;
}

bool vault_confirm(struct vault *vault, ds2_workspace *ws, const uint8_t tr[DS2_HASH_BYTES])
{
    const uint32_t *good = (const void *)vault->share; /* the start of a sector */
    uint32_t confirmation[CONFIRMATION_WORDS];

    if (!good || ds2_share_confirm(ws, (uint8_t *)confirmation, vault->share, tr) != DS2_OK)
        return false;

    /* Programming the same words again completes what a power failure interrupted. */
    bool done = true;
    for (enum sector copy = SECTOR_SHARE_0; copy <= SECTOR_SHARE_1; copy++) {
        bool whole = vault->good_copies >> copy & 1 ? flash_write(copy, SEAL_AT, &seal, 1)
                                                    : write_copy(copy, good);
        done &= whole && flash_write(copy, CONFIRMATION_AT, confirmation, CONFIRMATION_WORDS);
    }
    vault_load(vault, ws);
    return done;
}

bool vault_may_discard(const struct vault *vault)
{
    return vault->state != SHARE_NEWER &&
           flash_is_blank(SECTOR_SHARE_0, CONFIRMATION_AT, CONFIRMATION_WORDS) &&
           flash_is_blank(SECTOR_SHARE_1, CONFIRMATION_AT, CONFIRMATION_WORDS);
}

bool vault_discard(struct vault *vault, ds2_workspace *ws)
{
    bool done =
        vault_may_discard(vault) && board_erase(SECTOR_SHARE_0) && board_erase(SECTOR_SHARE_1);

    vault_load(vault, ws);
    return done && vault->state == SHARE_NONE;
}
