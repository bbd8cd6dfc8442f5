CORE := Cortex-M7
ARCH_FLAGS := -mcpu=cortex-m7 -mthumb -mfloat-abi=hard -mfpu=fpv5-d16
HAL_SOURCES := common/hal/startup.S common/hal/fault.c common/hal/qemu.c common/hal/mps2.c common/randombytes.c
LDSCRIPT := ldscripts/mps2-an500.ld
QEMU_FLAGS := -M mps2-an500
