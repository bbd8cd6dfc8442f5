/* What every operation has: its parameter set, its status, one polynomial and one hash state.
 *
 * A function that is given the operation uses its status and its `xof`. It touches `poly` only if
 * it is given that too, or if its comment says so. */
#ifndef DILITHIUM_MLDSA_OPERATION_H
#define DILITHIUM_MLDSA_OPERATION_H

#include "../base/parameters.h"
#include "../xof/sampler.h"

enum {
    POLY_BYTES = 4 * N,
    QUARTER_BYTES = 4 * QUARTER,
    STREAM_BYTES = QUARTER_BYTES - sizeof(shake_state)
};

typedef struct ALIGNED_TO_8 {
    dilithium_status status; /* The first error stays here until the call returns. */
    const parameters *p;
    int32_t poly[N];
    union {
        /* While a hash or a sampler is open: its state, and a few bytes that it has given. */
        struct {
            union {
                shake_state shake;
                sampler sampling;
            } state;
            uint8_t bytes[STREAM_BYTES];
        } stream;
        /* In between, for the products with c. Each change of use begins with a memory barrier. */
        int32_t quarter[QUARTER];
    } xof;
} operation;

/* In a build of one algorithm, this is a constant. */
ALWAYS_INLINE const parameters *parameters_in(const operation *op)
{
    const parameters *p = op->p;
    FIX_PARAMETERS(p);
    return p;
}

/* ---- Stopping. ---- */

#ifdef DILITHIUM_YIELD
#define YIELDS true
#else
#define YIELDS false
#endif

/* A build that yields has one more status that is no error. An operation has it once a cancellation
 * would destroy an input. It then still yields, but goes on whatever the answer. */
enum { PAST_CANCELLING = 1 };

ALWAYS_INLINE bool has_failed(dilithium_status status)
{
    return status != DILITHIUM_OK && !(YIELDS && status == PAST_CANCELLING);
}

ALWAYS_INLINE void fail(dilithium_status *status, dilithium_status error)
{
    if (!has_failed(*status))
        *status = error;
}

/* must_stop returns whether anything has failed. If the library is built to yield, it first yields,
 * and the caller may cancel. Every long loop asks it once a turn. A step that has stopped leaves a
 * result that is in range but wrong, so it is also asked before anything leaves the workspace. */
#ifdef DILITHIUM_YIELD
int DILITHIUM_YIELD(void);

NEVER_INLINE bool must_stop(dilithium_status *status)
{
    if (has_failed(*status))
        return true;
    if (DILITHIUM_YIELD() == 0 || *status == PAST_CANCELLING)
        return false;
    *status = DILITHIUM_ERROR_CANCELLED;
    return true;
}
#else
ALWAYS_INLINE bool must_stop(const dilithium_status *status)
{
    return has_failed(*status);
}
#endif

/* ---- The function H of FIPS 204. A hash that is opened is always closed, which is the point at
 * which the failure of an engine is recorded. ---- */

ALWAYS_INLINE shake_state *shake_of(operation *op)
{
    return &op->xof.stream.state.shake;
}

/* Absorbs an input of any length, unless the operation must stop. */
NEVER_INLINE void absorb_long(dilithium_status *status, shake_state *hash, const uint8_t *in,
                              size_t length)
{
    for (; YIELDS && length > SHAKE256 && !must_stop(status); in += SHAKE256, length -= SHAKE256)
        shake_absorb(hash, in, SHAKE256);
    if (!must_stop(status))
        shake_absorb(hash, in, length);
}

ALWAYS_INLINE void close_hash(dilithium_status *status, shake_state *hash)
{
    if (shake_close(hash))
        fail(status, DILITHIUM_ERROR_ENGINE);
}

/* Ends the input of a hash, writes the first `length` bytes of its output, and closes it. */
NEVER_INLINE void finish_hash(dilithium_status *status, shake_state *hash, uint8_t *out,
                              unsigned length)
{
    shake_finish(hash);
    shake_squeeze(hash, out, length);
    close_hash(status, hash);
}

/* ---- The stream of bytes from which one polynomial is sampled. ---- */

ALWAYS_INLINE void open_sampler(operation *op, seed_kind kind, const uint8_t *seed, unsigned index)
{
    sampler_open(&op->xof.stream.state.sampling, kind, seed, index);
}

/* A build that yields does so before each block. Once it must stop, it gives zeros, which are quick
 * and which every sampler accepts. */
ALWAYS_INLINE void read_sampler(operation *op, seed_kind kind, uint8_t *out, unsigned length)
{
    (void)kind;
    do {
        unsigned count = YIELDS ? smaller(length, SHAKE128) : length;
        if (YIELDS && must_stop(&op->status))
            memset(out, 0, count);
        else
            sampler_read(&op->xof.stream.state.sampling, kind, out, count);
        out += count;
        length -= count;
    } while (length > 0);
}

ALWAYS_INLINE void close_sampler(operation *op)
{
    if (sampler_close(&op->xof.stream.state.sampling))
        fail(&op->status, DILITHIUM_ERROR_ENGINE);
}

#endif
