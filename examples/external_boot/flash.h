/* What the boot loader needs of a board's two flashes. */
#ifndef FLASH_H
#define FLASH_H

#include <stddef.h>
#include <stdint.h>

#define PAGE_BYTES 1024u /* of the internal flash */

/* Returns 0 on success. Nothing that it reads is trusted, not even to be the same twice. */
int external_flash_read(void *out, size_t address, size_t length);

/* Erases a page of the internal flash, and programs it with PAGE_BYTES. */
void internal_flash_write(const uint32_t *page, const uint32_t *words);

#endif
