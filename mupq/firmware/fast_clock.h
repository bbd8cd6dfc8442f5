/* With CLOCK=fast, every program sees this file first. Those that count cycles then do so at a
 * product's clock, with its flash wait states, and not at pqm4's. */
#ifndef FAST_CLOCK_H
#define FAST_CLOCK_H

#include "hal.h"

#define CLOCK_BENCHMARK CLOCK_FAST

#endif
