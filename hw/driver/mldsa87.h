/* The driver of the ML-DSA-87 accelerator. api.h has the pqm4 API on top of it.
 *
 *     mldsa87_device device = MLDSA87_DEVICE(0x43C00000);
 *     mldsa87_message message = {.data = text, .length = text_length};
 *     if (mldsa87_sign(&device, signature, seed, MLDSA87_SEED_BYTES, &message, rnd) != MLDSA87_OK)
 *
 * It is C99, with no heap and no variables of its own. It writes nothing until the core's ID and
 * VERSION match, and makes no access that a working core refuses, since that is a bus fault on a
 * processor. It zeroises a core that it finds busy or in error, after exporting a key, and after a
 * failure. A bus that dies or sticks, or a reset, gives an error or a refusal, but a single word
 * that the bus corrupts or drops can go unnoticed.
 *
 * Keep one mldsa87_device for each core, and use it from one thread at a time. Buffers may have any
 * alignment, and outputs may overlap inputs. Each byte of a key is read once.
 *
 * Every function returns MLDSA87_OK or one of the errors below. After an error its outputs are all
 * zero, except that no input is destroyed: a seed stays where it was, and a signature buffer that
 * overlaps an input is left as it was. The driver keeps no secret, and leaves none in a core that
 * still answers, except between mldsa87_sign_begin and the end of that stream. It gives up after
 * 131,072 polls in which no new signing round has begun; an access that is never answered is for
 * the interconnect's timeout to end. */
#ifndef MLDSA87_H
#define MLDSA87_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define MLDSA87_API __attribute__((warn_unused_result))
#else
#define MLDSA87_API
#endif

#define MLDSA87_PUBLIC_KEY_BYTES 2592
#define MLDSA87_SECRET_KEY_BYTES 4896
#define MLDSA87_SIGNATURE_BYTES 4627
#define MLDSA87_SEED_BYTES 32
#define MLDSA87_RND_BYTES 32
#define MLDSA87_MU_BYTES 64
#define MLDSA87_CTILDE_BYTES 64
#define MLDSA87_MAX_CONTEXT_BYTES 255

typedef int mldsa87_status;
#define MLDSA87_OK 0
#define MLDSA87_ERROR_SIGNATURE (-1) /* not a valid signature, or not of the right length */
#define MLDSA87_ERROR_ARGUMENT (-2)  /* a NULL pointer, or a wrong length or form */
#define MLDSA87_ERROR_STATE (-3)     /* a stream is open, or none that takes this call */
#define MLDSA87_ERROR_DEVICE (-4)    /* no such core there, or it was reset or reports an error */
#define MLDSA87_ERROR_TIMEOUT (-5)   /* the core has stopped making progress */
#define MLDSA87_ERROR_ROUNDS (-6)    /* none of 1,000 signing rounds passed: the key is damaged */
#define MLDSA87_ERROR_KEY (-7)       /* the secret key's rho and s1 do not give its t0 */

typedef struct {
    uintptr_t base;
    uint32_t command;                     /* the driver's: that of the open stream, or 0 */
    uint8_t ctilde[MLDSA87_CTILDE_BYTES]; /* the driver's: of the signature being verified */
} mldsa87_device;

/* clang-format off */
#define MLDSA87_DEVICE(base) {(base), 0, {0}}
/* clang-format on */

#define MLDSA87_PURE 0        /* data is the message */
#define MLDSA87_RAW 1         /* data is M' of FIPS 204, formatted by you, as for HashML-DSA */
#define MLDSA87_EXTERNAL_MU 2 /* data is mu, of MLDSA87_MU_BYTES */

/* Only MLDSA87_PURE takes a context. An empty input may be NULL. */
typedef struct {
    int form;
    const uint8_t *data;
    size_t length;
    const uint8_t *context;
    size_t context_length;
} mldsa87_message;

/* Pass this as rnd to sign deterministically. Fresh random bytes are to be preferred. */
extern const uint8_t MLDSA87_DETERMINISTIC[MLDSA87_RND_BYTES];

/* The seed is secret, and comes from an approved random generator. If secret_key is NULL, that key
 * never leaves the core: sign from the seed then. */
MLDSA87_API mldsa87_status mldsa87_keygen(mldsa87_device *device, uint8_t *public_key,
                                          uint8_t *secret_key, const uint8_t *seed);

/* key is a secret key or its seed; key_length tells which. If signature overlaps an input, it is
 * gathered on the stack, which then needs MLDSA87_SIGNATURE_BYTES more. */
MLDSA87_API mldsa87_status mldsa87_sign(mldsa87_device *device, uint8_t *signature,
                                        const uint8_t *key, size_t key_length,
                                        const mldsa87_message *message, const uint8_t *rnd);

MLDSA87_API mldsa87_status mldsa87_verify(mldsa87_device *device, const uint8_t *signature,
                                          size_t signature_length, const uint8_t *public_key,
                                          const mldsa87_message *message);

/* ---- A message in pieces: begin with the first, which may be empty, update any number of times,
 * then finish. No call keeps a pointer. An error in update or finish closes the stream, so that a
 * message with a piece missing is never signed. While a stream is open, the functions above and
 * both begins return MLDSA87_ERROR_STATE and leave it open. External mu takes no update. ---- */

MLDSA87_API mldsa87_status mldsa87_sign_begin(mldsa87_device *device, const uint8_t *key,
                                              size_t key_length, const mldsa87_message *message,
                                              const uint8_t *rnd);
MLDSA87_API mldsa87_status mldsa87_verify_begin(mldsa87_device *device, const uint8_t *signature,
                                                size_t signature_length, const uint8_t *public_key,
                                                const mldsa87_message *message);
MLDSA87_API mldsa87_status mldsa87_update(mldsa87_device *device, const uint8_t *piece,
                                          size_t length);
MLDSA87_API mldsa87_status mldsa87_sign_finish(mldsa87_device *device, uint8_t *signature);
MLDSA87_API mldsa87_status mldsa87_verify_finish(mldsa87_device *device);

/* Abandons whatever the core is doing, an open stream included, and clears all its memory. */
MLDSA87_API mldsa87_status mldsa87_zeroise(mldsa87_device *device);

#ifdef __cplusplus
}
#endif

#endif
