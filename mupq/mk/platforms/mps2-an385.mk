CORE := Cortex-M3
ARCH_FLAGS := -mcpu=cortex-m3 -mthumb
HAL_SOURCES := common/hal/startup.S common/hal/fault.c common/hal/qemu.c common/hal/mps2.c common/randombytes.c
LDSCRIPT := ldscripts/mps2-an385.ld
QEMU_FLAGS := -M mps2-an385
BENCHMARK_CLOCK_HZ := 25000000
SIM_MODEL := mps2
