/* How long the core waits for its memories: for code and constants in flash that has wait states,
 * and for code in SRAM. Part of meter.c. All times are counts of the core's cycles.
 *
 * The flash is the STM32F407's (RM0090, section 3.5). It reads one line at a time, and finishes a
 * read that it has begun. The structures are mirrored in waits.py. */
#include <stdint.h>
#include <string.h>

enum {
    CODE_LINES = 64,
    DATA_LINES = 8,
    LINE_BYTES = 16,
    WORDS_AHEAD = 3, /* the core's own queue, beyond the word that is executing */
    RAM_FETCH_CYCLES = 2
};

struct waits {
    /* From FLASH_ACR. */
    uint32_t wait_states, prefetches, caches_code, caches_data;

    /* Lines are numbered by address, and 0 is none. A cache lists the most recently used first. */
    uint32_t code_cache[CODE_LINES], data_cache[DATA_LINES];
    uint32_t current_line, prefetched_line;
    uint64_t prefetched_at, flash_free_at;

    /* The core fetches code a word at a time. Words are numbered by address too. */
    uint64_t fetch_free_at, arrived_at[8];
    uint32_t next_word;
    uint32_t flash_start, flash_size;
};

static uint64_t later(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static int in_flash(const struct waits *w, uint32_t address)
{
    return address - w->flash_start < w->flash_size;
}

/* Counts from 1, and returns 0 if the line is not there. With no early exit, it is vectorised. */
static inline unsigned find_line(const uint32_t *cache, unsigned size, uint32_t line)
{
    unsigned place = 0;
    for (unsigned i = 0; i < size; i++)
        place |= cache[i] == line ? i + 1 : 0;
    return place;
}

/* Returns whether the line was there. If not, it replaces the least recently used. */
static inline int use_line(uint32_t *cache, unsigned size, uint32_t line)
{
    unsigned place = find_line(cache, size, line);
    memmove(cache + 1, cache, ((place ? place : size) - 1) * sizeof *cache);
    cache[0] = line;
    return place != 0;
}

/* This and the next function return when a read that is asked for at `now` is complete. */
static uint64_t read_line(struct waits *w, uint64_t now)
{
    w->flash_free_at = later(now, w->flash_free_at) + 1 + w->wait_states;
    return w->flash_free_at;
}

static uint64_t read_code(struct waits *w, uint32_t address, uint64_t now)
{
    uint32_t line = address / LINE_BYTES;
    uint64_t done = now + 1;

    if (!in_flash(w, address))
        return now + RAM_FETCH_CYCLES;
    if (line == w->current_line || w->wait_states == 0)
        return done;
    if (!(w->caches_code && use_line(w->code_cache, CODE_LINES, line)))
        done = line == w->prefetched_line ? later(done, w->prefetched_at) : read_line(w, now);
    w->current_line = line;

    uint32_t next = line + 1;
    if (w->prefetches && next != w->prefetched_line &&
        !(w->caches_code && find_line(w->code_cache, CODE_LINES, next))) {
        w->prefetched_line = next;
        w->prefetched_at = read_line(w, now);
    }
    return done;
}

static void fetch_word(struct waits *w, uint64_t earliest)
{
    w->fetch_free_at = read_code(w, 4 * w->next_word, later(earliest, w->fetch_free_at));
    w->arrived_at[w->next_word++ % 8] = w->fetch_free_at;
}

/* Returns the first cycle in which the instruction can execute, having been fetched and decoded.
 * What the queue lacks of it is asked for from `earliest` on. */
static uint64_t await_code(struct waits *w, uint32_t pc, unsigned size, uint64_t earliest)
{
    uint32_t last_word = (pc + size - 1) / 4;
    while (w->next_word <= last_word)
        fetch_word(w, earliest);
    return w->arrived_at[last_word % 8] + 1;
}

/* Returns the cycles that a load from flash adds when it begins at `now`. */
static unsigned await_constants(struct waits *w, uint32_t address, unsigned bytes, uint64_t now)
{
    unsigned waited = 0;
    for (uint32_t line = address / LINE_BYTES; line <= (address + bytes - 1) / LINE_BYTES; line++)
        if (!(w->caches_data && use_line(w->data_cache, DATA_LINES, line))) {
            uint64_t done = read_line(w, now);
            waited += (unsigned)(done - now - 1);
            now = done;
        }
    return waited;
}

/* Code in SRAM shares its bus with the data, which goes first and takes a cycle for each word. */
static void yield_to_data(struct waits *w, unsigned bytes, uint64_t now)
{
    w->fetch_free_at = later(w->fetch_free_at, now) + (bytes + 3) / 4;
}

/* Fills the queue from `start` to `end`, while the instruction at pc waits or executes. The core
 * does not foresee a branch, so it may wait for a word that it then drops. */
static void fetch_ahead(struct waits *w, uint32_t pc, uint64_t start, uint64_t end)
{
    while (w->next_word <= pc / 4 + WORDS_AHEAD && later(start, w->fetch_free_at) < end)
        fetch_word(w, start);
}
