/* ML-DSA (FIPS 204) and Dilithium round 3.1, for parts with little RAM. docs/library.md has
 * examples.
 *
 * The library keeps no state and draws no randomness. Each call works in a workspace that the
 * caller owns; a call that takes a secret wipes the part that it used. Keys, messages and
 * signatures may lie anywhere, flash included, at any alignment.
 *
 * INPUTS MUST HOLD STILL DURING A CALL. To save RAM the library reads keys and signatures several
 * times instead of copying them. Whoever can change one between two reads can make verification
 * accept a forgery, or make signing give away the key. So copy an input to RAM that only you can
 * write, if it lies in external flash that an attacker can answer for, in a buffer that DMA may
 * still be filling, or in memory that non-secure code or another core can write. The workspace and
 * a dilithium_mu_state must always be such RAM. dilithium_verify_stored is the one call that is
 * safe on inputs which you cannot copy. If an input changes anyway, the result means nothing, but
 * no memory outside the buffers is read or written.
 *
 * An output may overlap the seed, rnd, the message or the context, so signing in place works. An
 * output that overlaps a key or another output, and anything that overlaps the workspace, is
 * DILITHIUM_ERROR_ARGUMENT.
 *
 * Every function returns DILITHIUM_OK or one of the errors below. After an error its outputs are
 * all zero. If an input lies in an output, the input is kept, and only what the call has written is
 * zeroed. There is one exception. The attempts of signing work in the signature buffer, so signing
 * in place loses its input if an engine fails or a fault strikes during them, or if none of them
 * passes. dilithium_sign_checked keeps the input even then.
 *
 * Time and addresses do not depend on secrets, beyond what docs/security.md lists under "What may
 * leak": chiefly how many attempts signing rejected, and by which test. Signing in a workspace
 * below that of DILITHIUM_LOWMEM has one more exception. About one signature in 50,000 takes an
 * extra pass over A, when an attempt has passed an early form of a test and then fails the full
 * one; the published proofs do not cover that. */
#ifndef DILITHIUM_H
#define DILITHIUM_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DILITHIUM_VERSION "0.3.0"

#ifndef DILITHIUM_DATA_
#define DILITHIUM_DATA_ extern
#define DILITHIUM_DATA_DEFINITION_
#endif
#ifndef DILITHIUM_API
#if defined(__GNUC__)
#define DILITHIUM_API __attribute__((warn_unused_result))
#else
#define DILITHIUM_API
#endif
#endif

/* The constants are plain ints, so that the size of an enum is no part of the interface. */

typedef int dilithium_status;
#define DILITHIUM_OK 0
#define DILITHIUM_ERROR_SIGNATURE (-1)  /* not a valid signature, or not of the right length */
#define DILITHIUM_ERROR_ALGORITHM (-2)  /* unknown, left out of this build, or without this mode */
#define DILITHIUM_ERROR_WORKSPACE (-3)  /* too small, NULL, or not aligned to 8 bytes */
#define DILITHIUM_ERROR_ARGUMENT (-4)   /* NULL, a short output, an overlap, a wrong digest */
#define DILITHIUM_ERROR_CONTEXT (-5)    /* over 255 bytes; for round 3.1, not empty */
#define DILITHIUM_ERROR_KEY (-6)        /* of the wrong length, damaged, or not of a pair */
#define DILITHIUM_ERROR_ROUNDS (-7)     /* none of 1,000 attempts passed: the key is damaged */
#define DILITHIUM_ERROR_TABLE (-8)      /* damaged, or that of another key */
#define DILITHIUM_ERROR_ENGINE (-9)     /* a SHAKE or a multiplier that you supplied has failed */
#define DILITHIUM_ERROR_STATE (-10)     /* update or final without a successful init */
#define DILITHIUM_ERROR_IO (-11)        /* a source or a sink that you supplied has failed */
#define DILITHIUM_ERROR_CANCELLED (-12) /* your DILITHIUM_YIELD function has asked for that */
#define DILITHIUM_ERROR_SELF_TEST (-13) /* a known answer was wrong: do not use the library */
#define DILITHIUM_ERROR_FAULT (-14)     /* two computations of one value have disagreed */

