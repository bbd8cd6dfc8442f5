#include "counter.h"

#include "flash.h"

enum { RECORD_WORDS = 4, COPIES = 2, MAX_FAILED_WRITES = 8 };

struct place {
    enum sector sector;
    size_t index;
};

/* Returns the highest value on record, or 0, and the place after it. */
static uint64_t find_highest(struct place *after)
{
    uint64_t highest = 0;

    for (enum sector sector = SECTOR_COUNTER_0; sector <= SECTOR_COUNTER_1; sector++) {
        const uint32_t *log = board_sector(sector);

        for (size_t i = 0; i < board_sector_words; i += RECORD_WORDS) {
            if (log[i] != ~log[i + 2] || log[i + 1] != ~log[i + 3])
                continue;
            uint64_t value = (uint64_t)log[i + 1] << 32 | log[i];
            if (value > highest) {
                highest = value;
                *after = (struct place){sector, i + RECORD_WORDS};
            }
        }
    }
    return highest;
}

uint64_t counter_reserve(bool may_start)
{
    const uint64_t last_value =
        2 * (uint64_t)FLASH_RATED_ERASES * (board_sector_words / RECORD_WORDS / COPIES);
    /* An empty log begins as if its second sector were full: by erasing the first. */
    struct place at = {SECTOR_COUNTER_1, board_sector_words};
    uint64_t highest = find_highest(&at);

    if ((highest == 0 && !may_start) || highest >= last_value)
        return 0;

    const uint64_t value = highest + 1;
    const uint32_t low = (uint32_t)value, high = (uint32_t)(value >> 32);
    const uint32_t record[RECORD_WORDS] = {low, high, ~low, ~high};
    const enum sector spare = at.sector == SECTOR_COUNTER_0 ? SECTOR_COUNTER_1 : SECTOR_COUNTER_0;

    for (unsigned written = 0, failed = 0; written < COPIES; at.index += RECORD_WORDS) {
        if (at.index == board_sector_words) {
            if (at.sector == spare || !board_erase(spare))
                return 0;
            at = (struct place){spare, 0};
        }
        if (!flash_is_blank(at.sector, at.index, RECORD_WORDS))
            continue;
        if (flash_write(at.sector, at.index, record, RECORD_WORDS))
            written++;
        else if (++failed == MAX_FAILED_WRITES)
            return 0;
    }
    return value;
}
