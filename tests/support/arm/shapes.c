/* Runs the planner on every size of workspace and every length of table, and prints a line each
 * time that the plan changes. The argument is the algorithm; shapes.py names the columns. */
#include <stdio.h>
#include <stdlib.h>

#include "plan_reader.c"

enum { MOST_EXTRA = DILITHIUM_SIGN_WORKSPACE_BYTES(87, DILITHIUM_FAST) };

static dilithium_algorithm algorithm;
static uint64_t memory[2 * MOST_EXTRA / 8], signature[DILITHIUM_SIGNATURE_ROOM_(87) / 8];

/* For SIGN_CHECKED, without the signature. */
static size_t least_workspace(call_kind call)
{
    const size_t sizes[] = {
        [KEYGEN] = DILITHIUM_KEYGEN_WORKSPACE_BYTES(algorithm, DILITHIUM_TINY),
        [SIGN] = DILITHIUM_SIGN_WORKSPACE_BYTES(algorithm, DILITHIUM_TINY),
        [SIGN_CHECKED] = DILITHIUM_SIGN_WORKSPACE_BYTES(algorithm, DILITHIUM_TINY),
        [SEED_PUBLIC_KEY] = DILITHIUM_SEED_WORKSPACE_BYTES(algorithm, DILITHIUM_TINY),
        [SEED_SIGN] = DILITHIUM_SEED_WORKSPACE_BYTES(algorithm, DILITHIUM_TINY),
        [VERIFY] = DILITHIUM_VERIFY_WORKSPACE_BYTES(algorithm, DILITHIUM_TINY),
        [VERIFY_STORED] = DILITHIUM_VERIFY_STORED_WORKSPACE_BYTES(algorithm, DILITHIUM_TINY),
    };
    return sizes[call];
}

static room room_after(operation *op, size_t size)
{
    memset(memory, 0, (size_t)((uint8_t *)op - (uint8_t *)memory));
    op->p = parameters_of(algorithm);
    return (room){(uint8_t *)(op + 1), size - (size_t)((uint8_t *)(op + 1) - (uint8_t *)memory)};
}

static void plan_a_signer(call_kind call, signer *s, size_t size, unsigned entries)
{
    room r = room_after(&s->op, size);
    s->A.tabled_count = (uint8_t)entries;
    plan_signing(s, &r);
    if (call == SIGN_CHECKED)
        s->y.kept_count = 0;
    if (call != SEED_SIGN)
        lend_signature_buffer(s, (uint8_t *)signature,
                              call == SIGN_CHECKED || SIGNATURE_BUFFER_IS_PRIVATE);
}

static void make_plan(call_kind call, size_t size, unsigned entries)
{
    void *start = memory;
    if (call == KEYGEN || call == SEED_PUBLIC_KEY) {
        generator *g = call == KEYGEN ? start : &((seed_generator *)start)->generator;
        room r = room_after(&g->op, size);
        plan_key_generation(g, &r);
    } else if (call == VERIFY || call == VERIFY_STORED) {
        verifier *v = call == VERIFY ? start : &((stored_verifier *)start)->verifier;
        room r = room_after(&v->op, size);
        v->A.tabled_count = (uint8_t)entries;
        plan_verification(v, &r);
    } else {
        plan_a_signer(call, call == SEED_SIGN ? &((seed_signer *)start)->signer : start, size,
                      entries);
    }
}

static void sweep(call_kind call, unsigned entries)
{
    plan last = {0}, next;
    for (size_t extra = 0; extra < MOST_EXTRA; extra += 8, last = next) {
        make_plan(call, least_workspace(call) + extra, entries);
        read_plan(&next, call, memory);
        if (memcmp(&next, &last, sizeof next) == 0)
            continue;
        printf("%d %u %zu %zu", call, entries, extra, least_workspace(call) + extra);
        for (size_t i = 0; i < sizeof next; i++)
            printf(" %d", ((const uint8_t *)&next)[i]);
        printf("\n");
    }
}

int main(int argc, char **argv)
{
    algorithm = atoi(argv[argc - 1]);
    unsigned all = DILITHIUM_TABLE_MAX_ENTRIES(algorithm);
    for (call_kind call = KEYGEN; call <= VERIFY_STORED; call++)
        for (unsigned entries = 0; entries <= all; entries++)
            if (entries == 0 || call == SIGN || (call == VERIFY && entries == all))
                sweep(call, entries);
    return 0;
}