typedef int dilithium_algorithm;
#define DILITHIUM_ML_DSA_44 44
#define DILITHIUM_ML_DSA_65 65
#define DILITHIUM_ML_DSA_87 87
#define DILITHIUM_ROUND3_2 2 /* round 3.1 is superseded, and does not interoperate with ML-DSA */
#define DILITHIUM_ROUND3_3 3
#define DILITHIUM_ROUND3_5 5

/* Sizes in bytes, as in FIPS 204 table 2. They are constant expressions if their arguments are. */

#define DILITHIUM_SEED_BYTES 32
#define DILITHIUM_RND_BYTES 32
#define DILITHIUM_MU_BYTES 64
#define DILITHIUM_PUBLIC_KEY_BYTES(algorithm) DILITHIUM_BY_LEVEL_(algorithm, 1312u, 1952u, 2592u)
#define DILITHIUM_SECRET_KEY_BYTES(algorithm) \
    (DILITHIUM_BY_LEVEL_(algorithm, 2528u, 4000u, 4864u) + ((algorithm) > 5 ? 32u : 0u))
#define DILITHIUM_SIGNATURE_BYTES(algorithm)                               \
    ((algorithm) > 5 ? DILITHIUM_BY_LEVEL_(algorithm, 2420u, 3309u, 4627u) \
                     : DILITHIUM_BY_LEVEL_(algorithm, 2420u, 3293u, 4595u))

/* A call uses whatever room its workspace has. More room is never slower on average, and every size
 * gives the same result. The settings name three sizes; the first is the smallest that works. */
#define DILITHIUM_TINY 1   /* the least RAM */
#define DILITHIUM_LOWMEM 2 /* the budget of Bos, Renes and Sprenkels */
#define DILITHIUM_FAST 3   /* the fewest cycles */

/* Multiples of 8, so a workspace is `uint64_t workspace[DILITHIUM_..._BYTES(...) / 8]`. */
#define DILITHIUM_KEYGEN_WORKSPACE_BYTES(algorithm, setting) \
    (DILITHIUM_GENERATOR_ +                                  \
     DILITHIUM_BY_SETTING_(setting, 0u, DILITHIUM_ROW_, DILITHIUM_ROWS_(algorithm)))
#define DILITHIUM_VERIFY_WORKSPACE_BYTES(algorithm, setting) \
    (DILITHIUM_VERIFIER_ +                                   \
     DILITHIUM_BY_SETTING_(setting, 144u, DILITHIUM_ROW_, 768u + DILITHIUM_ROWS_(algorithm)))
#define DILITHIUM_SIGN_WORKSPACE_BYTES(algorithm, setting)                 \
    (DILITHIUM_SIGNER_ + DILITHIUM_BY_SETTING_(setting, DILITHIUM_ROW_,    \
                                               DILITHIUM_ROWS_(algorithm), \
                                               DILITHIUM_EACH_LEVEL_(algorithm, DILITHIUM_KEPT_)))

/* Keys are in the encodings of the standard. Initialise by name, or zero the struct first: a field
 * that a later release adds will mean nothing when it is zero. */

typedef struct {
    dilithium_algorithm algorithm;
    const uint8_t *bytes;
    size_t length;
    const uint8_t *table; /* NULL, or a table for faster verification: see below */
    size_t table_length;
} dilithium_public_key;

typedef struct {
    dilithium_algorithm algorithm;
    const uint8_t *bytes;
    size_t length;
    const uint8_t *table; /* NULL, or a table of either kind for faster signing: see below */
    size_t table_length;
} dilithium_secret_key;

/* ---- Keys. An output's `size` is the room in its buffer. ---- */

/* The seed is secret, and comes from an approved random generator. It can be stored in place of
 * the secret key. */
DILITHIUM_API dilithium_status dilithium_keygen(dilithium_algorithm algorithm, uint8_t *public_key,
                                                size_t public_key_size, uint8_t *secret_key,
                                                size_t secret_key_size, const uint8_t *seed,
                                                void *workspace, size_t workspace_size);

/* Computes the public key, and checks that the secret key agrees with it: s1 and s2 in range, t0
 * and tr as they should be. Run this on a key from outside, since signing checks only a part of
 * the key. The 32 bytes of K cannot be checked. It takes the workspace of key generation. */
