# The accelerator's tasks. Each installs what it needs; ARGS goes to pytest or to the report.
#   make test     every test, the long ones too; ACVP_DIR adds NIST's vectors
#   make report   cycles and area beside their limits; ARGS=--write puts them in README.md
#   make lint

MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
.PHONY: all test report lint model clean

HOST_CC ?= cc
BUILD := ../obj/hw
RTL := rtl
TOP := mldsa87_axi
PYTHON_AT_ROOT := cd .. && PYTHONPATH=mupq .venv/bin/python
VERILOG := $(sort $(wildcard $(RTL)/*.v))
VERILATOR := verilator --default-language 1364-2005 -I$(RTL) --top-module $(TOP) $(VERILOG)
LINT_RTL := echo verilator --lint-only -Wall && $(VERILATOR) --lint-only -Wall

all: test report

# The model is built first: with too old a Verilator that fails, where pytest would skip.
test:
	@./setup.sh
	@$(LINT_RTL)
	@$(MAKE) -s model
	$(if $(ACVP_DIR),export ACVP_DIR="$$(realpath -m -- "$$ACVP_DIR")" && )$(PYTHON_AT_ROOT) \
		-m pytest --numprocesses 2 --dist worksteal --long tests/hw $(ARGS)

report:
	@./setup.sh
	@$(PYTHON_AT_ROOT) -m hw.harness.report $(ARGS)

CPPCHECK := cppcheck --quiet --error-exitcode=1 --enable=warning,performance,portability \
	--inline-suppr -I../common -Idriver -DMLDSA87_BASE=0x40000000

lint:
	@./setup.sh lint
	@$(LINT_RTL)
	clang-format --dry-run --Werror driver/*.[ch] harness/*.cpp ../tests/hw/*.c*
	$(CPPCHECK) --std=c99 --platform=unix32 driver
	$(CPPCHECK) --std=c++14 harness
	$(PYTHON_AT_ROOT) -m ruff check hw tests/hw tests/support/hw
	$(PYTHON_AT_ROOT) -m ruff format --check hw tests/hw tests/support/hw
	$(PYTHON_AT_ROOT) -m mypy --explicit-package-bases -p hw.harness -p hw.microcode

clean:
	rm -rf $(BUILD)

# ---- What harness/model.py builds: the core and the driver as a library, and the project's vector
# server on the driver's pqm4 API, under sanitisers. ----

model: $(BUILD)/libmodel.so $(BUILD)/vectorserver

WARNINGS := -Wall -Wextra -Wshadow $(if $(filter 1,$(WERROR)),-Werror)
DRIVER_FLAGS := -Idriver -I../common -DMLDSA87_BASE=0x43C00000
DRIVER_HEADERS := $(wildcard driver/*.h)
VERILATED := $(BUILD)/verilated
VERILATED_OBJECTS := V$(TOP)__ALL.a verilated.o verilated_threads.o
VERILATOR_INCLUDE = $(shell verilator --getenv VERILATOR_ROOT)/include
# Tests load several models into one process, which must then share no symbol.
SHARED_FLAGS := -fPIC -fno-semantic-interposition -fno-gnu-unique

# Flattened, so that one class holds all of the state. The list of its members leaves out
# Verilator's own temporaries.
$(VERILATED)/variables.inc: $(VERILOG) $(wildcard $(RTL)/*.vh) Makefile
	@verilator --version | grep -qv '^Verilator [34]' || \
		{ echo "error: Verilator 5 or later is needed" >&2; exit 1; }
	@mkdir -p $(@D)
	$(VERILATOR) --cc --flatten -O3 --x-assign unique --x-initial unique --Mdir $(@D) \
		-CFLAGS '$(SHARED_FLAGS)'
	sed -n '/__V/!s/.* \($(TOP)__DOT__[A-Za-z0-9_]*\);$$/VARIABLE(\1)/p' \
		$(@D)/V$(TOP)___024root.h > $@

$(BUILD)/mldsa87.o: driver/mldsa87.c $(DRIVER_HEADERS) Makefile
	@mkdir -p $(@D)
	$(HOST_CC) -std=c99 -pedantic $(WARNINGS) $(DRIVER_FLAGS) -O2 -fPIC -c -o $@ $<

# Verilator's makefile refuses a CURDIR with a space in it, though it uses only relative paths.
$(BUILD)/libmodel.so: harness/model.cpp $(BUILD)/mldsa87.o $(VERILATED)/variables.inc
	$(MAKE) -s -C $(VERILATED) -f V$(TOP).mk CURDIR=. OPT_FAST=-O2 $(VERILATED_OBJECTS)
	$(CXX) $(WARNINGS) $(DRIVER_FLAGS) $(SHARED_FLAGS) -O1 -shared -pthread -o $@ \
		-isystem $(VERILATED) -isystem $(VERILATOR_INCLUDE) -isystem $(VERILATOR_INCLUDE)/vltstd \
		$< $(BUILD)/mldsa87.o $(addprefix $(VERILATED)/,$(VERILATED_OBJECTS))

SERVER_SOURCES := ../mupq/firmware/vectorserver.c ../mupq/firmware/host/hal.c driver/sign.c \
	driver/mldsa87.c
$(BUILD)/vectorserver: $(SERVER_SOURCES) $(wildcard ../mupq/firmware/*.h) $(BUILD)/libmodel.so
	$(HOST_CC) -std=gnu99 $(WARNINGS) $(DRIVER_FLAGS) -I../common/hal -DMUPQ_NAMESPACE= -O1 -g \
		-fsanitize=address,undefined -fno-sanitize-recover=all -DVECTORSERVER_ASAN -o $@ \
		$(SERVER_SOURCES) -L$(BUILD) -lmodel -Wl,-rpath,'$$ORIGIN'
