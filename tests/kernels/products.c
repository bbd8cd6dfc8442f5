/* Every way to multiply by the challenge, with the level chosen at run time. */
#include "dilithium/mldsa/products.h"

#include "dilithium/extras/kronecker.h"
#include "dilithium/extras/small_ntt.h"

static const dilithium_algorithm levels[] = {DILITHIUM_ML_DSA_44, DILITHIUM_ML_DSA_65,
                                             DILITHIUM_ML_DSA_87};

enum { T0_BY_NTT = DILITHIUM_KRONECKER + 1, MINUS_T1_SPARSE };

typedef struct {
    operation op;
    poly24 scratch;
} memory;

const uint32_t memory_bytes = sizeof(memory), product_offset = offsetof(memory, op.poly);

/* Leaves the product in m->op.poly, and returns whether it failed. */
int multiply(unsigned level, int way, memory *m, const challenge *c, const uint8_t *packed)
{
    operation *op = &m->op;
    const parameters *p = op->p = parameters_of(levels[level]);
    op->status = DILITHIUM_OK;
    if (way == DILITHIUM_SPARSE) {
        multiply_c_s(op, c, packed);
    } else if (way == DILITHIUM_SMALL_NTT) {
        multiply_c_s_small_ntt(p, op->poly, c, packed);
    } else if (way == DILITHIUM_KRONECKER) {
        multiply_c_s_kronecker(op, c, packed);
    } else if (way == T0_BY_NTT) {
        bit_unpack(p, ENCODING_T0, op->poly, packed, N);
        multiply_c_t0(op, op->poly, c, NULL);
    } else {
        memset(op->poly, 0, sizeof op->poly);
        subtract_c_t1_sparse(op->poly, &m->scratch, c, packed);
    }
    return op->status != DILITHIUM_OK;
}

#ifdef __arm__
int main(void)
{
    return 0;
}
#else
#include <stdio.h>
#include <stdlib.h>

/* A buffer of the exact size, so that the sanitiser sees any access beyond it. */
static void *receive(size_t length)
{
    void *data = malloc(length);
    if (!data || fread(data, 1, length, stdin) != length)
        exit(1);
    return data;
}

/* Answers each | level | way | c | packed | with the product. */
int main(void)
{
    for (int level; (level = getchar()) != EOF;) {
        const parameters *p = parameters_of(levels[level]);
        int way = getchar();
        unsigned bits = way == T0_BY_NTT ? D : way == MINUS_T1_SPARSE ? T1_BITS : eta_bits(p);
        challenge *c = receive(sizeof *c);
        uint8_t *packed = receive(PACKED_BYTES(bits));
        memory *m = malloc(sizeof *m);
        memset(m, 0xA5, sizeof *m);
        if (multiply((unsigned)level, way, m, c, packed))
            return 1;
        fwrite(m->op.poly, sizeof(int32_t), N, stdout);
        free(m), free(packed), free(c);
    }
    return 0;
}
#endif
