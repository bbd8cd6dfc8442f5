/* The hooks with which skipping.py follows a run. They price nothing. The structure and the
 * constants are mirrored there. */
#include <stdint.h>

enum { RUNNING, REACHED_GOAL, EXITED, OUT_OF_BUDGET, REJOINED };

struct watch {
    int (*stop_engine)(void *engine);
    uint32_t *trace; /* NULL, or room for an address for each instruction of the budget */
    int64_t budget;
    uint32_t goal_start, goal_size, exit, state;
};

static int may_run(struct watch *w, void *engine, uint32_t address)
{
    if (w->state == RUNNING)
        w->state = address - w->goal_start < w->goal_size ? REACHED_GOAL
                   : address == w->exit                   ? EXITED
                   : w->budget <= 0                       ? OUT_OF_BUDGET
                                                          : RUNNING;
    /* Inside an IT block Unicorn runs on to the block's end, so stopping must be sticky. */
    if (w->state != RUNNING)
        w->stop_engine(engine);
    return w->state == RUNNING;
}

/* The exact hook, whose budget is in instructions. */
void watch_instruction(void *engine, uint64_t address, uint32_t size, struct watch *w)
{
    (void)size;
    if (may_run(w, engine, (uint32_t)address)) {
        w->budget--;
        if (w->trace)
            *w->trace++ = (uint32_t)address;
    }
}

/* The quick hook, which sees only straight runs of code. Its budget is in their halfwords. */
void watch_block(void *engine, uint64_t address, uint32_t size, struct watch *w)
{
    if (may_run(w, engine, (uint32_t)address))
        w->budget -= size / 2;
}
