/* The AES samplers' stream, for a test to call. */
#include "dilithium/extras/aes/sampler.h"

static sampler state;

void open_stream(int is_secret, const uint8_t *seed, unsigned nonce)
{
    if (is_secret)
        sampler_open(&state, FROM_SECRET, seed, nonce);
    else
        sampler_open(&state, FROM_RHO, seed, nonce);
}

void read_stream(int is_secret, uint8_t *out, unsigned length)
{
    if (is_secret)
        sampler_read(&state, FROM_SECRET, out, length);
    else
        sampler_read(&state, FROM_RHO, out, length);
}

int close_stream(void)
{
    return sampler_close(&state);
}
