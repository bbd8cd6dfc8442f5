/* Searches, by simulated annealing, for a cheap schedule of one bit-interleaved Keccak round.
 *
 *     cc -O3 -o search tools/keccak/search.c -lm
 *     ./search SEED COARSE_STEPS FINE_STEPS STACK_WORDS > tools/keccak/round.txt
 *
 * The ALU operations are fixed, so the cost is that of the loads and stores and of their
 * neighbours. The coarse stage orders whole half-rows; the fine stage moves single operations.
 * schedule.py explains the output. With no coarse steps, the search goes on from a schedule on its
 * input.
 */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { REGISTERS = 13, WORDS = 50, COLUMNS = 10, INFEASIBLE = 99999, NONE = -1 };
/* Costs, in tenths of a cycle. A run of loads takes a cycle more than their number, and another if
 * it comes straight after a store. A store straight after the run is free on the STM32F407 and not
 * on the STM32L4R5, so it is priced between the two. */
enum { CYCLE = 10, STORE_AFTER_LOAD = 3 };
/* Values. Word 10 y + 2 x + h is half h of lane (x, y); its column is 2 x + h. */
enum {
    A = 0,
    D = 50,
    NEXT_A = 60,
    NEXT_D = 110,
    C = 120,
    TABLE = 130,
    B = 131,
    T = 181,
    RC = 231,
    VALUES = 233
};
/* Operations. */
enum {
    THETA = 0,
    BIC = 50,
    CHI = 100,
    PARITY = 150,
    EFFECT = 200,
    FETCH = 210,
    IOTA = 212,
    OPS = 214
};

typedef struct {
    int dest, source[2];
} operation;

typedef struct {
    /* Coarse stage only: order is derived from these. */
    uint8_t half_rows[10], first_x[10], columns[COLUMNS], summed_early[WORDS];
    uint8_t order[OPS];
    /* Each operand's claim to stay in a register since its last use: none (0), low or high (2). */
    uint8_t claim[OPS][2];
} genome;

/* The wait between two touches of a value. Point 2 i is just before step i, 2 i + 1 just after. */
typedef struct {
    int value, from, step, definition, claim, wraps, kept, run;
} gap;

typedef struct {
    operation step[OPS];
    gap gaps[2 * OPS];
    int steps, gap_count, defined_at[VALUES];
    uint8_t stored[OPS], pressure[2 * OPS + 1];
    /* By step: the loads before it, and the earlier step whose store waits to follow them. */
    uint8_t loads[OPS], store_waits[OPS];
    int16_t late_store[OPS];
    /* By step: the point to which its result stays in a register, and the step that reloads it. */
    int16_t held_until[OPS], reloaded_at[OPS];
} plan;

static operation operations[OPS];
static uint8_t depends[OPS][OPS];
static uint64_t random_state;

static int below(int limit)
{
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return (int)((random_state >> 32) * (uint64_t)limit >> 32);
}

static int along_row(int word, int distance)
{
    return word / 10 * 10 + (word + 2 * distance) % 10;
}

static void define_round(void)
{
    int rho[5][5] = {{0}};
    for (int t = 0, x = 1, y = 0; t < 24; t++) {
        int next_y = (2 * x + 3 * y) % 5;
        rho[x][y] = (t + 1) * (t + 2) / 2;
        x = y;
        y = next_y;
    }
    for (int w = 0; w < WORDS; w++) {
        int y = w % 10 / 2, x = (y + 3 * (w / 10)) % 5, column = 2 * x + (w + rho[x][y]) % 2;
        operations[THETA + w] = (operation){B + w, {A + 10 * y + column, D + column}};
        operations[BIC + w] = (operation){T + w, {B + along_row(w, 2), B + along_row(w, 1)}};
        operations[CHI + w] = (operation){w < 2 ? T + w : NEXT_A + w, {B + w, T + w}};
        operations[PARITY + w] = (operation){C + w % 10, {C + w % 10, NEXT_A + w}};
    }
    for (int c = 0; c < COLUMNS; c++)
        operations[EFFECT + c] =
            (operation){NEXT_D + c, {C + (c + 8) % 10, C + ((c + 2) % 10 ^ 1)}};
    for (int h = 0; h < 2; h++) {
        operations[FETCH + h] = (operation){RC + h, {TABLE, NONE}};
        operations[IOTA + h] = (operation){NEXT_A + h, {T + h, RC + h}};
    }
    for (int i = 0; i < OPS; i++)
        for (int j = 0; j < OPS; j++) {
            int dest = operations[j].dest;
            int commute = dest == operations[i].dest && i >= PARITY && i < EFFECT;
            depends[i][j] = i != j && !commute &&
                            (operations[i].source[0] == dest || operations[i].source[1] == dest);
        }
}

