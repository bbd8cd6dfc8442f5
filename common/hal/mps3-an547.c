/* Arm's MPS3 with a Cortex-M55. These are the secure addresses. */
#define CORE_HZ 32000000u
#define UART0 0x59303000u
#define FPGAIO 0x59302000u

#include "mps.h"
