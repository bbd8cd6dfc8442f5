/* The words in which the contracts are written. They are macros for ACSL, Frama-C's language. */
#ifndef PROOFS_VOCABULARY_H
#define PROOFS_VOCABULARY_H

/* clang-format off */

/* ---- Memory. Each of these is about the first `count` elements at a pointer. ---- */

#define SPAN(pointer, count) ((pointer) + (0 .. (count) - 1))
#define ALL(pointer, count) (pointer)[0 .. (count) - 1]
#define BYTES(pointer) ((uint8_t *)(pointer))
#define WORDS(pointer) ((any_word *)(pointer))

#define WRITABLE(pointer, count) \valid(SPAN(pointer, count))
#define WRITTEN(pointer, count) \initialized(SPAN(pointer, count))
#define READABLE(pointer, count) (\valid_read(SPAN(pointer, count)) && WRITTEN(pointer, count))
#define UPDATABLE(pointer, count) (WRITABLE(pointer, count) && WRITTEN(pointer, count))
#define APART(a, a_count, b, b_count) \separated(SPAN(a, a_count), SPAN(b, b_count))

#define IS_BOOL(x) ((x) == 0 || (x) == 1)
#define BETWEEN(pointer, count, low, high) \
    (WRITTEN(pointer, count) && \subset(ALL(pointer, count), ((low) .. (high))))
#define AT_MOST(pointer, count, bound) \
    (\valid_read(SPAN(pointer, count)) && BETWEEN(pointer, count, -(bound), bound))

/* ---- The parts of an operation, and of a challenge. ---- */

#define SHAKE_OF(op) (&op->xof.stream.state.shake)
#define XOF_OF(op) (&op->xof.quarter[0])
#define POLY_OF(op) (&op->poly[0])
#define IS_AN_OPERATION(op) \
    (\valid(op) && \initialized(&op->status) && \initialized(&op->p) && IS_A_SET(op->p))
#define IS_A_CHALLENGE(c) READABLE(BYTES(c), sizeof(challenge)) /* It may hold any bytes. */

/* ---- A SHAKE state whose input has ended. ---- */

#define STATE_BYTES(s) ALL(BYTES(s), sizeof(shake_state))
#define IS_SQUEEZING(s, its_rate)                                                           \
    (UPDATABLE(BYTES(s), sizeof(shake_state)) && (s)->rate == its_rate && (s)->failed == 0 && \
     (s)->used <= its_rate)

/* ---- Parameters. cases.h fills in `sets`. ---- */

#define IS_A_SET(p) \
    (p == sets[0] || p == sets[1] || p == sets[2] || p == sets[3] || p == sets[4] || p == sets[5])
#define HINT_BYTES_OF(p) (p->omega + p->k)
#define BITS_OF(p, as) \
    (as == ENCODING_S ? p->eta_bits : as == ENCODING_Z ? p->z_bits : \
     as == ENCODING_T0 ? D : T1_BITS)

/* ---- Bounds on the size of a coefficient. They serve both multipliers. Some are wider than those
 * of the library's comments, because intervals forget how values depend on each other. They are
 * enough to exclude overflow. ---- */

#define UNPACKED_BOUND(as) \
    (as == ENCODING_S ? 15 : as == ENCODING_Z ? 1 << 19 : as == ENCODING_T0 ? 1 << 12 : Q - 1)
#define TRANSFORM_BOUND (16 * Q)
#define TRANSFORM_OF_C_BOUND (47 * Q) /* It holds even if all the terms of c had one position. */
#define INVERSE_BOUND (Q / 100 * 76)
#define CAN_BE_DECOMPOSED(p, w) AT_MOST(w, N, Q - p->gamma2 - 1)
#define IS_24_BITS(pointer, count) BETWEEN(pointer, count, -(1 << 23), (1 << 23) - 1)

/* ---- This claim means the same in both spellings, of which each prover can use one. ---- */

#ifdef FOR_WP
#define BYTES_WRITTEN(pointer, count)                                  \
    (\forall uint8_t *byte; \base_addr(byte) == \base_addr(pointer) && \
                            0 <= byte - (pointer) < (count) ==> \initialized(byte))
#else
#define BYTES_WRITTEN WRITTEN
#endif

/* ---- For clear_words: all from `memory` up to a pointer is zero. ---- */

#define EACH_WORD_BEFORE(next, claim)                                  \
    (\forall any_word *each; \base_addr(each) == \base_addr(next) && \
                             WORDS(memory) <= each < next ==> claim)
#define CLEARED_UP_TO(next) \
    (EACH_WORD_BEFORE(next, \initialized(each)) && EACH_WORD_BEFORE(next, *each == 0))

/* clang-format on */

#endif