DILITHIUM_API dilithium_status dilithium_derive_public_key(uint8_t *public_key,
                                                           size_t public_key_size,
                                                           const dilithium_secret_key *key,
                                                           void *workspace, size_t workspace_size);

/* ---- Signing and verification. A context is 0 to 255 bytes; empty inputs may be NULL. ----
 *
 * rnd is DILITHIUM_RND_BYTES fresh random bytes for hedged signing, which is the one to prefer, or
 * DILITHIUM_DETERMINISTIC. NULL is an error.
 *
 * Every signature checks its key. Damage to rho, to s1, or to row 0 of s2 or t0 is
 * DILITHIUM_ERROR_KEY. Damage to K, tr or the other rows is not noticed, and can make the signature
 * invalid.
 *
 * During the call the signature buffer holds intermediate values. Nobody may write to it, since
 * that can give away the key. Others may read it, unless the library was compiled with
 * DILITHIUM_PRIVATE_SIGNATURE_BUFFER: a workspace below that of DILITHIUM_LOWMEM then signs faster,
 * by keeping secret values there, and whoever reads those can compute the key. */
DILITHIUM_DATA_ const uint8_t dilithium_deterministic[DILITHIUM_RND_BYTES];
#define DILITHIUM_DETERMINISTIC (&dilithium_deterministic[0])

DILITHIUM_API dilithium_status dilithium_sign(uint8_t *signature, size_t signature_size,
                                              const dilithium_secret_key *key,
                                              const uint8_t *message, size_t message_length,
                                              const uint8_t *context, size_t context_length,
                                              const uint8_t *rnd, void *workspace,
                                              size_t workspace_size);

DILITHIUM_API dilithium_status dilithium_verify(const uint8_t *signature, size_t signature_length,
                                                const dilithium_public_key *key,
                                                const uint8_t *message, size_t message_length,
                                                const uint8_t *context, size_t context_length,
                                                void *workspace, size_t workspace_size);

/* HashML-DSA, from a digest that you computed. Its signatures do not verify as pure ones. For the
 * level's full strength the digest needs 32, 48 or 64 bytes. The values end the hashes' OIDs. */
typedef int dilithium_hash;
#define DILITHIUM_SHA2_256 1
#define DILITHIUM_SHA2_384 2
#define DILITHIUM_SHA2_512 3
#define DILITHIUM_SHA2_224 4
#define DILITHIUM_SHA2_512_224 5
#define DILITHIUM_SHA2_512_256 6
#define DILITHIUM_SHA3_224 7
#define DILITHIUM_SHA3_256 8
#define DILITHIUM_SHA3_384 9
#define DILITHIUM_SHA3_512 10
#define DILITHIUM_SHAKE_128 11 /* 32 bytes of it */
#define DILITHIUM_SHAKE_256 12 /* 64 bytes of it */

DILITHIUM_API dilithium_status dilithium_sign_digest(uint8_t *signature, size_t signature_size,
                                                     const dilithium_secret_key *key,
                                                     dilithium_hash hash, const uint8_t *digest,
                                                     size_t digest_length, const uint8_t *context,
                                                     size_t context_length, const uint8_t *rnd,
                                                     void *workspace, size_t workspace_size);

DILITHIUM_API dilithium_status dilithium_verify_digest(
    const uint8_t *signature, size_t signature_length, const dilithium_public_key *key,
    dilithium_hash hash, const uint8_t *digest, size_t digest_length, const uint8_t *context,
    size_t context_length, void *workspace, size_t workspace_size);

/* From the message representative mu, of DILITHIUM_MU_BYTES: "external mu". */

DILITHIUM_API dilithium_status dilithium_sign_mu(uint8_t *signature, size_t signature_size,
                                                 const dilithium_secret_key *key, const uint8_t *mu,
                                                 const uint8_t *rnd, void *workspace,
                                                 size_t workspace_size);

DILITHIUM_API dilithium_status dilithium_verify_mu(const uint8_t *signature,
                                                   size_t signature_length,
                                                   const dilithium_public_key *key,
                                                   const uint8_t *mu, void *workspace,
                                                   size_t workspace_size);

