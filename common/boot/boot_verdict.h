/* How a boot loader decides, so that no one skipped instruction starts a bad image. docs/boot.md
 * says how that is tested, and what the test leaves out.
 *
 * Hardening the last comparison is not enough, because a skip can also drop a piece from the hash
 * or pass a malformed signature. So the whole check runs twice, from the first read of the flash
 * on. A skip spoils one run, and the other refuses. */
#ifndef BOOT_VERDICT_H
#define BOOT_VERDICT_H

#include "dilithium.h"

/* They are volatile so that the compiler keeps every store and test, though it can prove some of
 * them needless. */
typedef struct {
    volatile dilithium_status first, second;
} boot_verdict;

/* Declares the function that checks an image. If it were inlined, its two runs could share a value
 * that one instruction computes. For the same reason it must keep nothing from run to run. */
#define BOOT_CHECK __attribute__((noinline)) static dilithium_status

/* Takes two calls of that function. Without a fault, a bad image leaves both statuses bad, so a
 * skip after the calls must get past two tests. */
#define BOOT_CHECK_TWICE(verdict, first_call, second_call) \
    do {                                                   \
        (verdict)->first = DILITHIUM_ERROR_SIGNATURE;      \
        (verdict)->second = DILITHIUM_ERROR_SIGNATURE;     \
        (verdict)->first = (first_call);                   \
        if ((verdict)->first == DILITHIUM_OK)              \
            (verdict)->second = (second_call);             \
    } while (0)

/* A skipped return runs on into the next function, which therefore must not be one that accepts. */
#define BOOT_INLINE __attribute__((always_inline)) static inline

BOOT_INLINE int boot_is_allowed(const boot_verdict *verdict)
{
    return verdict->first == DILITHIUM_OK && verdict->second == DILITHIUM_OK;
}

/* Returns `value` after a good verdict, and otherwise sets its top 28 bits, as every error has them
 * set. The code that accepts passes its result through this, because the compiler may have placed
 * it where a skipped branch falls into it. */
BOOT_INLINE uint32_t boot_spoil_unless_allowed(const boot_verdict *verdict, uint32_t value)
{
    value |= (uint32_t)verdict->first;
    return value | (uint32_t)verdict->second;
}

#if defined(__arm__)
/* Starts a Cortex-M image, which begins with its stack pointer and its entry point. It returns only
 * if the verdict is bad. A spoiled entry point lies where the core cannot execute. */
BOOT_INLINE void boot_start_if_allowed(const boot_verdict *verdict, const uint32_t *image)
{
    if (boot_is_allowed(verdict)) {
        const uint32_t entry = boot_spoil_unless_allowed(verdict, image[1]);
        __asm__ volatile("msr msp, %0\n bx %1" : : "r"(image[0]), "r"(entry));
    }
}
#endif

#endif
