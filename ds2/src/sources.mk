# The DS2 library, for any makefile to include. Link with --gc-sections to keep only what is called.
DS2_ROOT := $(patsubst %/ds2/src/,%,$(dir $(abspath $(lastword $(MAKEFILE_LIST)))))

# Every build compiles this one file, which includes the portable Keccak if it needs it.
DS2_SOURCES := $(DS2_ROOT)/ds2/src/ds2.c
DS2_CPPFLAGS := -I$(DS2_ROOT)/ds2/include -I$(DS2_ROOT)/common/keccak

# A Cortex-M4 build adds these, for Keccak and the transforms in assembly.
DS2_ARM_SOURCES := $(DS2_ROOT)/ds2/src/ds2_asm.S
DS2_ARM_CPPFLAGS := -DDILITHIUM_ASSEMBLY

DS2_HEADERS := $(wildcard $(addprefix $(DS2_ROOT)/,ds2/include/*.h ds2/src/*.h ds2/src/*.inc \
    common/keccak/* common/dilithium/*.[hS] common/dilithium/*/*.h common/dilithium/*/*.inc))
