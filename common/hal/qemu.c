/* What the emulated boards do alike. Input and exit go by semihosting, so their images are not for
 * real boards. On QEMU, time follows the host's clock and says nothing about cycles. */
#include "qemu.h"

#include "platform.h"

#define GUARD UINT64_C(0x5AC4F3D2A7196BE8)

/* The last of the static data, and so the first that a growing stack destroys. QEMU traps no such
 * write, and a frame that skips these bytes still goes unseen. */
static volatile uint64_t stack_guard __attribute__((section(".stack_guard")));

void hal_setup(enum clock_mode clock)
{
    (void)clock;
    stack_guard = GUARD;
    board_start();
}

static void send_line(const char *text)
{
#ifdef HAL_SEMIHOSTING
    semihost_send_line(text);
#else
    while (*text != '\0')
        board_send((uint8_t)*text++);
    board_send('\n');
#endif
}

void hal_send_str(const char *text)
{
    send_line(text);
    if (stack_guard != GUARD) {
        send_line("ERROR " STACK_OVERFLOW_TEXT);
        hal_exit(1);
    }
}

/* Reads QEMU's standard input by semihosting, since its UART takes only about 30 kB a second. */
void hal_receive(void *out, size_t length)
{
    semihost_receive(out, length);
}

void hal_exit(int status)
{
    semihost_exit(status);
    hal_halt(status);
}
