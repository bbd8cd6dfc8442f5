/* What the STM32 boards do alike: the start, the serial line and the cycle counter.
 * With HAL_SEMIHOSTING, a debugger takes the place of the serial line. */
#include "stm32.h"

#include "cortex_m.h"
#include "platform.h"
#include "semihosting.h"

#define START_DELAY_MS 700u

static uint64_t cycles;

static uint32_t wait_for_uart(uint32_t flags)
{
    uint32_t status;

    do {
        status = *board_uart.status;
    } while (!(status & flags));
    return status;
}

/* Gives the flasher time to let go and the host time to listen. The wait is on a flag, and not
 * on a count of cycles, so that a simulator can end it at once. */
static void wait_for_host(void)
{
    SYST_RVR = board_reset_hz / 8 / 1000 * START_DELAY_MS; /* SysTick counts every eighth cycle */
    SYST_CVR = 0;
    SYST_CSR = SYST_CSR_ENABLE;
    while (!(SYST_CSR & SYST_CSR_COUNTFLAG)) {
    }
    SYST_CSR = 0;
}

void hal_setup(enum clock_mode clock)
{
    if (board_uart_started())
        wait_for_uart(board_uart.all_sent);
    else
        wait_for_host();

    const char *error = board_start(clock);
    if (error) {
        hal_send_str(error);
        hal_exit(1);
    }

    DEMCR |= DEMCR_TRCENA;
    DWT_CYCCNT = 0;
    DWT_CTRL |= DWT_CTRL_CYCCNTENA;
    cycles = 0;
}

#ifdef HAL_SEMIHOSTING

void hal_send_str(const char *text)
{
    semihost_send_line(text);
}

void hal_receive(void *out, size_t length)
{
    semihost_receive(out, length);
}

#else

static void send_byte(char byte)
{
    wait_for_uart(board_uart.has_room);
    *board_uart.transmit = (uint8_t)byte;
}

void hal_send_str(const char *text)
{
    while (*text != '\0')
        send_byte(*text++);
    send_byte('\n');
}

void hal_receive(void *out, size_t length)
{
    uint8_t *bytes = out;

    for (size_t i = 0; i < length; i++) {
        if (wait_for_uart(board_uart.has_input | board_uart.overrun) & board_uart.overrun) {
            hal_send_str("ERROR UART input was lost: the host sent it too early");
            hal_exit(1);
        }
        bytes[i] = (uint8_t)*board_uart.receive;
    }
}

#endif

/* Never inlined, so that it costs the same in every build. */
__attribute__((noinline)) uint64_t hal_get_time(void)
{
    return extend_counter(&cycles, DWT_CYCCNT);
}

void hal_exit(int status)
{
    if (board_uart_started())
        wait_for_uart(board_uart.all_sent);
#ifdef HAL_SEMIHOSTING
    semihost_exit(status);
#endif
    hal_halt(status);
}
