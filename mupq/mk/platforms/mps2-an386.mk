CORE := Cortex-M4
ARCH_FLAGS := -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16
HAL_SOURCES := common/hal/startup.S common/hal/fault.c common/hal/qemu.c common/hal/mps2.c common/randombytes.c
LDSCRIPT := ldscripts/mps2-an386.ld
QEMU_FLAGS := -M mps2-an386
