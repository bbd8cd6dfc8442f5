/* Runs the examples of docs/library.md and tables.md, which the test has put in examples.h. */
#include "check.h"
#include "examples.h"

static buffer message;

static size_t next_piece(uint8_t *piece, size_t room)
{
    size_t length = message.size < room ? message.size : room;
    memcpy(piece, message.bytes, length);
    message = (buffer){message.bytes + length, message.size - length};
    return length;
}

int main(void)
{
    buffer random = counting(64, 0), sig = filled(SIG_BYTES), again = filled(SIG_BYTES);
    dilithium_secret_key tabled = secret_key;

    message = counting(200, 1);
    OK(make_keys(random.bytes));
    OK(check_key());
    OK(test_library_and_keys());
    OK(sign(sig.bytes, ALL(message), random.bytes));
    OK(verify(sig.bytes, ALL(message)));
    CHECK(verify(sig.bytes, message.bytes, 199) == DILITHIUM_ERROR_SIGNATURE);

    OK(add_table(&tabled));
    OK(dilithium_sign(ALL(again), &tabled, ALL(message), context, sizeof context, random.bytes,
                      workspace, sizeof workspace));
    CHECK(same(again, sig));

    dilithium_public_key fast = public_key;
    OK(add_public_table(&fast));
    OK(dilithium_verify(ALL(sig), &fast, ALL(message), context, sizeof context, workspace,
                        sizeof workspace));

    OK(verify_in_pieces(sig.bytes, next_piece));
    CHECK(verify_in_pieces(sig.bytes, next_piece) == DILITHIUM_ERROR_SIGNATURE); /* now empty */

    OK(sign_sha512(sig.bytes, random.bytes, DILITHIUM_DETERMINISTIC));
    OK(dilithium_verify_digest(ALL(sig), &public_key, DILITHIUM_SHA2_512, ALL(random), NONE,
                               workspace, sizeof workspace));
    return 0;
}
