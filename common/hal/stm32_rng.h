/* randombytes() from an STM32's generator, with the checks of RM0090, section 24.3. hal_setup()
 * starts its clock. The including file gives the chip's registers, the RNG's clock gate and
 * word_is_valid(). */
#ifndef STM32_RNG_H
#define STM32_RNG_H

#include <stdbool.h>

#include "randombytes.h"

#define POLLS 10000u /* a word takes a few hundred core cycles at most */
#define ATTEMPTS 3u
#define ERRORS (RNG_SR_CECS | RNG_SR_SECS | RNG_SR_CEIS | RNG_SR_SEIS)

static bool word_ready(void)
{
    for (uint32_t i = 0; i < POLLS; i++) {
        uint32_t status = RNG_SR;
        if (status & (ERRORS | RNG_SR_DRDY))
            return !(status & ERRORS);
    }
    return false;
}

/* The first word after enabling is only compared. Equal neighbours mean a stuck generator; that
 * branch reveals nothing about bytes that are kept, other than that they differ. */
static bool fill(uint8_t *out, size_t length)
{
    if (!word_ready())
        return false;
    uint32_t previous = RNG_DR;

    for (size_t i = 0; i < length;) {
        if (!word_ready())
            return false;
        uint32_t word = RNG_DR;
        if (word == previous || !word_is_valid(word))
            return false;
        previous = word;
        for (unsigned j = 0; j < 4 && i < length; j++, word >>= 8)
            out[i++] = (uint8_t)word;
    }
    return true;
}

__attribute__((weak)) int randombytes(uint8_t *out, size_t length)
{
    RNG_GATE |= RNG_GATE_BIT;
    (void)RNG_GATE; /* a clock takes two bus cycles to arrive */

    /* Clearing the flags and enabling afresh is also the recovery from a seed error. */
    for (unsigned attempt = 0; attempt < ATTEMPTS; attempt++) {
        RNG_SR = 0;
        RNG_CR = RNG_CR_RNGEN;
        bool filled = fill(out, length);
        RNG_CR = 0;
        if (filled)
            return 0;
    }
    for (size_t i = 0; i < length; i++)
        out[i] = 0;
    return -1;
}

#endif
