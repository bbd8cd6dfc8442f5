/* Prints each size of workspace at which a plan changes. A plan has no byte to spare there.
 * Usage: plans ALGORITHM TABLE, where TABLE is as in any_workspace.c. */
#include <stdio.h>
#include <stdlib.h>

#include "dilithium/mldsa/signature_buffer.h"

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    const dilithium_algorithm algorithm = atoi(argv[1]);
    const parameters *p = parameters_of(algorithm);
    const bool is_public = strcmp(argv[2], "public") == 0;
    const unsigned tabled = is_public ? (unsigned)p->k * p->l : (unsigned)atoi(argv[2]);
    plan before[3], now[3];

    memset(before, 0, sizeof before);
    for (size_t size = 0; size <= DILITHIUM_SIGN_WORKSPACE_BYTES(algorithm, DILITHIUM_FAST);
         size += 8) {
        const size_t rest = size - DILITHIUM_COMMON_WORK_;
        memset(now, 0, sizeof now);
        if (size >= DILITHIUM_KEYGEN_WORKSPACE_BYTES(algorithm, DILITHIUM_TINY))
            plan_one_product(&now[0], p, rest - KEYGEN_SEEDS_BYTES);
        if (size >= DILITHIUM_SIGN_WORKSPACE_BYTES(algorithm, DILITHIUM_TINY))
            plan_signing(&now[1], p, rest - SIGN_SEEDS_BYTES, tabled, most_signature_slots(p));
        if (size >= DILITHIUM_VERIFY_WORKSPACE_BYTES(algorithm, DILITHIUM_TINY)) {
            plan_one_product(&now[2], p, rest - VERIFY_SEEDS_BYTES);
            if (is_public)
                extend_plan_for_table(&now[2], p, rest - VERIFY_SEEDS_BYTES);
        }
        if (memcmp(before, now, sizeof now) != 0)
            printf("%zu\n", size);
        memcpy(before, now, sizeof now);
    }
    return 0;
}
