/* Which STM32 this is, for `make check-board`. All three boards have the register in one place. */
#include "wire.h"

#define DBGMCU_IDCODE (*(const volatile uint32_t *)0xE0042000u)

int main(void)
{
    hal_setup(CLOCK_BENCHMARK);
    wire_begin();
    wire_value("chip id:", DBGMCU_IDCODE);
    wire_end();
    return 0;
}
