# The DS2 library, for any makefile to include. Link with --gc-sections to keep only what is called.
DS2_SRC := $(dir $(lastword $(MAKEFILE_LIST)))

# Every build compiles this one file, which includes the portable Keccak if it needs it.
DS2_SOURCES := $(DS2_SRC)ds2.c
DS2_CPPFLAGS := -I$(DS2_SRC)../include -I$(DS2_SRC)../../common/keccak

# A Cortex-M4 build adds these, for Keccak and the transforms in assembly.
DS2_ARM_SOURCES := $(DS2_SRC)ds2_asm.S
DS2_ARM_CPPFLAGS := -DDILITHIUM_ASSEMBLY
