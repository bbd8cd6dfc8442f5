/* The driver of dilithium_aes_engine.h for the STM32WB55's AES1, by polling. AES2 belongs to the
 * radio's core. It needs no set-up, and nothing of the HAL but the registers' names. */
#include <stdbool.h>
#include <string.h>

#include "../dilithium/include/dilithium_aes_engine.h"
#include "stm32wb55.h"

/* A block takes 75 cycles of the bus's clock, which is the core's, and a poll at least two. */
#define POLLS 1000u
#define ERRORS (AES1_SR_RDERR | AES1_SR_WRERR)

enum { SWAP_BYTES = 2, COUNTER_MODE = 2 };

/* With its bytes swapped, a word of output can be stored as it is. */
#define SETTINGS \
    (AES1_CR_KEYSIZE | COUNTER_MODE << AES1_CR_CHMOD_Pos | SWAP_BYTES << AES1_CR_DATATYPE_Pos)

/* Sixteen bytes as one big-endian number, whose lowest word goes in the first register. */
static void write_number(volatile uint32_t *registers, const uint8_t bytes[16])
{
    for (unsigned i = 0; i < 4; i++) {
        uint32_t word;
        memcpy(&word, bytes + 4 * i, sizeof word);
        registers[3 - i] = __builtin_bswap32(word);
    }
}

/* Clears every register and flag, and what the engine keeps of the last block. */
static void reset(void)
{
    RCC_AHB2RSTR |= RCC_AHB2RSTR_AES1RST;
    RCC_AHB2RSTR &= ~RCC_AHB2RSTR_AES1RST;
    (void)RCC_AHB2RSTR; /* RCC is on another bus: let the write arrive */
}

int dilithium_aes_engine_start(const uint8_t key[32], const uint8_t counter[16])
{
    RCC_AHB2ENR |= RCC_AHB2ENR_AES1EN;
    reset(); /* another user may have left it half-way through a block */
    AES1_CR = SETTINGS;
    write_number(&AES1_KEYR4, key);
    write_number(&AES1_KEYR0, key + 16);
    write_number(&AES1_IVR0, counter);
    AES1_CR = SETTINGS | AES1_CR_EN;
    return AES1_CR == (SETTINGS | AES1_CR_EN) ? 0 : -1;
}

static bool block_ready(void)
{
    for (uint32_t i = 0; i < POLLS; i++)
        if (AES1_SR & AES1_SR_CCF)
            return true;
    return false;
}

int dilithium_aes_engine_read(uint8_t *out, size_t blocks)
{
    for (; blocks > 0; blocks--) {
        for (unsigned i = 0; i < 4; i++)
            AES1_DINR = 0;
        if (!block_ready())
            return -1;
        for (unsigned i = 0; i < 4; i++, out += 4) {
            uint32_t word = AES1_DOUTR;
            memcpy(out, &word, sizeof word);
        }
        AES1_CR = SETTINGS | AES1_CR_EN | AES1_CR_CCFC;
    }
    return AES1_SR & ERRORS ? -1 : 0; /* the flags stay set, so one look covers every block */
}

int dilithium_aes_engine_stop(void)
{
    AES1_CR = 0; /* the key can be written only while the engine is off */
    for (unsigned i = 0; i < 4; i++) {
        (&AES1_KEYR0)[i] = 0;
        (&AES1_KEYR4)[i] = 0;
    }
    reset();
    return 0;
}
