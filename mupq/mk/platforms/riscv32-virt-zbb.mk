# riscv32-virt with the bit manipulation that the RP2350's cores have. GCC 12 has no C library for
# this core, so the link takes that of RV32IMAC.
CORE := RV32IMAC_Zbb_Zbkb
ARCH_FLAGS := -march=rv32imac_zbb_zbkb -mabi=ilp32 --specs=picolibc.specs
HAL_SOURCES := common/hal/startup_riscv.S common/hal/fault.c common/hal/qemu.c common/hal/riscv32-virt.c common/randombytes.c
LDSCRIPT := ldscripts/riscv32-virt.ld
QEMU_FLAGS := -M virt -bios none -cpu rv32,zbb=true,zbkb=true -icount shift=0
QEMU_SYSTEM := qemu-system-riscv32
TOOLCHAIN := riscv64-unknown-elf
LIBC_FLAGS := -march=rv32imac
