/* x86 and AArch64, which have no kernels. ../backend.h says what each of these names means.
 *
 * Their register files vary with the flags and the operating system, so the compiler writes the
 * wipe. GCC can do that from version 11, and Clang from 15; with an older one there is none. */
#ifndef DILITHIUM_BACKEND_HOST_BACKEND_H
#define DILITHIUM_BACKEND_HOST_BACKEND_H

#if !defined(__ASSEMBLER__) && defined(__GNUC__) && defined(__has_attribute)
#if __has_attribute(zero_call_used_regs)
#include "../../base/compiler.h"

#if __has_attribute(noipa) /* GCC's callers must not conclude that the registers survive. */
__attribute__((noipa))
#endif
__attribute__((zero_call_used_regs("all"))) NEVER_INLINE void
host_wipe_registers(void)
{
    __asm__ volatile(""); /* This keeps the call from being dropped as one without effect. */
}
#define BACKEND_WIPE_REGISTERS host_wipe_registers
#endif
#endif

#endif
