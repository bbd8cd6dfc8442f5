/* For the simulator: times the longest stretch of an operation without a call of DILITHIUM_YIELD.
 * The test calls these functions one by one. */
#include "hal.h"
#include "operations.h"

static uint64_t workspace[100000 / 8];
static uint8_t output[DILITHIUM_PUBLIC_TABLE_BYTES(LARGEST)];
static uint64_t last_time;
static uint32_t call_that_cancels;
uint32_t calls, longest_gap;

static void end_gap(void)
{
    uint64_t now = hal_get_time();
    if (now - last_time > longest_gap)
        longest_gap = (uint32_t)(now - last_time);
    last_time = now;
}

int on_yield(void)
{
    end_gap();
    return ++calls == call_that_cancels;
}

int set_up(dilithium_algorithm algorithm, unsigned seed)
{
    hal_setup(CLOCK_BENCHMARK);
    return prepare(algorithm, seed, WHOLE(workspace));
}

/* The workspace is `more` bytes above the smallest. With `cancel_at` 0, no call cancels. */
dilithium_status measure(const char *name, size_t more, table_kind table, uint32_t cancel_at)
{
    const operation *op = operation_named(name);
    const room r = {output, output_bytes(op->gives), workspace,
                    smallest_workspace(op->needs) + more};
    if (r.workspace_size > sizeof workspace)
        return DILITHIUM_ERROR_WORKSPACE;
    use_table(table);
    received.length = calls = longest_gap = 0;
    call_that_cancels = cancel_at;
    last_time = hal_get_time();
    dilithium_status status = op->run(r);
    end_gap();
    return status;
}

int main(void)
{
    return 0;
}
