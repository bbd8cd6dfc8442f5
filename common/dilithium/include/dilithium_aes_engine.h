/* The driver that the dilithium*aes schemes call when built with -DDILITHIUM_AES_ENGINE: AES-256 in
 * counter mode. common/hal/stm32wb55_aes.c is one.
 *
 *   start -> read ... -> stop
 *
 * One stream is open at a time, and nothing else may use the engine meanwhile. Each function
 * returns 0, or anything else for a failure, which ends the operation with no output. After a
 * failure only stop is called. The key may be secret: no timing may depend on it or on the output,
 * and every wait must be bounded. */
#ifndef DILITHIUM_AES_ENGINE_H
#define DILITHIUM_AES_ENGINE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* `counter` is the first block to encrypt; its last four bytes count up, big-endian. Neither
 * pointer is aligned, or valid after the call. */
int dilithium_aes_engine_start(const uint8_t key[32], const uint8_t counter[16]);

/* Writes the next blocks of key stream, at least one, of 16 bytes each, at any alignment. */
int dilithium_aes_engine_read(uint8_t *out, size_t blocks);

/* Clears the key and the last block from the engine. It follows every start, failed or not. */
int dilithium_aes_engine_stop(void);

#ifdef __cplusplus
}
#endif

#endif
