/* The STM32L4R5's generator, which runs from the HSI48. */
#include "stm32l4r5.h"

#define RNG_GATE RCC_AHB2ENR
#define RNG_GATE_BIT RCC_AHB2ENR_RNGEN

/* A seed error that strikes between the reads of the status and of the data gives a zero. */
#define word_is_valid(word) ((word) != 0)

#include "stm32_rng.h"
