/* benchmarks.py --public-table: verification with a public key's table and without, in each size of
 * workspace. As in a boot loader, the key and its table are constants in flash, and the signature
 * and the message are in RAM. The host makes all four. */
#include "library.h"

#ifndef FIXED_KEY /* Built by make alone, the program has none, and reports an error. */
#define FIXED_KEY "none"
#define FIXED_TABLE "none"
#define FIXED_SIGNATURE "none"
#define FIXED_MESSAGE "none"
#endif

#ifdef DILITHIUM_WORKSPACE_BYTES
#define LARGEST_WORKSPACE_BYTES (DILITHIUM_WORKSPACE_BYTES / 8 * 8)
static const size_t workspace_sizes[] = {LARGEST_WORKSPACE_BYTES};
#else
#define LARGEST_WORKSPACE_BYTES 10240
static const size_t workspace_sizes[] = {
    DILITHIUM_VERIFY_WORKSPACE_BYTES(ALGORITHM, DILITHIUM_LOWMEM), LARGEST_WORKSPACE_BYTES};
#endif

#define WORD_ALIGNED __attribute__((aligned(4)))
static const uint8_t fixed_key[] WORD_ALIGNED = FIXED_KEY;
static const uint8_t fixed_table[] WORD_ALIGNED = FIXED_TABLE;
/* `used` keeps the compiler from moving these two to flash. */
__attribute__((used)) static uint8_t fixed_signature[] WORD_ALIGNED = FIXED_SIGNATURE;
__attribute__((used)) static uint8_t fixed_message[] WORD_ALIGNED = FIXED_MESSAGE;
static uint64_t boot_workspace[LARGEST_WORKSPACE_BYTES / 8];

static const dilithium_public_key plain_key = {ALGORITHM, fixed_key, sizeof fixed_key, NULL, 0};
static const dilithium_public_key tabled_key = {ALGORITHM, fixed_key, sizeof fixed_key, fixed_table,
                                                sizeof fixed_table};

#define VERIFY_FIXED(key, size)                                                   \
    dilithium_verify(fixed_signature, sizeof fixed_signature, key, fixed_message, \
                     sizeof fixed_message, NULL, 0, boot_workspace, size)

int main(void)
{
    hal_setup(CLOCK_BENCHMARK);
    wire_begin();
    for (size_t i = 0; i < sizeof workspace_sizes / sizeof workspace_sizes[0]; i++) {
        wire_value("workspace bytes:", workspace_sizes[i]);
        wire_value("table bytes:", sizeof fixed_table);
        MEASURE("table", VERIFY_FIXED(&tabled_key, workspace_sizes[i]));
        MEASURE("plain", VERIFY_FIXED(&plain_key, workspace_sizes[i]));
        wire_end_iteration();
    }
    wire_end();
    return 0;
}
