/* How a routine of the Keccak assembly begins and ends, for GNU as and Clang alike. */
#ifndef KECCAKF1600_FUNCTION_INC
#define KECCAKF1600_FUNCTION_INC

#ifdef __arm__
    .syntax unified
    .thumb
/* "Allocated, executable, execute-only", as a number because older assemblers have no letter for the
 * last. No macro shows -mpure-code, so no build has data among the code. */
#define KECCAKF1600_SECTION_FLAGS "0x20000006"
#else
#define KECCAKF1600_SECTION_FLAGS "ax"
#endif

/* Unwind information is for debuggers, and takes no flash. */
    .cfi_sections .debug_frame

.macro keccak_function name, section
    .ifb \section
    .section .text.\name, KECCAKF1600_SECTION_FLAGS, %progbits
    .else
    .section \section, KECCAKF1600_SECTION_FLAGS, %progbits
    .endif
    .balign 4
#ifdef KECCAKF1600_WEAK
    .weak \name
#else
    .global \name
#endif
    .type \name, %function
\name:
    .cfi_startproc
#ifdef __ARM_FEATURE_BTI_DEFAULT
    bti /* a linker's veneer comes here by an indirect branch */
#endif
.endm

.macro keccak_end name
    .cfi_endproc
    .size \name, . - \name
.endm

/* Describes a push of these registers, highest first, onto a frame of `before` bytes. */
.macro keccak_pushed before, registers:vararg
    .set .Lkeccak_frame, \before
    .irp register, \registers
    .set .Lkeccak_frame, .Lkeccak_frame + 4
    .cfi_offset \register, -.Lkeccak_frame
    .endr
    .cfi_def_cfa_offset .Lkeccak_frame
.endm

/* The permutation's section, if the user names one. */
#ifdef DILITHIUM_KECCAK_SECTION
#define KECCAKF1600_SECTION DILITHIUM_KECCAK_SECTION
#else
#define KECCAKF1600_SECTION
#endif

#endif
