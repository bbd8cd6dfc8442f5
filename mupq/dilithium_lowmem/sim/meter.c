/* The hook that Unicorn calls before each instruction. decode.py says what an instruction costs
 * alone; this file adds what depends on its neighbours and on its operands. The structures and
 * constants are mirrored in meter.py and decode.py. */
#include <stdint.h>

#include "waits.h"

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
enum { SP = 13, PC = 15, NO_REGISTER = 16 };

/* Besides a bit for each register, meaning that it is word-aligned, `facts` can hold this. NEVER
 * is not among them, so whatever needs it is always priced in full. */
enum { FPU_ENABLED = 1 << 16, NEVER = 1 << 17 };

/* The bytes that a load or store moves, from base + (index << shift) + offset on. */
struct transfer {
    int16_t offset;
    uint8_t bytes, base, index, shift;
    uint8_t may_read_flash; /* a load, and not from the stack */
};

/* What one instruction of the listed function has cost. */
struct tally {
    uint64_t runs, skips, cycles;
};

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

    struct transfer transfer;
    struct tally *tally; /* NULL unless it is listed; it is then always priced in full */
};

struct meter {
    uint64_t cycles;
    uint64_t booked;               /* how many of them self_cycles has */
    volatile uint64_t cycle_limit; /* another thread lowers it to interrupt the run */
    struct instruction *code;      /* one for each halfword of flash, */
    struct instruction *ram_code;  /* and of the image's code in RAM */
    uint64_t *self_cycles, *calls; /* one for each function */
    const struct instruction *previous;
    void (*decode)(uint32_t address);
    int (*read_register)(void *engine, int id, void *value);
    int (*stop_engine)(void *engine);
    int register_ids[16];
    uint32_t ram_code_start, ram_code_size, pc, expected_pc, facts;
    uint32_t destination, stack_limit, lowest_sp, fpu_enabled, state;
    uint32_t refill, split_fetch; /* what a taken branch adds; see cores.py */

    /* For meter_hook_with_waits. */
    uint64_t started;      /* when the current instruction would begin, if memory never waited */
    uint32_t has_branched; /* to reach it */
    uint32_t not_to_flash; /* registers that are known to point elsewhere */
    struct waits waits;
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

static struct instruction *slot_in_flash(const struct meter *m, uint32_t address)
{
    return &m->code[(address - m->waits.flash_start) / 2];
}

static int is_code(const struct meter *m, uint32_t address)
{
    return in_flash(&m->waits, address) || address - m->ram_code_start < m->ram_code_size;
}

/* Requires is_code(). */
static struct instruction *slot(const struct meter *m, uint32_t address)
{
    if (in_flash(&m->waits, address))
        return slot_in_flash(m, address);
    return &m->ram_code[(address - m->ram_code_start) / 2];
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
    if (m->previous->tally)
        m->previous->tally->cycles += m->cycles - m->booked;
    m->booked = m->cycles;
}

/* Unicorn does not report the instructions that an IT block skips. Each takes one cycle. */
static const struct instruction *charge_skipped(struct meter *m, uint32_t from, uint32_t to)
{
    unsigned size = 4;
    for (; from < to && size != 0; from += size) {
        const struct instruction *skipped = fetch(m, from);
        size = skipped->size;
        m->cycles++;
        if (skipped->tally && m->previous->tally) { /* to which meter_book will give this cycle */
            skipped->tally->skips++;
            m->previous->tally->cycles--;
        }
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
        if (!current->is_priced && !current->tally && previous->size != 0 &&
            previous->function == current->function)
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
        m->has_branched = 1;
    } else {
        previous = charge_skipped(m, next, pc);
    }
    meter_book(m);
    m->pc = pc;
    m->started = m->cycles;
    if (current->tally)
        current->tally->runs++;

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

static inline void price(struct meter *m, void *engine, const struct instruction *current,
                         uint32_t pc)
{
    if (pc == m->expected_pc && current->is_priced && !(current->needs & ~m->facts)) {
        m->cycles += current->usual_cycles;
        advance(m, current, pc);
    } else {
        price_in_full(m, engine, pc);
    }
}

/* The hook for code in flash that has no wait states. */
void meter_hook(void *engine, uint64_t address, uint32_t size, struct meter *m)
{
    (void)size;
    price(m, engine, slot_in_flash(m, (uint32_t)address), (uint32_t)address);
}

/* Returns the cycles that a load adds if it reads flash. */
static unsigned wait_for_load(struct meter *m, void *engine, const struct instruction *current,
                              uint64_t now)
{
    const struct transfer *load = &current->transfer;
    uint32_t address;

    if (load->index == NO_REGISTER && (m->not_to_flash >> load->base & 1))
        return 0;
    if (load->base != PC)
        address = read_register(m, engine, load->base);
    else /* a literal's base is rounded down to a word; that of tbb and tbh is not */
        address = load->index == NO_REGISTER ? (m->pc + 4) & ~3u : m->pc + 4;
    if (load->index != NO_REGISTER)
        address += read_register(m, engine, load->index) << load->shift;
    address += (uint32_t)load->offset;

    if (in_flash(&m->waits, address))
        return await_constants(&m->waits, address, load->bytes, now);
    if (load->index == NO_REGISTER && load->base != PC)
        m->not_to_flash |= 1u << load->base;
    return 0;
}

/* The slower hook, which adds the time that the core waits for its memories. */
void meter_hook_with_waits(void *engine, uint64_t address, uint32_t size, struct meter *m)
{
    struct waits *w = &m->waits;
    uint32_t pc = (uint32_t)address;
    uint64_t previous_end = m->cycles;
    int is_first = m->previous->size == 0;

    (void)size;
    if (!is_code(m, pc)) { /* data beside the code in RAM */
        m->decode(pc);     /* which refuses it */
        return;
    }
    const struct instruction *current = slot(m, pc);
    m->started = previous_end;
    m->has_branched = 0;
    price(m, engine, current, pc);
    if (m->state != RUNNING)
        return;

    /* A branch empties the queue. The refill that it has paid for is a fetch without any wait. */
    if (m->has_branched || is_first)
        w->next_word = pc / 4;
    if (is_first) /* the caller, who is outside the model, would have paid for it */
        w->fetch_free_at = previous_end -= previous_end < 3 ? previous_end : 3;
    uint64_t start = later(m->started, await_code(w, pc, current->size, previous_end));
    m->cycles += start - m->started;
    fetch_ahead(w, pc, previous_end, start);

    if (current->transfer.may_read_flash && w->wait_states)
        m->cycles += wait_for_load(m, engine, current, start);
    if (current->transfer.bytes && !in_flash(w, pc))
        yield_to_data(w, current->transfer.bytes, start);
    /* Write-back by whole words, which `realigned` leaves out, stays within one memory. */
    m->not_to_flash &= ~(uint32_t)current->realigned;
    fetch_ahead(w, pc, start, m->cycles);
}
