/* The portable Keccak on plain lanes, under other names, to stand beside the assembly. */
#define DILITHIUM_SMALL_CODE
#define KECCAKF1600_PORTABLE
#define KeccakF1600_StateXORBytes twin_StateXORBytes
#define KeccakF1600_StateExtractBytes twin_StateExtractBytes
#define KeccakF1600_StatePermute twin_StatePermute
#include "../../common/keccak/keccakf1600.c"

/* The tests stop the board here and call the routines themselves. */
int main(void)
{
    return 0;
}