/* As dilithium_sign_mu, for a signer that must survive a glitch. The signature is made in the
 * workspace, and leaves it only once it has verified under the public key, so anyone may read or
 * write the signature buffer. One that does not verify is DILITHIUM_ERROR_FAULT: there has been a
 * fault, or the keys are damaged or are not a pair. */
#define DILITHIUM_SIGN_CHECKED_WORKSPACE_BYTES(algorithm, setting) \
    (DILITHIUM_SIGNATURE_ROOM_(algorithm) + DILITHIUM_SIGN_WORKSPACE_BYTES(algorithm, setting))

DILITHIUM_API dilithium_status dilithium_sign_checked(uint8_t *signature, size_t signature_size,
                                                      const dilithium_secret_key *secret_key,
                                                      const dilithium_public_key *public_key,
                                                      const uint8_t *mu, const uint8_t *rnd,
                                                      void *workspace, size_t workspace_size);

/* ---- A message in pieces: init, update any number of times, and final give mu. Its signature
 * is the pure one, as from dilithium_sign. Either key gives the same mu. ---- */

typedef struct {
    uint64_t lanes[25]; /* If you replace SHAKE, lanes, rate and used are yours. */
    uint16_t rate, used;
    uint32_t failed; /* This one stays the library's. */
} dilithium_shake;

typedef struct {
    dilithium_shake shake;
    uint32_t open;
} dilithium_mu_state; /* opaque; holds nothing of the key that is secret */

DILITHIUM_API dilithium_status dilithium_mu_init_signer(dilithium_mu_state *state,
                                                        const dilithium_secret_key *key,
                                                        const uint8_t *context,
                                                        size_t context_length);

DILITHIUM_API dilithium_status dilithium_mu_init_verifier(dilithium_mu_state *state,
                                                          const dilithium_public_key *key,
                                                          const uint8_t *context,
                                                          size_t context_length);

/* An error closes the state, so that final fails too. */
DILITHIUM_API dilithium_status dilithium_mu_update(dilithium_mu_state *state, const uint8_t *piece,
                                                   size_t piece_length);

DILITHIUM_API dilithium_status dilithium_mu_final(dilithium_mu_state *state, uint8_t *mu);

/* ---- A table of the first entries of A, which signing then need not sample.
 *
 * A wrong table can give away the secret key. Signing refuses another key's table and a damaged
 * one, but only the check below finds a forged one. Both calls take the smallest workspace of key
 * generation. ---- */

#define DILITHIUM_TABLE_MAX_ENTRIES(algorithm) (DILITHIUM_K_(algorithm) * DILITHIUM_L_(algorithm))
#define DILITHIUM_TABLE_BYTES(entries) (DILITHIUM_TABLE_HEADER_ + DILITHIUM_ROW_ * (entries))

/* table_length, exactly DILITHIUM_TABLE_BYTES of 1 or more, says how many entries to make. */
DILITHIUM_API dilithium_status dilithium_table_expand(uint8_t *table, size_t table_length,
                                                      const dilithium_secret_key *key,
                                                      void *workspace, size_t workspace_size);

/* Samples A again, and compares every byte of key->table. */
DILITHIUM_API dilithium_status dilithium_table_check(const dilithium_secret_key *key,
                                                     void *workspace, size_t workspace_size);

/* ---- A public key's table: all that verification can compute from the key beforehand. It makes
 * verification several times as fast, and may lie in flash. It serves a secret key too, as a table
 * of all of A. It is for ML-DSA only.
 *
 * A wrong table can make verification accept a forgery. Every call refuses another key's table and
 * one that was not programmed to the end, but only the check below finds any other damage. Both
 * calls take the smallest workspace of key generation. ---- */

#define DILITHIUM_PUBLIC_TABLE_BYTES(algorithm) \
    DILITHIUM_EACH_LEVEL_(algorithm, DILITHIUM_PUBLIC_TABLE_)

/* table_length is exactly DILITHIUM_PUBLIC_TABLE_BYTES. key->table is not read. */
DILITHIUM_API dilithium_status dilithium_public_table_expand(uint8_t *table, size_t table_length,
                                                             const dilithium_public_key *key,
                                                             void *workspace,
                                                             size_t workspace_size);

/* Computes the table again, and compares every byte of key->table. */
DILITHIUM_API dilithium_status dilithium_public_table_check(const dilithium_public_key *key,
                                                            void *workspace, size_t workspace_size);

