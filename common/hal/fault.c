/* Prints a fault, so that a crash reads as an error and not as a silent board. */
#include "cortex_m.h"
#include "hal.h"
#include "platform.h"

static char *append(char *out, const char *text)
{
    while (*text != '\0')
        *out++ = *text++;
    return out;
}

static char *append_word(char *out, const char *label, uint32_t value)
{
    out = append(out, label);
    for (int shift = 28; shift >= 0; shift -= 4)
        *out++ = "0123456789abcdef"[(value >> shift) & 15];
    return out;
}

#if defined(__riscv)

static char *append_fault(char *out, uint32_t exception, uint32_t pc)
{
    out = append_word(out, "trap pc 0x", pc);
    return append_word(out, " mcause 0x", exception);
}

#elif __ARM_ARCH_ISA_THUMB == 1

/* ARMv6-M and the Cortex-M23 have one fault, and no registers that explain it. */
static char *append_fault(char *out, uint32_t exception, uint32_t pc)
{
    out = append(out, exception == 3 ? "HardFault" : "unexpected exception");
    out = append_word(out, " pc 0x", pc);
    return append_word(out, " ipsr 0x", exception);
}

#else

/* The configurable faults stay disabled, so they all arrive as HardFault; CFSR tells which. */
static const char *fault_name(uint32_t exception, uint32_t cfsr)
{
    if (exception != 3)
        return "unexpected exception";
    if (cfsr & 0x000000FFu)
        return "MemManage";
    if (cfsr & 0x0000FF00u)
        return "BusFault";
    return cfsr ? "UsageFault" : "HardFault";
}

static char *append_fault(char *out, uint32_t exception, uint32_t pc)
{
    uint32_t cfsr = SCB_CFSR;

    out = append(out, fault_name(exception, cfsr));
    out = append_word(out, " pc 0x", pc);
    out = append_word(out, " ipsr 0x", exception);
    out = append_word(out, " cfsr 0x", cfsr);
    out = append_word(out, " hfsr 0x", SCB_HFSR);
    return append_word(out, " bfar 0x", SCB_BFAR);
}

#endif

void hal_report_fault(uint32_t exception, uint32_t pc, int overflow)
{
    char line[128]; /* the longest line has 111 characters */

    *append_fault(append(line, "ERROR fault: "), exception, pc) = '\0';
    hal_send_str(line);
    if (overflow)
        hal_send_str(STACK_OVERFLOW_TEXT);
    hal_exit(1);
}
