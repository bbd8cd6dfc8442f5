# QEMU has no Cortex-M23, so its code runs on a Cortex-M33. Start-up makes that core fault on an
# unaligned access, as the M23 does.
CORE := Cortex-M23
ARCH_FLAGS := -mcpu=cortex-m23 -mthumb
HAL_SOURCES := common/hal/startup.S common/hal/fault.c common/hal/qemu.c common/hal/mps2-an505.c common/randombytes.c
LDSCRIPT := ldscripts/mps2-an505.ld
QEMU_FLAGS := -M mps2-an521
