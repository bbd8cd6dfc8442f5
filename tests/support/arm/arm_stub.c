/* The least firmware around the code under test: the tests call its functions one by one. */
#include "../../../common/dilithium/include/dilithium.h"

/* For each call in shapes.py. These are the same at every level, since that of
 * dilithium_sign_checked is given without its signature. */
const uint32_t smallest_workspaces[] = {
    DILITHIUM_KEYGEN_WORKSPACE_BYTES(44, DILITHIUM_TINY),
    DILITHIUM_SIGN_WORKSPACE_BYTES(44, DILITHIUM_TINY),
    DILITHIUM_SIGN_WORKSPACE_BYTES(44, DILITHIUM_TINY),
    DILITHIUM_SEED_WORKSPACE_BYTES(44, DILITHIUM_TINY),
    DILITHIUM_SEED_WORKSPACE_BYTES(44, DILITHIUM_TINY),
    DILITHIUM_VERIFY_WORKSPACE_BYTES(44, DILITHIUM_TINY),
    DILITHIUM_VERIFY_STORED_WORKSPACE_BYTES(44, DILITHIUM_TINY),
};

uint8_t entropy[32];
int generator_status;

int PQCLEAN_randombytes(uint8_t *out, size_t length)
{
    while (length-- > 0)
        ((volatile uint8_t *)out)[length] = entropy[length];
    return generator_status;
}

/* Unless this is 0, the callback that counts it down to 0 fails. */
uint32_t callbacks_left;

int count_down(void)
{
    return callbacks_left != 0 && --callbacks_left == 0;
}

/* `user` points to the place of the next byte, which is NULL if the bytes are not wanted. */
int stub_sink(void *user, const uint8_t *bytes, size_t length)
{
    volatile uint8_t **next = user;
    for (; *next != NULL && length > 0; length--)
        *(*next)++ = *bytes++;
    return count_down();
}

int stub_source(void *user, uint8_t *out, size_t offset, size_t length)
{
    while (length-- > 0)
        out[length] = ((const volatile uint8_t *)user)[offset + length];
    return count_down();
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
