# pqm4's targets for each implementation and each program in mupq/firmware/.

# Directories <scheme>/<implementation>, anywhere. SCHEME_CFLAGS reaches them and their programs.
IMPLEMENTATION_PATH ?= $(dir $(wildcard $(ROOT)crypto_sign/*/*/api.h))
IMPLEMENTATIONS := $(sort $(patsubst %/,%,$(IMPLEMENTATION_PATH)))
KINDS := $(basename $(notdir $(wildcard $(ROOT)mupq/firmware/*.c)))
PQM4_KINDS := $(filter test speed stack hashing testvectors,$(KINDS))
PORTABLE := clean ref opt opt-ct

KIND_FLAGS.hashing := -DPROFILE_HASHING
KIND_FLAGS.stack := -fno-lto

# kernels.c knows the library's internals, so the schemes of another tree need that tree's.
ifdef KERNELS_TREE
KIND_SOURCE.kernels := $(KERNELS_TREE)/mupq/firmware/kernels.c
KIND_FLAGS.kernels += -iquote $(KERNELS_TREE)/common -I$(ROOT)mupq/firmware
endif

scheme_of = $(notdir $(patsubst %/,%,$(dir $1)))
name_of = crypto_sign_$(call scheme_of,$1)_$(notdir $1)
variant_of = $(if $(filter hashing,$1),-hashprof)
images_of = $(patsubst %,$(OUT)$2/$(call name_of,$1)_%.$3,$(PQM4_KINDS))

# $(call program,DIRECTORY,NAME,KIND)
define program
$(call objects,$(OUT)obj/$2/firmware,$(or $(KIND_SOURCE.$3),$(ROOT)mupq/firmware/$3.c),\
	$$(COMPILE) -I$1 $$(SCHEME_CFLAGS) $$(PROGRAM_FLAGS) $(KIND_FLAGS.$3))
$(OUT)elf/$2_$3.elf: $(OUT)obj/$2/firmware/$3.c.o $(LINK_INPUTS) \
		$(OUT)obj/lib$2$(call variant_of,$3).a $(OUT)obj/libsymcrypto$(call variant_of,$3).a
	@mkdir -p $$(@D)
	$$(if $$(Q),@echo "  LD      $$@")
	$$(Q)$$(LINK) -o $$(DRAFT) $$(filter %.o,$$^) $$(filter %.a,$$^) && $$(PUBLISH)
endef

# $(call host_program,DIRECTORY,NAME,KIND)
define host_program
$(call objects,$(OUT)obj/host/$2/firmware,$(ROOT)mupq/firmware/$3.c,\
	$$(HOST_COMPILE) -I$1 $$(SCHEME_CFLAGS) $$(PROGRAM_FLAGS))
$(OUT)bin-host/$2_$3: $(OUT)obj/host/$2/firmware/$3.c.o $(HOST_OBJECTS) \
		$(call objects_of,$(OUT)obj/host/$2,$(wildcard $1/*.c))
	@mkdir -p $$(@D)
	$$(Q)$$(HOST_COMPILE) -o $$(DRAFT) $$^ && $$(PUBLISH)
endef

HOST_SOURCES := $(filter %.c,$(KECCAK_SOURCES)) $(wildcard $(ROOT)mupq/firmware/host/*.c)
HOST_OBJECTS := $(call objects_of,$(OUT)obj/host,$(HOST_SOURCES))
$(call objects,$(OUT)obj/host,$(HOST_SOURCES),$$(HOST_COMPILE))

# $(call portable,DIRECTORY,NAME)
define portable
$(call objects,$(OUT)obj/host/$2,$(wildcard $1/*.c),$$(HOST_COMPILE) -I$1 $$(SCHEME_CFLAGS))
$(foreach kind,$(KINDS),$(eval $(call host_program,$1,$2,$(kind))))
testvectors: $(OUT)bin-host/$2_testvectors
endef

# $(call implementation,DIRECTORY,NAME,SCHEME)
define implementation
$(eval $(call archive,$2,$(call sources_in,$1),$$(COMPILE) -I$1 $$(SCHEME_CFLAGS)))
$(eval $(call archive,$2-hashprof,$(call sources_in,$1),\
	$$(COMPILE) -I$1 $$(SCHEME_CFLAGS) -DPROFILE_HASHING))
$(foreach kind,$(KINDS),$(eval $(call program,$1,$2,$(kind))))
$(if $(filter $(PORTABLE),$(notdir $1)),$(eval $(call portable,$1,$2)))
.PHONY: $3 $3-bin $3-hex
libs: $(OUT)obj/lib$2.a
tests $3: $(call images_of,$1,elf,elf)
tests-bin $3-bin: $(call images_of,$1,bin,bin)
tests-hex $3-hex: $(call images_of,$1,bin,hex)
endef

.PHONY: all libs tests tests-bin tests-hex testvectors
all: tests tests-bin
libs: $(OUT)obj/libsymcrypto.a

$(foreach directory,$(IMPLEMENTATIONS),$(eval $(call implementation,$(directory),$(call \
	name_of,$(directory)),$(call scheme_of,$(directory)))))

ifdef QEMU_FLAGS
QEMU_TARGETS := run-speed-tests run-stack-tests run-hashing-tests
.PHONY: $(QEMU_TARGETS)
$(QEMU_TARGETS): run-%-tests: $(foreach directory,$(IMPLEMENTATIONS),\
		$(OUT)elf/$(call name_of,$(directory))_%.elf)
	@echo "QEMU does not count cycles: only its stack figures mean anything."
	$(Q)for image in $^; do echo "$$image"; \
		$(QEMU_SYSTEM) $(QEMU_FLAGS) -nographic -semihosting -kernel "$$image" || exit; done
endif
