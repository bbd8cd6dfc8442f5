/* Runs the example of README.md, which the test has put in example.h. */
#include "check.h"
#include "example.h"

int main(void)
{
    buffer random = counting(64, 0), message = counting(200, 1);
    buffer pk = filled(DILITHIUM_PUBLIC_KEY_BYTES(ALG));
    buffer sk = filled(DILITHIUM_SECRET_KEY_BYTES(ALG));
    buffer sig = filled(DILITHIUM_SIGNATURE_BYTES(ALG));
    dilithium_public_key key = {.algorithm = ALG, .bytes = pk.bytes, .length = pk.size};

    OK(dilithium_keygen(ALG, ALL(pk), ALL(sk), random.bytes, workspace, sizeof workspace));
    OK(sign(sig.bytes, sk.bytes, ALL(message), random.bytes + 32));
    OK(dilithium_verify(ALL(sig), &key, ALL(message), NULL, 0, workspace, sizeof workspace));
    return 0;
}
