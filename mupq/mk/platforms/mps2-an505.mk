CORE := Cortex-M33
ARCH_FLAGS := -mcpu=cortex-m33 -mthumb -mfloat-abi=hard -mfpu=fpv5-sp-d16
HAL_SOURCES := common/hal/startup.S common/hal/fault.c common/hal/qemu.c common/hal/mps2-an505.c common/randombytes.c
LDSCRIPT := ldscripts/mps2-an505.ld
QEMU_FLAGS := -M mps2-an505
