/* Runs a group under Valgrind, which reports a branch or an address that depends on a byte marked
 * undefined. Arguments: the sets. */
#include <valgrind/memcheck.h>

#define DECLASSIFY(bytes, length) (void)VALGRIND_MAKE_MEM_DEFINED(bytes, length)
#include "ds2/src/ds2.c"

#define SECRET(bytes, length) (void)VALGRIND_MAKE_MEM_UNDEFINED(bytes, length)
#define MUST_BE_PUBLIC(bytes, length) (void)VALGRIND_CHECK_MEM_IS_DEFINED(bytes, length)
#include "ds2_group.h"

/* Guards against a check that passes because the marks were lost on the way. */
static bool is_secret(const uint8_t *byte)
{
    uint8_t undefined = 0;
    return VALGRIND_GET_VBITS(byte, &undefined, 1) == 1 && undefined != 0;
}

int main(int argc, char **argv)
{
    static group g;
    for (int i = 1; i < argc; i++) {
        group_generate(&g, (unsigned)atoi(argv[i]));
        EXPECT(is_secret(g.share[0] + SHARE_XI));
        /* Until there has been a restart as well. */
        for (uint8_t signatures = 0; g.attempts == signatures; signatures++)
            group_respond(&g, &signatures, 1);

        EXPECT(ds2_sign_commit(g.member[0], g.share[0], drawn(0), 0) == DS2_OK);
        const session *open = &g.member[0]->held.sign.open;
        EXPECT(is_secret(open->y_seed) && is_secret(open->r_seed));
    }
    return 0;
}
