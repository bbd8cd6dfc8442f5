/* Uses a public key and a table that come from outside. Usage:
 *
 *   with_table expand ALGORITHM PK                              writes the key's table
 *   with_table verify ALGORITHM PK SIGNATURE MESSAGE CONTEXT    prints a status for each way
 *   with_table use ALGORITHM                                    reads a table for the fixture's key
 *
 * The bytes in arguments are in hexadecimal. */
#include "../library/check.h"

static buffer from_hex(const char *text)
{
    buffer b = filled(strlen(text) / 2);
    for (size_t i = 0; i < b.size; i++)
        b.bytes[i] = (uint8_t)strtol((char[]){text[2 * i], text[2 * i + 1], 0}, NULL, 16);
    return b;
}

/* Without the table first, and then with it in every shape of plan. */
static void verify(fixture *f, buffer signature, buffer message, buffer context)
{
    const size_t sizes[] = {f->to_verify.size,
                            DILITHIUM_VERIFY_WORKSPACE_BYTES(f->algorithm, DILITHIUM_TINY),
                            DILITHIUM_VERIFY_WORKSPACE_BYTES(f->algorithm, DILITHIUM_LOWMEM),
                            DILITHIUM_VERIFY_WORKSPACE_BYTES(f->algorithm, DILITHIUM_FAST), 10240};
    const buffer table = public_table_of(f);

    for (size_t i = 0; i < COUNT(sizes); i++) {
        buffer workspace = filled(sizes[i]);
        printf("%d\n", dilithium_verify(ALL(signature), &f->public_key, ALL(message), ALL(context),
                                        ALL(workspace)));
        f->public_key.table = at_offset(table, i).bytes, f->public_key.table_length = table.size;
    }
}

/* Prints what comes of the secret key's check, of signing, and of the public key's check. */
static void use(dilithium_algorithm algorithm)
{
    static uint8_t input[1 << 16];
    const buffer table = at_offset((buffer){input, fread(input, 1, sizeof input, stdin)}, 0);
    const fixture f = fixture_of(algorithm, DILITHIUM_FAST);
    const dilithium_secret_key sk = {algorithm, ALL(f.sk), ALL(table)};
    const dilithium_public_key pk = {algorithm, ALL(f.pk), ALL(table)};
    buffer out = filled(f.signature.size);

    printf("%d\n", dilithium_table_check(&sk, ALL(f.to_generate)));
    dilithium_status status = dilithium_sign(ALL(out), &sk, ALL(f.message), ALL(f.context),
                                             DILITHIUM_DETERMINISTIC, ALL(f.to_sign));
    puts(status != DILITHIUM_OK ? "refused" : same(out, f.signature) ? "right" : "wrong");
    printf("%d\n", dilithium_public_table_check(&pk, ALL(f.to_generate)));
}

int main(int argc, char **argv)
{
    CHECK(argc >= 3);
    const dilithium_algorithm algorithm = atoi(argv[2]);
    if (strcmp(argv[1], "use") == 0) {
        use(algorithm);
        return 0;
    }
    CHECK(argc >= 4);
    const buffer pk = from_hex(argv[3]);
    fixture f = {
        .algorithm = algorithm,
        .to_generate = filled(DILITHIUM_KEYGEN_WORKSPACE_BYTES(algorithm, DILITHIUM_TINY)),
        .to_verify = filled(DILITHIUM_VERIFY_WORKSPACE_BYTES(algorithm, DILITHIUM_FAST)),
        .public_key = {algorithm, ALL(pk), NONE},
    };
    if (strcmp(argv[1], "expand") == 0) {
        const buffer table = public_table_of(&f);
        return fwrite(table.bytes, table.size, 1, stdout) != 1;
    }
    CHECK(argc == 7);
    verify(&f, from_hex(argv[4]), from_hex(argv[5]), from_hex(argv[6]));
    return 0;
}
