#!/bin/sh
# Installs what `make prove` needs: Frama-C, the prover behind its WP plug-in, and a C compiler.
set -eu
cd "$(dirname "$0")/.."
. mupq/install.sh

need frama-c-base frama-c -version
need why3 why3 --version
need cvc4 cvc4 --version
need build-essential cc --version
install_missing
