/* The least firmware around the code under test: the tests call its functions one by one. */
#include <stddef.h>
#include <stdint.h>

uint8_t entropy[32];
int generator_status;

int PQCLEAN_randombytes(uint8_t *out, size_t length)
{
    while (length-- > 0)
        ((volatile uint8_t *)out)[length] = entropy[length];
    return generator_status;
}

__attribute__((noinline)) void hal_halt(void)
{
    for (;;)
        __asm__ volatile("");
}

__attribute__((noinline)) int main(void)
{
    __asm__ volatile("");
    return 0;
}

static void reset(void)
{
    *(volatile uint32_t *)0xE000ED88 = 0xF << 20; /* CPACR: the FPU */
    main();
    hal_halt();
}

__attribute__((section(".vectors"), used)) static const struct {
    uint32_t stack;
    void (*reset)(void);
} vectors = {0x2001C000, reset};
