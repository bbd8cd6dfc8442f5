/* Usage: verifier_self_test ALGORITHM SETTING. It prints what dilithium_self_test_verifier returns
 * in a workspace of exact size, after it has refused the wrong arguments. */
#include <stdio.h>
#include <stdlib.h>

#include "dilithium.h"

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    const dilithium_algorithm algorithm = atoi(argv[1]);
    const size_t least = DILITHIUM_VERIFY_STORED_WORKSPACE_BYTES(algorithm, DILITHIUM_TINY);
    const size_t size = DILITHIUM_VERIFY_STORED_WORKSPACE_BYTES(algorithm, atoi(argv[2]));
    uint8_t *workspace = malloc(size);

    const int refuses =
        dilithium_self_test_verifier(algorithm, NULL, size) == DILITHIUM_ERROR_WORKSPACE &&
        dilithium_self_test_verifier(algorithm, workspace + 4, size) == DILITHIUM_ERROR_WORKSPACE &&
        dilithium_self_test_verifier(algorithm, workspace, least - 1) ==
            DILITHIUM_ERROR_WORKSPACE &&
        dilithium_self_test_verifier(DILITHIUM_ROUND3_2, workspace, size) ==
            DILITHIUM_ERROR_ALGORITHM;
    printf("%d\n", dilithium_self_test_verifier(algorithm, workspace, size));
    free(workspace);
    return !refuses;
}
