/* The task switch of tasks.c for RV32IMAC, on the machine timer of QEMU's virt board. A frame has
 * the task's pc in word 0, and xn in word n. */
    .option arch, +zicsr

    .equ MTIMECMP, 0x02004000
    .equ MTIME, 0x0200BFF8
    .equ MIE_MTIE, 1 << 7
    .equ MSTATUS_MIE, 1 << 3
    .equ FRAME_BYTES, 4 * 32

#define SAVED 1, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, \
    27, 28, 29, 30, 31

/* No run is long enough to reach the timer's upper word. */
.macro schedule_interrupt
    li t0, MTIME
    lw t1, (t0)
    addi t1, t1, TIMER_PERIOD
    li t0, MTIMECMP
    sw t1, (t0)
.endm

    .text
    .global first_frame, start_timer, stop_timer
    .balign 4
switch_tasks:
    addi sp, sp, -FRAME_BYTES
    .irp n, SAVED
    sw x\n, 4 * \n(sp)
    .endr
    csrr t0, mcause
    bltz t0, 1f
    csrr a0, mcause                     /* This is no interrupt, but a fault. */
    csrr a1, mepc
    li a2, 0
    call hal_report_fault
1:  csrr t0, mepc
    sw t0, (sp)

    lw t0, switches
    addi t0, t0, 1
    sw t0, switches, t1
    lw t0, waiting_sp
    sw sp, waiting_sp, t1
    mv sp, t0
    schedule_interrupt

    lw t0, (sp)
    csrw mepc, t0
    .irp n, SAVED
    lw x\n, 4 * \n(sp)
    .endr
    addi sp, sp, FRAME_BYTES
    mret

first_frame:
    addi a0, a0, -FRAME_BYTES
    sw a1, (a0)
    ret

start_timer:
    la t0, switch_tasks
    csrw mtvec, t0
    schedule_interrupt
    sw zero, 4(t0)
    li t0, MIE_MTIE
    csrs mie, t0
    csrsi mstatus, MSTATUS_MIE
    ret

stop_timer:
    csrci mstatus, MSTATUS_MIE
    ret
