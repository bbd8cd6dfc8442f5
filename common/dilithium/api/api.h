/* All the functions of dilithium.h. Each checks its arguments, makes the plan, runs the algorithm
 * from mldsa/, and wipes on its way out. */
#ifndef DILITHIUM_API_API_H
#define DILITHIUM_API_API_H

#include "checked_signing.h"
#include "keys.h"
#include "mu.h"
#include "self_tests.h"
#include "signing.h"
#include "streams.h"
#include "tables.h"
#include "verification.h"
#include "verifier_self_test.h"

#endif
