/* The library of dilithium.h, for programs that measure what pqm4's API lacks. It is built as a
 * product would build it: for the scheme's algorithm alone, with the assembly, and for a workspace
 * of any size. The kernels come from the scheme's archive, and Keccak from libsymcrypto.a. */
#ifndef LIBRARY_H
#define LIBRARY_H

#include "api.h"

#define DILITHIUM_ONLY_ALGORITHM                  \
    (DILITHIUM_LEVEL == 2   ? DILITHIUM_ML_DSA_44 \
     : DILITHIUM_LEVEL == 3 ? DILITHIUM_ML_DSA_65 \
                            : DILITHIUM_ML_DSA_87)
#ifndef LIBRARY_WITHOUT_KERNELS
#define DILITHIUM_ASSEMBLY
#endif
#define DILITHIUM_LINKED_SHAKE
/* The compiler must know no more of a call than it would in another translation unit. */
#define DILITHIUM_API __attribute__((noipa))
#include "dilithium/api/api.h"

#include "wire.h"

#define ALGORITHM DILITHIUM_ONLY_ALGORITHM

/* Reports the cycles and the stack of a call to the library, and ends the run if that fails. */
#define MEASURE(operation, call)                      \
    do {                                              \
        hal_spraystack();                             \
        uint64_t start = hal_get_time();              \
        dilithium_status result = (call);             \
        uint64_t cycles = hal_get_time() - start;     \
        size_t stack = hal_checkstack();              \
        require_success(result);                      \
        wire_value(operation " cycles:", cycles);     \
        wire_value(operation " stack usage:", stack); \
    } while (0)

static inline void require_success(dilithium_status status)
{
    if (status == DILITHIUM_OK)
        return;
    hal_send_str(status == DILITHIUM_ERROR_WORKSPACE ? "ERROR The workspace is too small!"
                                                     : "ERROR A call to the library failed!");
    wire_end();
    hal_exit(0);
}

#endif
