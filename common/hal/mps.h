/* What Arm's MPS2 and MPS3 boards share: the CMSDK UART and the FPGA's cycle counter. A board's
 * source defines CORE_HZ and the addresses UART0 and FPGAIO, and then includes this file. */
#include "cortex_m.h"
#include "platform.h"
#include "qemu.h"

#define UART0_DATA REGISTER(UART0 + 0x00u)
#define UART0_STATE REGISTER(UART0 + 0x04u)
#define UART0_STATE_TXBF (1u << 0)
#define UART0_CTRL REGISTER(UART0 + 0x08u)
#define UART0_CTRL_TXEN (1u << 0)
#define UART0_BAUDDIV REGISTER(UART0 + 0x10u)

#define FPGAIO_COUNTER REGISTER(FPGAIO + 0x18u)

void board_start(void)
{
    UART0_BAUDDIV = CORE_HZ / BAUD;
    UART0_CTRL = UART0_CTRL_TXEN;
}

void board_send(uint8_t byte)
{
    UART0_DATA = byte;
    while (UART0_STATE & UART0_STATE_TXBF) {
    }
}

uint64_t hal_get_time(void)
{
    static uint64_t ticks;

    return extend_counter(&ticks, FPGAIO_COUNTER);
}
