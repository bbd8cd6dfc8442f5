CORE := Cortex-M55
ARCH_FLAGS := -mcpu=cortex-m55 -mthumb -mfloat-abi=hard
HAL_SOURCES := common/hal/startup.S common/hal/fault.c common/hal/qemu.c common/hal/mps3-an547.c common/randombytes.c
LDSCRIPT := ldscripts/mps3-an547.ld
QEMU_FLAGS := -M mps3-an547
