/* pqm4's API on that of mldsa87.h, for the core at MLDSA87_BASE, with randomness from randombytes.
 */
#include "api.h"

#include <string.h>

#include "../../common/dilithium/base/wipe.h"
#include "mldsa87.h"
#include "randombytes.h"

#ifndef MLDSA87_BASE
#error "Define MLDSA87_BASE as the address of the core"
#endif

/* Returns NULL if the generator fails, and the driver then fails as for any missing argument. */
static const uint8_t *draw(uint8_t *bytes, size_t length)
{
    return randombytes(bytes, length) == 0 ? bytes : NULL;
}

int crypto_sign_keypair(uint8_t *pk, uint8_t *sk)
{
    mldsa87_device device = MLDSA87_DEVICE(MLDSA87_BASE);
    uint8_t seed[MLDSA87_SEED_BYTES];
    /* To the driver a NULL sk means "keep it", and here nobody has the seed. */
    mldsa87_status status = mldsa87_keygen(&device, pk, sk, sk ? draw(seed, sizeof seed) : NULL);

    wipe(seed, sizeof seed);
    return status == MLDSA87_OK ? 0 : -1;
}

int crypto_sign_signature_ctx(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                              const uint8_t *ctx, size_t ctxlen, const uint8_t *sk)
{
    mldsa87_device device = MLDSA87_DEVICE(MLDSA87_BASE);
    const mldsa87_message message = {MLDSA87_PURE, m, mlen, ctx, ctxlen};
    uint8_t rnd[MLDSA87_RND_BYTES];
    mldsa87_status status =
        mldsa87_sign(&device, sig, sk, CRYPTO_SECRETKEYBYTES, &message, draw(rnd, sizeof rnd));

    wipe(rnd, sizeof rnd);
    *siglen = status == MLDSA87_OK ? CRYPTO_BYTES : 0;
    return status == MLDSA87_OK ? 0 : -1;
}

int crypto_sign_verify_ctx(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                           const uint8_t *ctx, size_t ctxlen, const uint8_t *pk)
{
    mldsa87_device device = MLDSA87_DEVICE(MLDSA87_BASE);
    const mldsa87_message message = {MLDSA87_PURE, m, mlen, ctx, ctxlen};

    return mldsa87_verify(&device, sig, siglen, pk, &message) == MLDSA87_OK ? 0 : -1;
}

int crypto_sign_ctx(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *ctx,
                    size_t ctxlen, const uint8_t *sk)
{
    if (mlen > 0) /* m may be sm, so it is moved first, and moved back after an error. */
        memmove(sm + CRYPTO_BYTES, m, mlen);
    if (crypto_sign_signature_ctx(sm, smlen, sm + CRYPTO_BYTES, mlen, ctx, ctxlen, sk) != 0) {
        if (m == sm && mlen > 0)
            memmove(sm, sm + CRYPTO_BYTES, mlen);
        return -1;
    }
    *smlen += mlen;
    return 0;
}

int crypto_sign_open_ctx(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen,
                         const uint8_t *ctx, size_t ctxlen, const uint8_t *pk)
{
    *mlen = 0;
    if (smlen < CRYPTO_BYTES)
        return -1;
    const uint8_t *message = sm + CRYPTO_BYTES;
    size_t length = smlen - CRYPTO_BYTES;
    if (crypto_sign_verify_ctx(sm, CRYPTO_BYTES, message, length, ctx, ctxlen, pk) != 0) {
        if ((uintptr_t)m - (uintptr_t)sm >= smlen) /* An input is kept. */
            wipe(m, length);
        return -1;
    }
    if (length > 0)
        memmove(m, message, length);
    *mlen = length;
    return 0;
}

int crypto_sign_signature(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                          const uint8_t *sk)
{
    return crypto_sign_signature_ctx(sig, siglen, m, mlen, NULL, 0, sk);
}

int crypto_sign_verify(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                       const uint8_t *pk)
{
    return crypto_sign_verify_ctx(sig, siglen, m, mlen, NULL, 0, pk);
}

int crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *sk)
{
    return crypto_sign_ctx(sm, smlen, m, mlen, NULL, 0, sk);
}

int crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen, const uint8_t *pk)
{
    return crypto_sign_open_ctx(m, mlen, sm, smlen, NULL, 0, pk);
}
