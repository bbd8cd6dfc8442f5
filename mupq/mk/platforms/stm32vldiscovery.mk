CORE := Cortex-M3
ARCH_FLAGS := -mcpu=cortex-m3 -mthumb
HAL_SOURCES := common/hal/startup.S common/hal/fault.c common/hal/qemu.c common/hal/stm32vldiscovery.c common/randombytes.c
LDSCRIPT := ldscripts/stm32vldiscovery.ld
QEMU_FLAGS := -M stm32vldiscovery
