/* Inputs that change during a call. This takes the place of SHAKE's `close`, which the library
 * calls between its steps, and at each such call in turn overwrites an input. The result may be
 * anything, but AddressSanitizer must see no access out of bounds. Usage: changing ALGORITHM
 * SETTING STRIDE */
#include "check.h"

static fixture f;
static buffer victim, table, out;
static unsigned long calls, changing_call;
static uint8_t noise;

int dilithium_shake_close(dilithium_shake *state)
{
    (void)state;
    if (++calls == changing_call)
        memset(victim.bytes, noise, victim.size);
    return 0;
}

static dilithium_status verify(void)
{
    return dilithium_verify(ALL(f.signature), &f.public_key, ALL(f.message), ALL(f.context),
                            ALL(f.to_verify));
}

static dilithium_status sign(void)
{
    return dilithium_sign(ALL(out), &f.secret_key, ALL(f.message), ALL(f.context),
                          DILITHIUM_DETERMINISTIC, ALL(f.to_sign));
}

static dilithium_status sign_checked(void)
{
    return dilithium_sign_checked(ALL(out), &f.secret_key, &f.public_key, f.message.bytes,
                                  DILITHIUM_DETERMINISTIC, ALL(f.to_sign_checked));
}

static void change_at_each_call(dilithium_status (*operation)(void), buffer what, unsigned stride)
{
    buffer saved = filled(what.size);
    memcpy(saved.bytes, ALL(what));
    victim = what, calls = changing_call = 0;
    OK(operation());
    unsigned long total = calls < 100 ? calls : 100;
    CHECK(total > 10);
    for (changing_call = 1; changing_call <= total; changing_call += stride) {
        static const uint8_t noises[] = {0xFF, 0xFF, 0x7F,
                                         0x11}; /* The last is a possible count. */
        calls = 0, noise = noises[changing_call / stride % COUNT(noises)];
        CHECK(operation() <= DILITHIUM_OK);
        memcpy(what.bytes, ALL(saved));
    }
}

int main(int argc, char **argv)
{
    CHECK(argc == 4);
    const unsigned stride = (unsigned)atoi(argv[3]);
    f = fixture_of(atoi(argv[1]), atoi(argv[2]));
    const size_t k = DILITHIUM_K_(f.algorithm);
    const buffer counts = {f.signature.bytes + f.signature.size - k, k};
    out = filled(f.signature.size), table = filled(DILITHIUM_TABLE_BYTES(2));

    change_at_each_call(verify, counts, 1);
    change_at_each_call(verify, f.signature, stride);
    change_at_each_call(verify, f.pk, stride);
    change_at_each_call(verify, (buffer){(uint8_t *)&f.public_key, sizeof f.public_key}, stride);
    OK(dilithium_table_expand(ALL(table), &f.secret_key, ALL(f.to_generate)));
    f.secret_key.table = table.bytes, f.secret_key.table_length = table.size;
    change_at_each_call(sign, out, stride);
    change_at_each_call(sign, table, stride);
    change_at_each_call(sign, (buffer){f.sk.bytes, 128}, stride);
    change_at_each_call(sign, (buffer){(uint8_t *)&f.secret_key, sizeof f.secret_key}, stride);
    change_at_each_call(sign_checked, (buffer){(uint8_t *)&f.public_key, sizeof f.public_key},
                        stride);
    return 0;
}
