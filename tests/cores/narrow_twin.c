/* The twin of RV32's multiply-accumulate, which gives the narrow multiplier's words. */
#define DILITHIUM_NARROW_MULTIPLY
#include "dilithium/math/multiply_accumulate.h"

unsigned twin_mac(uint32_t *sum, const uint8_t *a, const int32_t *v, unsigned count)
{
    return portable_multiply_accumulate(sum, a, v, count);
}
