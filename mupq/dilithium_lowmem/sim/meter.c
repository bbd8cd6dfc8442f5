/* The hook that Unicorn calls before each instruction. decode.py says what an instruction costs
 * alone; this file adds what depends on its neighbours and on its operands. The structures and
 * constants are mirrored in meter.py and decode.py. */
#include <stdint.h>

enum {
    LOAD = 1 << 0,           /* the next load or store can overlap this one */
    OVERLAPS = 1 << 1,       /* one cycle less straight after such a load */
    FOLDS = 1 << 2,          /* free after a 16-bit instruction */
    BRANCH = 1 << 3,         /* may be taken */
    JUMP = 1 << 4,           /* is taken whenever it executes */
    CALL = 1 << 5,           /* links */
    ALIGNED = 1 << 6,        /* faults on an unaligned address */
    FPU = 1 << 7,            /* faults while the FPU is disabled */
    MOVES_STACK = 1 << 8,    /* writes sp */
    BUFFERED_STORE = 1 << 9, /* a single store with an immediate offset, which ends a cycle late */
    AWAITS_STORE = 1 << 10,  /* one cycle more straight after such a store */
    SPLIT_RUN = 1 << 11      /* the first of three 32-bit instructions at 2 mod 4 */
};

enum { RUNNING, ARRIVED, CYCLE_LIMIT, STACK_OVERFLOW, FPU_DISABLED, UNALIGNED, ABORTED };
enum { SP = 13, NO_REGISTER = 16 };

/* Besides a bit for each register, meaning that it is word-aligned, `facts` can hold this. NEVER
 * is not among them, so whatever needs it is always priced in full. */
enum { FPU_ENABLED = 1 << 16, NEVER = 1 << 17 };

struct instruction {
    uint16_t flags;
    uint16_t addressing; /* register sets, a bit each: base and index, */
    uint16_t computed;   /* written by the ALU or by write-back, */
    uint16_t loaded;     /* written from memory, */
    uint16_t realigned;  /* and those whose low two bits may change */
    uint8_t size;        /* 0 until decoded */
    uint8_t stride;      /* the size, plus 1 (which no pc matches) if the outcome needs settling */
    uint8_t cycles;
    uint8_t alignment; /* address bits that should be zero; 0 if there is nothing to check */
    uint8_t base, index, shift, offset;
    uint8_t is_entry; /* the first instruction of its function */
    uint16_t function;

    /* The price when reached in sequence with the facts in `needs`, remembered from last time. */
    uint32_t needs;
    uint8_t usual_cycles, is_priced;
};

struct meter {
    uint64_t cycles;
    uint64_t booked;               /* how many of them self_cycles has */
    volatile uint64_t cycle_limit; /* another thread lowers it to interrupt the run */
    struct instruction *code;      /* one for each halfword of flash */
    uint64_t *self_cycles, *calls; /* one for each function */
    const struct instruction *previous;
    void (*decode)(uint32_t address);
    int (*read_register)(void *engine, int id, void *value);
    int (*stop_engine)(void *engine);
    int register_ids[16];
    uint32_t code_start, pc, expected_pc, facts;
    uint32_t destination, stack_limit, lowest_sp, fpu_enabled, state;
    uint32_t refill, split_fetch; /* what a taken branch adds; see cores.py */
};

/* What the pipeline holds after a taken branch or a skipped instruction: nothing to overlap. */
static const struct instruction after_branch = {.size = 4, .flags = BRANCH};
static const struct instruction after_skipped[2] = {{.size = 2}, {.size = 4}};

static uint32_t read_register(const struct meter *m, void *engine, unsigned number)
{
    uint32_t value = 0;
    m->read_register(engine, m->register_ids[number], &value);
    return value;
}

/* Asking Unicorn for a register costs more than running an instruction, hence the facts. */
static unsigned low_bits(struct meter *m, void *engine, unsigned number)
{
    if (number == NO_REGISTER || (m->facts >> number & 1))
        return 0;
    unsigned bits = read_register(m, engine, number) & 3;
    m->facts |= (uint32_t)(bits == 0) << number;
    return bits;
}

static struct instruction *slot(const struct meter *m, uint32_t address)
{
    return &m->code[(address - m->code_start) / 2];
}

static struct instruction *fetch(const struct meter *m, uint32_t address)
{
    if (slot(m, address)->size == 0)
        m->decode(address);
    return slot(m, address);
}

/* Brings the profile up to date. */
void meter_book(struct meter *m)
{
    m->self_cycles[m->previous->function] += m->cycles - m->booked;
    m->booked = m->cycles;
}

