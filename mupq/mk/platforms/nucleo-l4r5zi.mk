CORE := Cortex-M4
ARCH_FLAGS := -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16
HAL_SOURCES := common/hal/startup.S common/hal/fault.c common/hal/stm32.c common/hal/nucleo-l4r5zi.c common/hal/stm32l4r5_rng.c
LDSCRIPT := ldscripts/nucleo-l4r5zi.ld
BENCHMARK_CLOCK_HZ := 20000000
SIM_MODEL := stm32l4r5
FLASHERS := openocd
