# The project's tasks, run from its root. Each sets up what it needs; ARGS goes to its script.

VENV_PYTHON := .venv/bin/python
PYTEST := $(VENV_PYTHON) -m pytest --numprocesses 2 --dist worksteal
C_FILES = $(sort $(shell find common crypto_sign examples mupq proofs tests -type f -name '*.[ch]'))

.PHONY: setup bench check-board test-setup test test-long soak prove lint export dist examples \
	clean-dist

setup:
	@mupq/setup.sh $(if $(filter riscv%,$(TOOLCHAIN)),riscv)

bench: setup
	@mupq/setup-flasher.sh --platform $(PLATFORM) $(ARGS)
	$(Q)$(VENV_PYTHON) benchmarks.py --platform $(PLATFORM) $(ARGS)

check-board: setup
	@mupq/setup-flasher.sh --platform $(PLATFORM) --semihosting $(ARGS)
	$(Q)PYTHONPATH=mupq $(VENV_PYTHON) -m dilithium_lowmem check-board --platform $(PLATFORM) $(ARGS)

# Where an optional tool cannot be installed, the tests go on, and those that need it skip.
TESTS_GO_ON := echo "note: the tests that need these will be skipped" >&2
test-setup:
	@mupq/setup.sh pytest
	@mupq/setup.sh test || $(TESTS_GO_ON)

# ACVP_DIR, ACCUMULATED_JSON and WERROR reach the tests through the environment.
test: test-setup
	$(Q)$(PYTEST) $(ARGS)

test-long: test-setup
	@mupq/setup.sh riscv || $(TESTS_GO_ON)
	@mupq/setup-renode.sh || $(TESTS_GO_ON)
	@mupq/setup-provers.sh || $(TESTS_GO_ON)
	$(Q)$(PYTEST) --long $(ARGS)

soak: test-setup
	$(Q)$(PYTEST) --soak -m soak $(ARGS)

prove:
	@mupq/setup-provers.sh
	$(Q)$(or $(PYTHON),python3) -m tools.prove --out $(OUT)obj $(ARGS)

# DEST is taken as typed: make expands no $ in it, and the shell nothing.
unexport DEST
export: setup
	$(Q)PYTHONPATH=mupq $(VENV_PYTHON) -m dilithium_lowmem export $(ARGS) -- $(call quote,$(value DEST))

dist:
	$(Q)PYTHONPATH=$(ROOT).:$(ROOT)mupq $(or $(PYTHON),python3) -m tools.dist $(OUT)dist

# Wheels may lie there too.
clean: clean-dist
clean-dist:
	$(Q)rm -f $(addprefix $(OUT)dist/,dilithium.c dilithium.h dilithium_asm.S LICENSE)
	$(Q)rmdir $(OUT)dist 2>/dev/null || true

# They are built from the dist, as a user's program would be.
from_examples = $(if $(filter /%,$1),$1,../$1)
examples: setup dist
	$(Q)$(MAKE) $(if $(Q),-s) -C examples LIBRARY=$(call from_examples,$(OUT)dist) \
		BUILD=$(call from_examples,$(OUT)obj/examples)

# cppcheck reads the programs with one scheme's api.h, and each scheme with its own.
CPPCHECK := cppcheck --quiet --error-exitcode=1 --enable=warning,performance,portability \
	--inline-suppr --std=c99 -j2
CPPCHECK_FIRMWARE := $(CPPCHECK) --platform=unix32 $(INCLUDES) -DMUPQ -DPQM4 -D__GNUC__

lint:
	@mupq/setup.sh lint
	$(VENV_PYTHON) -m ruff check .
	$(VENV_PYTHON) -m ruff format --check .
	$(VENV_PYTHON) -m mypy
	@echo clang-format
	$(Q)clang-format --dry-run --Werror $(C_FILES)
	@echo cppcheck
	$(Q)$(CPPCHECK_FIRMWARE) -DMCUBOOT_IMAGE_ACCESS_HOOKS common crypto_sign
	$(Q)$(CPPCHECK_FIRMWARE) -I$(firstword $(IMPLEMENTATIONS)) -DMUPQ_ITERATIONS=1 \
		-DMUPQ_NAMESPACE= mupq/firmware
	$(Q)$(CPPCHECK_FIRMWARE) -Icommon/dilithium/include examples
	$(Q)$(CPPCHECK) mupq/dilithium_lowmem
