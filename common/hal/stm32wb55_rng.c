/* The STM32WB55's generator, which runs from a third of the HSI48. It is shared with the radio's
 * core, which this HAL never starts. */
#include "stm32wb55.h"

#define RNG_GATE RCC_AHB3ENR
#define RNG_GATE_BIT RCC_AHB3ENR_RNGEN

/* A seed error that strikes between the reads of the status and of the data gives a zero. */
#define word_is_valid(word) ((word) != 0)

#include "stm32_rng.h"
