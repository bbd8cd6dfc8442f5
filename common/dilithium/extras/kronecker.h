/* c s by Kronecker substitution: one multiplication of big integers, which a public-key
 * coprocessor can take over.
 *
 * With X = 2^b and 2^(b-1) > beta, that is b = 8 for eta = 2 and b = 9 for eta = 4, the ring
 * becomes the integers modulo F = 2^(256 b) + 1, and the product's digits are its coefficients. */
#ifndef DILITHIUM_EXTRAS_KRONECKER_H
#define DILITHIUM_EXTRAS_KRONECKER_H

#include "../math/field.h"
#include "../math/packing.h"
#include "../mldsa/sampling.h"

/* With the narrow multiplier, an unrolled loop would spill secrets below the reach of the stack's
 * wipe. */
#define UNROLLS_BIGINT (BUILT_FOR_SPEED && !BACKEND_NARROW_MULTIPLY)

/* Sets the 64 bits *high:*low to a b + *low + *high, which cannot overflow. */
ALWAYS_INLINE void multiply_add(uint32_t *low, uint32_t *high, uint32_t a, uint32_t b)
{
#ifdef BACKEND_MULTIPLY_ADD
    BACKEND_MULTIPLY_ADD(low, high, a, b);
#else
    uint64_t sum = multiply_words(a, b) + *low + *high;
    *low = (uint32_t)sum;
    *high = (uint32_t)(sum >> 32);
#endif
}

/* product[0 .. 2 words) = a[0 .. words) * b[0 .. words), least significant word first; words is
 * 65 or 73, and nothing overlaps. b is secret: the time must not depend on it, and nothing of it
 * may stay behind. Returns 0 on success. Define DILITHIUM_EXTERNAL_BIGINT to supply your own. */
#ifdef DILITHIUM_EXTERNAL_BIGINT
int dilithium_bigint_multiply(uint32_t *product, const uint32_t *a, const uint32_t *b,
                              size_t words);
#else
NEVER_INLINE int dilithium_bigint_multiply(uint32_t *product, const uint32_t *a, const uint32_t *b,
                                           size_t words)
{
    clear_words(product, (words + 1) * sizeof *product); /* It takes less stack than memset. */
    DO_NOT_UNROLL
    for (size_t i = 0; i < words; i++, product++) {
        uint32_t carry = 0, digit = a[i];
        size_t j = 0;
        DO_NOT_UNROLL
        for (size_t unrolled = UNROLLS_BIGINT ? words / 8 * 8 : 0; j != unrolled; j += 8) {
            UNROLL_8_TIMES
            for (size_t k = 0; k < 8; k++)
                multiply_add(product + j + k, &carry, digit, b[j + k]);
        }
        DO_NOT_UNROLL
        for (; j != words; j++)
            multiply_add(product + j, &carry, digit, b[j]);
        product[words] = carry;
    }
    return 0;
}
#endif

/* Writes the integer x(2^bits) + F, which is positive whatever the signs, as 8 bits + 1 words. */
NEVER_INLINE void kronecker_evaluate(uint32_t *out, const int8_t x[N], unsigned bits)
{
    int32_t carry = 1;
    uint32_t word = 0;
    unsigned filled = 0;
    DO_NOT_UNROLL
    for (const int8_t *end = x + N; x != end; x++) {
        carry += *x;
        uint32_t digit = (uint32_t)carry & ((1u << bits) - 1);
        carry >>= bits;
        word |= digit << filled;
        filled = (filled + bits) % 32;
        if (filled < bits) {
            *out++ = word;
            word = digit >> (bits - filled);
        }
    }
    *out = (uint32_t)(1 + carry);
}

/* The operands and their product take op->poly and the 256 bytes of op->xof that follow it. */
enum { KRONECKER_WORDS = N + QUARTER };
STATIC_ASSERT(xof_follows_poly, offsetof(operation, xof) == offsetof(operation, poly) + POLY_BYTES);

/* Writes c s to op->poly. Until then, those bytes hold
 *
 *   | c 292 | s 292 | unused | their product 584 | */
NEVER_INLINE void multiply_c_s_kronecker(operation *op, const challenge *c, const uint8_t *packed)
{
    const parameters *p = parameters_in(op);
    uint32_t *scratch = (uint32_t *)(void *)((uint8_t *)op + offsetof(operation, poly));
    unsigned bits = p->eta == 2 ? 8 : 9, words = 8 * bits;
    uint32_t *a = scratch, *b = a + words + 1,
             *product = scratch + KRONECKER_WORDS - 2 * (words + 1);
    int32_t *poly = op->poly;
    int8_t *dense = (int8_t *)(poly + N) - N;

    MEMORY_BARRIER(op);
    bit_unpack(p, ENCODING_S, poly, packed, N);
    DO_NOT_UNROLL
    for (unsigned i = N; i-- > 0;)
        dense[i] = (int8_t)poly[i];
    kronecker_evaluate(b, dense, bits);
    memset(dense, 0, N);
    DO_NOT_UNROLL
    for (unsigned term = 0; term < p->tau; term++)
        dense[exponent_of_term(c, term) % N] = exponent_of_term(c, term) < N ? 1 : -1;
    kronecker_evaluate(a, dense, bits);
    if (dilithium_bigint_multiply(product, a, b, words + 1) != 0)
        fail(&op->status, DILITHIUM_ERROR_ENGINE);

    /* Cut the product into parts of 256 b bits. Since 2^(256 b) = -1 modulo F, it is the low part
     * minus the middle part plus the top part, and a borrow out of that difference counts as +1.
     * The top part and the borrow are a few units, and go to the lowest coefficient at the end. */
    uint32_t borrow = 0;
    int32_t units = (int32_t)(product[2 * words] & 3);
    DO_NOT_UNROLL
    for (unsigned i = 0; i < words; i++) {
        uint64_t difference = (uint64_t)product[i] - product[words + i] - borrow;
        borrow = (uint32_t)(difference >> 63);
        store_le((uint8_t *)(product + i), (uint32_t)difference, 4);
    }
    uint8_t *digits = (uint8_t *)(poly + N) - 4 * words;
    memmove(digits, product, 4 * words);
    unpack_fields(poly, digits, N, bits, 0, 0, false);
    int32_t carry = 0, half = 1 << (bits - 1);
    /* poly holds the negatives of the digits, which lie in [0, 2^b). Make them signed digits. */
    DO_NOT_UNROLL
    for (unsigned i = 0; i < N; i++) {
        carry += half - poly[i];
        poly[i] = (carry & (2 * half - 1)) - half;
        carry >>= bits;
    }
    poly[0] += units + (int32_t)borrow - carry;
}

#endif
