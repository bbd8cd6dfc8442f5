/* The back end: everything that depends on the processor. Nothing outside this folder asks which
 * core it is built for. C and the assembler both read this file.
 *
 * A back end is one folder. Its backend.h declares what it provides, from the list below, and the
 * portable C serves for the rest. docs/porting.md says how to add one.
 *
 * Facts, each 0 or 1:
 *
 *   BACKEND_NARROW_MULTIPLY      No 32x32->64 multiply may see a secret, because its time varies.
 *   BACKEND_UNALIGNED_WORDS      A little-endian word can be stored at any address.
 *   BACKEND_HAS_KERNELS          DILITHIUM_ASSEMBLY has an effect, if only on Keccak.
 *   BACKEND_HAS_PUBLIC_KERNELS   There are also quicker kernels that are not constant-time.
 *
 * Single instructions, as inline functions:
 *
 *   BACKEND_WIPE_REGISTERS()           Zeroes every register that a function need not preserve.
 *   BACKEND_ALIGN_LOADS()              Comes before a run of loads in a hot loop, to pipeline them.
 *   BACKEND_MULTIPLY_HIGH(a, b)        Returns a b / 2^32, rounded to the nearest.
 *   BACKEND_MULTIPLY_ADD(lo, hi, a, b) Sets *hi:*lo to a b + *lo + *hi, all unsigned.
 *   BACKEND_MULTIPLY_ADD_SIGNED(sum, a, b)  Returns sum + a b, in 64 bits.
 *
 * Kernels in assembly, used only with DILITHIUM_ASSEMBLY. Each has a twin in portable C, which
 * states its contract, and must give the very same words as that twin does with one of the two
 * multipliers. The twins are smaller, so DILITHIUM_SMALL_CODE takes them for the arithmetic:
 *
 *   BACKEND_ADD_WINDOWS                                      math/add_windows.h
 *   BACKEND_MULTIPLY_ACCUMULATE                              math/multiply_accumulate.h
 *   BACKEND_NTT_LAYER, BACKEND_INVERSE_NTT_LAYER             math/ntt_layer.h
 *   BACKEND_NTT_TOP, BACKEND_NTT_QUARTER, BACKEND_INVERSE_NTT  math/ntt_portable.h
 *   BACKEND_AES_KERNEL(name), for all three of them          extras/aes/kernels.h
 *
 * A core with few registers replaces single layers of the transforms. One with enough registers to
 * merge layers replaces the transforms whole.
 *
 * With BACKEND_HAS_PUBLIC_KERNELS there are four more, for public data alone. They keep their
 * twins' bounds, and their results need only be congruent: BACKEND_PUBLIC_MULTIPLY_ACCUMULATE,
 * BACKEND_PUBLIC_NTT_TOP, BACKEND_PUBLIC_NTT_QUARTER and BACKEND_PUBLIC_INVERSE_NTT. */
#ifndef DILITHIUM_BACKEND_BACKEND_H
#define DILITHIUM_BACKEND_BACKEND_H

#include "../base/symbols.h"
#ifdef __ASSEMBLER__
#include "../base/own_names.h"
#else
#include "../base/compiler.h"
#endif

#if defined(__arm__) && defined(__ARM_FEATURE_DSP) && !defined(DILITHIUM_NARROW_MULTIPLY)
#include "armv7em/backend.h"
#elif defined(__arm__) && defined(__thumb2__)
#include "armv7m/backend.h"
#elif defined(__arm__)
#include "armv6m/backend.h"
#elif defined(__riscv)
#include "riscv/backend.h"
#elif defined(__x86_64__) || defined(__i386__) || defined(__aarch64__)
#include "host/backend.h"
#endif

/* What holds where no back end has spoken. A user defines DILITHIUM_NARROW_MULTIPLY for a core of
 * that kind whose long multiply is not constant-time. */
#ifndef BACKEND_NARROW_MULTIPLY
#ifdef DILITHIUM_NARROW_MULTIPLY
#define BACKEND_NARROW_MULTIPLY 1
#else
#define BACKEND_NARROW_MULTIPLY 0
#endif
#endif
#ifndef BACKEND_UNALIGNED_WORDS
#define BACKEND_UNALIGNED_WORDS 0
#endif
#ifndef BACKEND_HAS_KERNELS
#define BACKEND_HAS_KERNELS 0
#endif
#ifndef BACKEND_HAS_PUBLIC_KERNELS
#define BACKEND_HAS_PUBLIC_KERNELS 0
#endif
#ifndef BACKEND_ALIGN_LOADS
#define BACKEND_ALIGN_LOADS() ((void)0)
#endif
#ifndef BACKEND_WIPE_REGISTERS
#define BACKEND_WIPE_REGISTERS() ((void)0)
#endif

#endif