/* ---- Keys and signatures that are not in RAM. These are for ML-DSA only.
 *
 * A mu from any function here serves any function that takes one. ---- */

/* Each callback returns 0 on success. A failure ends the operation with DILITHIUM_ERROR_IO. A
 * sink or a yield function that is called during signing may save registers that hold secrets:
 * raise DILITHIUM_STACK_WIPE_BYTES by the depth of its frames. */
typedef struct {
    int (*read)(void *user, uint8_t *out, size_t offset, size_t length); /* at most 640 bytes */
    void *user;
    size_t length; /* of all that can be read */
} dilithium_source;

typedef struct {
    int (*write)(void *user, const uint8_t *bytes, size_t length); /* in order, each byte once */
    void *user;
} dilithium_sink;

/* The key's hash is tr of FIPS 204. A boot loader keeps these bytes, and then need not trust the
 * place where the key lies. */
#define DILITHIUM_KEY_HASH_BYTES 64

DILITHIUM_API dilithium_status dilithium_key_hash(uint8_t *key_hash,
                                                  const dilithium_public_key *key);

/* The same for a key that is not in memory. It reads each byte once, in order, so a source can
 * hash the same bytes for another purpose, as for the signature of a certificate. */
DILITHIUM_API dilithium_status dilithium_key_hash_stored(uint8_t *key_hash,
                                                         dilithium_algorithm algorithm,
                                                         const dilithium_source *public_key);

/* As dilithium_mu_init_verifier, from the key's hash. */
DILITHIUM_API dilithium_status dilithium_mu_init(dilithium_mu_state *state,
                                                 dilithium_algorithm algorithm,
                                                 const uint8_t *key_hash, const uint8_t *context,
                                                 size_t context_length);

/* The mu of HashML-DSA, as dilithium_sign_digest computes it. */
DILITHIUM_API dilithium_status dilithium_mu_of_digest(uint8_t *mu, dilithium_algorithm algorithm,
                                                      const uint8_t *key_hash, dilithium_hash hash,
                                                      const uint8_t *digest, size_t digest_length,
                                                      const uint8_t *context,
                                                      size_t context_length);

#define DILITHIUM_VERIFY_STORED_WORKSPACE_BYTES(algorithm, setting)                           \
    (DILITHIUM_STORED_AREA_ +                                                                 \
     DILITHIUM_VERIFY_WORKSPACE_BYTES(algorithm, (setting) == DILITHIUM_FAST ? DILITHIUM_FAST \
                                                                             : DILITHIUM_LOWMEM))

/* Succeeds only if the bytes that it used are one valid signature of mu, under the key that has
 * this hash. That holds even if a source answers differently each time that it is asked. Another
 * key is DILITHIUM_ERROR_KEY. In the fast setting's workspace each byte is read once; in a smaller
 * one z is read up to k times. key_hash and mu must be in memory that you trust. */
DILITHIUM_API dilithium_status dilithium_verify_stored(dilithium_algorithm algorithm,
                                                       const dilithium_source *signature,
                                                       const dilithium_source *public_key,
                                                       const uint8_t *key_hash, const uint8_t *mu,
                                                       void *workspace, size_t workspace_size);

/* One workspace serves the next two, whose results are those of dilithium_keygen and
 * dilithium_sign_mu. After an error, discard whatever the sink has received. */
#define DILITHIUM_SEED_WORKSPACE_BYTES(algorithm, setting) \
    (DILITHIUM_SEED_AREA_ + DILITHIUM_SIGN_WORKSPACE_BYTES(algorithm, setting))

/* Either public_key or key_hash may be NULL, to get the other alone. */
DILITHIUM_API dilithium_status dilithium_seed_public_key(dilithium_algorithm algorithm,
                                                         const dilithium_sink *public_key,
                                                         uint8_t *key_hash, const uint8_t *seed,
                                                         void *workspace, size_t workspace_size);

/* The sink gets nothing until an attempt has been accepted, and then only that signature. */
DILITHIUM_API dilithium_status dilithium_seed_sign(dilithium_algorithm algorithm,
                                                   const dilithium_sink *signature,
                                                   const uint8_t *seed, const uint8_t *mu,
                                                   const uint8_t *rnd, void *workspace,
                                                   size_t workspace_size);

