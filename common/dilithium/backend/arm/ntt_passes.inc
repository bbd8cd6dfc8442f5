/* The whole transforms in Thumb-2, for a core that supplies their arithmetic. math/ntt_portable.h
 * gives the contracts and the ranges.
 *
 * Four coefficients and three roots with their ratios fill the registers. So a pass does two
 * layers, and keeps its end address on the stack. Loops hold only 32-bit instructions, which
 * keeps their loads word-aligned and so pipelined.
 *
 * A load straight after a store waits a cycle, and on some chips a store straight after a load is
 * free. So each block of four coefficients leaves its last result in `temp`, and that is stored
 * only after the next block's loads.
 *
 * The core defines these macros, and then calls `transforms`:
 *
 *   forward4, inverse4, scaled_inverse4  Finish a loaded block, and store all but its last result.
 *   derive_roots                         Sets the three roots from their ratios.
 *   load_scale                           Prepares for scaled_inverse4, from the table's first word.
 *   keep_roots, recall_roots             Save and restore `roots`, if a block overwrites it. */
#include "macros.inc"

    at      .req r0
    roots   .req r1
    xa      .req r2
    xb      .req r3
    xc      .req r4
    xd      .req r5
    ratio1  .req r6
    ratio2  .req r7
    ratio3  .req r8
    root1   .req r9
    root2   .req r10
    root3   .req r11
    ntt_q   .req r12
    temp    .req lr

/* Strides, offsets and steps are in coefficients. */
.macro load4 stride, offset
    ldr.w   xa, [at, #4 * \offset]
    ldr.w   xb, [at, #4 * (\offset + \stride)]
    ldr.w   xc, [at, #4 * (\offset + 2 * \stride)]
    ldr.w   xd, [at, #4 * (\offset + 3 * \stride)]
.endm

.macro store3 a, b, c, stride, offset
    str.w   \a, [at, #4 * \offset]
    str.w   \b, [at, #4 * (\offset + \stride)]
    str.w   \c, [at, #4 * (\offset + 2 * \stride)]
.endm

/* Loads the three ratios that lie so many threes after `roots`, or before it if that is negative. */
.macro load_ratios threes
    .irp    which, 1, 2, 3
    .if \threes < 0                         @ a negative offset is wide anyway, and Clang takes no .w
    ldr     ratio\which, [roots, #12 * \threes + 4 * (\which - 1)]
    .else
    ldr.w   ratio\which, [roots, #12 * \threes + 4 * (\which - 1)]
    .endif
    .endr
.endm

/* One pass over `span` coefficients, four blocks to a turn of its loop. Blocks start `gap` apart,
 * and a turn advances by `step`. In a turn, the first `threes` blocks each take new roots, in the
 * direction `way`. It leaves `at` as it was. */
.macro pass block, stride, span, gap, step, threes=0, way=1
    add.w   temp, at, #4 * \span
    str.w   temp, [sp]
1:  .irp    n, 0, 1, 2, 3
    .if \n < \threes
    recall_roots
    .endif
    load4   \stride, (\n * \gap)
    .if \n < \threes
    load_ratios (\way * \n + (\way - 1) / 2)
    .endif
    .if \n > 0
    str.w   temp, [at, #4 * ((\n - 1) * \gap + 3 * \stride)]
    .endif
    .if \n < \threes
    derive_roots
    .endif
    .if \n < 3
    \block  \stride, (\n * \gap), temp
    .else
    \block  \stride, (\n * \gap), xa
    .endif
    .endr
    .if \threes > 0
    recall_roots
    .endif
    ldr.w   temp, [sp]
    str.w   xa, [at, #4 * (3 * \gap + 3 * \stride)]
    add.w   at, at, #4 * \step
    .if \threes > 0 && \way > 0
    add.w   roots, roots, #12 * \threes
    keep_roots
    .elseif \threes > 0
    sub.w   roots, roots, #12 * \threes
    keep_roots
    .endif
    cmp.w   at, temp
    bne.w   1b
    sub.w   at, at, #4 * \span
.endm

/* The pushed r2 is the word that holds a loop's end, and the pushed r3 is the core's own. */
.macro enter
    push_all_with 2, r2, r3
    constant ntt_q, Q
.endm

.macro leave
    add     sp, #8
    .cfi_adjust_cfa_offset -8
    pop     {r4-r11, pc}
.endm

/* void top(int32_t poly[256], const int32_t *roots);
 * void quarter(int32_t quarter[64], const int32_t *roots);
 * void inverse(int32_t poly[256], const int32_t *roots_end); */
.macro transforms top, quarter, inverse
function \top
    enter
    ldm.w   roots, {ratio1, ratio2, ratio3}
    derive_roots
    pass    forward4, 64, 64, 1, 4
    leave
end_function \top

function \quarter
    enter
    ldm.w   roots!, {ratio1, ratio2, ratio3}
    keep_roots
    derive_roots
    pass    forward4, 16, 16, 1, 4
    pass    forward4, 4, 64, 1, 16, 1
    pass    forward4, 1, 64, 4, 16, 4
    leave
end_function \quarter

function \inverse
    push_all_with 3, r1, r2, r3             @ one more word, for the end of the polynomial
    constant ntt_q, Q
    keep_roots
    add.w   temp, at, #4 * 256
    str.w   temp, [sp, #8]
2:  pass    inverse4, 1, 64, 4, 16, 4, -1
    pass    inverse4, 4, 64, 1, 16, 1, -1
    ldmdb   roots!, {ratio1, ratio2, ratio3}
    keep_roots
    derive_roots
    pass    inverse4, 16, 16, 1, 4
    ldr.w   temp, [sp, #8]
    add.w   at, at, #4 * 64
    cmp.w   at, temp
    bne.w   2b
    sub.w   at, at, #4 * 256

    recall_roots
    ldrd    ratio2, ratio3, [roots, #-8]
    ldr     ratio1, [roots, #-16]
    load_scale
    derive_roots
    pass    scaled_inverse4, 64, 64, 1, 4
    add     sp, #12
    .cfi_adjust_cfa_offset -12
    pop     {r4-r11, pc}
end_function \inverse
.endm
