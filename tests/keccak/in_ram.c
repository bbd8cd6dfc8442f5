/* A user's program that copies the permutation to RAM and runs it there. in_ram.ld goes with it. */
#include <string.h>

/* The library's Keccak, under its names and with its choice of C or assembly. */
#include "xof/own_keccak.h"

#include "keccakf1600.c"

extern unsigned char fast_start[], fast_end[], fast_load[];

int main(void)
{
    /* The first lane of the permutation of the zero state. */
    static const unsigned char expected[8] = {0xe7, 0xdd, 0xe1, 0x40, 0x79, 0x8f, 0x25, 0xf1};
    uint64_t state[25] = {0};
    unsigned char lane[8];

    const uintptr_t at = (uintptr_t)KeccakF1600_StatePermute;
    if (at < 0x20000000 || at < (uintptr_t)fast_start || at >= (uintptr_t)fast_end)
        return 1;
    memcpy(fast_start, fast_load, (uintptr_t)fast_end - (uintptr_t)fast_start);
    __asm__ volatile("dsb\n\tisb" ::: "memory");

    KeccakF1600_StatePermute(state);
    KeccakF1600_StateExtractBytes(state, lane, 0, sizeof lane);
    return memcmp(lane, expected, sizeof lane) != 0;
}
