/* The secure element as a program for this machine: quick, for trying large groups, and no place
 * for a real share. Standard input and output are its serial line, and its button is always held.
 *
 * The argument is a file like a simulated Discovery's: 1 MiB, with the sectors in its upper half.
 */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <unistd.h>

#include "board.h"
#include "link.h"

#define SECTOR_WORDS (128u * 1024 / 4)
#define FILE_BYTES (1024 * 1024)

const size_t board_sector_words = SECTOR_WORDS;

static uint32_t *storage;

uint8_t board_receive(void)
{
    int byte;

    if (fflush(stdout) != 0 || (byte = getchar()) == EOF)
        exit(EXIT_SUCCESS);
    return (uint8_t)byte;
}

void board_send(uint8_t byte)
{
    putchar(byte);
}

bool board_random(uint8_t *out, size_t length)
{
    return getentropy(out, length) == 0;
}

bool board_button(void)
{
    return true;
}

uint32_t board_cycles(void)
{
    return 0;
}

uint32_t board_static_bytes(void)
{
    return 0;
}

uint32_t board_stack_bytes(void)
{
    return 0;
}

const uint32_t *board_sector(enum sector sector)
{
    return storage + sector * SECTOR_WORDS;
}

bool board_erase(enum sector sector)
{
    memset(storage + sector * SECTOR_WORDS, 0xFF, SECTOR_WORDS * sizeof *storage);
    return true;
}

bool board_program(enum sector sector, size_t index, uint32_t word)
{
    storage[sector * SECTOR_WORDS + index] &= word;
    return true;
}

int main(int argc, char **argv)
{
    int file = argc == 2 ? open(argv[1], O_RDWR) : -1;

    if (file < 0 || lseek(file, 0, SEEK_END) != FILE_BYTES) {
        fprintf(stderr, "usage: %s FILE, a flash file of 1 MiB\n", argv[0]);
        return EXIT_FAILURE;
    }
    storage = mmap(NULL, FILE_BYTES / 2, PROT_READ | PROT_WRITE, MAP_SHARED, file, FILE_BYTES / 2);
    if (storage == MAP_FAILED) {
        perror(argv[1]);
        return EXIT_FAILURE;
    }
    link_serve();
}
