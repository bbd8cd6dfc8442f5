/* Lays each argument of each function over each other one, at many offsets. An overlap that
 * dilithium.h allows must give the right result. Any other must be DILITHIUM_ERROR_ARGUMENT, and
 * leave every input whole. Usage: overlaps ALGORITHM SETTING STRIDE */
#include "places.h"

static void run(const operation *op, unsigned first, unsigned second, long offset, bool is_allowed)
{
    lay_out(op, first, second, offset);
    dilithium_status status = op->call();
    /* Init has written the state before it could know of a message that lies in it. */
    unsigned inputs = op->inputs & ~(first == STATE ? BIT(MESSAGE) : 0);
    if (is_allowed ? status != DILITHIUM_OK || !are_right(op->outputs | (inputs & ~BIT(second)))
                   : status != DILITHIUM_ERROR_ARGUMENT || !are_right(inputs)) {
        fprintf(stderr, "%s, place %u at %ld of %u: status %d\n", op->name, second, offset, first,
                status);
        exit(1);
    }
}

static void try_pair(const operation *op, unsigned first, unsigned second, long stride)
{
    const long start = -(long)right[second].size;
    const long end = (long)(first == WORKSPACE ? op->room->size : right[first].size);
    const bool is_written_last = is_in_pieces(op) || op->call == mu_of_digest;
    const bool is_allowed = op->outputs & BIT(first) && op->inputs & BIT(second) &&
                            (is_written_last || HASHED_FIRST & BIT(second));

    run(op, first, second, start, true); /* They only touch. */
    CHECK(are_right(op->inputs));
    run(op, first, second, end, true);
    CHECK(are_right(op->inputs));
    run(op, first, second, start + 1, is_allowed);
    run(op, first, second, end - 1, is_allowed);
    for (long offset = 0; offset < end; offset += stride + offset / 2)
        run(op, first, second, offset, is_allowed);
}

int main(int argc, char **argv)
{
    CHECK(argc == 4);
    const operation *end = set_up(atoi(argv[1]), atoi(argv[2]));

    /* Something that is written lies under anything else. Two inputs cannot share bytes. */
    for (const operation *op = operations; op != end; op++) {
        unsigned room = op->room == NULL ? 0 : is_in_pieces(op) ? BIT(STATE) : BIT(WORKSPACE);
        for (unsigned first = 0; first < PLACES; first++)
            for (unsigned second = 0; second < PLACES; second++)
                if ((op->outputs | room) & BIT(first) && (op->inputs | op->outputs) & BIT(second) &&
                    first != second && right[second].size > 0)
                    try_pair(op, first, second, atol(argv[3]));
    }
    return 0;
}
