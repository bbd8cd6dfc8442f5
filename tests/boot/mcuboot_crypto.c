/* Stands in for MCUboot's SHA-256, and for its AES and the unwrapping of a key. */
#include <string.h>

#include "mcuboot.h"
#include "sha256_constants.h"

static uint32_t rotated(uint32_t x, unsigned by)
{
    return x >> by | x << (32 - by);
}

static uint32_t big_endian(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

/* FIPS 180-4 section 6.2.2, with a to h as v[0] to v[7]. */
static void compress(uint32_t *state, const uint8_t *block)
{
    static const uint32_t k[64] = {CUBE_ROOTS};
    uint32_t w[16], v[8];

    memcpy(v, state, sizeof v);
    for (unsigned t = 0; t < 64; t++) {
        if (t < 16) {
            w[t] = big_endian(block + 4 * t);
        } else {
            const uint32_t x = w[(t - 15) % 16], y = w[(t - 2) % 16];
            w[t % 16] += (rotated(x, 7) ^ rotated(x, 18) ^ x >> 3) + w[(t - 7) % 16] +
                         (rotated(y, 17) ^ rotated(y, 19) ^ y >> 10);
        }
        const uint32_t t1 = v[7] + (rotated(v[4], 6) ^ rotated(v[4], 11) ^ rotated(v[4], 25)) +
                            ((v[4] & v[5]) ^ (~v[4] & v[6])) + k[t] + w[t % 16];
        const uint32_t t2 = (rotated(v[0], 2) ^ rotated(v[0], 13) ^ rotated(v[0], 22)) +
                            ((v[0] & v[1]) ^ (v[0] & v[2]) ^ (v[1] & v[2]));
        for (unsigned i = 7; i > 0; i--)
            v[i] = v[i - 1];
        v[4] += t1;
        v[0] = t1 + t2;
    }
    for (unsigned i = 0; i < 8; i++)
        state[i] += v[i];
}

int bootutil_sha_init(bootutil_sha_context *sha)
{
    *sha = (bootutil_sha_context){.state = {SQUARE_ROOTS}};
    open_handles++;
    return 0;
}

/* Success is 1 here, as it is with TinyCrypt. */
int bootutil_sha_update(bootutil_sha_context *sha, const void *data, uint32_t length)
{
    for (const uint8_t *next = data; length > 0; length--) {
        sha->block[sha->length++ % 64] = *next++;
        if (sha->length % 64 == 0)
            compress(sha->state, sha->block);
    }
    return 1;
}

int bootutil_sha_finish(bootutil_sha_context *sha, uint8_t *digest)
{
    const uint32_t bits = __builtin_bswap32(8 * sha->length);

    if (failing_sha)
        return 0;
    bootutil_sha_update(sha, "\x80", 1);
    while (sha->length % 64 != 56)
        bootutil_sha_update(sha, "", 1);
    bootutil_sha_update(sha, "\0\0\0", 4);
    bootutil_sha_update(sha, &bits, 4);
    for (unsigned i = 0; i < 32; i++)
        digest[i] = (uint8_t)(sha->state[i / 4] >> (24 - 8 * (i % 4)));
    return 1;
}

int bootutil_sha_drop(bootutil_sha_context *sha)
{
    (void)sha;
    open_handles--;
    return 0;
}

/* The test writes the one key that this AES knows, and behind it that key's stream. */
#define KNOWN_KEY ((const uint8_t *)0xC0000)
#define KEY_STREAM (KNOWN_KEY + 16)

/* A wrapped key is its complement, and ends in a 'w'. As MCUboot does, this leaves copies of the
 * key deep in the stack. */
int boot_decrypt_key(const uint8_t *wrapped, uint8_t *key)
{
    volatile uint8_t frames[1600];

    for (unsigned i = 0; i < sizeof frames; i++)
        key[i % 16] = frames[i] = (uint8_t)~wrapped[i % 16];
    return wrapped[BOOT_ENC_TLV_SIZE - 1] == 'w' ? 0 : -1;
}

void bootutil_aes_ctr_init(bootutil_aes_ctr_context *aes)
{
    (void)aes;
    open_handles++;
}

int bootutil_aes_ctr_set_key(bootutil_aes_ctr_context *aes, const uint8_t *key)
{
    memcpy(aes->key, key, sizeof aes->key);
    return 0;
}

int bootutil_aes_ctr_decrypt(bootutil_aes_ctr_context *aes, uint8_t *counter, const uint8_t *in,
                             uint32_t length, size_t offset_in_block, uint8_t *out)
{
    const uint8_t *stream = KEY_STREAM + 16 * big_endian(counter + 12) + offset_in_block;

    for (uint32_t i = 0; i < length; i++)
        out[i] = in[i] ^ stream[i];
    return memcmp(aes->key, KNOWN_KEY, sizeof aes->key) == 0 ? 0 : -1;
}

/* Like that of MCUboot 1.10, it wipes nothing. */
void bootutil_aes_ctr_drop(bootutil_aes_ctr_context *aes)
{
    (void)aes;
    open_handles--;
}
