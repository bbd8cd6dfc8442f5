#!/bin/sh
# Takes the arguments of benchmarks.py, and installs the flasher that they need, if any.
# setup.sh must have run.
set -eu
cd "$(dirname "$0")/.."
. mupq/install.sh

needed=$(PYTHONPATH=mupq .venv/bin/python -m tools.needed_flasher "$@")
[ -n "$needed" ] || exit 0
need "${needed#* }" command -v "${needed% *}"
install_missing
