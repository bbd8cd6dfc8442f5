/* What the library asks of the compiler: inlining, unrolling, and barriers against its optimiser.
 * The marks here are hints. Without GNU C the hints vanish, and the results stay the same. */
#ifndef DILITHIUM_BASE_COMPILER_H
#define DILITHIUM_BASE_COMPILER_H

#include <limits.h>

/* Lengths, shifts and products of coefficients are computed in int and unsigned. A static analyser
 * that skips <limits.h> has no UINT_MAX. */
#if defined(UINT_MAX) && UINT_MAX < 0xFFFFFFFF
#error "This library needs an int of at least 32 bits: build it for a 32-bit or 64-bit processor"
#endif

/* These are all the headers that are not ours, but for pqm4's randombytes.h. own_names.h must
 * follow the last of them. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#ifdef DILITHIUM_DEBUG
#include <assert.h>
#endif
#ifdef PROFILE_HASHING
#include "hal.h"
#endif

#include "own_names.h"

/* The library is one translation unit, and every function with one of these marks is static. A
 * build may use only some of them. Stack depth and code size have limits, so the source and not the
 * optimiser decides what is inlined:
 *
 *   NEVER_INLINE      The function exists once, and has a stack frame of its own.
 *   ALWAYS_INLINE     It is always part of its caller, where its constant arguments fold.
 *   INLINE_FOR_SPEED  It is always inlined in a build for speed; otherwise the compiler chooses.
 *
 * These three emit no instruction:
 *
 *   HIDE_VALUE(x)      The compiler forgets what it knows about x, such as its range.
 *   DO_NOT_HOIST(x)    The same, and what is computed from x afterwards stays where it is written.
 *   MEMORY_BARRIER(p)  No access to memory moves across this point, and none before it is dead. */
#if defined(__GNUC__)
#if defined(__clang__)
#define NEVER_INLINE static __attribute__((noinline, unused))
#else
#define NEVER_INLINE static __attribute__((noinline, noclone, unused))
#endif
#define ALWAYS_INLINE static inline __attribute__((always_inline, unused))
#define MUST_CHECK __attribute__((warn_unused_result))
#define WEAK __attribute__((weak))
#define ALIGNED_TO_8 __attribute__((aligned(8)))
#define HIDE_VALUE(x) __asm__("" : "+r"(x))
#define DO_NOT_HOIST(x) __asm__ volatile("" : "+r"(x))
#define MEMORY_BARRIER(pointer) __asm__ volatile("" : : "r"(pointer) : "memory")
#else
#define NEVER_INLINE static
#define ALWAYS_INLINE static inline
#define MUST_CHECK
#define WEAK
#define ALIGNED_TO_8
#define HIDE_VALUE(x) ((void)0)
#define DO_NOT_HOIST(x) ((void)0)
#define MEMORY_BARRIER(pointer) ((void)0)
#endif

/* A build for speed is one at -O1, -O2 or -O3, without DILITHIUM_SMALL_CODE. Any other keeps every
 * loop, and leaves out the faster forms of loops that BUILT_FOR_SPEED guards. */
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__) && \
    !defined(DILITHIUM_SMALL_CODE)
#define BUILT_FOR_SPEED 1
#define INLINE_FOR_SPEED ALWAYS_INLINE
#define UNROLL_8_TIMES _Pragma("GCC unroll 8")
#define UNROLL_TWICE _Pragma("GCC unroll 2")
#define DO_NOT_UNROLL _Pragma("GCC unroll 1")
#else
#define BUILT_FOR_SPEED 0
#define INLINE_FOR_SPEED static inline
#define UNROLL_8_TIMES
#define UNROLL_TWICE
#define DO_NOT_UNROLL
#endif

ALWAYS_INLINE unsigned smaller(unsigned a, unsigned b)
{
    return a < b ? a : b;
}

/* Reads a byte that bounds a loop, and that others might change. A compiler may repeat a plain
 * read, after the test of its value. */
ALWAYS_INLINE unsigned read_once(const uint8_t *byte)
{
    return *(const volatile uint8_t *)byte;
}

/* This is the one place where a pointer becomes a number, to test its alignment or to compare it
 * with a pointer into another object. No number ever becomes a pointer. */
ALWAYS_INLINE uintptr_t address_of(const void *pointer)
{
    return (uintptr_t)pointer;
}

#endif
