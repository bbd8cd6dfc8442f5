/* Writes to flash that are read back. */
#ifndef FLASH_H
#define FLASH_H

#include "board.h"

static inline bool flash_is_blank(enum sector sector, size_t index, size_t words)
{
    const uint32_t *cells = board_sector(sector) + index;
    uint32_t all = FLASH_BLANK;

    for (size_t i = 0; i < words; i++)
        all &= cells[i];
    return all == FLASH_BLANK;
}

/* The words may be secret, so only the verdict on all of them branches. */
static inline bool flash_write(enum sector sector, size_t index, const uint32_t *words,
                               size_t count)
{
    const volatile uint32_t *cells = board_sector(sector) + index;
    uint32_t difference = 0;

    for (size_t i = 0; i < count; i++) {
        if (!board_program(sector, index + i, words[i]))
            return false;
        difference |= cells[i] ^ words[i];
    }
    return difference == 0;
}

#endif
