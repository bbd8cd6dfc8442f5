/* The STM32F407's generator, which runs from the PLL. */
#include "stm32f407.h"

#define RNG_GATE RCC_AHB2ENR
#define RNG_GATE_BIT RCC_AHB2ENR_RNGEN

#define word_is_valid(word) true

#include "stm32_rng.h"
