/* All that Frama-C reads: the library as it is shipped, the contracts, and the calls that are
 * proved. docs/proofs.md explains how these fit together, and lists what they assume. */
#include "vocabulary.h"
#include "without_marks.h"

/* Frama-C takes a volatile access for one to a device. The library's are all to ordinary memory. */
#define volatile

#include "buffers.h"
#define address_of address_in_a_buffer

#include "dilithium/dilithium.c"

#include "cases.h"

#include "contracts/by_deduction.h"
#include "contracts/by_exhaustion.h"
#include "contracts/challenge.h"
#include "contracts/encodings.h"
#include "contracts/keccak.h"
#include "contracts/key_generation.h"
#include "contracts/matrix.h"
#include "contracts/signing.h"
#include "contracts/transforms.h"

#include "calls/verification.h"
#include "calls/with_secrets.h"