/* Takes a register from point `from` up to, but not including, point `to`. */
static void occupy(plan *p, int from, int to)
{
    for (int i = from; i < to; i++)
        p->pressure[i]++;
}

static int has_room(const plan *p, int from, int to)
{
    return !memchr(p->pressure + from, REGISTERS, (size_t)(to - from));
}

/* Lists steps and gaps. Returns 0 if the temporaries, which never spill, do not fit. */
static int find_gaps(plan *p, const genome *g)
{
    int touched[VALUES], sum[COLUMNS], change[2 * OPS + 2] = {0};
    memset(touched, NONE, sizeof touched);
    memset(sum, NONE, sizeof sum);
    p->steps = p->gap_count = 0;
    p->defined_at[TABLE] = NONE;
    for (int i = 0; i < OPS; i++) {
        int id = g->order[i], at = p->steps;
        operation op = operations[id];
        if (id >= PARITY && id < EFFECT) { /* a column's first word is its sum so far */
            op.source[0] = sum[id % 10];
            sum[id % 10] = op.source[0] == NONE ? op.source[1] : op.dest;
            if (op.source[0] == NONE)
                continue;
        }
        for (int k = 0; k < 2 && op.source[k] != NONE; k++) {
            int v = op.source[k];
            if (v >= B)
                change[touched[v]]++;
            else {
                p->gaps[p->gap_count++] =
                    (gap){v, touched[v], at, v < NEXT_A ? NONE : p->defined_at[v], g->claim[id][k],
                          0, 0,          0};
                change[2 * at]++;
            }
            /* The last fetch writes its pointer back, so that outlives the step. */
            change[2 * at + 1 + (v == TABLE && touched[v] != NONE)]--;
            touched[v] = 2 * at + 1;
        }
        change[2 * at + 1]++;
        change[2 * at + 2]--;
        touched[op.dest] = 2 * at + 2;
        p->defined_at[op.dest] = at;
        p->step[p->steps++] = op;
    }
    for (gap *w = p->gaps; w < p->gaps + p->gap_count; w++)
        if (w->value < NEXT_A) {
            w->definition = p->defined_at[w->value + NEXT_A];
            w->wraps = w->from == NONE;
            if (w->wraps)
                w->from = touched[w->value + NEXT_A];
        }
    for (int i = 0, live = 0; i <= 2 * p->steps; i++) {
        live += change[i];
        if (live > REGISTERS)
            return 0;
        p->pressure[i] = (uint8_t)live;
    }
    return 1;
}

static void grant_claims(plan *p, int claim)
{
    for (gap *w = p->gaps; w < p->gaps + p->gap_count; w++) {
        int from = w->wraps ? 0 : w->from, end = 2 * p->steps;
        if (w->claim != claim || from == NONE || !has_room(p, from, 2 * w->step))
            continue;
        if (w->wraps) {
            if (w->from < 2 * w->step || !has_room(p, w->from, end))
                continue;
            occupy(p, w->from, end);
        }
        occupy(p, from, 2 * w->step);
        w->kept = 1;
    }
}

static int is_fetch(const plan *p, int step)
{
    return p->step[step].dest >= RC;
}

/* A result is stored if any of its uses has to load it. */
static void find_stores(plan *p)
{
    for (int i = 0; i < p->steps; i++) {
        p->stored[i] = p->loads[i] = p->store_waits[i] = 0;
        p->late_store[i] = NONE;
        p->held_until[i] = (int16_t)(2 * i + 2);
        p->reloaded_at[i] = OPS;
    }
    for (const gap *w = p->gaps; w < p->gaps + p->gap_count; w++) {
        const int made = w->definition;
        if (made == NONE)
            continue;
        p->stored[made] |= !w->kept;
        if (w->value < NEXT_A)
            continue;
        if (w->kept && w->from == p->held_until[made])
            p->held_until[made] = (int16_t)(2 * w->step + 1);
        if (!w->kept && w->step < p->reloaded_at[made])
            p->reloaded_at[made] = (int16_t)w->step;
    }
}

/* Puts off a store until after a run of loads, if a register can hold its value that long. The
 * latest store is the best: it holds its register least, and may be the one before the run. */
