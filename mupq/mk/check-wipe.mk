# Whether the wipe of the stack reaches below every frame. See docs/stack.md.

# Without CFLAGS, the check takes those of this makefile for PLATFORM.
WIPE_SUBJECT = $(if $(ELF),--elf=$(call quote,$(value ELF))) \
	$(if $(SCHEME),--scheme=$(call quote,$(value SCHEME)))
WIPE_CFLAGS = $(or $(CFLAGS),$(TARGET_FLAGS) $(if $(SCHEME),-I$(ROOT)common/hal \
	$(addprefix $(ROOT),$(AES_DRIVER))))

.PHONY: check-wipe survey-wipe
check-wipe: setup
	$(Q)PYTHONPATH=mupq $(VENV_PYTHON) -m dilithium_lowmem.commands.check_wipe $(WIPE_SUBJECT) \
		--cc=$(call quote,$(CC)) --cflags=$(call quote,$(WIPE_CFLAGS)) $(ARGS)

survey-wipe: setup
	$(Q)PYTHONPATH=mupq $(VENV_PYTHON) -m tools.stack_survey $(ARGS)
