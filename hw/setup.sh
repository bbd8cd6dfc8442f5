#!/bin/sh
# Installs what the accelerator's tests, report and linters need, beyond the project's own set-up.
# `setup.sh lint` adds the linters for C.
set -eu
cd "$(dirname "$0")/.."
mupq/setup.sh "$@"
. mupq/install.sh

install_python requirements-dev.txt
install_python hw/requirements.txt requirements-hw.txt

need verilator verilator --version
need g++ g++ --version
need iverilog iverilog -V
need yosys yosys -V
# cocotb runs Python inside the simulator.
need libpython3-dev .venv/bin/python -m find_libpython
install_missing