/* ---- Self-tests, of the kinds that FIPS 140-3 asks of a module. The library never runs them by
 * itself, and has no certificate. ---- */

/* This is enough for each of the three, and also holds keys and a signature. Given more, they test
 * the code that a larger workspace selects. */
#define DILITHIUM_SELF_TEST_WORKSPACE_BYTES(algorithm) \
    DILITHIUM_SELF_TEST_WORKSPACE_BYTES_FOR(algorithm, DILITHIUM_SMALLEST_SETTING_)
#define DILITHIUM_SELF_TEST_WORKSPACE_BYTES_FOR(algorithm, setting) \
    (DILITHIUM_SELF_TEST_BUFFERS_(algorithm) + DILITHIUM_SIGN_WORKSPACE_BYTES(algorithm, setting))

/* Known answers for dilithium_keygen, for dilithium_sign through each kind of rejection that the
 * level can reach, and for dilithium_verify, which must also refuse. It is for ML-DSA only. */
DILITHIUM_API dilithium_status dilithium_self_test(dilithium_algorithm algorithm, void *workspace,
                                                   size_t workspace_size);

/* Known answers for verification alone, in memory and from storage. It links no signing or key
 * generation, and runs in the smallest workspace of dilithium_verify_stored. */
DILITHIUM_API dilithium_status dilithium_self_test_verifier(dilithium_algorithm algorithm,
                                                            void *workspace, size_t workspace_size);

/* The pairwise test needs less, since the keys are the caller's. */
#define DILITHIUM_KEY_PAIR_WORKSPACE_BYTES(algorithm, setting) \
    (DILITHIUM_SIGNATURE_ROOM_(algorithm) + DILITHIUM_SIGN_WORKSPACE_BYTES(algorithm, setting))

/* Checks the secret key as dilithium_derive_public_key does, compares the result with the public
 * key, and then signs and verifies, with the keys' tables if they have any. Two keys that are not a
 * pair are DILITHIUM_ERROR_KEY. */
DILITHIUM_API dilithium_status dilithium_check_key_pair(const dilithium_public_key *public_key,
                                                        const dilithium_secret_key *secret_key,
                                                        void *workspace, size_t workspace_size);

/* ---- Yielding. If the library is compiled with -DDILITHIUM_YIELD=name, every long operation calls
 * your `int name(void)` now and then, to feed a watchdog or to let other tasks run. A result other
 * than 0 ends the operation with DILITHIUM_ERROR_CANCELLED, wiped as after any failure. Signing in
 * place ignores the result once it has hashed the message, so that the input is not lost. ---- */

/* ---- SHAKE. To use a hash engine, define all five in your program: they replace the library's.
 *
 *   start -> absorb ... -> finish -> squeeze ... -> close
 *
 * Each returns 0 on success. After a failure, even of start, that state gets only close. The
 * operation may still start others, and ends with DILITHIUM_ERROR_ENGINE. A failure in one of the
 * dilithium_mu_init functions is reported by the next update or final.
 *
 * Two states can be open at once, or three in dilithium_verify_stored, besides your
 * dilithium_mu_states. They absorb secrets: close must wipe whatever the engine holds outside the
 * state. ---- */

int dilithium_shake_start(dilithium_shake *state, unsigned strength); /* 128 or 256 */
int dilithium_shake_absorb(dilithium_shake *state, const uint8_t *in, size_t length);
int dilithium_shake_finish(dilithium_shake *state);
int dilithium_shake_squeeze(dilithium_shake *state, uint8_t *out, size_t length);
int dilithium_shake_close(dilithium_shake *state);

/* ---- Not for use: the parts from which the sizes above are added up. mldsa/layout.h has
 * them, and the library asserts at compile time that they are right. ---- */

#define DILITHIUM_BY_LEVEL_(algorithm, two, three, five) \
    ((algorithm) == 44 || (algorithm) == 2   ? (two)     \
     : (algorithm) == 65 || (algorithm) == 3 ? (three)   \
                                             : (five))
/* size(algorithm), as a choice between three constants even if the algorithm is a variable. */
#define DILITHIUM_EACH_LEVEL_(algorithm, size) \
    DILITHIUM_BY_LEVEL_(algorithm, size(44), size(65), size(87))

