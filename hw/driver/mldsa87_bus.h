/* All that the driver needs of a platform: one aligned 32-bit access, done by the time it returns
 * or at least before the next. Link mldsa87_mmio.c, or your own pair.
 *
 * The driver makes no access that a core in good order refuses, and learns of errors from the
 * core's registers. Only an interconnect's own timeout can end an access that is never answered. */
#ifndef MLDSA87_BUS_H
#define MLDSA87_BUS_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

uint32_t mldsa87_bus_read(uintptr_t address);
void mldsa87_bus_write(uintptr_t address, uint32_t value);

#ifdef __cplusplus
}
#endif

#endif