static void put_off_store(plan *p, int run)
{
    const int until = 2 * run + 1 + is_fetch(p, run);
    for (int i = run - 1; i >= 0 && i >= run - 12; i--) {
        const int from = p->held_until[i] < until ? p->held_until[i] : until;
        if (p->stored[i] && !p->store_waits[i] && p->reloaded_at[i] > run &&
            has_room(p, from, until)) {
            occupy(p, from, until);
            p->store_waits[i] = 1;
            p->late_store[run] = (int16_t)i;
            return;
        }
    }
}

static int can_join(const plan *p, const gap *w, int run)
{
    if (run == NONE || (!w->wraps && 2 * run < w->from) || !has_room(p, 2 * run, 2 * w->step))
        return 0;
    return w->value < NEXT_A || w->definition != p->late_store[run];
}

/* A load joins the last run if it can. A fetch is the last load of a run. */
static void place_loads(plan *p)
{
    int run = NONE;
    for (gap *w = p->gaps; w < p->gaps + p->gap_count; w++) {
        if (run != w->step && (w->value == TABLE || (!w->kept && !can_join(p, w, run)))) {
            run = w->step;
            put_off_store(p, run);
        }
        if (!w->kept) {
            occupy(p, 2 * run, 2 * w->step);
            w->run = run;
            p->loads[run]++;
        }
    }
}

static int cost_of(const plan *p)
{
    int cost = 0, after_store = p->stored[p->steps - 1];
    for (int i = 0; i < p->steps; i++) {
        const int loads = p->loads[i] + is_fetch(p, i), has_late_store = p->late_store[i] != NONE;
        if (loads > 0)
            cost += CYCLE * (loads + 1 + after_store) + STORE_AFTER_LOAD * has_late_store;
        if (is_fetch(p, i) && loads == 2) /* it waits for its pointer */
            cost += CYCLE;
        after_store = is_fetch(p, i) || (p->stored[i] && !p->store_waits[i]);
        cost += CYCLE * (p->stored[i] && !p->store_waits[i]);
    }
    return cost;
}

/* Decides the loads and stores, and returns their cost. */
static int make_plan(plan *p, const genome *g)
{
    if (!find_gaps(p, g))
        return INFEASIBLE;
    grant_claims(p, 2);
    grant_claims(p, 1);
    find_stores(p);
    place_loads(p);
    return cost_of(p);
}

/* Estimates the spill slots. The layout repeats every two rounds, so a word between the two must
 * fit where another is absent from the state, or else go on the stack. */
static int stack_words(const plan *p)
{
    int loaded[WORDS] = {0}, last_load[OPS] = {0}, live[OPS] = {0}, peak = 0;
    uint8_t lent[WORDS] = {0};
    for (const gap *w = p->gaps; w < p->gaps + p->gap_count; w++) {
        if (w->kept || w->value == TABLE)
            continue;
        if (w->value < D)
            loaded[w->value] = w->run;
        const int at = w->run + (w->value < NEXT_A ? p->steps : 0);
        if (at > last_load[w->definition])
            last_load[w->definition] = at;
    }
    for (int i = 0; i < p->steps; i++) {
        int word = p->step[i].dest - NEXT_A, host = NONE;
        if (!p->stored[i])
            continue;
        for (int v = 0; word < WORDS && v < WORDS; v++) {
            int back = p->defined_at[NEXT_A + v];
            if (!lent[v] && loaded[v] <= i && back >= loaded[word] &&
                (host == NONE || back < p->defined_at[NEXT_A + host]))
                host = v;
        }
        if (host != NONE)
            lent[host] = 1;
        else
            for (int j = i; j < last_load[i] && j < i + p->steps; j++)
                live[j % p->steps]++;
    }
    for (int i = 0; i < p->steps; i++)
        peak = live[i] > peak ? live[i] : peak;
    return peak;
}

static void order_by_half_rows(genome *g)
{
    int n = 0, summed = 0, applied = 0;
    for (int i = 0; i < 10; i++) {
        int row = g->half_rows[i], first = row / 2 * 10 + row % 2 + 2 * g->first_x[row];
        if (row < 2)
            g->order[n++] = (uint8_t)(FETCH + row);
        for (int x = 0; x < 5; x++)
            g->order[n++] = (uint8_t)(THETA + along_row(first, x));
        for (int x = 0; x < 5; x++) {
            int w = along_row(first, x);
            g->order[n++] = (uint8_t)(BIC + w);
            g->order[n++] = (uint8_t)(CHI + w);
            if (w < 2)
                g->order[n++] = (uint8_t)(IOTA + w);
            if (g->summed_early[w])
                g->order[n++] = (uint8_t)(PARITY + w);
        }
    }
    for (int i = 0; i < COLUMNS; i++) {
        int column = g->columns[i];
        for (int j = 9; j >= 0; j--) {
            int w = g->half_rows[j] / 2 * 10 + column;
            if (g->half_rows[j] % 2 == column % 2 && !g->summed_early[w])
                g->order[n++] = (uint8_t)(PARITY + w);
        }
        summed |= 1 << column;
        for (int c = 0; c < COLUMNS; c++) {
            const int *source = operations[EFFECT + c].source;
            if (summed >> (source[0] - C) & summed >> (source[1] - C) & ~applied >> c & 1) {
                g->order[n++] = (uint8_t)(EFFECT + c);
                applied |= 1 << c;
            }
        }
    }
}

