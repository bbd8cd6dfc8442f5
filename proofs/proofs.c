/* All that Frama-C reads: the library as it is shipped, the contracts, and the calls that are
 * proved. docs/proofs.md explains how these fit together, and lists what they assume. */
#include "without_marks.h"

#include "vocabulary.h"

/* As a back end would. The command line cannot, because own_names.h undefines it. */
#ifdef WITH_UNALIGNED_WORDS
#define BACKEND_UNALIGNED_WORDS 1
#endif

/* Frama-C takes a volatile access for one to a device. The library's are all to ordinary memory. */
#define volatile

#include "buffers.h"
#define address_of address_in_a_buffer

/* No proof calls the self-tests, and Frama-C would spend seconds of each on their known answers. */
#define DILITHIUM_API_SELF_TESTS_H
#define DILITHIUM_API_VERIFIER_SELF_TEST_H

#include "dilithium/dilithium.c"

#include "cases.h"

#include "contracts/backend.h"
#include "contracts/by_deduction.h"
#include "contracts/by_exhaustion.h"
#include "contracts/challenge.h"
#include "contracts/encodings.h"
#include "contracts/keccak.h"
#include "contracts/key_generation.h"
#include "contracts/matrix.h"
#include "contracts/signing.h"
#include "contracts/transforms.h"

#include "calls/arguments.h"
#include "calls/key_generation.h"
#include "calls/signing.h"
#include "calls/verification.h"
