# Templates for objects and archives, and the code that all implementations share.

.PHONY: FORCE
FORCE:

sources_in = $(sort $(wildcard $(addprefix $1/*.,c s S)))
objects_of = $(patsubst %,$1/%.o,$(notdir $2))

# $(call remember,FILE,TEXT): FILE is rewritten when TEXT changes, and so is what depends on it.
define remember
$1.text := $$(strip $2)
ifneq ($$($1.text),$$(if $$(wildcard $1),$$(shell cat $1)))
$1: FORCE
endif
$1:
	@mkdir -p $$(@D)
	@printf '%s\n' $$(call quote,$$($1.text)) > $$@
endef

# Every output is made under a draft's name and then renamed, because make would take a file that a
# kill has cut short for a finished one. A running program may also have the last one open.
DRAFT = $@.new
PUBLISH = mv $(DRAFT) $@

# $(call object,OBJECT,SOURCE,COMMAND)
define object
$(call remember,$1.cmd,$3 $2)
$1: $2 $1.cmd
	$$(if $$(Q),@echo "  CC      $$@")
	$$(Q)$3 -MMD -MP -MT $$@ -MF $$(@:.o=.d.new) -c -o $$(DRAFT) $2
	$$(Q)if [ -f $$(@:.o=.d.new) ]; then mv $$(@:.o=.d.new) $$(@:.o=.d); fi && $$(PUBLISH)
-include $(1:.o=.d)
endef

# $(call objects,DIRECTORY,SOURCES,COMMAND)
objects = $(foreach source,$2,$(eval $(call object,$(call objects_of,$1,$(source)),$(source),$3)))

# $(call archive,NAME,SOURCES,COMMAND) defines obj/libNAME.a.
define archive
$(call objects,$(OUT)obj/$1,$2,$3)
$(call remember,$(OUT)obj/$1/members,$2)
$(OUT)obj/lib$1.a: $(call objects_of,$(OUT)obj/$1,$2) $(OUT)obj/$1/members
	$$(if $$(Q),@echo "  AR      $$@")
	$$(Q)rm -f $$(DRAFT) && $$(AR) rcs $$(DRAFT) $$(filter %.o,$$^) && $$(PUBLISH)
endef

KECCAK_SOURCES := $(call sources_in,$(ROOT)common/keccak)
BOARD_KECCAK := $(KECCAK_SOURCES)

# KECCAK_DIR gives the board another permutation, and its fips202.c and headers if it has them. The
# assembly is listed first, so the linker prefers it to a portable twin beside it.
ifdef KECCAK_DIR
PERMUTATION := $(foreach suffix,S s c,$(sort $(wildcard $(KECCAK_DIR)/keccakf1600*.$(suffix))))
ifeq ($(PERMUTATION),)
$(error KECCAK_DIR '$(KECCAK_DIR)' has no keccakf1600.S, keccakf1600.s or keccakf1600.c)
endif
BOARD_KECCAK := $(PERMUTATION) $(or $(wildcard $(KECCAK_DIR)/fips202.c),$(ROOT)common/keccak/fips202.c)
KECCAK_INCLUDES := -I$(ROOT)common -I$(ROOT)common/hal -I$(KECCAK_DIR) -I$(ROOT)common/keccak
COMPILE := $(subst $(INCLUDES),$(KECCAK_INCLUDES),$(COMPILE))
endif

SYMMETRIC_SOURCES := $(BOARD_KECCAK) $(addprefix $(ROOT),$(AES_DRIVER))
$(eval $(call archive,symcrypto,$(SYMMETRIC_SOURCES) $(ROOT)common/randombytes_plain.c,$$(COMPILE)))
$(eval $(call archive,symcrypto-hashprof,$(SYMMETRIC_SOURCES),$$(COMPILE) -DPROFILE_HASHING))

ifeq ($(CLOCK),fast)
PROGRAM_FLAGS += -include $(ROOT)mupq/firmware/fast_clock.h
else ifneq ($(filter-out benchmark,$(CLOCK)),)
$(error Unknown CLOCK '$(CLOCK)'; choose from: benchmark fast)
endif

# Start-up and the clock stay outside LTO, so that no timed work moves across hal_get_time.
# With SEMIHOSTING=1 an image talks through a debugger, and not its UART.
HAL_FLAGS := -fno-lto $(if $(call enabled,SEMIHOSTING),-DHAL_SEMIHOSTING)
HAL_OBJECTS := $(call objects_of,$(OUT)obj/hal,$(HAL_SOURCES))
$(call objects,$(OUT)obj/hal,$(addprefix $(ROOT),$(HAL_SOURCES)),$$(COMPILE) $(HAL_FLAGS))

$(eval $(call remember,$(OUT)obj/link.cmd,$$(LINK) $(HAL_OBJECTS)))
LINK_INPUTS := $(HAL_OBJECTS) $(OUT)obj/link.cmd $(wildcard $(ROOT)ldscripts/*)

# Once this is built, makes for different implementations can share a build directory.
.PHONY: shared
shared: $(LINK_INPUTS) $(OUT)obj/libsymcrypto.a $(OUT)obj/libsymcrypto-hashprof.a

$(OUT)bin/%.bin: $(OUT)elf/%.elf
	@mkdir -p $(@D)
	$(Q)$(OBJCOPY) -O binary $< $(DRAFT) && $(PUBLISH)

$(OUT)bin/%.hex: $(OUT)elf/%.elf
	@mkdir -p $(@D)
	$(Q)$(OBJCOPY) -O ihex $< $(DRAFT) && $(PUBLISH)

.PHONY: clean
clean:
	rm -rf $(addprefix $(OUT),obj elf bin bin-host)