/* Unicorn does not report the instructions that an IT block skips. Each takes one cycle. */
static const struct instruction *charge_skipped(struct meter *m, uint32_t from, uint32_t to)
{
    unsigned size = 4;
    for (; from < to && size != 0; from += size) {
        size = fetch(m, from)->size;
        m->cycles++;
    }
    return &after_skipped[size == 4];
}

static unsigned price_after(const struct instruction *previous, const struct instruction *current)
{
    unsigned cycles = current->cycles;

    cycles += (current->addressing & previous->computed) != 0;
    cycles -= (current->flags & OVERLAPS) && (previous->flags & LOAD) &&
              !(current->addressing & previous->loaded);
    cycles -= (current->flags & FOLDS) && previous->size == 2;
    cycles += (current->flags & AWAITS_STORE) && (previous->flags & BUFFERED_STORE);
    cycles += (current->flags & SPLIT_RUN) && (previous->cycles > 1 || (previous->flags & BRANCH));
    return cycles;
}

static void remember(struct instruction *current, unsigned cycles)
{
    current->usual_cycles = cycles;
    current->is_priced = 1;
    current->needs = current->flags & FPU ? FPU_ENABLED : 0;
    if (current->alignment) {
        uint32_t registers = (1u << current->base | 1u << current->index) & 0xFFFF;
        current->needs |= current->offset & current->alignment ? NEVER : registers;
    }
}

static void advance(struct meter *m, const struct instruction *current, uint32_t pc)
{
    m->previous = current;
    m->pc = pc;
    m->expected_pc = pc + current->stride;
    m->facts &= ~(uint32_t)current->realigned;
}

/* Settles the previous instruction, whose outcome shows only now, and prices the one at pc. */
static unsigned step(struct meter *m, void *engine, uint32_t pc)
{
    const struct instruction *previous = m->previous;
    struct instruction *current = fetch(m, pc);
    if (current->size == 0)
        return ABORTED;

    if (previous->flags & MOVES_STACK) {
        uint32_t sp = read_register(m, engine, SP);
        if (sp < m->lowest_sp)
            m->lowest_sp = sp;
        if (sp < m->stack_limit)
            return STACK_OVERFLOW;
    }

    uint32_t next = m->pc + previous->size;
    if (pc == next && !(previous->flags & JUMP)) {
        if (!current->is_priced && previous->size != 0 && previous->function == current->function)
            remember(current, price_after(previous, current));
    } else if (previous->flags & BRANCH) { /* it ends any IT block, so nothing was skipped */
        m->cycles += m->refill + (current->size == 4 && (pc & 2) ? m->split_fetch : 0);
        if (pc == m->destination)
            return ARRIVED;
        if (m->cycles > m->cycle_limit)
            return CYCLE_LIMIT;
        if (current->is_entry &&
            ((previous->flags & CALL) || previous->function != current->function))
            m->calls[current->function]++;
        previous = &after_branch;
    } else {
        previous = charge_skipped(m, next, pc);
    }
    meter_book(m);
    m->pc = pc;

    if (current->flags & FPU) {
        if (!m->fpu_enabled)
            return FPU_DISABLED;
        m->facts |= FPU_ENABLED;
    }
    if (current->alignment) {
        unsigned address = low_bits(m, engine, current->base) + current->offset +
                           (low_bits(m, engine, current->index) << current->shift);
        if (address & current->alignment) {
            if (current->flags & ALIGNED)
                return UNALIGNED;
            m->cycles += 1 + (current->alignment == 3 && (address & 1));
        }
    }
    m->cycles += price_after(previous, current);
    advance(m, current, pc);
    return RUNNING;
}

/* Kept out of line, so that the usual case saves no registers. */
__attribute__((noinline)) static void price_in_full(struct meter *m, void *engine, uint32_t pc)
{
    if (m->state == RUNNING)
        m->state = step(m, engine, pc);
    /* Inside an IT block Unicorn runs on to the block's end, so stopping must be sticky. */
    if (m->state != RUNNING) {
        m->expected_pc = 0;
        m->stop_engine(engine);
    }
}

void meter_hook(void *engine, uint64_t address, uint32_t size, struct meter *m)
{
    uint32_t pc = (uint32_t)address;
    const struct instruction *current = slot(m, pc);

    (void)size;
    if (pc == m->expected_pc && current->is_priced && !(current->needs & ~m->facts)) {
        m->cycles += current->usual_cycles;
        advance(m, current, pc);
    } else {
        price_in_full(m, engine, pc);
    }
}
