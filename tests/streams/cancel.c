/* Cancels operations at calls of DILITHIUM_YIELD, and looks at what they leave.
 * Usage: ALGORITHM STEP. It cancels at the first and last calls, and at every STEP-th. */
#include "../library/check.h"
#include "operations.h"

static unsigned calls, call_that_cancels;
static size_t received_when_cancelled;

/* Any value but 0 cancels, and no call follows one that has. */
int on_yield(void)
{
    CHECK(call_that_cancels == 0 || calls < call_that_cancels);
    received_when_cancelled = received.length;
    return ++calls != call_that_cancels ? 0 : calls % 2 ? 256 : -1;
}

static dilithium_status run(const operation *op, buffer out, buffer workspace, unsigned cancel_at)
{
    memset(out.bytes, FILL, out.size);
    memset(workspace.bytes, FILL, workspace.size);
    received.length = calls = 0;
    call_that_cancels = cancel_at;
    return op->run((room){ALL(out), ALL(workspace)});
}

static void cancel(const char *name, size_t more, table_kind table, unsigned step)
{
    enum { AT_EACH_END = 2 };
    const operation *op = operation_named(name);
    buffer out = filled(output_bytes(op->gives));
    buffer workspace = filled(smallest_workspace(op->needs) + more);
    const uint8_t *for_the_sink = op->run == seed_sign ? given.signature : given.pk;
    fprintf(stderr, "%s, %zu more bytes, table %d\n", name, more, table);
    use_table(table);
    OK(run(op, out, workspace, 0));
    if (op->gives == SIGNATURE) /* Yielding changes no result. */
        CHECK(!memcmp(op->run == sign_digest ? given.signature_of_digest : given.signature,
                      ALL(out)));
    CHECK(calls > 0);

    for (unsigned at = 1, last = calls; at <= last; at++) {
        if (at > AT_EACH_END && at + AT_EACH_END <= last && at % step != 0)
            continue;
        CHECK(run(op, out, workspace, at) == DILITHIUM_ERROR_CANCELLED);
        CHECK(is_all(ALL(out), 0));
        CHECK(received.length == received_when_cancelled);
        CHECK(memcmp(received.bytes, for_the_sink, received.length) == 0);
        if (op->wipes)
            CHECK(op->needs == STATE ? is_all(ALL(workspace), 0)
                                     : is_wiped_as_far_as_used(workspace));
    }
}

int main(int argc, char **argv)
{
    enum { A_ROW = 768, GROUPS = 1800, TWO_ATTEMPTS = 14000, ALL_THERE_IS = 70000 };
    CHECK(argc == 3);
    unsigned step = (unsigned)atoi(argv[2]);
    buffer workspace = filled(ALL_THERE_IS);
    CHECK(prepare(atoi(argv[1]), 0, ALL(workspace)));

    for (size_t i = 0; i < COUNT(operations); i++) {
        const operation *op = &operations[i];
        bool checks_a_table = op->run == table_check || op->run == public_table_check;
        if (op->run != mu_of_digest) /* It is too short to yield. */
            cancel(op->name, 0, checks_a_table ? PUBLIC_TABLE : NO_TABLE, step);
    }
    const char *with_more_room[] = {"keygen",          "sign_mu",   "sign_checked", "verify_mu",
                                    "seed_public_key", "seed_sign", "verify_stored"};
    for (size_t i = 0; i < COUNT(with_more_room); i++) {
        cancel(with_more_room[i], GROUPS, NO_TABLE, step);
        cancel(with_more_room[i], ALL_THERE_IS, NO_TABLE, step);
    }
    cancel("sign_mu", TWO_ATTEMPTS, NO_TABLE, step);
    cancel("seed_sign", TWO_ATTEMPTS, NO_TABLE, step);
    cancel("sign_mu", 0, ALL_OF_A, step);
    cancel("sign_mu", ALL_THERE_IS, PART_OF_A, step);
    cancel("sign_checked", ALL_THERE_IS, PUBLIC_TABLE, step);
    cancel("verify", 0, PUBLIC_TABLE, step);
    cancel("verify", A_ROW, PUBLIC_TABLE, step);
    cancel("verify", ALL_THERE_IS, PUBLIC_TABLE, step);
    cancel("mu_init_verifier", 0, PUBLIC_TABLE, step);
    cancel("key_hash", 0, PUBLIC_TABLE, step);
    return 0;
}
