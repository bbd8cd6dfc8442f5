/* Zeroing the registers that the calling convention lets a function leave changed, in every
 * register file that this build's flags let the compiler use. Each list of registers is written
 * once, and serves both for the instructions and for what the compiler is told. */
#ifndef DILITHIUM_BACKEND_RISCV_WIPE_REGISTERS_H
#define DILITHIUM_BACKEND_RISCV_WIPE_REGISTERS_H

#include "../../base/compiler.h"

/* Runs `instruction` for each of the registers, which it calls \r. */
#define RISCV_FOR_EACH(instruction, ...) \
    __asm__ volatile(".irp r, " #__VA_ARGS__ "\n" instruction "\n.endr" : : : __VA_ARGS__)

#if defined(__riscv_flen) && __riscv_flen >= 64
#define RISCV_ZERO_FLOAT "fcvt.d.w \\r, zero"
#else
#define RISCV_ZERO_FLOAT "fmv.w.x \\r, zero"
#endif

ALWAYS_INLINE void riscv_wipe_vector_registers(void)
{
#if defined(__riscv_vector)
    /* Each move fills a group of eight registers. */
    __asm__ volatile("vsetvli t0, zero, e8, m8, ta, ma\n"
                     "vmv.v.i v0, 0\n vmv.v.i v8, 0\n vmv.v.i v16, 0\n vmv.v.i v24, 0"
                     :
                     :
                     : "t0"
#if defined(__clang__) || __GNUC__ >= 13 /* An older GCC neither uses nor knows these. */
                       ,
                       "v0", "v1", "v2", "v3", "v4", "v5", "v6", "v7", "v8", "v9", "v10", "v11",
                       "v12", "v13", "v14", "v15", "v16", "v17", "v18", "v19", "v20", "v21", "v22",
                       "v23", "v24", "v25", "v26", "v27", "v28", "v29", "v30", "v31"
#endif
    );
#endif
}

/* Compilers use these for copies and spills of integers too. */
ALWAYS_INLINE void riscv_wipe_float_registers(void)
{
#if defined(__riscv_flen)
    RISCV_FOR_EACH(RISCV_ZERO_FLOAT, "fa0", "fa1", "fa2", "fa3", "fa4", "fa5", "fa6", "fa7", "ft0",
                   "ft1", "ft2", "ft3", "ft4", "ft5", "ft6", "ft7", "ft8", "ft9", "ft10", "ft11");
#if defined(__riscv_float_abi_soft) /* Under this convention no function restores the others. */
    RISCV_FOR_EACH(RISCV_ZERO_FLOAT, "fs0", "fs1", "fs2", "fs3", "fs4", "fs5", "fs6", "fs7", "fs8",
                   "fs9", "fs10", "fs11");
#endif
#endif
}

ALWAYS_INLINE void riscv_wipe_registers(void)
{
    riscv_wipe_vector_registers();
    riscv_wipe_float_registers();
    RISCV_FOR_EACH("li \\r, 0", "a0", "a1", "a2", "a3", "a4", "a5", "t0", "t1", "t2");
#if !defined(__riscv_32e) && !defined(__riscv_64e) /* The E base has only 16 registers. */
    RISCV_FOR_EACH("li \\r, 0", "a6", "a7", "t3", "t4", "t5", "t6");
#if defined(__riscv_abi_rve) /* Its convention, on a core with all 32, restores none of these. */
    RISCV_FOR_EACH("li \\r, 0", "s2", "s3", "s4", "s5", "s6", "s7", "s8", "s9", "s10", "s11");
#endif
#endif
}
#define BACKEND_WIPE_REGISTERS riscv_wipe_registers

#endif
