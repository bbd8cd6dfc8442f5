/* Every size of workspace gives what the smallest gives, and is left wiped. Each workspace is an
 * allocation of its exact size, so that AddressSanitizer sees any access beyond it.
 *
 * Usage: any_workspace ALGORITHM CASE TABLE SIZE...
 * CASE picks the key and the message. TABLE is `public`, or a number of entries of A. */
#include "../library/check.h"

static fixture f;
static buffer workspace;

#define SMALLEST(use) DILITHIUM_##use##_WORKSPACE_BYTES(f.algorithm, DILITHIUM_TINY)

static void fill_workspace(void)
{
    memset(workspace.bytes, FILL, workspace.size);
}

/* Returns whether the workspace was large enough. If it was not, the call must have refused it. */
static bool has_run(dilithium_status status, size_t smallest)
{
    if (workspace.size >= smallest)
        return true;
    CHECK(status == DILITHIUM_ERROR_WORKSPACE && is_all(ALL(workspace), FILL));
    return false;
}

static void generate(void)
{
    buffer pk = filled(f.pk.size), sk = filled(f.sk.size);
    fill_workspace();
    dilithium_status status =
        dilithium_keygen(f.algorithm, ALL(pk), ALL(sk), f.seed.bytes, ALL(workspace));
    if (has_run(status, SMALLEST(KEYGEN))) {
        CHECK(status == DILITHIUM_OK && same(pk, f.pk) && same(sk, f.sk));
        CHECK(is_wiped_as_far_as_used(workspace));
    }
}

/* Signing works in the signature buffer too, so that comes at every alignment in turn. */
static void sign(void)
{
    static size_t turn;
    buffer signature = at_offset(filled(f.signature.size), turn++ % 4);
    fill_workspace();
    dilithium_status status =
        dilithium_sign(ALL(signature), &f.secret_key, ALL(f.message), ALL(f.context),
                       DILITHIUM_DETERMINISTIC, ALL(workspace));
    if (has_run(status, SMALLEST(SIGN))) {
        CHECK(status == DILITHIUM_OK && same(signature, f.signature));
        CHECK(is_wiped_as_far_as_used(workspace));
    }
}

static void sign_checked(void)
{
    buffer signature = filled(f.signature.size);
    fill_workspace();
    dilithium_status status =
        dilithium_sign_checked(ALL(signature), &f.secret_key, &f.public_key, mu_of(&f).bytes,
                               DILITHIUM_DETERMINISTIC, ALL(workspace));
    if (has_run(status, SMALLEST(SIGN_CHECKED))) {
        CHECK(status == DILITHIUM_OK && same(signature, f.signature));
        CHECK(is_wiped_as_far_as_used(workspace));
    }
}

static void verify(size_t message_length, dilithium_status verdict)
{
    fill_workspace();
    dilithium_status status = dilithium_verify(ALL(f.signature), &f.public_key, f.message.bytes,
                                               message_length, ALL(f.context), ALL(workspace));
    CHECK(!has_run(status, SMALLEST(VERIFY)) || status == verdict);
}

static void give_table(const char *kind)
{
    buffer table = {NONE};
    if (strcmp(kind, "public") == 0) {
        table = public_table_of(&f);
        f.public_key.table = table.bytes, f.public_key.table_length = table.size;
    } else if (atoi(kind) > 0) {
        table = filled(DILITHIUM_TABLE_BYTES((size_t)atoi(kind)));
        OK(dilithium_table_expand(ALL(table), &f.secret_key, ALL(f.to_generate)));
    }
    f.secret_key.table = table.bytes, f.secret_key.table_length = table.size;
}

int main(int argc, char **argv)
{
    CHECK(argc > 4);
    f = fixture_from(atoi(argv[1]), DILITHIUM_TINY, (unsigned)atoi(argv[2]));
    give_table(argv[3]);
    for (int i = 4; i < argc; i++) {
        fprintf(stderr, "%s bytes\n", argv[i]);
        workspace = filled((size_t)atol(argv[i]));
        generate();
        sign();
        verify(f.message.size, DILITHIUM_OK);
        verify(f.message.size - 1, DILITHIUM_ERROR_SIGNATURE);
        workspace = filled(workspace.size + f.to_sign_checked.size - f.to_sign.size);
        sign_checked();
    }
    return 0;
}
