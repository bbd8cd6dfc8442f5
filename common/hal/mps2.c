/* Arm's MPS2 with a Cortex-M3, M4 or M7. */
#define CORE_HZ 25000000u
#define UART0 0x40004000u
#define FPGAIO 0x40028000u

#include "mps.h"
