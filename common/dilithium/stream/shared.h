/* What every kind of stream shares. */
#ifndef DILITHIUM_STREAM_SHARED_H
#define DILITHIUM_STREAM_SHARED_H

#include "../base.h"

/* What a sampler expands: rho, of 32 public bytes, into A; or rho', of 64 secret ones, into s and
 * y. It is a constant wherever it is used, so no code for a public seed ever sees a secret one. */
typedef enum { FROM_RHO, FROM_SECRET } seed_kind;

/* pqm4 times the functions of its fips202.c and aes.c, which the streams bypass. */
#ifdef PROFILE_HASHING
#include "hal.h"
extern unsigned long long hash_cycles;
#define HASHING_BEGINS() (hash_cycles -= hal_get_time())
#define HASHING_ENDS() (hash_cycles += hal_get_time())
#else
#define HASHING_BEGINS() ((void)0)
#define HASHING_ENDS() ((void)0)
#endif

#endif
