/* A plugin for QEMU that compares two runs of trace.c: the address of every instruction, and of
 * every load and store. The program calls a function named for each event. After the second run
 * this prints "same", or the function in which the runs first differed. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Debian's QEMU has the interface for plugins, but not its header. */
struct qemu_plugin_tb;
struct qemu_plugin_insn;
enum { NO_REGISTERS = 0, LOADS_AND_STORES = 3 };
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t, void (*)(uint64_t, struct qemu_plugin_tb *));
size_t qemu_plugin_tb_n_insns(const struct qemu_plugin_tb *);
struct qemu_plugin_insn *qemu_plugin_tb_get_insn(const struct qemu_plugin_tb *, size_t);
uint64_t qemu_plugin_insn_vaddr(const struct qemu_plugin_insn *);
const char *qemu_plugin_insn_symbol(const struct qemu_plugin_insn *);
void qemu_plugin_register_vcpu_insn_exec_cb(struct qemu_plugin_insn *, void (*)(unsigned, void *),
                                            int, void *);
void qemu_plugin_register_vcpu_mem_cb(struct qemu_plugin_insn *,
                                      void (*)(unsigned, uint32_t, uint64_t, void *), int, int,
                                      void *);

int qemu_plugin_version = 1;

struct instruction {
    uint32_t address;
    const char *function;
};

enum { CAPACITY = 1 << 28 };
static enum { IDLE, RECORDING, COMPARING } mode;
static uint32_t *trace;
static size_t length, at;
static const char *differs_in;

static void note(uint32_t address, const struct instruction *by)
{
    if (mode == RECORDING) {
        if (length == CAPACITY)
            abort();
        trace[length++] = address;
    } else if (mode == COMPARING && differs_in == NULL) {
        if (at == length || trace[at++] != address)
            differs_in = by->function;
    }
}

static void on_instruction(unsigned cpu, void *instruction)
{
    note(((struct instruction *)instruction)->address, instruction);
}

static void on_access(unsigned cpu, uint32_t kind, uint64_t address, void *instruction)
{
    note((uint32_t)address, instruction);
}

static void on_first_run(unsigned cpu, void *unused)
{
    mode = RECORDING, length = 0;
}

static void on_second_run(unsigned cpu, void *unused)
{
    mode = COMPARING, at = 0, differs_in = NULL;
}

static void on_end_of_run(unsigned cpu, void *unused)
{
    if (mode == COMPARING) {
        printf("trace=%zx %s\n", length,
               differs_in     ? differs_in
               : at == length ? "same"
                              : "shorter");
        fflush(stdout);
    }
    mode = IDLE;
}

static void on_translation(uint64_t id, struct qemu_plugin_tb *block)
{
    for (size_t i = 0; i < qemu_plugin_tb_n_insns(block); i++) {
        struct qemu_plugin_insn *each = qemu_plugin_tb_get_insn(block, i);
        const char *symbol = qemu_plugin_insn_symbol(each), *function = symbol ? symbol : "unknown";
        void (*callback)(unsigned, void *) = !strcmp(function, "first_run")    ? on_first_run
                                             : !strcmp(function, "second_run") ? on_second_run
                                             : !strcmp(function, "end_of_run") ? on_end_of_run
                                                                               : on_instruction;
        if (!strcmp(function, "record_or_replay"))
            continue;
        struct instruction *instruction = malloc(sizeof *instruction);
        *instruction = (struct instruction){(uint32_t)qemu_plugin_insn_vaddr(each), function};
        qemu_plugin_register_vcpu_insn_exec_cb(each, callback, NO_REGISTERS, instruction);
        qemu_plugin_register_vcpu_mem_cb(each, on_access, NO_REGISTERS, LOADS_AND_STORES,
                                         instruction);
    }
}

int qemu_plugin_install(uint64_t id, const void *information, int argc, char **argv)
{
    trace = malloc(CAPACITY * sizeof *trace);
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    return trace == NULL;
}
