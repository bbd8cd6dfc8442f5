/* The marks of base/compiler.h, on statements and on functions, give the compiler hints and emit no
 * instruction. Frama-C cannot know that of inline assembly, and does not read GCC's pragmas and
 * attributes. So they are defined here as that file defines them for a compiler without GNU C.
 * ALIGNED_TO_8 stays: Frama-C reads it, and the structs of the workspace need it. */
#ifndef PROOFS_WITHOUT_MARKS_H
#define PROOFS_WITHOUT_MARKS_H

#include "dilithium/base/compiler.h"

#undef HIDE_VALUE
#undef DO_NOT_HOIST
#undef SCHEDULING_BARRIER
#undef MEMORY_BARRIER
#undef UNROLL_8_TIMES
#undef UNROLL_TWICE
#undef DO_NOT_UNROLL
#undef NEVER_INLINE
#undef ALWAYS_INLINE
#undef INLINE_FOR_SPEED
#undef MUST_CHECK
#undef WEAK
#define HIDE_VALUE(x) ((void)0)
#define DO_NOT_HOIST(x) ((void)0)
#define SCHEDULING_BARRIER() ((void)0)
#define MEMORY_BARRIER(pointer) ((void)0)
#define UNROLL_8_TIMES
#define UNROLL_TWICE
#define DO_NOT_UNROLL
#define NEVER_INLINE static
#define ALWAYS_INLINE static inline
#define INLINE_FOR_SPEED static inline
#define MUST_CHECK
#define WEAK

#endif
