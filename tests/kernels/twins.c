/* Gives the kernels symbols that a test can call: compiled once with the assembly, and once, as
 * TWIN, without. */
#include "dilithium/math/add_windows.h"
#include "dilithium/math/multiply_accumulate.h"
#include "dilithium/math/ntt.h"

#ifdef TWIN
#define NAME(routine) twin_##routine
#else
#define NAME(routine) assembly_##routine
#ifndef BACKEND_MULTIPLY_ACCUMULATE
#error "backend.h picked no assembly for this core"
#endif

const int32_t *const roots = ntt_roots;

void whole_ntt(int32_t *poly)
{
    ntt(poly);
}

void whole_inverse_ntt(int32_t *poly)
{
    inverse_ntt(poly);
}

void public_ntt(int32_t *poly)
{
    ntt_of_public(poly);
}

void public_inverse_ntt(int32_t *poly)
{
    inverse_ntt_of_public(poly);
}

unsigned public_mac(uint32_t *sum, const uint8_t *a, const int32_t *v, unsigned count)
{
    return multiply_accumulate_public(sum, a, v, count);
}

int main(void)
{
    return 0;
}
#endif

void NAME(ntt_top)(int32_t *poly, const int32_t *at)
{
    ntt_top_kernel(poly, at);
}

void NAME(ntt_quarter)(int32_t *quarter, const int32_t *at)
{
    ntt_quarter_kernel(quarter, at);
}

void NAME(inverse_ntt)(int32_t *poly, const int32_t *end)
{
    inverse_ntt_kernel(poly, end);
}

unsigned NAME(mac)(uint32_t *sum, const uint8_t *a, const int32_t *v, unsigned count)
{
    return multiply_accumulate(sum, a, v, count);
}

/* The windows lie in one table, and overlap. */
void NAME(add_windows)(uint32_t *sums, const uint32_t *table, unsigned count)
{
    const uint32_t *const windows[MAX_WINDOWS] = {table + 3, table, table + 64, table + 17};
    add_windows(sums, windows, count);
}
