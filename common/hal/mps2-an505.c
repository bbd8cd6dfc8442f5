/* Arm's MPS2 with a Cortex-M33, as the AN505 or the AN521. These are the secure addresses. */
#define CORE_HZ 20000000u
#define UART0 0x50200000u
#define FPGAIO 0x50302000u

#include "mps.h"
