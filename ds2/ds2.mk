# DS2's programs and tasks. The root Makefile includes this file.
#
#   make ds2-demo       key generation, a signature and its verification on three simulated boards
#   make ds2-firmware   bin/ds2_44.bin, ds2_65.bin and ds2_87.bin, for an STM32F4 Discovery
#   make ds2-figures    measures again, and rewrites the figures in ds2/README.md

include $(ROOT)ds2/src/sources.mk

DS2_FIRMWARE := $(ROOT)ds2/firmware
DS2_PORTABLE := $(addprefix $(DS2_FIRMWARE)/,counter.c element.c frame.c link.c vault.c)
DS2_OBJ := $(OUT)obj/ds2

# Each image is linked for this much RAM and no more. It also serves the smaller sets.
DS2_SETS := 44 65 87
DS2_RAM.44 := 16384
DS2_RAM.65 := 20480
DS2_RAM.87 := 24576

.PHONY: ds2-demo ds2-figures ds2-firmware ds2-lint

ifeq ($(PLATFORM),stm32f4discovery)
DS2_ARM_LIBRARY := $(DS2_SOURCES) $(DS2_ARM_SOURCES)
DS2_LINKED := $(call objects_of,$(DS2_OBJ)/arm,$(DS2_ARM_LIBRARY)) $(LINK_INPUTS)
DS2_LINK := $(subst $(LDSCRIPT),ds2/firmware/discovery.ld,$(LINK))
$(call objects,$(DS2_OBJ)/arm,$(DS2_ARM_LIBRARY),$$(COMPILE) $$(DS2_CPPFLAGS) $$(DS2_ARM_CPPFLAGS))

# $(call ds2_image,SET,SOURCES)
define ds2_image
$(call objects,$(DS2_OBJ)/$1,$2,$$(COMPILE) $$(DS2_CPPFLAGS) -DDS2_LARGEST_SET=$1)
$(OUT)elf/ds2_$1.elf: $(call objects_of,$(DS2_OBJ)/$1,$2) $(DS2_LINKED) $(DS2_FIRMWARE)/discovery.ld
	@mkdir -p $$(@D)
	$$(if $$(Q),@echo "  LD      $$@")
	$$(Q)$$(DS2_LINK) -Wl,--defsym=__ram_size=$(DS2_RAM.$1) -o $$(DRAFT) $$(filter %.o,$$^) && $$(PUBLISH)
ds2-firmware: $(OUT)elf/ds2_$1.elf $(OUT)bin/ds2_$1.bin
endef
$(foreach set,$(DS2_SETS),$(eval $(call ds2_image,$(set),$(DS2_PORTABLE) $(DS2_FIRMWARE)/discovery.c)))

# The benchmark calls the building blocks in this one.
$(call objects,$(DS2_OBJ)/arm,$(DS2_FIRMWARE)/blocks.c,$$(COMPILE) $$(DS2_CPPFLAGS))
$(OUT)elf/ds2_blocks.elf: $(DS2_OBJ)/arm/blocks.c.o $(DS2_LINKED)
	@mkdir -p $(@D)
	$(Q)$(LINK) -o $(DRAFT) $(filter %.o,$^) && $(PUBLISH)
else
ds2-firmware:
	$(error The DS2 firmware is for PLATFORM=stm32f4discovery)
endif

DS2_HOST_SOURCES := $(DS2_SOURCES) $(DS2_PORTABLE) $(DS2_FIRMWARE)/host.c
$(call objects,$(DS2_OBJ)/host,$(DS2_HOST_SOURCES),\
	$$(HOST_COMPILE) -fPIC $$(DS2_CPPFLAGS) -DDS2_LARGEST_SET=87)

$(DS2_OBJ)/libds2.so: $(DS2_OBJ)/host/ds2.c.o
	$(Q)$(HOST_COMPILE) -shared -o $(DRAFT) $^ && $(PUBLISH)

$(OUT)bin-host/ds2_element: $(call objects_of,$(DS2_OBJ)/host,$(DS2_HOST_SOURCES))
	@mkdir -p $(@D)
	$(Q)$(HOST_COMPILE) -o $(DRAFT) $^ && $(PUBLISH)

ds2-demo: setup
	$(Q)$(VENV_PYTHON) ds2/ds2 demo $(ARGS)

ds2-figures: setup
	$(Q)PYTHONPATH=mupq $(VENV_PYTHON) -m ds2.benchmark

lint: ds2-lint
ds2-lint:
	@mupq/setup.sh lint
	$(VENV_PYTHON) -m mypy --explicit-package-bases ds2
	@echo clang-format and cppcheck of ds2
	$(Q)clang-format --dry-run --Werror $(wildcard ds2/*/*.[ch])
	$(Q)$(CPPCHECK_FIRMWARE) $(DS2_CPPFLAGS) -DDS2_LARGEST_SET=87 ds2/src ds2/firmware
