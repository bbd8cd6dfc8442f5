/* Key generation, signing and verification through dilithium.h, in each setting, with every buffer
 * at offset OFFSET. Returns 0 if the keys and the signature have the checksum of dilithium-py's. */
#include "dilithium.h"
#include <string.h>
#ifndef ALG
#define ALG DILITHIUM_ML_DSA_44
#define EXPECTED 0x391fe720ul
#endif
#ifndef TOP
#define TOP DILITHIUM_FAST
#endif
#ifndef OFFSETS
#define OFFSETS 1
#endif
#define PK DILITHIUM_PUBLIC_KEY_BYTES(ALG)
#define SK DILITHIUM_SECRET_KEY_BYTES(ALG)
#define SIG DILITHIUM_SIGNATURE_BYTES(ALG)
#define ALIGNED __attribute__((aligned(8)))
static uint64_t work[DILITHIUM_SIGN_WORKSPACE_BYTES(ALG, TOP) / 8] ALIGNED;
static uint8_t pk_[PK + 8] ALIGNED, sk_[SK + 8] ALIGNED, sig_[SIG + 8] ALIGNED, in_[208] ALIGNED;

static uint32_t sum(uint32_t h, const uint8_t *p, size_t n)
{
    while (n--)
        h = (h ^ *p++) * 16777619ul;
    return h;
}

int roundtrip(void)
{
    for (unsigned at = 0; at < OFFSETS; at++)
        for (int setting = DILITHIUM_TINY; setting <= TOP; setting++) {
            uint8_t *pk = pk_ + at, *sk = sk_ + at, *sig = sig_ + at, *in = in_ + at;
            dilithium_public_key pub = {.algorithm = ALG, .bytes = pk, .length = PK};
            dilithium_secret_key sec = {.algorithm = ALG, .bytes = sk, .length = SK};
            for (unsigned i = 0; i < 200; i++)
                ((volatile uint8_t *)in)[i] = (uint8_t)i;
            if (dilithium_keygen(ALG, pk, PK, sk, SK, in, work,
                                 DILITHIUM_KEYGEN_WORKSPACE_BYTES(ALG, setting)))
                return 1;
            if (dilithium_sign(sig, SIG, &sec, in, 200, in, 3, DILITHIUM_DETERMINISTIC, work,
                               DILITHIUM_SIGN_WORKSPACE_BYTES(ALG, setting)))
                return 2;
            if (dilithium_verify(sig, SIG, &pub, in, 200, in, 3, work,
                                 DILITHIUM_VERIFY_WORKSPACE_BYTES(ALG, setting)))
                return 3;
            if (sum(sum(sum(2166136261ul, pk, PK), sk, SK), sig, SIG) != EXPECTED)
                return 4;
            if (!dilithium_verify(sig, SIG, &pub, in, 199, in, 3, work,
                                  DILITHIUM_VERIFY_WORKSPACE_BYTES(ALG, setting)))
                return 5;
        }
    return 0;
}
