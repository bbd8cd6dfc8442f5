/* The bus of a processor that has the core in its address space. Map it as device memory, which is
 * neither cached nor reordered: on a Cortex-M, 0x40000000 to 0x5FFFFFFF is by default. */
#include "mldsa87_bus.h"

uint32_t mldsa87_bus_read(uintptr_t address)
{
    return *(const volatile uint32_t *)address;
}

void mldsa87_bus_write(uintptr_t address, uint32_t value)
{
    *(volatile uint32_t *)address = value;
}
