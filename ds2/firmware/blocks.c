/* Prints the cycles of the building blocks that the thesis reports, a name and a count a line. */
#include <stdlib.h>
#include <string.h>

#include "ds2_blocks.h"
#include "hal.h"

#define SAMPLES 16u /* a sampler's time varies with its seed */
#define WIDTH_OF_R 13

static uint64_t memory[DS2_WORKSPACE_BYTES(87) / 8];
static int32_t polys[8 * 256];

static void report(const char *name, uint64_t cycles)
{
    char line[40];

    utoa((unsigned)cycles, strchr(strcat(strcpy(line, name), " "), '\0'), 10);
    hal_send_str(line);
}

int main(void)
{
    static const uint8_t seed[DS2_HASH_BYTES] = {1};
    static const struct {
        unsigned set;
        const char *name;
    } commitments[] = {{44, "commitment44"}, {65, "commitment65"}, {87, "commitment87"}};
    ds2_workspace *ws = ds2_init(memory, sizeof memory);
    bool failed = false;

    hal_setup(CLOCK_BENCHMARK);
    uint64_t start = hal_get_time();
    for (unsigned i = 0; i < SAMPLES; i++)
        failed |= ds2_block_gauss(ws, polys, WIDTH_OF_R, seed, DS2_SEED_BYTES, i) != DS2_OK;
    report("gaussian", (hal_get_time() - start) / SAMPLES);

    start = hal_get_time();
    for (unsigned i = 0; i < SAMPLES; i++)
        failed |= ds2_block_uniform(ws, polys, seed, 0, i) != DS2_OK;
    report("uniform", (hal_get_time() - start) / SAMPLES);

    for (unsigned i = 0; i < sizeof commitments / sizeof *commitments; i++) {
        start = hal_get_time();
        failed |= ds2_block_commit(ws, commitments[i].set, seed, polys, seed, 1) != DS2_OK;
        report(commitments[i].name, hal_get_time() - start);
    }
    return failed;
}
