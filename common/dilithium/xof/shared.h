/* What SHAKE and AES share as sources of the samplers' bytes. */
#ifndef DILITHIUM_XOF_SHARED_H
#define DILITHIUM_XOF_SHARED_H

#include "../backend/little_endian.h"
#include "../base/wipe.h"

/* What a sampler expands. ExpandA takes rho, which is 32 public bytes. ExpandS and ExpandMask take
 * rho' or rho'', which is 64 secret bytes. The kind is a constant wherever it is used, so code that
 * is meant for a public seed never sees a secret one. */
typedef enum { FROM_RHO, FROM_SECRET } seed_kind;

/* pqm4's hashing benchmark adds up the cycles that are spent in symmetric primitives. */
#ifdef PROFILE_HASHING
extern unsigned long long hash_cycles;
#define HASHING_BEGINS() (hash_cycles -= hal_get_time())
#define HASHING_ENDS() (hash_cycles += hal_get_time())
#else
#define HASHING_BEGINS() ((void)0)
#define HASHING_ENDS() ((void)0)
#endif

#endif
