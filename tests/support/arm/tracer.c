/* A Unicorn hook that records what the timing and the buses can show: each instruction's address,
 * and the values of those registers that trace.py says it exposes.
 *
 * It also reports each declassification. Unicorn walks its list of hooks at every instruction, so
 * a hook for each of those would take most of the time. */
#include <stdint.h>

enum { WATCHED = 1 << 16, DECLASSIFIES = 1 << 17 };

struct tracer {
    const uint32_t *exposes; /* for each halfword of code: the flags, and a bit for each register */
    uint32_t *trace;         /* pairs: the address, and a digest of the registers */
    int (*read_register)(void *engine, int id, void *value);
    void (*declassify)(uint32_t address);
    int register_ids[16];
    uint32_t code_start, length, capacity;
};

void tracer_hook(void *engine, uint64_t address, uint32_t size, struct tracer *t)
{
    uint32_t exposes = t->exposes[(address - t->code_start) / 2], digest = 0;
    (void)size;
    if (exposes & DECLASSIFIES)
        t->declassify((uint32_t)address);
    if (!(exposes & WATCHED) || t->length == t->capacity)
        return;
    for (exposes &= 0x7FFF; exposes != 0; exposes &= exposes - 1) {
        uint32_t value = 0;
        t->read_register(engine, t->register_ids[__builtin_ctz(exposes)], &value);
        digest = digest * 0x9E3779B1 + value;
    }
    t->trace[t->length++] = (uint32_t)address;
    t->trace[t->length++] = digest;
}