static void shuffle_once(uint8_t items[10])
{
    int from = below(10), to = below(10), direction = from < to ? 1 : -1, reverse = below(2);
    for (; (to - from) * direction > 0; from += direction, to -= reverse * direction) {
        int other = reverse ? to : from + direction;
        uint8_t item = items[from];
        items[from] = items[other];
        items[other] = item;
    }
}

static void mutate_claim(genome *g)
{
    int id = below(112);
    id += id < WORDS ? THETA : PARITY - WORDS;
    g->claim[id][below(2)] = (uint8_t)below(3);
}

static void mutate_coarse(genome *g)
{
    do {
        int kind = below(20);
        if (kind < 3)
            shuffle_once(g->half_rows);
        else if (kind < 5)
            shuffle_once(g->columns);
        else if (kind < 7)
            g->first_x[below(10)] = (uint8_t)below(5);
        else if (kind < 14)
            g->summed_early[below(WORDS)] ^= 1;
        else
            mutate_claim(g);
    } while (below(3) == 0);
    order_by_half_rows(g);
}

/* Moves one operation, and with it those in its way that must stay on the same side of it. */
static void move_operation(genome *g)
{
    uint8_t moved[OPS];
    int at = below(OPS), direction = below(2) ? 1 : -1, count = 1;
    int is_sum = g->order[at] >= PARITY && g->order[at] < FETCH;
    int distance = 1 + below(is_sum && below(2) ? OPS : below(4) ? 6 : 24);
    moved[0] = g->order[at];
    for (int i = at + direction; distance > 0 && i >= 0 && i < OPS; i += direction, distance--) {
        int id = g->order[i], tied = 0;
        for (int k = 0; k < count; k++)
            tied |= direction > 0 ? depends[id][moved[k]] : depends[moved[k]][id];
        if (tied && count > 5)
            break;
        if (tied)
            moved[count++] = (uint8_t)id;
        else {
            g->order[at] = (uint8_t)id;
            at += direction;
        }
    }
    for (int k = 0; k < count; k++)
        g->order[at + k * direction] = moved[k];
}

static void mutate_fine(genome *g)
{
    do {
        if (below(5))
            move_operation(g);
        else
            mutate_claim(g);
    } while (below(4) == 0);
}

static int anneal(genome *best, void (*mutate)(genome *), long steps, double hot, double cold,
                  int stack_limit)
{
    genome current = *best;
    int cost = INFEASIBLE, best_cost = INFEASIBLE;
    plan p;
    for (long i = 0; i < steps; i++) {
        double temperature = CYCLE * (hot + (cold - hot) * (double)i / (double)steps);
        double limit = cost - temperature * log((1 + below(1 << 30)) / (double)(1 << 30));
        genome trial = current;
        mutate(&trial);
        int trial_cost = make_plan(&p, &trial);
        if (trial_cost == INFEASIBLE || trial_cost > limit)
            continue;
        int excess = stack_words(&p) - stack_limit;
        trial_cost += excess > 0 ? 2 * CYCLE * excess : 0;
        if (trial_cost > limit)
            continue;
        current = trial;
        cost = trial_cost;
        if (cost <= best_cost) {
            *best = current;
            best_cost = cost;
        }
    }
    return best_cost;
}

/* The letter of each kind of value, and where that kind starts. */
static const char KINDS[] = "adADcpbtr";
static const int FIRST[] = {A, D, NEXT_A, NEXT_D, C, TABLE, B, T, RC, VALUES};

static void print_value(int v)
{
    int kind = 0;
    while (v >= FIRST[kind + 1])
        kind++;
    int index = v - FIRST[kind], size = FIRST[kind + 1] - FIRST[kind];
    printf(" %c", KINDS[kind]);
    if (size >= COLUMNS)
        printf("%d", index % 10 / 2);
    if (size == WORDS)
        printf("%d", index / 10);
    if (size > 1)
        printf("%d", index % 2);
}

