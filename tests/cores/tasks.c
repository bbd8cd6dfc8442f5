/* Two tasks each make a key, sign and verify, in their own workspace and on their own stack, while
 * a timer interrupt switches between them. As in an RTOS, a task's registers are saved on its
 * stack.
 *
 * The input is three bytes: the algorithm's number, the setting, and whether to start the timer.
 * Without it only the first task runs. Task n uses the seed of all n, and signs that seed. */
#include <string.h>

#include "calls.h"

#define LARGEST DILITHIUM_ML_DSA_87
#define STACK_WORDS 2048
#define PAINT 0xDEADBEEFu

/* From tasks_arm.S or tasks_riscv.S. The frame is what a switch would have left of a task that was
 * about to start at `entry`; the function returns that task's stack pointer. */
uint32_t *first_frame(uint32_t *stack_top, void (*entry)(void));
void start_timer(void);
void stop_timer(void);
uint32_t *waiting_sp;
uint32_t switches;

static struct task {
    uint32_t stack[STACK_WORDS] __attribute__((aligned(16)));
    uint64_t workspace[DILITHIUM_SIGN_WORKSPACE_BYTES(LARGEST, DILITHIUM_FAST) / 8];
    uint8_t seed[DILITHIUM_SEED_BYTES];
    uint8_t pk[DILITHIUM_PUBLIC_KEY_BYTES(LARGEST)], sk[DILITHIUM_SECRET_KEY_BYTES(LARGEST)];
    uint8_t signature[DILITHIUM_SIGNATURE_BYTES(LARGEST)];
    dilithium_public_key public_key;
    dilithium_secret_key secret_key;
    volatile dilithium_status status;
    volatile int done;
} tasks[2];

static struct {
    uint8_t algorithm, setting, preempt;
} input;

static inline __attribute__((always_inline)) void work(struct task *t)
{
    t->status = dilithium_keygen(input.algorithm, t->pk, sizeof t->pk, t->sk, sizeof t->sk, t->seed,
                                 t->workspace,
                                 DILITHIUM_KEYGEN_WORKSPACE_BYTES(input.algorithm, input.setting));
    t->status |= dilithium_sign(t->signature, sizeof t->signature, &t->secret_key, t->seed,
                                sizeof t->seed, NULL, 0, DILITHIUM_DETERMINISTIC, t->workspace,
                                DILITHIUM_SIGN_WORKSPACE_BYTES(input.algorithm, input.setting));
    t->status |= dilithium_verify(t->signature, DILITHIUM_SIGNATURE_BYTES(input.algorithm),
                                  &t->public_key, t->seed, sizeof t->seed, NULL, 0, t->workspace,
                                  DILITHIUM_VERIFY_WORKSPACE_BYTES(input.algorithm, input.setting));
    t->done = 1;
}

static dilithium_status first_task(void)
{
    if (input.preempt)
        start_timer();
    work(&tasks[0]);
    while (input.preempt && !tasks[1].done) {
    }
    stop_timer();
    return DILITHIUM_OK;
}

static void second_task(void)
{
    work(&tasks[1]);
    for (;;) {
    }
}

static void prepare(struct task *t, int number)
{
    for (size_t i = 0; i < STACK_WORDS; i++)
        t->stack[i] = PAINT;
    memset(t->seed, number, sizeof t->seed);
    t->public_key = (dilithium_public_key){.algorithm = input.algorithm,
                                           .bytes = t->pk,
                                           .length = DILITHIUM_PUBLIC_KEY_BYTES(input.algorithm)};
    t->secret_key = (dilithium_secret_key){.algorithm = input.algorithm,
                                           .bytes = t->sk,
                                           .length = DILITHIUM_SECRET_KEY_BYTES(input.algorithm)};
}

static void report(const struct task *t)
{
    size_t untouched = 0;

    while (untouched < STACK_WORDS && t->stack[untouched] == PAINT)
        untouched++;
    send_word("status", (uint32_t)t->status);
    send_word("signature", digest(t->signature, DILITHIUM_SIGNATURE_BYTES(input.algorithm)));
    send_word("stack", 4 * (STACK_WORDS - untouched));
}

int main(void)
{
    hal_setup(CLOCK_FAST);
    hal_receive(&input, sizeof input);
    prepare(&tasks[0], 0);
    prepare(&tasks[1], 1);
    waiting_sp = first_frame(tasks[1].stack + STACK_WORDS, second_task);
    dilithium_status status = call_and_record(first_task, tasks[0].stack + STACK_WORDS);
    report(&tasks[0]);
    report(&tasks[1]);
    send_word("switches", switches);
    return status;
}
