/* Runs the snippets of docs/small-ram.md, which the test has copied to snippets.h. */
#include "../library/check.h"

static uint8_t flash[12000], uart[5000];
static size_t sent;
static unsigned feeds;
static bool stopping;

static int uart_send(const uint8_t *bytes, size_t length)
{
    memcpy(uart + sent, bytes, length);
    sent += length;
    return 0;
}

static int flash_read(uint8_t *out, uint32_t address, size_t length)
{
    memcpy(out, flash + address, length);
    return 0;
}

static void watchdog_feed(void)
{
    feeds++;
}

static bool power_is_failing(void)
{
    return stopping;
}

#include "snippets.h"

int main(void)
{
    enum { LENGTH = 1000 };
    fixture f = fixture_of(DILITHIUM_ML_DSA_87, DILITHIUM_FAST);
    buffer message = counting(LENGTH, 3), rnd = counting(DILITHIUM_RND_BYTES, 4);
    uint8_t key_hash[DILITHIUM_KEY_HASH_BYTES];

    OK(send_public_key(key_hash, f.seed.bytes));
    CHECK(same((buffer){uart, sent}, f.pk));
    sent = feeds = 0;
    OK(send_signature(f.seed.bytes, key_hash, ALL(message), rnd.bytes));
    OK(dilithium_verify(uart, sent, &f.public_key, ALL(message), NONE, ALL(f.to_verify)));
    CHECK(feeds > 0);

    const uint32_t key_at = 10, signature_at = 3000;
    uint8_t mu[DILITHIUM_MU_BYTES];
    memcpy(flash + key_at, ALL(f.pk));
    memcpy(flash + signature_at, uart, sent);
    OK(mu_of_message(mu, key_hash, ALL(message)));
    OK(verify_in_flash(signature_at, key_at, key_hash, mu));
    mu[0] ^= 1;
    CHECK(verify_in_flash(signature_at, key_at, key_hash, mu) == DILITHIUM_ERROR_SIGNATURE);

    stopping = true;
    CHECK(send_signature(f.seed.bytes, key_hash, ALL(message), rnd.bytes) ==
          DILITHIUM_ERROR_CANCELLED);
    return 0;
}
