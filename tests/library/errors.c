/* An error destroys no input, and leaves no secret in an output. Each function fails in each way
 * while an input lies in its output, or behind it within the size that the caller gave. A second
 * try must then give the right result. Usage: errors ALGORITHM SETTING */
#include "places.h"

static unsigned yields, yield_that_cancels;

int on_yield(void)
{
    return ++yields == yield_that_cancels;
}

typedef enum {
    UNKNOWN_ALGORITHM,
    SHORT_WORKSPACE,
    DAMAGED_KEY,
    CANCELLED_FIRST,
    CANCELLED_MIDWAY,
    CANCELLED_LAST,
    FAILURES
} failure;

static bool signs_in_the_buffer(const operation *op)
{
    return op->call == sign || op->call == sign_digest || op->call == sign_mu;
}

static bool can_fail(const operation *op, failure how, unsigned all_yields)
{
    if (how == SHORT_WORKSPACE)
        return op->room != NULL;
    if (how == DAMAGED_KEY)
        return signs_in_the_buffer(op) || op->call == sign_checked || op->call == derive;
    return how == UNKNOWN_ALGORITHM || all_yields > 0;
}

static void cancel_at(failure how, unsigned all_yields)
{
    yields = 0;
    yield_that_cancels = how == CANCELLED_FIRST  ? 1
                         : how == CANCELLED_LAST ? all_yields
                                                 : all_yields / 2 + 1;
}

static void fail(const operation *op, failure how, unsigned all_yields)
{
    enum { IN_S1 = 130 };
    const dilithium_algorithm algorithm = f.algorithm;
    const size_t size = at[WORKSPACE].size;
    if (how == UNKNOWN_ALGORITHM) {
        f.algorithm = 45;
        CHECK(op->call() == DILITHIUM_ERROR_ALGORITHM);
        f.algorithm = algorithm;
    } else if (how == SHORT_WORKSPACE) {
        at[WORKSPACE].size = 96;
        CHECK(op->call() == DILITHIUM_ERROR_WORKSPACE);
        at[WORKSPACE].size = size;
    } else if (how == DAMAGED_KEY) {
        at[SK].bytes[IN_S1] ^= 1;
        CHECK(op->call() == DILITHIUM_ERROR_KEY);
        at[SK].bytes[IN_S1] ^= 1;
    } else {
        cancel_at(how, all_yields);
        CHECK(op->call() == DILITHIUM_ERROR_CANCELLED);
        yield_that_cancels = 0;
    }
}

/* Whether each byte of the outputs is zero, was never written, or is part of that input. */
static bool outputs_are_blank(const operation *op, buffer input)
{
    for (unsigned place = 0; place < PLACES; place++)
        for (size_t i = 0; op->outputs & BIT(place) && i < right[place].size; i++) {
            const uint8_t *byte = at[place].bytes + i;
            if (*byte != 0 && *byte != FILL &&
                (uintptr_t)byte - (uintptr_t)input.bytes >= input.size)
                return false;
        }
    return true;
}

static void fail_in_each_way(const operation *op, unsigned output, unsigned input, long offset,
                             unsigned all_yields)
{
    const bool is_behind = offset >= (long)right[output].size;
    for (failure how = 0; how < FAILURES; how++) {
        if (!can_fail(op, how, all_yields))
            continue;
        fprintf(stderr, "%s, place %u at %ld of %u, failure %d\n", op->name, input, offset, output,
                how);
        lay_out(op, output, input, offset);
        if (is_behind)
            at[output].size = (size_t)offset + at[input].size;
        /* Signing in place can be cancelled only while it hashes the message. */
        if (signs_in_the_buffer(op) && !is_behind && how >= CANCELLED_FIRST &&
            (how > CANCELLED_FIRST || op->call == sign_mu)) {
            cancel_at(how, all_yields);
            OK(op->call());
            CHECK(yields >= yield_that_cancels && are_right(op->outputs));
            yield_that_cancels = 0;
            continue;
        }
        fail(op, how, all_yields);
        CHECK(are_right(op->inputs));
        CHECK(outputs_are_blank(op, at[input]));
        if (how == CANCELLED_LAST || (all_yields == 0 && how == UNKNOWN_ALGORITHM)) {
            OK(op->call());
            CHECK(are_right(op->outputs));
        }
    }
}

static void try_output(const operation *op, unsigned output)
{
    const long end = (long)right[output].size;
    const bool has_a_size =
        BIT(output) & (BIT(PK) | BIT(SK) | BIT(SIGNATURE) | BIT(SIGNATURE_OF_DIGEST));
    lay_out(op, output, output, 0);
    yields = 0;
    OK(op->call());
    const unsigned all_yields = yields;

    for (unsigned input = 0; input < PLACES; input++) {
        if (!(op->inputs & BIT(input)) || right[input].size == 0)
            continue;
        if (HASHED_FIRST & BIT(input) || op->call == mu_of_digest) {
            fail_in_each_way(op, output, input, -3, all_yields);
            fail_in_each_way(op, output, input, 0, all_yields);
            fail_in_each_way(op, output, input, end - 3, all_yields);
        }
        if (has_a_size)
            fail_in_each_way(op, output, input, end + 5, all_yields);
    }
    if (has_a_size)
        fail_in_each_way(op, output, WORKSPACE, (end + 7) / 8 * 8, all_yields);
}

int main(int argc, char **argv)
{
    CHECK(argc == 3);
    const operation *end = set_up(atoi(argv[1]), atoi(argv[2]));
    for (const operation *op = operations; op != end; op++)
        for (unsigned output = 0; output < PLACES; output++)
            if (op->outputs & BIT(output) && !is_in_pieces(op)) /* Their last call has no input. */
                try_output(op, output);
    return 0;
}
