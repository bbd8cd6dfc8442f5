/* Small sectors, whose erasing and programming a test supplies. */
#include "board.h"

#define SECTOR_WORDS 48

const size_t board_sector_words = SECTOR_WORDS;
uint32_t cells[SECTORS][SECTOR_WORDS];
bool (*on_erase)(unsigned sector);
bool (*on_program)(unsigned sector, size_t index, uint32_t word);

const uint32_t *board_sector(enum sector sector)
{
    return cells[sector];
}

bool board_erase(enum sector sector)
{
    return on_erase(sector);
}

bool board_program(enum sector sector, size_t index, uint32_t word)
{
    return on_program(sector, index, word);
}
