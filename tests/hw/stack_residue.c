/* Runs the driver on a stack of its own, and then looks there for any word of a secret. The bus is
 * a stand-in that ends each command at once: the simulator's frames would be on that stack too. */
#define _XOPEN_SOURCE 600
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

#include "api.h"
#include "mldsa87.h"
#include "mldsa87_bus.h"
#include "mldsa87_registers.h"
#include "randombytes.h"

/* Every word of every secret. */
#define SECRET_BYTE 0xC7
#define SECRET_WORD 0xC7C7C7C7u

static uint8_t stack[16384], pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES],
    sig[CRYPTO_BYTES];
static uint32_t status;

int randombytes(uint8_t *out, size_t length)
{
    memset(out, SECRET_BYTE, length);
    return 0;
}

uint32_t mldsa87_bus_read(uintptr_t address)
{
    switch (address - MLDSA87_BASE) {
    case REG_ID:
        return CORE_ID;
    case REG_VERSION:
        return CORE_LEAST_VERSION;
    case REG_STATUS:
        return status;
    default:
        return address - MLDSA87_BASE >= BUFFER_SK ? SECRET_WORD : 1;
    }
}

void mldsa87_bus_write(uintptr_t address, uint32_t value)
{
    if (address == MLDSA87_BASE + REG_STATUS)
        status &= ~STATUS_DONE;
    else if (address == MLDSA87_BASE + REG_MSG_END)
        status = STATUS_DONE;
    else if (address != MLDSA87_BASE + REG_COMMAND)
        return;
    else if (value & COMMAND_EXPORT_SK)
        status = STATUS_DONE | STATUS_SK_READABLE;
    else
        status = value == COMMAND_ZEROISE ? STATUS_DONE : STATUS_BUSY | STATUS_MSG_READY;
}

static void require(bool condition)
{
    if (!condition)
        abort();
}

static void careless(void)
{
    volatile uint32_t copy[16] = {SECRET_WORD};
    (void)copy[0];
}

static void keypair(void)
{
    require(crypto_sign_keypair(pk, sk) == 0 && sk[sizeof sk - 1] == SECRET_BYTE);
}

static void signature(void)
{
    size_t length;
    require(crypto_sign_signature(sig, &length, pk, 5, sk) == 0);
}

/* Stops as soon after the secrets as a caller can. */
static void from_seed(void)
{
    mldsa87_device device = MLDSA87_DEVICE(MLDSA87_BASE);
    const mldsa87_message message = {.form = MLDSA87_PURE};
    require(mldsa87_sign_begin(&device, sk, MLDSA87_SEED_BYTES, &message, sk) == MLDSA87_OK);
}

static void in_place(void)
{
    mldsa87_device device = MLDSA87_DEVICE(MLDSA87_BASE);
    require(mldsa87_keygen(&device, pk, sk, sk) == MLDSA87_OK);
}

static bool stack_has_secret(void)
{
    const uint32_t secret = SECRET_WORD;

    for (size_t at = 0; at + sizeof secret <= sizeof stack; at++)
        if (memcmp(stack + at, &secret, sizeof secret) == 0)
            return true;
    return false;
}

static void check(const char *name, void (*function)(void))
{
    static ucontext_t caller, callee;

    memset(stack, 0, sizeof stack);
    require(getcontext(&callee) == 0);
    callee.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    callee.uc_link = &caller;
    makecontext(&callee, function, 0);
    require(swapcontext(&caller, &callee) == 0);
    printf("%s: %s\n", name, stack_has_secret() ? "found" : "clean");
}

int main(void)
{
    check("careless", careless);
    check("keypair", keypair);
    check("signature", signature);
    check("from seed", from_seed);
    check("in place", in_place);
    return 0;
}
