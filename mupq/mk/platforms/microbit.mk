# QEMU has a Cortex-M0, with the same instructions.
CORE := Cortex-M0+
ARCH_FLAGS := -mcpu=cortex-m0plus -mthumb
HAL_SOURCES := common/hal/startup.S common/hal/fault.c common/hal/qemu.c common/hal/microbit.c common/randombytes.c
LDSCRIPT := ldscripts/microbit.ld
QEMU_FLAGS := -M microbit -global nrf51-soc.sram-size=65536
BENCHMARK_CLOCK_HZ := 16000000
SIM_MODEL := nrf51