static void print_store(const plan *p, int step)
{
    if (step == NONE)
        return;
    printf("store");
    print_value(p->step[step].dest);
    printf("\n");
}

static void print_plan(const plan *p)
{
    for (int i = 0; i < p->steps; i++) {
        const operation *op = &p->step[i];
        int loads = 0;
        for (const gap *w = p->gaps; w < p->gaps + p->gap_count; w++)
            if (!w->kept && w->run == i) {
                printf("%s", loads++ ? "" : "load");
                print_value(w->value);
            }
        printf("%s", loads ? "\n" : "");
        if (!is_fetch(p, i))
            print_store(p, p->late_store[i]);
        int is_bic = op->dest >= T && op->source[1] < T;
        printf("%s", is_fetch(p, i) ? "fetch" : is_bic ? "bic" : "eor");
        print_value(op->dest);
        for (int k = 0; k < 2 && op->source[k] != NONE; k++)
            print_value(op->source[k]);
        printf("\n");
        if (is_fetch(p, i))
            print_store(p, p->late_store[i]);
        if (p->stored[i] && !p->store_waits[i])
            print_store(p, i);
    }
}

/* The inverse of print_value. */
static int read_value(const char *name)
{
    const int kind = (int)(strchr(KINDS, name[0]) - KINDS), size = FIRST[kind + 1] - FIRST[kind];
    const int x = size >= COLUMNS ? name[1] - '0' : 0, y = size == WORDS ? name[2] - '0' : 0;
    return FIRST[kind] + (size > 1 ? 10 * y + 2 * x + name[strlen(name) - 1] - '0' : 0);
}

/* The operation with this result and last operand. */
static int find_operation(int dest, int operand)
{
    for (int id = 0; id < OPS; id++) {
        const int *source = operations[id].source;
        if (operations[id].dest == dest && (source[1] == operand || source[1] == NONE))
            return id;
    }
    fprintf(stderr, "the input is not a schedule that this program wrote\n");
    exit(2);
}

/* Takes the order and the claims from a schedule on the standard input. */
static void read_schedule(genome *g)
{
    char line[256];
    uint8_t was_loaded[VALUES] = {0};
    for (int n = 0; n < OPS && fgets(line, sizeof line, stdin);) {
        const char *op = strtok(line, " \n"), *name;
        int v[REGISTERS] = {0}, count = 0;
        if (!op || op[0] == '#' || !strcmp(op, "store"))
            continue;
        while (count < REGISTERS && (name = strtok(NULL, " \n")))
            v[count++] = read_value(name);
        if (!strcmp(op, "load")) {
            while (count > 0)
                was_loaded[v[--count]] = 1;
            continue;
        }
        if (v[0] >= C && v[0] < TABLE && v[1] < C) /* a column's first word has no line */
            g->order[n++] = (uint8_t)find_operation(v[0], v[1]);
        const int id = find_operation(v[0], v[2]);
        g->order[n++] = (uint8_t)id;
        for (int k = 0; k + 1 < count; k++) {
            g->claim[id][k] = was_loaded[v[k + 1]] ? 0 : 2;
            was_loaded[v[k + 1]] = 0;
        }
    }
}

int main(int argc, char **argv)
{
    genome g = {0};
    plan p;
    if (argc != 5) {
        fprintf(stderr, "usage: %s SEED COARSE_STEPS FINE_STEPS STACK_WORDS\n", argv[0]);
        return 2;
    }
    random_state = strtoull(argv[1], NULL, 10);
    define_round();
    for (int i = 0; i < 10; i++)
        g.half_rows[i] = g.columns[i] = (uint8_t)i;
    memset(g.claim, 1, sizeof g.claim);
    for (int w = 0; w < WORDS; w++) {
        g.claim[THETA + w][0] = 0;
        g.claim[PARITY + w][0] = 2;
    }
    order_by_half_rows(&g);
    if (atol(argv[2]) == 0)
        read_schedule(&g);
    anneal(&g, mutate_coarse, atol(argv[2]), 0.7, 0.15, atoi(argv[4]));
    int coarse = make_plan(&p, &g);
    anneal(&g, mutate_fine, atol(argv[3]), 0.17, 0.08, atoi(argv[4]));
    int cost = make_plan(&p, &g);
    printf(
        "# search %s %s %s %s: memory traffic costs %.1f (%.1f before the fine stage), %d words\n",
        argv[1], argv[2], argv[3], argv[4], (double)cost / CYCLE, (double)coarse / CYCLE,
        stack_words(&p));
    print_plan(&p);
    return 0;
}
