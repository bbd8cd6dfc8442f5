/* The self-tests, with buffers of exact size. Usage: self_tests WHAT ALGORITHM SETTING.
 * `status` prints what dilithium_self_test returns; the others are promises. */
#include "check.h"

static dilithium_algorithm algorithm;
static int setting;

static buffer for_known_answers(void)
{
    return filled(DILITHIUM_SELF_TEST_WORKSPACE_BYTES_FOR(algorithm, setting));
}

static void status(void)
{
    buffer workspace = for_known_answers();
    printf("%d\n", dilithium_self_test(algorithm, ALL(workspace)));
    CHECK(is_wiped_as_far_as_used(workspace));
}

static void arguments(void)
{
    buffer workspace = filled(DILITHIUM_SELF_TEST_WORKSPACE_BYTES(algorithm));
    buffer odd = at_offset(workspace, 4);
    fixture f = fixture_of(algorithm, setting);
    CHECK(dilithium_self_test(algorithm, NULL, workspace.size) == DILITHIUM_ERROR_WORKSPACE);
    CHECK(dilithium_self_test(algorithm, ALL(odd)) == DILITHIUM_ERROR_WORKSPACE);
    CHECK(dilithium_self_test(algorithm, ALL(workspace) - 1) == DILITHIUM_ERROR_WORKSPACE);
    CHECK(dilithium_self_test(DILITHIUM_ROUND3_2, ALL(workspace)) == DILITHIUM_ERROR_ALGORITHM);
    CHECK(dilithium_self_test(0, ALL(workspace)) == DILITHIUM_ERROR_ALGORITHM);

    const dilithium_public_key *pk = &f.public_key;
    const dilithium_secret_key *sk = &f.secret_key;
    size_t least = DILITHIUM_KEY_PAIR_WORKSPACE_BYTES(algorithm, DILITHIUM_TINY);
    CHECK(dilithium_check_key_pair(NULL, sk, ALL(workspace)) == DILITHIUM_ERROR_ARGUMENT);
    CHECK(dilithium_check_key_pair(pk, NULL, ALL(workspace)) == DILITHIUM_ERROR_ARGUMENT);
    CHECK(dilithium_check_key_pair(pk, sk, ALL(odd)) == DILITHIUM_ERROR_WORKSPACE);
    CHECK(dilithium_check_key_pair(pk, sk, workspace.bytes, least - 1) ==
          DILITHIUM_ERROR_WORKSPACE);
    CHECK(is_all(ALL(workspace), FILL));
}

/* A key that reaches into the workspace is refused, and is never damaged. */
static void overlaps(void)
{
    fixture f = fixture_of(algorithm, setting);
    size_t least = DILITHIUM_KEY_PAIR_WORKSPACE_BYTES(algorithm, DILITHIUM_TINY);
    const size_t offsets[] = {0, least - 1, least, least + 1001, 2 * least - 1, 2 * least};
    for (size_t i = 0; i < 2 * COUNT(offsets); i++) {
        dilithium_public_key pk = f.public_key;
        dilithium_secret_key sk = f.secret_key;
        buffer key = i % 2 ? f.pk : f.sk, workspace = filled(2 * least + key.size);
        buffer moved = {workspace.bytes + offsets[i / 2], key.size};
        memcpy(moved.bytes, ALL(key));
        *(i % 2 ? &pk.bytes : &sk.bytes) = moved.bytes;
        CHECK(dilithium_check_key_pair(&pk, &sk, workspace.bytes, 2 * least) ==
              (offsets[i / 2] < 2 * least ? DILITHIUM_ERROR_ARGUMENT : DILITHIUM_OK));
        CHECK(same(moved, key));
    }
}

static dilithium_status pairwise(const dilithium_public_key *pk, const dilithium_secret_key *sk)
{
    buffer workspace = filled(DILITHIUM_KEY_PAIR_WORKSPACE_BYTES(algorithm, setting));
    dilithium_status result = dilithium_check_key_pair(pk, sk, ALL(workspace));
    CHECK(is_wiped_as_far_as_used(workspace) || is_all(ALL(workspace), FILL));
    return result;
}

static void pairs(void)
{
    enum { RHO = 0, TR = 64, S1 = 128 };
    fixture f = fixture_of(algorithm, setting), other = fixture_from(algorithm, setting, 1);
    OK(pairwise(&f.public_key, &f.secret_key));
    CHECK(pairwise(&other.public_key, &f.secret_key) == DILITHIUM_ERROR_KEY);

    uint8_t *damaged[] = {f.pk.bytes + RHO, f.pk.bytes + f.pk.size - 1,
                          f.sk.bytes + RHO, f.sk.bytes + TR,
                          f.sk.bytes + S1,  f.sk.bytes + f.sk.size - 1};
    for (size_t i = 0; i < COUNT(damaged); i++) {
        *damaged[i] ^= 1;
        CHECK(pairwise(&f.public_key, &f.secret_key) == DILITHIUM_ERROR_KEY);
        *damaged[i] ^= 1;
    }

    /* Both versions of a level have public keys of the same length. */
    f.public_key.algorithm = algorithm > DILITHIUM_ROUND3_5
                                 ? DILITHIUM_BY_LEVEL_(algorithm, 2, 3, 5)
                                 : DILITHIUM_BY_LEVEL_(algorithm, 44, 65, 87);
    CHECK(pairwise(&f.public_key, &f.secret_key) == DILITHIUM_ERROR_KEY);
}

static void tables(void)
{
    fixture f = fixture_of(algorithm, setting), other = fixture_from(algorithm, setting, 1);
    buffer own = public_table_of(&f), anothers = public_table_of(&other);
    dilithium_public_key pk = {algorithm, ALL(f.pk), ALL(own)};
    dilithium_secret_key sk = {algorithm, ALL(f.sk), ALL(own)};
    OK(pairwise(&pk, &sk));
    pk.table = anothers.bytes;
    CHECK(pairwise(&pk, &sk) == DILITHIUM_ERROR_TABLE);
}

int main(int argc, char **argv)
{
    static const promise promises[] = {{"status", status},
                                       {"arguments", arguments},
                                       {"overlaps", overlaps},
                                       {"pairs", pairs},
                                       {"tables", tables}};
    CHECK(argc == 4);
    algorithm = atoi(argv[2]);
    setting = atoi(argv[3]);
    return keep_promise(argv[1], promises, COUNT(promises));
}
