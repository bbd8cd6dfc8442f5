/* Runs the planner on every size of workspace and every length of table, and prints a line each
 * time that the plan changes. The argument is the algorithm; shapes.py names the columns. */
#include <stdio.h>
#include <stdlib.h>

#include "dilithium/dilithium.c"

typedef enum { KEYGEN, SIGN, SEED_PUBLIC_KEY, SEED_SIGN, VERIFY, VERIFY_STORED } call;

/* The room that the smallest workspace of a call leaves to its plan. */
static size_t least_room(call which, dilithium_algorithm algorithm)
{
    size_t least =
        which == KEYGEN
            ? workspace_bytes(algorithm, TO_GENERATE, DILITHIUM_TINY) - KEYGEN_SEEDS_BYTES
        : which == SIGN ? workspace_bytes(algorithm, TO_SIGN, DILITHIUM_TINY) - SIGN_SEEDS_BYTES
        : which == VERIFY
            ? workspace_bytes(algorithm, TO_VERIFY, DILITHIUM_TINY) - VERIFY_SEEDS_BYTES
        : which == VERIFY_STORED
            ? DILITHIUM_VERIFY_STORED_WORKSPACE_BYTES(algorithm, DILITHIUM_TINY) - STORED_OWN_BYTES
            : DILITHIUM_SEED_WORKSPACE_BYTES(algorithm, DILITHIUM_TINY) - SEED_OWN_BYTES;
    return least - DILITHIUM_COMMON_WORK_;
}

static plan plan_of(call which, const parameters *p, size_t room, unsigned entries)
{
    plan made = {0};
    if (which == SIGN || which == SEED_SIGN)
        plan_signing(&made, p, room, entries, which == SIGN ? most_signature_slots(p) : 0);
    else if (which == KEYGEN || which == VERIFY)
        plan_one_product(&made, p, room);
    else
        plan_whole_rows(&made, p, room);
    if (which == VERIFY && entries > 0)
        extend_plan_for_table(&made, p, room);
    return made;
}

static void sweep(call which, dilithium_algorithm algorithm, unsigned entries)
{
    plan last = {0};
    for (size_t extra = 0; extra < DILITHIUM_SIGN_WORKSPACE_BYTES(87, DILITHIUM_FAST); extra += 8) {
        size_t room = least_room(which, algorithm) + extra;
        plan next = plan_of(which, parameters_of(algorithm), room, entries);
        if (memcmp(&next, &last, sizeof next) != 0)
            printf("%d %u %zu %zu %d %d %d %d %d %d %d\n", which, entries, extra, room, next.rows,
                   next.first_rows, next.own_rows, next.attempts, next.tabled, next.kept,
                   next.vector);
        last = next;
    }
}

int main(int argc, char **argv)
{
    dilithium_algorithm algorithm = atoi(argv[argc - 1]);
    unsigned all = DILITHIUM_TABLE_MAX_ENTRIES(algorithm);
    for (call which = KEYGEN; which <= VERIFY_STORED; which++)
        for (unsigned entries = 0; entries <= all; entries++)
            if (entries == 0 || which == SIGN || (which == VERIFY && entries == all))
                sweep(which, algorithm, entries);
    return 0;
}
