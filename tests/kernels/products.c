/* Every way to multiply by the challenge, with the level chosen at run time. */
#include "dilithium/mldsa/products.h"

static const dilithium_algorithm levels[] = {DILITHIUM_ML_DSA_44, DILITHIUM_ML_DSA_65,
                                             DILITHIUM_ML_DSA_87};

enum { T0_SCHOOLBOOK = DILITHIUM_KRONECKER + 1, T0_NTT };

const uint32_t workspace_bytes = DILITHIUM_COMMON_WORK_;

/* The product ends up in the last 1,024 bytes of the workspace. Returns whether it failed. */
int multiply(unsigned level, int way, workspace *ws, const uint8_t *c, const uint8_t *packed)
{
    reset_workspace(ws);
    if (way < T0_SCHOOLBOOK)
        multiply_c_s_by_method(way, parameters_of(levels[level]), ws, c, packed);
    else
        multiply_c_t0_into_poly(way == T0_NTT, parameters_of(levels[level]), ws, c, packed);
    return ws->error != DILITHIUM_OK;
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
static uint8_t *receive(size_t length)
{
    uint8_t *data = malloc(length);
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
        uint8_t *c = receive(1u + p->tau);
        uint8_t *packed = receive(PACKED_BYTES(way < T0_SCHOOLBOOK ? eta_bits(p) : D));
        workspace *ws = malloc(workspace_bytes);
        memset(ws, 0xA5, workspace_bytes);
        if (multiply((unsigned)level, way, ws, c, packed))
            return 1;
        fwrite(ws_poly(ws), sizeof(int32_t), N, stdout);
        free(ws), free(packed), free(c);
    }
    return 0;
}
#endif
