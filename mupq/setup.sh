#!/bin/sh
# Installs what is missing: Debian packages, then .venv.
# `setup.sh lint` adds the linters, `setup.sh pytest` the Python packages of the tests, and
# `setup.sh test` also the tools that only some tests run. `setup.sh riscv` adds the compiler and
# QEMU for RV32.
set -eu
cd "$(dirname "$0")/.."
. mupq/install.sh

cross_gcc=${CROSS_PREFIX:-arm-none-eabi}-gcc

has_libc() {
    echo '#include <string.h>' | "$@" -E -
}

# Ubuntu 22.04 has no package for it: there it comes with Clang.
has_fuzzer() {
    grep -q VERSION_CODENAME=jammy /etc/os-release && return
    echo 'int LLVMFuzzerTestOneInput(void) { return 0; }' |
        clang -fsanitize=fuzzer,address -x c - -o /dev/null
}

need gcc-arm-none-eabi "$cross_gcc" --version
need libnewlib-arm-none-eabi has_libc "$cross_gcc"
need qemu-system-arm qemu-system-arm --version
need build-essential has_libc cc
need python3-venv "$python" -c 'import ensurepip'
if [ "${1:-}" = lint ]; then
    need clang-format clang-format --version
    need cppcheck cppcheck --version
elif [ "${1:-}" = riscv ]; then
    need gcc-riscv64-unknown-elf riscv64-unknown-elf-gcc --version
    need picolibc-riscv64-unknown-elf has_libc riscv64-unknown-elf-gcc --specs=picolibc.specs
    need qemu-system-misc qemu-system-riscv32 --version
elif [ "${1:-}" = test ]; then
    need git git --version
    need openocd openocd --version
    need clang clang --version
    need cmake cmake --version
    need g++ g++ --version
    need libclang-rt-dev has_fuzzer
    need valgrind valgrind --version
fi
install_missing

install_python requirements.txt
[ "${1:-riscv}" = riscv ] || install_python requirements-dev.txt
