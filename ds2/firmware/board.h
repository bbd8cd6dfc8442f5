/* All that the secure element needs of its hardware. discovery.c and host.c each provide it. */
#ifndef BOARD_H
#define BOARD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Waits for a byte. Bytes that came while nobody waited may be lost. */
uint8_t board_receive(void);

void board_send(uint8_t byte);

/* Returns false if the generator reports an error or repeats a word. */
bool board_random(uint8_t *out, size_t length);

/* Whether the owner is at the board: an input that the central element cannot drive. */
bool board_button(void);

/* A free-running count, or always 0. */
uint32_t board_cycles(void);

/* Bytes of static data, and of stack at its deepest since reset; or 0. */
uint32_t board_static_bytes(void);
uint32_t board_stack_bytes(void);

/* Four sectors of NOR flash, which flashing the firmware leaves alone. Erasing sets every bit and
 * programming clears bits. A power failure may leave any part of either undone. */
enum sector { SECTOR_SHARE_0, SECTOR_SHARE_1, SECTOR_COUNTER_0, SECTOR_COUNTER_1, SECTORS };

#define FLASH_BLANK 0xFFFFFFFFu
#define FLASH_RATED_ERASES 10000u

extern const size_t board_sector_words;

const uint32_t *board_sector(enum sector sector);

/* These return false if the controller reports an error. Worn cells fail without one. */
bool board_erase(enum sector sector);
bool board_program(enum sector sector, size_t index, uint32_t word);

#endif
