/* A Unicorn hook that records what the timing and the buses can show: each instruction's address,
 * and the values of those registers that trace.py says it exposes. A replay compares them instead.
 *
 * Unicorn is much slower with several hooks than with one. So this one also calls the cycle meter,
 * and reports each declassification. */
#include <stdint.h>

enum { WATCHED = 1 << 16, DECLASSIFIES = 1 << 17 };

struct tracer {
    const uint32_t *exposes; /* for each halfword of flash: flags, and a bit for each register */
    uint64_t *trace;         /* an address in each low half, and above it the registers' digest */
    int (*read_register)(void *engine, int id, void *value);
    void (*declassify)(uint32_t address);
    void (*meter_hook)(void *engine, uint64_t address, uint32_t size, void *meter);
    void *meter;
    int register_ids[16];
    uint32_t code_start, capacity, length;
    uint32_t is_replay, agreed; /* how many steps of a replay came before the first difference */
};

static void note(struct tracer *t, uint64_t step)
{
    if (!t->is_replay)
        t->trace[t->length] = step;
    else if (t->agreed == t->length && t->trace[t->length] == step)
        t->agreed++;
    t->length++;
}

void tracer_hook(void *engine, uint64_t address, uint32_t size, struct tracer *t)
{
    uint32_t exposes = t->exposes[(address - t->code_start) / 2], digest = 0;
    if (exposes & DECLASSIFIES)
        t->declassify((uint32_t)address);
    if (exposes & WATCHED && t->length < t->capacity) {
        for (exposes &= 0x7FFF; exposes != 0; exposes &= exposes - 1) {
            uint32_t value = 0;
            t->read_register(engine, t->register_ids[__builtin_ctz(exposes)], &value);
            digest = digest * 0x9E3779B1 + value;
        }
        note(t, (uint64_t)digest << 32 | address);
    }
    t->meter_hook(engine, address, size, t->meter);
}
