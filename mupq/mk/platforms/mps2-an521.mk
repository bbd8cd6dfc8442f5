# The first of this board's two cores runs the image. It has neither the DSP extension nor an FPU.
CORE := Cortex-M33 without DSP
ARCH_FLAGS := -mcpu=cortex-m33+nodsp+nofp -mthumb
HAL_SOURCES := common/hal/startup.S common/hal/fault.c common/hal/qemu.c common/hal/mps2-an505.c common/randombytes.c
LDSCRIPT := ldscripts/mps2-an505.ld
QEMU_FLAGS := -M mps2-an521
