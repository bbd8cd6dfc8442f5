CORE := Cortex-M4
ARCH_FLAGS := -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16
HAL_SOURCES := common/hal/startup.S common/hal/fault.c common/hal/stm32.c common/hal/nucleo-wb55.c common/hal/stm32wb55_rng.c
LDSCRIPT := ldscripts/nucleo-wb55.ld
AES_DRIVER := common/hal/stm32wb55_aes.c
BENCHMARK_CLOCK_HZ := 16000000
SIM_MODEL := stm32wb55
FLASHERS := openocd