#define DILITHIUM_K_(algorithm) DILITHIUM_BY_LEVEL_(algorithm, 4u, 6u, 8u)
#define DILITHIUM_L_(algorithm) DILITHIUM_BY_LEVEL_(algorithm, 4u, 5u, 7u)
#define DILITHIUM_Z_BITS_(algorithm) DILITHIUM_BY_LEVEL_(algorithm, 18u, 20u, 20u)

#define DILITHIUM_BY_SETTING_(setting, tiny, lowmem, fast) \
    ((setting) == DILITHIUM_TINY ? (tiny) : (setting) == DILITHIUM_FAST ? (fast) : (lowmem))

/* A struct has so many pointers and so many other bytes. Each operation's struct ends in one
 * polynomial and a hash state, for which the AES variant needs more. */
#ifndef DILITHIUM_SAMPLER_EXTRA_
#define DILITHIUM_SAMPLER_EXTRA_ 0u
#endif
#define DILITHIUM_STRUCT_(pointers, bytes) ((pointers) * sizeof(void *) + (bytes))
#define DILITHIUM_OPERATION_ DILITHIUM_STRUCT_(2u, 1280u + DILITHIUM_SAMPLER_EXTRA_)
#define DILITHIUM_GENERATOR_ (DILITHIUM_STRUCT_(10u, 120u) + DILITHIUM_OPERATION_)
#define DILITHIUM_SIGNER_ (DILITHIUM_STRUCT_(14u, 272u) + DILITHIUM_OPERATION_)
#define DILITHIUM_VERIFIER_ (DILITHIUM_STRUCT_(10u, 304u) + DILITHIUM_OPERATION_)
#define DILITHIUM_SEED_AREA_ DILITHIUM_STRUCT_(8u, 784u)
#define DILITHIUM_STORED_AREA_ DILITHIUM_STRUCT_(6u, 520u)

#define DILITHIUM_ROW_ 768u /* a polynomial at 24 bits: a row of a product, or an entry of A */
#define DILITHIUM_K_ROWS_(algorithm) (DILITHIUM_K_(algorithm) * DILITHIUM_ROW_)
#define DILITHIUM_ROWS_(algorithm) DILITHIUM_EACH_LEVEL_(algorithm, DILITHIUM_K_ROWS_)
/* Fast signing keeps k rows, and for each column y packed, y transformed, and k entries of A. */
#define DILITHIUM_KEPT_(algorithm)  \
    (DILITHIUM_K_ROWS_(algorithm) + \
     DILITHIUM_L_(algorithm) *      \
         (32u * DILITHIUM_Z_BITS_(algorithm) + 1024u + DILITHIUM_K_ROWS_(algorithm)))

/* A signature, rounded up to a multiple of 8; and that with both keys. */
#define DILITHIUM_SIGNATURE_ROOM_(algorithm) ((DILITHIUM_SIGNATURE_BYTES(algorithm) + 7u) / 8u * 8u)
#define DILITHIUM_SELF_TEST_BUFFERS_(algorithm)                                     \
    (DILITHIUM_SIGNATURE_ROOM_(algorithm) + DILITHIUM_PUBLIC_KEY_BYTES(algorithm) + \
     DILITHIUM_SECRET_KEY_BYTES(algorithm))
#ifdef DILITHIUM_ONLY_SETTING
#define DILITHIUM_SMALLEST_SETTING_ DILITHIUM_ONLY_SETTING
#else
#define DILITHIUM_SMALLEST_SETTING_ DILITHIUM_TINY
#endif

#define DILITHIUM_TABLE_HEADER_ (8u + 4u + 32u + 32u) /* label, CRC, digest and rho */
/* A public key's table has l + 1 entries a row, tr, the key without rho, and a checksum. */
#define DILITHIUM_PUBLIC_TABLE_(algorithm)                                                   \
    (DILITHIUM_TABLE_BYTES(DILITHIUM_K_(algorithm) * (DILITHIUM_L_(algorithm) + 1u)) + 64u + \
     DILITHIUM_PUBLIC_KEY_BYTES(algorithm) - 32u + 4u)

#ifdef __cplusplus
}
#endif

#endif
