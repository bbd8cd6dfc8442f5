# The settings of a build, and the compiler flags that follow from them.

PLATFORM ?= stm32f4discovery
HOST_CC ?= cc
MUPQ_ITERATIONS ?= 1
Q ?= @

# obj/, elf/, bin/ and bin-host/ go under BUILD_DIR.
ifneq ($(word 2,$(BUILD_DIR)),)
$(error make cannot build under BUILD_DIR '$(BUILD_DIR)', because it has a space; the scripts' --build-dir can)
endif
OUT := $(if $(BUILD_DIR),$(patsubst %/,%,$(BUILD_DIR))/)

PLATFORMS := $(basename $(notdir $(wildcard $(ROOT)mupq/mk/platforms/*.mk)))
ifeq ($(filter $(PLATFORM),$(PLATFORMS)),)
$(error Unknown PLATFORM '$(PLATFORM)'; choose from: $(PLATFORMS))
endif
include $(ROOT)mupq/mk/board-defaults.mk
include $(ROOT)mupq/mk/platforms/$(PLATFORM).mk

CROSS_PREFIX ?= $(TOOLCHAIN)
CC := $(CROSS_PREFIX)-gcc
AR := $(CROSS_PREFIX)-gcc-ar
OBJCOPY := $(CROSS_PREFIX)-objcopy
SIZE := $(CROSS_PREFIX)-size

enabled = $(filter 1,$($1))

OPT_FLAGS := $(if $(call enabled,DEBUG),-O0,$(if $(call enabled,OPT_SIZE),-Os,-O3))
# Fat objects keep the archives measurable by `size`, and usable in a link without LTO.
LTO_FLAGS := $(if $(call enabled,LTO),-flto -ffat-lto-objects)
WARNINGS := -Wall -Wextra -Wshadow $(if $(call enabled,WERROR),-Werror)
INCLUDES := $(addprefix -I$(ROOT),common common/keccak common/hal)

TARGET_FLAGS := $(strip $(ARCH_FLAGS) $(OPT_FLAGS) $(LTO_FLAGS) -std=gnu99 -g3 -fno-common \
	-ffunction-sections -fdata-sections -DMUPQ -DPQM4 $(if $(AES_DRIVER),-DDILITHIUM_AES_ENGINE) \
	$(EXTRA_CFLAGS))

COMPILE := $(CC) $(WARNINGS) $(INCLUDES) $(TARGET_FLAGS)
LINK := $(CC) $(WARNINGS) $(TARGET_FLAGS) -nostartfiles $(LIBC_FLAGS) -Wl,--gc-sections \
	-L$(ROOT). -T$(ROOT)$(LDSCRIPT) $(EXTRA_LDFLAGS)
HOST_COMPILE := $(HOST_CC) $(WARNINGS) $(INCLUDES) $(OPT_FLAGS) -std=gnu99 -g $(EXTRA_CFLAGS)

# For mupq/firmware/ alone, so that changing them does not rebuild a scheme.
PROGRAM_FLAGS := -DMUPQ_ITERATIONS=$(MUPQ_ITERATIONS) -DMUPQ_NAMESPACE=$(MUPQ_NAMESPACE) \
	$(PROGRAM_CFLAGS)

quote = '$(subst ','\'',$1)'

# What a stored result records about its build.
.PHONY: settings
settings:
	@printf 'compiler=%s\nflags=%s\n' "$$($(CC) --version | head -n 1)" $(call quote,$(TARGET_FLAGS))
