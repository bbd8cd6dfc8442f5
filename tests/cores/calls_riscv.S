/* call_and_record() of calls.h for RV32. The record has x0 to x31 from word 0, of which x0 and sp
 * stay zero. With the F extension it has f0 to f31 from word 32, and then fcsr. */
#define SAVED 1, 8, 9, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27
#define FROM_6 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, \
    28, 29, 30, 31

    .text
    .global call_and_record
call_and_record:
    addi sp, sp, -4 * 64
    .irp n, SAVED
    sw x\n, 4 * \n(sp)
    .endr
#ifdef __riscv_flen
    .irp n, 0, 1, 2, 3, 4, 5, FROM_6
    fsw f\n, 4 * (32 + \n)(sp)
    fmv.w.x f\n, zero
    .endr
    fscsr zero
#endif
    sw sp, callers_sp, t0
    mv sp, a1
    mv x5, a0
    .irp n, FROM_6
    li x\n, 0
    .endr
    jalr x5

    la sp, recorded_registers
    .irp n, 1, 3, 4, 5, FROM_6
    sw x\n, 4 * \n(sp)
    .endr
#ifdef __riscv_flen
    .irp n, 0, 1, 2, 3, 4, 5, FROM_6
    fsw f\n, 4 * (32 + \n)(sp)
    .endr
    frcsr t0
    sw t0, 4 * 64(sp)
#endif

    lw sp, callers_sp
    .irp n, SAVED
    lw x\n, 4 * \n(sp)
    .endr
#ifdef __riscv_flen
    .irp n, 0, 1, 2, 3, 4, 5, FROM_6
    flw f\n, 4 * (32 + \n)(sp)
    .endr
#endif
    addi sp, sp, 4 * 64
    ret

    .bss
    .balign 4
    .global recorded_registers
recorded_registers:
    .space 4 * 66
callers_sp:
    .space 4
