# What a board's file, platforms/<board>.mk, may set, and the value of whatever it leaves out.
#
# That file is the one home of the board's facts, apart from its memory map, which is the FLASH and
# RAM of its linker script. The Python package reads both (firmware/platforms.py), so this file and
# a board's hold only comments and lines of the form `NAME := plain text`. Paths start at the root.

# The core that the code is compiled for, as reports name it. The scripts offer only boards that
# set this; any other is for make alone.
CORE :=
ARCH_FLAGS :=
HAL_SOURCES :=
LDSCRIPT :=
# The driver of the chip's AES engine, if it has one.
AES_DRIVER :=

# The cross tools' prefix, unless the user gives CROSS_PREFIX, and the flags that link its libc.
TOOLCHAIN := arm-none-eabi
LIBC_FLAGS := --specs=nano.specs

# The clock at which the HAL benchmarks. Empty where time means nothing.
BENCHMARK_CLOCK_HZ :=

# Each of the next three groups gives the board a runner. The first that it has is its default.

# QEMU. The flags start with `-M MACHINE`.
QEMU_FLAGS :=
QEMU_SYSTEM := qemu-system-arm

# The simulator: a model of the chip's peripherals, from MODELS in sim/boards.py.
SIM_MODEL :=

# A real board: its flashers, the default first, and where its UART comes out. OpenOCD reads
# mupq/dilithium_lowmem/data/openocd/<board>.cfg.
FLASHERS :=
WIRING := the serial port of the board's own ST-LINK, usually /dev/ttyACM0
