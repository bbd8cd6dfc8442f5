# Picolibc's specs also give the compiler its headers, so they are among the flags of every step.
CORE := RV32IMAC
ARCH_FLAGS := -march=rv32imac -mabi=ilp32 --specs=picolibc.specs
HAL_SOURCES := common/hal/startup_riscv.S common/hal/fault.c common/hal/qemu.c common/hal/riscv32-virt.c common/randombytes.c
LDSCRIPT := ldscripts/riscv32-virt.ld
QEMU_FLAGS := -M virt -bios none -icount shift=0
QEMU_SYSTEM := qemu-system-riscv32
TOOLCHAIN := riscv64-unknown-elf
LIBC_FLAGS :=
