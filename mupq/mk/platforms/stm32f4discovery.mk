CORE := Cortex-M4
ARCH_FLAGS := -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16
HAL_SOURCES := common/hal/startup.S common/hal/fault.c common/hal/stm32.c common/hal/stm32f4discovery.c common/hal/stm32f407_rng.c
LDSCRIPT := ldscripts/stm32f4discovery.ld
BENCHMARK_CLOCK_HZ := 24000000
SIM_MODEL := stm32f407
FLASHERS := st-flash openocd
WIRING := a 3.3 V serial adapter with its RX on PA2, its TX on PA3, and ground
