# Builds the examples and runs them in QEMU. `make examples`, at the root, sets up what this needs.

ROOT := ..
LIBRARY := $(ROOT)/dist
BUILD := $(ROOT)/obj/examples
VENV_PYTHON := $(ROOT)/.venv/bin/python
CROSS_PREFIX ?= arm-none-eabi

CC := $(CROSS_PREFIX)-gcc
CFLAGS := -mthumb -Os -std=gnu99 -Wall -Wextra $(if $(filter 1,$(WERROR)),-Werror) \
	-ffunction-sections -fdata-sections -I. -I$(LIBRARY) -I$(BUILD) -I$(ROOT)/common/hal \
	-I$(ROOT)/common/boot -DDILITHIUM_ASSEMBLY -DDILITHIUM_ONLY_SETTING=DILITHIUM_TINY
LDFLAGS := -nostartfiles --specs=nano.specs -Wl,--gc-sections -L$(ROOT)
DILITHIUM := $(LIBRARY)/dilithium.c $(LIBRARY)/dilithium_asm.S
HAL := $(addprefix $(ROOT)/common/hal/,startup.S fault.c qemu.c)
MICROBIT := $(HAL) $(ROOT)/common/hal/microbit.c
VERDICT := $(ROOT)/common/boot/boot_verdict.h
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.c %.S,$^)
QEMU := timeout 60 qemu-system-arm -display none -monitor none -serial file:/dev/stdout -semihosting
QEMU_4K := $(QEMU) -M microbit -global nrf51-soc.sram-size=4096

# $(call challenge,EMULATOR) has the rule's image sign 32 random bytes, and checks the answer.
define challenge
head -c 32 /dev/urandom > $(BUILD)/$@.challenge
$1 -kernel $< < $(BUILD)/$@.challenge > $(BUILD)/$@.answer \
	|| { tail -n 1 $(BUILD)/$@.answer; exit 1; }
$(VENV_PYTHON) check_answer.py $(BUILD)/ML-DSA-87.pem $(BUILD)/$@.challenge $(BUILD)/$@.answer
endef

EXAMPLES := sign_8k sign_4k secure_boot external_boot identity
.PHONY: all $(EXAMPLES)
.DELETE_ON_ERROR:
all: $(EXAMPLES)

KEYGEN := PYTHONPATH=$(ROOT)/mupq $(VENV_PYTHON) -m dilithium_lowmem keygen
$(BUILD)/ML-DSA-87.pem $(BUILD)/ML-DSA-65.pem: $(BUILD)/%.pem:
	mkdir -p $(@D)
	$(KEYGEN) $* -o $@

include $(EXAMPLES:%=%/example.mk)
