/* Takes the place of roundtrip.c. Returns 0 if key generation leaves nothing in Helium's registers.
 * They are filled first, so the result does not depend on what this compiler vectorises. */
#include "dilithium.h"

#define ALGORITHM DILITHIUM_ML_DSA_44

static uint64_t work[DILITHIUM_KEYGEN_WORKSPACE_BYTES(ALGORITHM, DILITHIUM_LOWMEM) / 8];
static uint8_t pk[DILITHIUM_PUBLIC_KEY_BYTES(ALGORITHM)], sk[DILITHIUM_SECRET_KEY_BYTES(ALGORITHM)];
static uint8_t seed[DILITHIUM_SEED_BYTES];
static uint32_t q0_to_q3[16];

int roundtrip(void)
{
    uint32_t predicate, status;
    __asm__ volatile(".irp n, 0, 1, 2, 3\n vdup.32 q\\n, %0\n .endr\n"
                     "vmsr P0, %0\n vmsr FPSCR_nzcvqc, %0"
                     :
                     : "r"(0xFFFFFFFF)
                     : "d0", "d1", "d2", "d3", "d4", "d5", "d6", "d7", "memory");
    if (dilithium_keygen(ALGORITHM, pk, sizeof pk, sk, sizeof sk, seed, work, sizeof work))
        return 1;
    __asm__ volatile("vstm %2, {d0-d7}\n vmrs %0, VPR\n vmrs %1, FPSCR"
                     : "=&r"(predicate), "=&r"(status)
                     : "r"(q0_to_q3)
                     : "memory");
    for (unsigned i = 0; i < 16; i++)
        if (q0_to_q3[i])
            return 2;
    return predicate ? 3 : status >> 27 ? 4 : 0;
}
